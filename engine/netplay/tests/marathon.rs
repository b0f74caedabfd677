//! Long matches between bots, on a simulated link that loses packets.

use std::time::Duration;

use ticlock_net::sim::{Conditions, Match};
use ticlock_net::{ClassicRules, Ending, RollbackRules, Rules, SyncMode};
use ticlock_netplay::{BotPilot, MatchSetup, NetGame};
use ticlock_sim::{Content, GameVersion, Mode, Patches, Settings, TICS_PER_SECOND};
use ticlock_wad_tools::{MapName, WadStack, builtin};

/// Besides the history, room for a buffer to double now and then. A byte kept for every tic is more.
const ALLOWED_GROWTH_BYTES: i64 = 48_000;
/// For each peer: the packed commands, and what it takes to index a block of them.
const HISTORY_BYTES_PER_HOUR: i64 = 1_000_000;
const INDEX_BYTES_PER_TIC: f64 = 0.3;
const WARM_UP_TICS: u32 = 5 * 60 * TICS_PER_SECOND;

/// Packets count tics in 16 bits, which wrap after 31 minutes, and milliseconds in 16 too.
#[test]
fn a_match_holds_its_memory_and_its_sync_past_the_wrap_of_the_tics_in_packets() {
    play(SyncMode::Lockstep, 35);
}

#[test]
#[ignore = "needs minutes, or a release build"]
fn an_eight_hour_match_holds_its_memory_and_its_sync() {
    play(SyncMode::Lockstep, 8 * 60);
}

#[test]
#[ignore = "needs minutes, or a release build"]
fn the_other_sync_modes_get_past_the_wrap_too() {
    play(SyncMode::Rollback(RollbackRules::default()), 35);
    play(SyncMode::Classic(ClassicRules::default()), 35);
}

/// One level throughout, so that nothing is freed by leaving it.
fn play(sync: SyncMode, minutes: u32) {
    let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default()).unwrap();
    let mut settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(2);
    settings.mode = Mode::AltDeath;
    let new_game = |node| {
        let pilot = Box::new(BotPilot::new(node as u64));
        NetGame::new(content.clone(), &MatchSetup::new(settings), pilot).unwrap()
    };
    let (mut rules, tics) = (Rules::default(), minutes * 60 * TICS_PER_SECOND);
    (rules.sync, rules.tic_limit) = (sync, Some(tics));
    let link = Conditions::round_trip(Duration::from_millis(40)).with_loss(0.02);
    let mut game = Match::gather(1, link, rules, 2, new_game).unwrap();

    run_until_tic(&mut game, WARM_UP_TICS);
    let last_minute = tics - 60 * TICS_PER_SECOND;
    let history = |game: &Match<NetGame>| game.nodes[0].peer.stats().history_bytes as i64;
    let history_before = history(&game);
    let growth =
        allocation_counter::measure(|| run_until_tic(&mut game, last_minute)).bytes_current;
    let index = (f64::from(last_minute - WARM_UP_TICS) * INDEX_BYTES_PER_TIC) as i64;
    let rest = growth - 2 * (history(&game) - history_before + index);
    println!("{sync:?}: grew by {growth} bytes in {minutes} minutes; history {}", history(&game));
    assert!(history(&game) < HISTORY_BYTES_PER_HOUR * i64::from(minutes) / 60);
    assert!(rest < ALLOWED_GROWTH_BYTES, "{sync:?} grew by {rest} bytes besides the history");

    assert!(game.run_to_end(Duration::from_secs(600)));
    for node in &game.nodes {
        let (stats, state) = (node.peer.stats(), node.game.confirmed().state());
        assert_eq!((node.ending(), stats.tics, stats.desyncs), (Some(&Ending::Finished), tics, 0));
        assert!(state == game.nodes[0].game.confirmed().state());
        let frags = state.present_players().map(|(seat, player)| player.score.net_frags(seat));
        assert!(frags.sum::<i32>() > minutes as i32, "the bots stopped fighting");
    }
}

/// Takes the game's events as they come, as a window would.
fn run_until_tic(game: &mut Match<NetGame>, tic: u32) {
    while game.nodes[0].game.confirmed().state().tic < tic {
        game.run_for(Duration::from_secs(1));
        for node in &mut game.nodes {
            assert_eq!(node.ending(), None);
            node.game.take_events().for_each(drop);
        }
    }
}
