use ticlock_net::sim::{Match, ToyGame};
use ticlock_net::{HostOptions, JoinOptions, Offer, Stats, SyncMode, Tic};

use crate::common::*;

fn stats(game: &ToyMatch) -> impl Iterator<Item = &Stats> {
    game.nodes.iter().map(|node| node.peer.stats())
}

/// The time from making a command to running it, in tics, judged by the counters.
fn delay_now(game: &ToyMatch) -> u32 {
    let probe = game.nodes[0].peer.probe().unwrap();
    probe.made.since(probe.run)
}

#[test]
fn a_long_lossy_link_runs_at_full_speed() {
    for (sync, most_delay) in [(SyncMode::Lockstep, 10.0), (rollback(), 2.0)] {
        let mut game = gather(1, link(200, 0.25), rules(sync, 2100), 4);
        finish_in_agreement(&mut game);
        for stats in stats(&game) {
            assert!((34.0..35.5).contains(&stats.tics_per_second), "{stats:?}");
            assert!(stats.input_delay_tics <= most_delay && stats.desyncs == 0, "{stats:?}");
        }
    }
}

#[test]
fn a_lan_has_under_a_tic_of_delay_and_costs_under_700_bytes_a_second() {
    for (sync, most_delay) in [(SyncMode::Lockstep, 0.5), (rollback(), 0.01)] {
        let mut game = gather(1, lan(), rules(sync, 2100), 4);
        finish_in_agreement(&mut game);
        for stats in stats(&game) {
            assert!(stats.input_delay_tics <= most_delay, "{stats:?}");
            assert!(stats.bytes_sent / 3 / 60 <= 700, "{stats:?}");
        }
    }
}

#[test]
fn the_delay_rises_with_the_link_and_falls_again() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 5000), 3);
    game.run_for(secs(3));
    game.network.conditions = link(400, 0.0);
    game.run_for(secs(5));
    assert!((7..=10).contains(&delay_now(&game)), "{}", delay_now(&game));
    game.network.conditions = lan();
    game.run_for(secs(7));
    assert!(delay_now(&game) <= 1);
}

#[test]
fn one_hiccup_does_not_raise_the_delay() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 5000), 3);
    game.run_for(secs(3));
    game.nodes[1].busy_until = game.now() + ms(200);
    game.run_for(ms(250));
    assert!(!game.run_until(secs(3), |game| delay_now(game) > 2));
}

#[test]
fn drifting_clocks_meet_in_the_middle_and_favour_nobody() {
    let mut game = gather(1, link(80, 0.0), rules(SyncMode::Lockstep, 2100), 3);
    (game.nodes[0].clock_rate, game.nodes[2].clock_rate) = (1.005, 0.995);
    finish_in_agreement(&mut game);
    assert!((ms(59_900)..ms(60_400)).contains(&game.now()), "{:?}", game.now());
    let delays: Vec<f64> = stats(&game).map(|stats| stats.input_delay_tics).collect();
    assert!(delays.iter().all(|delay| (delay - delays[1]).abs() < 0.4), "{delays:?}");
}

#[test]
fn a_fixed_delay_is_kept_and_binds_only_the_peer_that_chose_it() {
    let mut game: ToyMatch = Match::new(1, lan());
    let mut profile = game.profile();
    profile.input_delay = Some(5);
    let offer = Offer::new(rules(SyncMode::Lockstep, 350), vec![], vec![]);
    game.host(profile, HostOptions::new(offer, 2), ToyGame::new(1)).unwrap();
    game.join(game.profile(), JoinOptions::new(ToyMatch::address(0)), ToyGame::new(1));
    finish_in_agreement(&mut game);
    let delays: Vec<f64> = stats(&game).map(|stats| stats.input_delay_tics).collect();
    assert!((delays[0] - 5.0).abs() < 0.05 && delays[1] < 0.5, "{delays:?}");
}

#[test]
fn a_slow_machine_slows_the_match_without_being_dropped() {
    for sync in modes() {
        let mut game = gather(1, lan(), rules(sync, 200), 3);
        game.nodes[2].tic_cost = ms(40);
        finish_in_agreement(&mut game);
        assert!(game.now() >= secs(8));
    }
}

#[test]
fn rollback_shows_and_records_each_tic_once_and_ends_on_the_truth() {
    let mut game = gather(1, link(150, 0.1), rules(rollback(), 500), 3);
    finish_in_agreement(&mut game);
    let every_tic: Vec<Tic> = Tic(0).until(Tic(500)).collect();
    for node in &game.nodes {
        assert!(node.peer.stats().rollbacks > 400);
        assert_eq!(node.game.shown, every_tic);
        assert_eq!(node.game.recording.len(), 500);
        assert_eq!(node.game.recording, game.nodes[0].game.recording);
        assert_eq!(node.game.predicted_state(), Some(node.game.state()));
    }
}

#[test]
fn right_guesses_cause_no_rollback() {
    let mut game = gather(1, link(150, 0.1), rules(rollback(), 500), 3);
    game.nodes.iter_mut().for_each(|node| node.game.idle = true);
    finish_in_agreement(&mut game);
    assert!(stats(&game).all(|stats| stats.rollbacks == 0));
}

#[test]
fn nobody_is_woken_more_than_a_few_times_a_tic_even_in_a_stall() {
    for sync in modes() {
        let mut game = gather(1, lan(), rules(sync, 350), 2);
        game.run_for(secs(1));
        game.nodes[1].crashed = true;
        let turns = (0..10_000).take_while(|_| game.step(secs(4))).count();
        assert!(turns < 3 * 35 * 5, "{turns} turns in {sync:?}");
    }
}

#[test]
fn the_delay_can_be_fixed_and_freed_during_play() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 5000), 2);
    game.run_for(secs(1));
    game.nodes[0].peer.set_input_delay(Some(6));
    game.run_for(secs(1));
    assert!((6..=7).contains(&delay_now(&game)));
    game.nodes[0].peer.set_input_delay(None);
    game.run_for(secs(3));
    assert!(delay_now(&game) <= 1);
}

#[test]
fn a_match_outlasts_the_tic_numbers_in_its_packets_and_can_still_be_joined() {
    for sync in [SyncMode::Lockstep, classic(3, 1)] {
        let mut game = gather(1, link(20, 0.02), open_rules(sync, 66_500), 2);
        assert!(game.run_until(secs(2500), |game| game.nodes[0].game.state().0 >= Tic(65_500)));
        let late = arrive(&mut game, 1, false, None);
        finish_in_agreement(&mut game);
        assert!(game.nodes[0].game.recording[66_499].1[late].is_some());
        assert!(stats(&game).all(|stats| stats.desyncs == 0));
    }
}

#[test]
fn a_link_on_a_lan_costs_under_500_bytes_a_second_or_1200_if_it_is_private() {
    for (is_private, most) in [(false, 500), (true, 1200)] {
        for sync in [SyncMode::Lockstep, rollback()] {
            let mut game = gather_as(is_private, 1, lan(), rules(sync, 2100), 4);
            finish_in_agreement(&mut game);
            let sent = game.nodes.iter().map(|node| node.peer.stats().bytes_sent / 3 / 60).max();
            assert!(sent <= Some(most), "{sent:?} B/s");
            println!("{sent:?}");
        }
    }
}

#[test]
fn on_a_lan_a_lost_packet_still_costs_about_one_tic() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 400), 4);
    game.run_for(secs(5));
    game.network.lose_next(1, 2, 1);
    finish_in_agreement(&mut game);
    let stall = game.nodes[2].peer.stats().longest_stall;
    assert!((ms(10)..ms(35)).contains(&stall), "{stall:?}");
}
