//! The loop that runs a peer: datagrams and orders in; datagrams, tics and news out.

use std::net::SocketAddr;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, SyncSender, TrySendError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use ticlock_demos::Recorder;
use ticlock_net::{Ending, HostOptions, Offer, Peer, Tic, Time};
use ticlock_netplay::{MatchSetup, NetGame, Pilot, seat_of};
use ticlock_sim::BySeat;

use super::feed::{self, Feed, Stage};
use super::guest_files::Gathering;
use super::netcode::Netcode;
use super::socket::{Socket, own_address};
use super::*;
use crate::recording;

/// A flood beyond this is dropped, as the system's own buffer would drop it.
const INBOX_SIZE: usize = 2048;
/// More than either protocol allows, so that a datagram that is too long shows as such.
const BUFFER_BYTES: usize = 2048;
const LISTENER_PATIENCE: Duration = Duration::from_millis(500);

pub enum Message {
    Datagram(SocketAddr, Vec<u8>),
    Order(Order),
}

pub(super) struct Worker {
    pub peer: Netcode,
    /// See [`Session::leads`].
    pub leads: Arc<AtomicBool>,
    pub game: Option<NetGame>,
    pub audience: Audience,
    pub names: BySeat<String>,
    /// How many were in the lobby when it was last listed.
    pub lobby_size: usize,
    pub reports_written: u32,
    /// The first tic of the latest desync.
    pub parted_at: Option<Tic>,
    /// Whether the user asked for a recording.
    pub records_to_file: bool,
    seat: Option<Seat>,
    pub ending: Option<Ending>,
    /// What the game is made from, until its files are known.
    unloaded: Option<Unloaded>,
    guest_files: Option<GuestFiles>,
    gathering: Option<(Offer, Gathering)>,
    failure: Option<anyhow::Error>,
    feed: Arc<Mutex<Feed>>,
    tap: Tap,
    origin: Instant,
}

struct Unloaded {
    pilot: Box<dyn Pilot>,
    record: Option<RecordPlan>,
    inject_desync: Option<Tic>,
}

pub fn spawn(plan: Plan) -> Result<Session> {
    let socket = Arc::new(Socket::open(plan.bind)?);
    let mut worker = Worker::new(plan)?;
    let (address, feed, leads) = (socket.address(), worker.feed.clone(), worker.leads.clone());
    let (inbox, messages) = mpsc::sync_channel(INBOX_SIZE);
    let listener = thread::Builder::new().name("listener".into()).spawn({
        let (socket, inbox) = (Arc::downgrade(&socket), inbox.clone());
        move || while socket.upgrade().is_some_and(|socket| forward(&socket, &inbox)) {}
    })?;
    let thread =
        thread::Builder::new().name("peer".into()).stack_size(8 << 20).spawn(move || {
            worker.run(&socket, messages);
            // The port must be free by the time the session is over, so the listener is woken to end.
            socket.send(own_address(address), &[]);
            drop(socket);
            _ = listener.join();
            worker.finish()
        })?;
    Ok(Session { address, inbox, feed, leads, thread: Some(thread) })
}

/// A socket's own timeout is too coarse to pace tics by, so a thread turns it into a channel.
/// Returns whether anybody still listens.
fn forward(socket: &Socket, inbox: &SyncSender<Message>) -> bool {
    let mut buffer = [0; BUFFER_BYTES];
    socket.receive(&mut buffer, LISTENER_PATIENCE).is_none_or(|(length, from)| {
        let sent = inbox.try_send(Message::Datagram(from, buffer[..length].to_vec()));
        !matches!(sent, Err(TrySendError::Disconnected(_)))
    })
}

impl Worker {
    fn new(plan: Plan) -> Result<Self> {
        let Plan { role, profile, pilot, audience, record, inject_desync, tap, .. } = plan;
        let (peer, hosting, guest_files) = match role {
            Role::Host(hosting) => {
                let mut options = HostOptions::new(offer::describe(&hosting)?, hosting.players);
                options.auto_start = hosting.auto_start;
                let peer = Peer::host(Duration::ZERO, profile, options)?;
                (Netcode::Mesh(Box::new(peer)), Some(hosting), None)
            }
            Role::Guest(options, files) => {
                let peer = Peer::join(Duration::ZERO, profile, options);
                (Netcode::Mesh(Box::new(peer)), None, Some(files))
            }
            Role::Chocolate(plan) => (plan.open(&profile.name)?, None, None),
        };
        let mut worker = Self {
            peer,
            leads: Arc::new(hosting.is_some().into()),
            game: None,
            audience,
            names: BySeat::default(),
            lobby_size: 0,
            reports_written: 0,
            parted_at: None,
            records_to_file: record.is_some(),
            seat: None,
            ending: None,
            unloaded: Some(Unloaded { pilot, record, inject_desync }),
            guest_files,
            gathering: None,
            failure: None,
            feed: Arc::default(),
            tap,
            origin: Instant::now(),
        };
        match &mut worker.peer {
            Netcode::Mesh(peer) => peer.set_tracing(worker.tap.witness.is_some()),
            Netcode::Chocolate(..) => worker.feed().summary = "With Chocolate Doom".into(),
        }
        if let Some(hosting) = hosting {
            for content in hosting.files.add_ons()? {
                worker.peer.mesh()?.share_file(content.into());
            }
            worker.load_game(hosting.files, &hosting.setup)?;
            worker.origin = Instant::now();
        }
        Ok(worker)
    }

    pub fn load_game(&mut self, files: GameFiles, setup: &MatchSetup) -> Result<()> {
        let Some(Unloaded { pilot, record, inject_desync }) = self.unloaded.take() else {
            return Ok(());
        };
        let mut game = NetGame::new(files.content.clone(), setup, pilot)?;
        // A window can save the game, which needs its history too.
        if record.is_some() || self.audience == Audience::Window {
            let (notes, embedded_patches) = (files.notes()?, files.embedded_patches);
            game.record_with(move |recording| {
                let recording = recording::noting(recording, notes, embedded_patches);
                match record {
                    Some(plan) => plan.start_or_warn(recording),
                    None => Recorder::new(recording),
                }
            });
        }
        inject_desync.into_iter().for_each(|tic| game.inject_desync_at(tic));
        self.game = Some(game);
        self.tap.witness.iter_mut().for_each(|it| it.set_content(files.content.clone()));
        let mut feed = self.feed();
        (feed.files, feed.summary, feed.coarse_turning) =
            (Some(files), setup.summary(), setup.coarse_turning);
        Ok(())
    }

    fn run(&mut self, socket: &Socket, messages: Receiver<Message>) {
        let own = own_address(socket.address());
        loop {
            self.step();
            while let Some(datagram) = self.peer.next_datagram() {
                socket.send(datagram.to, &datagram.bytes);
                match &self.peer {
                    Netcode::Mesh(peer) => {
                        self.tap.sent(self.origin.elapsed(), peer, own, &datagram)
                    }
                    Netcode::Chocolate(..) => self.tap.capture(own, datagram.to, &datagram.bytes),
                }
            }
            if self.audience == Audience::Window {
                self.publish();
            }
            let Some(wake_at) = self.peer.wake_at() else { return };
            let first = messages.recv_timeout(wake_at.saturating_sub(self.origin.elapsed()));
            for message in first.into_iter().chain(messages.try_iter().take(INBOX_SIZE)) {
                match message {
                    Message::Datagram(from, bytes) => self.receive(from, own, &bytes),
                    Message::Order(order) => self.obey(order),
                }
            }
        }
    }

    fn receive(&mut self, from: SocketAddr, own: SocketAddr, bytes: &[u8]) {
        let now = self.origin.elapsed();
        match &mut self.peer {
            Netcode::Mesh(peer) => self.tap.deliver(now, peer, (from, own), bytes),
            Netcode::Chocolate(peer, _) => {
                self.tap.capture(from, own, bytes);
                peer.receive(now, from, bytes);
            }
        }
    }

    /// Does all the work that is due. An event can make more, as the start of play does.
    fn step(&mut self) {
        loop {
            let now = self.origin.elapsed();
            let handled = self.step_mesh(now).or_else(|| self.step_chocolate(now));
            self.seat = self.peer.seat().map(seat_of).or(self.seat);
            if let Some(fault) = self.game.as_mut().and_then(NetGame::take_recording_fault) {
                recording::warn_once(&fault);
            }
            let Some(handled) = handled else { return };
            if let Err(error) = handled {
                self.failure.get_or_insert(error);
                self.peer.leave();
            }
        }
    }

    /// Serves the requests that are due, and acts on one event. `None` means that there was none.
    fn step_mesh(&mut self, now: Time) -> Option<Result<()>> {
        let Netcode::Mesh(peer) = &mut self.peer else { return None };
        while let Some(request) = peer.next_request(now) {
            let Some(game) = &mut self.game else { break };
            peer.serve(request, game);
            self.tap.take_notes(peer);
        }
        self.tap.take_notes(peer);
        let event = peer.next_event()?;
        self.tap.event(now, peer, &event);
        Some(self.handle(event))
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Say(text) => self.peer.say(&text),
            Order::Ready(ready) => _ = self.peer.mesh().map(|peer| peer.set_ready(ready)),
            Order::Colour(colour) => _ = self.peer.mesh().map(|peer| peer.set_colour(colour)),
            Order::Seats(seats) => _ = self.peer.mesh().map(|peer| peer.set_seats(seats)),
            Order::History(reply) => {
                if let Some(recorder) = self.game.as_mut().and_then(NetGame::recorder) {
                    _ = reply.send(recorder.recording().clone());
                }
            }
            Order::Start => self.peer.start(),
            Order::Leave => self.peer.leave(),
        }
    }

    pub fn consider_offer(&mut self, offer: Offer) -> Result<()> {
        match self.guest_files.take() {
            Some(GuestFiles::Find(args)) => {
                self.gathering = Some((offer.clone(), Gathering::new(&offer, &args)?));
                self.gather(None)
            }
            Some(GuestFiles::Shared(files)) => {
                self.load_game(files, &MatchSetup::from_bytes(&offer.settings)?)?;
                self.peer
                    .mesh()?
                    .answer(&Vec::from_iter(offer.files.iter().map(|file| Some(file.sha1))));
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Takes in a fetched file, then asks for the next or answers the host.
    pub fn gather(&mut self, fetched: Option<(usize, Vec<u8>)>) -> Result<()> {
        let Some((offer, mut gathering)) = self.gathering.take() else { return Ok(()) };
        if let Some((index, content)) = fetched {
            gathering.receive(index, content)?;
        }
        if let Some(index) = gathering.next_to_fetch() {
            self.peer.mesh()?.fetch_file(index);
            self.gathering = Some((offer, gathering));
            return Ok(());
        }
        let hashes = gathering.hashes();
        if let Some(sources) = gathering.into_sources() {
            let setup = MatchSetup::from_bytes(&offer.settings)?;
            self.load_game(GameFiles::assemble(sources, setup.embedded_patches)?, &setup)?;
        }
        self.peer.mesh()?.answer(&hashes);
        Ok(())
    }

    pub fn feed(&self) -> MutexGuard<'_, Feed> {
        self.feed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn publish(&mut self) {
        let mut feed = self.feed.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(lobby) = self.peer.lobby().filter(|lobby| lobby.you.is_some()) {
            feed.stage = Stage::Lobby(lobby);
        }
        let Some(game) = self.game.as_mut().filter(|_| matches!(feed.stage, Stage::Playing)) else {
            return;
        };
        (feed.seat, feed.players) = (self.peer.seat().map(seat_of), self.peer.players());
        (feed.stats, feed.turn_in_flight) = (self.peer.stats().clone(), game.turn_in_flight());
        feed::offer(&mut feed.events, game.take_events());
        let state = game.shown().state();
        match &mut feed.shown {
            Some((shown, _)) if shown == state => return,
            Some((shown, reached_at)) => {
                if shown.tic != state.tic {
                    *reached_at = Instant::now();
                }
                shown.clone_from(state);
            }
            None if self.peer.stats().tics == 0 => return,
            None => feed.shown = Some((state.clone(), Instant::now())),
        }
        feed.revision += 1;
    }

    fn finish(mut self) -> Result<Outcome> {
        self.stop_recording();
        std::mem::take(&mut self.tap).finish()?;
        let fault = self.game.as_ref().and_then(NetGame::fault).map(|fault| anyhow!("{fault}"));
        if let Some(error) = self.failure.take().or(fault) {
            return Err(error);
        }
        let players = self.game.iter().flat_map(|game| game.confirmed().state().present_players());
        let scores = players.map(|(seat, player)| Standing {
            seat,
            name: self.names[seat].clone(),
            frags: player.score.net_frags(seat),
            kills: player.score.kills,
        });
        let stats = self.peer.stats().clone();
        let scores = scores.filter(|_| stats.tics > 0).collect();
        match self.ending.unwrap_or(Ending::Left) {
            Ending::Failed(error) => Err(anyhow::Error::new(error).context("cannot join")),
            ending => Ok(Outcome { ending, stats, scores, seat: self.seat }),
        }
    }

    pub fn stop_recording(&mut self) {
        let Some(game) = &mut self.game else { return };
        if let Some(recorder) = game.stop_recording() {
            recording::report(&recorder, game.take_recording_fault());
        }
    }
}
