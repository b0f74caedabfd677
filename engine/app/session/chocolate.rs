//! Joining or serving a match that follows Chocolate Doom's protocol.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Result;
use ticlock_chocolate::{Options, Peer};

use super::netcode::Netcode;
use crate::files::GameFiles;

/// How to take part in such a match.
#[derive(Clone)]
pub struct Chocolate {
    /// The server to join, or `None` to be it.
    pub server: Option<SocketAddr>,
    pub options: Options,
    pub files: GameFiles,
}

impl Chocolate {
    /// The same match, for a bot of ours. `host` is where our own server listens, if we have one.
    pub(super) fn for_bot(mut self, host: SocketAddr) -> Self {
        self.server.get_or_insert(host);
        self.options.spectate = false;
        self
    }

    pub(super) fn open(self, name: &str) -> Result<Netcode> {
        let Self { server, mut options, files } = self;
        options.name = name.to_owned();
        let peer = match server {
            Some(server) => Peer::join(Duration::ZERO, server, options)?,
            None => Peer::host(Duration::ZERO, options)?,
        };
        Ok(Netcode::Chocolate(Box::new(peer), files))
    }
}
