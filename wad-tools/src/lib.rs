//! Reads and builds Doom WADs: maps, textures, pictures and nodes.
//!
//! - A [`Wad`] is one file of lumps, each with a [`Name`]. [`WadWriter`] makes one.
//! - A [`WadStack`] is an IWAD with PWADs laid over it: everything that a game loads from.
//! - [`map`] and [`graphics`] decode lumps into checked, typed values, as does [`Sound`].
//! - [`map::MapBuilder`] makes a playable map from polygons.
//! - A [`SearchPath`] finds files by their bare names, and [`archive`] reads them out of zips.
//! - [`builtin`] generates an IWAD of our own, and [`text`] decodes whatever an editor saved.
//!
//! Files are never trusted: a damaged or foreign one gives a [`WadError`], not a panic.

pub mod archive;
pub mod builtin;
mod digest;
mod error;
pub mod graphics;
mod id;
mod limits;
pub mod map;
mod map_name;
mod markers;
mod name;
mod record;
mod search;
mod sound;
mod source;
mod stack;
pub mod text;
mod wad;
mod writer;

pub use digest::Sha1Digest;
pub use error::{Malformed, WadError};
pub use map_name::{BadMapName, MapName};
pub use name::Name;
pub use search::{Environment, Platform, SearchPath};
pub use sound::Sound;
pub use stack::{IwadKind, LumpId, WadStack};
pub use wad::{Lump, Wad, WadKind};
pub use writer::WadWriter;
