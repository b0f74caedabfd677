//! The sky: the level's own, or one that a line gives to a sector.

use ticlock_fixed::{Angle, Fixed};
use ticlock_sim::WallPart;
use ticlock_wad_tools::graphics::{Colormap, TextureId};
use ticlock_wad_tools::map::SectorId;

use crate::art::{RegularTexture, WallTexture};
use crate::paint;
use crate::projection::Projection;
use crate::scene::Scene;

/// The texture's row at the horizon.
const ROW_AT_HORIZON: Fixed = Fixed::from_int(100);
/// The same for a line's texture, before its offset. It comes to row 100 of 128.
const TRANSFERRED_ROW_AT_HORIZON: Fixed = Fixed::from_int(-28);
const COLUMNS_PER_TURN: i32 = 1024;

pub(super) struct Sky<'a> {
    picture: SkyPicture<'a>,
    row_at_horizon: Fixed,
    turned: Angle,
    /// Doom's own sky is drawn back to front. One that is not is mirrored against that.
    is_mirrored: bool,
}

enum SkyPicture<'a> {
    Lit(&'a RegularTexture),
    Unlit(&'a WallTexture, &'a Colormap),
    Missing,
}

impl<'a> Sky<'a> {
    #[inline]
    pub fn over(scene: &Scene<'a>, sector: SectorId) -> Self {
        let unlit = |texture: Option<TextureId>| match texture {
            Some(id) => SkyPicture::Unlit(scene.art.wall(id, scene.style), scene.sky_colormap),
            None => SkyPicture::Missing,
        };
        let Some((line, flipped)) = scene.geometry.transfers(sector).sky else {
            let picture = scene.lit_sky.map_or_else(|| unlit(scene.sky), SkyPicture::Lit);
            return Self {
                picture,
                row_at_horizon: ROW_AT_HORIZON,
                turned: Angle::ZERO,
                is_mirrored: false,
            };
        };
        let side = scene.geometry.map[line].front;
        let offset = scene.texture_offset(side);
        Self {
            picture: unlit(scene.texture(side, WallPart::Upper).map(|id| scene.animated(id))),
            row_at_horizon: TRANSFERRED_ROW_AT_HORIZON + offset.y,
            // MBF takes the offset's bits for an angle, so a scrolling wall turns its sky slowly.
            turned: Angle::from_signed(offset.x.to_bits()),
            is_mirrored: !flipped,
        }
    }

    /// Fills `out`, which starts at (`x`, `y`).
    #[inline]
    pub fn paint<P: Projection>(&self, projection: &P, out: &mut [u8], (x, y): (i32, i32)) {
        let (column, step) = projection.sky(x, self.turned);
        let start = projection.horizon().texel_at::<P>(y, self.row_at_horizon, step);
        match self.picture {
            SkyPicture::Lit(texture) => {
                paint::lit_column::<P, _>(out, texture.column(column), start, step)
            }
            SkyPicture::Unlit(texture, map) => {
                let column = if self.is_mirrored { !column } else { column };
                paint::wall_column::<P>(
                    out,
                    (texture, column.rem_euclid(COLUMNS_PER_TURN)),
                    map,
                    start,
                    step,
                );
            }
            SkyPicture::Missing => out.fill(0),
        }
    }
}
