//! How bright things are: a sector's light level, fading with distance.

use ticlock_sim::{Player, Power};
use ticlock_wad_tools::graphics::{Colormap, Colormaps};

const DARKEST: i32 = Colormaps::LIGHT_LEVELS as i32 - 1;
const VISOR_MAP: i32 = 1;
const FUZZ_MAP: usize = 6;

/// How many colormaps brighter something is for being close.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearness(i32);

impl Nearness {
    /// That of the weapon, and the most that a wall or a sprite gets.
    pub const CLOSEST: Self = Self(23);

    /// For a wall or sprite on which a map unit is this many sixteenths of a page pixel.
    #[inline]
    pub fn of_scale(sixteenths: i64) -> Self {
        Self((sixteenths >> 1).clamp(0, Self::CLOSEST.0.into()) as i32)
    }

    /// For a floor or ceiling this many map units ahead.
    #[inline]
    pub fn of_depth(units: u32) -> Self {
        static BY_16_UNITS: [u8; 128] = {
            let (mut table, mut index) = ([0; 128], 0);
            while index < table.len() {
                table[index] = (80 / (index + 1)) as u8;
                index += 1;
            }
            table
        };
        Self(BY_16_UNITS[(units as usize / 16).min(BY_16_UNITS.len() - 1)].into())
    }
}

/// A surface's light: the colormap that it would have far away.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Light(i32);

/// The colormaps, as one viewer sees through them.
#[derive(Clone, Copy)]
#[doc(alias("scalelight", "zlight"))]
pub(crate) struct Lighting<'a> {
    maps: &'a [Colormap],
    /// Light levels added by the viewer's muzzle flash.
    extra: i32,
    /// The brightest and darkest maps in use. A power-up makes them the same.
    range: (i32, i32),
}

impl<'a> Lighting<'a> {
    pub fn new(maps: &'a Colormaps, viewer: Option<&Player>) -> Self {
        let fixed = viewer.and_then(fixed_map).map(|map| (map, map));
        let extra = viewer.map_or(0, |player| player.extra_light);
        Self { maps, extra, range: fixed.unwrap_or((0, DARKEST)) }
    }

    /// The light of a sector's surface, `contrast` sixteenths of the range brighter.
    #[inline]
    pub fn light(&self, sector_light: i32, contrast: i32) -> Light {
        let level = ((sector_light >> 4) + contrast).saturating_add(self.extra).clamp(0, 15);
        Light((15 - level) * 4)
    }

    /// The light of something that glows.
    pub fn glow(&self) -> Light {
        Light(0)
    }

    #[inline]
    pub fn map(&self, light: Light, nearness: Nearness) -> &'a Colormap {
        &self.maps[(light.0 - nearness.0).max(self.range.0).min(self.range.1) as usize]
    }

    pub fn brightest(&self) -> &'a Colormap {
        &self.maps[0]
    }

    pub fn fuzz(&self) -> &'a Colormap {
        &self.maps[FUZZ_MAP]
    }
}

#[doc(alias = "fixedcolormap")]
fn fixed_map(player: &Player) -> Option<i32> {
    let effects = [
        (Power::Invulnerability, Colormaps::INVULNERABILITY as i32),
        (Power::LightVisor, VISOR_MAP),
    ];
    let (power, map) = effects.into_iter().find(|&(power, _)| player.has_power(power))?;
    player.shows_power(power).then_some(map)
}
