//! Finding the things and lines near a place. The order in which they are found decides demos.

use std::hint::select_unpredictable;

use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_wad_tools::map::LineId;

use crate::geometry::LineCache;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::{Level, LineShape, Thing, ThingId};

/// A blockmap cell's column and row.
pub type Cell = (i32, i32);

/// Visits the cells from `first` to `last`, a column at a time, while `visit` returns true.
/// Returns whether it got through them all.
#[inline(always)]
pub fn all_by_columns([first, last]: [Cell; 2], mut visit: impl FnMut(Cell) -> bool) -> bool {
    // One loop, whose end the processor has to guess once and not for every column.
    let count = (last.0 + 1 - first.0).max(0) * (last.1 + 1 - first.1).max(0);
    let (mut column, mut row) = first;
    for _ in 0..count {
        if !visit((column, row)) {
            return false;
        }
        let is_top = row == last.1;
        column += i32::from(is_top);
        row = select_unpredictable(is_top, first.1, row + 1);
    }
    true
}

/// The cells from `first` to `last`, a row at a time.
pub fn by_rows([first, last]: [Cell; 2]) -> impl Iterator<Item = Cell> {
    (first.1..last.1 + 1)
        .flat_map(move |row| (first.0..last.0 + 1).map(move |column| (column, row)))
}

impl<'a> World<'a> {
    /// The south-west and north-east cells under a box.
    #[inline]
    pub(in crate::world) fn cells_under(&self, area: BoundingBox) -> [Cell; 2] {
        [Vec2::new(area.left, area.bottom), Vec2::new(area.right, area.top)]
            .map(|corner| self.level.grid.locate(corner))
    }

    /// Visits the things whose middles are in `cell`, newest first, while `visit` returns true.
    /// Returns whether it got through them all.
    #[inline]
    #[doc(alias = "P_BlockThingsIterator")]
    pub(in crate::world) fn all_things_in(
        &mut self,
        cell: Cell,
        mut visit: impl FnMut(&mut Self, ThingId) -> bool,
    ) -> bool {
        let mut next = self.cell_head(cell).and_then(|head| *head);
        // After an overrun has moved the grid, a list can run in a circle.
        let mut visits_left = 2 * self.level.things.len();
        while let Some(id) = next.filter(|_| visits_left > 0) {
            if !visit(self, id) {
                return false;
            }
            next = self[id].next_in_cell;
            visits_left -= 1;
        }
        true
    }

    /// Visits the lines in `cell` that this search has not met, while `visit` returns true.
    /// Returns whether it got through them all.
    #[inline]
    #[doc(alias = "P_BlockLinesIterator")]
    pub(in crate::world) fn all_lines_in(
        &mut self,
        cell: Cell,
        mut visit: impl FnMut(&mut Self, LineId) -> bool,
    ) -> bool {
        let mut lines = self.lines_in(cell).iter();
        lines.all(|&line| !self.scratch.seen_lines.first_visit(line) || visit(self, line))
    }

    #[inline]
    pub(super) fn lines_in(&self, cell: Cell) -> &'a [LineId] {
        self.level.grid.cell(cell).map_or(&[], |cell| self.geometry.lines_in(cell))
    }

    /// Visits the lines that pass through a thing's square. One may come more than once.
    #[inline]
    pub(in crate::world) fn for_lines_under(
        &self,
        id: ThingId,
        mut visit: impl FnMut(LineId, &'a LineShape),
    ) {
        let (Thing { position, radius, .. }, bounds) = (self[id], self[id].bounds());
        let mut meet = |id: LineId| {
            let line = &self.geometry[id];
            if line.passes_through(&bounds) {
                visit(id, line);
            }
            true
        };
        match self
            .geometry
            .locate(position)
            .1
            .filter(|_| (Fixed::ZERO..=LineCache::REACH).contains(&radius))
        {
            Some(line_cache) => line_cache.all_near(&bounds, meet),
            None => all_by_columns(self.cells_under(bounds), |cell| {
                self.lines_in(cell).iter().all(|&line| meet(line))
            }),
        };
    }

    /// Visits each line that passes through a thing's square, once.
    pub(in crate::world) fn for_each_line_under(
        &mut self,
        id: ThingId,
        mut visit: impl FnMut(&mut Self, &'a LineShape),
    ) {
        let mut lines = std::mem::take(&mut self.scratch.lines_under);
        self.for_lines_under(id, |line, _| {
            if !lines.contains(&line) {
                lines.push(line)
            }
        });
        lines.drain(..).for_each(|line| visit(self, &self.geometry[line]));
        self.scratch.lines_under = lines;
    }

    /// Puts a thing at `position`, with no questions asked.
    pub(in crate::world) fn relocate(&mut self, id: ThingId, position: Vec2) {
        self.unlink(id);
        self[id].position = position;
        self.link(id);
    }

    /// Finds a thing's sector, and puts it first in its cell.
    #[doc(alias = "P_SetThingPosition")]
    pub(crate) fn link(&mut self, id: ThingId) {
        self[id].sector = self.geometry.sector_at(self[id].position);
        if self.compat.touch_lists {
            self.enter_sectors(id);
        }
        self.enter_cell(id);
    }

    /// Whether a thing that moves to `to` is first in the cell there already.
    #[inline(always)]
    pub(super) fn keeps_links(&self, id: ThingId, to: Vec2) -> bool {
        let (thing, Level { cells, grid, .. }) = (&self[id], &*self.level);
        let cell = grid.locate(to);
        if thing.previous_in_cell.is_some() {
            return false;
        }
        let head = grid.cell(cell).and_then(|cell| *cells.get(cell)?);
        (head == Some(id)) & (grid.locate(self.linked_at(id)) == cell)
    }

    /// Vanilla quirk: a thing that was moved unannounced is looked for in the wrong cell.
    #[inline(always)]
    fn linked_at(&self, id: ThingId) -> Vec2 {
        if self.compat.touch_lists { self.extra(id).linked_at } else { self[id].position }
    }

    #[inline(always)]
    pub(super) fn enter_cell(&mut self, id: ThingId) {
        let Thing { flags, position, .. } = self[id];
        if flags.contains(ThingFlags::UNTOUCHABLE) {
            return;
        }
        let next = self.cell_head(self.level.grid.locate(position)).and_then(|it| it.replace(id));
        let thing = self.links_of(id);
        (thing.previous_in_cell, thing.next_in_cell) = (None, next);
        if let Some(next) = next {
            self.links_of(next).previous_in_cell = Some(id);
        }
    }

    /// Takes a thing out of its cell. It keeps its own links, so a search that is at it goes on
    /// (`P_UnsetThingPosition`).
    #[inline(always)]
    #[doc(alias = "P_UnsetThingPosition")]
    pub(crate) fn unlink(&mut self, id: ThingId) {
        if self[id].is(ThingFlags::UNTOUCHABLE) {
            return;
        }
        let Thing { next_in_cell: next, previous_in_cell: previous, .. } = self[id];
        if let Some(next) = next {
            self.links_of(next).previous_in_cell = previous;
        }
        if let Some(previous) = previous {
            self.links_of(previous).next_in_cell = next;
        } else if let Some(head) = self.cell_head(self.level.grid.locate(self.linked_at(id))) {
            *head = next;
        }
    }

    /// A thing whose links are to change, which does not disturb it.
    #[inline]
    fn links_of(&mut self, id: ThingId) -> &mut Thing {
        &mut self.level.things[id.index()]
    }

    #[inline]
    fn cell_head(&mut self, cell: Cell) -> Option<&mut Option<ThingId>> {
        self.level.cells.get_mut(self.level.grid.cell(cell)?)
    }
}
