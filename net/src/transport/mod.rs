//! The layer under a private match: encrypted sessions between members, wherever they are.
//!
//! Above it, each member has a [private address](is_private) that stands for its key. A datagram for
//! one is encrypted and sent by the best route that has been proved: directly, or through another
//! member, who cannot read or forge it. The match and the room run on top as they would on a LAN.
//!
//! | File | Job |
//! |---|---|
//! | `keys.rs`, `handshake.rs`, `session.rs` | Noise, packet numbers and the replay window |
//! | `dial.rs`, `listener.rs`, `password.rs` | Getting in, and keeping strangers out |
//! | `paths.rs`, `candidates.rs`, `routing.rs` | Proving routes, punching holes and relaying |
//! | `node.rs` | All that is held for one member |

mod candidates;
mod dial;
mod handshake;
mod keys;
mod listener;
mod node;
mod password;
mod paths;
mod routing;
mod session;

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

pub use crate::address::{is_private, may_be_from, may_be_same_machine};
use crate::invitation::{Secret, Terms};
use crate::io::Io;
pub use crate::rate_limit::RateLimit;
use crate::wire::frame::is_encrypted;
use crate::wire::handshake::Open;
use crate::{
    Datagram, Event, Invitation, MAX_DATAGRAM_BYTES, PROTOCOL_VERSION, Profile, Stats, Time,
};
use dial::Dial;
pub use dial::Entry;
use keys::Keys;
use listener::{Answer, Listener};
use paths::Route;
use routing::Router;

/// Sessions expire by themselves, so the timers run at least this often.
const IDLE_PERIOD: Duration = Duration::from_secs(1);

/// One socket's end of a private match. It is driven as a [`Peer`](crate::Peer) is.
pub struct Transport {
    io: Io,
    keys: Keys,
    router: Router,
    password: Option<String>,
    banned: Vec<IpAddr>,
    /// A guest has none until it has the secret.
    listener: Option<Listener>,
    dial: Option<Dial>,
}

impl Transport {
    /// That of a host, who makes the secret. Guests get in by invitation, or the profile's password.
    pub fn host(profile: &Profile) -> Transport {
        let mut transport = Transport::new(profile);
        let secret = transport.keys.bytes();
        transport.listen(secret);
        transport
    }

    /// That of a guest with an invitation. [`Transport::take_entry`] says how it went.
    pub fn invited(profile: &Profile, invitation: &Invitation, patience: Duration) -> Transport {
        let mut transport = Transport::new(profile);
        transport.dial = Some(Dial::invited(&mut transport.keys, invitation, patience));
        transport
    }

    /// That of a guest who calls `address`, if the profile has a password.
    pub fn with_password(
        profile: &Profile,
        address: SocketAddr,
        patience: Duration,
    ) -> Option<Transport> {
        let (password, mut transport) = (profile.password.clone()?, Transport::new(profile));
        transport.dial =
            Some(Dial::with_password(&mut transport.keys, address, password, patience));
        Some(transport)
    }

    fn new(profile: &Profile) -> Transport {
        Transport {
            io: Io { wake_at: Some(Time::ZERO), ..Io::default() },
            keys: Keys::new(profile),
            router: Router::default(),
            password: profile.password.clone(),
            banned: Vec::new(),
            listener: None,
            dial: None,
        }
    }

    fn listen(&mut self, secret: Secret) {
        self.listener = Some(Listener::new(&mut self.keys, secret, self.password.take()));
    }

    /// This end's private address, for [`Profile::set_private_address`].
    pub fn address(&self) -> SocketAddr {
        self.keys.address
    }

    /// Whether a guest has yet to take its [`Entry`].
    pub fn is_dialling(&self) -> bool {
        self.dial.is_some()
    }

    /// How a guest's call was answered, once.
    pub fn take_entry(&mut self) -> Option<Entry> {
        self.dial.take_if(|dial| dial.entry.is_some())?.entry
    }

    /// Says where this socket may be reached, best first.
    pub fn set_addresses(&mut self, addresses: Vec<SocketAddr>) {
        self.router.own_addresses = candidates::usable(addresses, None);
    }

    /// An invitation to those addresses, once there are some and the secret is known.
    pub fn invitation(&self) -> Option<Invitation> {
        self.invitation_to(self.router.own_addresses.clone())
    }

    /// An invitation to this socket at other addresses.
    pub fn invitation_to(&self, addresses: Vec<SocketAddr>) -> Option<Invitation> {
        let addresses = Some(candidates::usable(addresses, None)).filter(|it| !it.is_empty())?;
        let (key, port) = (self.keys.public, self.keys.address.port());
        Some(Invitation(Terms { key, port, secret: self.listener.as_ref()?.secret, addresses }))
    }

    /// Ignores and refuses these keys, which are given as the IPs of their private addresses.
    pub fn set_banned(&mut self, keys: &[IpAddr]) {
        keys.clone_into(&mut self.banned);
    }

    /// Keeps routes to these members open, though there may be nothing to send them for a while.
    pub fn keep_in_touch(&mut self, members: Vec<SocketAddr>) {
        if self.router.kept != members {
            self.router.kept = members;
            self.io.wake_by(self.io.now);
        }
    }

    /// The member who relays our datagrams to `member`, if one does.
    pub fn relay_to(&self, member: SocketAddr) -> Option<SocketAddr> {
        match self.router.route_to(member)? {
            Route::Direct(_) => None,
            Route::Relayed { relay, .. } => Some(relay),
        }
    }

    /// Only the counts of bytes and datagrams are kept.
    pub fn stats(&self) -> &Stats {
        &self.io.stats
    }

    /// Takes in a datagram from the socket. Returns any that it holds for the match, and who from.
    pub fn receive(
        &mut self,
        now: Time,
        source: SocketAddr,
        datagram: &[u8],
    ) -> Option<(SocketAddr, Vec<u8>)> {
        self.io.now = self.io.now.max(now);
        self.io.stats.bytes_received += datagram.len() as u64;
        if is_private(source) || datagram.len() > MAX_DATAGRAM_BYTES {
            return None;
        }
        self.receive_by(Route::Direct(source), datagram)
    }

    fn receive_by(&mut self, route: Route, datagram: &[u8]) -> Option<(SocketAddr, Vec<u8>)> {
        if !is_encrypted(datagram) {
            return self.receive_open(route, datagram);
        }
        let opened = self.router.decrypt(&self.io, route, datagram);
        let Some((from, plaintext)) = opened.filter(|&(from, _)| !self.banned.contains(&from.ip()))
        else {
            self.io.stats.datagrams_ignored += 1;
            return None;
        };
        match self.router.receive(&mut self.io, route, from, plaintext)? {
            (route @ Route::Relayed { .. }, datagram) => self.receive_by(route, &datagram),
            (Route::Direct(from), datagram) => Some((from, datagram)),
        }
    }

    fn receive_open(&mut self, route: Route, datagram: &[u8]) -> Option<(SocketAddr, Vec<u8>)> {
        let Self { io, keys, router, .. } = self;
        let Some((version, message)) = Open::decode(datagram) else {
            io.stats.datagrams_ignored += 1;
            return None;
        };
        if let Some(dial) = self.dial.as_mut().filter(|dial| dial.is_answered_by(&message)) {
            io.wake_by(io.now);
            let (established, secret) = dial.receive(keys, version, message)?;
            router.learn(io, established.address, dial.addresses.iter().copied());
            router.add_session(io, established, route);
            self.listen(secret);
            return None;
        }
        let listener = self.listener.as_mut()?;
        let answer = match message {
            // Only a match with a password is listed.
            Open::Query { .. } => {
                return Some((
                    route.direct().filter(|_| listener.has_password())?,
                    datagram.into(),
                ));
            }
            Open::ConnectRequest { nonce } if version != PROTOCOL_VERSION => {
                Answer::Reply(Open::OtherVersion { nonce }.encode())
            }
            Open::Response { nonce, message } => {
                router.receive_response(io, keys, route, nonce, &message);
                Answer::Nothing
            }
            message => listener.receive(io, keys, (route, message), &self.banned),
        };
        match answer {
            Answer::Reply(reply) if reply.len() <= datagram.len() => {
                router.transmit(io, route, reply)
            }
            Answer::Established(established) => router.add_session(io, *established, route),
            Answer::Reply(_) | Answer::Nothing => {}
        }
        None
    }

    /// Takes a datagram from the match. Nothing but an answer to a match browser leaves in the clear.
    pub fn send(&mut self, now: Time, Datagram { to, bytes }: Datagram) {
        self.io.now = self.io.now.max(now);
        if is_private(to) {
            self.router.send(&mut self.io, to, bytes);
        } else if let Some((_, Open::Listing { .. } | Open::OtherVersion { .. })) =
            Open::decode(&bytes)
        {
            self.io.send(to, bytes);
        }
    }

    /// Runs the timers. Call it after anything happens, and then drain the datagrams.
    pub fn update(&mut self, now: Time) {
        let Self { io, keys, router, .. } = self;
        io.now = io.now.max(now);
        if io.wake_at.is_none_or(|at| io.now >= at) {
            io.wake_at = Some(io.now + IDLE_PERIOD);
            self.dial.iter_mut().for_each(|dial| dial.update(io));
            self.listener.iter().for_each(|listener| router.update(io, keys, &listener.secret));
        }
        if let Some(dial) = &mut self.dial
            && let Some(member) = dial.member.filter(|&member| router.route_to(member).is_some())
        {
            dial.entry = Some(Entry::Private(member));
        }
    }

    /// When to call [`Transport::update`] if nothing happens first.
    pub fn wake_at(&self) -> Time {
        self.io.wake_at.unwrap_or(self.io.now)
    }

    /// The next datagram for the socket.
    pub fn next_datagram(&mut self) -> Option<Datagram> {
        self.io.datagrams.pop_front()
    }

    /// The next [`Event::TurnedAway`].
    pub fn next_event(&mut self) -> Option<Event> {
        self.io.events.pop_front()
    }
}
