//! What players tell each other besides their commands.

use serde::{Deserialize, Serialize};

use super::roster::{Cut, Member};
use super::transfer::{Chunk, Want};
use crate::signature::Signature;
use crate::{MAX_SEATS, Seat, Seats, Tic};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Control {
    Heartbeat,
    Goodbye,
    Vote(Proposal),
    Carried(Proposal),
    Tail(Tail),
    Checksums(ChecksumReport),
    Want(Want),
    Chunk(Chunk),
    Chat(ChatLine),
    ChatHeard {
        next: u32,
    },
    /// The sender has not heard these players for a while, or is held up by them.
    Missing(Seats),
    // Only in a private match: to a witness, from it to the commands' maker, and back the same way.
    Lacks {
        seat: Seat,
        first: Tic,
    },
    Sign {
        first: Tic,
    },
    Signed(SignedCommands),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SignedCommands {
    pub seat: Seat,
    pub first: Tic,
    pub commands: Vec<u8>,
    pub signature: Signature,
}

/// A change to the roster, which needs everybody's vote.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Proposal {
    /// That of the roster which it changes.
    pub epoch: u32,
    /// The voter holds all of a dropped player's commands before its cut.
    pub drops: [Option<Cut>; MAX_SEATS],
    /// Its `first` is the earliest tic that suits every voter so far.
    pub newcomer: Option<Member>,
}

/// Commands of a player who is being dropped, for a voter who lacks them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tail {
    pub epoch: u32,
    pub seat: Seat,
    pub first: Tic,
    pub commands: Vec<u8>,
}

/// One side's evidence in a desync.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ChecksumReport {
    pub wants_answer: bool,
    /// The checksums after this tic and those that follow.
    pub first: Tic,
    pub checksums: Vec<u32>,
    /// Who shares the sender's state, once it has compared with everybody.
    pub allies: Option<Seats>,
    /// The tics of the snapshots that it holds.
    pub saved: Vec<Tic>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ChatLine {
    /// Its place among all the lines that the sender has said or heard.
    pub number: u32,
    pub seat: Seat,
    pub text: String,
}
