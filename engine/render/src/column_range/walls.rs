//! Painting a seg's opaque parts, and noting the floor and ceiling in front of it.

use std::ops::Range;

use ticlock_fixed::Fixed;
use ticlock_sim::WallPart;
use ticlock_wad_tools::map::{LineFlags, Seg};

use super::planes::PlaneOrSky;
use super::sky::Sky;
use super::{OpenSubsector, Pass, RowRange};
use crate::art::WallTexture;
use crate::light::Light;
use crate::paint;
use crate::projection::{Projection, Ramp, WallView};
use crate::scene::{Scene, SectorView};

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
struct Wall<'a, P: Projection> {
    view: WallView<P>,
    light: Light,
    top: Ramp,
    bottom: Ramp,
    /// Each is `None` if it carries on behind the wall, or is seen from the wrong side.
    ceiling: Option<PlaneOrSky>,
    floor: Option<PlaneOrSky>,
    /// A one-sided wall is an upper tier that reaches the floor.
    upper: Option<Tier<'a>>,
    lower: Option<Tier<'a>>,
}

/// The height above the eye at which a side's texture starts, before its offset.
fn peg(part: WallPart, flags: LineFlags, height: Fixed, [here, beyond]: [&SectorView; 2]) -> Fixed {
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
fn planes_end(here: &SectorView, beyond: Option<&SectorView>, shut: bool) -> (bool, bool) {
    match beyond {
        Some(beyond) if !shut && beyond.light == here.light => (
            (here.floor, here.floor_flat) != (beyond.floor, beyond.floor_flat)
                || here.has_own_planes[0] | beyond.has_own_planes[0],
            (here.ceiling, here.ceiling_flat) != (beyond.ceiling, beyond.ceiling_flat)
                || here.has_own_planes[1] | beyond.has_own_planes[1],
        ),
        _ => (true, true),
    }
}

/// Between two skies there is no upper wall, which is how a low horizon is made.
fn under_joined_sky(scene: &Scene, here: SectorView, beyond: Option<&SectorView>) -> SectorView {
    match beyond {
        Some(beyond) if scene.is_sky(here.ceiling_flat) && scene.is_sky(beyond.ceiling_flat) => {
            SectorView { ceiling: beyond.ceiling, ..here }
        }
        _ => here,
    }
}

impl<'a, P: Projection> Pass<'a, P> {
    /// `R_StoreWallRange`.
    #[inline(never)]
    pub(super) fn paint_wall(
        &mut self,
        seg: &Seg,
        subsector: &mut OpenSubsector,
        beyond: Option<&SectorView>,
        columns: Range<i32>,
    ) {
        let wall = self.prepare_wall(seg, subsector, beyond, columns.clone());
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
            let gaps = self.column_range.local(&columns);
            let gaps = self.column_range.gaps[gaps].iter_mut().zip(below);
            gaps.for_each(|(gap, bottom)| gap.bottom = gap.bottom.min(bottom));
        }
        self.note_occluder(seg, &subsector.sector, beyond, columns, wall.view);
    }

    #[inline(always)]
    fn prepare_wall(
        &mut self,
        seg: &Seg,
        subsector: &mut OpenSubsector,
        beyond: Option<&SectorView>,
        columns: Range<i32>,
    ) -> Wall<'a, P> {
        let (scene, projection) = (self.scene, self.projection);
        let (line, offset) = (&scene.geometry.map[seg.line], scene.texture_offset(seg.side));
        let view = projection.wall(seg, line, columns.clone(), offset.x);
        let edge = |height| projection.edge(view.scale, columns.start, height);

        let here = under_joined_sky(scene, subsector.sector, beyond);
        let tier = |part, edge_height| {
            let id = scene.texture(seg.side, part)?;
            let sectors = [&here, beyond.unwrap_or(&here)];
            Some(Tier {
                texture: scene.art.wall(scene.animated(id), scene.style),
                texture_top: peg(part, line.flags, scene.texture_height(id), sectors) + offset.y,
                edge: edge(edge_height),
            })
        };
        let (upper, lower) = match beyond {
            None => (tier(WallPart::Middle, here.floor), None),
            Some(&SectorView { floor, ceiling, .. }) => (
                if ceiling < here.ceiling { tier(WallPart::Upper, ceiling) } else { None },
                if floor > here.floor { tier(WallPart::Lower, floor) } else { None },
            ),
        };

        let shut = beyond.is_some_and(|beyond| subsector.sector.is_shut_from(beyond));
        let (floor_ends, ceiling_ends) = planes_end(&here, beyond, shut);
        let mut claim = |backdrop: &mut Option<PlaneOrSky>, ends: bool| {
            let backdrop = backdrop.as_mut().filter(|_| ends)?;
            self.column_range.planes.claim(backdrop, columns.clone());
            Some(*backdrop)
        };
        Wall {
            light: scene.wall_light(seg, &here),
            top: edge(here.ceiling),
            bottom: edge(here.floor),
            ceiling: claim(&mut subsector.ceiling, ceiling_ends),
            floor: claim(&mut subsector.floor, floor_ends),
            upper,
            lower,
            view,
        }
    }

    /// In each column, paints the rows that `take` gives for its gap and the wall's `edges` there.
    #[inline(never)]
    #[doc(alias = "R_RenderSegLoop")]
    fn paint_tier<E>(
        &mut self,
        wall: &Wall<P>,
        tier: &Tier,
        columns: &Range<i32>,
        edges: impl Iterator<Item = E>,
        take: impl Fn(&mut RowRange, E) -> Range<i32>,
    ) {
        let (projection, lighting, local) =
            (self.projection, self.scene.lighting, self.column_range.local(columns));
        let (view, horizon) = (&wall.view, projection.horizon());
        for ((gap, edges), x) in
            self.column_range.gaps[local].iter_mut().zip(edges).zip(columns.start..)
        {
            let rows = take(gap, edges);
            if rows.is_empty() {
                continue;
            }
            let scale = view.scale.at(x);
            let column = projection.texture_column(&view.texturing, x);
            let (map, step) = (
                lighting.map(wall.light, projection.nearness(scale)),
                projection.texel_step(scale),
            );
            let start = horizon.texel_at::<P>(rows.start, tier.texture_top, step);
            paint::wall_column::<P>(
                self.surface.column(x, rows),
                (tier.texture, column),
                map,
                start,
                step,
            );
        }
    }

    /// As [`Pass::paint_tier`], for a floor or a ceiling.
    #[inline(always)]
    fn show_backdrop(
        &mut self,
        backdrop: PlaneOrSky,
        columns: &Range<i32>,
        edges: impl Iterator<Item = i32>,
        take: impl Fn(&mut RowRange, i32) -> Range<i32>,
    ) {
        let local = self.column_range.local(columns);
        let rows =
            self.column_range.gaps[local].iter_mut().zip(edges).map(|(gap, edge)| take(gap, edge));
        match backdrop {
            PlaneOrSky::Plane(id) => self.column_range.planes.mark(id, columns.clone(), rows),
            PlaneOrSky::Sky(sector) => {
                let sky = Sky::over(self.scene, sector);
                for (rows, x) in rows.zip(columns.start..).filter(|(rows, _)| !rows.is_empty()) {
                    let out = self.surface.column(x, rows.clone());
                    sky.paint(self.projection, out, (x, rows.start));
                }
            }
        }
    }
}
