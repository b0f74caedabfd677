//! Which files make a game, and where they are.
//!
//! [`GameFiles`] loads the IWAD, PWADs and patches that a [`FileChoice`] or a recording names, from
//! a user's [`Folders`]. A [`Checklist`] gathers those that a host asks for, each known by its
//! [`FileId`]. A [`Catalogue`] lists those that a menu can offer. A [`Demo`] is a recording found by
//! name, a [`DemoLoader`] loads many, [`Dropped`] loads one with no disk, and [`Saves`] keeps saved
//! games.
//!
//! Nothing here prints: a call that can warn adds to a list of [`Warning`]s, which is worth showing
//! even if the call then fails.
//!
//! This crate serves the `ticlock` program, and its API may change with any release.

mod autoload;
mod catalogue;
mod checklist;
mod choice;
pub mod collection;
mod demo;
mod demo_loader;
#[doc(hidden)]
pub mod disk;
mod dropped;
mod extensions;
pub mod extract;
mod flaws;
mod folders;
mod game_files;
mod held_file;
mod identity;
mod include;
#[doc(hidden)]
pub mod launcher;
mod neighbours;
mod patching;
mod player_key;
mod recorded;
mod saves;
mod source;
mod version_source;
mod warning;

pub use catalogue::Catalogue;
pub use checklist::Checklist;
pub use choice::{FileChoice, Purpose};
pub use demo::{Demo, LoadedDemo, Unplayable};
pub use demo_loader::DemoLoader;
pub use dropped::Dropped;
pub use folders::Folders;
pub use game_files::{GameFiles, Provenance};
pub use identity::FileId;
#[doc(hidden)]
pub use include::expand_includes;
pub use patching::Patching;
pub use player_key::player_key;
pub use saves::{Saved, Saves, Slot};
pub use source::open_wads;
pub use warning::Warning;
