use ticlock_net::{Event, Seat, Tic};

use crate::common::*;

#[test]
fn one_flipped_bit_is_reported_at_exactly_its_tic_and_names_the_peer() {
    for (seed, sync) in (0..30).zip(modes().into_iter().cycle()) {
        let mut game = gather(seed, link(seed * 7, 0.2), rules(sync, 200), 3);
        let tic = Tic([0, 199, 77 + seed as u32][seed as usize / 10]);
        game.nodes[1].game.flip_at = Some(tic);
        game.nodes.iter_mut().for_each(|node| node.game.snapshot_bytes = None);
        assert!(game.run_to_end(secs(120)));
        for (node, others) in [(0, vec![1]), (1, vec![0, 2]), (2, vec![1])] {
            let mut found: Vec<_> =
                desyncs(&game.nodes[node]).iter().map(|d| (d.tic, d.seat.index())).collect();
            found.sort();
            assert_eq!(
                found,
                others.iter().map(|&seat| (tic, seat)).collect::<Vec<_>>(),
                "seed {seed}"
            );
        }
    }
}

fn repairs(game: &ToyMatch) -> Vec<u32> {
    game.nodes.iter().map(|node| node.peer.stats().repairs).collect()
}

#[test]
fn the_odd_one_out_is_repaired_even_when_it_is_the_host() {
    for sync in modes() {
        let mut game = gather(1, link(60, 0.1), rules(sync, 400), 4);
        game.nodes[0].game.flip_at = Some(Tic(100));
        finish_in_agreement(&mut game);
        assert_eq!(repairs(&game), [1, 0, 0, 0]);
        assert_eq!(game.nodes[0].game.recording, game.nodes[1].game.recording);
    }
}

#[test]
fn the_lowest_seat_breaks_a_tie() {
    let mut game = gather(1, lan(), rules(modes()[0], 200), 4);
    game.nodes[0].game.flip_at = Some(Tic(50));
    game.nodes[3].game.flip_at = Some(Tic(50));
    finish_in_agreement(&mut game);
    assert_eq!(repairs(&game), [0, 1, 1, 0]);
}

#[test]
fn every_peer_is_handed_both_states_for_its_report() {
    let mut game = gather(1, lan(), rules(modes()[0], 200), 4);
    game.nodes[2].game.flip_at = Some(Tic(50));
    finish_in_agreement(&mut game);
    for (index, node) in game.nodes.iter().enumerate() {
        let swap = events(node).find_map(|event| match event {
            Event::StatesSwapped(swap) => Some(swap),
            _ => None,
        });
        let swap = swap.expect("a swap");
        assert_eq!(swap.desync.unwrap().tic, Tic(50));
        assert_eq!(Some(swap.seat) == Seat::new(2), index != 2);
        assert_eq!(swap.ours.len(), swap.theirs.len());
        assert_ne!(swap.ours, swap.theirs);
    }
}

#[test]
fn the_peer_that_supplies_a_repair_gets_its_report_on_a_busy_machine() {
    let missed = (0..500).filter(|&seed| {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rules = rules(modes()[0], 100);
        rules.away_after = rules.timeout;
        let mut game = gather(seed, lan(), rules, 3);
        game.nodes[2].game.flip_at = Some(Tic(34));
        for _ in 0..100 {
            game.run_for(ms(random.u64(..40)));
            game.nodes[random.usize(..3)].busy_until = game.now() + ms(random.u64(..100));
        }
        finish_in_agreement(&mut game);
        !events(&game.nodes[0]).any(|event| matches!(event, Event::StatesSwapped(_)))
    });
    assert_eq!(Vec::from_iter(missed), []);
}

#[test]
fn a_desync_in_the_last_tic_is_repaired_before_anybody_leaves() {
    let mut game = gather(1, link(100, 0.1), rules(modes()[0], 101), 3);
    game.nodes[2].game.flip_at = Some(Tic(100));
    finish_in_agreement(&mut game);
    assert_eq!(repairs(&game), [0, 0, 1]);
}

#[test]
fn a_peer_that_keeps_going_wrong_keeps_being_repaired_and_stalls_nobody() {
    let mut game = gather(1, lan(), rules(modes()[0], 700), 3);
    for _ in 0..300 {
        game.run_for(ms(50));
        game.nodes[1].game.flip_at = Some(game.nodes[1].game.state().0);
    }
    finish_in_agreement(&mut game);
    assert!(matches!(repairs(&game)[..], [0, (10..), 0]), "{:?}", repairs(&game));
    assert!(game.nodes[0].peer.stats().longest_stall < ms(10));
}

#[test]
fn a_large_state_is_repaired_over_a_bad_link() {
    let mut game = gather(1, link(200, 0.25), rules(modes()[0], 1400), 4);
    game.nodes.iter_mut().for_each(|node| node.game.snapshot_bytes = Some(500_000));
    game.nodes[3].game.flip_at = Some(Tic(50));
    finish_in_agreement(&mut game);
    assert_eq!(repairs(&game), [0, 0, 0, 1]);
}
