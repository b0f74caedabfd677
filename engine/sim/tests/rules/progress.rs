//! Exits, secret exits and finales.

use ticlock_sim::*;
use ticlock_wad_tools::MapName;

use crate::setup::number::*;
use crate::setup::{GameSetup, *};

fn map(name: &str) -> MapName {
    name.parse().unwrap()
}

/// Presses the exit switch of the first of these maps.
pub fn leave(maps: &[&str], switch: u16) -> Play {
    let exit = switch_room(hall(), switch);
    let first = GameSetup::on(map(maps[0]), &exit);
    maps[1..].iter().fold(first, |setup, name| setup.and(map(name), &exit)).start().press(USE)
}

/// Presses on through the tally and any page of story.
pub fn read_on(play: Play) -> Play {
    play.skip_tally().until(FIRE, |state| state.phase == Phase::Level)
}

fn finale(play: &Play) -> Option<Finale> {
    match play.state().phase {
        Phase::Finale(finale) => Some(finale),
        _ => None,
    }
}

#[track_caller]
fn assert_leads(from: &str, switch: u16, to: &str) {
    // Any other choice would wrap round to the first map.
    let first = if from.starts_with("MAP") { "MAP01" } else { "E1M1" };
    assert_ne!(to, first, "a wrong choice would lead there too");
    let play = read_on(leave(&[from, to, first], switch));
    assert_eq!(play.state().level.map, map(to), "from {from}");
}

#[test]
fn doom_2_has_two_secret_levels_that_return_to_map16() {
    assert_leads("MAP15", EXIT_SWITCH, "MAP16");
    assert_leads("MAP15", SECRET_EXIT_SWITCH, "MAP31");
    assert_leads("MAP31", SECRET_EXIT_SWITCH, "MAP32");
    assert_leads("MAP31", EXIT_SWITCH, "MAP16");
    assert_leads("MAP32", EXIT_SWITCH, "MAP16");
}

#[test]
fn without_map31_a_secret_exit_is_a_plain_one() {
    assert_leads("MAP15", SECRET_EXIT_SWITCH, "MAP16");
}

/// Leaves MAP01 by its exit, and MAP02 by a secret exit that has nowhere to go.
pub fn take_a_stray_secret_exit() -> Play {
    let secret = switch_room(hall(), SECRET_EXIT_SWITCH);
    let setup = GameSetup::new(&switch_room(hall(), EXIT_SWITCH));
    let setup = ["MAP02", "MAP03", "MAP31"].iter().fold(setup, |s, name| s.and(map(name), &secret));
    setup.start().press(USE).skip_tally().press(USE).skip_tally()
}

#[test]
fn a_secret_exit_on_any_other_map_starts_that_map_again() {
    assert_eq!(take_a_stray_secret_exit().state().level.map, map("MAP02"));
}

#[test]
fn each_episodes_secret_level_returns_to_its_own_place() {
    assert_leads("E1M3", SECRET_EXIT_SWITCH, "E1M9");
    assert_leads("E3M2", SECRET_EXIT_SWITCH, "E3M9");
    for (secret, next) in [("E1M9", "E1M4"), ("E2M9", "E2M6"), ("E3M9", "E3M7"), ("E4M9", "E4M3")] {
        assert_leads(secret, EXIT_SWITCH, next);
    }
}

#[test]
fn when_the_maps_run_out_the_first_comes_round_again() {
    assert_eq!(read_on(leave(&["MAP02", "MAP01"], EXIT_SWITCH)).state().level.map, MAP01);
}

#[test]
fn doom_2_tells_its_story_after_four_maps_and_two_secret_exits() {
    let stories = |switch| {
        let has_story = |number: &u8| {
            finale(&leave(&[&format!("MAP{number:02}"), "MAP31"], switch).skip_tally()).is_some()
        };
        (1..=32).filter(has_story).collect::<Vec<_>>()
    };
    assert_eq!(stories(EXIT_SWITCH), [6, 11, 20, 30]);
    assert_eq!(stories(SECRET_EXIT_SWITCH), [6, 11, 15, 20, 30, 31]);
}

#[test]
fn a_page_of_story_cannot_be_turned_for_50_tics() {
    let play = leave(&["MAP06", "MAP07"], EXIT_SWITCH).skip_tally().hold(FIRE, 52);
    assert!(finale(&play).is_some());
    assert_eq!(play.wait(1).state().phase, Phase::Level);
}

#[test]
fn a_leavers_held_button_turns_the_page_even_in_a_game_entered_later() {
    let exit = switch_room(hall(), EXIT_SWITCH);
    let setup =
        GameSetup::on(map("MAP05"), &exit).and(map("MAP06"), &exit).and(map("MAP07"), &exit);
    let mut play = setup.players(2).start();
    for last_words in [FIRE, TicCommand { cheat: Some(Cheat::Abandon), ..IDLE }] {
        let mut commands = play.commands(IDLE);
        commands[seat(1)] = Some(last_words);
        play.tick(commands).unwrap();
    }
    let mut play = play.press(USE).skip_tally();
    let entry = play.events.iter().find_map(|event| match event {
        EventKind::Entering(entry) => Some(entry),
        _ => None,
    });
    let content = play.game.content().clone();
    play.game = Game::enter(content, play.setup.settings, entry.unwrap()).unwrap();

    let play = play.press(USE).skip_tally();
    assert!(finale(&play).is_some());
    assert_eq!(play.wait(2 * SECOND).state().level.map, map("MAP07"));
}

#[test]
fn map30_ends_with_the_cast_call_for_ever() {
    let play = leave(&["MAP30", "MAP31"], EXIT_SWITCH).skip_tally().wait(100);
    assert_eq!(finale(&play).unwrap().cast_since, None);
    assert_eq!(finale(&play.hold(FIRE, 10 * SECOND)).unwrap().cast_since, Some(100));
}

#[test]
fn an_episode_ends_with_no_tally_and_leads_nowhere() {
    let play = leave(&["E2M8", "E2M9", "E3M1"], EXIT_SWITCH).wait(1);
    assert_eq!(finale(&play).unwrap().after, map("E2M8"));
    assert_eq!(finale(&play.hold(FIRE, 10 * SECOND)).unwrap().next, None);
}

#[test]
fn weapons_carry_over_to_the_next_level_and_keys_and_powers_do_not() {
    let cheat = |cheat| TicCommand { cheat: Some(cheat), ..IDLE };
    let play = GameSetup::new(&switch_room(hall(), EXIT_SWITCH)).start();
    let play = play.press(cheat(Cheat::ArsenalAndKeys)).press(cheat(Cheat::Power(Power::Berserk)));
    let player = *play.press(USE).skip_tally().player();
    assert_eq!((player.armor, player.weapons), (200, [true; 9]));
    assert_eq!((player.keys, player.powers), ([false; Key::COUNT], [0; Power::COUNT]));
}
