//! What bots do, and refrain from, once they know the way.

use ticlock_sim::tables::Weapon;
use ticlock_sim::{Buttons, Mode, Phase, Seat, TICS_PER_SECOND, TicCommand};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::{Area, MapBuilder};

use crate::bot_match::{BotMatch, Lag, settings};
use crate::scene::*;

const ZOMBIE: i16 = 3004;
const ROCKET_LAUNCHER: i16 = 2003;
const ROCKET_BOX: i16 = 2046;

fn arena() -> MapBuilder {
    let mut map = MapBuilder::new();
    map.add(room(0, 768));
    map.thing(PLAYER_1, (64, 256), 0);
    for at in [(64, 64), (704, 64), (64, 448), (704, 448)] {
        map.thing(DEATHMATCH_START, at, 0);
    }
    map
}

/// A co-op game in which the first player stands still and the second is a bot.
fn with_idle_leader(map: &MapBuilder, lag: Lag) -> BotMatch {
    let mut bot_match = BotMatch::new(&content_of(map), settings(MAP01, Mode::Coop, 2), 1, lag);
    bot_match.bots.remove(0);
    bot_match
}

#[test]
fn bots_leave_exits_alone() {
    let mut map = arena();
    let pad = map.add(Area::rect((352, 224), (416, 288)).heights(0, 320).light(255));
    map.around(pad).special(52);
    map.line((0, 0), (0, 512)).special(11);
    map.thing(SHOTGUN, (384, 256), 0);
    map.thing(SHOTGUN, (20, 256), 0);
    let content = content_of(&map);
    for lag in LAGS {
        let mut bot_match = BotMatch::new(&content, settings(MAP01, Mode::Deathmatch, 1), 1, lag);
        assert!(
            !happens(&mut bot_match, 60, |it| it.game.state().phase != Phase::Level),
            "{lag:?}"
        );
        assert!(first_player(&bot_match).owns(Weapon::Shotgun));
    }
}

#[test]
fn bots_seldom_blow_themselves_up() {
    let mut map = arena();
    map.add(Area::rect((320, 192), (448, 320)).solid());
    for at in [(64, 64), (704, 64), (64, 448), (704, 448)] {
        map.thing(ROCKET_LAUNCHER, at, 0);
        map.thing(ROCKET_BOX, at, 0);
    }
    let content = content_of(&map);
    for lag in LAGS {
        let tally = BotMatch::new(&content, settings(MAP01, Mode::AltDeath, 2), 1, lag).play(300);
        assert!(tally.frags >= 20 && tally.suicides * 8 <= tally.frags, "{lag:?}: {tally:?}");
    }
}

#[test]
fn bots_press_on_through_the_tally_and_play_the_next_map() {
    let mut settings = settings(MAP01, Mode::Deathmatch, 4);
    settings.frag_limit = Some(2);
    let mut bot_match = BotMatch::new(&builtin_with(None), settings, 1, LAGS[3]);
    assert!(happens(&mut bot_match, 120, |it| it.game.state().level.map == MapName::Numbered(2)));
    let frags = bot_match.tally.frags;
    assert!(happens(&mut bot_match, 30, |it| it.tally.frags > frags));
}

#[test]
fn a_bot_presses_nothing_in_a_tallys_first_twelve_seconds() {
    let mut settings = settings(MAP01, Mode::Deathmatch, 4);
    settings.frag_limit = Some(2);
    let mut bot_match = BotMatch::new(&builtin_with(None), settings, 1, Lag::NONE);
    assert!(happens(&mut bot_match, 120, |it| it.game.state().phase != Phase::Level));
    let presses = |it: &BotMatch| {
        it.game.state().present_players().any(|(_, player)| player.command.buttons != Buttons::NONE)
    };
    assert!(!happens(&mut bot_match, 12, presses));
    assert!(happens(&mut bot_match, 2, presses));
}

#[test]
fn team_mates_never_fire_at_each_other() {
    let mut settings = settings(MAP01, Mode::Deathmatch, 3);
    (settings.present[1], settings.house_rules.teams) = (false, true);
    let mut bot_match = BotMatch::new(&content_of(&arena()), settings, 1, Lag::NONE);
    let fires = |it: &BotMatch| it.game.state().players.iter().any(|it| it.command.buttons.fires());
    assert!(!happens(&mut bot_match, 60, fires));
}

#[test]
fn a_large_level_is_learnt_over_many_tics_whoever_else_has_learnt_it() {
    let mut map = MapBuilder::new();
    map.add(Area::rect((0, 0), (4096, 4096)).heights(0, 320));
    map.thing(PLAYER_1, (2048, 2048), 0);
    let content = content_of(&map);
    let tics_before_moving = |bot_match: &mut BotMatch| {
        (0..TICS_PER_SECOND).find(|_| {
            bot_match.tick();
            first_player(bot_match).command != TicCommand::default()
        })
    };
    let mut matches =
        [(); 2].map(|()| BotMatch::new(&content, settings(MAP01, Mode::Coop, 1), 1, Lag::NONE));
    // There are 127 by 127 nodes and a command links 1,024, so the sixteenth is the first to move.
    assert_eq!(matches.each_mut().map(tics_before_moving), [Some(15); 2]);
}

#[test]
fn a_bot_does_not_wait_for_a_door_that_has_shut_for_half_a_minute() {
    const SHUTS_FOR_30_SECONDS: u16 = 16;
    let mut map = MapBuilder::new();
    map.add(room(0, 512));
    map.add(room(528, 1024));
    map.add(Area::rect((512, 192), (528, 320)).heights(0, 64).tag(1));
    let mat = map.add(Area::rect((32, 224), (96, 288)).heights(0, 320).light(255));
    map.around(mat).special(SHUTS_FOR_30_SECONDS).tag(1);
    map.thing(PLAYER_1, (64, 256), 0);
    map.thing(SHOTGUN, (900, 256), 0);
    let settings = settings(MAP01, Mode::Coop, 1);
    let mut bot_match = BotMatch::new(&content_of(&map), settings, 1, Lag::NONE);
    let tally = bot_match.play(25);
    assert!(!first_player(&bot_match).owns(Weapon::Shotgun), "the door was not shut");
    assert!(tally.longest_stay.0 < 8 * TICS_PER_SECOND, "{tally:?}");
}

#[test]
fn in_coop_a_bot_comes_to_its_leader_and_stays() {
    let mut map = MapBuilder::new();
    map.add(room(0, 2048));
    map.add(Area::rect((1000, 0), (1064, 400)).solid());
    map.thing(PLAYER_1, (100, 100), 0);
    map.thing(PLAYER_2, (1900, 100), 0);
    let is_near = |bot_match: &BotMatch| {
        let body = bot_match.game.state().body(bot_match.bots[0].0).unwrap();
        let leader = bot_match.game.state().body(Seat::FIRST).unwrap();
        (body.position - leader.position).length().floor() < 256
    };
    for lag in LAGS {
        let mut bot_match = with_idle_leader(&map, lag);
        assert!(happens(&mut bot_match, 8, is_near), "{lag:?}");
        assert!(!happens(&mut bot_match, 20, |it| !is_near(it)), "{lag:?}");
    }
}

#[test]
fn in_coop_a_bot_kills_monsters_without_hitting_a_friend_in_between() {
    let mut map = MapBuilder::new();
    map.add(room(0, 1024));
    map.thing(PLAYER_2, (200, 256), 0);
    map.thing(SHOTGUN, (200, 256), 0);
    map.thing(PLAYER_1, (350, 256), 0);
    map.thing(ZOMBIE, (800, 256), 0);
    for lag in LAGS {
        let mut bot_match = with_idle_leader(&map, lag);
        let seat = bot_match.bots[0].0;
        let has_killed = happens(&mut bot_match, 20, |bot_match| {
            let bot = &bot_match.game.state().players[seat];
            assert_ne!(first_player(bot_match).attacker, bot.body, "{lag:?}");
            bot.score.kills == 1
        });
        assert!(has_killed, "{lag:?}");
    }
}
