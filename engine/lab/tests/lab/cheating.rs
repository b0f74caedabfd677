//! The lessons on cheating, held to their questions and answers.

use ticlock_lab::Log;
use ticlock_lab::log::What;

use crate::common::*;

/// The share of its searches in which Indigo finds the hidden rival.
fn found(log: &Log) -> f64 {
    let searches = doings(log, 1).filter_map(|what| match what {
        What::Spied { distance, .. } => Some(f64::from(u8::from(distance.is_some()))),
        _ => None,
    });
    assert!(searches.clone().count() > 30);
    searches.clone().sum::<f64>() / searches.count() as f64
}

fn won(log: &Log, lane: usize) -> f64 {
    let score = log.score.as_ref().unwrap();
    assert!(score.rounds > 50);
    f64::from(score.points[lane]) / f64::from(score.rounds)
}

#[test]
fn seeing_everything_leaves_no_trace_and_only_a_server_stops_it() {
    let log = lesson("see-all", "");
    assert_eq!([found(&log), found(&lesson("see-all", "sync=commit-reveal"))], [1.0; 2]);
    assert!(log.packets == turned("see-all", "peer2.cheat=none").packets);
    assert!(found(&lesson("see-all", "sync=server")) < 0.3);
    assert!(found(&lesson("see-all", "sync=server relevance=off")) > 0.95);
    assert_eq!([0, 1].map(|lane| trial("see-all", "").sees_everything(lane)), [false, true]);
}

#[test]
fn looking_ahead_wins_every_round_until_there_are_commitments() {
    for network in ["", "loss_percent=20 jitter_ms=25"] {
        assert_eq!(won(&lesson("look-ahead", network), 1), 1.0);
        let bound = lesson("look-ahead", &format!("commitments=on {network}"));
        assert_near(won(&bound, 1), 1.0 / 3.0, 0.08);
        assert_summary(&bound, "saw them first in 0.");
    }
}

#[test]
fn commitments_halve_an_honest_games_speed() {
    let speed = |switch| {
        let log = turned("look-ahead", &format!("peer2.cheat=none commitments={switch}"));
        log.figures()[0].tics_per_second
    };
    assert_near(speed("on") / speed("off"), 0.5, 0.02);
}

#[test]
fn revealing_another_command_is_caught_only_with_commitments() {
    let caught = turned("look-ahead", "peer2.cheat=renege commitments=on");
    assert_eq!(saying(&caught, "Green catches Indigo cheating").len(), 1);
    assert!(caught.score.unwrap().rounds < 45);
    let free = turned("look-ahead", "peer2.cheat=renege");
    assert!(saying(&free, "catches").is_empty() && won(&free, 1) > 0.85);
}

#[test]
fn no_honest_player_is_accused_however_bad_the_network() {
    let network = "loss_percent=30 reorder_percent=20 duplicate_percent=20 corrupt_percent=10";
    let log = play(&format!("game=hands sync=commit-reveal players=5 seconds=30 {network}"));
    assert!(saying(&log, "catches").is_empty());
    assert!(log.audit.is_some_and(|audit| audit.tics > 80 && audit.first_difference.is_none()));
}
