//! The other way to keep a game in step: one server plays it, and tells its clients what to draw.
//!
//! This is a model to learn from and to measure, on `ticlock-net`'s simulated network. Real
//! matches are peer to peer. A [`Session`] holds a server and its clients, which share nothing but
//! encoded datagrams, and keeps a [`Tally`] of how each client fares.
//!
//! Each of the [`Techniques`] has a switch, and a module of its own in `techniques/`:
//!
//! ```text
//! server: game -> snapshot -> effects -> relevance -> reckoning -> budget -> delta -> bytes
//!          ^                                                                           |
//!          '-- rewind <- commands      screen <- prediction <- interpolation <- delta -'  :client
//! ```
//!
//! ```
//! use std::time::Duration;
//! use ticlock_netplay::BotPilot;
//! use ticlock_sim::{Content, Game, GameVersion, Patches, Settings};
//! use ticlock_statesync::{Session, Techniques};
//! use ticlock_wad_tools::{MapName, WadStack, builtin};
//!
//! let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default())?;
//! let settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(2);
//! let game = Game::new(content, settings)?;
//! let mut session = Session::new(game, Techniques::USUAL, 1, |_| Box::new(BotPilot::new(1)));
//! session.run_until(Duration::from_secs(2))?;
//! assert!(session.take_tallies()[0].bytes_down > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod client;
mod command_queue;
mod decisions;
mod observer;
mod screen;
mod server;
mod session;
mod snapshot_sender;
mod tally;
mod techniques;
mod wire;

pub use decisions::{Cause, CourseChange, Hit, Omission, Point, Shot};
pub use session::{Deed, Note, Payload, Session};
pub use tally::{Gauge, Tally};
pub use techniques::Techniques;
