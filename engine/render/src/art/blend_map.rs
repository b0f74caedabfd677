//! Translucency in 256 colours.

use std::array::from_fn;

use ticlock_wad_tools::graphics::{Colormap, Palette, nearest_colour};
use ticlock_wad_tools::{Name, WadStack};

/// How much of a translucent thing's own colour shows, as in Boom.
const OPACITY_PERCENT: u32 = 66;

/// For each colour behind, what each colour in front of it turns into.
#[doc(alias = "TRANMAP")]
pub(crate) struct BlendMap(Box<[Colormap; 256]>);

impl BlendMap {
    /// `None` unless there is such a lump, and it has the size of one.
    pub fn load(wads: &WadStack, name: Name) -> Option<Self> {
        let is_one = |&lump: &_| wads.lump(lump).size as usize == size_of::<[Colormap; 256]>();
        let bytes = wads.read_lump(wads.find(name).filter(is_one)?).ok()?;
        bytes.as_chunks().0.to_vec().try_into().ok().map(Self)
    }

    pub fn of(palette: &Palette) -> Self {
        // Mixtures that differ only in their lowest two bits share one search.
        let mut nearest = vec![None; 1 << 18];
        let mut mixed = |behind: usize, front: usize| {
            let colour: [u8; 3] = from_fn(|part| {
                let [behind, front] = [behind, front].map(|it| u32::from(palette[it][part]));
                ((front * OPACITY_PERCENT + behind * (100 - OPACITY_PERCENT)) / 100) as u8
            });
            let slot = colour.iter().fold(0, |slot, &part| slot << 6 | usize::from(part >> 2));
            *nearest[slot].get_or_insert_with(|| nearest_colour(palette, colour))
        };
        Self(Box::new(from_fn(|behind| from_fn(|front| mixed(behind, front)))))
    }

    #[inline]
    pub fn mix(&self, behind: u8, front: u8) -> u8 {
        self.0[usize::from(behind)][usize::from(front)]
    }
}
