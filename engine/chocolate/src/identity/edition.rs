//! Their numbers for a game and its release.

use std::fmt;

use ticlock_sim::GameVersion;
use ticlock_wad_tools::{IwadKind, MapName};

/// A game and its release, by their numbers for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    pub(crate) mode: u8,
    pub(crate) mission: u8,
}

/// Each IWAD's numbers and title.
const EDITIONS: [(IwadKind, Edition, &str); 8] = [
    (IwadKind::Shareware, Edition { mode: 0, mission: 0 }, "shareware Doom"),
    (IwadKind::Registered, Edition { mode: 1, mission: 0 }, "Doom"),
    (IwadKind::Retail, Edition { mode: 3, mission: 0 }, "Ultimate Doom"),
    (IwadKind::Doom2, Edition { mode: 2, mission: 1 }, "Doom II"),
    (IwadKind::Tnt, Edition { mode: 2, mission: 2 }, "TNT"),
    (IwadKind::Plutonia, Edition { mode: 2, mission: 3 }, "Plutonia"),
    (IwadKind::Doom2, Edition::HACX, "Hacx"),
    (IwadKind::Chex, Edition { mode: 3, mission: 4 }, "Chex Quest"),
];

impl Edition {
    /// What a server reports until its first player comes.
    const UNDECIDED_MODE: u8 = 4;

    pub(crate) const HACX: Self = Self { mode: 2, mission: 5 };

    /// They know Hacx only by its file's name.
    pub(super) fn of_file(iwad: IwadKind, name: &str) -> Self {
        if name.eq_ignore_ascii_case("hacx.wad") { Self::HACX } else { Self::of(iwad) }
    }

    /// What `version` takes this game for: a release knows no game that came after it.
    #[doc(alias = "InitGameVersion")]
    pub(crate) fn under(self, version: GameVersion) -> Self {
        match self.iwad() {
            Some(IwadKind::Retail) if version < GameVersion::Ultimate => {
                Self::of(IwadKind::Registered)
            }
            Some(IwadKind::Tnt | IwadKind::Plutonia) if version < GameVersion::Final => {
                Self::of(IwadKind::Doom2)
            }
            _ => self,
        }
    }

    fn of(iwad: IwadKind) -> Self {
        let row = EDITIONS.into_iter().find(|&(kind, ..)| kind == iwad);
        let (_, edition, _) = row.unwrap_or(EDITIONS[0]);
        edition
    }

    fn row(self) -> Option<(IwadKind, Self, &'static str)> {
        EDITIONS.into_iter().find(|&(_, edition, _)| edition == self)
    }

    /// The IWAD, unless it is undecided or of a game that ticlock does not play.
    pub(crate) fn iwad(self) -> Option<IwadKind> {
        self.row().map(|(iwad, ..)| iwad)
    }

    /// Whether their server lets a game start on `map`.
    pub(crate) fn has(self, map: MapName) -> bool {
        let episodes = match self.iwad() {
            Some(IwadKind::Shareware) => 1,
            Some(IwadKind::Registered) => 3,
            Some(IwadKind::Retail) => 4,
            Some(IwadKind::Chex) => {
                return matches!(map, MapName::Episodic { episode: 1, map: 1..=5 });
            }
            _ => return matches!(map, MapName::Numbered(1..=32)),
        };
        matches!(map, MapName::Episodic { episode, map: 1..=9 } if (1..=episodes).contains(&episode))
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unknown = if self.mode == Self::UNDECIDED_MODE { "any game" } else { "another game" };
        f.pad(self.row().map_or(unknown, |(.., title)| title))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The numbers are those that Debian 12's Chocolate Doom sends.
    #[test]
    fn the_name_of_the_file_and_the_release_both_decide_the_edition() {
        for (iwad, name, version, [mode, mission]) in [
            (IwadKind::Doom2, "doom2.wad", GameVersion::Doom19, [2, 1]),
            (IwadKind::Doom2, "HACX.WAD", GameVersion::Doom19, [2, 5]),
            (IwadKind::Tnt, "tnt.wad", GameVersion::Final, [2, 2]),
            (IwadKind::Tnt, "tnt.wad", GameVersion::Doom19, [2, 1]),
            (IwadKind::Retail, "doom.wad", GameVersion::Ultimate, [3, 0]),
            (IwadKind::Retail, "doom.wad", GameVersion::Doom19, [1, 0]),
        ] {
            assert_eq!(Edition::of_file(iwad, name).under(version), Edition { mode, mission });
        }
    }
}
