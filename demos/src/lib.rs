//! Recordings of Doom games: reading, writing, playing and checking them.
//!
//! A match is its settings plus a stream of tic commands, and a [`Recording`] is just that, with
//! notes on which files it needs. It is stored as a vanilla `.lmp` where one can say it, and as a
//! match file otherwise. `docs/formats.md` describes both.
//!
//! - [`Recording::parse`] reads either, and refuses other engines' demos by name.
//! - A [`Playback`] runs one, and notices if the game strays from its checkpoints.
//! - A [`Recorder`] writes one as the game is played.
//! - [`trace`] sums up a game's state in a form that never changes between releases.

pub mod compare;
mod error;
mod lmp;
mod match_file;
mod notes;
mod playback;
mod recorder;
mod recording;
mod script;
pub mod statdump;
pub mod trace;

pub use error::DemoError;
pub use playback::{Divergence, Playback};
pub use recorder::{Overwrite, Recorder};
pub use recording::{ChatLine, Checkpoint, FileNote, FileRole, Format, Recording};
pub use script::Script;
