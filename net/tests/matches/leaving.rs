use ticlock_net::sim::{Node, ToyGame};
use ticlock_net::{Departure, Ending, Event, Tic};

use crate::common::*;

fn departures(node: &Node<ToyGame>) -> Vec<(usize, Tic, Departure)> {
    let departure = |event: &Event| match event {
        Event::Left { seat, tic, why, .. } => Some((seat.index(), *tic, *why)),
        Event::Away { seat, tic, .. } => Some((seat.index(), *tic, Departure::Vanished)),
        _ => None,
    };
    events(node).filter_map(departure).collect()
}

#[test]
fn a_leaver_is_dropped_by_all_on_the_same_tic() {
    for (seed, sync) in (0..30).zip(modes().into_iter().cycle()) {
        let mut game = gather(seed, link(100, 0.25), rules(sync, 300), 4);
        game.run_for(secs(3));
        game.nodes[1].peer.leave();
        finish_in_agreement(&mut game);
        assert_eq!(game.nodes[1].ending(), Some(&Ending::Left));
        let [(1, tic, Departure::Quit)] = departures(&game.nodes[0])[..] else {
            panic!("seed {seed}")
        };
        for node in [0, 2, 3].map(|node| &game.nodes[node]) {
            assert_eq!(departures(node), [(1, tic, Departure::Quit)]);
            assert!(node.game.recording.iter().all(|(at, row)| row[1].is_some() == (*at < tic)));
        }
    }
}

#[test]
fn a_crashed_host_whose_last_commands_reached_one_peer_is_dropped_after_them() {
    for sync in modes() {
        let mut game = gather(3, lan(), rules(sync, 300), 4);
        game.run_for(secs(2));
        game.network.partition(&[0], &[1, 2]);
        game.run_for(ms(100));
        game.nodes[0].crashed = true;
        game.run_for(ms(10));
        let have = |node: usize| game.nodes[node].peer.probe().unwrap().have[0].unwrap();
        let last = have(3);
        assert!(last > have(1));
        finish_in_agreement(&mut game);
        for node in &game.nodes[1..] {
            assert_eq!(departures(node), [(0, last, Departure::Vanished)]);
            assert!(node.peer.stats().longest_stall <= secs(2));
        }
    }
}

#[test]
fn two_peers_that_cannot_reach_each_other_play_through_a_third() {
    for sync in modes() {
        let mut game = gather(5, link(20, 0.0), rules(sync, 350), 3);
        game.network.partition(&[1], &[2]);
        game.run_for(secs(5));
        assert_eq!(game.nodes[1].peer.players()[2].relay.map(|seat| seat.index()), Some(0));
        finish_in_agreement(&mut game);
        assert!(game.nodes.iter().all(|node| departures(node).is_empty()));
    }
}

#[test]
fn a_peer_that_goes_deaf_takes_nobody_down_with_it() {
    let mut game = gather(5, link(20, 0.0), rules(modes()[0], 350), 4);
    game.run_for(secs(2));
    (0..3).for_each(|from| game.network.set_cut(from, 3, true));
    assert!(game.run_to_end(secs(60)));
    for node in &game.nodes[..3] {
        assert!(matches!(departures(node)[..], [(3, _, Departure::Vanished)]));
        assert_eq!(node.game.state(), game.nodes[0].game.state());
    }
}

#[test]
fn a_game_that_declares_itself_over_ends_the_match_for_all() {
    for sync in modes() {
        let mut game = gather(5, link(100, 0.2), rules(sync, 10_000), 3);
        game.nodes.iter_mut().for_each(|node| node.game.over_at = Some(Tic(70)));
        finish_in_agreement(&mut game);
        assert_eq!(game.nodes[0].game.state().0, Tic(70));
    }
}

#[test]
fn a_lone_player_finishes() {
    for sync in modes() {
        let mut game = gather(5, lan(), rules(sync, 70), 1);
        finish_in_agreement(&mut game);
        assert!((ms(1900)..ms(2200)).contains(&game.now()), "{:?}", game.now());
    }
}
