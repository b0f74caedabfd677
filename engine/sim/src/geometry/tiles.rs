//! A fine grid over a map, which knows the few partitions and lines that matter in each tile.

use std::sync::OnceLock;

use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_wad_tools::map::{Map, SectorId};

use super::line_cache::LineCache;
use super::region::Region;

/// Turns the bits of a coordinate into a number of 64-unit tiles.
const TILE_SHIFT: u32 = 22;

/// Shortcuts for one tile. Either is `None` where there is too much in the tile for it to help.
#[derive(Debug)]
pub(crate) struct Tile {
    pub(super) region: Option<Region>,
    pub(super) line_cache: Option<LineCache>,
}

impl Tile {
    /// As [`Geometry::locate`](super::Geometry::locate), for a point in this tile.
    #[inline(always)]
    pub fn locate(&self, point: Vec2, map: &Map) -> (SectorId, Option<&LineCache>) {
        let sector = match &self.region {
            Some(region) => region.sector_at(point),
            None => map.sector_at(point),
        };
        (sector, self.line_cache.as_ref())
    }
}

/// Each tile is worked out when first used.
#[derive(Debug)]
pub(super) struct Tiles {
    first: (i32, i32),
    columns: usize,
    tiles: Vec<OnceLock<Tile>>,
}

impl Tiles {
    pub fn over(bounds: BoundingBox) -> Self {
        let first = (tile_of(bounds.left), tile_of(bounds.bottom));
        let count = |first: i32, last| (tile_of(last) - first + 1).max(0) as usize;
        let (columns, rows) = (count(first.0, bounds.right), count(first.1, bounds.top));
        Self { first, columns, tiles: (0..columns * rows).map(|_| OnceLock::new()).collect() }
    }

    /// The tile that holds `point`, which `survey` makes from its bounds if it is new.
    #[inline(always)]
    pub fn at(&self, point: Vec2, survey: impl FnOnce(BoundingBox) -> Tile) -> &Tile {
        static OFF_THE_MAP: Tile = Tile { region: None, line_cache: None };
        let (x, y) = (tile_of(point.x), tile_of(point.y));
        let [column, row] = [x - self.first.0, y - self.first.1].map(|it| usize::from(it as u16));
        match self.tiles.get(row * self.columns + column) {
            Some(tile) if column < self.columns => {
                tile.get_or_init(move || survey(tile_bounds(x, y)))
            }
            _ => &OFF_THE_MAP,
        }
    }
}

/// A point on a tile's edge goes with those to its west or south, as it does on a partition. So
/// the many walls that follow the grid split no tile.
#[inline]
fn tile_of(coordinate: Fixed) -> i32 {
    coordinate.to_bits().wrapping_sub(1) >> TILE_SHIFT
}

pub(super) fn tile_bounds(x: i32, y: i32) -> BoundingBox {
    let first = |tile: i32| Fixed::from_bits((tile << TILE_SHIFT) + 1);
    let last = |tile: i32| Fixed::from_bits((tile + 1) << TILE_SHIFT);
    BoundingBox { left: first(x), right: last(x), bottom: first(y), top: last(y) }
}
