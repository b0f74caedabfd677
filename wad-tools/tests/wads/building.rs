//! Maps made from polygons, as the loader sees them.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use ticlock_fixed::{Angle, Facing, Fixed, Vec2};
use ticlock_wad_tools::map::*;
use ticlock_wad_tools::{MapName, Name, WadStack, WadWriter};

fn load(builder: &MapBuilder) -> Map {
    let mut wad = WadWriter::pwad();
    builder.write(MapName::Numbered(1), &mut wad).unwrap();
    Map::load(&WadStack::new(wad.into_wad("built.wad").unwrap(), []), MapName::Numbered(1)).unwrap()
}

fn sector_at(map: &Map, x: i32, y: i32) -> usize {
    map.sector_at(Vec2::from_ints(x, y)).index()
}

fn room() -> MapBuilder {
    let mut builder = MapBuilder::new();
    builder.add(Area::rect((0, 0), (512, 512)));
    builder
}

#[test]
fn a_convex_room_faces_inward_and_needs_no_nodes() {
    let corners = [(0, 0), (0, 256), (256, 256), (256, 0)];
    for corners in [corners.to_vec(), corners.into_iter().rev().collect()] {
        let mut builder = MapBuilder::new();
        builder.add(Area::polygon(corners));
        let map = load(&builder);
        assert_eq!((map.lines.len(), map.nodes.len(), map.reject.len()), (4, 0, 1));
        assert_eq!(map.warnings, []);
        let middle = Vec2::from_ints(128, 128);
        assert!(map.lines.iter().all(|line| line.ray().wall_side(middle) == Facing::Front));
        let mut angles: Vec<_> = map.segs.iter().map(|seg| seg.angle).collect();
        angles.sort();
        assert_eq!(angles, [Angle::EAST, Angle::NORTH, Angle::WEST, Angle::SOUTH]);
    }
}

#[test]
fn a_door_against_part_of_a_wall_gets_two_outward_faces() {
    let mut builder = room();
    let door = builder.add(Area::rect((512, 64), (528, 192)).heights(0, 0).upper("DOOR"));
    builder.add(Area::rect((528, 0), (800, 512)));
    builder.around(door).special(1);
    builder.walls_of(door).texture("TRACK");
    let map = load(&builder);

    let faces: Vec<_> = map.lines.iter().filter(|line| line.back.is_some()).collect();
    assert_eq!(faces.len(), 2);
    for face in faces {
        assert_eq!((face.special, map[face.front].upper), (1, Name::new("DOOR")));
        assert_eq!(map[face.back.unwrap()].sector.index(), 1);
    }
    assert_eq!(map.sides.iter().filter(|side| side.middle == Name::new("TRACK")).count(), 2);
    assert_eq!([100, 520, 600].map(|x| sector_at(&map, x, 100)), [0, 1, 2]);
}

#[test]
fn later_areas_cover_earlier_ones_and_solids_make_no_sector() {
    let mut builder = room();
    builder.add(Area::rect((64, 64), (128, 128)).solid().walls("PILLAR"));
    builder.add(Area::rect((256, 256), (600, 384)).floor(24));
    let map = load(&builder);
    assert_eq!(map.sectors.len(), 2);
    assert_eq!([200, 300, 580].map(|x| sector_at(&map, x, 300)), [0, 1, 1]);
    assert_eq!(map.sides.iter().filter(|side| side.middle == Name::new("PILLAR")).count(), 4);
}

#[test]
fn a_switch_is_cut_out_of_a_wall_and_starts_its_own_texture() {
    let mut builder = room();
    builder.line((192, 512), (128, 512)).special(11).texture("SWITCH");
    builder.line((300, 512), (400, 512)).tag(5);
    let map = load(&builder);
    let switch = map.lines.iter().find(|line| line.special == 11).unwrap();
    assert_eq!((switch.start, switch.end), (Vec2::from_ints(128, 512), Vec2::from_ints(192, 512)));
    assert_eq!(map[switch.front].offset, Vec2::ZERO);
    let tagged = map.lines.iter().find(|line| line.tag == 5).unwrap();
    assert_eq!(map[tagged.front].offset.x, Fixed::from_int(300 - 192));
}

#[test]
fn mistakes_are_named() {
    assert_eq!(MapBuilder::new().lumps(), Err(BuildError::Empty));
    let mut builder = room();
    builder.line((1, 1), (9, 1)).special(1);
    assert_eq!(builder.lumps().unwrap_err().to_string(), "no line runs from (1, 1) to (9, 1)");
    let mut builder = MapBuilder::new();
    builder.add(Area::rect((i16::MIN, i16::MIN), (i16::MAX, i16::MAX)));
    assert_eq!(builder.lumps(), Err(BuildError::TooLarge("NODES")));
}

/// Whether a point is inside a triangle; `None` within a few units of the line of any edge.
fn inside(triangle: [Point; 3], (x, y): Point) -> Option<bool> {
    let distances = [0, 1, 2].map(|at| {
        let (a, b) = (triangle[at], triangle[(at + 1) % 3]);
        let (dx, dy) = (f64::from(b.0 - a.0), f64::from(b.1 - a.1));
        (dx * f64::from(y - a.1) - dy * f64::from(x - a.0)) / dx.hypot(dy)
    });
    let clear = distances.iter().all(|distance| distance.abs() > 4.0);
    clear.then(|| distances.iter().all(|distance| distance.signum() == distances[0].signum()))
}

proptest! {
    #![proptest_config(Config {
        cases: 64, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn the_nodes_find_the_topmost_of_any_overlapping_triangles(
        triangles in prop::collection::vec(prop::array::uniform3((0..512_i16, 0..512_i16)), 1..8),
    ) {
        let mut builder = room();
        for &triangle in &triangles {
            builder.add(Area::polygon(triangle));
        }
        let map = load(&builder);
        for (x, y) in (0..32 * 32).map(|cell| (8 + cell % 32 * 16, 8 + cell / 32 * 16)) {
            let covered: Option<Vec<_>> = triangles.iter().map(|&t| inside(t, (x, y))).collect();
            if let Some(covered) = covered {
                let topmost = covered.iter().rposition(|&is| is).map_or(0, |at| at + 1);
                prop_assert_eq!(sector_at(&map, x.into(), y.into()), topmost);
            }
        }
    }
}
