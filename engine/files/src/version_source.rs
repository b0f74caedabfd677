//! Choosing the version that a game's files are played as, which decides how patches are read.

use anyhow::Result;
use ticlock_sim::{GameVersion, Patches, Requirement};
use ticlock_wad_tools::WadStack;

use crate::warning::Warning;

/// Where a game's version comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum VersionSource {
    /// A recording or a host.
    Given(GameVersion),
    /// The user, who may not know what the files need.
    Asked(GameVersion),
    /// The IWAD alone, for a recording that says only that it is vanilla.
    Iwad,
    /// What the files need.
    Files,
}

impl VersionSource {
    /// The version, and the patches as `read_patches` reads them for it.
    pub fn resolve(
        self,
        wads: &WadStack,
        read_patches: impl Fn(GameVersion) -> Result<Patches>,
        warnings: &mut Vec<Warning>,
    ) -> Result<(GameVersion, Patches)> {
        let usual = GameVersion::usual_for(wads.iwad_kind());
        let needs = || Requirement::of(wads, &read_patches(GameVersion::Mbf21).unwrap_or_default());
        let version = match self {
            Self::Given(version) => version,
            Self::Iwad => usual,
            Self::Asked(version) => {
                let unmet = needs().filter(|needs| !needs.is_met_by(version));
                warnings.extend(unmet.map(|needs| {
                    Warning::Other(format!(
                        "these files need {needs}; as {version} they may not work"
                    ))
                }));
                version
            }
            Self::Files => needs().filter(|needs| needs.version != usual).map_or(usual, |needs| {
                let version = needs.version;
                warnings.push(Warning::Rules(needs));
                version
            }),
        };
        Ok((version, read_patches(version)?))
    }
}
