//! Measures four peers on the simulated network, and prints its table in `docs/performance.md`.
//!
//!     cargo run -p ticlock-net --example targets
//!
//! Each figure is the worst over all peers and seeds. Time is virtual, so every machine gets the
//! same.

use std::time::Duration;

use ticlock_net::sim::{Conditions, Match, Node, ToyGame};
use ticlock_net::{ClassicRules, JoinOptions, RollbackRules, Rules, Stats, SyncMode};

const SEEDS: u64 = 5;
const PEERS: usize = 4;
const MINUTE: Duration = Duration::from_secs(60);

type ToyMatch = Match<ToyGame>;
type Measure = fn(&mut ToyMatch) -> f64;

fn main() {
    let modes = [
        SyncMode::Classic(ClassicRules::default()),
        SyncMode::Lockstep,
        SyncMode::Rollback(RollbackRules::default()),
    ];
    let lan = Conditions::round_trip(Duration::from_millis(1));
    let bad = Conditions::round_trip(Duration::from_millis(200)).with_loss(0.25);
    let highest: fn(f64, f64) -> f64 = f64::max;
    let rows: [(&str, Conditions, Measure, _, usize); 7] = [
        ("200 ms round trip, 25 % loss: tics per second", bad, speed, f64::min as _, 1),
        ("200 ms round trip, 25 % loss: input delay, tics", bad, input_delay, highest, 1),
        ("LAN: input delay, tics", lan, input_delay, highest, 2),
        ("LAN: payload per link, B/s", lan, payload, highest, 0),
        ("LAN: freeze when a peer is killed, ms", lan, freeze, highest, 0),
        ("LAN: from a latecomer's first request to its first tic, ms", lan, late_join, highest, 0),
        ("LAN: from a desync to its repair, ms", lan, repair, highest, 0),
    ];
    println!("| Case | classic | lockstep | rollback |\n| --- | ---: | ---: | ---: |");
    for (case, link, measure, worse, decimals) in rows {
        let cells = modes.map(|sync| {
            let runs = (0..SEEDS).map(|seed| measure(&mut playing(seed, link, sync)));
            format!("{:.decimals$}", runs.reduce(worse).unwrap_or(f64::NAN))
        });
        println!("| {case} | {} |", cells.join(" | "));
    }
}

/// A match about five seconds in.
fn playing(seed: u64, link: Conditions, sync: SyncMode) -> ToyMatch {
    let mut rules = Rules::default();
    (rules.sync, rules.late_join) = (sync, true);
    let mut game =
        Match::gather(seed, link, rules, PEERS, |_| ToyGame::new(seed)).expect("valid rules");
    game.run_for(Duration::from_millis(5000 + 37 * seed));
    game
}

fn after_a_minute(
    game: &mut ToyMatch,
    figure: impl Fn(&Stats) -> f64,
) -> impl Iterator<Item = f64> {
    game.run_for(MINUTE - game.now());
    game.nodes.iter().map(move |node| figure(node.peer.stats()))
}

fn speed(game: &mut ToyMatch) -> f64 {
    after_a_minute(game, |stats| stats.tics_per_second).fold(f64::INFINITY, f64::min)
}

fn input_delay(game: &mut ToyMatch) -> f64 {
    after_a_minute(game, |stats| stats.input_delay_tics).fold(0.0, f64::max)
}

fn payload(game: &mut ToyMatch) -> f64 {
    let bytes = after_a_minute(game, |stats| stats.bytes_sent as f64).fold(0.0, f64::max);
    bytes / (PEERS - 1) as f64 / MINUTE.as_secs_f64()
}

fn freeze(game: &mut ToyMatch) -> f64 {
    game.nodes[0].crashed = true;
    after_a_minute(game, |stats| stats.longest_stall.as_millis() as f64).fold(0.0, f64::max)
}

fn late_join(game: &mut ToyMatch) -> f64 {
    let late = game.join(game.profile(), JoinOptions::new(ToyMatch::address(0)), ToyGame::new(0));
    let plays = |node: &Node<ToyGame>| {
        node.game.recording.last().is_some_and(|(_, row)| row[late].is_some())
    };
    milliseconds_until(game, |game| plays(&game.nodes[late]))
}

fn repair(game: &mut ToyMatch) -> f64 {
    let odd = &mut game.nodes[2].game;
    odd.flip_at = Some(odd.state().0);
    milliseconds_until(game, |game| game.nodes[2].peer.stats().repairs > 0)
}

fn milliseconds_until(game: &mut ToyMatch, done: impl FnMut(&ToyMatch) -> bool) -> f64 {
    let start = game.now();
    if game.run_until(MINUTE, done) {
        (game.now() - start).as_millis() as f64
    } else {
        f64::INFINITY
    }
}
