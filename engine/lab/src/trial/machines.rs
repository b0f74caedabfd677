//! Machines on a simulated network, for the protocols that exist only in the lab.

use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use ticlock_net::sim::{Conditions, Delivery, Network};
use ticlock_net::{Commands, Game as _, MAX_SEATS, Seat, Step, Tic, Time, checksum};
use ticlock_sim::{Event, Game};

use super::auditor::Auditor;
use super::watched::Watched;
use super::{Backend, Fault, PacketIndex, packet};
use crate::games::LabGame;
use crate::log::{Content, Counters, Entry, Evidence, Lane, Log, What};
use crate::scenario::{Scenario, millis};

/// What a socket buffer holds for a machine that is busy.
const MAX_INBOX: usize = 256;

/// What the machines say to each other, and when.
pub trait Protocol<G: LabGame> {
    type Message: Serialize + DeserializeOwned;

    fn receive(&mut self, io: &mut Machines<G>, me: Lane, from: Lane, message: Self::Message);
    /// Does what is due, and returns when something next will be.
    fn act(&mut self, io: &mut Machines<G>, me: Lane) -> Time;
}

pub struct Machine {
    /// A tic by its clock.
    pub tic: Duration,
    pub counters: Counters,
    tic_cost: Duration,
    wake_at: Time,
    /// [`Duration::MAX`] once it has stopped.
    busy_until: Time,
    inbox: Vec<Delivery>,
}

pub struct Machines<G: LabGame> {
    pub now: Time,
    pub network: Network,
    /// The players', and then any other.
    pub nodes: Vec<Machine>,
    pub games: Vec<Watched<G>>,
    auditor: Auditor,
    log: Log,
    packet_index: PacketIndex,
}

impl<G: LabGame> Machines<G> {
    pub fn write(&mut self, lane: Lane, what: What, evidence: Option<Evidence>) {
        let counters = (lane < self.games.len()).then_some(self.nodes[lane].counters);
        let evidence = evidence.map(Box::new);
        self.log.entries.push(Entry { counters, evidence, ..Entry::new(self.now, lane, what) });
    }

    pub fn send(&mut self, from: Lane, to: Lane, message: &impl Serialize, content: Content) {
        let mut bytes =
            postcard::to_stdvec(message).expect("plain data always encodes into a vector");
        bytes.extend(checksum(&bytes).to_le_bytes());
        let transit = self.network.send(self.now, from, to, &bytes);
        self.packet_index.sent(transit);
        self.log.packets.push(packet(&self.network, self.now, (from, to), transit, content, bytes));
        self.write(from, What::Sent(self.log.packets.len() - 1), None);
    }

    /// Reads a player's controls for its next tic.
    pub fn make_command(&mut self, lane: Lane) -> G::Command {
        let tic = self.nodes[lane].counters.maketic;
        let seat = Seat::new(lane).expect("a player's lane is its seat");
        let command = self.games[lane].make_command(seat, Tic(tic));
        self.nodes[lane].counters.maketic += 1;
        self.write(lane, What::Made(tic), None);
        command
    }

    pub fn run_tic(&mut self, lane: Lane, commands: Commands<G::Command>) {
        let node = &mut self.nodes[lane];
        let tic = node.counters.gametic;
        (node.counters.gametic, node.busy_until) = (tic + 1, self.now + node.tic_cost);
        self.games[lane].advance(&Step::confirmed(Tic(tic), commands));
        self.write(lane, What::Ran(tic), None);
        let sample = self.games[lane].samples.pop_front();
        if let Some((what, evidence)) = sample.and_then(|it| self.auditor.observe::<G>(lane, it)) {
            self.write(lane, what, evidence);
        }
        if self.games[lane].is_over() {
            self.stop(lane, "has run the last tic");
        }
    }

    pub fn stop(&mut self, lane: Lane, words: &str) {
        self.nodes[lane].busy_until = Duration::MAX;
        self.write(lane, What::Stopped(words.to_owned()), None);
    }
}

/// A protocol, and the machines that speak it. They all begin at once, with no handshake.
pub struct Simulation<G: LabGame, P> {
    io: Machines<G>,
    protocol: P,
}

impl<G: LabGame, P: Protocol<G>> Simulation<G, P> {
    pub fn new(scenario: &Scenario, games: Vec<Watched<G>>, protocol: P) -> Self {
        let nettics: [_; MAX_SEATS] = std::array::from_fn(|lane| (lane < games.len()).then_some(0));
        let node = |lane: Lane| {
            let machine = scenario.machines.get(lane).cloned().unwrap_or_default();
            Machine {
                tic: millis(machine.tic_ms()),
                counters: Counters { maketic: 0, gametic: 0, nettics },
                tic_cost: millis(machine.tic_cost_ms),
                wake_at: Time::ZERO,
                busy_until: Time::ZERO,
                inbox: Vec::new(),
            }
        };
        let io = Machines {
            now: Time::ZERO,
            network: Network::new(scenario.seed, Conditions::default()),
            nodes: (0..scenario.lane_count()).map(node).collect(),
            games,
            auditor: Auditor::new(scenario.bug.is_some()),
            log: Log::default(),
            packet_index: PacketIndex::default(),
        };
        Self { io, protocol }
    }

    fn take_turn(&mut self, lane: Lane) {
        for Delivery { id, from, bytes, .. } in std::mem::take(&mut self.io.nodes[lane].inbox) {
            let intact = bytes
                .split_last_chunk()
                .filter(|(body, crc)| checksum(body).to_le_bytes() == **crc);
            if let Some(message) = intact.and_then(|(body, _)| postcard::from_bytes(body).ok()) {
                self.protocol.receive(&mut self.io, lane, from, message);
            }
            if let Some(index) = self.io.packet_index.of(id) {
                self.io.write(lane, What::Received(index), None);
            }
        }
        self.io.nodes[lane].wake_at = self.protocol.act(&mut self.io, lane);
    }
}

impl<G: LabGame, P: Protocol<G>> Backend for Simulation<G, P> {
    fn network(&mut self) -> &mut Network {
        &mut self.io.network
    }

    fn run_until(&mut self, end: Time) {
        loop {
            let io = &mut self.io;
            let turns = io.nodes.iter().enumerate().map(|(lane, node)| {
                let wanted = if node.inbox.is_empty() { node.wake_at } else { io.now };
                (wanted.max(node.busy_until), Some(lane))
            });
            let arrival = io.network.next_arrival().map(|time| (time, None));
            let Some((time, turn)) = turns.chain(arrival).min().filter(|it| it.0 <= end) else {
                break;
            };
            io.now = io.now.max(time);
            if let Some(lane) = turn {
                self.take_turn(lane);
            } else if let Some(delivery) = io.network.deliver(io.now)
                && io.nodes[delivery.to].inbox.len() < MAX_INBOX
            {
                io.nodes[delivery.to].inbox.push(delivery);
            }
        }
        self.io.now = self.io.now.max(end);
    }

    fn inject(&mut self, lane: Lane, fault: Fault) {
        let io = &mut self.io;
        let what = match (fault, io.games.get_mut(lane)) {
            (Fault::Crash | Fault::Quit, _) => return io.stop(lane, "stops, and says nothing"),
            (Fault::Freeze(duration), _) => {
                io.nodes[lane].busy_until = io.nodes[lane].busy_until.max(io.now + duration);
                What::frozen(duration)
            }
            (Fault::Corrupt(how), Some(it)) => io.auditor.corrupt(lane, &mut it.game, how),
            (Fault::Corrupt(_), None) => {
                What::Scripted("would have its game corrupted, but runs none".to_owned())
            }
        };
        io.write(lane, what, None);
    }

    fn write(&mut self, lane: Lane, what: What) {
        self.io.write(lane, what, None);
    }

    fn take_log(&mut self) -> Log {
        self.io.packet_index = PacketIndex::default();
        let (audit, score) = (Some(self.io.auditor.audit()), self.io.games[0].game.score());
        Log { ticdup: 1, audit, score, ..std::mem::take(&mut self.io.log) }
    }

    fn screen(&self, lane: Lane) -> Option<&Game> {
        self.io.games.get(lane)?.game.screen()
    }

    fn sketch(&self, lane: Lane) -> Option<String> {
        self.io.games.get(lane)?.game.sketch()
    }

    fn take_events(&mut self, lane: Lane) -> Vec<Event> {
        self.io.games.get_mut(lane).map_or(Vec::new(), |it| it.game.take_events())
    }
}
