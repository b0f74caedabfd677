//! Finding the sector under a point without walking the whole BSP.

use std::sync::OnceLock;

use ticlock_fixed::{BoundingBox, Facing, Fixed, Ray, Vec2};
use ticlock_wad_tools::map::{Child, Map, SectorId};

/// Turns the bits of a coordinate into a number of 64-unit tiles.
const TILE_SHIFT: u32 = 22;
/// The most partitions that a tile keeps. In one with more, each search starts from the root.
const MAX_SPLITS: u32 = 48;

/// A grid of tiles over a map. Each holds what is left of the BSP once the partitions that miss
/// the tile are taken out, which is most often one sector. Tiles are worked out when first used.
#[derive(Debug)]
pub(super) struct Locator {
    first: (i32, i32),
    columns: u32,
    tiles: Vec<OnceLock<Option<Region>>>,
}

#[derive(Debug)]
enum Region {
    Whole(SectorId),
    Split(Box<(Ray, [Region; 2])>),
}

impl Locator {
    pub fn new(map: &Map) -> Self {
        let bounds = BoundingBox::enclosing(map.vertices.iter().copied());
        let first = (tile_of(bounds.left), tile_of(bounds.bottom));
        let count = |first: i32, last| (tile_of(last) - first + 1).max(0) as u32;
        let (columns, rows) = (count(first.0, bounds.right), count(first.1, bounds.top));
        Self { first, columns, tiles: (0..columns * rows).map(|_| OnceLock::new()).collect() }
    }

    /// The same as [`Map::sector_at`].
    #[inline]
    pub fn sector_at(&self, map: &Map, point: Vec2) -> SectorId {
        let Some(mut region) = self.region_at(map, point) else { return map.sector_at(point) };
        loop {
            match region {
                Region::Whole(sector) => return *sector,
                Region::Split(split) => region = &split.1[split.0.partition_side(point) as usize],
            }
        }
    }

    #[inline]
    fn region_at(&self, map: &Map, point: Vec2) -> Option<&Region> {
        let (x, y) = (tile_of(point.x), tile_of(point.y));
        let (column, row) = ((x - self.first.0) as u32, (y - self.first.1) as u32);
        if column >= self.columns {
            return None;
        }
        let tile = self.tiles.get(row.checked_mul(self.columns)?.checked_add(column)? as usize)?;
        tile.get_or_init(|| prune(map, map.root(), &tile_bounds(x, y), &mut { MAX_SPLITS }))
            .as_ref()
    }
}

/// A point on a tile's edge goes with those to its west or south, as it does on a partition. So
/// the many walls that follow the grid split no tile.
#[inline]
fn tile_of(coordinate: Fixed) -> i32 {
    coordinate.to_bits().wrapping_sub(1) >> TILE_SHIFT
}

fn tile_bounds(x: i32, y: i32) -> BoundingBox {
    let first = |tile: i32| Fixed::from_bits((tile << TILE_SHIFT) + 1);
    let last = |tile: i32| Fixed::from_bits((tile + 1) << TILE_SHIFT);
    BoundingBox { left: first(x), right: last(x), bottom: first(y), top: last(y) }
}

/// The part of the BSP under `child` that matters in `area`; `None` if it has too many splits.
fn prune(map: &Map, mut child: Child, area: &BoundingBox, splits_left: &mut u32) -> Option<Region> {
    let node = loop {
        match child {
            Child::Subsector(id) => return Some(Region::Whole(map[id].sector)),
            Child::Node(id) => match side_of_all(&map[id].partition, area) {
                Some(side) => child = map[id].children[side as usize],
                None => break &map[id],
            },
        }
    };
    *splits_left = splits_left.checked_sub(1)?;
    let [front, back] = node.children.map(|child| prune(map, child, area, splits_left));
    Some(match [front?, back?] {
        [Region::Whole(front), Region::Whole(back)] if front == back => Region::Whole(front),
        sides => Region::Split(Box::new((node.partition, sides))),
    })
}

/// The side that Doom's rounding gives to every point in `area`, if that is sure to be the same.
fn side_of_all(partition: &Ray, area: &BoundingBox) -> Option<Facing> {
    // The test of a slanted line errs, but by less than a unit.
    let is_slanted = !partition.delta.x.is_zero() && !partition.delta.y.is_zero();
    let area = if is_slanted { area.widened(Fixed::ONE) } else { *area };
    let (low, high) = (Vec2::new(area.left, area.bottom), Vec2::new(area.right, area.top));
    let in_order = |origin: Vec2| {
        let (low, high) = (low - origin, high - origin);
        low.x < high.x && low.y < high.y
    };
    // On a huge map the area's coordinates, or their distances from the line, can overflow.
    let wraps = !in_order(Vec2::ZERO) || !in_order(partition.origin);
    let corners = [low, high, Vec2::new(low.x, high.y), Vec2::new(high.x, low.y)];
    let sides = corners.map(|corner| partition.partition_side(corner));
    (!wraps && sides == [sides[0]; 4]).then_some(sides[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lines of every length and slope, through or near tiles all over the plane.
    #[test]
    fn a_tile_that_is_given_a_side_has_no_point_on_the_other() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut decided = 0;
        for _ in 0..20_000 {
            let area = tile_bounds(random.i32(-512..512), random.i32(-512..512));
            let mut units = || Fixed::from_int(random.i32(-32_768..32_768) >> random.u32(0..18));
            let corner = Vec2::new(area.right, area.top);
            let origin = corner + Vec2::new(units(), units());
            let partition = Ray { origin, delta: Vec2::new(units(), units()) };
            let Some(side) = side_of_all(&partition, &area) else { continue };
            decided += 1;
            for _ in 0..16 {
                let mut near_an_edge = |first: Fixed, last: Fixed| {
                    let inset = Fixed::from_bits(random.i32(0..1 << 22) >> random.u32(0..24));
                    if random.bool() { first + inset } else { last - inset }
                };
                let x = near_an_edge(area.left, area.right);
                let point = Vec2::new(x, near_an_edge(area.bottom, area.top));
                assert_eq!(partition.partition_side(point), side, "{partition:?} {point:?}");
            }
        }
        assert!(decided > 10_000);
    }
}
