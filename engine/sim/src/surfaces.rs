use std::collections::BTreeMap;

use ticlock_wad_tools::graphics::{Animation, FlatId, Flats, Switch, TextureId, Textures};
use ticlock_wad_tools::{IwadKind, Name, WadStack};

use crate::Patches;
use crate::tables::surfaces::*;

/// The animated textures and flats, and the switches, that the loaded WADs have.
///
/// `ANIMATED` and `SWITCHES` lumps are obeyed in every version, as they change only looks and sounds.
#[derive(Debug)]
#[doc(alias("P_InitPicAnims", "P_InitSwitchList"))]
pub struct Surfaces {
    wall_cycles: Vec<Option<Cycle>>,
    flat_cycles: Vec<Option<Cycle>>,
    /// Each switch texture's rank in the list that Doom searches, and its other state.
    switches: BTreeMap<TextureId, (usize, TextureId)>,
}

#[derive(Clone, Copy, Debug)]
struct Cycle {
    first: usize,
    length: usize,
    tics: u32,
}

impl Surfaces {
    pub(crate) fn new(
        wads: &WadStack,
        textures: &Textures,
        flats: &Flats,
        patches: &Patches,
    ) -> Self {
        let listed = Animation::load_all(wads);
        let animations = |is_wall: bool, built_in: &[(&str, &str)]| match &listed {
            Some(listed) => {
                let own = listed.iter().filter(|it| it.is_wall == is_wall);
                Vec::from_iter(own.map(|it| ([it.first, it.last], it.tics)))
            }
            None => Vec::from_iter(built_in.iter().map(|&(first, last)| {
                ([first, last].map(|name| patches.surface(name)), TICS_PER_PICTURE)
            })),
        };
        let both_ways = |[off, on]: [Name; 2]| {
            let (off, on) = (textures.find(off)?, textures.find(on)?);
            Some([(off, on), (on, off)])
        };
        let mut switches = BTreeMap::new();
        let flips = switch_names(wads, patches).into_iter().filter_map(both_ways).flatten();
        for (rank, (from, to)) in flips.enumerate() {
            switches.entry(from).or_insert((rank, to));
        }
        Self {
            wall_cycles: cycles(animations(true, ANIMATED_WALLS), |name| {
                textures.find(name).map(TextureId::index)
            }),
            flat_cycles: cycles(animations(false, ANIMATED_FLATS), |name| {
                flats.find(name).map(FlatId::index)
            }),
            switches,
        }
    }

    /// The texture that is drawn for `texture` when the level has run for `time` tics.
    #[inline]
    #[doc(alias = "texturetranslation")]
    pub fn animate_texture(&self, texture: TextureId, time: u32) -> TextureId {
        TextureId::new(animate(&self.wall_cycles, texture.index(), time))
    }

    /// The flat that is drawn for `flat` when the level has run for `time` tics.
    #[inline]
    #[doc(alias = "flattranslation")]
    pub fn animate_flat(&self, flat: FlatId, time: u32) -> FlatId {
        FlatId::new(animate(&self.flat_cycles, flat.index(), time))
    }

    /// A switch texture's rank in Doom's list, and the texture that it turns into.
    pub(crate) fn flip(&self, texture: TextureId) -> Option<(usize, TextureId)> {
        self.switches.get(&texture).copied()
    }
}

/// The two textures of each switch that the IWAD's game has.
fn switch_names(wads: &WadStack, patches: &Patches) -> Vec<[Name; 2]> {
    let game = match wads.iwad_kind() {
        IwadKind::Shareware => 1,
        iwad if iwad.has_episodes() => 2,
        _ => 3,
    };
    if let Some(listed) = Switch::load_all(wads) {
        return listed.iter().filter(|it| it.game <= game).map(|it| it.textures).collect();
    }
    let families = &[SHAREWARE_SWITCHES, REGISTERED_SWITCHES, DOOM2_SWITCHES][..game as usize];
    let names = |suffix| [1, 2].map(|state| patches.surface(&format!("SW{state}{suffix}")));
    families.iter().copied().flatten().map(names).collect()
}

fn cycles(
    animations: Vec<([Name; 2], u32)>,
    find: impl Fn(Name) -> Option<usize>,
) -> Vec<Option<Cycle>> {
    let mut cycles = Vec::new();
    for (ends, tics) in animations {
        if let [Some(first), Some(last)] = ends.map(&find)
            && first < last
        {
            cycles.resize(cycles.len().max(last + 1), None);
            cycles[first..=last].fill(Some(Cycle { first, length: last - first + 1, tics }));
        }
    }
    cycles
}

#[inline]
fn animate(cycles: &[Option<Cycle>], index: usize, time: u32) -> usize {
    match (cycles.get(index), time.checked_sub(1)) {
        // Vanilla quirk (P_UpdateSpecials): the phase depends on the picture's place in the WAD.
        (Some(Some(cycle)), Some(time)) => {
            cycle.first + ((time / cycle.tics) as usize + index) % cycle.length
        }
        _ => index,
    }
}
