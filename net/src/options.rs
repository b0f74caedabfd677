//! What a peer is created with.

use std::net::SocketAddr;
use std::time::Duration;

use crate::key::Key;
use crate::{Offer, Seat};

/// Who a peer is, and its own preferences.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Profile {
    /// The player's name. It is cut to 32 bytes and loses any control characters.
    pub name: String,
    /// The player's colour, which only the game interprets.
    pub colour: u8,
    /// Whether the player starts out ready; `true` by default.
    pub ready: bool,
    /// The host demands this password, and a guest proves that it knows it.
    pub password: Option<String>,
    /// A fixed input delay in tics, cut to [`Profile::MAX_INPUT_DELAY`]. By default the delay
    /// follows the link. Classic mode ignores it.
    pub input_delay: Option<u8>,
    /// The source of this peer's secrets. Outside tests it must be random, and new for each peer.
    pub seed: u64,
}

impl Profile {
    /// The longest input delay, in tics.
    pub const MAX_INPUT_DELAY: u8 = 30;

    /// A ready player with colour 0 and no password.
    pub fn new(name: &str, seed: u64) -> Profile {
        Profile {
            name: name.to_owned(),
            colour: 0,
            ready: true,
            password: None,
            input_delay: None,
            seed,
        }
    }

    /// Tells this peer from all others, whatever its name and address.
    pub(crate) fn identity(&self) -> Key {
        Key::from_seed(self.seed).derive(b"identity")
    }
}

/// How to gather a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HostOptions {
    /// The match.
    pub offer: Offer,
    /// The seats in the lobby, the host's included.
    pub players: usize,
    /// Start as soon as every seat holds a ready player; `true` by default. Otherwise the match
    /// waits for [`Peer::start`](crate::Peer::start).
    pub auto_start: bool,
    /// The seats to give out first: the host's, then the guests' in the order that they come. The
    /// rest go from the lowest. A saved game needs this to put its players back where they were.
    pub preferred_seats: Vec<Seat>,
}

impl HostOptions {
    /// A match that starts when `players` seats are filled.
    pub fn new(offer: Offer, players: usize) -> HostOptions {
        HostOptions { offer, players, auto_start: true, preferred_seats: Vec::new() }
    }
}

/// How to reach a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JoinOptions {
    /// The host or, once the match has started, any player.
    pub address: SocketAddr,
    /// How long to wait for a silent host; 5 s by default.
    pub patience: Duration,
    /// Watch instead of playing.
    pub spectate: bool,
}

impl JoinOptions {
    /// Asks for a seat at `address`.
    pub fn new(address: SocketAddr) -> JoinOptions {
        JoinOptions { address, patience: Duration::from_secs(5), spectate: false }
    }
}
