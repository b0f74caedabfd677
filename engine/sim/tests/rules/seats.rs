//! Several players: joining, leaving, crowding, and the limits that end a deathmatch.

use ticlock_sim::tables::{ThingFlags, ThingKind, Weapon};
use ticlock_sim::*;
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::{Area, MapBuilder};

use crate::setup::number::*;
use crate::setup::{GameSetup, *};

/// Four co-op starts and four deathmatch starts along the west wall.
fn four_starts(area: Area) -> MapBuilder {
    let mut map = switch_room(area, EXIT_SWITCH);
    for (kind, y) in [(2, 232), (3, 272), (4, 312)] {
        map.thing(kind, (32, y), 0);
    }
    for y in [32, 72, 112, 152] {
        map.thing(DEATHMATCH_START, (32, y), 0);
    }
    map
}

fn setup(mode: Mode, players: usize) -> GameSetup {
    let map = four_starts(hall());
    let setup = GameSetup::new(&map).and(MapName::Numbered(2), &map);
    setup.players(players).set(|settings| settings.mode = mode)
}

/// Runs a tic in which only these seats have a command.
fn seating(mut play: Play, seats: &[usize]) -> Play {
    play.tick(std::array::from_fn(|seat| seats.contains(&seat).then_some(IDLE))).unwrap();
    play
}

#[track_caller]
fn assert_all_have_room(play: &Play, count: usize) {
    let state = play.state();
    let boxes: Vec<_> =
        state.present_players().map(|(seat, _)| state.body(seat).unwrap().bounds()).collect();
    assert_eq!(boxes.len(), count);
    for (index, bounds) in boxes.iter().enumerate() {
        let is_inside = bounds.left.floor() >= 0 && bounds.bottom.floor() >= 0;
        assert!(is_inside, "player {index} is in a wall");
        assert!(!boxes[..index].iter().any(|other| other.overlaps(bounds)), "{index} is stuck");
    }
}

#[test]
fn eight_players_fit_on_a_map_with_four_starts() {
    for mode in [Mode::Coop, Mode::Deathmatch, Mode::AltDeath] {
        assert_all_have_room(&setup(mode, 8).start().wait(1), 8);
    }
}

#[test]
fn eight_players_who_die_together_all_come_back() {
    for mode in [Mode::Coop, Mode::Deathmatch] {
        let setup = GameSetup::new(&four_starts(hall().special(DEADLY_FLOOR))).players(8);
        let play = setup.set(|settings| settings.mode = mode).start();
        let mut play = play.until(IDLE, |state| state.players[7].life == Life::Dead);
        play.tick([Some(USE); 8]).unwrap();
        let play = play.wait(1);
        assert!(play.state().players.iter().all(|player| player.life == Life::Alive));
        assert_all_have_room(&play, 8);
    }
}

#[test]
fn players_who_join_together_each_get_room() {
    for mode in [Mode::Coop, Mode::Deathmatch] {
        for tics_before in [0, SECOND] {
            let play = setup(mode, 2).start();
            let play = seating(play.wait(tics_before), &[0, 1, 2, 3, 4, 5, 6, 7]);
            assert!(play.events.contains(&EventKind::Joined(seat(7))));
            assert_all_have_room(&play, 8);
        }
    }
}

#[test]
fn a_match_keeps_dooms_rules_until_its_company_outgrows_them() {
    let rules = |play: &Play| (play.state().settings.netgame, play.state().settings.seat_count());
    let play = setup(Mode::Coop, 1).start().wait(1);
    assert_eq!(rules(&play), (false, 4));
    let play = seating(play, &[0, 1, 2, 3]);
    assert_eq!(rules(&play), (true, 4));
    let play = seating(play, &[0, 1, 2, 3, 4]);
    assert_eq!(rules(&play), (true, 8));
    assert_all_have_room(&play, 5);
}

#[test]
fn settings_with_nobody_or_with_a_player_beyond_the_seats_are_refused_for_that_reason() {
    let error = |setup: GameSetup| setup.try_start().err();
    assert!(matches!(error(setup(Mode::Coop, 0)), Some(GameError::NoPlayers)));
    let crowded = setup(Mode::Coop, 5).set(|settings| settings.extra_seats = false);
    assert!(matches!(error(crowded), Some(GameError::NoSuchSeat { seat }) if seat.index() == 4));
}

#[test]
fn a_player_who_leaves_takes_their_body_along() {
    let play = seating(setup(Mode::Coop, 3).start().wait(1), &[0, 2]);
    assert!(play.events.contains(&EventKind::Left(seat(1))));
    assert_eq!((play.state().body(seat(1)), play.things(ThingKind::Player).len()), (None, 2));
}

/// Seat 1 has picked up a shotgun, a key and a health bonus, and has then been gone for a tic.
fn left_with_gear() -> Play {
    const SHOTGUN_KEY_AND_BONUS: [i16; 3] = [2001, 5, 2014];
    let mut map = four_starts(hall());
    SHOTGUN_KEY_AND_BONUS.into_iter().for_each(|kind| _ = map.thing(kind, (32, 232), 0));
    let mut play = GameSetup::new(&map).and(MapName::Numbered(2), &map).players(2).start();
    let mut commands = play.commands(IDLE);
    commands[1] = Some(TicCommand { forward: 25, ..IDLE });
    play.tick(commands).unwrap();
    seating(play, &[0])
}

fn entering(mut play: Play, cheat: Option<Cheat>) -> Play {
    let mut commands = play.commands(IDLE);
    commands[1] = Some(TicCommand { cheat, ..IDLE });
    play.tick(commands).unwrap();
    play
}

/// Whether seat 1 has a shotgun and a key; its health, and its count of items.
fn gear(play: &Play) -> (bool, bool, i32, i32) {
    let player = &play.state().players[1];
    assert_eq!(play.state().body(seat(1)).unwrap().health, player.health);
    (player.owns(Weapon::Shotgun), player.keys[0], player.health, player.score.items)
}

#[test]
fn a_player_who_returns_has_all_they_had_and_a_stranger_has_none_of_it() {
    assert_eq!(gear(&entering(left_with_gear(), Some(Cheat::Return))), (true, true, 101, 1));
    assert_eq!(gear(&entering(left_with_gear(), Some(Cheat::TakeOver))), (false, false, 100, 0));
    // As in recordings from before those commands.
    assert_eq!(gear(&entering(left_with_gear(), None)), (false, false, 100, 1));
}

#[test]
fn a_player_who_returns_after_the_exit_has_their_weapons_but_not_the_old_keys() {
    let tally = || left_with_gear().press(USE).wait(SECOND);
    let during = entering(tally(), Some(Cheat::Return)).skip_tally();
    let after = entering(tally().skip_tally(), Some(Cheat::Return));
    assert_eq!([gear(&during), gear(&after)], [(true, false, 101, 0); 2]);
}

#[test]
fn a_monster_whose_target_leaves_turns_on_someone_else() {
    let mut map = four_starts(hall());
    map.thing(BARON, (900, 256), 180);
    let play = GameSetup::new(&map).players(2).start().wait(SECOND);
    let hunted = |play: &Play| {
        let target = play.things(ThingKind::Baron)[0].target.unwrap();
        play.state().level.thing(target).unwrap().player.unwrap().index()
    };
    let other = 1 - hunted(&play);
    assert_eq!(hunted(&seating(play, &[other]).wait(2 * SECOND)), other);
}

#[test]
fn players_can_join_and_leave_during_the_tally() {
    let play = setup(Mode::Coop, 2).start().press(USE).wait(SECOND);
    let play = seating(play, &[0, 2, 3]).skip_tally();
    assert_eq!(play.state().level.map, MapName::Numbered(2));
    assert_all_have_room(&play, 3);
}

#[test]
fn a_match_goes_on_with_nobody_in_it() {
    let play = (0..SECOND).fold(setup(Mode::Deathmatch, 2).start(), |play, _| seating(play, &[]));
    assert_all_have_room(&seating(play, &[1]), 1);
}

#[test]
fn a_lone_player_needs_their_own_start() {
    let mut map = MapBuilder::new();
    map.add(hall());
    let error = |setup: GameSetup| setup.try_start().err().unwrap();
    assert!(matches!(error(GameSetup::new(&map)), GameError::MissingStart { .. }));
    let deathmatch =
        GameSetup::new(&map).players(2).set(|settings| settings.mode = Mode::Deathmatch);
    assert!(matches!(error(deathmatch), GameError::NoStarts { .. }));
}

pub fn one_minute_match(mode: Mode) -> Play {
    setup(mode, 2).set(|settings| settings.time_limit = Some(1)).start()
}

#[test]
fn a_time_limit_ends_a_deathmatch_to_the_tic() {
    let play = one_minute_match(Mode::Deathmatch).wait(60 * SECOND);
    assert_eq!(play.state().phase, Phase::Level);
    let play = play.wait(1);
    let Phase::Intermission(tally) = &play.state().phase else { panic!("the level goes on") };
    assert_eq!((tally.result.time, tally.kind), (60 * SECOND, TallyKind::Deathmatch));
}

#[test]
fn a_time_limit_does_not_count_pauses_or_apply_to_coop() {
    let pause = TicCommand { buttons: Buttons::PAUSE, ..IDLE };
    let paused = one_minute_match(Mode::AltDeath).hold(pause, 1);
    for play in [paused, one_minute_match(Mode::Coop)] {
        assert_eq!(play.wait(61 * SECOND).state().phase, Phase::Level);
    }
}

/// Player 1 shoots player 2 dead, in a match that ends at `limit` frags.
fn duel(limit: u16) -> Play {
    let mut map = room();
    map.thing(2, (100, 192), 180);
    let setup = GameSetup::new(&map).players(2).set(|settings| {
        (settings.mode, settings.frag_limit) = (Mode::Deathmatch, Some(limit));
    });
    setup.start().until(FIRE, |state| state.players[1].life == Life::Dead).wait(1)
}

#[test]
fn a_frag_limit_ends_the_level_when_it_is_reached() {
    assert_eq!(duel(2).state().phase, Phase::Level);
    let play = duel(1);
    assert!(matches!(play.state().phase, Phase::Intermission(_)));
    assert!(play.events.contains(&EventKind::Death { victim: seat(1), killer: Some(seat(0)) }));

    let play = play.skip_tally().wait(SECOND);
    assert_eq!((&play.state().phase, play.player().score.frags), (&Phase::Level, [0; 8]));
}

#[test]
fn a_player_who_comes_back_keeps_their_frags_and_is_solid() {
    let play = seating(seating(duel(9), &[1]), &[0, 1]);
    assert_eq!(play.player().score.net_frags(Seat::FIRST), 1);
    assert!(play.body().is(ThingFlags::SOLID));
}
