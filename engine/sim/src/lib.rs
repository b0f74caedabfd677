//! Doom's rules as a pure function: a state and a tic's commands give the next state, and events.
//!
//! - [`Content`] is what never changes: the WADs and the patched [`tables`].
//! - [`State`] is all that does, as one plain value that can be cloned, compared and hashed.
//! - A [`Game`] joins the two. It starts from [`Settings`] and advances by [`TicCommands`].
//!
//! It behaves exactly as its [`GameVersion`] does, from Doom 1.9 to MBF21, quirks included, and uses
//! no clock, float or global. So peers that feed it the same commands hold the same state, which is
//! all that lockstep needs.
//!
//! ```no_run
//! use ticlock_sim::{Content, Game, GameVersion, Patches, Settings, TicCommand, TicCommands};
//! use ticlock_wad_tools::{MapName, Wad, WadStack};
//!
//! let wads = WadStack::new(Wad::open("freedoom2.wad")?, []);
//! let content = Content::new(wads, Patches::default())?;
//! let mut game = Game::new(content, Settings::new(GameVersion::Doom19, MapName::Numbered(1)))?;
//!
//! let mut commands = TicCommands::default();
//! commands[0] = Some(TicCommand { forward: 50, ..TicCommand::default() });
//! game.tick(&commands)?;
//! println!("{:08x}", game.checksum());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[macro_use]
mod numbered;

mod checksum;
mod command;
mod compat;
mod content;
mod dialect;
mod editor;
mod entry;
mod error;
mod event;
mod finale;
mod game;
mod geometry;
mod house_rules;
mod intermission;
mod map_info;
mod message;
mod options;
mod patch;
mod progress;
mod random;
mod requirement;
mod seat;
mod settings;
mod snapshot;
mod standings;
mod state;
mod surfaces;
mod survey;
pub mod tables;
mod team;
mod world;

pub use command::{Buttons, Cheat, TicCommand, TicCommands};
pub use content::Content;
pub use dialect::Dialect;
pub use editor::{Editor, Turn};
pub use entry::LevelEntry;
pub use error::GameError;
pub use event::{Event, EventKind, SoundSource};
pub use finale::Finale;
pub use game::Game;
pub use geometry::{Geometry, LineShape, SectorShape, Surface, Transfers};
pub use house_rules::HouseRules;
pub use intermission::{Column, Intermission, Stage, TallyKind};
pub use map_info::{BossAction, Ending, Episode, MapEntry, MapInfo, Story};
pub use message::Message;
pub use options::{CompFlags, Options};
#[doc(hidden)]
pub use patch::reader::decode as patch_text;
pub use patch::{PatchError, Patches};
pub use progress::LevelResult;
pub use random::Random;
use random::RandomClass;
pub use requirement::Requirement;
pub use seat::{BySeat, Seat};
pub use settings::{GameVersion, Mode, Settings, Skill, UnknownChoice};
pub use standings::{Standing, Standings, Winner};
use state::EYE_HEIGHT;
pub use state::{
    Heading, Key, Level, Life, Phase, Player, Power, Score, Sector, State, Thing, ThingId, Totals,
    WallPart, WeaponSprite,
};
pub use surfaces::Surfaces;
pub use survey::Survey;
pub use team::Team;
pub use world::{LinePurpose, LineRole, Lock, Pickup, Trigger, line_role, line_role_under};

/// How many tics make a second.
#[doc(alias = "TICRATE")]
pub const TICS_PER_SECOND: u32 = 35;
