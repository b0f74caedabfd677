//! Many spectators, and spectators who are held back.

use ticlock_net::sim::Record;
use ticlock_net::*;

use crate::common::*;

const PLAYERS: usize = 4;

fn playing(is_private: bool, rules: Rules) -> ToyMatch {
    let mut game = gather_as(is_private, 1, link(40, 0.02), rules, PLAYERS);
    game.run_for(secs(3));
    game
}

/// They come ten a second, each to any player.
fn add_spectators(game: &mut ToyMatch, count: usize) {
    for number in 0..count {
        arrive(game, number % PLAYERS, true, None);
        game.run_for(ms(100));
    }
    game.run_for(secs(15));
}

/// What all the players send in a second.
fn players_upload(game: &mut ToyMatch) -> u64 {
    let sent = |game: &ToyMatch| {
        game.nodes[..PLAYERS].iter().map(|node| node.peer.stats().bytes_sent).sum::<u64>()
    };
    let before = sent(game);
    game.run_for(secs(10));
    (sent(game) - before) / 10
}

fn tic_of(game: &ToyMatch, node: usize) -> u32 {
    game.nodes[node].game.state().0.0
}

fn end_soon(game: &mut ToyMatch) {
    let last = Tic(tic_of(game, 1) + 35);
    game.nodes.iter_mut().for_each(|node| node.game.over_at = Some(last));
}

fn an_audience_costs_the_players_what_one_spectator_does(is_private: bool, count: usize) {
    let mut game = playing(is_private, open_rules(SyncMode::Lockstep, u32::MAX));
    add_spectators(&mut game, 1);
    let for_one = players_upload(&mut game);
    add_spectators(&mut game, count - 1);
    let for_all = players_upload(&mut game);
    println!("the players send {for_one} B/s with one spectator, and {for_all} with {count}");
    assert!(for_all < for_one * 101 / 100);
    assert!((PLAYERS..game.nodes.len()).all(|node| tic_of(&game, node) + 35 > tic_of(&game, 0)));

    // The top of the tree, a player, and a tenth of the rest.
    game.nodes[0].crashed = true;
    (PLAYERS..game.nodes.len()).step_by(20).for_each(|node| game.nodes[node].crashed = true);
    (PLAYERS + 1..game.nodes.len()).step_by(20).for_each(|node| game.nodes[node].peer.leave());
    game.run_for(secs(25));
    let mended = players_upload(&mut game);
    assert!(mended < for_one * 2 / 3, "three players send {mended} B/s, and four sent {for_one}");
    end_soon(&mut game);
    finish_in_agreement(&mut game);
}

#[test]
fn thirty_spectators_cost_the_players_what_one_does_and_their_tree_mends_itself() {
    an_audience_costs_the_players_what_one_spectator_does(false, 30);
    an_audience_costs_the_players_what_one_spectator_does(true, 30);
}

#[test]
#[ignore = "needs about a minute of processor time"]
fn so_do_two_hundred() {
    an_audience_costs_the_players_what_one_spectator_does(false, 200);
    an_audience_costs_the_players_what_one_spectator_does(true, 200);
}

#[test]
fn spectators_who_all_wait_in_the_lobby_leave_room_for_the_players_and_then_form_a_tree() {
    let mut game = ToyMatch::new(1, link(20, 0.0));
    let offer = Offer::new(rules(SyncMode::Lockstep, 200), vec![], vec![]);
    game.host(game.profile(), HostOptions::new(offer, 2), sim::ToyGame::new(1)).unwrap();
    (0..80).for_each(|_| _ = arrive(&mut game, 0, true, None));
    game.run_for(secs(1));
    arrive(&mut game, 0, false, None);
    finish_in_agreement(&mut game);
}

#[test]
fn a_spectator_who_cannot_reach_the_tree_is_fed_by_the_player_that_it_can() {
    let mut game = playing(false, open_rules(SyncMode::Lockstep, 700));
    let first = arrive(&mut game, 0, true, None);
    game.run_for(secs(1));
    let second = arrive(&mut game, 2, true, None);
    game.network.partition(&[second], &[0, 1, 3, first]);
    finish_in_agreement(&mut game);
}

#[test]
fn delayed_spectators_are_sent_nothing_newer_and_see_the_end_at_its_own_pace() {
    for (sync, delay) in [(SyncMode::Lockstep, 5), (classic(3, 1), 5), (rollback(), 70)] {
        let mut rules = open_rules(sync, (delay + 25) * 35 / 3 * 3);
        rules.spectator_delay = secs(delay.into());
        let mut game = playing(false, rules);
        let mut spectators = vec![arrive(&mut game, 1, true, None)];
        game.run_for(secs(u64::from(delay) + 7));
        spectators.extend([0; 6].map(|_| arrive(&mut game, 2, true, None)));
        game.start_log();
        game.run_for(secs(8));
        for &node in &spectators {
            let behind = tic_of(&game, 0) - tic_of(&game, node);
            assert!((delay * 35 - 2..delay * 35 + 35).contains(&behind), "{behind} tics behind");
        }
        for entry in game.take_log() {
            if let Record::Event(Event::Jumped { tic }) = entry.record {
                assert!(tic.0 + delay * 35 <= tic_of(&game, 0));
            }
        }
        finish_in_agreement(&mut game);
        assert!(
            spectators
                .iter()
                .all(|&it| !presences(&game.nodes[it]).contains(&Presence::Reconnecting))
        );
        let ended = |node: usize| game.nodes[node].events.last().unwrap().0;
        assert!(ended(spectators[3]) > ended(1) + secs(u64::from(delay) - 1));
    }
}

#[test]
fn a_latecomer_is_not_held_back_and_one_who_waits_for_a_seat_is() {
    let mut rules = open_rules(SyncMode::Lockstep, 900);
    (rules.spectator_delay, rules.capacity) = (secs(5), 5);
    let mut game = playing(false, rules);
    let seated = arrive(&mut game, 0, false, None);
    assert!(game.run_until(secs(2), |game| game.nodes[seated].peer.seat().is_some()));
    let mut options = JoinOptions::new(ToyMatch::address(1));
    options.wait_for_seat = true;
    let waiting = game.join(game.profile(), options, sim::ToyGame::new(1));
    game.run_for(secs(8));
    assert!(tic_of(&game, waiting) + 170 < tic_of(&game, 0));
    game.nodes[2].peer.leave();
    assert!(game.run_until(secs(3), |game| game.nodes[waiting].peer.seat().is_some()));
    finish_in_agreement(&mut game);
}
