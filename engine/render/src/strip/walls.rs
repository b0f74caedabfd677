//! Painting a seg's opaque parts, and noting the floor and ceiling in front of it.

use std::ops::Range;

use ticlock_fixed::Fixed;
use ticlock_sim::WallPart;
use ticlock_wad_tools::map::{LineFlags, Seg};

use super::planes::Backdrop;
use super::{Cell, Gap, Pass};
use crate::art::WallTexture;
use crate::lens::{Lens, Ramp, WallView, ceiling, floor};
use crate::light::Light;
use crate::paint;
use crate::scene::{Room, Scene};

/// The sky texture's row at the horizon.
const SKY_ABOVE_EYE: Fixed = Fixed::from_int(100);

/// A textured part of a wall.
#[derive(Clone, Copy)]
struct Tier<'a> {
    texture: &'a WallTexture,
    /// The height above the eye of the texture's first row.
    texture_top: Fixed,
    /// Where it meets the opening.
    edge: Ramp,
}

/// Everything about a stretch of wall that is the same in all its columns.
struct Wall<'a, L: Lens> {
    view: WallView<L>,
    light: Light,
    top: Ramp,
    bottom: Ramp,
    /// Each is `None` if it carries on behind the wall, or is seen from the wrong side.
    ceiling: Option<Backdrop>,
    floor: Option<Backdrop>,
    /// A one-sided wall is an upper tier that reaches the floor.
    upper: Option<Tier<'a>>,
    lower: Option<Tier<'a>>,
}

/// The height above the eye at which a side's texture starts, before its offset.
fn peg(part: WallPart, flags: LineFlags, height: Fixed, [here, beyond]: [&Room; 2]) -> Fixed {
    let from_ceiling = match part {
        WallPart::Upper => flags.contains(LineFlags::UPPER_UNPEGGED),
        WallPart::Middle => !flags.contains(LineFlags::LOWER_UNPEGGED),
        WallPart::Lower => flags.contains(LineFlags::LOWER_UNPEGGED),
    };
    match part {
        _ if from_ceiling => here.ceiling,
        WallPart::Upper => beyond.ceiling + height,
        WallPart::Middle => here.floor + height,
        WallPart::Lower => beyond.floor,
    }
}

/// Whether the floor, and the ceiling, end at a wall.
fn planes_end(here: &Room, beyond: Option<&Room>, shut: bool) -> (bool, bool) {
    match beyond {
        Some(beyond) if !shut && beyond.light == here.light => (
            (here.floor, here.floor_flat) != (beyond.floor, beyond.floor_flat),
            (here.ceiling, here.ceiling_flat) != (beyond.ceiling, beyond.ceiling_flat),
        ),
        _ => (true, true),
    }
}

/// Between two skies there is no upper wall, which is how a low horizon is made.
fn under_joined_sky(scene: &Scene, here: Room, beyond: Option<&Room>) -> Room {
    match beyond {
        Some(beyond) if scene.is_sky(here.ceiling_flat) && scene.is_sky(beyond.ceiling_flat) => {
            Room { ceiling: beyond.ceiling, ..here }
        }
        _ => here,
    }
}

impl<'a, L: Lens> Pass<'a, L> {
    /// `R_StoreWallRange`.
    pub(super) fn paint_wall(
        &mut self,
        seg: &Seg,
        cell: &mut Cell,
        beyond: Option<&Room>,
        columns: Range<i32>,
    ) {
        let wall = self.prepare_wall(seg, cell, beyond, columns.clone());
        for (x, local) in columns.clone().zip(self.strip.local(&columns)) {
            self.strip.gaps[local] = self.paint_wall_column(&wall, x, self.strip.gaps[local]);
        }
        self.note_occluder(seg, &cell.room, beyond, columns, wall.view);
    }

    fn prepare_wall(
        &mut self,
        seg: &Seg,
        cell: &mut Cell,
        beyond: Option<&Room>,
        columns: Range<i32>,
    ) -> Wall<'a, L> {
        let (scene, lens) = (self.scene, self.lens);
        let (line, offset) = (&scene.geometry.map[seg.line], scene.texture_offset(seg.side));
        let view = lens.wall(seg, line, columns.clone(), offset.x);
        let edge = |height| lens.edge(view.scale, columns.start, height);

        let here = under_joined_sky(scene, cell.room, beyond);
        let tier = |part, edge_height| {
            let id = scene.texture(seg.side, part)?;
            let rooms = [&here, beyond.unwrap_or(&here)];
            Some(Tier {
                texture: scene.art.wall(scene.animated(id), L::FAITHFUL),
                texture_top: peg(part, line.flags, scene.texture_height(id), rooms) + offset.y,
                edge: edge(edge_height),
            })
        };
        let (upper, lower) = match beyond {
            None => (tier(WallPart::Middle, here.floor), None),
            Some(&Room { floor, ceiling, .. }) => (
                if ceiling < here.ceiling { tier(WallPart::Upper, ceiling) } else { None },
                if floor > here.floor { tier(WallPart::Lower, floor) } else { None },
            ),
        };

        let shut = beyond.is_some_and(|beyond| cell.room.is_shut_from(beyond));
        let (floor_ends, ceiling_ends) = planes_end(&here, beyond, shut);
        let mut claim = |backdrop: &mut Option<Backdrop>, ends: bool| {
            let backdrop = backdrop.as_mut().filter(|_| ends)?;
            self.strip.planes.claim(backdrop, columns.clone());
            Some(*backdrop)
        };
        Wall {
            light: scene.wall_light(seg, &here),
            top: edge(here.ceiling),
            bottom: edge(here.floor),
            ceiling: claim(&mut cell.ceiling, ceiling_ends),
            floor: claim(&mut cell.floor, floor_ends),
            upper,
            lower,
            view,
        }
    }

    /// Paints what a wall shows through `gap`, and gives what is left of the gap.
    #[inline]
    fn paint_wall_column(&mut self, wall: &Wall<L>, x: i32, gap: Gap) -> Gap {
        if gap.top >= gap.bottom {
            return gap;
        }
        let row_after = |edge: Ramp| floor(edge.at(x)).saturating_add(1).min(gap.bottom);
        let top = ceiling(wall.top.at(x)).max(gap.top);
        let bottom = row_after(wall.bottom);
        let mut rest = gap;
        if let Some(backdrop) = wall.ceiling {
            self.show_backdrop(backdrop, x, gap.clip(gap.top, top));
            rest.top = top;
        }
        if let Some(backdrop) = wall.floor {
            self.show_backdrop(backdrop, x, gap.clip(bottom, gap.bottom));
            rest.bottom = bottom;
        }
        if let Some(tier) = &wall.upper {
            rest.top = row_after(tier.edge).max(top);
            self.paint_tier(wall, tier, x, top..rest.top);
        }
        if let Some(tier) = &wall.lower {
            rest.bottom = ceiling(tier.edge.at(x)).max(rest.top).min(bottom);
            self.paint_tier(wall, tier, x, rest.bottom..bottom);
        }
        rest
    }

    #[inline(always)]
    fn paint_tier(&mut self, wall: &Wall<L>, tier: &Tier, x: i32, rows: Range<i32>) {
        if rows.is_empty() {
            return;
        }
        let (lens, scale) = (self.lens, wall.view.scale.at(x));
        let texels = tier.texture.column(lens.texture_column(&wall.view.texturing, x));
        let map = self.scene.lighting.map(wall.light, lens.nearness(scale));
        let step = lens.texel_step(scale);
        let start = lens.horizon().texel_at::<L>(rows.start, tier.texture_top, step);
        paint::column::<L, _>(self.surface.column(x, rows), texels, map, start, step);
    }

    #[inline]
    fn show_backdrop(&mut self, backdrop: Backdrop, x: i32, rows: Option<Range<i32>>) {
        match (backdrop, rows) {
            (_, None) => {}
            (Backdrop::Plane(id), Some(rows)) => self.strip.planes.mark(id, x, rows),
            (Backdrop::Sky, Some(rows)) => self.paint_sky(x, rows),
        }
    }

    fn paint_sky(&mut self, x: i32, rows: Range<i32>) {
        let (column, step) = self.lens.sky(x);
        let start = self.lens.horizon().texel_at::<L>(rows.start, SKY_ABOVE_EYE, step);
        let out = self.surface.column(x, rows);
        match self.scene.sky {
            Some(sky) => paint::column::<L, _>(
                out,
                sky.column(column),
                self.scene.lighting.sky(),
                start,
                step,
            ),
            None => out.fill(0),
        }
    }
}
