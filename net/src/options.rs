//! What a peer is created with.

use std::net::SocketAddr;
use std::time::Duration;

use crate::key::Key;
use crate::{Offer, PlayerId, Seat};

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
    /// The host demands this password, and a guest proves that it knows it. The match is then
    /// private: encrypted, and proof against one member's lies.
    pub password: Option<String>,
    /// A fixed input delay in tics, cut to [`Profile::MAX_INPUT_DELAY`]. By default the delay
    /// follows the link. Classic mode ignores it.
    pub input_delay: Option<u8>,
    /// The source of this peer's secrets. Outside tests it must be random, and new for each peer.
    pub seed: u64,
    /// Joins `seed` as the source of a private match's keys, since 64 bits are too few for those.
    /// Fill it from the operating system for each peer.
    pub entropy: [u8; 32],
    /// A random secret that is kept from run to run. With the name, it gets a restarted program its
    /// seat back. Without one, each run is a new player.
    pub key: Option<[u8; 32]>,
    /// That of the peer which runs this one, if it is a bot.
    machine: Option<Key>,
    private_address: Option<SocketAddr>,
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
            entropy: [0; 32],
            key: None,
            machine: None,
            private_address: None,
        }
    }

    /// A profile for a bot that runs beside this peer. When a match splits and each side counts its
    /// people, the two count as one.
    #[doc(hidden)]
    pub fn bot(&self, name: &str, seed: u64) -> Profile {
        let Profile { key, entropy, .. } = *self;
        let (password, machine) = (self.password.clone(), Some(self.machine()));
        Profile { password, key, entropy, machine, ..Profile::new(name, seed) }
    }

    /// Says that the caller runs a transport, which has this address.
    #[doc(hidden)]
    pub fn set_private_address(&mut self, address: SocketAddr) {
        self.private_address = Some(address);
    }

    #[doc(hidden)]
    pub fn private_address(&self) -> Option<SocketAddr> {
        self.private_address
    }

    /// The match has turned out to have no password.
    #[doc(hidden)]
    pub fn make_open(&mut self) {
        (self.password, self.private_address) = (None, None);
    }

    /// Who this is to the others: the same for the same [`key`](Profile::key) and name.
    pub fn player_id(&self) -> PlayerId {
        self.claim().player_id()
    }

    /// What shows that this is that player.
    pub(crate) fn claim(&self) -> Key {
        let secret = self.key.map_or(self.seed.to_le_bytes().to_vec(), Vec::from);
        Key::PUBLIC.derive(&[&secret, crate::text::clean_name(&self.name).as_bytes()].concat())
    }

    pub(crate) fn all_entropy(&self) -> Vec<u8> {
        [&self.entropy[..], &self.seed.to_le_bytes()].concat()
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.machine.is_some()
    }

    pub(crate) fn machine(&self) -> Key {
        self.machine.unwrap_or_else(|| Key::from_seed(self.seed).derive(b"machine"))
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
    /// The seats in the lobby, the host's included if it plays.
    pub players: usize,
    /// Whether the host takes a seat; `true` by default. If not, it watches once play begins, and
    /// goes on letting people in.
    pub plays: bool,
    /// Start as soon as every seat holds a ready player; `true` by default. Otherwise the match
    /// waits for [`Peer::start`](crate::Peer::start).
    pub auto_start: bool,
    /// The seats to give out first: the host's, then the guests' in the order that they come. The
    /// rest go from the lowest.
    pub preferred_seats: Vec<Seat>,
    /// Whose the seats of a saved game are. Each goes to its own player, in whatever order they
    /// come and however late. A stranger gets one only as `preferred_seats` says, or for want of
    /// another.
    pub saved_seats: Vec<SavedSeat>,
}

/// A seat in a saved game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SavedSeat {
    /// The seat.
    pub seat: Seat,
    /// Its player's name.
    pub name: String,
    /// Its player. If the save does not say, the name alone claims the seat.
    pub player: Option<PlayerId>,
    /// Whether the player was in the game when it was saved; `true` by default. If not, they enter
    /// with [`Command::entering`](crate::Command::entering).
    pub has_body: bool,
}

impl SavedSeat {
    /// The seat of somebody who was in the game.
    pub fn new(seat: Seat, name: &str, player: Option<PlayerId>) -> SavedSeat {
        SavedSeat { seat, name: name.to_owned(), player, has_body: true }
    }
}

impl HostOptions {
    /// A match that starts when `players` seats are filled.
    pub fn new(offer: Offer, players: usize) -> HostOptions {
        HostOptions {
            offer,
            players,
            plays: true,
            auto_start: true,
            preferred_seats: Vec::new(),
            saved_seats: Vec::new(),
        }
    }
}

/// How to reach a match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JoinOptions {
    /// The host or, once the match has started, any member.
    pub address: SocketAddr,
    /// How long to wait for a silent host; 5 s by default.
    pub patience: Duration,
    /// Watch instead of playing.
    pub spectate: bool,
    /// If every seat is taken, watch until one is free instead of being refused.
    pub wait_for_seat: bool,
}

impl JoinOptions {
    /// Asks for a seat at `address`.
    pub fn new(address: SocketAddr) -> JoinOptions {
        JoinOptions {
            address,
            patience: Duration::from_secs(5),
            spectate: false,
            wait_for_seat: false,
        }
    }
}
