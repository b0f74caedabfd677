//! Drawing one range of columns of the view, starting with the walk through the BSP.

mod masked;
mod open_columns;
mod planes;
mod sky;
mod spans;
mod walls;

use std::ops::Range;

use ticlock_fixed::BoundingBox;
use ticlock_sim::WallPart;
use ticlock_wad_tools::map::{Child, SectorId, Seg, SubsectorId};

use crate::paint::Surface;
use crate::projection::{Projection, Viewport};
use crate::scene::{PlaneLook, Scene, SectorView};
use masked::Occluders;
use open_columns::OpenColumns;
use planes::{PlaneOrSky, Planes};

/// Some rows of one column. There are none unless `top` is less than `bottom`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct RowRange {
    top: i32,
    bottom: i32,
}

impl RowRange {
    /// The part of `top..bottom` that is in these rows, if any is.
    #[inline]
    fn clip(self, top: i32, bottom: i32) -> Option<Range<i32>> {
        Some(top.max(self.top)..bottom.min(self.bottom)).filter(|rows| !rows.is_empty())
    }
}

/// A column range's working memory.
pub(crate) struct ColumnRange<P: Projection> {
    columns: Range<i32>,
    viewport: Viewport,
    open: OpenColumns,
    /// The rows of each column that nearer walls have left unpainted.
    gaps: Vec<RowRange>,
    planes: Planes,
    occluders: Occluders<P>,
    sectors: Vec<SectorId>,
}

impl<P: Projection> ColumnRange<P> {
    pub fn new(columns: Range<i32>, viewport: Viewport) -> Self {
        Self {
            open: OpenColumns::new(columns.clone()),
            gaps: vec![RowRange::default(); columns.len()],
            planes: Planes::new(columns.clone(), viewport.height),
            occluders: Occluders::new(),
            sectors: Vec::new(),
            columns,
            viewport,
        }
    }

    pub fn columns(&self) -> Range<i32> {
        self.columns.clone()
    }

    /// The sectors that the last walk went through, some more than once.
    pub fn sectors_reached(&self) -> &[SectorId] {
        &self.sectors
    }

    fn full_height(&self) -> RowRange {
        RowRange { top: 0, bottom: self.viewport.height }
    }

    /// Where some of the column range's columns are in its tables.
    #[inline]
    fn local(&self, columns: &Range<i32>) -> Range<usize> {
        (columns.start - self.columns.start) as usize..(columns.end - self.columns.start) as usize
    }
}

#[inline]
fn overlap(a: &Range<i32>, b: &Range<i32>) -> Range<i32> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// A column range at work on one frame.
pub(crate) struct Pass<'a, P: Projection> {
    pub scene: &'a Scene<'a>,
    pub projection: &'a P,
    pub column_range: &'a mut ColumnRange<P>,
    pub surface: Surface<'a>,
}

/// The subsector whose walls are being drawn.
struct OpenSubsector {
    sector: SectorView,
    floor: Option<PlaneOrSky>,
    ceiling: Option<PlaneOrSky>,
}

impl<P: Projection> Pass<'_, P> {
    /// Paints walls, floors, ceilings and sky, each pixel once.
    pub fn paint_opaque(&mut self) {
        let full_height = self.column_range.full_height();
        self.column_range.gaps.fill(full_height);
        self.column_range.open.reset();
        self.column_range.planes.clear();
        self.column_range.occluders.clear();
        self.column_range.sectors.clear();

        self.visit(self.scene.geometry.map.root());
        self.column_range.planes.paint(self.scene, self.projection, &mut self.surface);
    }

    #[doc(alias = "R_RenderBSPNode")]
    fn visit(&mut self, mut child: Child) {
        loop {
            let node = match child {
                Child::Subsector(id) => return self.visit_subsector(id),
                Child::Node(id) => &self.scene.geometry.map[id],
            };
            let near = node.partition.partition_side(self.scene.eye.position) as usize;
            self.visit(node.children[near]);
            if !self.may_show(&node.boxes[1 - near]) {
                return;
            }
            child = node.children[1 - near];
        }
    }

    #[doc(alias = "R_CheckBBox")]
    fn may_show(&self, bounds: &BoundingBox) -> bool {
        let columns = self.projection.box_columns(bounds);
        columns.is_none_or(|columns| self.column_range.open.first_run(columns).is_some())
    }

    #[doc(alias = "R_Subsector")]
    fn visit_subsector(&mut self, id: SubsectorId) {
        let map = &self.scene.geometry.map;
        let sector_id = map[id].sector;
        self.column_range.sectors.push(sector_id);
        let mut subsector = match self.scene.transfers {
            None => {
                let sector = self.scene.sector(sector_id);
                self.open_subsector(
                    sector_id,
                    sector,
                    [sector.floor_look(), sector.ceiling_look()],
                    [false; 2],
                )
            }
            Some(_) => self.open_subsector_with_transfers(sector_id),
        };
        for seg in map.segs_of(id) {
            self.visit_seg(seg, &mut subsector);
        }
    }

    #[inline(never)]
    fn open_subsector_with_transfers(&mut self, id: SectorId) -> OpenSubsector {
        let (scene, look) = (self.scene, self.scene.look_of(id, false));
        // A sky on one false plane lets the other be seen from behind.
        let two_faced = scene.water_of(id).map(|it| scene.sector(it)).map_or([false; 2], |water| {
            [water.ceiling_flat, water.floor_flat].map(|flat| scene.is_sky(flat))
        });
        self.open_subsector(id, scene.sector_with(id, &look), [look.floor, look.ceiling], two_faced)
    }

    #[inline(always)]
    fn open_subsector(
        &mut self,
        id: SectorId,
        sector: SectorView,
        [floor, ceiling]: [PlaneLook; 2],
        two_faced: [bool; 2],
    ) -> OpenSubsector {
        let (scene, planes) = (self.scene, &mut self.column_range.planes);
        let shows_floor = floor.height.is_negative() || two_faced[0];
        let shows_ceiling =
            ceiling.height.is_positive() || scene.is_sky(ceiling.flat) || two_faced[1];
        OpenSubsector {
            sector,
            floor: shows_floor.then(|| planes.backdrop(scene, floor, id)),
            ceiling: shows_ceiling.then(|| planes.backdrop(scene, ceiling, id)),
        }
    }

    #[doc(alias = "R_AddLine")]
    fn visit_seg(&mut self, seg: &Seg, subsector: &mut OpenSubsector) {
        let columns = self.projection.seg_columns(seg, &self.scene.geometry.map[seg.line]);
        let Some(first) = self.column_range.open.first_run(columns.clone()) else { return };

        let beyond = seg.back.map(|sector| self.scene.apparent_sector(sector, true));
        let shut = beyond.is_none_or(|beyond| subsector.sector.is_shut_from(&beyond));
        let unseen = || self.scene.texture(seg.side, WallPart::Middle).is_none();
        if !shut
            && beyond == Some(subsector.sector)
            && subsector.sector.has_own_planes == [false; 2]
            && unseen()
        {
            return;
        }
        let mut next = Some(first);
        while let Some(run) = next {
            next = self.column_range.open.first_run(run.end..columns.end);
            self.paint_wall(seg, subsector, beyond.as_ref(), run.clone());
            if shut {
                self.column_range.open.close(run);
            }
        }
    }
}
