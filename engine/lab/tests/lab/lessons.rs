//! Each test holds a lesson to its question and its answer.

use ticlock_lab::log::{Evidence, Fate, What};
use ticlock_lab::{Inputs, Lesson, Log, Mark, Story};
use ticlock_netplay::Pilot;
use ticlock_sim::Seat;

use crate::common::*;

/// The longest that a lane waits for a tic once the match has settled, in milliseconds.
fn longest_wait(log: &Log, lane: usize) -> f64 {
    let shown = log.entries.iter().filter(|it| it.lane == lane && matches!(it.what, What::Ran(_)));
    let times: Vec<_> = shown.map(|it| it.time).filter(|&time| time >= 1_000_000).collect();
    let longest = times.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
    longest as f64 / 1e3 - 1e3 / 35.0
}

#[test]
fn every_lesson_has_its_texts_and_uses_all_its_settings() {
    for lesson in Lesson::ALL {
        let scenario = lesson.scenario();
        assert_eq!((scenario.check(), scenario.unused_settings()), (Ok(()), vec![]));
        assert_ne!(scenario.title(), ticlock_lab::Scenario::default().title());
        let log = scenario.trial(&Inputs::new(&scenario, &CONTENT).unwrap()).unwrap().take_log();
        assert!(log.question.contains('?') && log.answer.ends_with('.'), "{}", lesson.name);
        assert!(scenario.knobs().len() > 3, "{}", lesson.name);
    }
}

#[test]
fn every_lesson_opens_at_its_own_event() {
    let openings = [
        ("perfect-lan ticdup", "reads its controls"),
        ("slowest", "because Brown has not sent its command yet: its machine cannot keep up"),
        ("long-link", "is full"),
        ("lost-packet extratics input-delay deltas interpolation", "the network loses the packet"),
        ("clock-drift", "skips a clock step"),
        ("head-of-line", "TCP sends it again"),
        ("wrong-prediction", "guessed wrong"),
        ("relay", "miss their turn"),
        ("leaver", "Brown crashes"),
        ("away", "Brown is away"),
        ("floats hash-order stray-draw drifting-apart", "units from where"),
        ("desync", "finds a desync"),
        ("wrong-majority", "Its own state was the right one"),
        ("see-all", "from its own memory"),
        ("look-ahead", "until it has seen the others'"),
        ("snapshots sent-once", "sends Green snapshot"),
        ("prediction", "its prediction was out"),
        ("dead-reckoning", "units out"),
        ("lag-compensation", "is behind cover"),
        ("budget", "The rest wait"),
    ];
    for name in Lesson::ALL.iter().map(|lesson| lesson.name) {
        let is_listed = |(names, _): &&(&str, &str)| names.split(' ').any(|it| it == name);
        let (words, log) = (openings.iter().find(is_listed).expect(name).1, lesson(name, ""));
        let (sentence, _) = opening(&log);
        assert!(sentence.contains(words), "{name}: {sentence}");
        let time = log.entries[Story::of(&log).opening().unwrap()].time;
        assert!((log.focus..log.focus + Log::GLIMPSE.as_micros() as u64).contains(&time), "{name}");
    }
}

#[test]
fn a_focus_given_as_a_flag_is_not_moved() {
    assert_eq!(lesson("prediction", "focus_ms=100 seconds=6").focus, 100_000);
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
    for peer in lesson("slowest", "sync=rollback").figures() {
        assert!((19.0..21.0).contains(&peer.tics_per_second), "{peer:?}");
    }
}

#[test]
fn a_long_link_slows_the_game_until_the_window_covers_it() {
    let log = lesson("long-link", "");
    let speed = log.figures()[0].tics_per_second;
    assert!(speed < 28.0 && log.packets.iter().all(|packet| packet.fate == Fate::Arrived));
    assert!(doings(&log, 0).any(|what| *what == What::WindowFull));
    let ahead = log.entries.iter().filter_map(|it| it.counters).map(|it| it.maketic - it.gametic);
    assert_eq!(ahead.max(), Some(5));
    assert_speed(&lesson("long-link", "sync=stop-and-wait"), 6.7);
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
    assert_summary(&log, "lost 1 packet, and the peers made 1 retransmit");

    let covered = lesson("lost-packet", "extratics=1");
    assert_near(longest_wait(&covered, 0), 1e3 / 35.0, 1.0);
    assert_summary(&covered, "lost 1 packet, and nobody retransmitted");
    assert!(saying(&covered, "asks for").is_empty());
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
    let retransmits = |knobs| turned("extratics", knobs).figures()[1].retransmits;
    assert_eq!(["event1.count=2", "event1.count=2 extratics=2"].map(retransmits), [1, 0]);
}

#[test]
fn ticdup_restores_full_speed_with_a_third_of_the_commands() {
    let (with, without) = (lesson("ticdup", ""), lesson("ticdup", "ticdup=1"));
    assert_speed(&with, 35.0);
    assert_speed(&without, 25.0);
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
        assert_near(far.mean_rollback_depth - near.mean_rollback_depth, 3.0, 0.6);
        assert!(far.input_delay_ms < 1.0 && far.desyncs == 0);
    }
}

#[test]
fn a_wrong_guess_is_set_beside_the_command_that_was_really_made() {
    let scenario =
        changed(Lesson::named("wrong-prediction").unwrap().scenario(), "players=3 loss_percent=10");
    let log = scenario.run(&CONTENT).unwrap();
    let mut inputs = Inputs::new(&scenario, &CONTENT).unwrap();
    let trial = scenario.trial(&inputs).unwrap();
    let rollbacks = log.entries.iter().filter(|it| matches!(it.what, What::RolledBack { .. }));
    assert!(rollbacks.clone().count() > 100);
    for entry in rollbacks {
        let Some(Evidence::Guess { who, tic, guess, real }) = entry.evidence.as_deref() else {
            panic!("{entry:?} has no cause");
        };
        let made = inputs.command(trial.screen(0), Seat::new(*who).unwrap(), *tic);
        assert!(*real == made.to_bytes() && guess != real && *who != entry.lane, "{entry:?}");
    }
    let (_, rows) = opening(&log);
    assert_eq!(rows[0][1..], ["Guess", "Real"]);
    assert!(rows[1..].iter().any(|row| row[1] != row[2]));
}

#[test]
fn survivors_who_hold_different_input_drop_a_leaver_on_one_tic() {
    let log = lesson("leaver", "");
    let held = |lane| {
        let entry = log.entries.iter().find(|it| it.lane == lane && it.time > 1_100_000);
        entry.unwrap().counters.unwrap().nettics[2].unwrap()
    };
    assert_eq!(held(0), held(1) + 2);
    for lane in [0, 1] {
        assert!(doings(&log, lane).any(|what| *what == What::Away { who: 2, tic: held(0) }));
        let peer = &log.figures()[lane];
        assert!(peer.longest_stall_ms > 250.0 && peer.tics > held(0) + 70 && peer.desyncs == 0);
    }
    assert!(!saying(&log, "Green sends Indigo a Tail").is_empty());
    let worse = turned("leaver", "event1.count=5");
    assert!(doings(&worse, 1).any(|what| *what == What::Away { who: 2, tic: held(0) }));
    let patient = lesson("leaver", "away_after_ms=1500").figures();
    assert!(patient[..2].iter().all(|peer| peer.longest_stall_ms > 1400.0));
}

#[test]
fn the_others_play_on_without_a_frozen_player_who_then_returns() {
    let (log, patient) = (lesson("away", ""), lesson("away", "away_after_ms=1500"));
    assert_summary(&log, "played on without Brown, who was back from tic");
    assert_eq!(log.audit.unwrap().first_difference, None);
    assert!(log.figures()[2].tics + 2 >= log.figures()[0].tics);
    assert!(saying(&patient, "is away").is_empty());
    let [short, long] = [log, patient].map(|log| log.figures()[0].longest_stall_ms);
    assert_near(short, 350.0, 60.0);
    assert_near(long, 1200.0, 60.0);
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

#[test]
fn a_desync_says_who_holds_which_value_and_a_tie_is_called_a_tie() {
    let log = lesson("desync", "");
    assert_eq!(saying(&log, "score.secrets is 1 for Indigo and 0 for Green").len(), 1);
    assert_eq!(saying(&log, "Indigo is outvoted 2 to 1 by Green and Brown").len(), 1);
    let pair = lesson("desync", "players=2");
    assert_eq!(saying(&pair, "Indigo is in a tie with Green, which the lower seat wins").len(), 1);
    assert!(saying(&pair, "the right one").is_empty());

    let unlucky = play("players=2 seconds=3 event:at_ms=1000,do=flip,player=1");
    let repairs = saying(&unlucky, "loads");
    assert!(
        matches!(&repairs[..], [it] if it.contains("a tie") && it.contains("was the right one"))
    );
}

#[test]
fn two_wrong_peers_outvote_one_right_one_but_not_two() {
    let secrets = |changes| {
        let mut trial = trial("wrong-majority", changes);
        trial.run_until(std::time::Duration::from_secs(5));
        let log = trial.take_log();
        assert!(!log.audit.unwrap().differs_at_end);
        let repairs = Vec::from_iter(log.figures().iter().map(|peer| peer.repairs));
        (trial.screen(0).state().players[Seat::FIRST].score.secrets, repairs)
    };
    assert_eq!(secrets(""), (1, vec![1, 0, 0]));
    assert_eq!(secrets("players=4"), (0, vec![0, 1, 1, 0]));
}
