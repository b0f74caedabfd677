//! Recordings of Doom games: reading, writing, playing and checking them.
//!
//! A match is its settings plus a stream of tic commands, and a [`Recording`] is just that, with
//! notes on which files it needs. It is stored as a vanilla `.lmp` where one can say it, and as a
//! match file otherwise. `docs/formats.md` describes both.
//!
//! - [`Recording::parse`] reads either, and refuses other engines' demos by name.
//! - A [`Playback`] runs one, and notices if the game strays from its checkpoints.
//! - A [`Recorder`] writes one as the game is played.
//! - [`seek`] goes to any tic of one, [`compare`] finds where two part, and [`table`] makes one text.
//! - [`judge`] gives a run's time and category as the demo archive does.
//! - [`statdump`], [`levelstat`] and [`route`] report on one.
//! - [`trace`] sums up a game's state in a form that never changes between releases.

mod clock;
pub mod compare;
mod edit;
mod error;
#[doc(hidden)]
pub mod ghost;
pub mod judge;
pub mod levelstat;
mod limits;
mod lmp;
mod match_file;
mod moment;
mod notes;
mod playback;
mod recorder;
mod recording;
#[doc(hidden)]
pub mod report;
pub mod route;
mod script;
pub mod seek;
mod seen_lines;
pub mod statdump;
#[doc(hidden)]
pub mod timer;
pub mod trace;
mod when;

#[doc(hidden)]
pub use clock::clock;
pub use edit::{Edit, EditKind};
pub use error::DemoError;
#[doc(hidden)]
pub use lmp::outline::Outline;
pub use lmp::{table, tracked_table};
pub use moment::{BadMoment, Moment};
pub use playback::{Divergence, Playback};
pub use recorder::{Overwrite, Recorder};
pub use recording::{ChatLine, Checkpoint, FileNote, FileRole, Format, Recording};
pub use script::Script;
pub use seen_lines::SeenLines;
pub use when::{BadWhen, When};
