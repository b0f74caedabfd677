//! Searching the things in some cells, where the order does not matter.
//!
//! Four cells' lists are walked side by side, so that their reads overlap, four things are tested
//! at once, and the processor has only one end to guess.

use std::hint::select_unpredictable;

use ticlock_fixed::{Fixed, Vec2};
use wide::i32x4;

use super::blockmap::Cell;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::world::things::nobody;
use crate::{Level, Thing, ThingId};

const LANES: usize = 4;

/// What a search is for.
pub trait Query: Copy {
    /// The flags of those of these things that are wanted. Nobody, who has none, fills the gaps.
    fn flags_of_wanted(&self, ids: [ThingId; LANES], things: [&Thing; LANES]) -> ThingFlags;
}

/// The things with any of `flags` that `mover` would [touch](Thing::touches) at `position`.
#[derive(Clone, Copy)]
pub struct Touching {
    pub mover: ThingId,
    pub position: Vec2,
    pub radius: Fixed,
    pub flags: ThingFlags,
}

impl Query for Touching {
    #[inline(always)]
    fn flags_of_wanted(&self, ids: [ThingId; LANES], things: [&Thing; LANES]) -> ThingFlags {
        let row = |&Thing { flags, position: Vec2 { x, y }, radius, .. }: &Thing| {
            i32x4::new([flags.bits() as i32, x.to_bits(), y.to_bits(), radius.to_bits()])
        };
        let [a, b, c, d] = things;
        let [flags, x, y, radii] = i32x4::transpose([row(a), row(b), row(c), row(d)]);
        let all = |value: Fixed| i32x4::splat(value.to_bits());
        let reach = radii + all(self.radius);
        let is_near = |at: i32x4, centre| reach.simd_gt((at - all(centre)).abs());
        let is_mover = i32x4::new(ids.map(|id| id.index() as i32))
            .simd_eq(i32x4::splat(self.mover.index() as i32));
        let is_unwanted = (flags & i32x4::splat(self.flags.bits() as i32)).simd_eq(i32x4::ZERO);
        let found = flags
            & is_near(x, self.position.x)
            & is_near(y, self.position.y)
            & !(is_mover | is_unwanted);
        let [a, b, c, d] = found.to_array();
        ThingFlags::from_bits_retain((a | b | c | d) as u32)
    }
}

/// Any other test can take the things one by one.
impl<F: Fn(&Thing) -> bool + Copy> Query for F {
    #[inline(always)]
    fn flags_of_wanted(&self, _: [ThingId; LANES], things: [&Thing; LANES]) -> ThingFlags {
        let flags =
            |thing: &Thing| select_unpredictable(self(thing), thing.flags, ThingFlags::empty());
        things.into_iter().map(flags).collect()
    }
}

#[inline(always)]
fn search_lists(
    things: &[Thing],
    mut lists: [Option<ThingId>; LANES],
    query: impl Query,
) -> ThingFlags {
    // After an overrun has moved the grid, a list can run in a circle.
    for _ in 0..things.len() {
        // A list that has ended stays at nobody, who is in no list.
        let [a, b, c, d] = lists.map(|next| next.unwrap_or(nobody()));
        let row = [&things[a.index()], &things[b.index()], &things[c.index()], &things[d.index()]];
        let found = query.flags_of_wanted([a, b, c, d], row);
        lists = row.map(|thing| thing.next_in_cell);
        if lists.iter().fold(true, |all, next| all & next.is_none()) | !found.is_empty() {
            return found;
        }
    }
    ThingFlags::empty()
}

impl World<'_> {
    /// The flags of one or more wanted things in the cells from the first to the last; none if there
    /// is no such thing.
    #[inline(always)]
    pub(in crate::world) fn search_cells(&self, cells: [Cell; 2], query: impl Query) -> ThingFlags {
        match self.few_heads(cells) {
            Some(heads) => search_lists(&self.level.things, heads, query),
            None => self.search_many_cells(cells, query),
        }
    }

    #[inline(never)]
    fn search_many_cells(&self, [first, last]: [Cell; 2], query: impl Query) -> ThingFlags {
        let (mut lists, mut count, mut found) = ([None; LANES], 0, ThingFlags::empty());
        for row in first.1..last.1 + 1 {
            for &head in self.heads_along(row, first.0, last.0) {
                lists[count % LANES] = head;
                count += usize::from(head.is_some());
                if count == LANES {
                    found |= search_lists(&self.level.things, std::mem::take(&mut lists), query);
                    count = 0;
                }
            }
        }
        found | search_lists(&self.level.things, lists, query)
    }

    /// The first things in a row of cells, from one column to another.
    #[inline(always)]
    fn heads_along(&self, row: i32, first: i32, last: i32) -> &[Option<ThingId>] {
        let Level { grid, cells, .. } = &*self.level;
        let (first, last) = (first.max(0), last.min(grid.columns.saturating_sub(1)));
        let from_first = grid.cell((first, row)).and_then(|cell| cells.get(cell..)).unwrap_or(&[]);
        let count = last.saturating_sub(first - 1).max(0) as usize;
        &from_first[..count.min(from_first.len())]
    }

    /// The first thing in each cell from `first` to `last`, if those are no more than two by two
    /// and clear of the grid's edge.
    #[inline(always)]
    fn few_heads(&self, [first, last]: [Cell; 2]) -> Option<[Option<ThingId>; LANES]> {
        let unsigned = |it: i32| usize::from(it as u16);
        let (across, up) = (unsigned(last.0 - first.0), unsigned(last.1 - first.1));
        let (column, columns) = (unsigned(first.0), unsigned(self.level.grid.columns));
        if (across | up) > 1 || column + 1 >= columns || !self.has_map_grid {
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
}
