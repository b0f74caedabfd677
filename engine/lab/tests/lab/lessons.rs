//! Each test holds a lesson to its text, the suggestions included.

use ticlock_lab::log::{Fate, What};
use ticlock_lab::{Lesson, Log, Mark, Story};

use crate::common::*;

/// The longest that a lane waits for a tic once the match has settled, in milliseconds.
fn longest_wait(log: &Log, lane: usize) -> f64 {
    let shown = log.entries.iter().filter(|it| it.lane == lane && matches!(it.what, What::Ran(_)));
    let times: Vec<_> = shown.map(|it| it.time).filter(|&time| time >= 1_000_000).collect();
    let longest = times.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
    longest as f64 / 1e3 - 1e3 / 35.0
}

#[test]
fn every_lesson_has_a_title_and_uses_all_its_settings() {
    for lesson in Lesson::ALL {
        let scenario = lesson.scenario();
        assert_eq!((scenario.check(), scenario.unused_settings()), (Ok(()), vec![]));
        assert_ne!(scenario.title(), ticlock_lab::Scenario::default().title());
    }
}

#[test]
fn a_perfect_lan_runs_at_full_speed_on_little_traffic_which_triples_with_four() {
    let (two, four) = (lesson("perfect-lan", ""), lesson("perfect-lan", "players=4"));
    assert_speed(&two, 35.0);
    for peer in two.figures() {
        assert_eq!((peer.stalls, peer.desyncs), (0, 0));
        assert!(peer.bytes_per_second < 1000.0);
    }
    assert_near(four.figures()[1].bytes_per_second / two.figures()[1].bytes_per_second, 3.0, 0.1);
}

#[test]
fn everybody_plays_at_the_slowest_machines_speed_and_guessing_does_not_help() {
    let log = lesson("slowest", "");
    assert_speed(&log, 20.0);
    assert!(saying(&log, "because Brown has not sent").len() > 100);
    assert!(
        lesson("slowest", "sync=rollback").figures().iter().all(|it| it.tics_per_second < 21.0)
    );
}

#[test]
fn a_long_link_slows_the_game_until_the_window_covers_it() {
    let log = lesson("long-link", "");
    let speed = log.figures()[0].tics_per_second;
    assert!(speed < 28.0 && log.packets.iter().all(|packet| packet.fate == Fate::Arrived));
    assert!(doings(&log, 0).any(|what| *what == What::WindowFull));
    let ahead = log.entries.iter().filter_map(|it| it.counters).map(|it| it.maketic - it.gametic);
    assert_eq!(ahead.max(), Some(5));
    assert!(lesson("long-link", "sync=stop-and-wait").figures()[0].tics_per_second < speed / 3.0);
    assert_speed(&lesson("long-link", "backup_tics=32"), 35.0);
}

#[test]
fn one_lost_packet_costs_a_retransmit_and_more_than_a_round_trip() {
    let log = lesson("lost-packet", "");
    let story = Story::of(&log);
    let settled = &story.moments[story.first_at(log.focus)..];
    let first = |mark| settled.iter().position(|moment| moment.mark == mark).unwrap();
    assert!([Mark::Lost, Mark::Stall, Mark::Request, Mark::Resend].map(first).is_sorted());
    assert!(!saying(&log, "Green throws that packet away").is_empty());
    assert!(!saying(&log, "the first packet with Indigo's command is lost").is_empty());
    let [green, indigo] = &log.figures()[..] else { panic!("there are two players") };
    assert_eq!((indigo.packets_lost, indigo.retransmits, green.retransmits), (1, 1, 0));
    assert!(longest_wait(&log, 0) > 80.0);
    assert!(longest_wait(&log, 1) > 28.0);
}

#[test]
fn an_extra_tic_hides_the_same_loss_for_six_bytes_a_packet() {
    let (with, without) = (lesson("extratics", ""), lesson("extratics", "extratics=0"));
    let [with_figures, without_figures] = [&with, &without].map(|log| log.figures().remove(1));
    assert_eq!((with_figures.packets_lost, with_figures.retransmits), (1, 0));
    assert_eq!(without_figures.retransmits, 1);
    assert_near(longest_wait(&with, 0), 1e3 / 35.0, 1.0);
    let size = |it: &ticlock_lab::Figures| it.bytes_sent as f64 / f64::from(it.packets_sent);
    assert_near(size(&with_figures) - size(&without_figures), 6.0, 0.5);
}

#[test]
fn ticdup_restores_full_speed_with_a_third_of_the_commands() {
    let (with, without) = (lesson("ticdup", ""), lesson("ticdup", "ticdup=1"));
    assert_speed(&with, 35.0);
    assert!(without.figures()[0].tics_per_second < 28.0);
    let made = doings(&with, 0).filter(|what| matches!(what, What::Made(_))).count();
    assert!(made < 12 * 30);
    let packets = |log: &Log| f64::from(log.figures()[0].packets_sent);
    assert_near(packets(&with) / packets(&without), 1.0 / 3.0, 0.05);
}

#[test]
fn a_fast_clock_is_held_to_the_key_players() {
    let log = lesson("clock-drift", "");
    assert_speed(&log, 35.0);
    assert!(doings(&log, 1).filter(|what| **what == What::SlowedDown).count() >= 30);
    assert!(!doings(&log, 0).any(|what| matches!(what, What::SlowedDown | What::SpedUp)));
    assert_speed(&lesson("clock-drift", "peer:player=1,drift_percent=5"), 36.75);
}

#[test]
fn enough_input_delay_hides_delay_and_loss() {
    let log = lesson("input-delay", "");
    for peer in log.figures() {
        assert!(peer.packets_lost > 5);
        assert_eq!(peer.stalls, 0);
        assert_near(peer.input_delay_ms, 171.0, 3.0);
    }
    for change in ["input_delay=2", "sync=classic"] {
        assert!(lesson("input-delay", change).figures().iter().all(|peer| peer.stalls > 0));
    }
}

#[test]
fn a_reliable_link_stalls_on_a_loss_that_udp_shrugs_off() {
    let (tcp, udp) = (lesson("head-of-line", ""), lesson("head-of-line", "transport=udp"));
    assert!(tcp.packets.iter().filter(|packet| packet.fate == Fate::HeldUp).count() >= 3);
    assert!(longest_wait(&tcp, 0) > 100.0);
    assert_eq!((udp.figures()[1].packets_lost, udp.figures()[0].stalls), (1, 0));
}

#[test]
fn wrong_predictions_are_rerun_with_no_delay_and_no_desync() {
    let near = lesson("wrong-prediction", "").figures();
    let far = lesson("wrong-prediction", "round_trip_ms=300").figures();
    for (near, far) in near.iter().zip(far) {
        assert!(near.rollbacks > 10 && near.input_delay_ms < 1.0);
        assert_eq!((near.stalls, near.desyncs), (0, 0));
        assert!(far.mean_rollback_depth > near.mean_rollback_depth + 2.0);
    }
}

#[test]
fn survivors_who_hold_different_input_drop_a_leaver_on_one_tic() {
    let log = lesson("leaver", "");
    let held = |lane| {
        let entry = log.entries.iter().find(|it| it.lane == lane && it.time > 2_000_000);
        entry.unwrap().counters.unwrap().nettics[2].unwrap()
    };
    assert_eq!(held(0), held(1) + 2);
    for lane in [0, 1] {
        assert!(doings(&log, lane).any(|what| *what == What::Away { who: 2, tic: held(0) }));
        let peer = &log.figures()[lane];
        assert!(peer.longest_stall_ms > 1400.0 && peer.tics > held(0) + 70 && peer.desyncs == 0);
    }
    assert!(!saying(&log, "Green sends Indigo a Tail").is_empty());
}

#[test]
fn a_flipped_bit_is_traced_to_its_tic_and_field_and_repaired_without_a_stall() {
    let log = lesson("desync", "");
    let flip = saying(&log, "flipped after tic").remove(0);
    let tic = flip.rsplit(' ').next().unwrap();
    let found = saying(&log, "finds a desync");
    assert!(
        found.len() >= 2 && found.iter().all(|sentence| sentence.ends_with(&format!(" {tic}")))
    );
    assert!(!saying(&log, "player 1: score.secrets").is_empty());
    let repairs: Vec<_> = log.figures().iter().map(|peer| peer.repairs).collect();
    assert_eq!(repairs, [0, 1, 0]);
    assert!((0..3).all(|lane| longest_wait(&log, lane) < 28.0));
    let last = log.entries.iter().rfind(|entry| matches!(entry.what, What::Desync { .. }));
    assert!(last.unwrap().time < 2_000_000);
}
