//! Sprites and gratings, painted from far to near through the gaps that walls left.

use std::ops::Range;

use ticlock_fixed::{Facing, Fixed, Ray};
use ticlock_sim::WallPart;
use ticlock_wad_tools::graphics::{Colormap, TextureId};
use ticlock_wad_tools::map::{LineFlags, Seg};

use super::{Gap, Pass, overlap};
use crate::art::Cutout;
use crate::lens::{Horizon, Lens, WIDE_ONE, WallView, Wide, ceiling, floor};
use crate::light::Light;
use crate::paint;
use crate::scene::{Room, Scene};
use crate::sprites::{Shading, Sprite, Sprites, StandingSprite};

/// A stretch of wall that may hide sprites (`drawseg_t`).
struct Occluder<L: Lens> {
    columns: Range<i32>,
    ray: Ray,
    view: WallView<L>,
    /// It hides the foot of what stands lower than this above the eye.
    hides_below: Fixed,
    /// It hides the head of what reaches higher than this above the eye.
    hides_above: Fixed,
    /// Where its first column is in [`Occluders::gaps`].
    gaps_at: usize,
    grating: Option<Grating>,
}

/// A texture hung in an opening.
#[derive(Clone, Copy)]
struct Grating {
    texture: TextureId,
    top: Fixed,
    light: Light,
}

pub(super) struct Occluders<L: Lens> {
    /// From near to far.
    walls: Vec<Occluder<L>>,
    /// What was left open of each wall's columns once it was drawn.
    gaps: Vec<Gap>,
    /// Beside each of `gaps`, whether its grating has been painted.
    painted: Vec<bool>,
    /// What walls leave open of each column of the sprite in hand.
    limits: Vec<Gap>,
}

impl<L: Lens> Occluders<L> {
    pub fn new() -> Self {
        Self { walls: Vec::new(), gaps: Vec::new(), painted: Vec::new(), limits: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.walls.clear();
        self.gaps.clear();
        self.painted.clear();
    }
}

impl<L: Lens> Occluder<L> {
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
fn hidden_heights(here: &Room, beyond: &Room) -> (Option<Fixed>, Option<Fixed>) {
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

fn grating(scene: &Scene, seg: &Seg, beyond: &Room) -> Option<Grating> {
    let texture = scene.animated(scene.texture(seg.side, WallPart::Middle)?);
    let here = scene.room(seg.front);
    let top = match scene.geometry.map[seg.line].flags.contains(LineFlags::LOWER_UNPEGGED) {
        true => here.floor.max(beyond.floor) + scene.texture_height(texture),
        false => here.ceiling.min(beyond.ceiling),
    };
    let (top, light) = (top + scene.texture_offset(seg.side).y, scene.wall_light(seg, &here));
    Some(Grating { texture, top, light })
}

/// Where one column of a cutout falls on the canvas.
struct Placing {
    x: i32,
    gap: Gap,
    horizon: Horizon,
    top: Fixed,
    scale: Wide,
    texel_step: Wide,
}

#[derive(Clone, Copy)]
enum Ink<'a> {
    Plain(&'a Colormap),
    /// With a seat's colours worked in.
    Dyed(&'a Colormap),
    Fuzz,
}

impl<L: Lens> Pass<'_, L> {
    /// Keeps what is needed of a wall that has just been painted.
    pub(super) fn note_occluder(
        &mut self,
        seg: &Seg,
        here: &Room,
        beyond: Option<&Room>,
        columns: Range<i32>,
        view: WallView<L>,
    ) {
        let grating = beyond.and_then(|beyond| grating(self.scene, seg, beyond));
        let (below, above) = beyond.map_or((None, None), |beyond| hidden_heights(here, beyond));
        let hides_all = beyond.is_none() || grating.is_some();
        if !hides_all && (below, above) == (None, None) {
            return;
        }
        let (local, height) = (self.strip.local(&columns), self.strip.viewport.height);
        let Occluders { walls, gaps, .. } = &mut self.strip.occluders;
        let gaps_at = gaps.len();
        let shut_below = beyond.is_none_or(|beyond| beyond.ceiling <= here.floor);
        let shut_above = beyond.is_none_or(|beyond| beyond.floor >= here.ceiling);
        gaps.extend(self.strip.gaps[local].iter().map(|gap| Gap {
            top: if shut_above { height } else { gap.top },
            bottom: if shut_below { 0 } else { gap.bottom },
        }));
        walls.push(Occluder {
            columns,
            ray: Ray::between(seg.start, seg.end),
            view,
            hides_below: below.unwrap_or(if hides_all { Fixed::MAX } else { Fixed::MIN }),
            hides_above: above.unwrap_or(if hides_all { Fixed::MIN } else { Fixed::MAX }),
            gaps_at,
            grating,
        });
    }

    /// Paints things, gratings and the weapon over what [`Pass::paint_opaque`] painted.
    pub fn paint_see_through(&mut self, sprites: &Sprites) {
        let Occluders { gaps, painted, .. } = &mut self.strip.occluders;
        painted.resize(gaps.len(), false);
        for thing in &sprites.things {
            let columns = self.start_sprite(&thing.sprite);
            if !columns.is_empty() {
                self.clip_thing(thing, &columns);
                self.paint_sprite(&thing.sprite, columns);
            }
        }
        for index in (0..self.strip.occluders.walls.len()).rev() {
            self.paint_grating(index, self.strip.occluders.walls[index].columns.clone());
        }
        for sprite in &sprites.held {
            let columns = self.start_sprite(sprite);
            self.paint_sprite(sprite, columns);
        }
    }

    /// Gives a sprite's columns in this strip, with no limits on them yet.
    fn start_sprite(&mut self, sprite: &Sprite) -> Range<i32> {
        let columns = overlap(&sprite.billboard.columns, &self.strip.columns);
        let whole = self.strip.full_height();
        self.strip.occluders.limits.clear();
        self.strip.occluders.limits.resize(columns.len(), whole);
        columns
    }

    /// Limits a thing by the walls in front of it, and paints the gratings behind it.
    fn clip_thing(&mut self, thing: &StandingSprite, columns: &Range<i32>) {
        for index in (0..self.strip.occluders.walls.len()).rev() {
            let Occluders { walls, gaps, limits, .. } = &mut self.strip.occluders;
            let wall = &walls[index];
            let shared = overlap(&wall.columns, columns);
            if shared.is_empty() {
                continue;
            }
            if wall.is_behind(thing) {
                if wall.grating.is_some() {
                    self.paint_grating(index, shared);
                }
                continue;
            }
            let (hides_head, hides_foot) =
                (thing.sprite.top > wall.hides_above, thing.feet < wall.hides_below);
            let limits = &mut limits[(shared.start - columns.start) as usize..][..shared.len()];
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

    fn paint_sprite(&mut self, sprite: &Sprite, columns: Range<i32>) {
        let (scene, billboard) = (self.scene, &sprite.billboard);
        let dyed;
        let ink = match sprite.shading {
            Shading::Fuzz => Ink::Fuzz,
            Shading::Lit(light, nearness, None) => Ink::Plain(scene.lighting.map(light, nearness)),
            Shading::Lit(light, nearness, Some(seat)) => {
                let map = scene.lighting.map(light, nearness);
                dyed = scene.art.seat_colours.translation(seat).map(|it| map[usize::from(it)]);
                Ink::Dyed(&dyed)
            }
        };
        let cutout = scene.art.sprite(sprite.picture);
        for (index, x) in columns.enumerate() {
            let placing = Placing {
                x,
                gap: self.strip.occluders.limits[index],
                horizon: billboard.horizon,
                top: sprite.top,
                scale: billboard.scale,
                texel_step: billboard.texel_step,
            };
            let column = floor(billboard.texel.at(x)).min(cutout.width() - 1).max(0);
            let column = if sprite.flipped { cutout.width() - 1 - column } else { column };
            self.paint_posts(cutout, column, &placing, ink);
        }
    }

    /// Paints those of `columns` of a wall's grating, if it has one, that are not yet painted.
    fn paint_grating(&mut self, index: usize, columns: Range<i32>) {
        let wall = &self.strip.occluders.walls[index];
        let Some(Grating { texture, top, light }) = wall.grating else { return };
        let (scene, lens, view) = (self.scene, self.lens, wall.view.clone());
        let cutout = scene.art.see_through_wall(texture);
        for (at, x) in (wall.gap_index(columns.start)..).zip(columns) {
            if std::mem::replace(&mut self.strip.occluders.painted[at], true) {
                continue;
            }
            let (gap, scale) = (self.strip.occluders.gaps[at], view.scale.at(x));
            let (horizon, texel_step) = (lens.horizon(), lens.texel_step(scale));
            let column = lens.texture_column(&view.texturing, x) & (cutout.width() - 1);
            let ink = Ink::Plain(scene.lighting.map(light, lens.nearness(scale)));
            self.paint_posts(
                cutout,
                column,
                &Placing { x, gap, horizon, top, scale, texel_step },
                ink,
            );
        }
    }

    /// `R_DrawMaskedColumn`.
    #[inline(always)]
    fn paint_posts(&mut self, cutout: &Cutout, column: i32, placing: &Placing, ink: Ink) {
        let &Placing { x, gap, horizon, top, scale, texel_step: step } = placing;
        if gap.top >= gap.bottom {
            return;
        }
        let first_row = horizon.row_of(top, scale);
        let row_at = |texel: i32| ceiling(first_row.wrapping_add(scale.wrapping_mul(texel.into())));
        for &post in cutout.posts(column) {
            let Some(rows) = gap.clip(row_at(post.top), row_at(post.top + post.length)) else {
                continue;
            };
            let start = horizon.texel_at::<L>(rows.start, top - Fixed::from_int(post.top), step);
            match ink {
                // Vanilla quirk (R_DrawColumn): a post wraps as a wall does, so one that rounding
                // starts just above its top begins with the byte 127 further on.
                Ink::Plain(map) if L::FAITHFUL => {
                    let texels = cutout.texels::<128>(post, 0);
                    paint::column::<L, _>(self.surface.column(x, rows), texels, map, start, step);
                }
                Ink::Plain(map) | Ink::Dyed(map) => {
                    let (texels, start) =
                        (cutout.texels::<256>(post, 1), start.wrapping_add(WIDE_ONE));
                    paint::column::<L, _>(self.surface.column(x, rows), texels, map, start, step);
                }
                Ink::Fuzz => self.paint_fuzz(x, rows),
            }
        }
    }

    fn paint_fuzz(&mut self, x: i32, rows: Range<i32>) {
        let viewport = self.strip.viewport;
        let (block, grain) = ((f64::from(x) / viewport.zoom.0) as u32, viewport.zoom.1.ceil());
        let scrambled = (block ^ self.scene.state.level.time << 12).wrapping_mul(0x9e37_79b9);
        let column = self.surface.column(x, 0..viewport.height);
        paint::fuzz(column, rows, grain as usize, scrambled >> 16, self.scene.lighting.fuzz());
    }
}
