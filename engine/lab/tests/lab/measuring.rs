use std::time::Duration;

use ticlock_demos::{Playback, Recording};
use ticlock_lab::{Column, Comparison, Inputs, Scenario, Story, Sweep, SyncTest, Trial};
use ticlock_netplay::Pilot;
use ticlock_sim::{Game, GameVersion, Mode, Settings, TicCommands};
use ticlock_wad_tools::MapName;

use crate::common::*;

/// Tics per second that the 1997 code reaches: round trip, loss, then 2 and 4 players, each
/// without and with extratics.
const ORIGINAL: [(u32, u32, [f64; 4]); 6] = [
    (0, 0, [35.0, 35.0, 35.0, 35.0]),
    (100, 0, [34.9, 35.0, 34.1, 35.0]),
    (200, 0, [28.7, 31.0, 21.1, 27.7]),
    (100, 5, [29.6, 34.5, 21.4, 32.7]),
    (200, 10, [17.7, 27.2, 12.0, 19.7]),
    (200, 25, [11.6, 18.1, 7.1, 10.1]),
];

#[test]
#[ignore = "needs a minute, to play 72 matches"]
fn classic_speed_is_within_fifteen_percent_of_the_original_code() {
    for (round_trip, loss, speeds) in ORIGINAL {
        print!("| {round_trip} ms, {loss} % |");
        for ((players, extratics), original) in
            [(2, 0), (2, 1), (4, 0), (4, 1)].into_iter().zip(speeds)
        {
            let speed = |seed| {
                let link = format!("round_trip_ms={round_trip} loss_percent={loss} seed={seed}");
                let log =
                    play(&format!("sync=classic players={players} extratics={extratics} {link}"));
                log.figures()[0].tics_per_second
            };
            let ours = (1..=3).map(speed).sum::<f64>() / 3.0;
            print!(" {ours:.1} ({original:.1}) |");
            assert_near(ours / original, 1.0, 0.15);
        }
        println!();
    }
}

#[test]
fn the_same_seed_gives_the_same_bytes_and_another_does_not() {
    let report = |seed| {
        let log = play(&format!("seconds=2 loss_percent=10 sync=rollback seed={seed}"));
        (Story::of(&log).report(), log.pcap())
    };
    assert!(report(1) == report(1));
    assert!(report(1).1 != report(2).1);
}

#[test]
fn every_model_plays_the_very_same_game() {
    let state_at_tic_70 = |model: &str| {
        let scenario = changed(Scenario::default(), &format!("sync={model} loss_percent=5"));
        let inputs = Inputs::new(&scenario, &CONTENT).unwrap();
        let mut trial = Trial::new(&scenario, &CONTENT, |_| Box::new(inputs.clone())).unwrap();
        for ms in 0..60_000 {
            trial.run_until(Duration::from_millis(ms));
            if trial.screen(0).state().tic == 70 {
                break;
            }
        }
        trial.screen(0).state().clone()
    };
    let reference = state_at_tic_70("stop-and-wait");
    assert_eq!(reference.tic, 70);
    assert!(state_at_tic_70("lockstep") == reference);
    assert!(state_at_tic_70("commit-reveal") == reference);
}

#[test]
fn one_command_hides_57_ms_and_five_hide_150_unless_there_is_jitter() {
    let speed = |changes: &str| play(&format!("seconds=15 {changes}")).figures()[0].tics_per_second;
    for (model, hidden, beyond) in [("stop-and-wait", 56, 66), ("classic", 150, 180)] {
        let [near, far] = [hidden, beyond]
            .map(|ms| speed(&format!("sync={model} jitter_ms=0 round_trip_ms={ms}")));
        assert!(near > 34.7 && far < 33.0, "{model}: {near} and {far}");
    }
    assert!(speed("sync=classic round_trip_ms=100") < 34.0);
}

#[test]
fn a_comparison_ranks_the_models_as_theory_does() {
    let base = changed(Scenario::default(), "players=2 seconds=10 round_trip_ms=200");
    let sweep = Sweep::parse("loss=0,10").unwrap();
    let results = Comparison::run(&base, &sweep, Comparison::USUAL_MODELS, &CONTENT).unwrap();
    let lossy: Vec<_> = results.outcomes[6..].iter().map(|it| &it.peers[0]).collect();
    let [stop_and_wait, classic, lockstep, rollback, tcp, relay] = lossy[..] else { panic!() };
    assert!([stop_and_wait, classic, lockstep].is_sorted_by_key(|it| it.tics_per_second));
    assert!([rollback, lockstep, tcp].is_sorted_by_key(|it| it.input_delay_ms));
    assert!(relay.missed_percent.unwrap() > 2.0 && relay.packets_sent < classic.packets_sent / 3);
    assert!(results.table().to_string().contains("Missed %"));
    assert_eq!(results.csv().lines().count(), 13);
    assert!(results.csv().starts_with("loss_percent,model,tics_per_second,"));
    // Each of the six models has a line in three charts and in the legend.
    assert_eq!(results.plot().matches("<path class=\"line ").count(), 6 * 4);
}

#[test]
fn the_manuals_comparison_is_what_the_lab_measures() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/lockstep.md");
    let page = std::fs::read_to_string(page).unwrap();
    let base = changed(Scenario::default(), "seconds=20 loss_percent=2");
    let sweep = Sweep::parse("delay=200").unwrap();
    let results = Comparison::run(&base, &sweep, Comparison::USUAL_MODELS, &CONTENT).unwrap();
    for outcome in results.outcomes {
        let [speed, lag] = ["tics_per_second", "input_delay_ms"]
            .map(|key| outcome.mean(&Column::named(key).unwrap()));
        let row = format!("| `{}` | {speed:.0} | {lag:.0} |", outcome.model);
        assert!(page.contains(&row), "{row}");
    }
}

#[test]
fn a_link_group_changes_only_its_own_paths() {
    let log = play("seconds=1 round_trip_ms=20 jitter_ms=0 link:from=1,to=3,round_trip_ms=200");
    for packet in &log.packets {
        let is_far = matches!((packet.from, packet.to), (0, 2) | (2, 0));
        assert_eq!(packet.due - packet.sent, if is_far { 100_000 } else { 10_000 });
    }
}

#[test]
fn bursts_lose_the_same_share_in_longer_runs() {
    let mean_run = |burst| {
        let log = play(&format!("players=2 seconds=30 loss_percent=10 burst={burst}"));
        let lost: Vec<_> =
            log.packets.iter().filter(|it| it.from == 0).map(|it| it.fate.is_loss()).collect();
        let runs = lost.chunk_by(|one, other| one == other).filter(|run| run[0]).count();
        let total = lost.iter().filter(|&&lost| lost).count() as f64;
        assert_near(total / lost.len() as f64, 0.1, 0.06);
        total / runs as f64
    };
    assert!(mean_run(1) < 1.5 && mean_run(5) > 3.0);
}

#[test]
fn a_heavy_loss_keeps_its_share_though_the_bursts_asked_for_are_too_short() {
    let log = play("seconds=3 event:at_ms=1000,do=change,from=1,loss_percent=90,burst=2");
    let sent: Vec<_> =
        log.packets.iter().filter(|it| it.from == 0 && it.sent > 1_000_000).collect();
    let lost = sent.iter().filter(|packet| packet.fate.is_loss()).count();
    assert_near(lost as f64 / sent.len() as f64, 0.9, 0.07);
}

#[test]
fn a_cut_link_is_routed_around_and_a_freeze_stalls_everybody() {
    let log = play("players=3 seconds=4 event:at_ms=1000,do=cut,from=1,to=2");
    assert!(!saying(&log, "Brown sends Indigo a relayed").is_empty());
    assert!(log.figures().iter().all(|peer| peer.tics > 110));
    let log = play("players=3 seconds=4 event:at_ms=1000,do=freeze,player=3,for_ms=700");
    log.figures().iter().for_each(|peer| assert_near(peer.longest_stall_ms, 700.0, 100.0));
}

#[test]
fn a_gap_that_reordering_caused_is_not_blamed_on_loss() {
    let log = play("players=2 seconds=5 sync=classic jitter_ms=0 reorder_percent=3");
    assert!(!saying(&log, "has overtaken").is_empty() && saying(&log, "is lost.").is_empty());
}

#[test]
fn a_stall_that_never_ends_counts() {
    let log = play("players=2 seconds=2 event:at_ms=1000,do=crash,player=2");
    assert!(log.figures()[0].longest_stall_ms > 850.0 && log.figures()[0].tics_per_second < 20.0);
}

#[test]
fn a_network_that_delivers_nothing_gives_figures_and_a_report() {
    let log = play("seconds=15 loss_percent=100");
    assert!(log.figures().iter().all(|peer| peer.tics_per_second.is_finite()));
    assert!(!saying(&log, "never got in").is_empty());
    assert!(Story::of(&log).report().contains(&log.setup));
}

fn bots_playback(tics: u32) -> Playback {
    let mut settings = Settings::new(GameVersion::Doom19, MapName::Numbered(1)).with_players(4);
    (settings.mode, settings.no_monsters) = (Mode::AltDeath, true);
    let mut inputs = Inputs::new(&Scenario::default(), &CONTENT).unwrap();
    let game = Game::new(CONTENT.clone(), settings).unwrap();
    let mut recording = Recording::new(settings, settings.console);
    for tic in 0..tics {
        let mut commands = TicCommands::default();
        settings.players().for_each(|seat| commands[seat] = Some(inputs.command(&game, seat, tic)));
        recording.script.push(&commands);
    }
    Playback::new(recording, CONTENT.clone(), None).unwrap()
}

#[test]
fn the_sync_test_passes_the_real_game_and_names_a_flipped_field() {
    let mut test = SyncTest::new(7);
    let report = test.run(&mut bots_playback(300)).unwrap();
    assert_eq!((report.tics, report.tics_rerun, report.mismatch), (300, 300 * 7 - 21, None));

    test.flip_at = Some(100);
    let mismatch = test.run(&mut bots_playback(300)).unwrap().mismatch.unwrap();
    assert_eq!((mismatch.tic, mismatch.rolled_back_to), (100, 94));
    assert_eq!(mismatch.differences[0].to_string(), "player 1: score.secrets is 0 or 1");
}

#[test]
fn one_peer_can_keep_the_automatic_input_delay() {
    let log = play("players=2 seconds=5 input_delay=20 peer:player=2,input_delay=auto");
    let [fixed, automatic] = [0, 1].map(|lane| log.figures()[lane].input_delay_ms);
    assert!(fixed > 500.0 && automatic < fixed - 100.0, "{fixed} and {automatic}");
}
