//! Answering those who have no session yet. One who lacks the secret and the password costs no
//! memory, and gets no reply longer than its question.

use std::net::{IpAddr, SocketAddr};
use std::time::Duration;

use super::handshake::{Established, Responder};
use super::keys::Keys;
use super::password::PasswordCheck;
use super::paths::Route;
use crate::invitation::Secret;
use crate::io::Io;
use crate::key::Key;
use crate::wire::handshake::{Open, Refusal};
use crate::{Event, Time};

const HANDSHAKE_LIFE: Duration = Duration::from_secs(5);
const MAX_HANDSHAKES: usize = 256;
const MAX_HANDSHAKES_BY_ROUTE: usize = 4;

pub(super) struct Listener {
    pub secret: Secret,
    password: Option<PasswordCheck>,
    /// Oldest first.
    handshakes: Vec<HalfOpen>,
}

struct HalfOpen {
    nonce: Key,
    route: Route,
    since: Time,
    responder: Option<Responder>,
    /// The answer to a message that comes again.
    reply: Option<Vec<u8>>,
}

/// What came of a message.
pub(super) enum Answer {
    Nothing,
    Reply(Vec<u8>),
    Established(Box<Established>),
}

impl Listener {
    pub fn new(keys: &mut Keys, secret: Secret, password: Option<String>) -> Listener {
        let password = password.map(|password| PasswordCheck::new(keys, password));
        Listener { secret, password, handshakes: Vec::new() }
    }

    pub fn has_password(&self) -> bool {
        self.password.is_some()
    }

    /// The `banned` keys are given as the IPs of their private addresses.
    pub fn receive(
        &mut self,
        io: &mut Io,
        keys: &mut Keys,
        (route, message): (Route, Open),
        banned: &[IpAddr],
    ) -> Answer {
        self.handshakes.retain(|it| io.since(it.since) < HANDSHAKE_LIFE);
        let reply = match (message, route, &mut self.password) {
            (Open::Initiation { nonce, message }, ..) => {
                self.respond(io, keys, route, nonce, &message)
            }
            (Open::Confirmation { nonce, message }, ..) => {
                return self.confirm(io, nonce, &message, banned);
            }
            (Open::ConnectRequest { nonce }, _, None) => {
                Some(refuse(nonce, Refusal::InvitationNeeded))
            }
            (Open::ConnectRequest { nonce }, Route::Direct(source), Some(check)) => {
                let cookie = check.cookie(source, nonce);
                Some(Open::Challenge { nonce, cookie, locked: true }.encode())
            }
            (Open::Pake { nonce, cookie, message }, Route::Direct(source), Some(check))
                if cookie == check.cookie(source, nonce) =>
            {
                check.answer(io.now, keys, (source, nonce), &message).map(|reply| reply.encode())
            }
            _ => None,
        };
        reply.map_or(Answer::Nothing, Answer::Reply)
    }

    fn respond(
        &mut self,
        io: &mut Io,
        keys: &mut Keys,
        route: Route,
        nonce: Key,
        initiation: &[u8],
    ) -> Option<Vec<u8>> {
        if let Some(known) = self.handshakes.iter().find(|it| it.nonce == nonce) {
            return known.reply.clone();
        }
        let mut responder = match self.check(io, keys, route, nonce, initiation) {
            Ok(responder) => responder,
            Err(refusal) => return Some(refuse(nonce, refusal)),
        };
        let same_route =
            || (0..self.handshakes.len()).filter(|&at| self.handshakes[at].route == route);
        let oldest = match same_route().count() {
            MAX_HANDSHAKES_BY_ROUTE.. => same_route().next(),
            _ => (self.handshakes.len() == MAX_HANDSHAKES).then_some(0),
        };
        oldest.map(|at| self.handshakes.remove(at));
        let reply = Some(responder.respond(keys, nonce, self.secret));
        let (since, responder) = (io.now, Some(responder));
        self.handshakes.push(HalfOpen { nonce, route, since, responder, reply: reply.clone() });
        reply
    }

    /// Tries the secret of a password exchange if there has been one, and otherwise the match's.
    fn check(
        &mut self,
        io: &mut Io,
        keys: &mut Keys,
        route: Route,
        nonce: Key,
        initiation: &[u8],
    ) -> Result<Responder, Refusal> {
        if let (Route::Direct(address), Some(check)) = (route, &mut self.password)
            && let Some(secret) = check.secret(address, nonce)
        {
            let responder = Responder::new(keys, &secret, initiation);
            if check.judge(address, nonce, responder.is_some()) && responder.is_none() {
                turn_away(io, address, Refusal::WrongPassword);
            }
            return responder.ok_or(Refusal::WrongPassword);
        }
        Responder::new(keys, &self.secret, initiation).ok_or(Refusal::WrongInvitation)
    }

    fn confirm(
        &mut self,
        io: &mut Io,
        nonce: Key,
        confirmation: &[u8],
        banned: &[IpAddr],
    ) -> Answer {
        let Some(known) = self.handshakes.iter_mut().find(|it| it.nonce == nonce) else {
            return Answer::Nothing;
        };
        match Responder::finish(&mut known.responder, confirmation) {
            Some(new) if banned.contains(&new.address.ip()) => {
                known.reply = Some(refuse(nonce, Refusal::Banned));
                if let Route::Direct(address) = known.route {
                    turn_away(io, address, Refusal::Banned);
                }
            }
            Some(new) => {
                known.reply = None;
                return Answer::Established(Box::new(new));
            }
            None if known.responder.is_some() => return Answer::Nothing,
            None => {}
        }
        known.reply.clone().map_or(Answer::Nothing, Answer::Reply)
    }
}

fn refuse(nonce: Key, refusal: Refusal) -> Vec<u8> {
    Open::Refused { nonce, refusal }.encode()
}

fn turn_away(io: &mut Io, address: SocketAddr, refusal: Refusal) {
    io.emit(Event::TurnedAway { address, reason: refusal.explain(None, &[]) });
}
