//! The client and server models. Each test of a lesson holds it to its text.

use ticlock_lab::log::{Content, What};
use ticlock_lab::{Column, Comparison, Inputs, Log, Scenario, Story, Sweep, Table, Trial};
use ticlock_sim::tables::ThingFlags;

use crate::common::*;

/// A column's mean over the players.
fn mean(log: &Log, key: &str) -> f64 {
    let column = Column::named(key).unwrap();
    let players = log.figures().into_iter().take(log.server().unwrap_or(usize::MAX));
    let values = Vec::from_iter(players.map(|it| (column.value)(&it)).filter(|it| !it.is_nan()));
    values.iter().sum::<f64>() / values.len() as f64
}

#[track_caller]
fn assert_exceeds(key: &str, more: &Log, factor: f64, less: &Log) {
    let (more, less) = (mean(more, key), mean(less, key));
    assert!(more > factor * less, "{key}: {more} is not over {factor} times {less}");
}

const DOWN: &str = "bytes_received_per_second";

#[test]
fn snapshots_cost_bytes_and_a_round_trip() {
    let log = lesson("snapshots", "");
    assert_exceeds(DOWN, &log, 10.0, &lesson("snapshots", "sync=lockstep"));
    assert_near(mean(&log, DOWN) / mean(&lesson("snapshots", "snapshot_rate=10"), DOWN), 2.0, 0.2);
    assert!(mean(&log, "input_delay_ms") > 100.0);
}

#[test]
fn deltas_save_bytes_and_a_lost_one_is_not_sent_again() {
    let log = lesson("deltas", "");
    assert_exceeds(DOWN, &lesson("deltas", "deltas=off"), 4.0, &log);
    assert_eq!(saying(&log, "will never be sent again").len(), 2);
    let tics = log.packets.iter().filter_map(|packet| match packet.content {
        Content::Snapshot { tic, .. } if packet.to == 0 => Some(tic),
        _ => None,
    });
    assert!(tics.is_sorted_by(|one, next| one < next));
}

#[test]
fn prediction_has_no_input_delay_and_some_corrections() {
    let log = lesson("prediction", "");
    assert_eq!(mean(&log, "input_delay_ms"), 0.0);
    assert!(!saying(&log, "its prediction was out").is_empty());
    let off = lesson("prediction", "prediction=off");
    assert!(mean(&off, "input_delay_ms") > 200.0 && mean(&off, "corrections") == 0.0);
}

#[test]
fn interpolation_trades_view_delay_for_smoothness() {
    let (on, off) = (lesson("interpolation", ""), lesson("interpolation", "interpolation=off"));
    assert_exceeds("jerk", &off, 3.0, &on);
    assert_exceeds("view_delay_ms", &on, 1.5, &off);
    assert_near(mean(&on, "view_delay_ms") - mean(&off, "view_delay_ms"), 100.0, 20.0);
}

#[test]
fn dead_reckoning_trades_error_for_updates() {
    let (on, off) = (lesson("dead-reckoning", ""), lesson("dead-reckoning", "dead_reckoning=off"));
    assert_exceeds("updates_per_second", &off, 1.7, &on);
    assert_exceeds("position_error", &on, 2.0, &off);
    assert!(mean(&off, "position_error") < 0.1 && saying(&off, "course").is_empty());
    let (_, rows) = opening(&on);
    assert_eq!((rows[1][0].as_str(), rows[1][1] == rows[1][2]), ("Position now", false));
    for what in doings(&on, 4) {
        if let What::Steered(change) = what {
            assert_eq!(change.cause == ticlock_statesync::Cause::Strayed, change.error > 16);
        }
    }
}

#[test]
fn more_shots_hit_with_lag_compensation() {
    let off = lesson("lag-compensation", "lag_compensation=off");
    let on = lesson("lag-compensation", "");
    assert_exceeds("hit_percent", &on, 1.5, &off);
    assert!(mean(&on, "hits_behind_cover") > 0.0 && mean(&off, "hits_behind_cover") == 0.0);
    let shots = |log: &Log| log.clients.iter().map(|it| it.shots as usize).sum::<usize>();
    assert_eq!(saying(&on, "rewinds the targets").len(), shots(&on));
    assert_eq!(saying(&off, "though it was aimed at").len(), shots(&off));
    assert_eq!(opening(&on).1[3], ["In sight", "yes", "no"]);
}

#[test]
fn the_budget_holds_and_relevance_keeps_secrets() {
    let log = lesson("budget", "");
    assert!(log.clients.iter().all(|client| client.bytes_down <= 12_000));
    let free = lesson("budget", "budget=off");
    assert_near(mean(&free, DOWN) / mean(&log, DOWN), 3.0, 0.5);
    assert_exceeds("position_error", &log, 10.0, &free);
    assert!(opening(&log).1.len() > 2 && !Story::of(&free).summary().contains("budget"));
    assert!(!doings(&free, 4).any(|what| matches!(what, What::LeftOut(_))));
    assert_exceeds("hidden_known_percent", &lesson("budget", "relevance=off"), 3.0, &log);
}

#[test]
fn sending_things_once_saves_updates() {
    let updates = |changes| mean(&lesson("sent-once", changes), "updates_per_second");
    let [both, resent, effects] = ["", "send_once=off", "local_effects=off"].map(updates);
    assert!(resent > 3.0 * both && (1.1..2.0).contains(&(effects / both)));
}

#[test]
fn eight_clients_and_a_server_fit_in_a_log_a_report_and_a_diagram() {
    let log =
        play("sync=server players=8 seconds=2 loss_percent=10 event:at_ms=900,do=crash,player=2");
    let read = Log::from_json(&log.to_json()).unwrap();
    assert_eq!((read.server(), &read.entries), (Some(8), &log.entries));
    let story = Story::of(&read);
    assert!(story.report().contains("View ms") && story.diagram(0..500_000).contains("Server"));
    assert!(Table::of(&read.figures()).to_string().lines().last().unwrap().starts_with("Server"));
}

#[test]
fn a_comparison_sets_clients_beside_peers_and_leaves_the_server_out() {
    let (base, sweep) = (changed(Scenario::default(), "seconds=2"), Sweep::parse("players=2,3"));
    let comparison =
        Comparison::run(&base, &sweep.unwrap(), &["lockstep", "server"], &CONTENT).unwrap();
    assert!(comparison.outcomes.iter().all(|it| it.peers.len() as f64 == it.value));
    for text in [comparison.csv(), comparison.plot(), comparison.table().to_string()] {
        assert!(text.contains("server") && !text.contains("NaN"), "{text}");
    }
}

#[test]
fn ghosts_stand_where_the_server_has_the_players() {
    let scenario = changed(Scenario::default(), "sync=server bots=replayed round_trip_ms=300");
    let inputs = Inputs::new(&scenario, &CONTENT).unwrap();
    let mut trial = Trial::new(&scenario, &CONTENT, |_| Box::new(inputs.clone())).unwrap();
    trial.run_until(std::time::Duration::from_secs(2));
    let haunted = trial.screen_with_ghosts(0).unwrap();
    let ghosts = haunted.state().level.things().filter(|(_, thing)| thing.is(ThingFlags::SHADOW));
    assert!(ghosts.count() >= 3);
}
