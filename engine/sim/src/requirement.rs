//! Working out which version's rules some files were made for.
//!
//! Old editors left junk in fields that Doom ignores and Boom gave a meaning to. So a number counts
//! only where it could work, and a flag only if none that is still unused is set with it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use ticlock_wad_tools::map::{Line, LineFlags, Map};
use ticlock_wad_tools::text::to_utf8;
use ticlock_wad_tools::{IwadKind, MapName, Name, WadStack};

use crate::GameVersion::{self, Boom, Mbf, Mbf21};
use crate::finale::LAST_DOOM2_MAP;
use crate::geometry::line_flags::{BLOCKS_PLAYERS, BLOCKS_WALKERS, PASSES_USE};
use crate::progress::{LAST_CHEX_MAP, LAST_MAP_OF_EPISODE, map_after};
use crate::tables::{DOG_NUMBER, PULLER_NUMBER, PUSHER_NUMBER, ThingFlags, ThingKind};
use crate::world::{GENERALISED, KIND, is_known_sector_type};
use crate::{Ending, MapEntry, MapInfo, Patches};

/// A version that files ask for, and what in them asks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Requirement {
    /// The earliest version that will do.
    pub version: GameVersion,
    /// Words to follow "because", such as "MAP01 has line type 242".
    pub reason: String,
}

impl Requirement {
    /// What a `COMPLVL` lump says or, failing that, the latest version that the PWADs' maps,
    /// `UMAPINFO` or the patches need. `None` if Doom's own rules will do.
    ///
    /// Only patches that are read [for a version](Patches::for_version) from Boom on can tell.
    pub fn of(wads: &WadStack, patches: &Patches) -> Option<Self> {
        Self::declared(wads).or_else(|| {
            let lumps = wads.files()[1..].iter().flat_map(|wad| wad.lumps());
            let maps = BTreeSet::from_iter(lumps.filter_map(|it| MapName::from_lump(it.name)));
            let of_maps =
                maps.into_iter().filter_map(|it| Self::of_map(&Map::load(wads, it).ok()?, patches));
            let info = MapInfo::load(wads);
            let of_info = info
                .entries()
                .filter_map(|(map, entry)| Self::of_entry(wads.iwad_kind(), map, entry));
            latest(of_maps.chain(Self::of_patches(patches)).chain(of_info))
        })
    }

    #[doc(alias("COMPLVL", "GAMEVERS"))]
    pub(crate) fn declared(wads: &WadStack) -> Option<Self> {
        let word = |lump| {
            let bytes = wads.read(Name::new(lump)).ok()?;
            let text = String::from_utf8_lossy(&to_utf8(&bytes)).to_ascii_lowercase();
            Some(text.trim_matches(|it: char| it.is_whitespace() || it.is_control()).to_owned())
        };
        let level = word("COMPLVL")?;
        let version = match level.as_str() {
            "vanilla" => {
                let release = word("GAMEVERS").and_then(|it| it.parse::<GameVersion>().ok());
                release
                    .filter(|it| it.is_vanilla())
                    .unwrap_or(GameVersion::usual_for(wads.iwad_kind()))
            }
            other => {
                other.parse().ok().or_else(|| GameVersion::of_complevel(other.parse().ok()?))?
            }
        };
        Some(Self { version, reason: format!("the COMPLVL lump says {level}") })
    }

    pub(crate) fn of_patches(patches: &Patches) -> Option<Self> {
        let (version, what) = patches.least_version()?;
        Some(Self { version, reason: format!("a patch uses {what}") })
    }

    /// Names, pictures and music are shown in any version, and Doom has its own bosses and order.
    pub(crate) fn of_entry(iwad: IwadKind, map: MapName, entry: &MapEntry) -> Option<Self> {
        use MapName::{Episodic, Numbered};
        let ends_episode = matches!(map, Episodic { map: LAST_MAP_OF_EPISODE, .. });
        let ends_chex =
            iwad == IwadKind::Chex && matches!(map, Episodic { map: LAST_CHEX_MAP, .. });
        let is_last = ends_episode || ends_chex || map == LAST_DOOM2_MAP;
        let has_bosses =
            ends_episode || matches!(map, Numbered(7) | Episodic { episode: 4, map: 6 });
        let next = entry.next.filter(|_| !entry.ends_game());
        let goes_on = next.is_some() || ends_episode && entry.ending == Some(Ending::Cleared);
        let differs = |given: Option<MapName>, secret_exit| {
            given.is_some() && given != map_after(map, secret_exit)
        };
        let what = match () {
            () if !is_last && entry.ends_game() => "an ending",
            () if is_last && goes_on => "a next level",
            () if differs(next, false) => "another next level",
            () if differs(entry.next_secret, true) => "another secret level",
            () if !has_bosses && entry.boss_actions.as_ref().is_some_and(|it| !it.is_empty()) => {
                "boss actions"
            }
            () => return None,
        };
        Some(Self { version: Boom, reason: format!("UMAPINFO gives {map} {what}") })
    }

    pub(crate) fn of_map(map: &Map, patches: &Patches) -> Option<Self> {
        let mut tag_counts = BTreeMap::<u16, usize>::new();
        for tag in map.sectors.iter().map(|it| it.tag).chain(map.lines.iter().map(|it| it.tag)) {
            *tag_counts.entry(tag).or_default() += 1;
        }
        let types = map.lines.iter().filter_map(|line| {
            let version =
                line_type_since(line.special, line.tag != 0 && tag_counts[&line.tag] > 1)?;
            Some((version, "line type", line.special))
        });
        let flags = map.lines.iter().zip(0..=u16::MAX).filter_map(|(line, index)| {
            line_flag_since(line).map(|(version, what)| (version, what, index))
        });
        let sectors = map
            .sectors
            .iter()
            .filter_map(|it| Some((sector_type_since(it.special)?, "sector type", it.special)));
        let things = map.things.iter().filter_map(|thing| {
            let is_monster =
                |kind: ThingKind| patches.tables()[kind].flags.contains(ThingFlags::COUNTS_AS_KILL);
            let in_doom = || patches.tables().kind_numbered(thing.kind.into());
            let number = thing.kind.cast_unsigned();
            match (i32::from(thing.kind), thing.options.bits()) {
                (PUSHER_NUMBER | PULLER_NUMBER, _) if in_doom().is_none() => {
                    Some((Boom, "thing type", number))
                }
                (DOG_NUMBER, _) if in_doom().is_none() => Some((Mbf, "thing type", number)),
                (_, 0x80..=0xff) if in_doom().is_some_and(is_monster) => {
                    Some((Mbf, "a friend of type", number))
                }
                _ => None,
            }
        });
        let uses = types.chain(flags).chain(sectors).chain(things);
        let (version, what, number) =
            uses.min_by_key(|&(version, ..)| std::cmp::Reverse(version))?;
        Some(Self { version, reason: format!("{} has {what} {number}", map.name) })
    }

    /// Whether a game of `version` has all that is asked for.
    pub fn is_met_by(&self, version: GameVersion) -> bool {
        self.version.is_vanilla() || version >= self.version
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} (complevel {}), because {}",
            self.version,
            self.version.complevel(),
            self.reason
        )
    }
}

/// The first of those that ask for most.
pub(crate) fn latest(all: impl IntoIterator<Item = Requirement>) -> Option<Requirement> {
    all.into_iter().min_by_key(|it| std::cmp::Reverse(it.version))
}

/// The sky's transfers, 271 and 272, are not counted: maps for Doom carry them as a bonus.
fn line_type_since(special: u16, has_target: bool) -> Option<GameVersion> {
    const MANUAL: u16 = 6;
    match special {
        85 | 197 | 198 | 255 | 260 => Some(Boom),
        _ if GENERALISED.contains(&special) => {
            (has_target || special & MANUAL == MANUAL).then_some(Boom)
        }
        78 | 142..=269 if has_target => Some(Boom),
        1024..=1026 if has_target => Some(Mbf21),
        _ => None,
    }
}

fn line_flag_since(line: &Line) -> Option<(GameVersion, &'static str)> {
    const UNUSED: u16 = 0xc800;
    let flags = Some(line.flags).filter(|flags| flags.bits() & UNUSED == 0)?;
    if flags.intersects(BLOCKS_WALKERS | BLOCKS_PLAYERS) && flags.contains(LineFlags::TWO_SIDED) {
        return Some((Mbf21, "MBF21's blocking flags on line"));
    }
    (flags.contains(PASSES_USE) && line.special != 0).then_some((Boom, "the pass-use flag on line"))
}

/// `None` for one of Doom's types, or one that no version has.
pub(crate) fn sector_type_since(special: u16) -> Option<GameVersion> {
    const BOOMS: u16 = 0x3ff;
    const MBF21S: u16 = 0x33ff;
    match special {
        _ if special <= KIND || !is_known_sector_type(special & KIND) => None,
        ..=BOOMS => Some(Boom),
        _ => (special & !MBF21S == 0).then_some(Mbf21),
    }
}
