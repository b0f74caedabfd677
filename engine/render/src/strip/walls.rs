//! Painting a seg's opaque parts, and noting the floor and ceiling in front of it.

use std::ops::Range;

use ticlock_fixed::Fixed;
use ticlock_sim::WallPart;
use ticlock_wad_tools::map::{LineFlags, Seg};

use super::planes::Backdrop;
use super::{Cell, Gap, Pass};
use crate::art::WallTexture;
use crate::lens::{Lens, Ramp, WallView};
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
    #[inline(never)]
    pub(super) fn paint_wall(
        &mut self,
        seg: &Seg,
        cell: &mut Cell,
        beyond: Option<&Room>,
        columns: Range<i32>,
    ) {
        let wall = self.prepare_wall(seg, cell, beyond, columns.clone());
        // A loop for each part of the wall, so that each has all that it needs in registers.
        let below = wall.bottom.rows_after(columns.start);
        if let Some(backdrop) = wall.floor {
            self.show_backdrop(backdrop, &columns, below.clone(), |gap, bottom| {
                bottom.max(gap.top)..gap.bottom
            });
        }
        if let Some(backdrop) = wall.ceiling {
            self.show_backdrop(
                backdrop,
                &columns,
                wall.top.rows_from(columns.start),
                |gap, top| {
                    let rows = gap.top..top.min(gap.bottom);
                    gap.top = gap.top.max(top);
                    rows
                },
            );
        }
        if let Some(tier) = &wall.upper {
            let edges = wall.top.rows_from(columns.start).zip(tier.edge.rows_after(columns.start));
            self.paint_tier(&wall, tier, &columns, edges, |gap, (top, edge)| {
                let top = top.max(gap.top);
                gap.top = edge.min(gap.bottom).max(top);
                top..gap.top
            });
        }
        if let Some(tier) = &wall.lower {
            let edges = tier.edge.rows_from(columns.start).zip(below);
            self.paint_tier(&wall, tier, &columns, edges, |gap, (edge, bottom)| {
                let bottom = bottom.min(gap.bottom);
                gap.bottom = edge.max(gap.top).min(bottom);
                gap.bottom..bottom
            });
        } else if wall.floor.is_some() && beyond.is_some() {
            let gaps = self.strip.local(&columns);
            let gaps = self.strip.gaps[gaps].iter_mut().zip(below);
            gaps.for_each(|(gap, bottom)| gap.bottom = gap.bottom.min(bottom));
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

    /// In each column, paints the rows that `take` gives for its gap and the wall's `edges` there.
    #[inline(never)]
    fn paint_tier<E>(
        &mut self,
        wall: &Wall<L>,
        tier: &Tier,
        columns: &Range<i32>,
        edges: impl Iterator<Item = E>,
        take: impl Fn(&mut Gap, E) -> Range<i32>,
    ) {
        let (lens, lighting, local) = (self.lens, self.scene.lighting, self.strip.local(columns));
        let (view, horizon) = (&wall.view, lens.horizon());
        for ((gap, edges), x) in self.strip.gaps[local].iter_mut().zip(edges).zip(columns.start..) {
            let rows = take(gap, edges);
            if rows.is_empty() {
                continue;
            }
            let scale = view.scale.at(x);
            let texels = tier.texture.column(lens.texture_column(&view.texturing, x));
            let (map, step) =
                (lighting.map(wall.light, lens.nearness(scale)), lens.texel_step(scale));
            let start = horizon.texel_at::<L>(rows.start, tier.texture_top, step);
            paint::column::<L, _>(self.surface.column(x, rows), texels, map, start, step);
        }
    }

    /// As [`Pass::paint_tier`], for a floor or a ceiling.
    #[inline(always)]
    fn show_backdrop(
        &mut self,
        backdrop: Backdrop,
        columns: &Range<i32>,
        edges: impl Iterator<Item = i32>,
        take: impl Fn(&mut Gap, i32) -> Range<i32>,
    ) {
        let local = self.strip.local(columns);
        let rows = self.strip.gaps[local].iter_mut().zip(edges).map(|(gap, edge)| take(gap, edge));
        match backdrop {
            Backdrop::Plane(id) => self.strip.planes.mark(id, columns.clone(), rows),
            Backdrop::Sky => {
                for (rows, x) in rows.zip(columns.start..).filter(|(rows, _)| !rows.is_empty()) {
                    paint_sky(
                        self.scene,
                        self.lens,
                        self.surface.column(x, rows.clone()),
                        (x, rows.start),
                    );
                }
            }
        }
    }
}

/// Fills `out`, which starts at (`x`, `y`).
fn paint_sky<L: Lens>(scene: &Scene, lens: &L, out: &mut [u8], (x, y): (i32, i32)) {
    let (column, step) = lens.sky(x);
    let start = lens.horizon().texel_at::<L>(y, SKY_ABOVE_EYE, step);
    match scene.sky {
        Some(sky) => paint::lit_column::<L, _>(out, sky.column(column), start, step),
        None => out.fill(0),
    }
}
