use ticlock_wad_tools::IwadKind;
use ticlock_wad_tools::graphics::{FlatId, Flats, TextureId, Textures};

use crate::Patches;
use crate::tables::surfaces::*;

/// The animated textures and flats, and the switches, that the loaded WADs have.
#[derive(Debug)]
#[doc(alias("P_InitPicAnims", "P_InitSwitchList"))]
pub struct Surfaces {
    wall_cycles: Vec<Option<Cycle>>,
    flat_cycles: Vec<Option<Cycle>>,
    /// Each switch texture and its other state, in the order in which Doom searches them.
    switches: Vec<(TextureId, TextureId)>,
}

#[derive(Clone, Copy, Debug)]
struct Cycle {
    first: usize,
    length: usize,
}

impl Surfaces {
    pub(crate) fn new(
        iwad: IwadKind,
        textures: &Textures,
        flats: &Flats,
        patches: &Patches,
    ) -> Self {
        let families: &[&[&str]] = match iwad {
            IwadKind::Shareware => &[SHAREWARE_SWITCHES],
            _ if iwad.has_episodes() => &[SHAREWARE_SWITCHES, REGISTERED_SWITCHES],
            _ => &[SHAREWARE_SWITCHES, REGISTERED_SWITCHES, DOOM2_SWITCHES],
        };
        let switch = |suffix: &&str| {
            let find = |state| textures.find(patches.surface(&format!("SW{state}{suffix}")));
            let (off, on) = (find(1)?, find(2)?);
            Some([(off, on), (on, off)])
        };
        Self {
            wall_cycles: cycles(ANIMATED_WALLS, |name| {
                textures.find(patches.surface(name)).map(TextureId::index)
            }),
            flat_cycles: cycles(ANIMATED_FLATS, |name| {
                flats.find(patches.surface(name)).map(FlatId::index)
            }),
            switches: families.iter().copied().flatten().filter_map(switch).flatten().collect(),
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
        let rank = self.switches.iter().position(|&(from, _)| from == texture)?;
        Some((rank, self.switches[rank].1))
    }
}

fn cycles(ends: &[(&str, &str)], find: impl Fn(&str) -> Option<usize>) -> Vec<Option<Cycle>> {
    let mut cycles = Vec::new();
    for (first, last) in ends {
        if let (Some(first), Some(last)) = (find(first), find(last))
            && first < last
        {
            cycles.resize(cycles.len().max(last + 1), None);
            cycles[first..=last].fill(Some(Cycle { first, length: last - first + 1 }));
        }
    }
    cycles
}

#[inline]
fn animate(cycles: &[Option<Cycle>], index: usize, time: u32) -> usize {
    match (cycles.get(index), time.checked_sub(1)) {
        // Vanilla quirk (P_UpdateSpecials): the phase depends on the picture's place in the WAD.
        (Some(Some(cycle)), Some(time)) => {
            cycle.first + ((time / TICS_PER_PICTURE) as usize + index) % cycle.length
        }
        _ => index,
    }
}
