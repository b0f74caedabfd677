//! Peers and their games, played over a [`Network`].

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use super::{Conditions, Delivery, Network, Transit};
use crate::trace::{Note, Probe};
use crate::{
    Ending, Event, Game, HostOptions, JoinOptions, Offer, OptionsError, Peer, Profile, Request,
    Rules, Time,
};

const PORT: u16 = 5029;
const FIRST_ADDRESS: u32 = Ipv4Addr::new(10, 0, 0, 1).to_bits();
/// What a socket buffer holds for a node that is busy or stopped.
const MAX_INBOX: usize = 256;

/// A simulated machine.
#[non_exhaustive]
pub struct Node<G: Game> {
    /// Its netcode.
    pub peer: Peer<G::Command>,
    /// Its game.
    pub game: G,
    /// Every event so far, with the network's time.
    pub events: Vec<(Time, Event)>,
    /// Its clock's speed: 1.001 gains a millisecond a second.
    pub clock_rate: f64,
    /// How long it takes to simulate one tic.
    pub tic_cost: Duration,
    /// Whether it answers an offer by itself, claiming every file. `true` by default.
    pub has_every_file: bool,
    /// It does nothing before this time. Set it to stop the process for a while.
    pub busy_until: Time,
    /// It does nothing ever again.
    pub crashed: bool,
    clock: Time,
    clock_read_at: Time,
    inbox: Vec<Delivery>,
}

impl<G: Game> Node<G> {
    /// How its match ended, if it has.
    pub fn ending(&self) -> Option<&Ending> {
        match self.events.last() {
            Some((_, Event::Ended(ending))) => Some(ending),
            _ => None,
        }
    }

    fn due_at(&self) -> Option<Time> {
        let wait = match self.peer.wake_at() {
            _ if self.crashed => return None,
            None if self.ending().is_some() => return None,
            Some(wake_at) if self.inbox.is_empty() => wake_at.saturating_sub(self.clock),
            _ => Duration::ZERO,
        };
        Some(self.busy_until.max(self.clock_read_at + scale(wait, 1.0 / self.clock_rate)))
    }

    fn read_clock(&mut self, now: Time) -> Time {
        self.clock += scale(now - self.clock_read_at, self.clock_rate);
        self.clock_read_at = now;
        self.clock
    }
}

/// Rounds up, so that a node woken by the network's clock is never early by its own.
fn scale(duration: Duration, factor: f64) -> Duration {
    let exact = duration.as_nanos() as u64 as f64 * factor;
    let whole = exact as u64;
    Duration::from_nanos(whole + u64::from((whole as f64) < exact))
}

/// A line of a match's log.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// By the network's clock.
    pub time: Time,
    /// Where it happened.
    pub node: usize,
    /// What happened.
    pub record: Record,
    /// The node's counters just afterwards.
    pub probe: Option<Probe>,
}

/// Something that a node did.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Record {
    /// It sent a datagram, which [`describe`](crate::trace::describe) decodes.
    Sent {
        /// The node addressed.
        to: usize,
        /// The payload.
        bytes: Vec<u8>,
        /// What became of it.
        transit: Transit,
    },
    /// It read the datagram with this id.
    Received(u64),
    /// It took a decision.
    Note(Note),
    /// It raised an event.
    Event(Event),
}

/// A match on a simulated network. Between runs, change any node or link at will.
pub struct Match<G: Game> {
    /// The links.
    pub network: Network,
    /// The machines, in the order added. Seats go by order of arrival, which may differ.
    pub nodes: Vec<Node<G>>,
    /// What [`Match::profile`] gives each new machine, so that the match is private.
    pub password: Option<String>,
    log: Option<Vec<Entry>>,
    seed: u64,
    now: Time,
}

impl<G: Game> Match<G> {
    /// A network with no machine on it.
    pub fn new(seed: u64, conditions: Conditions) -> Match<G> {
        Match {
            network: Network::new(seed, conditions),
            nodes: Vec::new(),
            password: None,
            log: None,
            seed,
            now: Time::ZERO,
        }
    }

    /// A lobby of `players` that starts on the first run. Node `n` has seat `n` and `new_game(n)`.
    pub fn gather(
        seed: u64,
        conditions: Conditions,
        rules: Rules,
        players: usize,
        mut new_game: impl FnMut(usize) -> G,
    ) -> Result<Match<G>, OptionsError> {
        let mut game = Match::new(seed, Conditions::default());
        let mut options = HostOptions::new(Offer::new(rules, Vec::new(), Vec::new()), players);
        options.auto_start = false;
        game.host(game.profile(), options, new_game(0))?;
        for node in 1..players {
            game.join(game.profile(), JoinOptions::new(Self::address(0)), new_game(node));
            game.run_for(Duration::ZERO);
        }
        game.nodes[0].peer.start();
        game.network.conditions = conditions;
        Ok(game)
    }

    /// Where a node is reached.
    pub fn address(node: usize) -> SocketAddr {
        (Ipv4Addr::from_bits(FIRST_ADDRESS + node as u32), PORT).into()
    }

    fn node_at(&self, address: SocketAddr) -> Option<usize> {
        let IpAddr::V4(ip) = address.ip() else { return None };
        let node = ip.to_bits().checked_sub(FIRST_ADDRESS)? as usize;
        (node < self.nodes.len() && address.port() == PORT).then_some(node)
    }

    /// A profile with a name and a seed of its own for the next node.
    pub fn profile(&self) -> Profile {
        let number = self.nodes.len() as u64 + 1;
        let seed = self.seed.wrapping_mul(1 << 16).wrapping_add(number);
        let mut profile = Profile::new(&format!("peer {number}"), seed);
        profile.password.clone_from(&self.password);
        profile
    }

    /// Adds a machine that hosts, and returns its index.
    pub fn host(
        &mut self,
        profile: Profile,
        options: HostOptions,
        game: G,
    ) -> Result<usize, OptionsError> {
        Ok(self.add(Peer::host(self.now, profile, options)?, game))
    }

    /// Adds a machine that joins, and returns its index.
    pub fn join(&mut self, profile: Profile, options: JoinOptions, game: G) -> usize {
        self.add(Peer::join(self.now, profile, options), game)
    }

    fn add(&mut self, mut peer: Peer<G::Command>, mut game: G) -> usize {
        peer.check_game(&mut game);
        peer.set_tracing(self.log.is_some());
        self.nodes.push(Node {
            peer,
            game,
            events: Vec::new(),
            clock_rate: 1.0,
            tic_cost: Duration::ZERO,
            has_every_file: true,
            busy_until: self.now,
            crashed: false,
            clock: self.now,
            clock_read_at: self.now,
            inbox: Vec::new(),
        });
        self.nodes.len() - 1
    }

    /// Logs everything from now on.
    pub fn start_log(&mut self) {
        self.log.get_or_insert_default();
        self.nodes.iter_mut().for_each(|node| node.peer.set_tracing(true));
    }

    /// Takes what has been logged since the last call.
    pub fn take_log(&mut self) -> Vec<Entry> {
        self.log.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// The network's clock.
    pub fn now(&self) -> Time {
        self.now
    }

    /// Lets `duration` pass.
    pub fn run_for(&mut self, duration: Duration) {
        self.run_until(duration, |_| false);
    }

    /// Runs until every node has ended or crashed. Returns whether that took less than `limit`.
    pub fn run_to_end(&mut self, limit: Duration) -> bool {
        self.run_until(limit, |game| {
            game.nodes.iter().all(|node| node.crashed || node.ending().is_some())
        })
    }

    /// Runs until `done`. Returns whether that took less than `limit`.
    pub fn run_until(&mut self, limit: Duration, mut done: impl FnMut(&Match<G>) -> bool) -> bool {
        let deadline = self.now.saturating_add(limit);
        while !done(self) {
            if !self.step(deadline) {
                self.now = deadline;
                return false;
            }
        }
        true
    }

    /// Delivers one datagram, or gives one node a turn. Returns `false` if neither is due by
    /// `deadline`.
    pub fn step(&mut self, deadline: Time) -> bool {
        let turns = self
            .nodes
            .iter()
            .enumerate()
            .filter_map(|(index, node)| Some((node.due_at()?, Some(index))));
        let arrival = self.network.next_arrival().map(|time| (time, None));
        let Some((time, turn)) = turns.chain(arrival).min().filter(|&(time, _)| time <= deadline)
        else {
            return false;
        };
        self.now = self.now.max(time);
        if let Some(index) = turn {
            self.take_turn(index);
        } else if let Some(delivery) = self.network.deliver(self.now)
            && let Some(node) =
                self.nodes.get_mut(delivery.to).filter(|node| node.inbox.len() < MAX_INBOX)
        {
            let (to, free) = (delivery.to, !node.crashed && node.busy_until <= self.now);
            node.inbox.push(delivery);
            if free {
                self.take_turn(to);
            }
        }
        true
    }

    fn take_turn(&mut self, index: usize) {
        let clock = self.nodes[index].read_clock(self.now);
        for delivery in std::mem::take(&mut self.nodes[index].inbox) {
            self.nodes[index].peer.receive(clock, Self::address(delivery.from), &delivery.bytes);
            self.record(index, || Record::Received(delivery.id));
            self.collect(index);
        }
        while let Some(request) = self.nodes[index].peer.next_request(clock) {
            let node = &mut self.nodes[index];
            if matches!(request, Request::Advance(_) | Request::Predict(_)) {
                node.busy_until = self.now + node.tic_cost;
            }
            node.peer.serve(request, &mut node.game);
            self.collect(index);
            if self.nodes[index].busy_until > self.now {
                return;
            }
        }
        self.collect(index);
    }

    /// Drains everything that a node has put out.
    fn collect(&mut self, index: usize) {
        while let Some((_, note)) = self.nodes[index].peer.next_note() {
            self.record(index, || Record::Note(note));
        }
        while let Some(datagram) = self.nodes[index].peer.next_datagram() {
            let Some(to) = self.node_at(datagram.to) else { continue };
            let transit = self.network.send(self.now, index, to, &datagram.bytes);
            self.record(index, || Record::Sent { to, bytes: datagram.bytes, transit });
        }
        while let Some(event) = self.nodes[index].peer.next_event() {
            self.record(index, || Record::Event(event.clone()));
            let node = &mut self.nodes[index];
            if let Event::Offered(offer) = &event
                && node.has_every_file
            {
                node.peer.check_game(&mut node.game);
                node.peer
                    .answer(&offer.files.iter().map(|file| Some(file.sha1)).collect::<Vec<_>>());
            }
            node.events.push((self.now, event));
        }
    }

    fn record(&mut self, node: usize, record: impl FnOnce() -> Record) {
        if let Some(log) = &mut self.log {
            log.push(Entry {
                time: self.now,
                node,
                record: record(),
                probe: self.nodes[node].peer.probe(),
            });
        }
    }
}
