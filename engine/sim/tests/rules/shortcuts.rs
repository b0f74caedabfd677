//! The quick ways of searching a level give the answers of the plain ones.

use fastrand::Rng;
use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_sim::tables::{ThingFlags, ThingKind};
use ticlock_sim::*;
use ticlock_wad_tools::map::{Area, LineFlags, MapBuilder, ThingOptions};
use ticlock_wad_tools::{MapName, WadStack, builtin};

use crate::busy_level::{busy_level, random_commands};
use crate::setup::number::*;
use crate::setup::{GameSetup, *};

const KILLS_MONSTERS: u16 = 0x2000;

#[test]
fn tiles_find_the_sector_that_the_bsp_does() {
    let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default()).unwrap();
    let mut random = Rng::with_seed(1);
    for map in content.wads().maps() {
        let geometry = content.geometry(map).unwrap();
        let area = BoundingBox::enclosing(geometry.map.vertices.iter().copied());
        let area = area.widened(Fixed::from_int(200));
        for _ in 0..50_000 {
            // Round numbers fall on walls and on the edges of tiles.
            let roundness = -1 << random.u32(0..24);
            let mut between = |low: Fixed, high: Fixed| {
                Fixed::from_bits(random.i32(low.to_bits()..high.to_bits()) & roundness)
            };
            let point = Vec2::new(between(area.left, area.right), between(area.bottom, area.top));
            assert_eq!(geometry.sector_at(point), geometry.map.sector_at(point), "{point:?}");
        }
    }
}

/// Plays each tic in a clone too, which starts with none of the hints that the game has gathered.
#[track_caller]
fn play_beside_forgetful_clones(mut game: Game, tics: u32) -> Game {
    let mut random = Rng::with_seed(1);
    for tic in 0..tics {
        let (mut forgetful, commands) = (game.clone(), random_commands(&mut random));
        game.tick(&commands).unwrap();
        forgetful.tick(&commands).unwrap();
        assert!(game.state() == forgetful.state(), "the states differ after tic {tic}");
    }
    game
}

#[test]
fn remembering_what_blocked_a_view_changes_no_fight() {
    let mut map = room();
    map.thing(2, (32, 320), 0);
    for index in 0..15 {
        let (x, y) = (160 + index / 3 * 160, 48 + index % 3 * 160 + index % 2 * 24);
        let pillar = Area::rect((x, y), (x + 48, y + 72));
        map.add(if index % 2 == 0 { pillar.solid() } else { pillar.heights(8 * index, 128) });
        map.thing(ZOMBIEMAN, (x + 96, y + 32), 180);
    }
    let setup = GameSetup::new(&map).players(2).set(|settings| settings.respawn_monsters = true);
    let game = play_beside_forgetful_clones(setup.start().game, 60 * SECOND);
    assert!(game.state().players.iter().any(|player| player.score.kills > 0));
}

#[test]
fn passing_over_things_at_rest_changes_nothing_among_crushers_and_lifts() {
    for version in [GameVersion::Doom19, GameVersion::Boom, GameVersion::Mbf21] {
        for first in 0..4 {
            let game = busy_level(first, 4).under(version).start().game;
            play_beside_forgetful_clones(game, 30 * SECOND);
        }
    }
}

#[test]
fn a_barrel_that_has_been_passed_over_feels_its_floor_turn_deadly() {
    const COPY_FLOOR_SWITCH: u16 = 189;
    let mut map = switch_room(hall().special(KILLS_MONSTERS), COPY_FLOOR_SWITCH);
    map.add(Area::rect((700, 100), (900, 300)).heights(0, 128).tag(TAG));
    map.thing(BARREL, (800, 200), 0);
    let health = |play: &Play| play.things(ThingKind::Barrel)[0].health;
    let play = GameSetup::new(&map).under(GameVersion::Mbf21).start().wait(10);
    assert!(health(&play) > 0);
    assert!(health(&play.hold(USE, 1)) <= 0);
}

#[test]
fn a_tic_that_fails_leaves_the_same_state_whatever_was_passed_over() {
    let mut map = room();
    map.thing(CANDLE, (200, 100), 0);
    map.thing(BARREL, (800, 200), 0);
    let endless = "Thing 100\nInitial frame = 900\n\nFrame 900\nDuration = 1\nNext frame = 901\n\n\
        Frame 901\nDuration = 7\nNext frame = 902\n\nFrame 902\nDuration = 0\nNext frame = 902";
    let mut play = GameSetup::new(&map).patched(endless).start().wait(7);
    let (mut forgetful, commands) = (play.game.clone(), play.commands(IDLE));
    assert!(play.game.tick(&commands).is_err() && forgetful.tick(&commands).is_err());
    assert!(play.state() == forgetful.state());
}

#[test]
fn a_corpse_that_has_been_passed_over_gets_up_for_an_arch_vile() {
    let mut map = room();
    map.thing(ZOMBIEMAN, (160, 192), 0);
    // It is too far from the corpse to reach it before the corpse has come to rest.
    map.add(Area::rect((1024, 128), (4096, 256)).heights(0, 128));
    map.thing(ARCH_VILE, (4000, 192), 180);
    let zombie = |state: &State| {
        *state.level.things().find(|(_, thing)| thing.kind == ThingKind::Zombieman).unwrap().1
    };
    let mut play = GameSetup::new(&map).patched("Misc 0\nInitial Health = 100000").start();
    play = play.until(FIRE, |state| zombie(state).health <= 0);
    play = play.until(IDLE, |state| zombie(state).tics == -1).wait(2 * SECOND);
    assert_eq!(zombie(play.state()).tics, -1);

    play = play.until(IDLE, |state| zombie(state).health > 0);
    let raised = zombie(play.state());
    assert_eq!(zombie(play.wait(1).state()).tics, raised.tics - 1);
}

#[test]
fn a_leavers_doll_that_has_been_passed_over_feels_its_deadly_floor() {
    let mut map = room();
    map.add(Area::rect((700, 100), (900, 300)).heights(0, 128).special(KILLS_MONSTERS));
    map.thing(2, (800, 200), 0);
    map.thing(2, (32, 320), 0);
    let mut play = GameSetup::new(&map).under(GameVersion::Mbf21).players(2).start().wait(10);
    let mut commands = play.commands(IDLE);
    commands[1] = None;
    play.tick(commands).unwrap();
    let doll = play.things(ThingKind::Player).into_iter().find(|it| it.position.x.floor() == 800);
    assert!(doll.unwrap().health <= 0);
}

/// A pen of monsters of every width, who cannot all get through its gate.
fn crowded_pen() -> MapBuilder {
    const KINDS: [i16; 7] = [ZOMBIEMAN, DEMON, ZOMBIEMAN, BARON, BARREL, LOST_SOUL, CYBERDEMON];
    let mut map = room();
    map.thing(2, (32, 320), 0);
    map.add(Area::rect((300, 0), (320, 220)).solid());
    map.add(Area::polygon([(300, 290), (300, 512), (400, 512)]).solid());
    for (index, kind) in (0..30).zip(KINDS.into_iter().cycle()) {
        map.thing(kind, (470 + index / 5 * 96, 60 + index % 5 * 96), 180);
    }
    map
}

#[test]
fn one_search_for_eight_headings_sends_a_crowd_where_eight_searches_do() {
    let start = |map: &MapBuilder| {
        GameSetup::new(map).players(2).patched("Misc 0\nInitial Health = 100000").start().game
    };
    // A two-sided line with no back turns the shortcut off, and this one is out of reach.
    let closet = |flags| {
        let mut map = crowded_pen();
        let area = map.add(Area::rect((9000, 0), (9064, 64)));
        map.walls_of(area).flags(flags);
        map
    };
    let (mut quick, mut plain) =
        (start(&closet(LineFlags::empty())), start(&closet(LineFlags::TWO_SIDED)));
    let mut random = Rng::with_seed(1);
    for tic in 0..60 * SECOND {
        let commands = random_commands(&mut random);
        quick.tick(&commands).unwrap();
        plain.tick(&commands).unwrap();
        assert!(quick.state().level == plain.state().level, "the levels differ after tic {tic}");
    }
    let walkers = quick.state().level.things().filter(|(_, thing)| thing.target.is_some());
    assert!(walkers.count() >= 10, "the crowd never woke");
}

#[test]
fn a_monster_that_waits_sees_a_neighbour_change_sides() {
    let mut map = room();
    map.add(Area::rect((2000, 0), (2600, 512)));
    map.thing(ZOMBIEMAN, (2100, 100), 0);
    map.thing(BARON, (2400, 100), 0);
    // Nobody looks for friends until there is one.
    map.add(Area::rect((9000, 0), (9200, 200)));
    map.thing(DEMON, (9100, 100), 0).options |= ThingOptions::from_bits_retain(0x80);
    let turncoat = "Thing 16\nInitial frame = 1099\n\nFrame 1099\nDuration = 1\nNext frame = 1100\n\n\
        Frame 1100\nDuration = 100\nNext frame = 1101\n\n\
        Frame 1101\nDuration = -1\nArgs1 = 1073741824\n\n[CODEPTR]\nFrame 1101 = AddFlags";
    let play = GameSetup::new(&map).under(GameVersion::Mbf21).patched(turncoat).start().wait(90);
    assert_eq!(play.things(ThingKind::Zombieman)[0].target, None);

    let play = play.wait(30);
    let target = &play.state().level[play.things(ThingKind::Zombieman)[0].target.unwrap()];
    assert!(target.is(ThingFlags::FRIEND) && target.position.x.floor() == 2400);
}

#[test]
fn what_was_learnt_of_one_map_is_not_used_on_the_next() {
    let level = |wall: i16| {
        let mut map = switch_room(hall(), EXIT_SWITCH);
        map.add(Area::rect((wall, 40), (wall + 8, 180)).solid());
        map.add(
            Area::rect((wall + 60, 200), (wall + 160, 400))
                .heights(8, 120)
                .special(DOOR_CLOSES_LATER),
        );
        map.thing(CANDLE, (470, 300), 0);
        map.thing(ZOMBIEMAN, (800, 60), 180);
        map
    };
    let setup = GameSetup::new(&level(400)).and(MapName::Numbered(2), &level(416));
    let mut play = setup.start().wait(32 * SECOND).press(USE).skip_tally();
    for tic in 0..32 * SECOND {
        let (mut forgetful, commands) = (play.game.clone(), play.commands(IDLE));
        play.tick(commands).unwrap();
        forgetful.tick(&commands).unwrap();
        assert!(play.state() == forgetful.state(), "the states differ after tic {tic}");
    }
    assert_eq!((play.state().level.map, play.heights(1)), (MapName::Numbered(2), (8, 8)));
}
