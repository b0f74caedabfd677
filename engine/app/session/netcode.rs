//! The two protocols that a worker can speak, behind the calls that they have in common.

use anyhow::{Context, Result};
use ticlock_net::{Datagram, LobbyView, Offer, Peer, PlayerInfo, Seat, Stats, Time};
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
    /// For what only our own protocol has.
    pub fn mesh(&mut self) -> Result<&mut Peer<NetCommand>> {
        let mesh = if let Self::Mesh(peer) = self { Some(&mut **peer) } else { None };
        mesh.context("Chocolate Doom's protocol cannot do that")
    }

    pub fn offer(&self) -> Option<&Offer> {
        if let Self::Mesh(peer) = self { peer.offer() } else { None }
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
