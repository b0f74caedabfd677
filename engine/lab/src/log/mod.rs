//! Everything that happened in a match, simulated or real. All else in the lab is made from it.

mod evidence;
mod file;
mod netcode;
mod subject;
mod witness;

use std::ops::Range;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use ticlock_net::MAX_SEATS;
use ticlock_statesync::{CourseChange, Omission, Shot, Tally};

pub use evidence::{Audit, Disagreement, Evidence, Score};
pub use file::LogError;
pub(crate) use netcode::LogWriter;
pub use subject::Subject;
pub use witness::Witness;

/// Microseconds since the match began.
pub type Micros = u64;

pub(crate) fn micros(time: Duration) -> Micros {
    time.as_micros() as Micros
}

/// A participant, as an index into [`Log::lanes`]. A player's is its seat.
pub type Lane = usize;

/// The record of a match.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Log {
    /// A heading.
    pub title: String,
    /// A paragraph to go under it.
    pub about: String,
    /// Something to try.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub question: String,
    /// What comes of trying it.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub answer: String,
    /// The kind of event that it is meant to show.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub subject: Option<Subject>,
    /// The main settings, on one line.
    pub setup: String,
    /// The moment most worth looking at.
    pub focus: Micros,
    /// When the record ends.
    pub end: Micros,
    /// The participants' names.
    pub lanes: Vec<String>,
    /// In a real match, the one lane that kept the log. The others' doings are estimates.
    pub witness: Option<Lane>,
    /// How many tics each command drives.
    pub ticdup: u32,
    /// The size of classic mode's ring of commands; `None` in other modes.
    pub backup_tics: Option<u32>,
    /// Every datagram, for [`What::Sent`] and [`What::Received`] to refer to.
    pub packets: Vec<Packet>,
    /// In order of time.
    pub entries: Vec<Entry>,
    /// How each client of a server fared. Peers have none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub clients: Vec<Tally>,
    /// What was played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub game: GameName,
    /// The protocol, if it is peers' and exists only in the lab.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub protocol: Option<LabProtocol>,
    /// The machines that take longer to run a tic than a tic lasts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub slow: Vec<Lane>,
    /// How the states of simulated peers compared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audit: Option<Audit>,
    /// The result of a game of rounds, as the first player has it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub score: Option<Score>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A game that the lab can play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GameName {
    /// The real thing.
    #[default]
    Doom,
    /// Balls among bumpers, where the least difference soon shows.
    Pinball,
    /// Rock, paper, scissors.
    Hands,
}

/// A protocol for peers that no real match speaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum LabProtocol {
    /// Fixed turns through a relay, which has the last lane.
    Relay,
    /// Commitments, and then the commands.
    CommitReveal,
    /// The same with commitments off.
    RevealOnly,
}

impl Log {
    /// How much of a match a diagram shows unless told otherwise.
    pub const GLIMPSE: Duration = Duration::from_millis(500);

    /// The server's lane, which follows its clients'.
    pub fn server(&self) -> Option<Lane> {
        (!self.clients.is_empty()).then_some(self.clients.len())
    }

    /// Whether its datagrams are those of `docs/protocol.md`, with Doom's commands in them.
    #[doc(hidden)]
    pub fn has_peer_packets(&self) -> bool {
        self.server().is_none() && self.protocol.is_none() && self.game == GameName::Doom
    }

    /// The relay's lane, which follows the players'.
    pub fn relay(&self) -> Option<Lane> {
        self.lanes.len().checked_sub(1).filter(|_| self.protocol == Some(LabProtocol::Relay))
    }

    /// How many of the lanes, from the first, are players.
    pub fn players(&self) -> usize {
        self.server().or(self.relay()).unwrap_or(self.lanes.len())
    }
}

/// A datagram.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Packet {
    /// Who sent it.
    pub from: Lane,
    /// Whom it was sent to.
    pub to: Lane,
    /// When it left.
    pub sent: Micros,
    /// When it arrived, or would have.
    pub due: Micros,
    /// What became of it.
    pub fate: Fate,
    /// What it says.
    pub content: Content,
    /// The UDP payload.
    #[serde(with = "file::base64_text")]
    pub bytes: Vec<u8>,
}

/// What became of a datagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Fate {
    /// It got there.
    Arrived,
    /// It got there late, over a reliable link that had to send it again.
    Resent,
    /// It got there late, over a reliable link that held it behind one that was lost.
    HeldUp,
    /// It got there with a bit flipped.
    Damaged,
    /// The network lost it.
    Lost,
    /// The link was cut.
    Blocked,
    /// The sender of a real match cannot tell.
    Unknown,
}

impl Fate {
    /// Whether the receiver never got to use it.
    pub fn is_loss(self) -> bool {
        matches!(self, Self::Damaged | Self::Lost | Self::Blocked)
    }
}

/// What a datagram says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Content {
    /// The sender's own commands or, from a relay, everybody's. In commit-and-reveal, a packet with
    /// none is a commitment for the tic at which its range starts.
    Commands {
        /// The tics that they drive.
        tics: Range<u32>,
        /// Classic: the sender asks for the receiver's commands again, from this tic.
        wants: Option<u32>,
        /// Lockstep: the sender has all the receiver's commands before this tic.
        acknowledges: Option<u32>,
    },
    /// A server's word on its game.
    Snapshot {
        /// The tic that was about to run.
        tic: u32,
        /// How many things it has news of.
        updates: u32,
    },
    /// Any other message, by name.
    Message(String),
}

/// One thing that one participant did.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Entry {
    /// When.
    pub time: Micros,
    /// Who.
    pub lane: Lane,
    /// What.
    pub what: What,
    /// Its counters just afterwards, while it plays.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counters: Option<Counters>,
    /// The values that led to it, where they are known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
}

impl Entry {
    pub(crate) fn new(time: Duration, lane: Lane, what: What) -> Self {
        Self { time: micros(time), lane, what, counters: None, evidence: None }
    }
}

/// The three counters of lockstep.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counters {
    /// The next tic to make a command for.
    pub maketic: u32,
    /// The next tic to run.
    pub gametic: u32,
    /// For each player, the first tic whose command is missing.
    pub nettics: [Option<u32>; MAX_SEATS],
}

/// The things that a participant can do.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum What {
    /// It sent this one of [`Log::packets`].
    Sent(usize),
    /// It read this one.
    Received(usize),
    /// It made its command for this tic.
    Made(u32),
    /// It ran this tic with final commands.
    Ran(u32),
    /// It ran this tic on a guess.
    Predicted(u32),
    /// It is a server, and ran this tic.
    Served(u32),
    /// It is a client, and drew a picture that obeys its commands up to this one.
    Drew(u32),
    /// It is a client, and found its prediction this many map units out.
    Corrected(u32),
    /// It went back `to` a confirmed tic, to rerun `depth` more.
    RolledBack { to: u32, depth: u32 },
    /// It cannot run `tic` without the commands of those `missing`.
    Waiting { tic: u32, missing: Vec<Lane> },
    /// It is too far ahead to make another command.
    WindowFull,
    /// It threw away a packet `from` a player, because it still lacks `tic`.
    Gap { from: Lane, tic: u32 },
    /// It will send its commands `to` a player again, from `tic`.
    Retransmitting { to: Lane, tic: u32 },
    /// It ignored this player's retransmit request.
    Throttled(Lane),
    /// It took an extra clock step.
    SpedUp,
    /// It skipped a clock step.
    SlowedDown,
    /// It stopped listening to this player.
    Shunned(Lane),
    /// It learnt that `who` plays from `tic`.
    Joined { who: Lane, tic: u32 },
    /// It learnt that `who` is gone from `tic`.
    Left { who: Lane, tic: u32 },
    /// It learnt that the match goes on without the commands of `who` from `tic`.
    Away { who: Lane, tic: u32 },
    /// It found that its state and an `other`'s differ after `tic`.
    Desync { other: Lane, tic: u32 },
    /// It compared the two states, and found this `difference`.
    Compared { other: Lane, difference: String },
    /// It took its state at `tic` `from` another player.
    Repaired { from: Lane, tic: u32 },
    /// Its part in the match ended, in words that follow its name.
    Stopped(String),
    /// The scenario did something to it, in words that follow its name.
    Scripted(String),
    /// The scenario stopped its process for this many microseconds.
    Frozen(Micros),
    /// It loaded another's state at this tic, in order to catch up.
    Jumped(u32),
    /// The lab saw that after `tic` its state and an `other`'s have a `thing` this `distance` apart,
    /// in 65,536ths of a unit. At 0, they differ only in something that does not show.
    Apart { other: Lane, tic: u32, thing: String, distance: u32 },
    /// It is a server, and judged a shot.
    Judged(Box<Shot>),
    /// It is a server, and set a player a new course.
    Steered(Box<CourseChange>),
    /// It is a server, and had no room for some records.
    LeftOut(Box<Omission>),
    /// It is a relay, and closed the turn of these tics.
    Closed(Range<u32>),
    /// It is a relay, and closed a turn without the commands of `who` for these `tics`.
    Missed { who: Lane, tics: Range<u32> },
    /// It cheated by searching its memory for an `other` player who was out of its sight, and found
    /// that player this `distance` away, or not at all.
    Spied { other: Lane, distance: Option<u32> },
    /// It cheated by holding its command for `tic` back until it had heard from the others, and
    /// `saw_commands` unless they sent only commitments.
    LookedAhead { tic: u32, saw_commands: bool },
    /// It found that what an `other` revealed for `tic` is not what that player had committed to.
    Caught { other: Lane, tic: u32 },
}

impl What {
    pub(crate) fn frozen(duration: Duration) -> Self {
        Self::Frozen(micros(duration))
    }

    /// The one tic that it is about.
    #[rustfmt::skip]
    pub(crate) fn tic(&self) -> Option<u32> {
        use What::*;
        match *self {
            Made(tic) | Ran(tic) | Predicted(tic) | Jumped(tic) | Waiting { tic, .. } | Gap { tic, .. }
            | Retransmitting { tic, .. } | Joined { tic, .. } | Left { tic, .. } | Away { tic, .. }
            | Desync { tic, .. } | Repaired { tic, .. } | Apart { tic, .. } | LookedAhead { tic, .. }
            | Caught { tic, .. } => Some(tic),
            _ => None,
        }
    }
}
