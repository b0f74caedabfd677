//! The loop that runs a peer: datagrams and orders in; datagrams, tics and news out.

mod chocolate;
mod mesh;

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use anyhow::{Result, anyhow};
use ticlock_net::{Ending, Peer, PlayerInfo, Seat, Time};
use ticlock_netplay::{MatchSetup, seat_of};

use super::feed::{self, SharedFeed, Stage};
use super::local_game::{Ingredients, LocalGame};
use super::netcode::Netcode;
use super::news::News;
use super::socket::{Socket, own_address};
use super::{Audience, INBOX_SIZE, Message, Order, Outcome, Plan, Role, Standing, Summary, Tap};
use crate::files::GameFiles;
use mesh::Errands;

pub(super) struct Worker {
    peer: Netcode,
    game: LocalGame,
    errands: Errands,
    news: News,
    tap: Tap,
    feed: SharedFeed,
    has_window: bool,
    /// See [`Session::leads`](super::Session::leads).
    leads: Arc<AtomicBool>,
    /// The latest that it had, which outlasts the match.
    seat: Option<Seat>,
    ending: Ending,
    failure: Option<anyhow::Error>,
    origin: Instant,
}

impl Worker {
    pub fn new(plan: Plan, feed: SharedFeed, leads: Arc<AtomicBool>) -> Result<Self> {
        let Plan { role, profile, pilot, audience, record, inject_desync, tap, .. } = plan;
        let (mut errands, mut hosted) = (Errands::default(), None);
        let mut peer = match role {
            Role::Host(hosting) => {
                let mut peer = Peer::host(Time::ZERO, profile, hosting.options()?)?;
                for content in hosting.files.add_ons()? {
                    peer.share_file(content.into());
                }
                hosted = Some(hosting);
                Netcode::Mesh(Box::new(peer))
            }
            Role::Guest(options, files) => {
                errands = Errands::of_guest(files);
                Netcode::Mesh(Box::new(Peer::join(Time::ZERO, profile, options)))
            }
            Role::Chocolate(plan) => {
                feed.lock().summary = "With Chocolate Doom".into();
                plan.open(&profile.name)?
            }
        };
        if let Netcode::Mesh(peer) = &mut peer {
            tap.attach(peer);
        }
        let has_window = audience == Audience::Window;
        let mut worker = Self {
            peer,
            game: LocalGame::new(Ingredients {
                pilot,
                record,
                saveable: has_window,
                inject_desync,
            }),
            errands,
            news: News::new(audience, feed.clone()),
            tap,
            feed,
            has_window,
            leads,
            seat: None,
            ending: Ending::Left,
            failure: None,
            origin: Instant::now(),
        };
        if let Some(hosting) = hosted {
            worker.load_game(hosting.files, &hosting.setup)?;
            worker.origin = Instant::now();
        }
        Ok(worker)
    }

    /// Returns when the peer has ended.
    pub fn run(&mut self, socket: &Socket, messages: Receiver<Message>) {
        let own = own_address(socket.address());
        loop {
            self.step();
            self.send(socket, own);
            if self.has_window {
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

    /// Does all the work that is due. An event can make more, as the start of play does.
    fn step(&mut self) {
        loop {
            let now = self.origin.elapsed();
            let handled = self.step_mesh(now).or_else(|| self.step_chocolate(now));
            self.seat = self.peer.seat().or(self.seat);
            self.game.warn_if_recording_fails();
            let Some(handled) = handled else { return };
            if let Err(error) = handled {
                self.failure.get_or_insert(error);
                self.peer.leave();
            }
        }
    }

    fn send(&mut self, socket: &Socket, own: SocketAddr) {
        while let Some(datagram) = self.peer.next_datagram() {
            socket.send(datagram.to, &datagram.bytes);
            self.tap.capture(own, datagram.to, &datagram.bytes);
            if let Netcode::Mesh(peer) = &self.peer {
                self.tap.sent(self.origin.elapsed(), peer, &datagram.bytes);
            }
        }
    }

    fn receive(&mut self, from: SocketAddr, own: SocketAddr, bytes: &[u8]) {
        let now = self.origin.elapsed();
        self.tap.capture(from, own, bytes);
        match &mut self.peer {
            Netcode::Mesh(peer) => self.tap.deliver(now, peer, from, bytes),
            Netcode::Chocolate(peer, _) => peer.receive(now, from, bytes),
        }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Say(text) => self.peer.say(&text),
            Order::Ready(ready) => self.peer.set_ready(ready),
            Order::Colour(colour) => self.peer.set_colour(colour),
            Order::History(reply) => {
                if let Some(recorder) = self.game.recorder() {
                    _ = reply.send(recorder.recording().clone());
                }
            }
            Order::Start => self.peer.start(),
            Order::Leave => self.peer.leave(),
        }
    }

    fn load_game(&mut self, files: GameFiles, setup: &MatchSetup) -> Result<()> {
        self.game.load(&files, setup)?;
        self.tap.set_content(&files.content);
        let mut feed = self.feed.lock();
        feed.summary = Summary::of(&setup.settings).to_string();
        (feed.files, feed.coarse_turning) = (Some(files), setup.coarse_turning);
        Ok(())
    }

    fn start(&mut self, seat: Option<Seat>, players: &[PlayerInfo]) {
        players.iter().for_each(|player| self.note_name(player));
        self.news.started(seat, self.peer.sync_name());
    }

    fn note_name(&mut self, player: &PlayerInfo) {
        self.news.set_name(player.seat, &player.name);
        if let Some(game) = self.game.loaded() {
            game.name_seat(seat_of(player.seat), &player.name);
        }
    }

    fn chat(&mut self, seat: Seat, name: String, text: String) {
        if let Some(recorder) = self.game.recorder() {
            recorder.chat(&name, &text);
        }
        self.news.chat(seat, name, text);
    }

    /// Gives the window the latest of everything.
    fn publish(&mut self) {
        let mut feed = self.feed.lock();
        if let Some(lobby) = self.peer.lobby().filter(|lobby| lobby.you.is_some()) {
            feed.stage = Stage::Lobby(lobby);
        }
        let (Stage::Playing, Some(game)) = (&feed.stage, self.game.loaded()) else { return };
        (feed.seat, feed.players) = (self.peer.seat().map(seat_of), self.peer.players());
        (feed.stats, feed.turn_in_flight) = (self.peer.stats().clone(), game.turn_in_flight());
        feed::append(&mut feed.events, game.take_events());
        if feed.stats.tics > 0 {
            feed.show(game.shown().state());
        }
    }

    pub fn finish(mut self) -> Result<Outcome> {
        self.game.stop_recording();
        let scores = self.scores();
        self.tap.finish()?;
        let fault = self.game.loaded().and_then(|game| Some(anyhow!("{}", game.fault()?)));
        if let Some(error) = self.failure.or(fault) {
            return Err(error);
        }
        let (seat, stats) = (self.seat.map(seat_of), self.peer.stats().clone());
        match self.ending {
            Ending::Failed(error) => Err(anyhow::Error::new(error).context("cannot join")),
            ending => Ok(Outcome { ending, seat, stats, scores }),
        }
    }

    fn scores(&mut self) -> Vec<Standing> {
        let Some(game) = self.game.loaded().filter(|_| self.peer.stats().tics > 0) else {
            return Vec::new();
        };
        let standing = |net_seat| {
            let (seat, name) = (seat_of(net_seat), self.news.name(net_seat).to_owned());
            let player = &game.confirmed().state().players[seat];
            let (frags, kills) = (player.score.net_frags(seat), player.score.kills);
            player.present.then_some(Standing { seat, name, frags, kills })
        };
        Seat::all().filter_map(standing).collect()
    }
}
