//! Finding the things and lines near a place. The order in which they are found decides demos.

use std::hint::select_unpredictable;

use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_wad_tools::map::{LineId, SectorId};

use crate::geometry::LineCache;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::{LineShape, Thing, ThingId};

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

/// Whether any thing in four cells' lists passes `test`. They are walked as one queue, in no
/// useful order, so that the processor has only one end to guess.
#[inline(always)]
pub fn any_in_lists(
    things: &[Thing],
    heads: [Option<ThingId>; 4],
    test: impl Fn(ThingId, &Thing) -> bool,
) -> bool {
    let (mut queue, mut end) = ([None; 8], 0);
    for head in heads {
        queue[end % queue.len()] = head;
        end += usize::from(head.is_some());
    }
    // After an overrun has moved the grid, a list can run in a circle.
    for turn in 0..heads.len() * things.len() {
        let Some(id) = queue[turn % queue.len()] else { break };
        let thing = &things[id.index()];
        if test(id, thing) {
            return true;
        }
        queue[end % queue.len()] = thing.next_in_cell;
        end += usize::from(thing.next_in_cell.is_some());
    }
    false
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

    /// The first thing in each cell from `first` to `last`, if those are no more than two by two
    /// and clear of the grid's edge. The grid must be as the map gives it.
    #[inline(always)]
    pub(super) fn few_heads(&self, [first, last]: [Cell; 2]) -> Option<[Option<ThingId>; 4]> {
        let unsigned = |it: i32| usize::from(it as u16);
        let (across, up) = (unsigned(last.0 - first.0), unsigned(last.1 - first.1));
        let (column, columns) = (unsigned(first.0), unsigned(self.level.grid.columns));
        if (across | up) > 1 || column + 1 >= columns {
            return None;
        }
        let start = unsigned(first.1) * columns + column;
        let pair = |start: usize| self.level.cells.get(start..start + 2);
        let (south, north) = (pair(start)?, pair(start + columns)?);
        let only_if = |counts: usize, head| select_unpredictable(counts == 1, head, None);
        Some([
            south[0],
            only_if(across, south[1]),
            only_if(up, north[0]),
            only_if(across & up, north[1]),
        ])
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
    fn lines_in(&self, cell: Cell) -> &'a [LineId] {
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
            if bounds.overlaps(&line.bounds) && bounds.side_of(&line.ray).is_none() {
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

    /// The lines that pass through a thing's square, each once.
    pub(in crate::world) fn lines_under(&self, id: ThingId) -> Vec<LineId> {
        let mut lines = Vec::new();
        self.for_lines_under(id, |line, _| {
            if !lines.contains(&line) {
                lines.push(line)
            }
        });
        lines
    }

    /// Puts a thing at `position`, with no questions asked.
    pub(in crate::world) fn relocate(&mut self, id: ThingId, position: Vec2) {
        self.unlink(id);
        self[id].position = position;
        self.link(id);
    }

    /// Finds a thing's sector, and puts it first in its cell.
    #[doc(alias = "P_SetThingPosition")]
    pub(in crate::world) fn link(&mut self, id: ThingId) {
        self.link_in(id, self.geometry.sector_at(self[id].position));
    }

    /// As [`World::link`], for a thing whose sector is known.
    #[inline(always)]
    pub(super) fn link_in(&mut self, id: ThingId, sector: SectorId) {
        self[id].sector = sector;
        if self.compat.touch_lists {
            self.enter_sectors(id);
        }
        if self[id].is(ThingFlags::UNTOUCHABLE) {
            return;
        }
        let cell = self.level.grid.locate(self[id].position);
        let next = self.cell_head(cell).and_then(|head| head.replace(id));
        (self[id].previous_in_cell, self[id].next_in_cell) = (None, next);
        if let Some(next) = next {
            self[next].previous_in_cell = Some(id);
        }
    }

    /// Takes a thing out of its cell. It keeps its own links, so a search that is at it goes on
    /// (`P_UnsetThingPosition`).
    #[inline(always)]
    #[doc(alias = "P_UnsetThingPosition")]
    pub(in crate::world) fn unlink(&mut self, id: ThingId) {
        if self[id].is(ThingFlags::UNTOUCHABLE) {
            return;
        }
        let Thing { next_in_cell: next, previous_in_cell: previous, position, .. } = self[id];
        if let Some(next) = next {
            self[next].previous_in_cell = previous;
        }
        if let Some(previous) = previous {
            self[previous].next_in_cell = next;
            return;
        }
        // Vanilla quirk: a thing that was moved unannounced is looked for in the wrong cell.
        let position = if self.compat.touch_lists { self.extra(id).linked_at } else { position };
        if let Some(head) = self.cell_head(self.level.grid.locate(position)) {
            *head = next;
        }
    }

    #[inline]
    fn cell_head(&mut self, cell: Cell) -> Option<&mut Option<ThingId>> {
        self.level.cells.get_mut(self.level.grid.cell(cell)?)
    }
}
