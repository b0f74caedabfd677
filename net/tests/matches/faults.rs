//! Seeded schedules that mix every fault. To replay one and see its events:
//!
//!     SEED=17 cargo test -p ticlock-net --test matches first_hundred -- --nocapture
//!
//! `SEEDS=50000` plays that many.

use std::panic::catch_unwind;
use std::time::Duration;

use fastrand::Rng;
use ticlock_net::sim::{Conditions, Node, ToyGame};
use ticlock_net::{Ending, Event, JoinError, MAX_SEATS, Presence, Time};

use crate::common::*;

/// One schedule in this many ends at a fixed tic, in the middle of its trouble.
const CUT_SHORT: u64 = 5;
/// The longest hold, a search for a sponsor, a probation and a vote, with room to spare.
const RECOVERY_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Crash,
    Leave,
    Restart,
    Freeze,
    Sleep,
    Stutter,
    Slow,
    Outage,
    CutLink,
    CutOneWay,
    Partition,
    ClientIsolation,
    NarrowUplink,
    Heal,
    FlipBit,
    Join,
    Spectate,
    Chat,
}

const FAULTS: [Fault; 18] = {
    use Fault::*;
    [
        Crash,
        Leave,
        Restart,
        Freeze,
        Sleep,
        Stutter,
        Slow,
        Outage,
        CutLink,
        CutOneWay,
        Partition,
        ClientIsolation,
        NarrowUplink,
        Heal,
        FlipBit,
        Join,
        Spectate,
        Chat,
    ]
};

impl Fault {
    fn is_fatal(self) -> bool {
        matches!(self, Fault::Crash | Fault::Leave | Fault::Restart)
    }

    /// Whether it can keep a newcomer from every member that it knows of.
    fn cuts_off(self) -> bool {
        !matches!(self, Fault::FlipBit | Fault::Join | Fault::Spectate | Fault::Chat)
    }
}

fn bad_link(random: &mut Rng) -> Conditions {
    let mut link = link(random.u64(0..=200), random.f64() * 0.25);
    (link.duplication, link.corruption) = (random.f64() * 0.05, random.f64() * 0.02);
    (link.reordering, link.held_for) = (random.f64() * 0.05, ms(random.u64(0..400)));
    link.burst = 1.0 + random.f64() * f64::from(random.u8(0..2));
    link
}

fn inject(game: &mut ToyMatch, random: &mut Rng, fault: Fault, members: &[usize]) {
    let mut pick = || members[random.u32(..members.len() as u32) as usize];
    let (victim, other) = (pick(), pick());
    let everybody = Vec::from_iter(0..game.nodes.len());
    let node = &mut game.nodes[victim];
    match fault {
        Fault::Crash => node.crashed = true,
        Fault::Leave => node.peer.leave(),
        Fault::Restart => {
            node.crashed = true;
            arrive(game, other, false, Some(&format!("peer {}", victim + 1)));
        }
        Fault::Freeze => sleep(game, victim, ms(random.u64(100..3000))),
        Fault::Sleep => sleep(game, victim, ms(random.u64(3000..12_000))),
        Fault::Stutter => {
            for _ in 0..3 {
                let stop = ms(random.u64(300..1200));
                sleep(game, victim, stop);
                game.run_for(stop + ms(random.u64(100..700)));
            }
        }
        Fault::Slow => node.tic_cost = ms(random.u64(25..50)),
        Fault::Outage => {
            unplug(game, victim);
            let longest = if random.u8(..4) == 0 { 12_000 } else { 3000 };
            game.run_for(ms(random.u64(..longest)));
        }
        Fault::CutLink => game.network.partition(&[victim], &[other]),
        Fault::CutOneWay => game.network.set_cut(victim, other, true),
        Fault::Partition => {
            let (left, right): (Vec<_>, Vec<_>) = everybody.iter().partition(|_| random.bool());
            game.network.partition(&left, &right);
        }
        Fault::ClientIsolation => {
            let clients = Vec::from_iter(everybody.into_iter().filter(|&it| it != victim));
            game.network.partition(&clients, &clients);
        }
        Fault::NarrowUplink => game.network.set_uplink(victim, 1_000_000, secs(2)),
        Fault::Heal => game.network.heal(),
        Fault::FlipBit => node.game.flip_at = Some(node.game.state().0 + random.u32(0..20)),
        Fault::Chat => node.peer.say("hello"),
        Fault::Join => _ = arrive(game, victim, false, None),
        Fault::Spectate => _ = arrive(game, victim, true, None),
    }
}

/// Some seconds of trouble, then a mended network on which the survivors must come together.
fn play(seed: u64, is_private: bool, verbose: bool) {
    let random = &mut Rng::with_seed(seed);
    let sync = modes()[seed as usize % 4];
    let cut_short = seed.is_multiple_of(CUT_SHORT);
    let rules = open_rules(sync, if cut_short { random.u32(100..300) } else { u32::MAX });
    let founders = random.u8(2..=8).min(random.u8(3..=8)).into();
    let bots = random.u8(..3).saturating_sub(1).into();
    let (empty, link) = (network(is_private, seed), bad_link(random));
    let mut game = gather_on(empty, seed, link, rules, founders, |game, host| {
        let profile = person(game, &format!("peer {}", game.nodes.len() + 1));
        host.filter(|_| game.nodes.len() <= bots)
            .map_or(profile.clone(), |it| it.bot(&profile.name, profile.seed))
    });
    game.nodes.iter_mut().for_each(|node| node.clock_rate = 0.998 + random.f64() * 0.004);
    let mut faults: Vec<(Time, Fault, _)> = Vec::new();
    for _ in 0..random.u8(1..=6) {
        game.run_for(ms(random.u64(0..1200)));
        let is_member = |&node: &usize| {
            is_running(&game.nodes[node]) && game.nodes[node].peer.presence().is_some()
        };
        let members = Vec::from_iter((0..game.nodes.len()).filter(is_member));
        let fault = FAULTS[random.u8(..FAULTS.len() as u8) as usize];
        // One founder must be left, of those who have heard that the match started.
        let started = game.nodes[..founders].iter().filter(|node| had_a_seat(node)).count();
        let deaths = faults.iter().filter(|(_, fault, _)| fault.is_fatal()).count();
        if !members.is_empty() && (!fault.is_fatal() || members.len() > 1 && deaths + 1 < started) {
            let victim = members[random.clone().u32(..members.len() as u32) as usize];
            faults.push((game.now(), fault, victim));
            inject(&mut game, random, fault, &members);
        }
    }
    game.run_for(ms(random.u64(0..2500)));
    let healed_at = game.now();
    let recovered = heal(&mut game, cut_short);
    let ended = game.run_to_end(secs(400));
    if verbose {
        println!("{sync:?}, {founders} founders, {bots} bots, {faults:?}, healed at {healed_at:?}");
        print_events(&game);
    }
    assert!(recovered, "the players never came together");
    assert!(ended, "the match hung");
    judge(&game, &Vec::from_iter(faults.into_iter().map(|(_, fault, _)| fault)), cut_short);
}

fn is_running(node: &Node<ToyGame>) -> bool {
    !node.crashed && node.ending().is_none()
}

fn had_a_seat(node: &Node<ToyGame>) -> bool {
    saw(node, |event| matches!(event, Event::Seated { .. } | Event::Started { seat: Some(_), .. }))
}

/// Mends everything and, unless the match has a last tic, ends it once all play together again.
fn heal(game: &mut ToyMatch, cut_short: bool) -> bool {
    game.network.heal();
    game.network.conditions = link(20, 0.02);
    game.nodes.iter_mut().for_each(|node| node.tic_cost = Duration::ZERO);
    if cut_short {
        return true;
    }
    let furthest = |game: &ToyMatch| {
        let seated = game.nodes.iter().filter(|it| is_running(it) && it.peer.seat().is_some());
        seated.map(|node| node.game.state().0).max()
    };
    let (deadline, mut calm) = (game.now() + RECOVERY_TIME, 0);
    while calm < 4 && game.now() < deadline {
        // Players who all wait for a vote's outcome look together too, but run no tics.
        let before = furthest(game);
        game.run_for(ms(250));
        calm = if is_together(game, true) && furthest(game) > before { calm + 1 } else { 0 };
    }
    let recovered = is_together(game, false);
    let last = game.nodes.iter().map(|node| node.game.state().0).max().unwrap() + 35;
    game.nodes.iter_mut().for_each(|node| node.game.over_at = Some(last));
    recovered
}

fn is_together(game: &ToyMatch, with_newcomers: bool) -> bool {
    let running = || game.nodes.iter().filter(|node| is_running(node));
    let seated = running().filter(|node| node.peer.seat().is_some()).count();
    running().filter(|node| with_newcomers || had_a_seat(node)).all(|node| {
        let playing = node.peer.players().iter().filter(|player| !player.away).count();
        let settled = matches!(
            node.peer.presence(),
            Some(
                Presence::Playing | Presence::Alone | Presence::Watching | Presence::WaitingForSeat
            )
        );
        settled && playing == seated && node.busy_until <= game.now()
    })
}

fn judge(game: &ToyMatch, faults: &[Fault], cut_short: bool) {
    let flipped = faults.contains(&Fault::FlipBit);
    let cut_off = faults.iter().any(|fault| fault.cuts_off());
    let mut survivors = Vec::new();
    for (index, node) in game.nodes.iter().enumerate().filter(|(_, node)| !node.crashed) {
        assert!(
            flipped || node.peer.stats().desyncs == 0,
            "node {index} saw a desync that nobody injected"
        );
        match node.ending() {
            Some(Ending::Finished) => survivors.push((index, node)),
            Some(Ending::Left) => {}
            Some(Ending::Failed(JoinError::Full))
                if game.nodes.len() > MAX_SEATS && !had_a_seat(node) => {}
            // Whoever it knew of was gone or out of reach before it had a seat, and it was told.
            Some(Ending::Failed(_) | Ending::Abandoned)
                if !had_a_seat(node) && (cut_off || cut_short) => {}
            ending => panic!("node {index} ended with {ending:?}"),
        }
    }
    let (_, first) = survivors.first().expect("a survivor");
    for (index, node) in &survivors {
        let (tic, hash) = node.game.state();
        if cut_short {
            // There may have been no time to come together, but then one of the two was told.
            let told = |node: &Node<ToyGame>| {
                saw(node, |it| {
                    matches!(
                        it,
                        Event::Away { .. }
                            | Event::Left { .. }
                            | Event::PresenceChanged(_)
                            | Event::Jumped { .. }
                    )
                })
            };
            let same = node.game.history == first.game.history;
            assert!(same || told(node) || told(first), "node {index} played apart unawares");
        } else {
            assert_eq!((tic, hash), first.game.state(), "node {index} disagrees");
            assert!(node.game.history == first.game.history, "node {index} recorded another match");
            assert_eq!(node.game.replayed_state().0, tic, "node {index}'s recording is not whole");
        }
        // A bit that is flipped in the majority is in no recording.
        let replayed = node.game.replayed_state();
        assert!(
            flipped || replayed.0 != tic || replayed.1 == hash,
            "node {index}'s recording does not verify"
        );
    }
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

fn play_all(seeds: u64, is_private: bool) {
    if let Ok(seed) = std::env::var("SEED") {
        return play(seed.parse().expect("SEED is a number"), is_private, true);
    }
    let seeds = std::env::var("SEEDS").map_or(seeds, |it| it.parse().expect("SEEDS is a number"));
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let failures = |first: usize| {
        let share = (first as u64..seeds).step_by(threads);
        share
            .filter(|&seed| {
                catch_unwind(|| play(seed, is_private, false))
                    .inspect_err(|_| eprintln!("in seed {seed}"))
                    .is_err()
            })
            .collect::<Vec<_>>()
    };
    let failed: Vec<u64> = std::thread::scope(|scope| {
        let workers: Vec<_> =
            (0..threads).map(|first| scope.spawn(move || failures(first))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    assert!(
        failed.is_empty(),
        "seeds {failed:?} failed; replay one with `SEED={} cargo test -p ticlock-net --test matches {} -- --nocapture`",
        failed[0],
        if is_private { "first_forty" } else { "first_hundred" }
    );
}

#[test]
fn the_first_hundred_fault_schedules_end_with_the_survivors_agreeing() {
    play_all(100, false);
}

#[test]
fn so_do_the_first_forty_in_a_private_match() {
    play_all(40, true);
}

#[test]
#[ignore = "needs about a minute of processor time"]
fn two_thousand_fault_schedules_end_with_the_survivors_agreeing() {
    play_all(2000, false);
    play_all(500, true);
}

/// Its first call had timed out at its own end only, and it was sent to follow that.
#[test]
fn a_spectator_that_calls_again_is_not_sent_to_itself() {
    play(7006, false, false);
}

/// The member that the guest called takes a seat, which makes it forget its cookies.
#[test]
fn a_guest_gets_in_through_a_latecomer_who_sits_down_meanwhile() {
    play(18_373, false, false);
}

/// Two desyncs overlap, and the lowest of the majority hands over a state from before its own repair.
#[test]
fn a_player_who_was_given_a_wrong_state_fetches_from_another() {
    play(2616, true, false);
}
