//! Stairs, doors, lifts and other pieces that the arenas share.

use super::things::Thing;
use crate::map::{Area, AreaId, LineFlags, MapBuilder, Point};

pub const SKY: &str = "F_SKY1";

// Sector specials.
pub const BLINKING: u16 = 1;
pub const BURNING: u16 = 5;
pub const GLOWING: u16 = 8;
pub const FIRELIT: u16 = 17;

// Line specials.
const USE_FAST_DOOR: u16 = 117;
const USE_DOOR: u16 = 1;
const USE_LIFT: u16 = 62;
const WALK_LIFT: u16 = 88;
const WALK_TELEPORT: u16 = 97;
const USE_EXIT: u16 = 11;

/// Two opposite corners.
pub type Rect = (Point, Point);

pub fn rect((from, to): Rect, like: &Area) -> Area {
    Area::rect(from, to).like(like)
}

pub fn square((x, y): Point, reach: i16) -> Area {
    Area::rect((x - reach, y - reach), (x + reach, y + reach))
}

/// A rectangle from south-west to north-east with `cut` taken off each corner.
pub fn chamfered(((west, south), (east, north)): Rect, cut: i16) -> Area {
    Area::polygon([
        (west, south + cut),
        (west, north - cut),
        (west + cut, north),
        (east - cut, north),
        (east, north - cut),
        (east, south + cut),
        (east - cut, south),
        (west + cut, south),
    ])
}

pub fn octagon((x, y): Point, reach: i16) -> Area {
    chamfered(((x - reach, y - reach), (x + reach, y + reach)), reach * 9 / 16)
}

/// Steps that each rise 16 through `floors`. `first` is the lowest, and each lies `stride` on.
pub fn stairs(
    map: &mut MapBuilder,
    first: &Area,
    stride: Point,
    floors: std::ops::RangeInclusive<i16>,
) {
    for (step, floor) in (0..).zip(floors.step_by(16)) {
        map.add(
            first.clone().mapped(|(x, y)| (x + step * stride.0, y + step * stride.1)).floor(floor),
        );
    }
}

/// Retextures stretches of wall.
pub fn decorate(map: &mut MapBuilder, texture: &str, stretches: &[(Point, Point)]) {
    for &(from, to) in stretches {
        map.line(from, to).texture(texture);
    }
}

/// A door that opens quickly, so that it does not stall a chase.
pub fn door(map: &mut MapBuilder, shape: Area, floor: i16) {
    hang_door(map, shape.upper("DOOR"), floor, USE_FAST_DOOR);
}

/// An exit switch on `wall`, behind a slow door so that nobody ends a match by accident.
pub fn exit(map: &mut MapBuilder, door: Area, floor: i16, wall: (Point, Point)) {
    hang_door(map, door.upper("EXITDOOR"), floor, USE_DOOR);
    map.line(wall.0, wall.1).texture("SW1EXIT").special(USE_EXIT);
}

fn hang_door(map: &mut MapBuilder, shape: Area, floor: i16, special: u16) {
    let door = map.add(shape.heights(floor, floor).flats("SHEETS", "SHEETS").walls("GIRDER"));
    map.around(door).special(special);
    map.walls_of(door).flags(LineFlags::LOWER_UNPEGGED);
}

/// A lift that comes down when it is used, or when someone walks from `ground` onto `apron`.
pub fn lift(map: &mut MapBuilder, platform: Area, apron: Area, ground: AreaId, tag: u16) {
    let apron = map.add(apron.floor_flat("DECK"));
    let platform = map.add(platform.floor_flat("LIFTTOP").lower("LIFT").tag(tag));
    map.between(ground, apron).special(WALK_LIFT).tag(tag);
    map.around(platform).special(USE_LIFT).tag(tag);
}

/// A teleporter's pad, which must lie on the 64-unit grid, leading to the landing tagged `tag`.
pub fn teleporter(map: &mut MapBuilder, centre: Point, floor: i16, tag: u16) {
    let pad = square(centre, 32).heights(floor + 8, floor + 104).flats("TELEPAD", "TELEPAD");
    let pad =
        map.add(pad.walls("PORTAL").lower("STEP").upper("PLATES").light(255).special(GLOWING));
    map.around(pad).special(WALK_TELEPORT).tag(tag);
}

/// Where a teleporter's passengers arrive: a plate in the floor of `room`.
pub fn landing(map: &mut MapBuilder, room: &Area, centre: Point, angle: i16, tag: u16) {
    map.add(square(centre, 32).like(room).floor_flat("SHEETS").tag(tag));
    Thing::TeleportLanding.facing(map, centre, angle);
}
