//! A server and its clients on a simulated network, under a virtual clock.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use ticlock_net::Time;
use ticlock_net::sim::{Conditions, Network, Transit};
use ticlock_netplay::Pilot;
use ticlock_sim::{BySeat, Event, Game, GameError, TICS_PER_SECOND};

use crate::client::Client;
use crate::observer::Observer;
use crate::server::Server;
use crate::snapshot_sender::Outcome;
use crate::{CourseChange, Omission, Shot, Tally, Techniques, wire};

const TIC: Duration = Duration::from_nanos(1_000_000_000 / TICS_PER_SECOND as u64);

/// Something that one machine did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Note {
    /// When.
    pub time: Time,
    /// Which machine.
    pub node: usize,
    /// What.
    pub deed: Deed,
}

/// The kinds of [`Note`].
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Deed {
    /// It handed a datagram to the network.
    Sent { to: usize, bytes: Vec<u8>, payload: Payload, transit: Transit },
    /// It read the datagram with this [`Transit::id`].
    Received(u64),
    /// A client made the command with this number.
    Made(u32),
    /// A client drew a picture that obeys its commands up to this one.
    Drew(u32),
    /// A client found its prediction this many map units out.
    Corrected(f64),
    /// The server ran this tic.
    Ran(u32),
    /// The server judged a shot.
    Shot(Shot),
    /// The server set a player a new course.
    Steered(CourseChange),
    /// The server left records out of a snapshot.
    LeftOut(Omission),
}

/// What a datagram holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Payload {
    /// A client's commands with these numbers.
    Commands(Range<u32>),
    /// The state as `tic` begins, with `updates` to this many things.
    Snapshot { tic: u32, updates: usize },
}

struct ClientNode {
    client: Client,
    observer: Observer,
    /// The commands not yet seen obeyed, and when each was made.
    unseen: VecDeque<(u32, Time)>,
}

/// A match. The clients are nodes 0 and up, in the order of their seats, and the server is next.
pub struct Session {
    /// Perfect until it is changed.
    pub network: Network,
    server: Server,
    client_nodes: Vec<ClientNode>,
    /// When each node next acts.
    wake_at: Vec<Time>,
    /// How long each node's tics last.
    periods: Vec<Duration>,
    now: Time,
    tallies: BySeat<Tally>,
    notes: Option<Vec<Note>>,
}

impl Session {
    /// Serves `game` to a client for each of its players, steered by `pilot(node)`.
    pub fn new(
        game: Game,
        mut techniques: Techniques,
        seed: u64,
        mut pilot: impl FnMut(usize) -> Box<dyn Pilot>,
    ) -> Self {
        techniques.snapshot_rate = techniques.snapshot_rate.clamp(1, TICS_PER_SECOND);
        let client_node = |(node, seat)| ClientNode {
            client: Client::new(seat, game.clone(), pilot(node), techniques),
            observer: Observer::default(),
            unseen: VecDeque::new(),
        };
        let client_nodes: Vec<_> =
            game.state().settings.players().enumerate().map(client_node).collect();
        let nodes = client_nodes.len() as u32 + 1;
        Self {
            network: Network::new(seed, Conditions::default()),
            server: Server::new(game, techniques),
            client_nodes,
            // Real machines do not tick in unison.
            wake_at: (0..nodes).map(|node| TIC * node / nodes).collect(),
            periods: vec![TIC; nodes as usize],
            now: Time::ZERO,
            tallies: BySeat::default(),
            notes: None,
        }
    }

    /// The server's number on the network.
    pub fn server_node(&self) -> usize {
        self.client_nodes.len()
    }

    /// The virtual clock.
    pub fn now(&self) -> Time {
        self.now
    }

    /// The real game.
    pub fn truth(&self) -> &Game {
        &self.server.game
    }

    /// What a client draws. Its tic counts that client's commands, not the server's tics.
    pub fn screen(&self, client: usize) -> &Game {
        &self.client_nodes[client].client.screen
    }

    /// That screen, with a shadow wherever the server has something that can be shot.
    pub fn screen_with_ghosts(&self, client: usize) -> Game {
        let Client { screen, seat, .. } = &self.client_nodes[client].client;
        crate::screen::haunt(screen.clone(), *seat, self.truth())
    }

    /// The sounds and messages that a client has predicted since the last call.
    pub fn take_events(&mut self, client: usize) -> Vec<Event> {
        std::mem::take(&mut self.client_nodes[client].client.events)
    }

    /// Each client's figures since the last call.
    pub fn take_tallies(&mut self) -> Vec<Tally> {
        let tallies = std::mem::take(&mut self.tallies);
        self.client_nodes.iter().map(|client_node| tallies[client_node.client.seat]).collect()
    }

    /// What has happened since the last call. Nothing is noted before the first.
    pub fn take_notes(&mut self) -> Vec<Note> {
        self.notes.replace(Vec::new()).unwrap_or_default()
    }

    /// Makes a machine's tics last this long, as a drifting clock or a slow processor would.
    pub fn set_tic_length(&mut self, node: usize, length: Duration) {
        self.periods[node] = length.max(Duration::from_millis(1));
    }

    /// Keeps a machine from ticking for a while. [`Duration::MAX`] is a crash.
    pub fn freeze(&mut self, node: usize, duration: Duration) {
        self.wake_at[node] = self.wake_at[node].max(self.now.saturating_add(duration));
    }

    /// Flips a bit of what a machine holds, as a fault in its memory would.
    pub fn corrupt(&mut self, node: usize) {
        let screen =
            self.client_nodes.get_mut(node).map(|client_node| &mut client_node.client.screen);
        screen.unwrap_or(&mut self.server.game).inject_desync();
    }

    /// Plays on until the clock reads `end`.
    pub fn run_until(&mut self, end: Time) -> Result<(), GameError> {
        while let Some((time, node)) = self.wake_at.iter().copied().zip(0..).min() {
            self.deliver_until(time.min(end));
            if time > end {
                break;
            }
            (self.now, self.wake_at[node]) = (time, time + self.periods[node]);
            if node == self.server_node() { self.tick_server() } else { self.tick_client(node) }?;
        }
        self.now = self.now.max(end);
        Ok(())
    }

    fn deliver_until(&mut self, time: Time) {
        while let Some(arrival) = self.network.next_arrival().filter(|&arrival| arrival <= time)
            && let Some(delivery) = self.network.deliver(arrival)
        {
            self.now = arrival;
            if self.wake_at[delivery.to] == Duration::MAX {
                continue;
            }
            match self.client_nodes.get_mut(delivery.to) {
                Some(client_node) => _ = client_node.client.receive(&delivery.bytes),
                None => self.server.receive(delivery.from, &delivery.bytes),
            }
            self.note(delivery.to, Deed::Received(delivery.id));
        }
    }

    fn tick_server(&mut self) -> Result<(), GameError> {
        if !self.server.is_ready() {
            return Ok(());
        }
        let shots = self.server.tick(&mut self.tallies)?;
        let (node, tic) = (self.server_node(), self.truth().state().tic);
        self.note(node, Deed::Ran(tic - 1));
        shots.into_iter().for_each(|shot| self.note(node, Deed::Shot(shot)));
        for (client, Outcome { snapshot, courses, omission }) in self.server.snapshots() {
            let decisions =
                courses.into_iter().map(Deed::Steered).chain(omission.map(Deed::LeftOut));
            decisions.for_each(|deed| self.note(node, deed));
            let Some(snapshot) = snapshot else { continue };
            let tally = &mut self.tallies[self.client_nodes[client].client.seat];
            tally.bytes_down += snapshot.bytes.len() as u64;
            tally.updates += snapshot.updates as u64;
            let payload = Payload::Snapshot { tic, updates: snapshot.updates };
            self.send(node, client, snapshot.bytes, payload);
        }
        Ok(())
    }

    fn tick_client(&mut self, node: usize) -> Result<(), GameError> {
        if let Some(number) = self.client_nodes[node].client.make_command() {
            self.client_nodes[node].unseen.push_back((number, self.now));
            self.note(node, Deed::Made(number));
        }
        let commands = self.client_nodes[node].client.commands();
        let numbers = commands.first..commands.first + commands.batch.len() as u32;
        let bytes = wire::seal(wire::encode(&commands));
        self.send(node, self.server_node(), bytes, Payload::Commands(numbers));
        self.draw(node)
    }

    fn draw(&mut self, node: usize) -> Result<(), GameError> {
        let ClientNode { client, observer, unseen } = &mut self.client_nodes[node];
        let tally = &mut self.tallies[client.seat];
        let corrected = tally.corrections.sum;
        client.draw(tally)?;
        observer.look(client, &self.server, tally);
        let correction = tally.corrections.sum - corrected;

        let seen = unseen.partition_point(|&(number, _)| number < client.screen.state().tic);
        let mut newest = None;
        for (number, made) in unseen.drain(..seen) {
            tally.input_delay_ms.add((self.now - made).as_secs_f64() * 1000.0);
            newest = Some(number);
        }
        if correction > 0.0 {
            self.note(node, Deed::Corrected(correction));
        }
        if let Some(number) = newest {
            self.note(node, Deed::Drew(number));
        }
        Ok(())
    }

    fn send(&mut self, from: usize, to: usize, bytes: Vec<u8>, payload: Payload) {
        let transit = self.network.send(self.now, from, to, &bytes);
        self.note(from, Deed::Sent { to, bytes, payload, transit });
    }

    fn note(&mut self, node: usize, deed: Deed) {
        if let Some(notes) = &mut self.notes {
            notes.push(Note { time: self.now, node, deed });
        }
    }
}
