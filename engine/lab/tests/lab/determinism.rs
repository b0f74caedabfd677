//! The lessons in which a game is not deterministic, held to their questions and answers.

use std::time::Duration;

use ticlock_lab::Log;
use ticlock_lab::log::What;

use crate::common::*;

/// Each time that the screens came further apart: after which tic, and by how many units.
fn partings(log: &Log) -> Vec<(u32, f64)> {
    let partings = log.entries.iter().filter_map(|entry| match entry.what {
        What::Apart { tic, distance, .. } => Some((tic, f64::from(distance) / 65536.0)),
        _ => None,
    });
    partings.collect()
}

fn found_desyncs(log: &Log) -> impl Iterator<Item = u32> {
    log.entries.iter().filter_map(|entry| match entry.what {
        What::Desync { tic, .. } => Some(tic),
        _ => None,
    })
}

#[test]
fn each_bug_parts_the_screens_and_without_one_they_are_the_same_in_every_model() {
    let screens = |name, changes: &str| {
        let mut trial = trial(name, &format!("round_trip_ms=0 {changes}"));
        trial.run_until(Duration::from_millis(11_990));
        ([0, 1].map(|lane| trial.sketch(lane).unwrap()), trial.take_log().audit.unwrap())
    };
    for name in ["floats", "hash-order", "stray-draw"] {
        let ([one, other], audit) = screens(name, "sync=relay");
        assert!(one != other && audit.furthest_apart > 100, "{name}");
        assert!(lesson(name, "").audit.unwrap().furthest_apart > 100, "{name}");
    }
    let ([one, other], _) = screens("floats", "sync=relay bug=none");
    assert!(one == other && one.contains("viewBox=\"0 0 320 240\""));
    for model in ["classic", "lockstep", "rollback", "relay", "commit-reveal"] {
        let audit = lesson("floats", &format!("bug=none players=3 loss_percent=5 sync={model}"))
            .audit
            .unwrap();
        assert!(audit.tics > 100 && audit.first_difference.is_none(), "{model}");
    }
}

#[test]
fn a_float_differs_in_its_last_bits_and_repair_only_hides_that() {
    let (_, first) = partings(&lesson("floats", ""))[0];
    assert!(first > 0.0 && first < 0.001);
    assert!(lesson("floats", "repair=on").figures()[1].repairs > 5);
}

#[test]
fn hash_order_does_no_harm_until_a_tic_that_the_seed_decides() {
    let first =
        |seed| lesson("hash-order", &format!("seed={seed}")).audit.unwrap().first_difference;
    let mut tics = Vec::from_iter((1..=10).map(first));
    assert!(!tics.contains(&Some(0)) && tics.contains(&None));
    tics.sort();
    tics.dedup();
    assert!(tics.len() >= 4, "{tics:?}");
}

#[test]
fn checksums_name_a_stray_draw_before_any_ball_has_moved() {
    let log = lesson("stray-draw", "");
    let [(drawn, 0.0), (moved, _), ..] = partings(&log)[..] else { panic!("a ball moved at once") };
    assert!(found_desyncs(&log).next() == Some(drawn) && drawn < moved);
    assert!(!saying(&log, "random numbers drawn is").is_empty());
}

#[test]
fn two_doom_screens_drift_apart_unless_they_are_repaired() {
    let mut trial = trial("drifting-apart", "");
    trial.run_until(Duration::from_secs(12));
    let log = trial.take_log();
    assert!(log.audit.unwrap().furthest_apart > 100 && trial.sketch(0).is_none());
    assert!(log.figures().iter().all(|it| (it.stalls, it.repairs) == (0, 0) && it.desyncs > 0));

    let repaired = lesson("drifting-apart", "repair=on");
    assert!(partings(&repaired).iter().all(|&(_, units)| units == 0.0));
    let repair =
        repaired.entries.iter().find(|it| matches!(it.what, What::Repaired { .. })).unwrap();
    assert!(repair.lane == 1 && repair.time < 3_000_000);
    assert_summary(&repaired, "In the end all agreed.");
}

/// These bytes must be the same on every platform, floats and all.
#[test]
fn the_bugs_strike_on_the_same_tics_everywhere() {
    let first = |name| lesson(name, "").audit.map(|it| (it.first_difference, it.furthest_apart));
    let expected = [(20, 309), (35, 311), (59, 360)].map(|(tic, units)| Some((Some(tic), units)));
    assert_eq!(["floats", "hash-order", "stray-draw"].map(first), expected);
}
