//! A bot starts in the west, and a shotgun lies in the east beyond some obstacle.

use ticlock_wad_tools::map::{Area, AreaId, MapBuilder};

use crate::scene::*;

const TAG: u16 = 5;

/// Two rooms with 64 units of rock between them.
fn two_rooms(east_floor: i16) -> MapBuilder {
    let mut map = MapBuilder::new();
    map.add(room(0, 512));
    map.add(room(576, 1088).floor(east_floor));
    map.thing(PLAYER_1, (100, 100), 180);
    map.thing(SHOTGUN, (1000, 100), 0);
    map
}

fn passage() -> Area {
    Area::rect((512, 320), (576, 384)).heights(0, 320)
}

fn rooms_with_door() -> (MapBuilder, AreaId) {
    let mut map = two_rooms(0);
    let door = map.add(passage().ceiling(0).tag(TAG));
    (map, door)
}

/// Puts a switch on a pillar in the west room.
fn add_switch(map: &mut MapBuilder, special: u16) {
    map.add(Area::rect((256, 448), (320, 480)).solid());
    map.line((256, 448), (320, 448)).special(special).tag(TAG);
}

#[test]
fn a_bot_opens_a_door() {
    let (mut map, door) = rooms_with_door();
    map.around(door).special(1);
    assert_fetches_shotgun(&map, 8);
}

#[test]
fn a_bot_opens_a_door_right_behind_another() {
    let mut map = two_rooms(0);
    map.add(passage().ceiling(128));
    for west in [512, 560] {
        let door = map.add(Area::rect((west, 320), (west + 16, 384)).heights(0, 0));
        map.around(door).special(1);
    }
    assert_fetches_shotgun(&map, 10);
}

#[test]
fn a_bot_goes_round_a_door_that_opens_only_a_crack() {
    let mut map = two_rooms(0);
    map.add(Area::rect((512, 448), (576, 512)).heights(0, 320));
    let door = map.add(Area::rect((512, 64), (576, 128)).heights(0, 0));
    map.add(Area::rect((528, 128), (560, 144)).heights(0, 20));
    map.around(door).special(1);
    assert_fetches_shotgun(&map, 6);
}

#[test]
fn a_bot_finds_the_switch_for_a_door() {
    let (mut map, _) = rooms_with_door();
    add_switch(&mut map, 63);
    assert_fetches_shotgun(&map, 10);
}

#[test]
fn a_bot_shoots_a_switch_that_must_be_shot() {
    let (mut map, _) = rooms_with_door();
    add_switch(&mut map, 46);
    assert_fetches_shotgun(&map, 10);
}

#[test]
fn a_bot_crosses_the_line_that_opens_a_door() {
    let (mut map, _) = rooms_with_door();
    let mat = map.add(Area::rect((32, 416), (96, 480)).heights(0, 320).light(255));
    map.around(mat).special(2).tag(TAG);
    assert_fetches_shotgun(&map, 10);
}

#[test]
fn a_bot_fetches_the_key_to_a_locked_door() {
    const BLUE_CARD: i16 = 5;
    let (mut map, door) = rooms_with_door();
    map.around(door).special(26);
    map.thing(BLUE_CARD, (50, 450), 0);
    assert_fetches_shotgun(&map, 12);
}

#[test]
fn a_bot_calls_a_lift_and_rides_it() {
    let mut map = two_rooms(128);
    let lift = map.add(passage().floor(128).tag(TAG));
    map.around(lift).special(62).tag(TAG);
    assert_fetches_shotgun(&map, 14);
}

#[test]
fn a_bot_calls_a_lift_from_a_switch() {
    let mut map = two_rooms(128);
    map.add(passage().floor(128).tag(TAG));
    add_switch(&mut map, 62);
    assert_fetches_shotgun(&map, 14);
}

#[test]
fn a_bot_raises_a_bridge() {
    let mut map = two_rooms(0);
    map.add(passage().floor(-64).tag(TAG));
    add_switch(&mut map, 18);
    assert_fetches_shotgun(&map, 14);
}

#[test]
fn a_bot_takes_a_teleporter() {
    const LANDING: i16 = 14;
    let mut map = two_rooms(0);
    let pad = map.add(Area::rect((384, 384), (448, 448)).heights(8, 320));
    map.around(pad).special(97).tag(TAG);
    map.add(Area::rect((640, 384), (704, 448)).heights(0, 320).tag(TAG));
    map.thing(LANDING, (672, 416), 90);
    assert_fetches_shotgun(&map, 7);
}

#[test]
fn a_bot_climbs_steep_stairs() {
    let mut map = two_rooms(96);
    for step in 0..4 {
        map.add(Area::rect((512 + 16 * step, 320), (576, 384)).heights(24 * (step + 1), 320));
    }
    assert_fetches_shotgun(&map, 6);
}

#[test]
fn a_bot_jumps_down_a_ledge() {
    let mut map = two_rooms(-200);
    map.add(passage());
    assert_fetches_shotgun(&map, 6);
}

#[test]
fn a_bot_squeezes_through_a_narrow_gap_wherever_it_lies() {
    for south in (300..332).step_by(3) {
        let mut map = two_rooms(0);
        map.add(Area::rect((512, south), (576, south + 42)).heights(0, 320));
        assert_fetches_shotgun(&map, 8);
    }
}

#[test]
fn a_bot_keeps_to_a_winding_catwalk_over_a_pit() {
    let mut map = two_rooms(0);
    map.add(room(200, 900).floor(-128));
    for (from, to) in [((200, 400), (500, 440)), ((460, 80), (500, 440)), ((460, 80), (900, 120))] {
        map.add(Area::rect(from, to).heights(0, 320));
    }
    assert_fetches_shotgun(&map, 12);
}

#[test]
fn a_bot_strides_over_a_crack_as_wide_as_itself() {
    let mut map = two_rooms(0);
    map.add(passage());
    map.add(Area::rect((528, 320), (560, 384)).heights(-64, 320));
    assert_fetches_shotgun(&map, 6);
}

#[test]
fn a_bot_walks_round_lava() {
    let mut map = two_rooms(0);
    map.add(room(200, 900));
    map.add(Area::rect((200, 0), (900, 400)).heights(-8, 320).special(16));
    assert_fetches_shotgun(&map, 8);
}
