//! Latecomers, spectators, and players who come back.

use ticlock_net::sim::{Match, Record, ToyGame};
use ticlock_net::{
    Ending, Event, HostOptions, JoinError, Offer, Peer, Profile, Seat, SyncMode, Tic,
};

use crate::common::*;

fn plays(game: &ToyMatch, node: usize) -> bool {
    let node = &game.nodes[node];
    node.peer
        .seat()
        .zip(node.game.recording.last())
        .is_some_and(|(seat, (_, row))| row[seat].is_some())
}

#[test]
fn a_latecomer_on_a_lan_plays_within_a_second_and_nobody_waits() {
    for sync in modes() {
        let mut game = gather(1, lan(), open_rules(sync, 400), 3);
        game.run_for(secs(5));
        let late = arrive(&mut game, 2, false, None);
        assert!(game.run_until(secs(1), |game| plays(game, late)), "{sync:?}");
        finish_in_agreement(&mut game);
        assert!(events(&game.nodes[late]).any(|event| matches!(event, Event::Jumped { .. })));
        assert!(
            game.nodes[..3].iter().all(|node| node.peer.stats().longest_stall < ms(100)),
            "{sync:?}"
        );
    }
}

#[test]
fn no_tic_is_run_after_a_jump_until_the_caller_has_heard_of_it() {
    let mut game = gather(1, lan(), open_rules(SyncMode::Lockstep, 400), 2);
    game.run_for(secs(5));
    let late = arrive(&mut game, 0, false, None);
    assert!(game.run_until(secs(1), |game| !game.nodes[late].peer.players().is_empty()));

    // From here it is driven by hand, and only after the match has run on a little.
    game.nodes[late].crashed = true;
    game.start_log();
    for _ in 0..5 {
        game.run_for(ms(100));
        let (now, log) = (game.now(), game.take_log());
        let node = &mut game.nodes[late];
        for entry in log {
            if let Record::Sent { to, bytes, .. } = entry.record
                && to == late
            {
                node.peer.receive(now, ToyMatch::address(entry.node), &bytes);
            }
        }
        node.peer.drive(now, &mut node.game);
        while let Some(datagram) = node.peer.next_datagram() {
            game.network.send(now, late, 0, &datagram.bytes);
        }
    }
    let (now, node) = (game.now(), &mut game.nodes[late]);
    assert_eq!(node.game.recording, []);
    assert_eq!(node.peer.next_event(), Some(Event::Jumped { tic: node.game.state().0 }));
    node.peer.drive(now, &mut node.game);
    assert_ne!(node.game.recording, []);
}

#[test]
fn several_latecomers_at_once_get_a_seat_each_until_the_match_is_full() {
    let mut game = gather(1, link(60, 0.1), open_rules(SyncMode::Lockstep, 700), 3);
    game.run_for(secs(3));
    (0..6).for_each(|guest| _ = arrive(&mut game, guest % 3, false, None));
    game.run_for(secs(10));
    assert_eq!((0..9).filter(|&node| plays(&game, node)).count(), 8);
    assert!(game.nodes.iter().any(|node| node.ending() == Some(&Ending::Failed(JoinError::Full))));
}

#[test]
fn a_restarted_player_gets_its_seat_back_even_before_it_was_missed() {
    let mut rules = open_rules(SyncMode::Lockstep, 400);
    rules.capacity = 3;
    let mut game = gather_people(1, lan(), rules, 3);
    game.run_for(secs(3));
    game.nodes[1].crashed = true;
    game.run_for(ms(10));
    let back = arrive(&mut game, 0, false, Some("peer 2"));
    game.run_for(secs(3));
    assert_eq!(game.nodes[back].peer.seat(), Seat::new(1));
    assert!(
        events(&game.nodes[2]).any(|event| matches!(event, Event::Joined { returning: true, .. }))
    );
    finish_in_agreement(&mut game);
}

#[test]
fn in_a_game_that_cannot_save_a_latecomer_replays_the_whole_match() {
    let mut game = gather(1, lan(), open_rules(SyncMode::Lockstep, 3000), 2);
    game.nodes[0].game.snapshot_bytes = None;
    game.run_for(secs(75));
    let late = arrive(&mut game, 0, false, None);
    assert!(game.run_until(secs(1), |game| plays(game, late)));
    finish_in_agreement(&mut game);
    assert_eq!(game.nodes[late].game.recording, game.nodes[0].game.recording);
}

#[test]
fn each_side_of_a_partition_plays_on_by_itself() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 400), 4);
    game.run_for(secs(2));
    game.network.partition(&[0, 1], &[2, 3]);
    assert!(game.run_to_end(secs(20)));
    let state = |node: usize| game.nodes[node].game.state();
    assert!(state(0) == state(1) && state(2) == state(3) && state(0) != state(2));
    assert!(game.nodes.iter().all(|node| node.ending() == Some(&Ending::Finished)));
}

#[test]
fn the_smaller_side_of_a_healed_partition_rejoins_the_larger() {
    for sync in modes() {
        let mut game = gather(1, lan(), rules(sync, 500), 5);
        game.run_for(secs(2));
        game.network.partition(&[0, 1], &[2, 3, 4]);
        game.run_for(secs(4));
        game.network.heal();
        game.run_for(secs(2));
        for (index, node) in game.nodes.iter().enumerate() {
            assert_eq!((node.peer.seat(), node.peer.players().len()), (Seat::new(index), 5));
            assert_eq!(events(node).any(|event| matches!(event, Event::Jumped { .. })), index < 2);
        }
        finish_in_agreement(&mut game);
    }
}

#[test]
fn in_a_game_that_cannot_save_the_side_that_loses_a_split_is_told_that_it_was_dropped() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 700), 2);
    game.nodes.iter_mut().for_each(|node| node.game.snapshot_bytes = None);
    game.run_for(secs(2));
    unplug(&mut game, 1);
    game.run_for(secs(6));
    game.network.heal();
    assert!(game.run_to_end(secs(30)));
    let endings = Vec::from_iter(game.nodes.iter().filter_map(|node| node.ending()));
    assert_eq!(endings, [&Ending::Finished, &Ending::Dropped]);
}

#[test]
fn a_spectator_from_the_lobby_takes_no_seat_and_records_the_whole_match() {
    let mut game: ToyMatch = Match::new(1, link(80, 0.1));
    let offer = Offer::new(rules(SyncMode::Lockstep, 300), vec![], vec![]);
    game.host(game.profile(), HostOptions::new(offer, 2), ToyGame::new(1)).unwrap();
    let spectator = arrive(&mut game, 0, true, None);
    game.run_for(secs(2));
    arrive(&mut game, 0, false, None);
    finish_in_agreement(&mut game);
    assert_eq!(game.nodes[spectator].game.recording, game.nodes[0].game.recording);
    assert_eq!(game.nodes[spectator].game.recording[0].0, Tic(0));
}

#[test]
fn a_spectator_that_freezes_or_dies_stalls_nobody() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 500), 2);
    let spectators = [arrive(&mut game, 0, true, None), arrive(&mut game, 1, true, None)];
    game.run_for(secs(3));
    game.nodes[spectators[0]].busy_until = secs(10);
    game.nodes[spectators[1]].crashed = true;
    finish_in_agreement(&mut game);
    assert!(game.nodes[..2].iter().all(|node| node.peer.stats().longest_stall < ms(10)));
}

#[test]
fn a_spectator_outlives_its_sponsor_and_is_told_when_nobody_is_left() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 5000), 2);
    let spectator = arrive(&mut game, 0, true, None);
    game.run_for(secs(3));
    game.nodes[0].crashed = true;
    game.run_for(secs(7));
    let tic = |node: usize| game.nodes[node].game.state().0;
    assert!(tic(1).since(tic(spectator)) < 5 && tic(1) > Tic(180));
    assert!(events(&game.nodes[spectator]).any(|event| matches!(event, Event::Away { .. })));
    game.nodes[1].peer.leave();
    assert!(game.run_to_end(secs(5)));
    assert_eq!(game.nodes[spectator].ending(), Some(&Ending::Abandoned));
}

#[test]
fn a_spectator_never_follows_another_match_at_its_sponsors_address() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 5000), 1);
    let spectator = arrive(&mut game, 0, true, None);
    game.run_for(secs(1));
    let offer = game.nodes[0].peer.offer().unwrap().clone();
    let other = Peer::host(game.now(), Profile::new("other", 9), HostOptions::new(offer, 1));
    (game.nodes[0].peer, game.nodes[0].game) = (other.unwrap(), ToyGame::new(9));
    game.run_for(secs(5));
    assert_eq!(game.nodes[spectator].ending(), Some(&Ending::Abandoned));
    assert!(game.nodes[spectator].game.state().0 <= Tic(36));
}

#[test]
fn a_spectator_that_desyncs_fetches_a_new_snapshot() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 300), 2);
    let spectator = arrive(&mut game, 0, true, None);
    game.nodes[spectator].game.flip_at = Some(Tic(100));
    finish_in_agreement(&mut game);
    assert_eq!(game.nodes[spectator].peer.stats().desyncs, 1);
}

#[test]
fn a_spectator_gets_no_snapshot_that_its_sponsor_saved_before_a_repair() {
    let mut game = gather(1, lan(), rules(SyncMode::Lockstep, 130), 3);
    game.nodes[2].game.flip_at = Some(Tic(100));
    assert!(game.run_until(secs(5), |game| game.nodes[2].peer.stats().repairs == 1));
    let spectator = arrive(&mut game, 2, true, None);
    finish_in_agreement(&mut game);
    assert_eq!(game.nodes[spectator].peer.stats().desyncs, 0);
}

#[test]
fn a_spectator_of_a_rollback_match_has_a_predicted_state_to_draw() {
    let mut game = gather(1, lan(), rules(rollback(), 100), 2);
    let spectator = arrive(&mut game, 0, true, None);
    finish_in_agreement(&mut game);
    assert_eq!(game.nodes[spectator].game.predicted_state(), Some(game.nodes[0].game.state()));
}
