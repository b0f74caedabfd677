//! Computer players that act through tic commands alone.
//!
//! A [`Bot`] reads a [`Game`](ticlock_sim::Game) and answers with a command, as a keyboard would.
//! So it needs nothing from the netcode, and its matches record and replay like any other.
//! Its [`Prowess`] says how well it fights.
//!
//! ```
//! use ticlock_bot::Bot;
//! use ticlock_sim::{Content, Game, GameVersion, Mode, Patches, Settings, TicCommands};
//! use ticlock_wad_tools::{MapName, WadStack, builtin};
//!
//! let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default())?;
//! let mut settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(4);
//! settings.mode = Mode::Deathmatch;
//! let mut game = Game::new(content, settings)?;
//!
//! let mut bots = Vec::from_iter(settings.players().map(|seat| (seat, Bot::new(seat, 7))));
//! for _ in 0..350 {
//!     let mut commands = TicCommands::default();
//!     for (seat, bot) in &mut bots {
//!         commands[*seat] = Some(bot.command(&game));
//!     }
//!     game.tick(&commands)?;
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aim;
mod behaviour;
mod bot;
mod controls;
mod goals;
mod nav;
mod perception;
mod planner;
mod point;
mod prowess;
mod route_follower;
mod situation;
mod steering;
mod weapons;

pub use bot::Bot;
pub use prowess::Prowess;
