//! The side of the handshake that connects: ask, return the cookie, stay in touch.

use std::net::SocketAddr;
use std::time::Duration;

use crate::io::{Io, Repeat};
use crate::key::Key;
use crate::time::{millis, stamp, stamp_age};
use crate::wire;
use crate::wire::handshake::{Application, GuestRequest, Open, Reply, Wish};
use crate::{JoinError, PROTOCOL_VERSION, Profile, Time};

const RETRY: Duration = millis(100);
const WATCHING_RETRY: Duration = millis(400);
/// After this much silence the server may have forgotten us, so we answer its challenge again.
const RECONNECT_AFTER: Duration = millis(1000);

pub(crate) struct HandshakeClient {
    pub address: SocketAddr,
    pub round_trip: Duration,
    nonce: Key,
    cookie: Option<Key>,
    welcomed: bool,
    /// The server has acted on our application.
    has_applied: bool,
    answered_at: Time,
    /// The same, but moved on by the time that our own process has since spent stopped.
    heard_at: Time,
    updated_at: Time,
    retry: Repeat,
}

/// What a datagram meant to a client.
pub(crate) enum Heard {
    Nothing,
    Handled,
    Reply(Reply),
}

impl HandshakeClient {
    pub fn new(now: Time, address: SocketAddr, profile: &Profile) -> HandshakeClient {
        let nonce =
            Key::from_seed(profile.seed).derive(&wire::append(b"nonce".to_vec(), &(now, address)));
        HandshakeClient {
            address,
            round_trip: RETRY,
            nonce,
            cookie: None,
            welcomed: false,
            has_applied: false,
            answered_at: now,
            heard_at: now,
            updated_at: now,
            retry: Repeat::default(),
        }
    }

    pub fn is_connected(&self) -> bool {
        self.welcomed
    }

    pub fn hurry(&mut self) {
        self.retry.hurry();
    }

    pub fn send(&self, io: &mut Io, request: &GuestRequest) {
        if let Some(cookie) = self.cookie {
            io.send(self.address, request.encode(cookie));
        }
    }

    pub fn has_answered(&self) -> bool {
        self.cookie.is_some()
    }

    /// Fails once the server has been silent for `patience`.
    pub fn check_patience(&mut self, io: &mut Io, patience: Duration) -> Result<(), JoinError> {
        // Time that our own caller spent elsewhere, such as hashing files, is not the host's
        // silence.
        self.heard_at =
            io.now.min(self.heard_at + io.since(self.updated_at).saturating_sub(RETRY * 2));
        self.updated_at = io.now;
        if io.reached(self.heard_at.saturating_add(patience)) {
            let error = if self.welcomed { JoinError::HostLost } else { JoinError::NoAnswer };
            return Err(error(self.address));
        }
        Ok(())
    }

    /// Asks for a new cookie if the old one gets no answer, as when the server has taken a seat.
    pub fn renew_if_forgotten(&mut self, io: &Io) {
        if self.cookie.is_some() && io.since(self.answered_at) >= RECONNECT_AFTER * 2 {
            (self.cookie, self.answered_at) = (None, io.now - RECONNECT_AFTER);
        }
    }

    /// Takes the next step of the handshake or, once connected, says that we are still here.
    pub fn keep_alive(&mut self, io: &mut Io, application: Option<&Application>) {
        // There may be hundreds of spectators, and nobody is waiting to see that one has gone.
        let is_watching = self.welcomed && application.is_some_and(|it| it.wish == Wish::Watch);
        let is_settled =
            is_watching && io.since(self.answered_at) < RECONNECT_AFTER / 2 && self.has_applied;
        if !self.retry.due(io, if is_settled { WATCHING_RETRY } else { RETRY }) {
            return;
        }
        let forgotten = io.since(self.answered_at) >= RECONNECT_AFTER;
        let nonce = self.nonce;
        match self.cookie {
            None => io.send(self.address, Open::ConnectRequest { nonce }.encode()),
            Some(cookie) if !self.welcomed || forgotten => {
                io.send(self.address, Open::ChallengeResponse { nonce, cookie }.encode());
            }
            Some(_) => {}
        }
        if self.welcomed {
            let ping_ms = stamp(self.round_trip);
            let application = application.map(|rest| Application { ping_ms, ..rest.clone() });
            self.send(io, &GuestRequest::Present { stamp: stamp(io.now), application });
        }
    }

    /// The sender's address is not checked, since a host with several may answer from any. The
    /// nonce and the cookie tell its datagrams from others.
    pub fn receive(&mut self, io: &mut Io, datagram: &[u8]) -> Result<Heard, JoinError> {
        if let Some((version, message)) = Open::decode(datagram) {
            return self.receive_open(version, message);
        }
        let Some(reply) = self.cookie.and_then(|cookie| Reply::decode(cookie, datagram)) else {
            return Ok(Heard::Nothing);
        };
        (self.answered_at, self.heard_at) = (io.now, io.now);
        if !std::mem::replace(&mut self.welcomed, true) {
            self.hurry();
        }
        self.has_applied |= matches!(reply, Reply::Lobby { .. } | Reply::Feed(_));
        let Reply::Welcome { echo } = reply else { return Ok(Heard::Reply(reply)) };
        if let Some(echo) = echo {
            self.round_trip = stamp_age(io.now, echo).min(RECONNECT_AFTER);
        }
        Ok(Heard::Handled)
    }

    fn receive_open(&mut self, version: u8, message: Open) -> Result<Heard, JoinError> {
        match message {
            Open::OtherVersion { nonce } if nonce == self.nonce => {
                Err(JoinError::OtherVersion { theirs: version, ours: PROTOCOL_VERSION })
            }
            Open::Refused { nonce, refusal } if nonce == self.nonce => {
                Err(refusal.explain(None, &[]))
            }
            Open::Challenge { nonce, cookie, locked } if nonce == self.nonce => {
                // Somebody with a password would have called through a transport.
                if locked {
                    return Err(JoinError::PasswordNeeded);
                }
                if self.cookie.is_none() {
                    self.cookie = Some(cookie);
                    self.hurry();
                }
                Ok(Heard::Handled)
            }
            _ => Ok(Heard::Nothing),
        }
    }
}
