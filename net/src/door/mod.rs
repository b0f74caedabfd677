//! How strangers get in. The host has a door, and so does every player once the match starts.
//!
//! A stranger knocks and is sent a cookie. Returning it proves that the stranger listens at its
//! address; only then does it cost any memory or get any reply longer than its question.

pub(crate) mod guest;
pub(crate) mod lobby;
pub(crate) mod visit;

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use crate::io::Io;
use crate::transfer::{Blob, Want};
use crate::wire::door::{Application, Ask, KNOCK_BYTES, Open, QUERY_BYTES, Refusal, Reply};
use crate::wire::{self, Key};
use crate::{Event, JoinError, Listing, Offer, PROTOCOL_VERSION, Profile, Sha1, Time, text};

const MAX_VISITORS: usize = 64;
const VISITOR_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) struct Door {
    pub offer: Offer,
    pub visitors: Vec<Visitor>,
    offer_bytes: Vec<u8>,
    /// By index in the offer.
    shared_files: Vec<Option<Arc<[u8]>>>,
    owner: String,
    secret: Key,
    password: Option<String>,
}

/// Somebody who has proved its address and the password.
pub(crate) struct Visitor {
    pub address: SocketAddr,
    pub cookie: Key,
    pub heard_at: Time,
    /// Set once its files match.
    pub application: Option<Application>,
    refused: Option<Refusal>,
}

impl Visitor {
    pub fn reply(&self, io: &mut Io, reply: &Reply) {
        io.send(self.address, reply.encode(self.cookie));
    }
}

/// What became of a datagram at the door.
pub(crate) enum Call {
    Ignored,
    Handled,
    /// A discovery query with this nonce.
    Query(Key),
    /// The visitor with this index asks for something that the door cannot decide.
    From(usize, Ask),
}

impl Door {
    /// Cookies from a door that this peer had earlier do not open this one, since what was learnt
    /// there may be the history of the other side of a partition.
    pub fn new(now: Time, offer: Offer, profile: &Profile) -> Door {
        Door {
            offer_bytes: wire::append(Vec::new(), &offer),
            shared_files: vec![None; offer.files.len()],
            owner: profile.name.clone(),
            offer,
            visitors: Vec::new(),
            secret: Key::from_seed(profile.seed).derive(&wire::append(b"door".to_vec(), &now)),
            password: profile.password.clone(),
        }
    }

    pub fn receive(&mut self, io: &mut Io, from: SocketAddr, datagram: &[u8]) -> Call {
        if let Some((version, message)) = Open::decode(datagram) {
            return self.greet(io, from, version, message, datagram.len());
        }
        let asked = |(index, visitor): (usize, &Visitor)| {
            (visitor.address == from)
                .then(|| Some((index, Ask::decode(visitor.cookie, datagram)?)))?
        };
        match self.visitors.iter().enumerate().find_map(asked) {
            Some((index, ask)) => self.attend(io, index, ask),
            None => Call::Ignored,
        }
    }

    /// Returns whether `content` is a file of the offer that may be passed on.
    pub fn share(&mut self, content: Arc<[u8]>) -> bool {
        let sha1 = Sha1::of(&content);
        let matching = || self.offer.files.iter().enumerate().filter(|(_, file)| file.sha1 == sha1);
        let allowed =
            matching().next().is_some() && matching().all(|(_, file)| file.may_be_fetched());
        if allowed {
            matching().for_each(|(index, _)| self.shared_files[index] = Some(content.clone()));
        }
        allowed
    }

    pub fn listing(&self, match_key: Key, players: usize, seats: usize) -> Listing {
        Listing {
            host: self.owner.clone(),
            summary: self.offer.summary.clone(),
            files: self.offer.files.iter().map(|file| file.name.clone()).collect(),
            players: players as u8,
            seats: seats as u8,
            started: false,
            locked: self.password.is_some(),
            id: match_key.derive(b"listing"),
        }
    }

    pub fn answer_query(&self, io: &mut Io, from: SocketAddr, nonce: Key, listing: Listing) {
        io.send(from, Open::Listing { nonce, listing: listing.cleaned() }.encode());
    }

    /// Tells every visitor that this peer is leaving.
    pub fn close(&mut self, io: &mut Io) {
        for index in 0..self.visitors.len() {
            if self.visitors[index].refused.is_none() {
                self.refuse(io, index, Refusal::Closed);
            }
        }
    }

    /// Forgets visitors who fell silent.
    pub fn update(&mut self, io: &mut Io) {
        self.visitors.retain(|visitor| !io.reached(visitor.heard_at + VISITOR_TIMEOUT));
    }

    pub fn refuse(&mut self, io: &mut Io, index: usize, refusal: Refusal) {
        let visitor = &mut self.visitors[index];
        visitor.reply(io, &Reply::Refused(refusal));
        let found = visitor.application.take().map(|application| application.found);
        if visitor.refused.replace(refusal).is_none() && refusal != Refusal::Closed {
            let reason = explain(refusal, Some(&self.offer), &found.unwrap_or_default());
            io.emit(Event::TurnedAway { address: visitor.address, reason });
        }
    }

    fn greet(
        &mut self,
        io: &mut Io,
        from: SocketAddr,
        version: u8,
        message: Open,
        length: usize,
    ) -> Call {
        let reply = match message {
            Open::Knock { nonce } | Open::Query { nonce } if version != PROTOCOL_VERSION => {
                Open::OtherVersion { nonce }
            }
            Open::Query { nonce } if length >= QUERY_BYTES => return Call::Query(nonce),
            Open::Knock { nonce } if length >= KNOCK_BYTES => {
                let locked = self.password.is_some();
                Open::Challenge { nonce, cookie: self.cookie(from, nonce), locked }
            }
            Open::Enter { nonce, cookie, proof } if cookie == self.cookie(from, nonce) => {
                match self.admit(io, from, cookie, proof) {
                    Ok(()) => return Call::Handled,
                    Err(refusal) => Open::Refused { nonce, refusal },
                }
            }
            _ => return Call::Ignored,
        };
        io.send(from, reply.encode());
        Call::Handled
    }

    fn cookie(&self, from: SocketAddr, nonce: Key) -> Key {
        self.secret.derive(&wire::append(nonce.0.to_vec(), &from))
    }

    fn admit(
        &mut self,
        io: &mut Io,
        address: SocketAddr,
        cookie: Key,
        proof: Key,
    ) -> Result<(), Refusal> {
        if self.password.as_ref().is_some_and(|password| proof != prove(cookie, password)) {
            return Err(Refusal::WrongPassword);
        }
        if !self.visitors.iter().any(|visitor| visitor.cookie == cookie) {
            if self.visitors.len() == MAX_VISITORS {
                return Err(Refusal::Full);
            }
            self.visitors.push(Visitor {
                address,
                cookie,
                heard_at: io.now,
                application: None,
                refused: None,
            });
        }
        io.send(address, Reply::Welcome { echo: None }.encode(cookie));
        Ok(())
    }

    fn attend(&mut self, io: &mut Io, index: usize, ask: Ask) -> Call {
        let visitor = &mut self.visitors[index];
        visitor.heard_at = io.now;
        match (ask, visitor.refused) {
            (Ask::Bye, _) => {
                // The record stays until it times out, so that a late datagram cannot revive it.
                visitor.application = None;
                visitor.refused = Some(Refusal::Closed);
            }
            (_, Some(refusal)) => visitor.reply(io, &Reply::Refused(refusal)),
            (Ask::Want(want), _) if !matches!(want.blob, Blob::Snapshot(_)) => {
                self.serve(io, index, &want)
            }
            (Ask::Present { stamp, application }, _) => {
                visitor.reply(io, &Reply::Welcome { echo: Some(stamp) });
                if let Some(application) = application {
                    self.consider(io, index, application);
                }
                return Call::From(index, Ask::Present { stamp, application: None });
            }
            (ask, _) => return Call::From(index, ask),
        }
        Call::Handled
    }

    fn serve(&self, io: &mut Io, index: usize, want: &Want) {
        let visitor = &self.visitors[index];
        let content = match want.blob {
            Blob::Offer => Some(&self.offer_bytes[..]),
            Blob::File(file) => self.shared_files.get(usize::from(file)).and_then(Option::as_deref),
            Blob::Snapshot(_) => None,
        };
        match content {
            Some(content) => {
                want.serve(content).for_each(|chunk| visitor.reply(io, &Reply::Chunk(chunk)))
            }
            None => visitor.reply(io, &Reply::Unavailable(want.blob)),
        }
    }

    fn consider(&mut self, io: &mut Io, index: usize, mut application: Application) {
        let held = &mut self.visitors[index].application;
        if held.as_ref().is_some_and(|held| held.revision > application.revision) {
            return;
        }
        application.name = text::clean_name(&application.name);
        let mut files = self.offer.files.iter().enumerate();
        let wrong =
            files.position(|(at, file)| application.found.get(at) != Some(&Some(file.sha1)));
        *held = Some(application);
        if let Some(file) = wrong {
            self.refuse(io, index, Refusal::File(file as u8));
        }
    }
}

/// The answer to a password challenge.
fn prove(cookie: Key, password: &str) -> Key {
    cookie.derive(password.as_bytes())
}

/// A refusal in full, which both sides can work out from the offer and the guest's answer.
pub(crate) fn explain(
    refusal: Refusal,
    offer: Option<&Offer>,
    found: &[Option<Sha1>],
) -> JoinError {
    match refusal {
        Refusal::Full => JoinError::Full,
        Refusal::AlreadyStarted => JoinError::AlreadyStarted,
        Refusal::WrongPassword => JoinError::WrongPassword,
        Refusal::Closed => JoinError::Closed,
        Refusal::File(index) => {
            let wanted = offer.and_then(|offer| offer.files.get(usize::from(index))).cloned();
            match (wanted, found.get(usize::from(index))) {
                (Some(wanted), Some(&Some(found))) => JoinError::DifferentFile { wanted, found },
                (Some(wanted), _) => JoinError::MissingFile(wanted),
                (None, _) => JoinError::Unusable("refusal"),
            }
        }
    }
}
