//! A client and, when it hosts, its server, behind one socket.

use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::time::Duration;

use ticlock_net::{Datagram, LobbyEntry, LobbyView, PlayerInfo, Stats, Time};
use ticlock_netplay::{NetGame, seat_of};
use ticlock_sim::{Seat, Settings};

use crate::client::Client;
use crate::server::Server;
use crate::wire::{Packet, Sender};
use crate::{Edition, Failure, Identity, MAX_PLAYERS, Unsupported, settings};

/// The host's client and its server know each other by this address, which no datagram can have.
const IN_PROCESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::UNSPECIFIED), 0);
/// Every timer but the game's clock is coarse, and is simply looked at this often.
const POLL: Duration = Duration::from_millis(25);

/// How to take part.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// What the others see this player as.
    pub name: String,
    /// The local files.
    pub(crate) identity: Identity,
    /// The game to start, if this peer is the controller. Otherwise only its release counts.
    pub game: Settings,
    /// As the controller, start once this many players are there.
    pub start_at: Option<usize>,
    /// The most players, if this peer is the first.
    pub seats: usize,
    /// As the controller: how many tics each command drives.
    pub ticdup: u8,
    /// As the controller: how many old commands each datagram repeats.
    pub extratics: u8,
    /// Have everybody turn in the steps that a vanilla demo can hold.
    pub coarse_turning: bool,
    /// Watch instead of playing. A host cannot.
    pub spectate: bool,
    /// Play with others whose WAD checksum differs.
    pub allow_mismatch: bool,
    /// Leave after this many tics.
    pub tic_limit: Option<u32>,
}

impl Options {
    /// A player with the defaults of a stock client.
    pub fn new(name: &str, identity: Identity, game: Settings) -> Self {
        Self {
            name: name.to_owned(),
            identity,
            game,
            start_at: None,
            seats: MAX_PLAYERS,
            ticdup: 1,
            extratics: 1,
            coarse_turning: false,
            spectate: false,
            allow_mismatch: false,
            tic_limit: None,
        }
    }

    /// The game that their programs take the local files for, under the chosen release.
    pub(crate) fn edition(&self) -> Edition {
        self.identity.edition.under(self.game.version)
    }
}

/// News from a [`Peer`]. No text in it has control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// Somebody came or went: see [`Peer::lobby`].
    LobbyChanged,
    /// Play begins. Load this game, and give it to [`Peer::drive`] from now on.
    Started {
        /// Its rules.
        settings: Settings,
        /// Whether turns are rounded to what a vanilla demo can hold.
        coarse_turning: bool,
    },
    /// Somebody said something, perhaps this peer.
    Chat {
        /// Who.
        seat: Seat,
        /// What.
        text: String,
    },
    /// A seat is empty from the next tic on.
    Left(Seat),
    /// A warning, or a line from the server.
    Notice(String),
    /// The last event. Send the datagrams that remain, then drop the peer.
    Ended(Ending),
}

/// How a peer's game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The tic limit was reached.
    Finished,
    /// [`Peer::leave`] was called, or the game could not go on.
    Left,
    /// The server closed the game, or no player is left to watch.
    Deserted,
    /// A player's consistency byte was wrong. The protocol has no way to repair that.
    Desync {
        /// Whose.
        seat: Seat,
        /// When. The games had parted at least 128 commands earlier.
        tic: u32,
    },
    /// The peer never got in, or lost its server.
    Failed(Failure),
}

/// One participant in a game.
pub struct Peer {
    client: Client,
    server: Option<Server>,
    datagrams: VecDeque<Datagram>,
    now: Time,
    has_ended: bool,
}

impl Peer {
    /// Starts connecting to a server.
    pub fn join(now: Time, server: SocketAddr, options: Options) -> Result<Self, Unsupported> {
        settings::check(&options)?;
        let client = Client::new(now, server, options);
        Ok(Self { client, server: None, datagrams: VecDeque::new(), now, has_ended: false })
    }

    /// Opens a server, with this peer as its first player and controller. So it never spectates.
    pub fn host(now: Time, options: Options) -> Result<Self, Unsupported> {
        let options = Options { spectate: false, ..options };
        let server = Some(Server::new(now, IN_PROCESS, &options));
        Ok(Self { server, ..Self::join(now, IN_PROCESS, options)? })
    }

    /// Takes in a datagram. Call [`Peer::drive`] afterwards.
    pub fn receive(&mut self, now: Time, from: SocketAddr, bytes: &[u8]) {
        self.now = self.now.max(now);
        self.client.io.stats.bytes_received += bytes.len() as u64;
        let taken = match &mut self.server {
            _ if from == IN_PROCESS => None,
            Some(server) => Packet::parse(bytes, Sender::Client, server.turning())
                .map(|packet| server.receive(self.now, from, packet)),
            None => Packet::parse(bytes, Sender::Server, self.client.turning())
                .filter(|_| from == self.client.server)
                .map(|packet| self.client.receive(self.now, packet)),
        };
        self.client.io.stats.datagrams_ignored += u64::from(taken.is_none());
    }

    /// Does all that is due. `game` is `None` until [`Event::Started`] has been acted on.
    pub fn drive(&mut self, now: Time, mut game: Option<&mut NetGame>) {
        self.now = self.now.max(now);
        loop {
            self.client.update(self.now, game.as_deref_mut());
            if !self.exchange() {
                break;
            }
        }
        if self.client.io.link.closed.is_some()
            && self.server.as_ref().is_none_or(Server::is_over)
            && !std::mem::replace(&mut self.has_ended, true)
        {
            self.client.io.emit(Event::Ended(self.client.ending.clone().unwrap_or(Ending::Left)));
        }
    }

    /// Sends what the client has to say. Returns whether our own server answered.
    fn exchange(&mut self) -> bool {
        let (said, turning) =
            (std::mem::take(&mut self.client.io.link.outbox), self.client.turning());
        let Some(server) = &mut self.server else {
            said.iter().for_each(|packet| self.post(self.client.server, packet.to_bytes(turning)));
            return false;
        };
        said.into_iter().for_each(|packet| server.receive(self.now, IN_PROCESS, packet));
        server.update(self.now);
        server.notices.drain(..).for_each(|text| self.client.io.emit(Event::Notice(text)));
        let (turning, mut answered) = (server.turning(), false);
        for (to, packet) in std::mem::take(&mut server.outbox) {
            if to == IN_PROCESS {
                self.client.receive(self.now, packet);
                answered = true;
            } else {
                self.post(to, packet.to_bytes(turning));
            }
        }
        answered
    }

    fn post(&mut self, to: SocketAddr, bytes: Vec<u8>) {
        self.client.io.stats.bytes_sent += bytes.len() as u64;
        self.client.io.stats.datagrams_sent += 1;
        self.datagrams.push_back(Datagram { to, bytes });
    }

    /// The next datagram to send.
    pub fn next_datagram(&mut self) -> Option<Datagram> {
        self.datagrams.pop_front()
    }

    /// The next piece of news.
    pub fn next_event(&mut self) -> Option<Event> {
        self.client.io.events.pop_front()
    }

    /// When to call [`Peer::drive`] if nothing arrives. `None` once the peer has ended.
    pub fn wake_at(&self) -> Option<Time> {
        let poll = self.now + POLL;
        (!self.has_ended).then(|| self.client.next_step().map_or(poll, |step| step.min(poll)))
    }

    /// Says a line to everybody, once play has begun. It goes at one character a command.
    pub fn say(&mut self, text: &str) {
        self.client.say(text);
    }

    /// Whether this peer is the one to start the game.
    pub fn is_controller(&self) -> bool {
        self.client.roster.as_ref().is_some_and(|roster| roster.controls)
    }

    /// Starts the game with whoever is there, if this peer is the controller.
    pub fn start(&mut self) {
        self.client.launch();
    }

    /// Says goodbye. A host's server then closes the game.
    pub fn leave(&mut self) {
        self.client.end(Ending::Left);
    }

    /// Who is waiting, until the game starts.
    pub fn lobby(&self) -> Option<LobbyView> {
        let roster = self.client.roster.as_ref().filter(|_| self.client.is_in_lobby())?;
        let awaited = self.client.options.start_at.filter(|_| roster.controls);
        let seats = Seat::all().take(roster.players.len());
        let mut lobby = LobbyView::default();
        lobby.players = seats.map(|seat| LobbyEntry::new(self.client.name(seat))).collect();
        lobby.seats = awaited.unwrap_or(roster.seats.into()).max(roster.players.len());
        lobby.you = roster.you.map(usize::from);
        Some(lobby)
    }

    /// This peer's seat, if it plays.
    pub fn seat(&self) -> Option<ticlock_net::Seat> {
        self.client.seat()
    }

    /// Everybody who is still playing.
    pub fn players(&self) -> Vec<PlayerInfo> {
        let present = ticlock_net::Seat::all().filter(|&seat| self.client.is_present(seat));
        present.map(|seat| PlayerInfo::new(seat, self.client.name(seat_of(seat)))).collect()
    }

    /// What has been counted so far.
    pub fn stats(&self) -> &Stats {
        &self.client.io.stats
    }
}
