//! Reads and builds Doom WADs: maps, textures, pictures and nodes.
//!
//! - A [`Wad`] is one file of lumps, each with a [`Name`]. [`WadWriter`] makes one.
//! - A [`WadStack`] is an IWAD with PWADs laid over it: everything that a game loads from.
//! - [`map`] and [`graphics`] decode lumps into checked, typed values.
//!
//! Files are never trusted: a damaged or foreign one gives a [`WadError`], not a panic.

mod error;
pub mod graphics;
mod id;
pub mod map;
mod map_name;
mod name;
mod record;
mod stack;
mod wad;
mod writer;

pub use error::{Malformed, WadError};
pub use map_name::{BadMapName, MapName};
pub use name::Name;
pub use stack::{IwadKind, LumpId, WadStack};
pub use wad::{Lump, Sha1Digest, Wad, WadKind};
pub use writer::WadWriter;
