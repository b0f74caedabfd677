//! Donuts, and doors that work by the clock.

use ticlock_sim::Survey;
use ticlock_wad_tools::Name;
use ticlock_wad_tools::map::Area;

use crate::setup::number::*;
use crate::setup::*;

/// A pillar in a deadly moat, in a room whose floor is at 8.
pub fn donut() -> Play {
    let mut map = switch_room(hall(), DONUT_SWITCH);
    let outside = map.add(Area::rect((200, 50), (700, 450)).heights(8, 128).floor_flat("SPARE1"));
    let moat = map.add(Area::rect((300, 100), (600, 400)).heights(-16, 128).special(DEADLY_FLOOR));
    map.add(Area::rect((400, 200), (500, 300)).heights(64, 128).tag(TAG));
    map.between(moat, outside);
    GameSetup::new(&map).start().press(USE)
}

#[test]
fn a_donut_levels_its_pillar_and_moat_with_the_outside_at_half_a_unit_a_tic() {
    let play = donut().wait(19);
    assert_eq!([play.heights(2).0, play.heights(3).0], [-16 + 10, 64 - 10]);
    assert_eq!(play.sector(2).special, DEADLY_FLOOR);

    let play = play.wait(3 * SECOND);
    assert_eq!([play.heights(2).0, play.heights(3).0], [8, 8]);
    let moat = play.sector(2);
    assert_eq!(play.game.content().flats().name(moat.floor_flat), Name::new("SPARE1"));
    assert_eq!(moat.special, 0);
}

pub fn donut_whose_pillar_is_a_room() -> Play {
    let mut map = switch_room(hall().tag(TAG), DONUT_SWITCH);
    map.add(Area::rect((400, 200), (500, 300)).heights(-16, 128));
    GameSetup::new(&map).start().press(USE).wait(SECOND)
}

#[test]
fn a_donut_whose_first_line_is_a_wall_does_nothing() {
    let play = donut_whose_pillar_is_a_room();
    assert_eq!([play.heights(0).0, play.heights(1).0], [0, -16]);
}

pub fn raise_a_floor_into_the_player() -> Play {
    const RAISE_24_AND_CHANGE_SWITCH: u16 = 15;
    let map = switch_room(hall().heights(16, 76).tag(TAG), RAISE_24_AND_CHANGE_SWITCH);
    GameSetup::new(&map).start().press(USE).wait(3 * SECOND)
}

#[test]
fn a_rising_floor_that_is_blocked_sinks_to_height_0() {
    assert_eq!(raise_a_floor_into_the_player().heights(0).0, 0);
}

pub fn timed_door(special: u16, ceiling: i16) -> Play {
    let mut map = room();
    map.add(Area::rect((400, 0), (416, 512)).heights(0, ceiling).special(special));
    GameSetup::new(&map).start()
}

/// The door's height after each of these numbers of tics, which must rise.
fn door_heights<const N: usize>(mut play: Play, tics: [u32; N]) -> [i32; N] {
    tics.map(|tic| {
        while play.state().tic < tic {
            play.tick(play.commands(IDLE)).unwrap();
        }
        play.heights(1).1
    })
}

#[test]
fn the_30_second_door_closes_once_and_for_all() {
    let due = 30 * SECOND;
    let heights =
        door_heights(timed_door(DOOR_CLOSES_LATER, 100), [due, due + 1, due + 50, 3 * due]);
    assert_eq!(heights, [100, 98, 0, 0]);
}

#[test]
fn the_five_minute_door_opens_waits_and_closes() {
    let due = 300 * SECOND;
    let tics = [due, due + 1, due + 62, due + 213, due + 214, 2 * due + 100];
    assert_eq!(door_heights(timed_door(DOOR_OPENS_LATER, 0), tics), [0, 2, 124, 124, 122, 0]);
}

#[test]
fn an_unknown_sector_type_does_nothing_and_is_warned_of() {
    let mut play = GameSetup::new(&switch_room(hall().special(15), 0)).start();
    play.tick(play.commands(IDLE)).unwrap();
    let warnings = Survey::of(play.game.content(), MAP01).warnings;
    assert!(warnings.iter().any(|it| it.contains("sectors of unknown type 15")), "{warnings:?}");
}

#[test]
fn an_unknown_thing_type_is_left_out_and_warned_of() {
    let mut map = room();
    let things = |play: &Play| play.game.state().level.things().count();
    let before = things(&GameSetup::new(&map).start());
    map.thing(888, (100, 100), 0);
    let play = GameSetup::new(&map).start();
    assert_eq!(things(&play), before);
    let Survey { faults, warnings, .. } = Survey::of(play.game.content(), MAP01);
    assert!(
        faults.is_empty() && warnings.iter().any(|it| it.contains("things of unknown type 888"))
    );
}
