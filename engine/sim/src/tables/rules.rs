use ticlock_wad_tools::MapName;

use crate::GameVersion;

use super::{Ammo, KindId};

/// The single figures that patches can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// A new player's health.
    pub initial_health: i32,
    /// A new player's bullets.
    pub initial_bullets: i32,
    /// The most health that bonuses give.
    pub max_health: i32,
    /// The most armour that bonuses give.
    pub max_armor: i32,
    /// The class of the green armour.
    pub green_armor_class: i32,
    /// The class of the blue armour.
    pub blue_armor_class: i32,
    /// The most health that soulspheres give.
    pub max_soulsphere: i32,
    /// The health that one soulsphere adds.
    pub soulsphere_health: i32,
    /// The health that a megasphere sets.
    pub megasphere_health: i32,
    /// The health that the god cheat sets.
    pub god_mode_health: i32,
    /// The armour points and class of the weapons cheat.
    pub arsenal_armor: (i32, i32),
    /// The armour points and class of the weapons and keys cheat.
    pub arsenal_and_keys_armor: (i32, i32),
    /// The cells that one BFG shot uses.
    #[doc(alias = "BFGCELLS")]
    pub bfg_cells: i32,
    /// Whether monsters' missiles hurt their own kind.
    pub(crate) species_infight: bool,
    /// Whether a patch set `max_health`, which Boom takes for the most that medikits give.
    pub(crate) sets_max_health: bool,
    /// What a lone player's dogs are.
    pub(crate) helper: KindId,
    /// How much of each [`Ammo`] can be carried without a backpack.
    #[doc(alias = "maxammo")]
    pub max_ammo: [i32; Ammo::COUNT],
    /// How much of each [`Ammo`] a small pickup holds.
    #[doc(alias = "clipammo")]
    pub clip_size: [i32; Ammo::COUNT],
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            initial_health: 100,
            initial_bullets: 50,
            max_health: 200,
            max_armor: 200,
            green_armor_class: 1,
            blue_armor_class: 2,
            max_soulsphere: 200,
            soulsphere_health: 100,
            megasphere_health: 200,
            god_mode_health: 100,
            arsenal_armor: (200, 2),
            arsenal_and_keys_armor: (200, 2),
            bfg_cells: 40,
            species_infight: false,
            sets_max_health: false,
            helper: KindId::DOG,
            max_ammo: [200, 50, 300, 50],
            clip_size: [10, 4, 20, 1],
        }
    }
}

const EPISODE_PARS: [[i32; 9]; 3] = [
    [30, 75, 120, 90, 165, 180, 180, 30, 165],
    [90, 90, 90, 120, 90, 360, 240, 30, 170],
    [90, 45, 90, 150, 90, 90, 165, 30, 135],
];

const DOOM2_PARS: [i32; 32] = [
    30, 90, 120, 120, 90, 150, 120, 120, 270, 90, 210, 150, 150, 150, 210, 150, 420, 150, 210, 150,
    240, 150, 180, 150, 150, 300, 330, 420, 300, 180, 120, 30,
];

const CHEX_PARS: [i32; 5] = [120, 360, 480, 200, 360];

const EPISODE_4_PARS: [i32; 9] = [165, 255, 135, 150, 180, 390, 135, 360, 180];

/// A level's par time in this release.
#[doc(alias = "chexpars")]
pub(crate) fn par_under(version: GameVersion, map: MapName) -> i32 {
    match (version, map) {
        (GameVersion::Chex, MapName::Episodic { episode: 1, map: map @ 1..=5 }) => {
            CHEX_PARS[usize::from(map - 1)]
        }
        (_, MapName::Episodic { episode: episode @ 4.., map }) if !version.is_vanilla() => {
            let par = EPISODE_4_PARS.get(usize::from(map).wrapping_sub(1));
            par.filter(|_| episode == 4).map_or(0, |&par| par)
        }
        _ => par_seconds(map),
    }
}

/// A level's par time. Sync depends on it, because the tally counts up to it.
#[doc(alias("pars", "cpars"))]
pub fn par_seconds(map: MapName) -> i32 {
    let from_one = |number: u8| usize::from(number).wrapping_sub(1);
    let par = match map {
        MapName::Numbered(map) => DOOM2_PARS.get(from_one(map)),
        MapName::Episodic { episode, map } => match EPISODE_PARS.get(from_one(episode)) {
            Some(pars) => pars.get(from_one(map)),
            // Vanilla quirk (G_DoCompleted): episode 4 reads past its table into Doom II's.
            None => DOOM2_PARS.get(usize::from(map)),
        },
    };
    par.copied().unwrap_or(0)
}
