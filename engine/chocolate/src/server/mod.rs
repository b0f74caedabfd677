//! The server of one game. Its first member is the host's own client, which controls it.

mod relay;

use std::net::SocketAddr;
use std::time::Duration;

use relay::{Cursor, Relay};
use ticlock_net::Time;
use ticlock_sim::GameVersion;

use crate::connection::{Closed, Connection, Repeat};
use crate::wire::{Hello, Listing, Message, Packet, Roster, Start, Turning};
use crate::{Identity, VERSION};

const MAX_MEMBERS: usize = 16;
const MAX_DESCRIPTION_CHARS: usize = 32;
const ROSTER_EVERY: Duration = Duration::from_millis(500);
/// How long a client may take to load the game.
const LOADING_PATIENCE: Duration = Duration::from_secs(60);
/// When the host has gone, the others get this long to run its last tics, or to fetch them.
const CLOSING_GRACE: Duration = Duration::from_secs(1);
const CLOSING_PATIENCE: Duration = Duration::from_secs(5);

struct Member {
    address: SocketAddr,
    hello: Hello,
    link: Connection,
    launched: bool,
    ready: bool,
    cursor: Cursor,
}

impl Member {
    /// A stock client forgets a launch that comes in the same poll as its welcome, and then waits
    /// for ever (`NET_CL_Connect`). Its first keep-alive shows that that poll is over.
    fn can_take_launch(&self) -> bool {
        self.link.has_idled || self.hello.program == VERSION
    }

    /// Ends the connection, and returns what to tell the host.
    fn dismiss(&mut self, fault: &str) -> String {
        self.link.close();
        format!("{} {fault} for too long, and was dropped.", self.hello.name)
    }
}

enum ServerState {
    Lobby,
    Loading { since: Time, start: Option<Start> },
    Playing(Relay),
}

pub(crate) struct Server {
    /// For the owner to send.
    pub outbox: Vec<(SocketAddr, Packet)>,
    /// For the owner to tell the host.
    pub notices: Vec<String>,
    host: Hello,
    host_address: SocketAddr,
    identity: Identity,
    version: GameVersion,
    allow_mismatch: bool,
    /// In the order in which they came, which is also that of their seats.
    members: Vec<Member>,
    state: ServerState,
    roster: Repeat,
    closing_since: Option<Time>,
    last_refused: Option<SocketAddr>,
}

impl Server {
    pub fn new(now: Time, host_address: SocketAddr, options: &crate::Options) -> Self {
        let mut server = Self {
            outbox: Vec::new(),
            notices: Vec::new(),
            host: crate::client::hello(options),
            host_address,
            identity: options.identity.clone(),
            version: options.game.version,
            allow_mismatch: options.allow_mismatch,
            members: Vec::new(),
            state: ServerState::Lobby,
            roster: Repeat::default(),
            closing_since: None,
            last_refused: None,
        };
        server.admit(now, host_address, server.host.clone());
        server
    }

    pub fn turning(&self) -> Turning {
        if let ServerState::Playing(relay) = &self.state {
            Turning::of(&relay.start)
        } else {
            Turning::Fine
        }
    }

    pub fn is_over(&self) -> bool {
        self.members.is_empty()
    }

    fn players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| !member.hello.spectator)
    }

    pub fn receive(&mut self, now: Time, from: SocketAddr, packet: Packet) {
        let member = self.members.iter_mut().find(|member| member.address == from);
        let (member, packet) = match (member, packet.message) {
            (_, Message::Query) => return self.reply(from, Message::Listing(self.listing())),
            (None, Message::Hello(hello)) => return self.consider(now, from, hello),
            // Our first answer may have been lost.
            (None, Message::Goodbye) => return self.reply(from, Message::GoodbyeAck),
            (None, _) => return,
            (Some(member), message) => (member, Packet { message, ..packet }),
        };
        let Some(message) = member.link.receive(now, packet) else { return };
        let is_host = from == self.host_address;
        match (message, &mut self.state) {
            (Message::AskLaunch, ServerState::Lobby) if is_host => {
                self.state = ServerState::Loading { since: now, start: None }
            }
            (Message::Start(proposed), ServerState::Loading { start, .. }) => {
                (member.ready, self.roster) = (true, Repeat::default());
                *start = start.or(is_host.then_some(proposed));
            }
            (message, ServerState::Playing(relay)) => {
                relay.receive(now, &mut member.cursor, &mut member.link, message)
            }
            _ => {}
        }
    }

    fn reply(&mut self, to: SocketAddr, message: Message) {
        self.outbox.push((to, message.into()));
    }

    fn listing(&self) -> Listing {
        Listing {
            program: VERSION.into(),
            started: !matches!(self.state, ServerState::Lobby),
            players: self.players().count() as u8,
            seats: self.host.seats,
            edition: self.host.edition,
            description: self.host.name.chars().take(MAX_DESCRIPTION_CHARS).collect(),
            compatible: true,
        }
    }

    fn consider(&mut self, now: Time, from: SocketAddr, hello: Option<Hello>) {
        let too_old = || "This server needs the protocol of Chocolate Doom 3.".to_owned();
        match hello.ok_or_else(too_old).and_then(|hello| self.vet(hello)) {
            Ok(hello) => self.admit(now, from, hello),
            Err(reason) => {
                if self.last_refused.replace(from) != Some(from) {
                    self.notices.push(format!("Turned {from} away, and told it: {reason}"));
                }
                self.reply(from, Message::Rejected(reason));
            }
        }
    }

    fn vet(&self, hello: Hello) -> Result<Hello, String> {
        let Self { host, identity, version, .. } = self;
        let (wad_names, has_our_wads) = (&identity.names, identity.has_wads_of(&hello.checksums));
        let has_no_seat = !hello.spectator && self.players().count() >= host.seats.into();
        if !matches!(self.state, ServerState::Lobby) || self.closing_since.is_some() {
            Err("This server is no longer accepting players.".into())
        } else if has_no_seat || self.members.len() >= MAX_MEMBERS {
            Err("The game is full.".into())
        } else if hello.edition != host.edition && has_our_wads {
            Err(format!(
                "Version mismatch: your WADs are right, but you play them as {} and the host as {}. Use -gameversion {version}, and the file names {wad_names}.",
                hello.edition, host.edition
            ))
        } else if hello.edition != host.edition {
            Err(format!(
                "IWAD mismatch: this is {} ({wad_names}), not {}.",
                host.edition, hello.edition
            ))
        } else if !has_our_wads && !self.allow_mismatch {
            Err(format!(
                "WAD mismatch: the host has {wad_names}. Load the same versions in that order, with -merge or -file, and no others."
            ))
        } else {
            Ok(hello)
        }
    }

    fn admit(&mut self, now: Time, address: SocketAddr, hello: Hello) {
        let who = format!("{} ({})", hello.name, hello.program);
        self.notices.extend(self.identity.patch_warning(&who, &hello.checksums));
        if hello.spectator {
            self.notices.push(format!("{} is watching.", hello.name));
        }
        let mut link = Connection::new(now);
        link.send_reliably(Message::Welcome { program: VERSION.into() });
        let cursor = Cursor::default();
        self.members.push(Member { address, hello, link, launched: false, ready: false, cursor });
        self.roster = Repeat::default();
    }

    fn send_launches(&mut self) {
        let players = self.players().count() as u8;
        for member in self.members.iter_mut().filter(|it| !it.launched && it.can_take_launch()) {
            member.link.send_reliably(Message::Launch { players });
            member.launched = true;
        }
    }

    /// Does all that is due.
    pub fn update(&mut self, now: Time) {
        self.see_out(now);
        if !matches!(self.state, ServerState::Playing(_)) && self.roster.due(now, ROSTER_EVERY) {
            self.send_rosters();
        }
        match &mut self.state {
            ServerState::Lobby => {}
            &mut ServerState::Loading { since, start } => self.await_loading(now, since, start),
            ServerState::Playing(relay) => {
                let acks = self.members.iter().map(|member| member.cursor.acknowledged);
                if let Some(slowest) = acks.min() {
                    relay.forget_before(slowest);
                }
                for member in self.members.iter_mut().filter(|member| member.link.is_open()) {
                    relay.serve(now, &mut member.cursor, &mut member.link);
                    if relay.is_stuck(now, &mut member.cursor, &member.link) {
                        self.notices.push(member.dismiss("held the game up"));
                    }
                }
            }
        }
        if self.closing_since.is_some_and(|since| self.may_close(now - since)) {
            self.members.iter_mut().for_each(|member| member.link.close());
        }
        for Member { address, link, .. } in &mut self.members {
            link.update(now);
            self.outbox.extend(link.outbox.drain(..).map(|packet| (*address, packet)));
        }
    }

    fn see_out(&mut self, now: Time) {
        let gone: Vec<_> = self.members.extract_if(.., |it| it.link.closed.is_some()).collect();
        for Member { address, hello, link, cursor, .. } in gone {
            if let ServerState::Playing(relay) = &mut self.state {
                relay.remove(&cursor);
            }
            if link.closed == Some(Closed::TimedOut) {
                let news = Message::Console(format!("{} stopped answering.", hello.name));
                self.members.iter_mut().for_each(|it| it.link.send_reliably(news.clone()));
            }
            if address == self.host_address {
                self.closing_since = Some(now);
            }
            self.outbox.extend(link.outbox.into_iter().map(|packet| (address, packet)));
            self.roster = Repeat::default();
        }
    }

    fn may_close(&self, waited: Duration) -> bool {
        let ServerState::Playing(relay) = &self.state else { return true };
        let has_all = |member: &Member| member.cursor.acknowledged >= relay.received_from(0);
        waited >= CLOSING_PATIENCE || waited >= CLOSING_GRACE && self.members.iter().all(has_all)
    }

    /// Each member's seat, if it plays.
    fn seating(&self) -> Vec<Option<u8>> {
        let mut seats = 0..;
        self.members.iter().map(|it| if it.hello.spectator { None } else { seats.next() }).collect()
    }

    fn send_rosters(&mut self) {
        let describe = |it: &Member| match it.address == self.host_address {
            true => (it.hello.name.clone(), "the host".into()),
            false => (it.hello.name.clone(), it.address.to_string()),
        };
        let players: Vec<_> = self.players().map(describe).collect();
        let roster = Roster {
            spectators: (self.members.len() - players.len()) as u8,
            ready: self.players().filter(|player| player.ready).count() as u8,
            players,
            seats: self.host.seats,
            controls: false,
            you: None,
            checksums: self.host.checksums,
        };
        for (you, member) in self.seating().into_iter().zip(&mut self.members) {
            let controls = member.address == self.host_address;
            let checksums = self.identity.checksums_for(&member.hello.checksums);
            member.link.send(Message::Roster(Roster {
                controls,
                you,
                checksums,
                ..roster.clone()
            }));
        }
    }

    fn await_loading(&mut self, now: Time, since: Time, start: Option<Start>) {
        self.send_launches();
        let mut unready = self.members.iter_mut().filter(|member| !member.ready).peekable();
        if unready.peek().is_some() {
            let too_slow =
                unready.filter(|member| member.link.is_open() && now >= since + LOADING_PATIENCE);
            return self.notices.extend(too_slow.map(|member| member.dismiss("was loading")));
        }
        let Some(mut start) = start.filter(|_| self.closing_since.is_none()) else { return };
        start.players = self.players().count() as u8;
        start.coarse_turning = self.players().any(|player| player.hello.coarse_turning);
        for (you, member) in self.seating().into_iter().zip(&mut self.members) {
            member.cursor.seat = you.map(usize::from);
            member.link.send_reliably(Message::Start(Start { you, ..start }));
        }
        self.state = ServerState::Playing(Relay::new(now, start));
    }
}
