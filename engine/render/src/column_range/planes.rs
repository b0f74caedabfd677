//! Floors and ceilings. They are noted column by column as walls are drawn, and painted later
//! in rows, along which their depth does not change.

use std::ops::Range;

use ticlock_wad_tools::map::SectorId;

use super::overlap;
use super::spans::{NO_ROWS, Rows, SpanFinder};
use crate::paint::Surface;
use crate::projection::{Projection, Span};
use crate::scene::{PlaneLook, Scene};

const BUCKETS: usize = 128;

/// What shows above or below a subsector's walls.
#[derive(Clone, Copy)]
pub(super) enum PlaneOrSky {
    /// That of this sector.
    Sky(SectorId),
    Plane(PlaneId),
}

#[derive(Clone, Copy)]
pub(super) struct PlaneId(usize);

/// An area of one look, with at most one run of rows in each column.
#[doc(alias = "visplane_t")]
struct Plane {
    look: PlaneLook,
    /// The columns for which `rows` is up to date.
    columns: Range<i32>,
    /// Where its entry for the column range's first column is in [`Planes::rows`].
    rows_at: usize,
    next_in_bucket: Option<PlaneId>,
}

pub(super) struct Planes {
    column_range: Range<i32>,
    planes: Vec<Plane>,
    /// The first plane of each look, chained by a hash of it.
    buckets: [Option<PlaneId>; BUCKETS],
    rows: Vec<Rows>,
    rows_used: usize,
    span_finder: SpanFinder,
}

impl Planes {
    pub fn new(column_range: Range<i32>, height: i32) -> Self {
        Self {
            span_finder: SpanFinder::new(column_range.len(), height as usize),
            column_range,
            planes: Vec::new(),
            buckets: [None; BUCKETS],
            rows: Vec::new(),
            rows_used: 0,
        }
    }

    pub fn clear(&mut self) {
        self.planes.clear();
        self.buckets.fill(None);
        self.rows_used = 0;
    }

    /// The sky, or the first plane with this look.
    pub fn backdrop(&mut self, scene: &Scene, look: PlaneLook, sector: SectorId) -> PlaneOrSky {
        let PlaneLook { height, flat, light, .. } = look;
        if scene.is_sky(flat) {
            return PlaneOrSky::Sky(sector);
        }
        let bucket = (height.floor().wrapping_mul(7) ^ light) as usize ^ flat.index();
        let first = self.buckets[bucket % BUCKETS];
        let mut chain = std::iter::successors(first, |id| self.planes[id.0].next_in_bucket);
        PlaneOrSky::Plane(chain.find(|id| self.planes[id.0].look == look).unwrap_or_else(|| {
            let id = self.add(look, first);
            *self.buckets[bucket % BUCKETS].insert(id)
        }))
    }

    fn add(&mut self, look: PlaneLook, next_in_bucket: Option<PlaneId>) -> PlaneId {
        self.planes.push(Plane { look, columns: 0..0, rows_at: 0, next_in_bucket });
        PlaneId(self.planes.len() - 1)
    }

    #[inline]
    fn rows_of(&mut self, id: PlaneId, columns: Range<i32>) -> &mut [Rows] {
        if columns.is_empty() {
            return &mut [];
        }
        let first = self.planes[id.0].rows_at + (columns.start - self.column_range.start) as usize;
        &mut self.rows[first..first + columns.len()]
    }

    /// Makes `backdrop` ready for marks in `columns`, changing to a new plane if any is taken.
    #[doc(alias = "R_CheckPlane")]
    pub fn claim(&mut self, backdrop: &mut PlaneOrSky, columns: Range<i32>) {
        let PlaneOrSky::Plane(id) = backdrop else { return };
        let shared = overlap(&self.planes[id.0].columns, &columns);
        if self.rows_of(*id, shared).iter().any(|&rows| rows != NO_ROWS) {
            *id = self.add(self.planes[id.0].look, None);
        }
        let plane = &mut self.planes[id.0];
        if plane.columns.is_empty() {
            (plane.rows_at, plane.columns) = (self.rows_used, columns.start..columns.start);
            self.rows_used += self.column_range.len();
            self.rows.resize(self.rows.len().max(self.rows_used), NO_ROWS);
        }
        let old = plane.columns.clone();
        let new = old.start.min(columns.start)..old.end.max(columns.end);
        plane.columns = new.clone();
        self.rows_of(*id, new.start..old.start).fill(NO_ROWS);
        self.rows_of(*id, old.end..new.end).fill(NO_ROWS);
    }

    /// Gives a plane some rows, or none, in each of the `columns` that it has claimed.
    #[inline]
    pub fn mark(
        &mut self,
        id: PlaneId,
        columns: Range<i32>,
        rows: impl Iterator<Item = Range<i32>>,
    ) {
        for (mark, rows) in self.rows_of(id, columns).iter_mut().zip(rows) {
            *mark = if rows.is_empty() { NO_ROWS } else { [rows.start as u16, rows.end as u16] };
        }
    }

    #[inline(never)]
    #[doc(alias = "R_DrawPlanes")]
    pub fn paint<P: Projection>(&mut self, scene: &Scene, projection: &P, surface: &mut Surface) {
        for plane in self.planes.iter().filter(|plane| !plane.columns.is_empty()) {
            let PlaneLook { height, flat, light, scroll } = plane.look;
            let shift = Span::shift_by::<P>(scroll);
            let (flat, light) = (scene.flat(flat), scene.lighting.light(light, 0));
            let first = plane.rows_at + (plane.columns.start - self.column_range.start) as usize;
            let outline = &self.rows[first..first + plane.columns.len()];
            for found in self.span_finder.spans_of(plane.columns.start, outline) {
                let (y, columns) = found.place();
                let mut span = projection.span(height.abs(), columns.start, y);
                span.position = span.position.wrapping_add(shift);
                surface.span::<P>(y, columns, span, flat, scene.lighting.map(light, span.nearness));
            }
        }
    }
}
