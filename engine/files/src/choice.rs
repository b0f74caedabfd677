//! The files that a user asks for.

use std::path::PathBuf;

use ticlock_sim::{Dialect, GameVersion};

use crate::disk::has_extension;
use crate::extensions;

/// Files by their paths or bare names. The default leaves everything to be found.
#[derive(Clone, Debug, Default)]
pub struct FileChoice {
    /// The game, or `builtin`.
    pub iwad: Option<PathBuf>,
    /// Add-ons, or zips of them, in load order.
    pub pwads: Vec<PathBuf>,
    /// DeHackEd or BEX patches, in load order.
    pub patches: Vec<PathBuf>,
    /// Leave out the WADs' own `DEHACKED` lumps.
    pub skip_embedded_patches: bool,
    /// Leave out what is in the autoload folder.
    pub skip_autoload: bool,
    /// The release to behave as, in place of the IWAD's own.
    pub version: Option<GameVersion>,
    /// How to read patches, in place of the recording's way or our own.
    pub dialect: Option<Dialect>,
}

impl FileChoice {
    /// An IWAD and its add-ons, which are patches if they end in `.deh` or `.bex`.
    pub fn of(iwad: PathBuf, add_ons: Vec<PathBuf>) -> Self {
        let (patches, pwads) =
            add_ons.into_iter().partition(|path| has_extension(path, &extensions::PATCHES));
        Self { iwad: Some(iwad), pwads, patches, ..Self::default() }
    }
}

/// What to look for when the user names no IWAD.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Levels to get through, alone or together.
    Campaign,
    /// Arenas.
    Deathmatch,
    /// Maps named as in Doom 1.
    Episodes,
}
