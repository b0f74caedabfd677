//! The ways in which ports differ over the same files.

use serde::{Deserialize, Serialize};

/// Whose reading of DeHackEd patches to follow. A flawed patch, or a patch file that contradicts a
/// PWAD's `DEHACKED` lump, makes a different game in each, so a recording keeps its own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Dialect {
    /// Chocolate Doom's parser, with patch files last, so that what the user names wins.
    #[default]
    Ticlock,
    /// Chocolate Doom and Crispy Doom, which apply patch files before the PWADs' lumps.
    Chocolate,
    /// dsda-doom and PrBoom+: Boom's parser, with patch files last.
    Dsda,
    /// Woof: Boom's parser, with patch files before the PWADs' lumps.
    Woof,
    /// ticlock 0.1, for its recordings. Any header starts a section, and every number is decimal.
    FirstRelease,
}

impl Dialect {
    /// Whether patch files are applied after the PWADs' `DEHACKED` lumps.
    pub fn applies_files_last(self) -> bool {
        !matches!(self, Self::Chocolate | Self::Woof)
    }

    pub(crate) fn parses_as_chocolate(self) -> bool {
        matches!(self, Self::Ticlock | Self::Chocolate)
    }

    pub(crate) fn parses_as_boom(self) -> bool {
        matches!(self, Self::Dsda | Self::Woof)
    }
}
