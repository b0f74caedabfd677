//! Datagrams between a peer and those who are not players in its match.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Key, PROTOCOL_VERSION, append, content, is_sealed, parse, seal};
use crate::play::roster::Roster;
use crate::transfer::{Chunk, Want};
use crate::{LobbyView, Sha1};

const OPEN_MAGIC: [u8; 4] = *b"\xc0TLK";
pub(super) const ASK_MARK: u8 = 0xc1;
pub(super) const REPLY_MARK: u8 = 0xc2;
/// A knock is padded so that its answer is no longer than it.
pub(crate) const KNOCK_BYTES: usize = 32;

/// Exchanged with addresses that have proved nothing. The first two keep their layout in every
/// version, so that any two releases can tell each other apart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Open {
    Knock { nonce: Key },
    OtherVersion { nonce: Key },
    Challenge { nonce: Key, cookie: Key, locked: bool },
    Enter { nonce: Key, cookie: Key, proof: Key },
    Refused { nonce: Key, refusal: Refusal },
}

impl Open {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = append([&OPEN_MAGIC[..], &[PROTOCOL_VERSION]].concat(), self);
        let padded = match self {
            Open::Knock { .. } => KNOCK_BYTES,
            _ => 0,
        };
        bytes.resize(bytes.len().max(padded.saturating_sub(super::CRC_BYTES)), 0);
        seal(&[Key::PUBLIC], bytes)
    }

    /// Returns the sender's version too.
    pub fn decode(datagram: &[u8]) -> Option<(u8, Open)> {
        let (&version, message) = content(datagram)?.strip_prefix(&OPEN_MAGIC)?.split_first()?;
        is_sealed(&[Key::PUBLIC], datagram).then_some(())?;
        let message = parse(message)?;
        let timeless = matches!(message, Open::Knock { .. } | Open::OtherVersion { .. });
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
}

/// From a visitor that has entered, sealed with its cookie.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Ask {
    Present { stamp: u16, application: Option<Application> },
    Want(Want),
    Bye,
}

/// A guest's answer to the offer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Application {
    /// Rises with each change, so that a late datagram cannot undo one.
    pub revision: u32,
    pub identity: Key,
    pub name: String,
    pub colour: u8,
    pub ready: bool,
    pub ping_ms: u16,
    pub found: Vec<Option<Sha1>>,
}

/// To a visitor that has entered, sealed with its cookie.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Reply {
    Welcome { echo: Option<u16> },
    Chunk(Chunk),
    Lobby { revision: u32, view: LobbyView },
    Start(Box<Roster>),
    Refused(Refusal),
}

impl Ask {
    pub fn encode(&self, cookie: Key) -> Vec<u8> {
        seal(&[cookie], append(vec![ASK_MARK], self))
    }

    pub fn decode(cookie: Key, datagram: &[u8]) -> Option<Ask> {
        is_sealed(&[cookie], datagram).then(|| peek(ASK_MARK, datagram))?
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

pub(super) fn peek<T: DeserializeOwned>(mark: u8, datagram: &[u8]) -> Option<T> {
    parse(content(datagram)?.strip_prefix(&[mark])?)
}
