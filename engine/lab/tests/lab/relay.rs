//! Lockstep through a relay.

use ticlock_lab::{Log, Story, Table};

use crate::common::*;

fn missed(log: &Log) -> Vec<bool> {
    log.figures().iter().filter_map(|it| Some(it.missed_percent? > 0.0)).collect()
}

#[test]
fn a_late_player_misses_turns_where_lockstep_would_stall_everybody() {
    let log = lesson("relay", "");
    assert_eq!(missed(&log), [false, false, true]);
    assert!(log.figures()[..2].iter().all(|peer| peer.stalls == 0));
    assert_summary(&log, "same checksum");
    assert!(!saying(&log, "has closed those turns already").is_empty());

    let mesh = lesson("relay", "sync=lockstep");
    assert!(mesh.figures().iter().all(|it| it.stalls > 0) && saying(&mesh, "is away").is_empty());

    let patient = lesson("relay", "turn_grace_ms=250");
    assert_eq!(missed(&patient), [false; 3]);
    let lag = |log: &Log| log.figures()[0].input_delay_ms;
    assert_near(lag(&patient) - lag(&log), 200.0, 5.0);
}

#[test]
fn a_command_is_run_unless_it_missed_its_turn() {
    let log = play("game=hands sync=relay players=2 seconds=5 event:at_ms=0,do=crash,player=2");
    assert_eq!(log.score.unwrap().points, [0, 0]);
    let points = |sync| {
        let mut log = play(&format!("game=hands sync={sync} players=2 seconds=10 jitter_ms=0"));
        log.score.take().unwrap().points
    };
    let [relayed, direct] = ["relay", "lockstep"].map(points);
    assert!(
        relayed[0] > 80 && relayed.iter().zip(direct).all(|(&it, all)| it <= all && all < it + 8)
    );
}

#[test]
fn all_run_the_same_commands_through_loss_a_freeze_and_a_crash() {
    let log = play(
        "sync=relay players=8 seconds=5 loss_percent=20 reorder_percent=10 \
        event:at_ms=900,do=freeze,player=2,for_ms=1000 event:at_ms=2000,do=crash,player=3",
    );
    assert!(log.audit.is_some_and(|audit| audit.tics > 150 && audit.first_difference.is_none()));
    assert!(log.figures()[1].tics > 140 && !saying(&log, "because it has stopped").is_empty());
    let read = Log::from_json(&log.to_json()).unwrap();
    assert!(Story::of(&read).report().contains("Missed %"));
    assert!(Table::of(&read.figures()).to_string().lines().last().unwrap().starts_with("Relay"));
}
