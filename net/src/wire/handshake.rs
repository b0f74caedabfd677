//! Datagrams between a peer and those who are not players in its match.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::control::ChatLine;
use super::roster::{Member, Roster, StandIn, machine_at};
use super::transfer::{Blob, Chunk, Want};
use super::{PROTOCOL_VERSION, append, content, is_sealed, parse, peek, seal};
use crate::key::Key;
use crate::{JoinError, Listing, LobbyView, Offer, Profile, Sha1, Tic};

const OPEN_MAGIC: [u8; 4] = *b"\xc0TLK";
pub(crate) const REQUEST_MARK: u8 = 0xc1;
pub(crate) const REPLY_MARK: u8 = 0xc2;
/// Connect requests and queries are padded, so that their answers are no longer than they are.
pub(crate) const CONNECT_REQUEST_BYTES: usize = 32;
pub(crate) const QUERY_BYTES: usize = 512;

/// Exchanged with addresses that have proved nothing. The first three keep their layout in every
/// version, so that any two releases can tell each other apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Open {
    ConnectRequest { nonce: Key },
    OtherVersion { nonce: Key },
    Query { nonce: Key },
    Listing { nonce: Key, listing: Listing },
    Challenge { nonce: Key, cookie: Key, locked: bool },
    ChallengeResponse { nonce: Key, cookie: Key },
    Refused { nonce: Key, refusal: Refusal },
    // These make a private match's sessions: SPAKE2's two messages, then Noise's three.
    Pake { nonce: Key, cookie: Key, message: Vec<u8> },
    PakeReply { nonce: Key, message: Vec<u8> },
    Initiation { nonce: Key, message: Vec<u8> },
    Response { nonce: Key, message: Vec<u8> },
    Confirmation { nonce: Key, message: Vec<u8> },
    // Only inside such a session, with the offer's id for a nonce.
    Check { nonce: Key, tic: Tic },
    Checked { nonce: Key, tic: Tic, chain: Option<u32>, newest: Tic },
}

impl Open {
    /// Chosen by whoever asked first.
    pub fn nonce(&self) -> Key {
        use Open::*;
        let (ConnectRequest { nonce }
        | OtherVersion { nonce }
        | Query { nonce }
        | Listing { nonce, .. }
        | Challenge { nonce, .. }
        | ChallengeResponse { nonce, .. }
        | Refused { nonce, .. }
        | Pake { nonce, .. }
        | PakeReply { nonce, .. }
        | Initiation { nonce, .. }
        | Response { nonce, .. }
        | Confirmation { nonce, .. }
        | Check { nonce, .. }
        | Checked { nonce, .. }) = *self;
        nonce
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = append([&OPEN_MAGIC[..], &[PROTOCOL_VERSION]].concat(), self);
        let padded = match self {
            Open::ConnectRequest { .. } => CONNECT_REQUEST_BYTES,
            Open::Query { .. } => QUERY_BYTES,
            _ => 0,
        };
        bytes.resize(bytes.len().max(padded.saturating_sub(super::CRC_BYTES)), 0);
        seal(&[Key::PUBLIC], bytes)
    }

    /// Returns the sender's version too.
    pub fn decode(datagram: &[u8]) -> Option<(u8, Open)> {
        let (&version, message) = content(datagram)?.strip_prefix(&OPEN_MAGIC)?.split_first()?;
        if !is_sealed(&[Key::PUBLIC], datagram) {
            return None;
        }
        let message = parse(message)?;
        let timeless = matches!(
            message,
            Open::ConnectRequest { .. } | Open::OtherVersion { .. } | Open::Query { .. }
        );
        (timeless || version == PROTOCOL_VERSION).then_some((version, message))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Refusal {
    Full,
    AlreadyStarted,
    WrongPassword,
    Closed,
    /// The guest's answer for the file with this index is not the host's hash.
    File(u8),
    Banned,
    InvitationNeeded,
    WrongInvitation,
    TooManyGuesses,
}

impl Refusal {
    /// The reason in full, which both sides can work out from the offer and the guest's answer.
    pub fn explain(self, offer: Option<&Offer>, found: &[Option<Sha1>]) -> JoinError {
        match self {
            Refusal::Full => JoinError::Full,
            Refusal::AlreadyStarted => JoinError::AlreadyStarted,
            Refusal::WrongPassword => JoinError::WrongPassword,
            Refusal::Closed => JoinError::Closed,
            Refusal::Banned => JoinError::Banned,
            Refusal::InvitationNeeded => JoinError::InvitationNeeded,
            Refusal::WrongInvitation => JoinError::WrongInvitation,
            Refusal::TooManyGuesses => JoinError::TooManyGuesses,
            Refusal::File(index) => {
                let wanted = offer.and_then(|offer| offer.files.get(usize::from(index))).cloned();
                match (wanted, found.get(usize::from(index))) {
                    (Some(wanted), Some(&Some(found))) => {
                        JoinError::DifferentFile { wanted, found }
                    }
                    (Some(wanted), _) => JoinError::MissingFile(wanted),
                    (None, _) => JoinError::Unusable("refusal"),
                }
            }
        }
    }
}

/// From an applicant that has answered the challenge, sealed with its cookie.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum GuestRequest {
    Present { stamp: u16, application: Option<Application> },
    Want(Want),
    Follow(Follow),
    Bye,
}

/// Sent by a follower once a tic.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Follow {
    pub progress: Progress,
    /// It has caught up, and can be waited for.
    pub ready: bool,
    /// It will not go where it has been sent.
    pub insists: bool,
    /// That of the roster which it holds.
    pub epoch: Option<u32>,
    pub next_line: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Progress {
    /// It wants the tics from here on.
    At(Position),
    WantsSnapshot {
        attempt: u32,
    },
}

/// A point in one branch of a match: a tic, and the hash of all commands before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Position {
    pub tic: Tic,
    pub hash: u32,
}

/// Confirmed tics, for a follower.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Feed {
    pub epoch: u32,
    pub first: Tic,
    pub rows: Vec<u8>,
    /// The sponsor's tic and chain of checksums.
    pub claim: (Tic, u32),
    /// The number that the next line of chat will have.
    pub next_line: u32,
    /// There is no seat for the follower.
    pub is_full: bool,
    /// There may be more, which must be asked for.
    pub ends_batch: bool,
    pub timing: Timing,
    /// How many sponsors the sender has, up to and including a player.
    pub depth: u8,
    /// In a private match, the sender's own sponsor.
    pub upstream: Option<SocketAddr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Timing {
    Live,
    /// By the rules' delay for spectators.
    Delayed,
    /// It was delayed, and now the match is over. The claim is for its last tic.
    Released,
}

/// A guest's answer to the offer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Application {
    /// Rises with each change, so that a late datagram cannot undo one.
    pub revision: u32,
    /// The id of the offer that it answers.
    pub offer: Key,
    pub identity: Key,
    /// Shows which player it is.
    pub claim: Key,
    pub machine: Key,
    pub is_bot: bool,
    pub name: String,
    pub colour: u8,
    pub ready: bool,
    pub wish: Wish,
    pub ping_ms: u16,
    pub found: Vec<Option<Sha1>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Wish {
    Play,
    Watch,
    /// Watch while there is no seat.
    PlayOrWait,
}

impl Application {
    /// From somebody who has every file.
    pub fn new(profile: &Profile, wish: Wish, offer: &Offer) -> Application {
        Application {
            revision: 0,
            offer: offer.id,
            identity: profile.identity(),
            claim: profile.claim(),
            machine: profile.machine(),
            is_bot: profile.is_bot(),
            name: profile.name.clone(),
            colour: profile.colour,
            ready: profile.ready,
            wish,
            ping_ms: 0,
            found: offer.files.iter().map(|file| Some(file.sha1)).collect(),
        }
    }

    /// The member that it asks to become.
    pub fn member(&self, address: SocketAddr) -> Member {
        Member {
            identity: self.identity,
            key: self.identity,
            player: Some(self.claim.player_id()),
            machine: machine_at(address).unwrap_or(self.machine),
            is_bot: self.is_bot,
            name: self.name.clone(),
            colour: self.colour,
            address,
            first: Tic(0),
            left: None,
            stand_in: StandIn::default(),
            returning: false,
        }
    }
}

/// To an applicant that has answered the challenge, sealed with its cookie.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Reply {
    Welcome {
        echo: Option<u16>,
    },
    Chunk(Chunk),
    Lobby {
        revision: u32,
        view: LobbyView,
    },
    Start(Box<Roster>),
    Refused(Refusal),
    Unavailable(Blob),
    /// The match has started, so follow it.
    Running,
    /// A snapshot's tic and where the tics that lead up to it start, unless the game cannot save.
    Begin {
        attempt: u32,
        snapshot: Option<(Tic, Position)>,
    },
    /// With the sender's tic.
    Roster(Box<Roster>, Tic),
    Feed(Feed),
    Chat(ChatLine),
    /// The sender's history does not pass through the follower's position.
    Diverged(Position),
    /// Follow this member instead.
    Redirect(SocketAddr),
    /// The sender will feed this spectator, but has nothing for it yet.
    Wait {
        depth: u8,
    },
}

impl GuestRequest {
    pub fn encode(&self, cookie: Key) -> Vec<u8> {
        seal(&[cookie], append(vec![REQUEST_MARK], self))
    }

    pub fn decode(cookie: Key, datagram: &[u8]) -> Option<GuestRequest> {
        is_sealed(&[cookie], datagram).then(|| peek(REQUEST_MARK, datagram))?
    }
}

impl Reply {
    pub fn encode(&self, cookie: Key) -> Vec<u8> {
        seal(&[cookie], append(vec![REPLY_MARK], self))
    }

    pub fn decode(cookie: Key, datagram: &[u8]) -> Option<Reply> {
        is_sealed(&[cookie], datagram).then(|| peek(REPLY_MARK, datagram))?
    }
}
