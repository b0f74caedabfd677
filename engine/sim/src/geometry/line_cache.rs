//! Finding the lines near a box eight at a time, in the order that the blockmap gives them.

use std::array::from_fn;
use std::num::NonZero;

use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_wad_tools::map::{Blockmap, LineId};
use wide::i16x8;

use super::Geometry;

const LANES: usize = 8;
/// The most lines that a line cache holds.
const MAX_LINES: usize = 8 * LANES;

/// What the blockmap lists around one tile, less the lines that are out of reach from it.
#[derive(Debug)]
pub(crate) struct LineCache(Box<[Batch]>);

/// Up to eight lines. Each one's box is cut down to the cell that lists it, so one test says both
/// that a search comes to the cell and that it comes near the line.
#[derive(Debug)]
struct Batch {
    edges: Edges<i16x8>,
    /// A map has fewer than 65,536 lines.
    lines: [u16; LANES],
}

/// A box in whole units, rounded down. It includes its edges.
#[derive(Clone, Copy, Debug)]
struct Edges<T> {
    left: T,
    right: T,
    bottom: T,
    top: T,
}

impl Edges<i32> {
    const NOWHERE: Self = Self { left: i16::MAX as i32, right: i16::MIN as i32, bottom: 0, top: 0 };

    #[inline]
    fn of(area: &BoundingBox) -> Self {
        let BoundingBox { left, right, bottom, top } = *area;
        Self { left: left.floor(), right: right.floor(), bottom: bottom.floor(), top: top.floor() }
    }

    /// A box that starts where a line's ends does not overlap it.
    fn inside(line: &BoundingBox) -> Self {
        let edges = Self::of(line);
        Self { right: edges.right - 1, top: edges.top - 1, ..edges }
    }

    fn meets(self, other: Self) -> bool {
        let across = (self.left <= other.right) & (other.left <= self.right);
        across & (self.bottom <= other.top) & (other.bottom <= self.top)
    }

    fn cut_to_cell(self, (left, bottom): (i32, i32)) -> Self {
        Self {
            left: self.left.max(left),
            right: self.right.min(left + Blockmap::CELL_SIZE - 1),
            bottom: self.bottom.max(bottom),
            top: self.top.min(bottom + Blockmap::CELL_SIZE - 1),
        }
    }
}

impl LineCache {
    /// How far a box may reach from the tile. Only the two spiders are wider.
    pub const REACH: Fixed = Fixed::from_int(48);

    /// `None` if there are too many lines, or the tile is where coordinates overflow.
    pub(super) fn around(tile: BoundingBox, geometry: &Geometry) -> Option<Self> {
        let (area, grid) = (tile.widened(Self::REACH), geometry.grid);
        let corner = Vec2::new(area.left, area.bottom);
        let (first, last) = (grid.locate(corner), grid.locate(Vec2::new(area.right, area.top)));
        if area.left > area.right || area.bottom > area.top || first.0 > last.0 || first.1 > last.1
        {
            return None;
        }
        let (area, inset) = (Edges::of(&area), corner - grid.origin);
        let edge = |area_edge: i32, inset: Fixed, cells_along: i32| {
            area_edge - inset.floor().rem_euclid(Blockmap::CELL_SIZE)
                + cells_along * Blockmap::CELL_SIZE
        };
        let (mut near, mut count) = ([(LineId::default(), Edges::NOWHERE); MAX_LINES], 0);
        for column in first.0..last.0 + 1 {
            for row in first.1..last.1 + 1 {
                let Some(cell) = grid.cell((column, row)) else { continue };
                let left = edge(area.left, inset.x, column - first.0);
                let bottom = edge(area.bottom, inset.y, row - first.1);
                for &line in geometry.lines_in(cell) {
                    let edges = Edges::inside(&geometry[line].bounds);
                    *near.get_mut(count)? = (line, edges.cut_to_cell((left, bottom)));
                    count += usize::from(edges.meets(area));
                }
            }
        }
        if let Some(spare) = near.get_mut(count) {
            spare.1 = Edges::NOWHERE;
        }
        Some(Self(near.as_chunks().0[..count.div_ceil(LANES)].iter().map(Batch::new).collect()))
    }

    /// Visits the lines listed under `area` whose boxes overlap it or come within a unit of it,
    /// while `visit` returns true. Returns whether it got through them all.
    #[inline(always)]
    pub fn all_near(&self, area: &BoundingBox, mut visit: impl FnMut(LineId) -> bool) -> bool {
        let area = Edges::of(area);
        for batch in &self.0 {
            for line in batch.lines_near(area) {
                if !visit(line) {
                    return false;
                }
            }
        }
        true
    }
}

impl Batch {
    fn new(lines: &[(LineId, Edges<i32>); LANES]) -> Self {
        let edge = |of: fn(Edges<i32>) -> i32| i16x8::new(from_fn(|lane| of(lines[lane].1) as i16));
        Self {
            edges: Edges {
                left: edge(|it| it.left),
                right: edge(|it| it.right),
                bottom: edge(|it| it.bottom),
                top: edge(|it| it.top),
            },
            lines: lines.map(|(line, _)| line.index() as u16),
        }
    }

    #[inline(always)]
    fn lines_near(&self, area: Edges<i32>) -> impl Iterator<Item = LineId> {
        let (Edges { left, right, bottom, top }, all) = (self.edges, |it| i16x8::splat(it as i16));
        let across = left.simd_gt(all(area.right)) | all(area.left).simd_gt(right);
        let along = bottom.simd_gt(all(area.top)) | all(area.bottom).simd_gt(top);
        let mut near = !(across | along).to_bitmask() as u8;
        std::iter::from_fn(move || {
            let lane = NonZero::new(near)?.trailing_zeros();
            near &= near - 1;
            Some(LineId::new(self.lines[lane as usize].into()))
        })
    }
}

#[cfg(test)]
mod tests {
    use ticlock_wad_tools::map::{Area, MapBuilder};
    use ticlock_wad_tools::{MapName, WadStack, WadWriter, builtin};

    use super::*;
    use crate::{Content, Patches};

    #[test]
    fn a_line_cache_meets_the_lines_that_the_blockmap_does_in_the_same_order() {
        let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default()).unwrap();
        compare_with_the_map(&content.geometry(content.wads().maps()[0]).unwrap());
    }

    #[test]
    fn tiles_agree_with_the_map_in_the_corners_where_coordinates_overflow() {
        const SIDE: i16 = 500;
        const NAME: MapName = MapName::Numbered(1);
        let (low, high) = (i16::MIN + 1, i16::MAX - SIDE);
        for (x, y) in [(low, low), (low, high), (high, low), (high, high)] {
            let (mut map, mut wad) = (MapBuilder::new(), WadWriter::pwad());
            map.add(Area::rect((x, y), (x + SIDE, y + SIDE)));
            map.add(
                Area::polygon([(x + 9, y + 9), (x + 70, y + 490), (x + 490, y + 200)]).floor(8),
            );
            map.write(NAME, &mut wad).unwrap();
            let wads = WadStack::new(builtin::iwad(), [wad.into_wad("corner.wad").unwrap()]);
            let content = Content::new(wads, Patches::default()).unwrap();
            compare_with_the_map(&content.geometry(NAME).unwrap());
        }
    }

    fn compare_with_the_map(geometry: &Geometry) {
        let whole = BoundingBox::enclosing(geometry.map.vertices.iter().copied());
        let (mut random, mut lines_met) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..100_000 {
            // Round numbers fall on walls and on the edges of cells.
            let roundness = -1 << random.u32(0..22);
            let mut between = |low: Fixed, high: Fixed| {
                Fixed::from_bits(random.i32(low.to_bits()..=high.to_bits()) & roundness)
            };
            let (x, y) = (between(whole.left, whole.right), between(whole.bottom, whole.top));
            let area = BoundingBox::around(Vec2::new(x, y), between(Fixed::ZERO, LineCache::REACH));
            let (sector, line_cache) = geometry.locate(Vec2::new(x, y));
            assert_eq!(sector, geometry.map.sector_at(Vec2::new(x, y)), "{area:?}");
            let Some(line_cache) = line_cache else { continue };

            let meet = |met: &mut Vec<LineId>, line: LineId| {
                if area.overlaps(&geometry[line].bounds) && !met.contains(&line) {
                    met.push(line);
                }
                true
            };
            let (mut cached, mut listed) = (Vec::new(), Vec::new());
            line_cache.all_near(&area, |line| meet(&mut cached, line));
            let first = geometry.grid.locate(Vec2::new(area.left, area.bottom));
            let last = geometry.grid.locate(Vec2::new(area.right, area.top));
            let cells = (first.0..=last.0).flat_map(|x| (first.1..=last.1).map(move |y| (x, y)));
            for cell in cells.filter_map(|cell| geometry.grid.cell(cell)) {
                geometry.map.blockmap.lines_in(cell).iter().all(|&line| meet(&mut listed, line));
            }
            assert_eq!(cached, listed, "{area:?}");
            lines_met += listed.len();
        }
        assert!(lines_met > 10_000, "only {lines_met} lines were met");
    }
}
