//! What the transports of two members tell each other inside their session.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use super::{append, parse};
use crate::key::Key;

/// Anything else in a session is a datagram of the match or the room.
pub(crate) const FRAME_MARK: u8 = 0xc5;
/// The high half of an encrypted datagram's first byte.
pub(crate) const ENCRYPTED_MARK: u8 = 0xd0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Frame {
    /// Only somebody at the end of the route that this is sent by can learn the token.
    Ping {
        token: Key,
        stamp: u16,
        is_answer: bool,
    },
    /// Goes back the way that the ping came, and says where that came from.
    Pong {
        token: Key,
        stamp: u16,
        source: Option<SocketAddr>,
    },
    /// Where the sender may be reached.
    Addresses {
        addresses: Vec<SocketAddr>,
        is_answer: bool,
    },
    /// The sender pings our addresses as this arrives, so we ping its.
    Punch,
    /// Other members' private addresses, and where the sender reaches each.
    Introductions(Vec<(SocketAddr, SocketAddr)>),
    /// Asks a relay to pass a datagram on.
    Forward {
        to: SocketAddr,
        datagram: Vec<u8>,
    },
    Forwarded {
        from: SocketAddr,
        datagram: Vec<u8>,
    },
}

impl Frame {
    pub fn encode(&self) -> Vec<u8> {
        append(vec![FRAME_MARK], self)
    }

    pub fn decode(plaintext: &[u8]) -> Option<Frame> {
        parse(plaintext.strip_prefix(&[FRAME_MARK])?)
    }
}

pub(crate) fn is_encrypted(datagram: &[u8]) -> bool {
    datagram.first().is_some_and(|first| first & 0xf0 == ENCRYPTED_MARK)
}
