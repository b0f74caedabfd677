//! How Doom's releases differ. Each array is in the order of [`VERSIONS`].

use ticlock_sim::GameVersion::{self, *};
use ticlock_sim::tables::ThingKind;
use ticlock_sim::{EventKind, Phase};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::Area;

use crate::setup::number::*;
use crate::setup::*;

pub const VERSIONS: [GameVersion; 4] = [Doom19, Ultimate, Final, Final2];

/// The player steps through a teleporter whose landing is 64 units down.
pub fn teleport_into_a_pit(version: GameVersion) -> Play {
    let mut map = room();
    let pad = map.add(Area::rect((64, 160), (128, 224)).heights(0, 128));
    map.around(pad).special(TELEPORT_LINE).tag(TAG);
    map.add(Area::rect((600, 100), (800, 300)).heights(-64, 128).tag(TAG));
    map.thing(LANDING, (700, 200), 0);
    let play = GameSetup::new(&map).set(|settings| settings.version = version).start();
    play.until(WALK, |state| state.body(seat(0)).unwrap().position.x.floor() > 600)
}

#[test]
fn only_the_first_final_doom_teleports_into_mid_air() {
    let heights = VERSIONS.map(|version| teleport_into_a_pit(version).body().z.floor());
    assert_eq!(heights, [-64, -64, 0, -64]);
}

/// A lost soul dives from a ledge at where the player was, and meets the floor.
pub fn dodge_a_lost_soul(version: GameVersion) -> Play {
    let mut map = room();
    map.add(Area::rect((0, 0), (1024, 512)).heights(0, 512));
    map.add(Area::rect((700, 0), (1024, 512)).heights(200, 512));
    map.thing(1, (400, 192), 0);
    map.thing(LOST_SOUL, (716, 192), 180);
    let soul = |state: &ticlock_sim::State| *state.level.things().last().unwrap().1;
    let play = GameSetup::new(&map).set(|settings| settings.version = version).start();
    let play = play.until(IDLE, |state| soul(state).momentum_z.is_negative());
    let dodge = ticlock_sim::TicCommand { side: 50, ..IDLE };
    play.until(dodge, |state| !soul(state).momentum_z.is_negative())
}

#[test]
fn diving_lost_souls_bounce_from_ultimate_doom_on() {
    let bounces = |version| {
        dodge_a_lost_soul(version).things(ThingKind::LostSoul)[0].momentum_z.is_positive()
    };
    assert_eq!(VERSIONS.map(bounces), [false, true, true, true]);
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Reward {
    Nothing,
    FloorLowers,
    DoorOpens,
    Exit,
}

/// What follows the death of a lone boss, patched to die at the first shot.
fn reward(version: GameVersion, (episode, level): (u8, u8), boss: i16) -> Reward {
    let mut map = room();
    map.add(Area::rect((800, 0), (832, 512)).heights(32, 32).tag(666));
    map.thing(boss, (300, 192), 0);
    let frail = |kind: ThingKind| format!("Thing {}\nHit points = 1\n\n", kind as usize + 1);
    let setup = GameSetup::on(MapName::Episodic { episode, map: level }, &map)
        .patched(&(frail(ThingKind::Baron) + &frail(ThingKind::Cyberdemon)))
        .set(|settings| settings.version = version);
    let play = setup.start().shoot().wait(5 * SECOND);
    match play.heights(1) {
        _ if play.state().phase != Phase::Level => Reward::Exit,
        (32, 32) => Reward::Nothing,
        (32, _) => Reward::DoorOpens,
        _ => Reward::FloorLowers,
    }
}

#[test]
fn from_ultimate_doom_on_each_episode_has_its_own_boss() {
    use Reward::*;
    for (map, boss, early, late) in [
        ((1, 8), BARON, FloorLowers, FloorLowers),
        ((1, 8), CYBERDEMON, FloorLowers, Nothing),
        ((2, 8), BARON, Nothing, Nothing),
        ((2, 8), CYBERDEMON, Exit, Exit),
        ((3, 8), CYBERDEMON, Exit, Nothing),
        ((4, 6), CYBERDEMON, Nothing, DoorOpens),
        ((1, 7), BARON, Nothing, Nothing),
    ] {
        let rewards = VERSIONS.map(|version| reward(version, map, boss));
        assert_eq!(rewards, [early, late, late, late], "thing {boss} on {map:?}");
    }
}

#[test]
fn only_the_last_final_doom_changes_sky_in_mid_game() {
    let map = switch_room(hall(), EXIT_SWITCH);
    let sky = |version| {
        let setup = GameSetup::on(MapName::Numbered(11), &map).and(MapName::Numbered(12), &map);
        let play = setup.set(|settings| settings.version = version).start().press(USE);
        play.skip_tally().wait(2 * SECOND).press(FIRE).wait(1).game.sky().to_string()
    };
    assert_eq!(VERSIONS.map(sky), ["SKY1", "SKY1", "SKY1", "SKY2"]);
}

#[test]
fn episode_4_borrows_its_par_times_from_doom_2() {
    let par = |map| {
        let setup =
            GameSetup::on(MapName::Episodic { episode: 4, map }, &switch_room(hall(), EXIT_SWITCH));
        match setup.start().press(USE).wait(1).events.last() {
            Some(EventKind::LevelFinished(result)) => result.par_seconds,
            other => panic!("the level ended with {other:?}"),
        }
    };
    assert_eq!([1, 2, 3, 4, 5, 6, 7, 8, 9].map(par), [90, 120, 120, 90, 150, 120, 120, 270, 90]);
}

#[test]
fn a_doom_2_monster_in_doom_1_hides_every_later_thing() {
    const REVENANT: i16 = 66;
    let mut map = room();
    for (kind, x) in [(BARREL, 200), (REVENANT, 300), (BARREL, 400)] {
        map.thing(kind, (x, 100), 0);
    }
    let barrels = |name| GameSetup::on(name, &map).start().things(ThingKind::Barrel).len();
    assert_eq!([MAP01, MapName::Episodic { episode: 1, map: 1 }].map(barrels), [2, 1]);
}

#[test]
fn chex_quest_has_no_dropped_items_its_own_pars_and_five_levels() {
    let on = |number, map: &_, version| {
        let setup = GameSetup::on(MapName::Episodic { episode: 1, map: number }, map);
        setup.patched("Thing 2\nHit points = 1").set(|it| it.version = version).start()
    };
    let mut map = room();
    map.thing(ZOMBIEMAN, (300, 192), 0);
    let drops = |version| on(1, &map, version).shoot().things(ThingKind::Clip).len();
    assert_eq!([Ultimate, Chex].map(drops), [1, 0]);

    let exit = switch_room(hall(), EXIT_SWITCH);
    let result = |number| match on(number, &exit, Chex).press(USE).wait(1).events.last() {
        Some(EventKind::LevelFinished(result)) => (result.par_seconds, result.next.is_some()),
        other => panic!("the level ended with {other:?}"),
    };
    assert_eq!([1, 5].map(result), [(120, true), (360, false)]);
}
