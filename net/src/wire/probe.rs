//! Datagrams between the sides of a split match, sealed with the key of the match.

use serde::{Deserialize, Serialize};

use super::{append, is_sealed, peek, seal};
use crate::key::Key;
use crate::{Seats, Tic, Time};

pub(crate) const PROBE_MARK: u8 = 0xc3;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct PartitionProbe {
    pub sender: Key,
    pub receiver: Standing,
    /// Who plays on the sender's side.
    pub players: Seats,
    pub people: u8,
    /// The key of the lowest of them, which tells apart two sides with the same seats.
    pub lowest: Key,
    pub tic: Tic,
    /// By the sender's clock.
    pub time: Time,
    pub answer: Option<Answer>,
}

/// Where the receiver stands in the sender's roster.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Standing {
    Playing,
    /// In the stay with this key.
    Dropped(Key),
    /// It never had a seat there, or somebody else has taken it.
    Unknown,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Answer {
    /// The time of the probe that is answered.
    pub echo: Time,
    pub verdict: Verdict,
    /// It answers an answer, and gets none.
    pub is_last: bool,
}

/// What a side makes of its own claim. It gives way to a side whose verdict is higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Verdict {
    Lose,
    /// It is for the other side to say.
    Defer,
    Win,
}

impl PartitionProbe {
    pub fn encode(&self, match_key: Key) -> Vec<u8> {
        seal(&[match_key], append(vec![PROBE_MARK], self))
    }

    pub fn decode(match_key: Key, datagram: &[u8]) -> Option<PartitionProbe> {
        peek(PROBE_MARK, datagram).filter(|_| is_sealed(&[match_key], datagram))
    }
}
