//! The client and server models. Each test of a lesson holds it to its text.

use ticlock_lab::log::Content;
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
    assert_exceeds(DOWN, &log, 3.0, &lesson("snapshots", "sync=lockstep"));
    assert_near(mean(&log, DOWN) / mean(&lesson("snapshots", "snapshot_rate=10"), DOWN), 2.0, 0.2);
    assert!(mean(&log, "input_delay_ms") > 100.0);
}

#[test]
fn deltas_save_bytes_and_a_lost_one_is_not_sent_again() {
    let log = lesson("deltas", "");
    assert_exceeds(DOWN, &lesson("deltas", "deltas=off"), 2.0, &log);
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
    assert!(mean(&lesson("prediction", "prediction=off"), "input_delay_ms") > 200.0);
}

#[test]
fn interpolation_trades_view_delay_for_smoothness() {
    let (on, off) = (lesson("interpolation", ""), lesson("interpolation", "interpolation=off"));
    assert_exceeds("jerk", &off, 3.0, &on);
    assert_exceeds("view_delay_ms", &on, 1.5, &off);
}

#[test]
fn dead_reckoning_trades_error_for_updates() {
    let (on, off) = (lesson("dead-reckoning", ""), lesson("dead-reckoning", "dead_reckoning=off"));
    assert_exceeds("updates_per_second", &off, 1.2, &on);
    assert_exceeds("position_error", &on, 2.0, &off);
}

#[test]
fn more_shots_hit_with_lag_compensation() {
    let off = lesson("lag-compensation", "lag_compensation=off");
    assert_exceeds("hit_percent", &lesson("lag-compensation", ""), 1.1, &off);
}

#[test]
fn the_budget_holds_and_relevance_keeps_secrets() {
    let log = lesson("budget", "");
    assert!(log.clients.iter().all(|client| client.bytes_down <= 12_000));
    assert_exceeds(DOWN, &lesson("budget", "budget=off"), 1.0, &log);
    assert_exceeds("hidden_known_percent", &lesson("budget", "relevance=off"), 2.0, &log);
}

#[test]
fn sending_things_once_saves_updates() {
    let off = lesson("sent-once", "send_once=off local_effects=off");
    assert_exceeds("updates_per_second", &off, 1.2, &lesson("sent-once", ""));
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
