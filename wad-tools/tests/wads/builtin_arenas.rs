//! The built-in maps, walked on a grid by a player who cannot jump or teleport.

use std::collections::{HashMap, HashSet};

use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_wad_tools::graphics::{Flats, Textures};
use ticlock_wad_tools::map::{Map, MapThing, SectorId};

use crate::builtin::WADS;

const GRID: i32 = 16;
const RADIUS: i32 = 16;
const HEIGHT: i32 = 56;
const STEP: i32 = 24;
const BURNING: u16 = 5;
/// Barrels, lamps and torches.
const OBSTACLES: [i16; 6] = [2035, 85, 2028, 44, 46, 57];

type Cell = (i32, i32);

fn maps() -> Vec<Map> {
    let maps = Vec::from_iter(WADS.maps().into_iter().map(|name| Map::load(&WADS, name).unwrap()));
    assert_eq!(maps.len(), 2);
    maps
}

fn cell_of(thing: &MapThing) -> Cell {
    let nearest = |at| (i32::from(at) + GRID / 2).div_euclid(GRID) * GRID;
    (nearest(thing.x), nearest(thing.y))
}

/// The floor under a player at a place, unless they do not fit there. Doors count as open.
fn footing(map: &Map, (x, y): Cell) -> Option<i32> {
    let is_near = |a: i16, b: i32| (i32::from(a) - b).abs() < 2 * RADIUS;
    let blocks = |thing: &MapThing| {
        is_near(thing.x, x) && is_near(thing.y, y) && OBSTACLES.contains(&thing.kind)
    };
    if map.things.iter().any(blocks) {
        return None;
    }
    let centre = Vec2::from_ints(x, y);
    let body = BoundingBox::around(centre, Fixed::from_int(RADIUS));
    let mut touched: Vec<SectorId> = vec![map.sector_at(centre)];
    for line in &map.lines {
        if body.overlaps(&BoundingBox::enclosing([line.start, line.end]))
            && body.side_of(&line.ray()).is_none()
        {
            touched.extend([map[line.front].sector, map[line.back?].sector]);
        }
    }
    let sectors = touched.iter().map(|&id| &map[id]);
    let floor = sectors.clone().map(|sector| sector.floor.floor()).max()?;
    let mut open = sectors.filter(|sector| sector.ceiling > sector.floor);
    open.all(|sector| sector.ceiling.floor() - floor >= HEIGHT).then_some(floor)
}

/// The cells joined to `start` by steps whose rise `allows`, keeping out of lava.
fn flood(map: &Map, start: Cell, allows: impl Fn(i32) -> bool) -> HashSet<Cell> {
    let mut footings = HashMap::new();
    let mut floor = |cell| *footings.entry(cell).or_insert_with(|| footing(map, cell));
    let (mut seen, mut open) = (HashSet::from([start]), vec![start]);
    while let Some((x, y)) = open.pop() {
        assert!(x.abs().max(y.abs()) < 4096, "{} leaks", map.name);
        for next in [(x + GRID, y), (x - GRID, y), (x, y + GRID), (x, y - GRID)] {
            let safe = map[map.sector_at(Vec2::from_ints(next.0, next.1))].special != BURNING;
            let rise = floor(next).zip(floor((x, y))).map(|(to, from)| to - from);
            if safe && rise.is_some_and(&allows) && seen.insert(next) {
                open.push(next);
            }
        }
    }
    seen
}

#[test]
fn every_start_and_pickup_can_be_walked_to_and_back_from() {
    for map in maps() {
        let start = cell_of(map.things.iter().find(|thing| thing.kind == 1).unwrap());
        let there = flood(&map, start, |rise| rise <= STEP);
        let back = flood(&map, start, |rise| -rise <= STEP);
        for thing in map.things.iter().filter(|thing| !OBSTACLES.contains(&thing.kind)) {
            assert!(
                footing(&map, (thing.x.into(), thing.y.into())).is_some(),
                "{thing:?} is stuck"
            );
            let cell = cell_of(thing);
            assert!(there.contains(&cell) && back.contains(&cell), "{}: {thing:?}", map.name);
        }
    }
}

#[test]
fn there_are_starts_for_eight_in_deathmatch_and_four_in_coop() {
    for map in maps() {
        let count = |kind| map.things.iter().filter(|thing| thing.kind == kind).count();
        assert!((8..=10).contains(&count(MapThing::DEATHMATCH_START)), "{}", map.name);
        assert_eq!([1, 2, 3, 4].map(count), [1; 4], "{}", map.name);
    }
}

#[test]
fn the_maps_use_only_pictures_that_exist_and_draw_no_warning() {
    let (textures, flats) = (Textures::load(&WADS).unwrap(), Flats::load(&WADS).unwrap());
    for map in maps() {
        assert_eq!(map.warnings, []);
        for name in map.sides.iter().flat_map(|side| [side.upper, side.middle, side.lower]) {
            assert!(name.is_no_texture() || textures.find(name).is_some(), "{name}");
        }
        for name in map.sectors.iter().flat_map(|sector| [sector.floor_flat, sector.ceiling_flat]) {
            assert!(flats.find(name).is_some(), "{name}");
        }
    }
}
