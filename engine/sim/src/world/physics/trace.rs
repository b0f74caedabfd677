//! Following a straight path across the map, and meeting what lies on it in order.

use ticlock_fixed::{Fixed, Ray, Vec2};
use ticlock_wad_tools::map::LineId;

use super::blockmap::Cell;
use super::recent_traces::RecentTraces;
use crate::ThingId;
use crate::state::Grid;
use crate::world::World;

/// Doom gives up on a path after this many cells, which also ends the walks that rounding stalls.
const MAX_CELLS: usize = 64;

/// Something that a path crosses.
#[derive(Clone, Copy, Debug)]
#[doc(alias = "intercept_t")]
pub struct Intercept {
    /// How far along the path it is, from 0 to 1.
    pub fraction: Fixed,
    pub obstacle: Obstacle,
}

#[derive(Clone, Copy, Debug)]
pub enum Obstacle {
    Line(LineId),
    Thing(ThingId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TraceTargets {
    Lines,
    LinesAndThings,
}

impl World<'_> {
    /// Shows `meet` what lies between two points, nearest first, until it returns something
    /// (`P_PathTraverse`). It also gets the path, whose start may have been nudged.
    #[doc(alias = "P_TraverseIntercepts")]
    #[doc(alias = "P_PathTraverse")]
    pub(in crate::world) fn trace<T>(
        &mut self,
        from: Vec2,
        to: Vec2,
        targets: TraceTargets,
        mut meet: impl FnMut(&mut Self, &Ray, Intercept) -> Option<T>,
    ) -> Option<T> {
        let origin = self.level.grid.origin;
        let path =
            Ray::between(Vec2::new(off_edge(from.x, origin.x), off_edge(from.y, origin.y)), to);
        let found = self.intercepts_along(path, targets);
        let result = found.iter().find_map(|&intercept| meet(self, &path, intercept));
        self.scratch.intercepts = found;
        result
    }

    #[inline(never)]
    fn intercepts_along(&mut self, path: Ray, targets: TraceTargets) -> Vec<Intercept> {
        let (mut found, origin) =
            (std::mem::take(&mut self.scratch.intercepts), self.level.grid.origin);
        found.clear();
        self.scratch.seen_lines.start_search();
        let is_lasting = targets == TraceTargets::Lines && self.has_map_grid;
        if is_lasting && let Some(known) = self.scratch.recent_traces.get(path) {
            found.extend_from_slice(known);
            return found;
        }
        for cell in cells_along(path.origin - origin, path.end() - origin) {
            self.gather(&path, cell, targets, &mut found);
        }
        let is_lasting = is_lasting && found.len() <= RecentTraces::MAX_INTERCEPTS;
        found.retain(|intercept| intercept.fraction <= Fixed::ONE);
        found.sort_by_key(|intercept| intercept.fraction);
        if is_lasting {
            self.scratch.recent_traces.keep(path, &found);
        }
        found
    }

    #[inline(always)]
    #[doc(alias("PIT_AddLineIntercepts", "PIT_AddThingIntercepts"))]
    fn gather(
        &mut self,
        path: &Ray,
        cell: Cell,
        targets: TraceTargets,
        found: &mut Vec<Intercept>,
    ) {
        self.all_lines_in(cell, |world, line| {
            let wall = &world.geometry[line].ray;
            if crosses_wall(path, wall) {
                let fraction = crossing(path, wall, world.compat.precise_traces);
                world.add_intercept(fraction, Obstacle::Line(line), found);
            }
            true
        });
        if targets == TraceTargets::LinesAndThings {
            self.all_things_in(cell, |world, id| {
                let diagonal = diagonal_across(path, world[id].position, world[id].radius);
                if separates(path, &diagonal) {
                    world.add_intercept(
                        crossing(path, &diagonal, world.compat.precise_traces),
                        Obstacle::Thing(id),
                        found,
                    );
                }
                true
            });
        }
    }

    fn add_intercept(&mut self, fraction: Fixed, obstacle: Obstacle, found: &mut Vec<Intercept>) {
        if !fraction.is_negative() {
            let intercept = Intercept { fraction, obstacle };
            self.overrun_intercepts(found.len(), intercept);
            found.push(intercept);
        }
    }
}

/// How far along `path` it crosses `other`. Doom drops eight bits to keep the sums in range.
#[inline(always)]
#[doc(alias = "P_InterceptVector")]
pub(super) fn crossing(path: &Ray, other: &Ray, is_precise: bool) -> Fixed {
    if !is_precise {
        return path.crossing_fraction(other);
    }
    let wide = |it: Fixed| i64::from(it.to_bits());
    let across = |it: Vec2| {
        (wide(it.x) * wide(other.delta.y)).wrapping_sub(wide(it.y) * wide(other.delta.x))
    };
    let fraction =
        across(other.origin - path.origin).checked_div(across(path.delta) >> Fixed::FRACTION_BITS);
    Fixed::from_bits(fraction.unwrap_or(0) as i32)
}

/// Moves a coordinate that lies exactly between two cells into one of them.
fn off_edge(coordinate: Fixed, grid_origin: Fixed) -> Fixed {
    let into_cell = (coordinate - grid_origin).to_bits() & ((1 << Grid::CELL_SHIFT) - 1);
    if into_cell == 0 { coordinate + Fixed::ONE } else { coordinate }
}

#[inline(always)]
fn separates(path: &Ray, other: &Ray) -> bool {
    path.path_side(other.origin) != path.path_side(other.end())
}

/// Each side test is too coarse for a short line, so the longer line does the testing.
#[inline(always)]
fn crosses_wall(path: &Ray, wall: &Ray) -> bool {
    const SHORT: Fixed = Fixed::from_int(16);
    let is_short = |length| (-SHORT..=SHORT).contains(&length);
    if is_short(path.delta.x) && is_short(path.delta.y) {
        wall.wall_side(path.origin) != wall.wall_side(path.end())
    } else {
        separates(path, wall)
    }
}

/// The diagonal of a thing's square that lies more nearly across the path.
fn diagonal_across(path: &Ray, centre: Vec2, radius: Fixed) -> Ray {
    let path_rises = path.delta.x.to_bits() ^ path.delta.y.to_bits() > 0;
    let corner = Vec2::new(radius, if path_rises { -radius } else { radius });
    Ray::between(centre - corner, centre + corner)
}

/// One axis of a walk through the grid.
struct Axis {
    cell: i32,
    last_cell: i32,
    /// Where, in cells along the other axis, the path next crosses an edge on this one.
    crossing: Fixed,
    slope: Fixed,
    direction: i32,
}

impl Axis {
    fn new((from, to): (Fixed, Fixed), (other_from, other_to): (Fixed, Fixed)) -> Self {
        let in_cells = |units: Fixed| units >> (Grid::CELL_SHIFT - Fixed::FRACTION_BITS);
        let (cell, last_cell) = (in_cells(from).floor(), in_cells(to).floor());
        let into_cell = in_cells(from) - Fixed::from_int(cell);
        let slope = || (other_to - other_from) / (to - from).abs();
        let direction = (last_cell - cell).signum();
        let (to_edge, slope) = match direction {
            1 => (Fixed::ONE - into_cell, slope()),
            -1 => (into_cell, slope()),
            _ => (Fixed::ONE, Fixed::from_int(256)),
        };
        Self { cell, last_cell, crossing: in_cells(other_from) + to_edge * slope, slope, direction }
    }

    fn advance(&mut self) {
        self.crossing += self.slope;
        self.cell += self.direction;
    }
}

/// The cells on a path whose ends are measured from the grid's origin.
///
/// Vanilla quirk (`P_PathTraverse`): a path through a corner can stall and give one cell again and
/// again, meeting its things each time.
fn cells_along(from: Vec2, to: Vec2) -> impl Iterator<Item = Cell> {
    let mut x = Axis::new((from.x, to.x), (from.y, to.y));
    let mut y = Axis::new((from.y, to.y), (from.x, to.x));
    let first = Some((x.cell, y.cell));
    let next = move |_: &Cell| {
        if x.cell == x.last_cell && y.cell == y.last_cell {
            return None;
        }
        if x.crossing.floor() == y.cell {
            x.advance();
        } else if y.crossing.floor() == x.cell {
            y.advance();
        }
        Some((x.cell, y.cell))
    };
    std::iter::successors(first, next).take(MAX_CELLS)
}
