//! Finding the sector under a point without walking the whole BSP.

use ticlock_fixed::{BoundingBox, Facing, Fixed, Ray, Vec2};
use ticlock_wad_tools::map::{Child, Map, SectorId};

/// The most partitions that a region keeps.
const MAX_SPLITS: u32 = 48;

/// What is left of the BSP once the partitions that miss a tile are taken out, which is most often
/// one sector.
#[derive(Debug)]
pub(super) enum Region {
    Whole(SectorId),
    Split(Box<(Ray, [Region; 2])>),
}

impl Region {
    /// `None` if too many partitions cross the tile.
    pub fn of(tile: &BoundingBox, map: &Map) -> Option<Self> {
        prune(map, map.root(), tile, &mut { MAX_SPLITS })
    }

    /// The same as [`Map::sector_at`], for a point in the tile.
    #[inline(always)]
    pub fn sector_at(mut self: &Self, point: Vec2) -> SectorId {
        loop {
            match self {
                Self::Whole(sector) => return *sector,
                Self::Split(split) => self = &split.1[split.0.partition_side(point) as usize],
            }
        }
    }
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
    use crate::geometry::tiles::tile_bounds;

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
