//! What the transport holds for one other member.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use super::handshake::Initiator;
use super::paths::{Paths, Route};
use super::session::Session;
use crate::Time;
use crate::address::is_local;
use crate::io::{Backoff, Io};

/// After this much silence both ends drop their sessions, and the next datagram starts a handshake.
const SESSION_TIMEOUT: Duration = Duration::from_secs(20);
/// A session that was never confirmed may have been forgotten by then.
const CONFIRMATION_TIMEOUT: Duration = Duration::from_secs(4);
/// Routes are kept up for this long after the last datagram that needed one.
const WANTED_TIME: Duration = Duration::from_secs(5);
/// Both ends may start a handshake at once, and each then writes in its own.
const MAX_SESSIONS: usize = 2;
/// The match and the room repeat what matters, so only the newest few datagrams wait for a route.
const MAX_WAITING: usize = 4;

#[derive(Default)]
pub(super) struct Node {
    pub paths: Paths,
    pub initiator: Option<Initiator>,
    pub initiations: Option<Backoff>,
    pub met_at: Option<Time>,
    pub heard_at: Time,
    /// Our own address, as this member sees it.
    pub sees_us_at: Option<SocketAddr>,
    pub waiting: VecDeque<Vec<u8>>,
    /// Newest first.
    sessions: Vec<Session>,
    wanted_until: Time,
}

impl Node {
    pub fn has_session(&self) -> bool {
        !self.sessions.is_empty()
    }

    /// `route` is how the handshake came, which proves nothing yet.
    pub fn add_session(&mut self, io: &mut Io, session: Session, route: Route) {
        self.sessions.insert(0, session);
        self.sessions.truncate(MAX_SESSIONS);
        (self.initiator, self.initiations, self.heard_at) = (None, None, io.now);
        self.met_at.get_or_insert(io.now);
        self.paths.heard(io, route, true);
        self.want(io);
    }

    pub fn want(&mut self, io: &mut Io) {
        if !self.is_wanted(io) {
            io.wake_by(io.now);
        }
        self.wanted_until = io.now + WANTED_TIME;
    }

    pub fn is_wanted(&self, io: &Io) -> bool {
        io.now < self.wanted_until
    }

    pub fn last_used(&self) -> Time {
        self.heard_at.max(self.wanted_until)
    }

    pub fn hold(&mut self, datagram: Vec<u8>) {
        self.waiting.push_back(datagram);
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
    }

    pub fn expire(&mut self, io: &Io) {
        let is_confirmed = self.sessions.iter().any(|it| it.confirmation.is_none());
        let timeout = if is_confirmed { SESSION_TIMEOUT } else { CONFIRMATION_TIMEOUT };
        if self.has_session() && io.since(self.heard_at) >= timeout {
            (self.sessions, self.sees_us_at) = (Vec::new(), None);
            self.paths.reset();
        }
        if !self.is_wanted(io) {
            (self.initiator, self.initiations, self.waiting) = Default::default();
        }
    }

    /// The datagrams that carry `plaintext`: after the end of the handshake, if they may lack that.
    pub fn encrypt(&mut self, plaintext: &[u8]) -> Vec<Vec<u8>> {
        let session = self.sessions.iter_mut().min_by_key(|it| it.confirmation.is_some());
        let Some(session) = session else { return Vec::new() };
        session.confirmation.clone().into_iter().chain(session.encrypt(plaintext)).collect()
    }

    pub fn decrypt(&mut self, io: &Io, datagram: &[u8]) -> Option<Vec<u8>> {
        let plaintext = self.sessions.iter_mut().find_map(|session| session.decrypt(datagram))?;
        self.heard_at = io.now;
        Some(plaintext)
    }

    /// If this member is behind the same NAT as we are, that may well keep our port as it is.
    pub fn guess_our_public_address(&self) -> Option<SocketAddr> {
        let port = self.sees_us_at.filter(|&ours| is_local(ours))?.port();
        let theirs = self.paths.addresses().find(|&it| it.is_ipv4() && !is_local(it))?;
        Some((theirs.ip(), port).into())
    }
}
