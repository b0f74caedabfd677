//! What Boom and its heirs do that no reference trace reaches.

use ticlock_sim::GameVersion::{Boom, Doom19, Mbf, Mbf21, PrBoom};
use ticlock_sim::tables::ThingKind;
use ticlock_sim::*;
use ticlock_wad_tools::map::{Area, MapBuilder, SideId};

use crate::setup::number::*;
use crate::setup::*;

const VERSIONS: [GameVersion; 4] = [Boom, Mbf, PrBoom, Mbf21];

fn four_starts() -> MapBuilder {
    let mut map = room();
    for (kind, y) in [(2, 256), (3, 320), (4, 384)] {
        map.thing(kind, (32, y), 0);
        map.thing(DEATHMATCH_START, (900, y), 0);
    }
    map.thing(DEATHMATCH_START, (900, 64), 0);
    map
}

#[test]
fn eight_players_each_have_room_and_walk() {
    for version in VERSIONS {
        let mut play = GameSetup::new(&four_starts()).under(version).players(8).start().wait(1);
        let bodies = |play: &Play| {
            [0, 1, 2, 3, 4, 5, 6, 7].map(|it| {
                let body = play.state().body(seat(it)).unwrap();
                (body.position, body.bounds())
            })
        };
        let before = bodies(&play);
        for (place, (_, bounds)) in before.iter().enumerate() {
            assert!(!before[..place].iter().any(|(_, other)| other.overlaps(bounds)));
        }
        (0..SECOND).for_each(|_| play.tick([Some(WALK); 8]).unwrap());
        assert!(bodies(&play).iter().zip(&before).all(|(now, then)| now.0 != then.0));
    }
}

#[test]
fn a_voodoo_doll_on_a_conveyor_picks_up_for_its_own_player() {
    const CONVEYOR: u16 = 252;
    const HEALTH_BONUS: i16 = 2014;
    let mut map = room();
    map.add(Area::rect((400, 300), (900, 400)).heights(0, 128).tag(TAG));
    map.line((0, 512), (128, 512)).special(CONVEYOR).tag(TAG);
    map.thing(2, (650, 350), 0);
    map.thing(2, (32, 64), 0);
    // Off the belt, which would carry them too.
    for x in [375, 925] {
        map.thing(HEALTH_BONUS, (x, 350), 0);
    }
    for version in VERSIONS {
        let play = GameSetup::new(&map).under(version).players(2).start().wait(4 * SECOND);
        assert_eq!([0, 1].map(|it| play.state().players[seat(it)].health), [100, 101]);
        assert_eq!(play.state().body(seat(1)).unwrap().position.x.floor(), 32);
    }
}

#[test]
fn the_five_minute_door_opens_on_time_and_closes_again() {
    let mut map = room();
    map.add(Area::rect((400, 0), (416, 512)).heights(0, 0).special(DOOR_OPENS_LATER));
    for version in VERSIONS {
        let mut play = GameSetup::new(&map).under(version).start();
        let mut heights = Vec::new();
        for tics in [300 * SECOND, 1, 61, 10 * SECOND] {
            play = play.wait(tics);
            heights.push(play.heights(1).1);
        }
        assert_eq!(heights, [0, 2, 124, 0]);
    }
}

#[test]
fn the_level_timer_ends_a_deathmatch() {
    for version in VERSIONS {
        let setup = GameSetup::new(&four_starts()).under(version).players(2);
        let setup = setup.set(|it| (it.mode, it.time_limit) = (Mode::Deathmatch, Some(1)));
        let play = setup.start().wait(60 * SECOND);
        assert_eq!(play.state().phase, Phase::Level);
        assert!(matches!(play.wait(1).state().phase, Phase::Intermission(_)));
    }
}

#[test]
fn an_options_lump_brings_helpers_of_the_kind_that_a_patch_names() {
    let setup = GameSetup::new(&four_starts()).with_lump("OPTIONS", "player_helpers 2\r\n");
    let content = setup.content(Patches::default());
    assert_eq!(Options::load(content.wads(), Boom), None);
    for version in [Mbf, PrBoom, Mbf21] {
        let options = Options::load(content.wads(), version);
        let setup = setup.clone().under(version).set(|it| it.options = options);
        let counts = |play: Play| {
            (play.state().level.things().count(), play.things(ThingKind::Barrel).len())
        };
        assert_eq!(counts(setup.clone().start()), (3, 0));
        assert_eq!(counts(setup.patched("[HELPER]\nType = 31").start()), (3, 2));
    }
}

#[test]
fn a_patch_sets_par_times_from_boom_on() {
    let par = |version| {
        let setup = GameSetup::new(&switch_room(hall(), EXIT_SWITCH)).under(version);
        match setup.patched("[PARS]\npar 1 77").start().press(USE).wait(1).events.last() {
            Some(EventKind::LevelFinished(result)) => result.par_seconds,
            other => panic!("the level ended with {other:?}"),
        }
    };
    assert_eq!((par(Doom19), VERSIONS.map(par)), (30, [77; 4]));
}

#[test]
fn the_beta_sceptre_and_bible_count_as_items_and_give_nothing() {
    let mut map = room();
    map.thing(2016, (100, 192), 0);
    map.thing(2017, (200, 192), 0);
    for version in [Mbf, PrBoom, Mbf21] {
        let play = GameSetup::new(&map).under(version).start().hold(WALK, 2 * SECOND);
        assert_eq!((play.player().score.items, play.player().health), (2, 100));
        assert_eq!(play.state().level.things().count(), 1);
    }
}

#[test]
fn a_switch_from_the_switches_lump_flips_and_comes_back() {
    const FLOOR_BUTTON: u16 = 60;
    const SIDES: usize = 10;
    let mut map = switch_room(hall(), FLOOR_BUTTON);
    map.add(Area::rect((1024, 0), (1100, 512)).heights(64, 128).tag(TAG));
    let content = GameSetup::new(&map).content(Patches::default());
    let on = content.textures().iter().last().unwrap().name;
    let lump = format!("{:\0<9}{:\0<9}\x01\0", "WALL", on.to_string());
    let lit = |play: &Play| {
        let shown = |side| {
            play.game.geometry().texture(&play.state().level, SideId::new(side), WallPart::Middle)
        };
        (0..SIDES).filter(|&side| Some(shown(side)) == content.textures().find(on)).count()
    };
    for version in VERSIONS {
        let setup = GameSetup::new(&map).under(version);
        assert_eq!(lit(&setup.clone().start().press(USE)), 0);
        let play = setup.with_lump("SWITCHES", &lump).start().press(USE);
        assert_eq!(lit(&play), 1);
        assert_eq!(lit(&play.wait(SECOND + 1)), 0);
    }
}
