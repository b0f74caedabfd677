//! Whole deathmatches.

use std::sync::Arc;

use ticlock_bot::{Bot, Prowess};
use ticlock_sim::{Content, Mode, Patches, Seat, Standings, TICS_PER_SECOND};
use ticlock_wad_tools::{MapName, SearchPath, Wad, WadStack};

use crate::bot_match::{BotMatch, Lag, settings};
use crate::scene::*;

#[track_caller]
fn assert_lively_on_every_map(content: &Arc<Content>, mode: Mode, lag: Lag) {
    for map in content.wads().maps() {
        let mut bot_match = BotMatch::new(content, settings(map, mode, 4), 1, lag);
        let tally = bot_match.play(120);
        let story = format!("{map} with {lag:?}: {tally:?}");
        assert!(tally.frags >= 12, "{story}");
        assert!(4 * (tally.suicides + tally.accidents) <= tally.frags, "{story}");
        assert!(tally.longest_stay.0 < 15 * TICS_PER_SECOND, "{story}");
        assert_eq!(bot_match.game.state().level.time, 120 * TICS_PER_SECOND, "{story} was left");
    }
}

#[test]
fn bots_keep_moving_and_fragging_on_the_builtin_maps_whatever_the_lag() {
    let content = builtin_with(None);
    for lag in LAGS {
        assert_lively_on_every_map(&content, Mode::Deathmatch, lag);
    }
}

#[test]
#[ignore = "needs FreeDM"]
fn bots_keep_moving_and_fragging_on_every_freedm_map() {
    let iwad = Wad::open(SearchPath::from_system().find_wad("freedm.wad").unwrap()).unwrap();
    let content = Content::new(WadStack::new(iwad, []), Patches::default()).unwrap();
    assert_lively_on_every_map(&content, Mode::Deathmatch, Lag::NONE);
    assert_lively_on_every_map(&content, Mode::AltDeath, LAGS[2]);
}

/// They have pillars a player's width apart, bars that rise behind a door, a door that shuts for
/// half a minute, and a platform that stops.
#[test]
#[ignore = "needs Freedoom and FreeDM"]
fn bots_do_not_wait_at_what_will_not_let_them_by() {
    for (iwad, map) in [("freedoom2.wad", 8), ("freedoom2.wad", 9), ("freedm.wad", 4)] {
        let iwad = Wad::open(SearchPath::from_system().find_wad(iwad).unwrap()).unwrap();
        let content = Content::new(WadStack::new(iwad, []), Patches::default()).unwrap();
        let mut settings = settings(MapName::Numbered(map), Mode::Deathmatch, 4);
        settings.no_monsters = true;
        for seed in 1..=3 {
            let tally = BotMatch::new(&content, settings, seed, Lag::NONE).play(300);
            assert!(tally.longest_stay.0 < 10 * TICS_PER_SECOND, "map {map}: {tally:?}");
        }
    }
}

#[test]
fn teams_of_bots_fight_each_other_and_seldom_hit_their_own() {
    let content = builtin_with(None);
    let mut settings = settings(MAP01, Mode::Deathmatch, 6);
    settings.house_rules.teams = true;
    for lag in LAGS {
        let mut bot_match = BotMatch::new(&content, settings, 1, lag);
        let tally = bot_match.play(120);
        let state = bot_match.game.state();
        let mates_killed = state.present_players().flat_map(|(seat, player)| {
            let mates = Seat::all().filter(move |&other| settings.are_allies(seat, other));
            mates.map(|mate| player.score.frags[mate])
        });
        let mates_killed: i32 = mates_killed.sum();
        assert!(mates_killed * 20 <= tally.frags as i32, "{lag:?}: {mates_killed}, {tally:?}");
        let scores = Standings::of(state).team_scores().unwrap();
        assert!(scores.iter().all(|&(_, score)| score >= 10), "{lag:?}: {scores:?}");
    }
}

#[test]
#[ignore = "needs Freedoom"]
fn bots_in_coop_kill_monsters_on_every_freedoom_map() {
    let iwad = Wad::open(SearchPath::from_system().find_wad("freedoom2.wad").unwrap()).unwrap();
    let content = Content::new(WadStack::new(iwad, []), Patches::default()).unwrap();
    for map in content.wads().maps() {
        let mut bot_match = BotMatch::new(&content, settings(map, Mode::Coop, 3), 1, LAGS[1]);
        let has_killed = |bot_match: &BotMatch| {
            bot_match.game.state().present_players().any(|(_, player)| player.score.kills > 0)
        };
        assert!(happens(&mut bot_match, 90, has_killed), "{map}: {:?}", bot_match.tally);
    }
}

#[test]
fn a_seed_decides_the_match_whether_or_not_the_level_was_already_studied() {
    let outcome = |content: &Arc<Content>, seed| {
        let mut bot_match =
            BotMatch::new(content, settings(MAP01, Mode::AltDeath, 4), seed, LAGS[1]);
        bot_match.play(30);
        bot_match
    };
    let content = builtin_with(None);
    let first = outcome(&content, 1);
    assert_eq!(first.game.state(), outcome(&content, 1).game.state());
    assert_eq!(first.game.state(), outcome(&builtin_with(None), 1).game.state());
    assert_ne!(first.game.state(), outcome(&content, 2).game.state());
}

#[test]
fn commands_fit_in_a_demo_and_are_no_faster_than_running() {
    let mut bot_match =
        BotMatch::new(&builtin_with(None), settings(MAP01, Mode::AltDeath, 4), 1, LAGS[1]);
    for _ in 0..30 * TICS_PER_SECOND {
        bot_match.tick();
        for (_, player) in bot_match.game.state().present_players() {
            let command = player.command;
            assert_eq!((command.turn % 256, command.cheat), (0, None));
            assert!(command.forward.abs() <= 50 && command.side.abs() <= 40, "{command:?}");
        }
    }
}

#[test]
fn each_prowess_beats_the_one_below_but_not_every_time() {
    let content = builtin_with(None);
    for pair in [Prowess::Novice, Prowess::Regular, Prowess::Veteran].windows(2) {
        let mut bot_match =
            BotMatch::new(&content, settings(MAP01, Mode::Deathmatch, 2), 1, Lag::NONE);
        for ((seat, bot), &prowess) in bot_match.bots.iter_mut().zip(pair) {
            *bot = Bot::new(*seat, 1).with_prowess(prowess);
        }
        bot_match.play(900);
        let [worse, better] = [0, 1].map(|index| {
            let seat = bot_match.bots[index].0;
            bot_match.game.state().players[seat].score.net_frags(seat)
        });
        assert!(0 < worse && worse < better, "{pair:?}: {worse} to {better}");
    }
}
