//! A player or spectator, from connecting to the server to saying goodbye.

mod chat;
mod clock;
mod consistency;
mod play;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use play::Play;
use ticlock_net::{Stats, Time};
use ticlock_netplay::{NetGame, seat_of};
use ticlock_sim::Seat;

use crate::connection::{Closed, Connection, Repeat};
use crate::settings::{self, Numbering};
use crate::wire::{Hello, Message, Packet, Roster, Start, Turning};
use crate::{Ending, Event, Failure, Options, VERSION};

const CONNECT_EVERY: Duration = Duration::from_millis(250);
const CONNECT_FOR: Duration = Duration::from_secs(10);
/// A stock client that gets tic 0 in the same poll as its start message takes player 1 to have
/// left. A stock server does not prevent that, so we wait out one repeat of that message.
const HOLD_BACK: Duration = Duration::from_millis(1300);
/// A stock client forgets a launch that comes in the same poll as its welcome. A stock server does
/// not prevent that either, so we give a newcomer this long before we start by ourselves.
const SETTLING: Duration = Duration::from_millis(500);
/// A caller that never takes its events loses the oldest, and not its memory.
const MAX_EVENTS: usize = 1024;

/// Everything that goes out of a client.
pub(crate) struct Io {
    pub link: Connection,
    pub stats: Stats,
    pub events: VecDeque<Event>,
}

impl Io {
    pub fn emit(&mut self, event: Event) {
        if self.events.len() == MAX_EVENTS {
            self.events.pop_front();
        }
        self.events.push_back(event);
    }
}

enum ClientState {
    Connecting { since: Time, connect: Repeat },
    Lobby { asked_to_launch: bool },
    Launched,
    Playing(Box<Play>),
}

pub(crate) struct Client {
    pub io: Io,
    pub options: Options,
    pub server: SocketAddr,
    pub roster: Option<Roster>,
    /// Set once this client is on its way out.
    pub ending: Option<Ending>,
    state: ClientState,
    server_program: String,
    lobby_changed_at: Time,
}

impl Client {
    pub fn new(now: Time, server: SocketAddr, options: Options) -> Self {
        Self {
            io: Io { link: Connection::new(now), stats: Stats::default(), events: VecDeque::new() },
            options,
            server,
            roster: None,
            ending: None,
            state: ClientState::Connecting { since: now, connect: Repeat::default() },
            server_program: String::new(),
            lobby_changed_at: now,
        }
    }

    fn play(&self) -> Option<&Play> {
        if let ClientState::Playing(play) = &self.state { Some(play) } else { None }
    }

    pub fn turning(&self) -> Turning {
        self.play().map_or(Turning::Fine, |play| Turning::of(&play.start))
    }

    pub fn seat(&self) -> Option<ticlock_net::Seat> {
        self.play()?.seat
    }

    pub fn is_present(&self, seat: ticlock_net::Seat) -> bool {
        self.play().is_some_and(|play| play.present[seat_of(seat)])
    }

    pub fn is_in_lobby(&self) -> bool {
        matches!(self.state, ClientState::Lobby { .. } | ClientState::Launched)
    }

    pub fn next_step(&self) -> Option<Time> {
        self.play().filter(|_| self.ending.is_none()).map(|play| play.clock.next_step)
    }

    pub fn name(&self, seat: Seat) -> String {
        match self.roster.as_ref().and_then(|roster| roster.players.get(seat.index())) {
            Some((name, _)) if !name.trim().is_empty() => name.clone(),
            _ => format!("Player {seat}"),
        }
    }

    pub fn say(&mut self, text: &str) {
        if let ClientState::Playing(play) = &mut self.state {
            play.chat.say(text);
        }
    }

    pub fn launch(&mut self) {
        if let ClientState::Lobby { asked_to_launch: asked @ false } = &mut self.state
            && self.roster.as_ref().is_some_and(|roster| roster.controls)
        {
            *asked = true;
            self.io.link.send_reliably(Message::AskLaunch);
        }
    }

    pub fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
        self.io.link.close();
    }

    /// Ends without a goodbye, for a server that never let us in.
    fn give_up(&mut self, failure: Failure) {
        self.ending.get_or_insert(Ending::Failed(failure));
        self.io.link.closed = Some(Closed::ByUs);
    }

    pub fn receive(&mut self, now: Time, packet: Packet) {
        let Some(message) = self.io.link.receive(now, packet) else { return };
        match (message, &mut self.state) {
            (Message::Welcome { program }, ClientState::Connecting { .. }) => {
                (self.server_program, self.state) =
                    (program, ClientState::Lobby { asked_to_launch: false })
            }
            (Message::Rejected(reason), ClientState::Connecting { .. }) => {
                self.give_up(Failure::Rejected { reason })
            }
            (
                Message::Roster(roster),
                ClientState::Connecting { .. } | ClientState::Lobby { .. } | ClientState::Launched,
            ) => self.take_roster(now, roster),
            (Message::Launch { .. }, ClientState::Lobby { .. }) => {
                let start = settings::propose(&self.options, Numbering::of(&self.server_program));
                self.io.link.send_reliably(Message::Start(start));
                self.state = ClientState::Launched;
            }
            (Message::Start(start), ClientState::Launched) => self.begin(now, start),
            (Message::RelayedTics { first, tics }, ClientState::Playing(play)) => {
                play.receive(now, first, &tics)
            }
            (Message::Resend { first, count }, ClientState::Playing(play)) => {
                self.io.stats.retransmits += 1;
                play.send(&mut self.io, first..first.saturating_add(count.into()));
            }
            (Message::Console(text), _) => self.io.emit(Event::Notice(text)),
            _ => {}
        }
    }

    fn take_roster(&mut self, now: Time, roster: Roster) {
        let (theirs, ours) = (roster.checksums, &self.options.identity);
        let before = self.roster.as_ref();
        let has_new_checksums = before.is_none_or(|before| before.checksums != theirs);
        let has_new_players = before.is_none_or(|before| before.players != roster.players);
        self.roster = Some(roster);
        if has_new_checksums {
            if !ours.has_wads_of(&theirs) && !self.options.allow_mismatch {
                let ours = ours.names.clone();
                return self.end(Ending::Failed(Failure::WrongWads { ours }));
            } else if let Some(warning) = ours.patch_warning("The first player", &theirs) {
                self.io.emit(Event::Notice(warning));
            }
        }
        if has_new_players {
            self.lobby_changed_at = now;
            self.io.emit(Event::LobbyChanged);
        }
    }

    fn begin(&mut self, now: Time, start: Start) {
        if start.you.is_none() != self.options.spectate {
            return;
        }
        let (edition, version) = (self.options.edition(), self.options.game.version);
        let settings = match settings::accept(&start, edition, version) {
            Ok(settings) => settings,
            Err(why) => return self.end(Ending::Failed(why.into())),
        };
        if !Numbering::could_mean(start.version, edition, version) {
            self.io.emit(Event::Notice(format!(
                "The first player follows other rules than those of Doom {version}, so the game may desync; see --game-version."
            )));
        }
        let hold_back = if self.server_program == VERSION { Duration::ZERO } else { HOLD_BACK };
        let play = Play::new(now, start, hold_back, self.options.tic_limit);
        self.state = ClientState::Playing(Box::new(play));
        self.io.emit(Event::Started { settings, coarse_turning: start.coarse_turning });
    }

    /// Does all that is due.
    pub fn update(&mut self, now: Time, game: Option<&mut NetGame>) {
        let all_are_here = self.all_are_here(now);
        match (&mut self.state, game) {
            _ if self.ending.is_some() => {}
            (ClientState::Connecting { since, .. }, _) if now >= *since + CONNECT_FOR => {
                self.give_up(Failure::NoAnswer(self.server))
            }
            (ClientState::Connecting { .. }, _) => self.connect(now),
            (ClientState::Lobby { .. }, _) if all_are_here => self.launch(),
            (ClientState::Playing(play), Some(game)) => {
                if let Some(ending) = play.drive(now, &mut self.io, game) {
                    self.end(ending);
                }
            }
            _ => {}
        }
        self.io.link.update(now);
        if let Some(closed) = self.io.link.closed {
            self.end(self.ending_for(closed));
        }
    }

    fn connect(&mut self, now: Time) {
        if let ClientState::Connecting { connect, .. } = &mut self.state
            && connect.due(now, CONNECT_EVERY)
        {
            self.io.link.send(Message::Hello(Some(hello(&self.options))));
        }
    }

    fn all_are_here(&self, now: Time) -> bool {
        let players = self.roster.as_ref().map_or(0, |roster| roster.players.len());
        let settled = self.server_program == VERSION || now >= self.lobby_changed_at + SETTLING;
        settled && self.options.start_at.is_some_and(|enough| players >= enough)
    }

    fn ending_for(&self, closed: Closed) -> Ending {
        match closed {
            _ if Some(self.io.stats.tics) == self.options.tic_limit => Ending::Finished,
            Closed::TimedOut => Ending::Failed(Failure::Vanished(self.server)),
            _ if self.play().is_some() => Ending::Deserted,
            _ => Ending::Failed(Failure::Closed),
        }
    }
}

pub(crate) fn hello(options: &Options) -> Hello {
    Hello {
        program: VERSION.into(),
        edition: options.edition(),
        coarse_turning: options.coarse_turning,
        spectator: options.spectate,
        seats: options.seats.clamp(1, crate::MAX_PLAYERS) as u8,
        checksums: options.identity.checksums,
        name: options.name.clone(),
    }
}
