//! Seeded schedules that mix every fault. To replay one and see its events:
//!
//!     SEED=17 cargo test -p ticlock-net --test matches first_hundred -- --nocapture

use std::panic::catch_unwind;

use fastrand::Rng;
use ticlock_net::sim::Conditions;
use ticlock_net::{Ending, Event, JoinError, MAX_SEATS};

use crate::common::*;

const TICS: u32 = 16 * 35;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Crash,
    Leave,
    Freeze,
    CutLink,
    CutOneWay,
    Partition,
    Heal,
    FlipBit,
    Join,
    Return,
    Spectate,
    Chat,
}

const FAULTS: [Fault; 12] = {
    use Fault::*;
    [
        Crash, Leave, Freeze, CutLink, CutOneWay, Partition, Heal, FlipBit, Join, Return, Spectate,
        Chat,
    ]
};

fn bad_link(random: &mut Rng) -> Conditions {
    let mut link = link(random.u64(0..=200), random.f64() * 0.25);
    (link.duplication, link.corruption) = (random.f64() * 0.05, random.f64() * 0.02);
    (link.reordering, link.held_for) = (random.f64() * 0.05, ms(random.u64(0..400)));
    link.burst = 1.0 + random.f64() * f64::from(random.u8(0..2));
    link
}

fn inject(game: &mut ToyMatch, random: &mut Rng, fault: Fault, players: &[usize]) {
    let mut pick = || players[random.u32(..players.len() as u32) as usize];
    let (victim, other) = (pick(), pick());
    let now = game.now();
    let node = &mut game.nodes[victim];
    match fault {
        Fault::Crash => node.crashed = true,
        Fault::Leave => node.peer.leave(),
        Fault::Freeze => node.busy_until = now + ms(random.u64(100..3000)),
        Fault::CutLink => game.network.partition(&[victim], &[other]),
        Fault::CutOneWay => game.network.set_cut(victim, other, true),
        Fault::Partition => {
            let (left, right): (Vec<_>, Vec<_>) =
                (0..game.nodes.len()).partition(|_| random.bool());
            game.network.partition(&left, &right);
        }
        Fault::Heal => game.network.heal(),
        Fault::FlipBit => node.game.flip_at = Some(node.game.state().0 + random.u32(0..20)),
        Fault::Chat => node.peer.say("hello"),
        Fault::Join => _ = arrive(game, victim, false, None),
        Fault::Spectate => _ = arrive(game, victim, true, None),
        Fault::Return => {
            node.crashed = true;
            arrive(game, other, false, Some(&format!("peer {}", victim + 1)));
        }
    }
}

/// Some seconds of trouble, then a mended network on which the survivors must come together.
fn play(seed: u64, verbose: bool) {
    let random = &mut Rng::with_seed(seed);
    let sync = modes()[seed as usize % 4];
    let founders = random.u8(2..=8).into();
    let mut game = gather(seed, bad_link(random), open_rules(sync, TICS), founders);
    game.nodes.iter_mut().for_each(|node| node.clock_rate = 0.998 + random.f64() * 0.004);
    let mut faults = Vec::new();
    for _ in 0..random.u8(1..=6) {
        game.run_for(ms(random.u64(0..1200)));
        let present =
            |&node: &usize| !game.nodes[node].crashed && game.nodes[node].peer.seat().is_some();
        let players: Vec<usize> = (0..game.nodes.len()).filter(present).collect();
        let fault = FAULTS[random.u8(..FAULTS.len() as u8) as usize];
        let fatal = |fault: &Fault| matches!(fault, Fault::Crash | Fault::Leave | Fault::Return);
        let deaths = faults.iter().map(|(_, fault)| fault).filter(|fault| fatal(fault)).count();
        if !players.is_empty() && (!fatal(&fault) || players.len() > 1 && deaths + 1 < founders) {
            inject(&mut game, random, fault, &players);
            faults.push((game.now(), fault));
        }
    }
    game.run_for(ms(random.u64(0..2500)));
    game.network.heal();
    game.network.conditions = link(20, 0.02);
    let ended = game.run_to_end(secs(120));
    if verbose {
        println!("{sync:?}, {founders} founders, {faults:?}");
        print_events(&game);
    }
    assert!(ended, "the match hung");
    judge(&game, &faults.into_iter().map(|(_, fault)| fault).collect::<Vec<_>>());
}

fn judge(game: &ToyMatch, faults: &[Fault]) {
    let mut states = Vec::new();
    for (index, node) in game.nodes.iter().enumerate() {
        if !faults.contains(&Fault::FlipBit) {
            assert_eq!(
                node.peer.stats().desyncs,
                0,
                "node {index} saw a desync that nobody injected"
            );
        }
        let had_a_seat = events(node).any(|event| {
            matches!(event, Event::Seated { .. } | Event::Started { seat: Some(_), .. })
        });
        let cut_off = faults.iter().any(|fault| {
            !matches!(fault, Fault::FlipBit | Fault::Join | Fault::Spectate | Fault::Chat)
        });
        match node.ending() {
            _ if node.crashed => {}
            // With more callers than seats, one may be left out, or left to play on alone.
            _ if found_it_full(game, index) => {}
            Some(Ending::Finished) => states.push(node.game.state()),
            Some(Ending::Left) => {}

            // Whoever it knew of was gone or out of reach before it had a seat.
            Some(Ending::Failed(_) | Ending::Abandoned) if !had_a_seat && cut_off => {}
            ending => panic!("node {index} ended with {ending:?}"),
        }
    }
    assert_eq!(states.first().map(|state| state.0.0), Some(TICS));
    assert!(states.iter().all(|state| *state == states[0]), "the survivors disagree: {states:x?}");
}

fn found_it_full(game: &ToyMatch, node: usize) -> bool {
    let refusal = Event::TurnedAway { address: ToyMatch::address(node), reason: JoinError::Full };
    game.nodes.len() > MAX_SEATS
        && game.nodes.iter().flat_map(events).any(|event| *event == refusal)
}

fn print_events(game: &ToyMatch) {
    let nodes = game.nodes.iter().enumerate();
    let mut lines: Vec<_> = nodes
        .flat_map(|(index, node)| node.events.iter().map(move |(time, event)| (time, index, event)))
        .collect();
    lines.sort_by_key(|&(time, ..)| time);
    for (time, index, event) in lines
        .into_iter()
        .filter(|(.., event)| !matches!(event, Event::LobbyChanged(_) | Event::Offered(_)))
    {
        println!("{:7.3} node {index}: {:.130}", time.as_secs_f64(), format!("{event:?}"));
    }
}

fn play_all(seeds: u64) {
    if let Ok(seed) = std::env::var("SEED") {
        return play(seed.parse().expect("SEED is a number"), true);
    }
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let failures = |first: usize| {
        let share = (first as u64..seeds).step_by(threads);
        share.filter(|&seed| catch_unwind(|| play(seed, false)).is_err()).collect::<Vec<_>>()
    };
    let failed: Vec<u64> = std::thread::scope(|scope| {
        let workers: Vec<_> =
            (0..threads).map(|first| scope.spawn(move || failures(first))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    assert!(
        failed.is_empty(),
        "seeds {failed:?} failed; replay one with `SEED={} cargo test -p ticlock-net --test matches first_hundred -- --nocapture`",
        failed[0]
    );
}

#[test]
fn the_first_hundred_fault_schedules_end_with_the_survivors_agreeing() {
    play_all(100);
}

#[test]
#[ignore = "needs about a minute of processor time"]
fn two_thousand_fault_schedules_end_with_the_survivors_agreeing() {
    play_all(2000);
}
