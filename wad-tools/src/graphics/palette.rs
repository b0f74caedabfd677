use std::ops::Deref;

use crate::{Malformed, Name, WadError, WadStack};

/// The red, green and blue of each colour index.
pub type Palette = [[u8; 3]; 256];

/// The colour index that each colour index turns into at one light level.
#[doc(alias = "lighttable_t")]
pub type Colormap = [u8; 256];

/// The `PLAYPAL` lump: the normal palette, then the tinted ones for pain, pickups and the suit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "PLAYPAL")]
pub struct Palettes(Vec<Palette>);

impl Palettes {
    /// How many the game uses, and so how many [`Palettes::load`] gives.
    pub const COUNT: usize = 14;

    /// Reads `PLAYPAL`. Tints that it lacks are filled in with the normal palette.
    pub fn load(wads: &WadStack) -> Result<Self, WadError> {
        wads.decode(wads.require(Name::new("PLAYPAL"))?, |bytes| {
            let whole: &[Palette] = bytes.as_chunks().0.as_chunks().0;
            let normal = whole.first().ok_or(Malformed("it is too short to hold a palette"))?;
            Ok(Self((0..Self::COUNT).map(|at| *whole.get(at).unwrap_or(normal)).collect()))
        })
    }
}

impl Deref for Palettes {
    type Target = [Palette];
    fn deref(&self) -> &[Palette] {
        &self.0
    }
}

/// The `COLORMAP` lump: light levels from bright to dark, then the invulnerability effect.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "COLORMAP")]
pub struct Colormaps(Vec<Colormap>);

impl Colormaps {
    /// How many of the maps are light levels.
    #[doc(alias = "NUMCOLORMAPS")]
    pub const LIGHT_LEVELS: usize = 32;
    /// The index of the invulnerability map, which is always present.
    #[doc(alias = "INVERSECOLORMAP")]
    pub const INVULNERABILITY: usize = 32;
    /// The name of the maps that Boom has built in, for the view under water.
    pub const WATER: Name = Name::new("WATERMAP");

    /// Reads `COLORMAP`. If it lacks the invulnerability map, the brightest stands in.
    pub fn load(wads: &WadStack) -> Result<Self, WadError> {
        Self::load_named(wads, Name::new("COLORMAP"))
    }

    /// Reads another lump of the same layout, such as Boom keeps after `C_START`.
    pub fn load_named(wads: &WadStack, name: Name) -> Result<Self, WadError> {
        wads.decode(wads.require(name)?, |bytes| {
            let whole: &[Colormap] = bytes.as_chunks().0;
            if whole.len() < Self::LIGHT_LEVELS {
                return Err(Malformed("it is too short to hold 32 colormaps"));
            }
            let count = whole.len().max(Self::INVULNERABILITY + 1);
            Ok(Self(whole.iter().cycle().take(count).copied().collect()))
        })
    }

    /// The same, with every colour that comes out changed by `tint`.
    #[must_use]
    pub fn tinted(&self, tint: &Colormap) -> Self {
        Self(self.iter().map(|map| map.map(|index| tint[usize::from(index)])).collect())
    }
}

impl Deref for Colormaps {
    type Target = [Colormap];
    fn deref(&self) -> &[Colormap] {
        &self.0
    }
}

/// The index of the palette's closest colour to `wanted`.
pub fn nearest_colour(palette: &Palette, wanted: [u8; 3]) -> u8 {
    let error = |&index: &u8| -> u32 {
        let parts = palette[usize::from(index)].into_iter().zip(wanted);
        parts.map(|(own, wanted)| u32::from(own.abs_diff(wanted)).pow(2)).sum()
    };
    (0..=u8::MAX).min_by_key(error).unwrap_or(0)
}
