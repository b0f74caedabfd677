//! The order in which a game's patches are applied.

use anyhow::Result;
use ticlock_sim::{Dialect, GameVersion, Patches};
use ticlock_wad_tools::{IwadKind, WadStack};

use crate::include::Piece;

/// How a game's patches are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Patching {
    /// Whether the WADs' own `DEHACKED` lumps are.
    pub embedded: bool,
    /// How they are read, and in which order.
    pub dialect: Dialect,
}

impl Patching {
    /// The IWAD's own patches come first. Ports differ over the rest.
    pub(crate) fn apply(
        self,
        wads: &WadStack,
        files: &[Piece],
        version: GameVersion,
    ) -> Result<Patches> {
        let Self { embedded, dialect } = self;
        let (iwad, pwads) = if embedded { wads.files().split_at(1) } else { Default::default() };
        let is_chex = wads.iwad_kind() == IwadKind::Chex && dialect != Dialect::FirstRelease;
        let goes_early =
            |file: &&Piece| !dialect.applies_files_last() || is_chex && file.patch.is_for_chex();
        let (early, late): (Vec<_>, Vec<_>) = files.iter().partition(goes_early);
        let mut patches = Patches::in_dialect(dialect).for_version(version);
        for (lumps, files) in [(iwad, early), (pwads, late)] {
            patches.apply_lumps_of(lumps)?;
            files.iter().try_for_each(|file| file.apply_to(&mut patches))?;
        }
        Ok(patches)
    }
}
