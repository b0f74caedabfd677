//! Sprites and masked walls, painted from far to near through the gaps that walls left.

use std::ops::Range;

use ticlock_fixed::{Facing, Fixed, Ray};
use ticlock_sim::WallPart;
use ticlock_wad_tools::graphics::{Colormap, TextureId};
use ticlock_wad_tools::map::{LineFlags, LineId, Seg};

use super::{Pass, RowRange, overlap};
use crate::art::{BlendMap, MaskedPicture, Style};
use crate::light::Light;
use crate::paint;
use crate::projection::{Horizon, Projection, WIDE_ONE, WallView, Wide, ceiling, floor};
use crate::scene::{Scene, SectorView};
use crate::sprites::{Shading, Sprite, Sprites, StandingSprite};

/// A stretch of wall that may hide sprites.
#[doc(alias = "drawseg_t")]
struct Occluder<P: Projection> {
    columns: Range<i32>,
    ray: Ray,
    view: WallView<P>,
    /// It hides the foot of what stands lower than this above the eye.
    hides_below: Fixed,
    /// It hides the head of what reaches higher than this above the eye.
    hides_above: Fixed,
    /// It can be passed over for a thing whose scale is larger than this.
    matters_up_to: Wide,
    /// Where its first column is in [`Occluders::gaps`].
    gaps_at: usize,
    /// A one-sided wall has nothing there.
    has_gaps: bool,
    masked_wall: Option<MaskedWall>,
}

/// A texture hung in an opening.
#[derive(Clone, Copy)]
struct MaskedWall {
    line: LineId,
    texture: TextureId,
    top: Fixed,
    light: Light,
}

pub(super) struct Occluders<P: Projection> {
    /// From near to far.
    walls: Vec<Occluder<P>>,
    /// What was left open of each wall's columns once it was drawn.
    gaps: Vec<RowRange>,
    /// Beside each of `gaps`, whether its masked wall has been painted.
    painted: Vec<bool>,
    /// What walls leave open of each column of the sprite in hand.
    limits: Vec<RowRange>,
    /// Starts with the places in `walls` of those that matter to that sprite.
    shortlist: Vec<usize>,
}

impl<P: Projection> Occluders<P> {
    pub fn new() -> Self {
        Self {
            walls: Vec::new(),
            gaps: Vec::new(),
            painted: Vec::new(),
            limits: Vec::new(),
            shortlist: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.walls.clear();
        self.gaps.clear();
        self.painted.clear();
    }

    /// Fills the shortlist, with no branch for the processor to guess, and gives its length.
    fn shortlist_for(&mut self, columns: &Range<i32>, scale: Wide) -> usize {
        self.shortlist.resize(self.walls.len(), 0);
        let (shortlist, mut count) = (&mut self.shortlist[..], 0);
        for (index, wall) in self.walls.iter().enumerate() {
            shortlist[count] = index;
            let overlaps = (wall.columns.start < columns.end) & (columns.start < wall.columns.end);
            count += usize::from(overlaps & (scale <= wall.matters_up_to));
        }
        count
    }
}

impl<P: Projection> Occluder<P> {
    fn is_behind(&self, thing: &StandingSprite) -> bool {
        match self.view.end_scales.map(|scale| scale < thing.sprite.billboard.scale) {
            [true, true] => true,
            [false, false] => false,
            _ => self.ray.partition_side(thing.position) == Facing::Front,
        }
    }

    fn gap_index(&self, x: i32) -> usize {
        self.gaps_at + (x - self.columns.start) as usize
    }
}

/// The heights under and over which an opening hides things that are behind it.
fn hidden_heights(here: &SectorView, beyond: &SectorView) -> (Option<Fixed>, Option<Fixed>) {
    let below = match () {
        () if beyond.ceiling <= here.floor => Some(Fixed::MAX),
        () if here.floor > beyond.floor => Some(here.floor),
        () => beyond.floor.is_positive().then_some(Fixed::MAX),
    };
    let above = match () {
        () if beyond.floor >= here.ceiling => Some(Fixed::MIN),
        () if here.ceiling < beyond.ceiling => Some(here.ceiling),
        () => beyond.ceiling.is_negative().then_some(Fixed::MIN),
    };
    (below, above)
}

/// It hangs from the true floor or ceiling, even where a false one is drawn.
fn masked_wall(scene: &Scene, seg: &Seg) -> Option<MaskedWall> {
    let texture = scene.animated(scene.texture(seg.side, WallPart::Middle)?);
    let (here, beyond) = (scene.sector(seg.front), scene.sector(seg.back?));
    let top = match scene.geometry.map[seg.line].flags.contains(LineFlags::LOWER_UNPEGGED) {
        true => here.floor.max(beyond.floor) + scene.texture_height(texture),
        false => here.ceiling.min(beyond.ceiling),
    };
    let light = scene.wall_light(seg, &scene.apparent_sector(seg.front, false));
    Some(MaskedWall { line: seg.line, texture, top: top + scene.texture_offset(seg.side).y, light })
}

/// Where one column of a masked picture falls on the canvas.
struct Placing {
    x: i32,
    gap: RowRange,
    horizon: Horizon,
    top: Fixed,
    scale: Wide,
    texel_step: Wide,
}

#[derive(Clone, Copy)]
enum PixelMode<'a> {
    /// With Doom's flaw in long posts, where the projection keeps such flaws.
    Wrapping(&'a Colormap),
    Plain(&'a Colormap),
    Fuzz,
    Stippled(&'a Colormap),
    Translucent(&'a Colormap, &'a BlendMap),
}

impl<'a> PixelMode<'a> {
    #[inline]
    fn opaque(style: Style, map: &'a Colormap) -> Self {
        if style == Style::Faithful { Self::Wrapping(map) } else { Self::Plain(map) }
    }
}

impl<P: Projection> Pass<'_, P> {
    /// Keeps what is needed of a wall that has just been painted.
    pub(super) fn note_occluder(
        &mut self,
        seg: &Seg,
        here: &SectorView,
        beyond: Option<&SectorView>,
        columns: Range<i32>,
        view: WallView<P>,
    ) {
        let masked_wall = beyond.and_then(|_| masked_wall(self.scene, seg));
        let (below, above) = beyond.map_or((None, None), |beyond| hidden_heights(here, beyond));
        let hides_all = beyond.is_none() || masked_wall.is_some();
        if !hides_all && (below, above) == (None, None) {
            return;
        }
        let (local, height) =
            (self.column_range.local(&columns), self.column_range.viewport.height);
        let Occluders { walls, gaps, .. } = &mut self.column_range.occluders;
        let gaps_at = gaps.len();
        if let Some(beyond) = beyond {
            let (shut_below, shut_above) =
                (beyond.ceiling <= here.floor, beyond.floor >= here.ceiling);
            gaps.extend(self.column_range.gaps[local].iter().map(|gap| RowRange {
                top: if shut_above { height } else { gap.top },
                bottom: if shut_below { 0 } else { gap.bottom },
            }));
        }
        let [first, last] = view.end_scales;
        walls.push(Occluder {
            columns,
            ray: Ray::between(seg.start, seg.end),
            view,
            matters_up_to: if masked_wall.is_some() { Wide::MAX } else { first.max(last) },
            hides_below: below.unwrap_or(if hides_all { Fixed::MAX } else { Fixed::MIN }),
            hides_above: above.unwrap_or(if hides_all { Fixed::MIN } else { Fixed::MAX }),
            gaps_at,
            has_gaps: beyond.is_some(),
            masked_wall,
        });
    }

    /// Paints things, masked walls and the weapon over what [`Pass::paint_opaque`] painted.
    #[doc(alias = "R_DrawMasked")]
    pub fn paint_masked(&mut self, sprites: &Sprites) {
        let Occluders { gaps, painted, .. } = &mut self.column_range.occluders;
        painted.resize(gaps.len(), false);
        for thing in &sprites.things {
            let columns = self.start_sprite(&thing.sprite);
            if !columns.is_empty() {
                self.clip_thing(thing, &columns);
                self.paint_sprite(&thing.sprite, columns);
            }
        }
        for index in (0..self.column_range.occluders.walls.len()).rev() {
            let wall = &self.column_range.occluders.walls[index];
            if wall.masked_wall.is_some() {
                self.paint_masked_wall(index, wall.columns.clone());
            }
        }
        for sprite in &sprites.held {
            let columns = self.start_sprite(sprite);
            self.paint_sprite(sprite, columns);
        }
    }

    /// Gives a sprite's columns in this column range, with no limits from walls yet.
    fn start_sprite(&mut self, sprite: &Sprite) -> Range<i32> {
        let columns = overlap(&sprite.billboard.columns, &self.column_range.columns);
        let rows = overlap(&sprite.rows, &(0..self.column_range.viewport.height));
        let whole = RowRange { top: rows.start, bottom: rows.end };
        self.column_range.occluders.limits.clear();
        self.column_range.occluders.limits.resize(columns.len(), whole);
        columns
    }

    /// Limits a thing by the walls in front of it, and paints the masked walls behind it.
    #[doc(alias = "R_DrawSprite")]
    fn clip_thing(&mut self, thing: &StandingSprite, columns: &Range<i32>) {
        let scale = thing.sprite.billboard.scale;
        for place in (0..self.column_range.occluders.shortlist_for(columns, scale)).rev() {
            let Occluders { walls, gaps, limits, shortlist, .. } = &mut self.column_range.occluders;
            let (index, wall) = (shortlist[place], &walls[shortlist[place]]);
            let shared = overlap(&wall.columns, columns);
            if wall.is_behind(thing) {
                if wall.masked_wall.is_some() {
                    self.paint_masked_wall(index, shared);
                }
                continue;
            }
            let (hides_head, hides_foot) =
                (thing.sprite.top > wall.hides_above, thing.feet < wall.hides_below);
            let limits = &mut limits[(shared.start - columns.start) as usize..][..shared.len()];
            if !wall.has_gaps {
                limits.fill(RowRange::default());
                continue;
            }
            let gaps = &gaps[wall.gap_index(shared.start)..];
            if hides_head {
                limits.iter_mut().zip(gaps).for_each(|(it, gap)| it.top = it.top.max(gap.top));
            }
            if hides_foot {
                limits
                    .iter_mut()
                    .zip(gaps)
                    .for_each(|(it, gap)| it.bottom = it.bottom.min(gap.bottom));
            }
        }
    }

    #[doc(alias = "R_DrawVisSprite")]
    fn paint_sprite(&mut self, sprite: &Sprite, columns: Range<i32>) {
        let scene = self.scene;
        let dyed;
        let mode = match sprite.shading {
            Shading::Fuzz => PixelMode::Fuzz,
            Shading::Ghost(seat) => PixelMode::Stippled(scene.art.seat_colours.translation(seat)),
            Shading::Translucent(light, nearness) => PixelMode::Translucent(
                scene.lighting.map(light, nearness),
                scene.art.usual_blend_map(),
            ),
            Shading::Lit(light, nearness, None) => {
                PixelMode::opaque(scene.style, scene.lighting.map(light, nearness))
            }
            Shading::Lit(light, nearness, Some(seat)) => {
                let map = scene.lighting.map(light, nearness);
                dyed = scene.art.seat_colours.translation(seat).map(|it| map[usize::from(it)]);
                PixelMode::Plain(&dyed)
            }
        };
        // The usual modes get loops of their own, with no choice to make for each post.
        match mode {
            PixelMode::Wrapping(map) if P::FAITHFUL => {
                self.paint_sprite_as(sprite, columns, PixelMode::Wrapping(map))
            }
            PixelMode::Plain(map) => self.paint_sprite_as(sprite, columns, PixelMode::Plain(map)),
            _ => self.paint_sprite_as(sprite, columns, mode),
        }
    }

    #[inline(always)]
    fn paint_sprite_as(&mut self, sprite: &Sprite, columns: Range<i32>, mode: PixelMode) {
        let (masked_picture, billboard) =
            (self.scene.art.sprite(sprite.picture), &sprite.billboard);
        for (index, x) in columns.enumerate() {
            let placing = Placing {
                x,
                gap: self.column_range.occluders.limits[index],
                horizon: billboard.horizon,
                top: sprite.top,
                scale: billboard.scale,
                texel_step: billboard.texel_step,
            };
            let column = floor(billboard.texel.at(x)).min(masked_picture.width() - 1).max(0);
            let column = if sprite.flipped { masked_picture.width() - 1 - column } else { column };
            self.paint_posts(masked_picture, column, &placing, mode);
        }
    }

    /// Paints those of `columns` of a seg's masked wall, if it has one, that are not yet painted.
    #[doc(alias = "R_RenderMaskedSegRange")]
    fn paint_masked_wall(&mut self, index: usize, columns: Range<i32>) {
        let wall = &self.column_range.occluders.walls[index];
        let Some(MaskedWall { line, texture, top, light }) = wall.masked_wall else { return };
        let (scene, projection, view) = (self.scene, self.projection, wall.view.clone());
        let masked_picture = scene.art.masked_wall(texture, scene.style);
        let blend_map = scene.translucency(line);
        for (at, x) in (wall.gap_index(columns.start)..).zip(columns) {
            if std::mem::replace(&mut self.column_range.occluders.painted[at], true) {
                continue;
            }
            let (gap, scale) = (self.column_range.occluders.gaps[at], view.scale.at(x));
            let (horizon, texel_step) = (projection.horizon(), projection.texel_step(scale));
            let column = projection.texture_column(&view.texturing, x);
            let column = column.checked_rem_euclid(masked_picture.width()).unwrap_or(0);
            let map = scene.lighting.map(light, projection.nearness(scale));
            let mode = blend_map
                .map_or(PixelMode::opaque(scene.style, map), |it| PixelMode::Translucent(map, it));
            self.paint_posts(
                masked_picture,
                column,
                &Placing { x, gap, horizon, top, scale, texel_step },
                mode,
            );
        }
    }

    /// `R_DrawMaskedColumn`.
    #[inline(always)]
    fn paint_posts(
        &mut self,
        masked_picture: &MaskedPicture,
        column: i32,
        placing: &Placing,
        mode: PixelMode,
    ) {
        let &Placing { x, gap, horizon, top, scale, texel_step: step } = placing;
        if gap.top >= gap.bottom {
            return;
        }
        let first_row = horizon.row_of(top, scale);
        let row_at = |texel: i32| ceiling(first_row.wrapping_add(scale.wrapping_mul(texel.into())));
        for &post in masked_picture.posts(column) {
            let Some(rows) = gap.clip(row_at(post.top), row_at(post.top + post.length)) else {
                continue;
            };
            let start = horizon.texel_at::<P>(rows.start, top - Fixed::from_int(post.top), step);
            match mode {
                // Vanilla quirk (R_DrawColumn): a post wraps as a wall does, so one that rounding
                // starts just above its top begins with the byte 127 further on.
                PixelMode::Wrapping(map) if P::FAITHFUL => {
                    let texels = masked_picture.texels::<128>(post, 0);
                    paint::column::<P, _>(self.surface.column(x, rows), texels, map, start, step);
                }
                PixelMode::Wrapping(map) | PixelMode::Plain(map) => {
                    let (texels, start) =
                        (masked_picture.texels::<256>(post, 1), start.wrapping_add(WIDE_ONE));
                    paint::column::<P, _>(self.surface.column(x, rows), texels, map, start, step);
                }
                PixelMode::Translucent(map, blend_map) => {
                    let (texels, start) =
                        (masked_picture.texels::<256>(post, 1), start.wrapping_add(WIDE_ONE));
                    paint::translucent(
                        self.surface.column(x, rows),
                        texels,
                        (map, blend_map),
                        start,
                        step,
                    );
                }
                PixelMode::Fuzz => self.paint_fuzz(x, rows),
                PixelMode::Stippled(map) => {
                    let (texels, start) =
                        (masked_picture.texels::<256>(post, 1), start.wrapping_add(WIDE_ONE));
                    let first = (x + rows.start) as usize % 2;
                    paint::stipple(self.surface.column(x, rows), first, texels, map, start, step);
                }
            }
        }
    }

    fn paint_fuzz(&mut self, x: i32, rows: Range<i32>) {
        let viewport = self.column_range.viewport;
        let (block, grain) = ((f64::from(x) / viewport.zoom.0) as u32, viewport.zoom.1.ceil());
        let scrambled = (block ^ self.scene.state.level.time << 12).wrapping_mul(0x9e37_79b9);
        let column = self.surface.column(x, 0..viewport.height);
        paint::fuzz(column, rows, grain as usize, scrambled >> 16, self.scene.lighting.fuzz());
    }
}
