//! One peer of a match: datagrams, orders and the time in; datagrams, events and the newest state out.

use std::net::{IpAddr, SocketAddr};
use std::sync::mpsc::Sender;

use anyhow::{Result, anyhow};
use ticlock_demos::Recording;
use ticlock_net::transport::Entry;
use ticlock_net::{Datagram, Ending, JoinError, Presence, Seat, Stats, Time};
use ticlock_netplay::seat_of;
use ticlock_sim::Standings;

use crate::bots::BotOrders;
use crate::event::Event;
use crate::feed::{self, Feed, Status};
use crate::hosting::Hosting;
use crate::local_game::{GameOptions, Loaded, LocalGame};
use crate::network::Interface;
use crate::outcome::Outcome;
use crate::plan::{Audience, Plan, Role};
use crate::private::Private;
use crate::protocol::{self, Protocol};
use crate::reach::{Enquiry, Reach};
use crate::room::command::Command;
use crate::room::state::Style;

/// What the user can ask of a running peer.
#[non_exhaustive]
pub enum Order {
    /// Chat or, after a slash, a [line](Order::Line).
    Say(String),
    /// A command as it is typed, such as `map MAP05`. The answer comes as notices.
    Line(String),
    /// Ask something of the room. A refusal comes as a notice.
    Command(Command),
    /// As the leader, take the room to another game, which may have other files or be a saved one.
    Change(Box<Hosting>),
    /// Tell the lobby whether this player is ready.
    Ready(bool),
    /// Tell the lobby which colour this player would like.
    Colour(u8),
    /// Start with whoever is in the lobby.
    Start,
    /// Send back the game so far, once any of it that this peer missed has been fetched.
    History(Sender<Recording>),
    /// Say goodbye, and end.
    Leave,
    /// Have a bot refuse these keys.
    #[doc(hidden)]
    Ban(Vec<IpAddr>),
    /// Its socket is bound here, on a machine with these interfaces.
    #[doc(hidden)]
    Bound(SocketAddr, Vec<Interface>),
    /// Heed the answers to this.
    #[doc(hidden)]
    Enquire(Enquiry),
}

/// What has passed through the socket during one match.
#[derive(Clone, Copy, Default)]
struct Traffic {
    bytes_sent: u64,
    bytes_received: u64,
    datagrams_sent: u64,
}

pub struct Session {
    protocol: Box<dyn Protocol>,
    private: Option<Private>,
    reach: Reach,
    traffic: Traffic,
    game: LocalGame,
    audience: Audience,
    is_server: bool,
    status: Status,
    events: Vec<Event>,
    /// How many were in the lobby when that was last news.
    lobby_size: usize,
    match_number: u32,
    /// Of all its matches.
    desyncs: u32,
    /// The latest that it had, which outlasts the match.
    seat: Option<Seat>,
    history_wanted: Option<Sender<Recording>>,
    failure: Option<anyhow::Error>,
    /// The time of its first call, which is the protocol's zero.
    origin: Option<Time>,
}

impl Session {
    pub fn new(mut plan: Plan, bots: usize) -> Result<Self> {
        let (private, reach) = (Private::open(&mut plan), Reach::new(plan.invitation.clone()));
        let Plan {
            role, profile, pilot, audience, record, folders, inject_desync, observer, ..
        } = plan;
        let mut game = LocalGame::new(GameOptions { pilot, record, folders, inject_desync });
        Ok(Self {
            is_server: matches!(&role, Role::Host(hosting) if hosting.is_server),
            protocol: protocol::open(role, bots, plan.only_match, profile, observer, &mut game)?,
            private,
            reach,
            traffic: Traffic::default(),
            game,
            audience,
            status: Status::default(),
            events: Vec::new(),
            lobby_size: 0,
            match_number: 0,
            desyncs: 0,
            seat: None,
            history_wanted: None,
            failure: None,
            origin: None,
        })
    }

    fn age(&mut self, now: Time) -> Time {
        now.saturating_sub(*self.origin.get_or_insert(now))
    }

    pub fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        let age = self.age(now);
        self.traffic.bytes_received += bytes.len() as u64;
        if self.reach.receive(age, from, bytes) {
            return;
        }
        let Some(private) = &mut self.private else {
            return self.protocol.receive(age, from, bytes);
        };
        if let Some((from, bytes)) = private.transport.receive(age, from, bytes) {
            self.protocol.receive(age, from, &bytes);
        }
    }

    pub fn obey(&mut self, order: Order) {
        match order {
            Order::Enquire(enquiry) => self.reach.enquire(enquiry),
            Order::Say(text) => match text.strip_prefix('/') {
                Some(line) => self.type_line(line),
                None => self.protocol.say(&text),
            },
            Order::Line(line) => self.type_line(&line),
            Order::Command(command) => self.protocol.command(command),
            Order::Change(hosting) => self.protocol.change(hosting),
            Order::Ready(ready) => self.protocol.set_ready(ready),
            Order::Colour(colour) => self.protocol.set_colour(colour),
            Order::History(reply) => self.history_wanted = Some(reply),
            Order::Start => self.protocol.start(),
            Order::Leave => self.protocol.leave(),
            Order::Ban(keys) => {
                self.private.iter_mut().for_each(|it| it.transport.set_banned(&keys))
            }
            Order::Bound(address, interfaces) => {
                self.private.iter_mut().for_each(|private| private.set_bound(address, &interfaces))
            }
        }
    }

    fn type_line(&mut self, line: &str) {
        if let Err(error) = self.protocol.type_line(line) {
            self.take_in(Event::Notice(format!("Not done: {error:#}.")));
        }
    }

    fn show_link(&mut self) {
        const OPEN: &str =
            "This room is open to its LAN, and has no link. Host with --invite for one.";
        match self.private {
            Some(_) => self.reach.ask_for_link(),
            None => self.take_in(Event::Notice(OPEN.into())),
        }
    }

    /// Does the work that is due. Returns when to be called again, or `None` once it has ended.
    pub fn update(&mut self, now: Time, send: &mut dyn FnMut(&Datagram)) -> Option<Time> {
        let (age, mut bytes, mut datagrams) = (self.age(now), 0, 0);
        let wake_at = self.work(age, &mut |datagram| {
            bytes += datagram.bytes.len() as u64;
            datagrams += 1;
            send(datagram);
        });
        self.traffic.bytes_sent += bytes;
        self.traffic.datagrams_sent += datagrams;
        let wake_at = self.reach.wake_at().into_iter().fold(wake_at?, Time::min);
        Some(now + wake_at.saturating_sub(age))
    }

    fn work(&mut self, age: Time, send: &mut dyn FnMut(&Datagram)) -> Option<Time> {
        let transport = self.private.as_mut().map(|private| &mut private.transport);
        self.reach.update(age, transport, send).into_iter().for_each(|event| self.take_in(event));
        let is_dialling = self.private.as_ref().is_some_and(|it| it.transport.is_dialling());
        if !is_dialling {
            self.protocol.drive(age, &mut self.game);
        }
        let has_more_work = self.take_news(age);
        while let Some(datagram) = self.protocol.next_datagram(age) {
            match &mut self.private {
                Some(private) => private.transport.send(age, datagram),
                None => send(&datagram),
            }
        }
        let transport_wakes_at = self.update_transport(age, send);
        // An event can make work, as the start of play does. Loading takes time, so that work
        // waits for a call with a fresh `now`.
        if has_more_work || transport_wakes_at == Some(age) {
            return Some(age);
        }
        let wake_at = self.protocol.wake_at()?;
        Some(
            transport_wakes_at.map_or(wake_at, |at| if is_dialling { at } else { at.min(wake_at) }),
        )
    }

    fn update_transport(&mut self, age: Time, send: &mut dyn FnMut(&Datagram)) -> Option<Time> {
        let (private, mut news) = (self.private.as_mut()?, Vec::new());
        self.protocol.instruct(&mut private.transport);
        let wake_at = private.update(age, send, &mut news);
        let entry = private.take_entry();
        if let Some(Entry::Open(_)) = entry {
            self.private = None;
            news.push(Event::Notice("The match has no password, so nothing is encrypted.".into()));
        }
        news.into_iter().for_each(|event| self.take_in(event));
        let Some(entry) = entry else { return Some(wake_at) };
        self.protocol.enter_by(age, entry);
        Some(age)
    }

    /// Returns whether there was any.
    fn take_news(&mut self, age: Time) -> bool {
        self.seat = self.protocol.seat().or(self.seat);
        self.events.extend(self.game.recording_warning());
        self.send_history();
        let mut has_more_work = false;
        while let Some(event) = self.protocol.next_event(age, &mut self.game).transpose() {
            has_more_work = true;
            match event {
                Ok(event) => self.take_in(event),
                Err(error) => {
                    self.failure.get_or_insert(error);
                    self.protocol.leave();
                }
            }
        }
        if self.protocol.take_link_request() {
            self.show_link();
        }
        has_more_work
    }

    /// The match's own counts, with the room's and the transport's bytes.
    fn stats(&self) -> Stats {
        let mut stats = self.protocol.stats().clone();
        Traffic {
            bytes_sent: stats.bytes_sent,
            bytes_received: stats.bytes_received,
            datagrams_sent: stats.datagrams_sent,
        } = self.traffic;
        stats
    }

    fn send_history(&mut self) {
        if let Some(game) = self.game.game().filter(|game| game.is_recording_whole())
            && let Some(recorder) = game.recorder()
            && let Some(reply) = self.history_wanted.take()
        {
            let mut recording = recorder.recording().clone();
            recording.viewpoint = self.seat.map_or(recording.viewpoint, seat_of);
            _ = reply.send(recording);
        }
    }

    fn take_in(&mut self, event: Event) {
        match &event {
            &Event::Fetching { ref name, received, total } => {
                self.status = Status::Fetching { name: name.clone(), received, total };
            }
            Event::LobbyChanged(lobby) if lobby.players.len() == self.lobby_size => return,
            Event::LobbyChanged(lobby) => self.lobby_size = lobby.players.len(),
            Event::Started { players, .. } => {
                players.iter().for_each(|player| self.game.note_name(player));
                self.status = Status::Playing;
            }
            Event::NextMatch { .. } => {
                (self.status, self.lobby_size, self.seat) = (Status::Connecting, 0, None);
                (self.match_number, self.history_wanted) = (self.match_number + 1, None);
                self.traffic = Traffic::default();
            }
            Event::SittingOut { why } => self.status = Status::SittingOut(why.clone()),
            Event::Desync { .. } => self.desyncs += 1,
            Event::Joined { player, .. } => self.game.note_name(player),
            Event::Chat { name, text, .. } => {
                self.game.recorder().into_iter().for_each(|recorder| recorder.chat(name, text));
            }
            _ => {}
        }
        let event = match event {
            Event::Started { players, .. } if self.is_server => {
                let names = Vec::from_iter(players.into_iter().map(|player| player.name));
                Event::Notice(format!("Started, with {}.", names.join(", ")))
            }
            Event::Presence(_) if self.is_server => return,
            event => event,
        };
        if self.audience != Audience::Nobody || event.is_about_files() {
            self.events.push(event);
        }
    }

    pub fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.events.drain(..)
    }

    pub fn take_bot_orders(&mut self) -> Option<BotOrders> {
        let invitation = match &self.private {
            Some(private) => Some(private.local_invitation()?),
            None => None,
        };
        Some(BotOrders { invitation, ..self.protocol.take_bot_orders(&self.game)? })
    }

    /// Brings `feed` up to date, if anybody watches it.
    pub fn publish(&mut self, now: Time, feed: &mut Feed) {
        if self.audience != Audience::Window {
            return;
        }
        let protocol = &self.protocol;
        if feed.match_number != self.match_number {
            *feed = Feed { match_number: self.match_number, ..Feed::default() };
        }
        (feed.room, feed.invitation) = (protocol.room(), self.reach.view().cloned());
        if let Some(lobby) = protocol.lobby().filter(|lobby| lobby.seats > 0) {
            self.status = Status::Lobby(lobby);
        }
        (feed.status, feed.leads) = (self.status.clone(), protocol.leads());
        match self.game.loaded() {
            None => {
                let planned = feed.room.as_ref().map(|room| format!("{} {}", room.map, room.style));
                feed.summary = planned.unwrap_or_else(|| protocol.provisional_summary().into());
            }
            Some(Loaded { files, setup, .. }) if feed.files.is_none() => {
                let style =
                    feed.room.as_ref().map(|room| room.style).filter(|&style| style == Style::Duel);
                let style = style.unwrap_or(Style::of(&setup.settings));
                feed.summary = format!("{} {style}", setup.settings.map);
                (feed.files, feed.coarse_turning) = (Some(files.clone()), setup.coarse_turning);
                feed.seen_lines = setup.seen_lines();
            }
            Some(_) => {}
        }
        if !matches!(self.status, Status::Playing) {
            return;
        }
        let (stats, Some(game)) = (self.stats(), self.game.game()) else { return };
        (feed.seat, feed.players) = (protocol.seat().map(seat_of), protocol.players());
        self.private.iter().for_each(|it| protocol.mark_relays(&it.transport, &mut feed.players));
        (feed.stats, feed.sync) = (stats, protocol.sync_name());
        feed.turn_in_flight = game.turn_in_flight();
        feed.presence = protocol.presence();
        // The sounds of tics that are run to catch up would all come at once.
        let is_live = !matches!(feed.presence, Some(Presence::Joining | Presence::Reconnecting));
        feed::append(&mut feed.game_events, game.take_events().filter(|_| is_live));
        if feed.stats.tics > 0 {
            feed.show(game.shown().state(), now);
        }
    }

    /// Finishes any recording, once it has ended.
    pub fn finish(&mut self) -> Result<Outcome> {
        self.events.extend(self.game.stop_recording());
        let observed = self.protocol.finish_observer();
        match self.outcome() {
            Ok(outcome) => Ok(Outcome { unwritten: Vec::from_iter(observed.err()), ..outcome }),
            failed => observed.and(failed),
        }
    }

    fn outcome(&mut self) -> Result<Outcome> {
        let (ending, mut stats) = (self.protocol.finish()?, self.stats());
        let game = self.game.loaded().map(|loaded| &loaded.game);
        let fault = game.and_then(|game| Some(anyhow!("{}", game.fault()?)));
        if let Some(error) = self.failure.take().or(fault) {
            return Err(error);
        }
        if let Ending::Failed(error) = ending {
            if error == JoinError::Banned {
                return Err(error.into());
            }
            let has_joined = matches!(self.status, Status::Playing);
            let what = if has_joined { "cannot get back into the match" } else { "cannot join" };
            return Err(anyhow::Error::new(error).context(what));
        }
        stats.desyncs = stats.desyncs.max(self.desyncs);
        let standings = game.filter(|_| stats.tics > 0).map_or_else(Standings::default, |game| {
            Standings::of(game.confirmed().state()).with_names(self.game.names())
        });
        let room_standings =
            self.protocol.room().map(|room| room.standings.clone()).unwrap_or_default();
        Ok(Outcome {
            ending,
            seat: self.seat.map(seat_of),
            stats,
            standings,
            room_standings,
            bots: Vec::new(),
            unwritten: Vec::new(),
        })
    }
}
