//! What a peer tells its caller.

use std::net::SocketAddr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{JoinError, Offer, PlayerId, Seat, Tic};

/// News from a [`Peer`](crate::Peer).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A guest has learnt what the match is. Find its files, set the game up, then call
    /// [`Peer::answer`](crate::Peer::answer).
    Offered(Offer),
    /// More of a file has come. Raised about once per hundredth.
    FileProgress {
        /// Its index in [`Offer::files`].
        file: usize,
        /// Bytes so far.
        received: u64,
        /// Bytes in all.
        total: u64,
    },
    /// A file asked for with [`Peer::fetch_file`](crate::Peer::fetch_file) is here, and its hash is
    /// right.
    FileFetched {
        /// Its index in [`Offer::files`].
        file: usize,
        /// Its content.
        content: Vec<u8>,
    },
    /// Somebody came, went or changed. Pings alone do not raise this.
    LobbyChanged(LobbyView),
    /// This peer turned a guest away.
    TurnedAway {
        /// Where it called from.
        address: SocketAddr,
        /// What it was told.
        reason: JoinError,
    },
    /// Play begins. No request comes until this event has been taken, so the game can be set up
    /// now.
    Started {
        /// This peer's seat. A spectator has none, nor has a latecomer until [`Event::Seated`].
        seat: Option<Seat>,
        /// Everybody who plays.
        players: Vec<PlayerInfo>,
    },
    /// The game has loaded a snapshot to catch up, so the tics recorded before do not lead to it.
    /// [`Game::backfill`](crate::Game::backfill) will bring those that do. No request comes until
    /// this event has been taken.
    Jumped {
        /// The next tic to run.
        tic: Tic,
    },
    /// This peer, which came late or was away, now has a seat.
    Seated {
        /// The seat.
        seat: Seat,
        /// Its first tic there.
        tic: Tic,
    },
    /// Somebody said something, perhaps this peer. The text has no control characters.
    Chat {
        /// The speaker's seat.
        seat: Seat,
        /// The speaker's name.
        name: String,
        /// What was said.
        text: String,
    },
    /// All have agreed that a player takes a seat, or is back in it. It may be this peer.
    Joined {
        /// Who, and which seat.
        player: PlayerInfo,
        /// Its first tic.
        tic: Tic,
        /// It had this seat before.
        returning: bool,
    },
    /// All have agreed that a seat is empty from `tic` on.
    Left {
        /// The seat.
        seat: Seat,
        /// Who had it.
        name: String,
        /// The first tic without them.
        tic: Tic,
        /// Why, as far as this peer knows.
        why: Departure,
    },
    /// Another peer's state differs from this one's.
    Desync(Desync),
    /// After a desync, both peers' states at one tic, to compare in a report.
    StatesSwapped(Box<StateSwap>),
    /// This peer was the odd one out, and has taken over the majority's state.
    Repaired {
        /// The tic of the state that was loaded.
        tic: Tic,
        /// Who supplied it.
        from: Seat,
    },
    /// The last event. Send the datagrams that remain, then drop the peer.
    Ended(Ending),
    /// All have agreed to play on without a player's commands. Its body stays for
    /// [`Rules::body_hold`](crate::Rules::body_hold). [`Event::Joined`] or [`Event::Left`] follows.
    Away {
        /// The seat.
        seat: Seat,
        /// Who has it.
        name: String,
        /// The first tic without their commands.
        tic: Tic,
    },
    /// [`Peer::presence`](crate::Peer::presence) has changed.
    PresenceChanged(Presence),
    /// The match split, and the other side's history goes on. [`Event::Jumped`] follows, so this is
    /// the time to keep a recording of what was played here.
    Overruled {
        /// About where the two parted.
        since: Tic,
        /// Where this side's ends.
        until: Tic,
    },
}

/// How a peer takes part in a match that has started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Presence {
    /// Its commands count.
    Playing,
    /// It is a spectator.
    Watching,
    /// It came late, and is catching up.
    Joining,
    /// It has lost the others, or is on its way back to them.
    Reconnecting,
    /// It is playing on by itself. Those who are away may be playing on elsewhere, and if so, only
    /// one of the two histories will be kept.
    Alone,
    /// Its machine cannot run tics as fast as they come, so the others do not wait for it.
    TooSlow,
    /// It wants a seat and there is none, so it watches.
    WaitingForSeat,
}

/// Why a player is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Departure {
    /// It said goodbye.
    Quit,
    /// It crashed or was cut off.
    Vanished,
}

/// Two peers' checksums differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Desync {
    /// The first tic after which they differed.
    pub tic: Tic,
    /// The other peer.
    pub seat: Seat,
    /// This peer's checksum after that tic.
    pub ours: u32,
    /// The other's.
    pub theirs: u32,
}

/// Two states that should have been equal, as [`Game::save`](crate::Game::save) wrote them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateSwap {
    /// The other peer.
    pub seat: Seat,
    /// Where the two first differed, if that was found.
    pub desync: Option<Desync>,
    /// The tic that both states are at, shortly after the desync.
    pub tic: Tic,
    /// This peer's state.
    pub ours: Vec<u8>,
    /// The other's. It comes from the network, so it may not be a valid state.
    pub theirs: Vec<u8>,
}

/// How a peer's match ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The last tic was run.
    Finished,
    /// [`Peer::leave`](crate::Peer::leave) was called.
    Left,
    /// The others went on without this peer, and the game cannot save a state for it to go on from.
    Dropped,
    /// Every player that this peer could follow has left.
    Abandoned,
    /// The peer never got in, or could not get back in.
    Failed(JoinError),
}

/// The lobby as the host last described it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LobbyView {
    /// Who is here, in the order that they came, the host first if it plays.
    pub players: Vec<LobbyEntry>,
    /// How many seats the host wants filled.
    pub seats: usize,
    /// Which of `players` is this peer.
    pub you: Option<usize>,
}

/// A player in the lobby.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LobbyEntry {
    /// Its name.
    pub name: String,
    /// Its colour.
    pub colour: u8,
    /// Whether it is ready to start.
    pub ready: bool,
    /// Its round trip to the host.
    pub ping: Duration,
}

impl LobbyEntry {
    /// A player who is ready, and of whom only the name is known.
    pub fn new(name: String) -> LobbyEntry {
        LobbyEntry { name, colour: 0, ready: true, ping: Duration::ZERO }
    }
}

/// A player in the match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerInfo {
    /// Its seat.
    pub seat: Seat,
    /// Its name.
    pub name: String,
    /// Its colour.
    pub colour: u8,
    /// The round trip to it, once measured.
    pub ping: Option<Duration>,
    /// The peer that its packets come through, when they do not come directly.
    pub relay: Option<Seat>,
    /// Who it is from one run to the next.
    pub id: Option<PlayerId>,
    /// Whether the match is going on without its commands.
    pub away: bool,
    /// Whether its packets pass through another member, who may have no seat.
    pub is_relayed: bool,
}

impl PlayerInfo {
    /// A player of whom only the seat and name are known.
    pub fn new(seat: Seat, name: String) -> PlayerInfo {
        let (ping, relay, id) = (None, None, None);
        PlayerInfo { seat, name, colour: 0, ping, relay, id, away: false, is_relayed: false }
    }
}
