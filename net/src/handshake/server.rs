//! The side of the handshake that is connected to.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use crate::address::{is_private, may_be_from};
use crate::io::Io;
use crate::key::Key;
use crate::wire;
use crate::wire::handshake::{
    Application, CONNECT_REQUEST_BYTES, GuestRequest, Open, QUERY_BYTES, Refusal, Reply,
};
use crate::wire::roster::Roster;
use crate::wire::transfer::{Blob, Want};
use crate::{Event, Listing, Offer, PROTOCOL_VERSION, PlayerId, Profile, Sha1, Tic, Time, text};

/// Room for an audience that all comes at once, and for the players behind it.
const MAX_APPLICANTS: usize = 512;
/// A program that calls again leaves its last call to time out.
const MAX_APPLICANTS_BY_ADDRESS: usize = 3;
const APPLICANT_TIMEOUT: Duration = Duration::from_secs(5);

pub(crate) struct HandshakeServer {
    pub offer: Offer,
    pub applicants: Vec<Applicant>,
    /// How many spectators have been sent on to another.
    pub turns: usize,
    /// Play has stopped for good, so nothing need be kept from spectators any more.
    pub is_over: bool,
    offer_bytes: Vec<u8>,
    /// By index in the offer.
    shared_files: Vec<Option<Arc<[u8]>>>,
    owner: String,
    /// The map that play has reached.
    map: String,
    secret: Key,
    is_private: bool,
    banned: Vec<PlayerId>,
}

/// Somebody who has proved its address.
pub(crate) struct Applicant {
    pub address: SocketAddr,
    pub cookie: Key,
    pub since: Time,
    pub heard_at: Time,
    /// Set once its files match.
    pub application: Option<Application>,
    /// Since when we have fed it as a spectator, or else its turn among those who were sent on.
    pub fed_since: Option<Time>,
    pub turn: Option<usize>,
    refused: Option<Refusal>,
}

impl Applicant {
    pub fn reply(&self, io: &mut Io, reply: &Reply) {
        io.send(self.address, reply.encode(self.cookie));
    }
}

/// What became of a datagram.
pub(crate) enum Incoming {
    Ignored,
    Handled,
    /// A discovery query with this nonce.
    Query(Key),
    /// A member of a private match asks for our chain of checksums at this tic.
    Check(Tic),
    /// The applicant with this index asks for something that only the lobby or the match can decide.
    From(usize, GuestRequest),
}

impl HandshakeServer {
    pub fn new(now: Time, offer: Offer, profile: &Profile) -> HandshakeServer {
        HandshakeServer {
            offer_bytes: wire::append(Vec::new(), &offer),
            shared_files: vec![None; offer.files.len()],
            owner: profile.name.clone(),
            map: offer.map.clone(),
            offer,
            applicants: Vec::new(),
            turns: 0,
            is_over: false,
            secret: Key::from_seed(profile.seed).derive(&wire::append(b"cookies".to_vec(), &now)),
            is_private: profile.private_address().is_some(),
            banned: Vec::new(),
        }
    }

    /// Forgets every applicant and cookie, since what they learnt here may be the history of the
    /// other side of a partition.
    pub fn restart(&mut self, now: Time) {
        self.applicants.clear();
        self.secret = self.secret.derive(&wire::append(Vec::new(), &now));
    }

    pub fn ban(&mut self, player: PlayerId) {
        if !self.banned.contains(&player) {
            self.banned.push(player);
        }
    }

    pub fn is_banned(&self, player: Option<PlayerId>) -> bool {
        player.is_some_and(|player| self.banned.contains(&player))
    }

    pub fn is_server(&self, applicant: &Applicant) -> bool {
        self.offer.server.is_some_and(|(_, address)| may_be_from(applicant.address, address))
            && applicant.application.iter().any(|it| self.offer.is_served_by(it.claim.player_id()))
    }

    pub fn set_map(&mut self, map: &str) {
        map.clone_into(&mut self.map);
    }

    pub fn receive(&mut self, io: &mut Io, from: SocketAddr, datagram: &[u8]) -> Incoming {
        if let Some((version, message)) = Open::decode(datagram) {
            return self.receive_open(io, from, version, message, datagram.len());
        }
        let asked = |(index, applicant): (usize, &Applicant)| {
            (applicant.address == from)
                .then(|| Some((index, GuestRequest::decode(applicant.cookie, datagram)?)))?
        };
        match self.applicants.iter().enumerate().find_map(asked) {
            Some((index, request)) => self.receive_request(io, index, request),
            None => Incoming::Ignored,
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

    /// The listing of a lobby that is still empty.
    pub fn listing(&self) -> Listing {
        let Offer { summary, mode, files, .. } = &self.offer;
        let shown = Offer {
            summary: summary.clone(),
            map: self.map.clone(),
            mode: mode.clone(),
            ..Offer::default()
        };
        Listing {
            host: self.owner.clone(),
            summary: shown.title(),
            map: shown.map,
            mode: shown.mode,
            files: files.iter().map(|file| file.name.clone()).collect(),
            players: 0,
            seats: 0,
            started: false,
            locked: self.is_private,
            id: self.offer.id,
        }
    }

    /// The listing of a match that has reached `tic`, which is the same from every member.
    pub fn running(&self, roster: &Roster, tic: Tic) -> Listing {
        let present = roster.describe(tic);
        let (players, rules) = (present.len() as u8, self.offer.rules);
        let lowest = present.into_iter().find(|player| !player.away);
        Listing {
            host: lowest.map(|player| player.name).unwrap_or_default(),
            players,
            seats: if rules.late_join { rules.capacity } else { players },
            started: true,
            ..self.listing()
        }
    }

    pub fn answer_query(&self, io: &mut Io, from: SocketAddr, nonce: Key, mut listing: Listing) {
        // It travels in the clear.
        if self.is_private {
            listing.host = "Private".into();
        }
        io.send(from, Open::Listing { nonce, listing: listing.cleaned() }.encode());
    }

    /// Tells every applicant that this peer is leaving.
    pub fn close(&mut self, io: &mut Io) {
        for index in 0..self.applicants.len() {
            if self.applicants[index].refused.is_none() {
                self.refuse(io, index, Refusal::Closed);
            }
        }
    }

    /// Forgets applicants who fell silent.
    pub fn update(&mut self, io: &mut Io) {
        self.applicants.retain(|applicant| !io.reached(applicant.heard_at + APPLICANT_TIMEOUT));
    }

    pub fn refuse(&mut self, io: &mut Io, index: usize, refusal: Refusal) {
        let applicant = &mut self.applicants[index];
        applicant.reply(io, &Reply::Refused(refusal));
        let found = applicant.application.take().map(|application| application.found);
        if applicant.refused.replace(refusal).is_none() && refusal != Refusal::Closed {
            let reason = refusal.explain(Some(&self.offer), &found.unwrap_or_default());
            io.emit(Event::TurnedAway { address: applicant.address, reason });
        }
    }

    fn receive_open(
        &mut self,
        io: &mut Io,
        from: SocketAddr,
        version: u8,
        message: Open,
        length: usize,
    ) -> Incoming {
        let reply = match message {
            Open::ConnectRequest { nonce } | Open::Query { nonce }
                if version != PROTOCOL_VERSION =>
            {
                Open::OtherVersion { nonce }
            }
            Open::Query { nonce } if length >= QUERY_BYTES => return Incoming::Query(nonce),
            Open::Check { nonce, tic } if nonce == self.offer.id && is_private(from) => {
                return Incoming::Check(tic);
            }
            Open::ConnectRequest { nonce } if length >= CONNECT_REQUEST_BYTES => {
                Open::Challenge { nonce, cookie: self.cookie(from, nonce), locked: false }
            }
            Open::ChallengeResponse { nonce, cookie } if cookie == self.cookie(from, nonce) => {
                match self.admit(io, from, cookie) {
                    Ok(()) => return Incoming::Handled,
                    Err(refusal) => Open::Refused { nonce, refusal },
                }
            }
            _ => return Incoming::Ignored,
        };
        io.send(from, reply.encode());
        Incoming::Handled
    }

    fn cookie(&self, from: SocketAddr, nonce: Key) -> Key {
        self.secret.derive(&wire::append(nonce.0.to_vec(), &from))
    }

    fn admit(&mut self, io: &mut Io, address: SocketAddr, cookie: Key) -> Result<(), Refusal> {
        if !self.applicants.iter().any(|applicant| applicant.cookie == cookie) {
            let own =
                || (0..self.applicants.len()).filter(|&at| self.applicants[at].address == address);
            if let Some(oldest) =
                own().next().filter(|_| own().count() == MAX_APPLICANTS_BY_ADDRESS)
            {
                self.applicants.remove(oldest);
            }
            if self.applicants.len() == MAX_APPLICANTS {
                return Err(Refusal::Full);
            }
            self.applicants.push(Applicant {
                address,
                cookie,
                since: io.now,
                heard_at: io.now,
                application: None,
                fed_since: None,
                turn: None,
                refused: None,
            });
        }
        io.send(address, Reply::Welcome { echo: None }.encode(cookie));
        Ok(())
    }

    fn receive_request(&mut self, io: &mut Io, index: usize, request: GuestRequest) -> Incoming {
        let applicant = &mut self.applicants[index];
        applicant.heard_at = io.now;
        match (request, applicant.refused) {
            (GuestRequest::Bye, _) => {
                // The record stays until it times out, so that a late datagram cannot revive it.
                applicant.application = None;
                applicant.refused = Some(Refusal::Closed);
            }
            (_, Some(refusal)) => applicant.reply(io, &Reply::Refused(refusal)),
            (GuestRequest::Want(want), _) if matches!(want.blob, Blob::Offer | Blob::File(_)) => {
                self.serve(io, index, &want)
            }
            (GuestRequest::Present { stamp, application }, _) => {
                applicant.reply(io, &Reply::Welcome { echo: Some(stamp) });
                if let Some(application) = application {
                    self.consider(io, index, application);
                }
                return Incoming::From(index, GuestRequest::Present { stamp, application: None });
            }
            (request, _) => return Incoming::From(index, request),
        }
        Incoming::Handled
    }

    fn serve(&self, io: &mut Io, index: usize, want: &Want) {
        let applicant = &self.applicants[index];
        let content = match want.blob {
            Blob::Offer => Some(&self.offer_bytes[..]),
            Blob::File(file) => self.shared_files.get(usize::from(file)).and_then(Option::as_deref),
            Blob::Snapshot(_) | Blob::History(_) => None,
        };
        match content {
            Some(content) => {
                want.serve(content).for_each(|chunk| applicant.reply(io, &Reply::Chunk(chunk)))
            }
            None => applicant.reply(io, &Reply::Unavailable(want.blob)),
        }
    }

    fn consider(&mut self, io: &mut Io, index: usize, mut application: Application) {
        if application.offer != self.offer.id {
            // It is looking for a match that used to be at this address.
            return self.refuse(io, index, Refusal::Closed);
        }
        if !self.banned.is_empty() && self.is_banned(Some(application.claim.player_id())) {
            return self.refuse(io, index, Refusal::Banned);
        }
        let held = &mut self.applicants[index].application;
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
