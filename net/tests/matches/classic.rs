use ticlock_net::Tic;

use crate::common::*;

#[test]
fn two_hundred_seeds_of_bad_networks_all_finish_in_agreement() {
    for seed in 0..200 {
        let mut link = link(seed % 5 * 50, (seed % 6 * 5) as f64 / 100.0);
        (link.duplication, link.reordering, link.held_for) = (0.02, 0.01, ms(200));
        link.corruption = 0.01;
        let sync = classic(1 + u8::from(seed % 7 == 0), (seed % 4 / 2) as u8);
        let mut game = gather(seed, link, rules(sync, 300), 2 + (seed / 30) as usize % 3);
        game.nodes[1].clock_rate = 1.002;
        finish_in_agreement(&mut game);
        for node in &game.nodes {
            assert_eq!((node.game.state().0, desyncs(node)), (Tic(300), vec![]), "seed {seed}");
            assert_eq!(node.game.recording, game.nodes[0].game.recording, "seed {seed}");
        }
    }
}

/// Tics per second that the 1997 code reaches: round trip, loss, then 2 and 4 players, each
/// without and with extratics.
const ORIGINAL: [(u64, f64, [f64; 4]); 6] = [
    (0, 0.0, [35.0, 35.0, 35.0, 35.0]),
    (100, 0.0, [34.9, 35.0, 34.1, 35.0]),
    (200, 0.0, [28.7, 31.0, 21.1, 27.7]),
    (100, 0.05, [29.6, 34.5, 21.4, 32.7]),
    (200, 0.10, [17.7, 27.2, 12.0, 19.7]),
    (200, 0.25, [11.6, 18.1, 7.1, 10.1]),
];

#[test]
fn speed_is_within_fifteen_percent_of_the_original_code() {
    for (round_trip, loss, speeds) in ORIGINAL {
        for ((players, extratics), original) in
            [(2, 0), (2, 1), (4, 0), (4, 1)].into_iter().zip(speeds)
        {
            let speed = |seed| {
                let rules = rules(classic(1, extratics), 10_000);
                let mut game = gather(seed, link(round_trip, loss), rules, players);
                game.run_for(secs(60));
                game.nodes[0].peer.stats().tics_per_second
            };
            let ours = (0..3).map(speed).sum::<f64>() / 3.0;
            println!(
                "{round_trip} ms, loss {loss}, {players} players, extratics {extratics}: {ours:.1} for {original}"
            );
            assert!((ours / original - 1.0).abs() <= 0.15);
        }
    }
}
