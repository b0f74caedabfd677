//! The two protocols that a worker can speak, behind the calls that they have in common.

use ticlock_net::{Datagram, LobbyView, Peer, PlayerInfo, Seat, Stats, SyncMode, Time};
use ticlock_netplay::NetCommand;

use crate::files::GameFiles;

pub enum Netcode {
    Mesh(Box<Peer<NetCommand>>),
    /// With the files, which wait for the server to say what the game is.
    Chocolate(Box<ticlock_chocolate::Peer>, GameFiles),
}

macro_rules! either {
    ($netcode:expr, $peer:ident => $call:expr) => {
        match $netcode {
            Netcode::Mesh($peer) => $call,
            Netcode::Chocolate($peer, _) => $call,
        }
    };
}

impl Netcode {
    /// The way of keeping in step, in a word.
    pub fn sync_name(&self) -> &'static str {
        let Self::Mesh(peer) = self else { return "chocolate" };
        match peer.offer().map(|offer| offer.rules.sync) {
            Some(SyncMode::Classic(_)) => "classic",
            Some(SyncMode::Rollback(_)) => "rollback",
            _ => "lockstep",
        }
    }

    pub fn set_ready(&mut self, ready: bool) {
        if let Self::Mesh(peer) = self {
            peer.set_ready(ready);
        }
    }

    pub fn set_colour(&mut self, colour: u8) {
        if let Self::Mesh(peer) = self {
            peer.set_colour(colour);
        }
    }

    pub fn lobby(&self) -> Option<LobbyView> {
        match self {
            Self::Mesh(peer) => peer.lobby().cloned(),
            Self::Chocolate(peer, _) => peer.lobby(),
        }
    }

    pub fn next_datagram(&mut self) -> Option<Datagram> {
        either!(self, peer => peer.next_datagram())
    }

    pub fn wake_at(&self) -> Option<Time> {
        either!(self, peer => peer.wake_at())
    }

    pub fn say(&mut self, text: &str) {
        either!(self, peer => peer.say(text))
    }

    pub fn start(&mut self) {
        either!(self, peer => peer.start())
    }

    pub fn leave(&mut self) {
        either!(self, peer => peer.leave())
    }

    pub fn seat(&self) -> Option<Seat> {
        either!(self, peer => peer.seat())
    }

    pub fn players(&self) -> Vec<PlayerInfo> {
        either!(self, peer => peer.players())
    }

    pub fn stats(&self) -> &Stats {
        either!(self, peer => peer.stats())
    }
}
