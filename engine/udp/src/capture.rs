//! `--pcap`

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufWriter};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use ticlock_lab::Pcap;

use super::socket::local_address;

/// Anybody can send from a new address, so no more routes than this are remembered.
const MAX_ROUTES: usize = 256;

/// A file that takes every datagram of one socket.
pub struct Capture {
    path: PathBuf,
    /// The first failure ends the capture, and never the match.
    file: io::Result<Pcap<BufWriter<File>>>,
    /// Our address, by the other end's.
    routes: HashMap<SocketAddr, SocketAddr>,
}

impl Capture {
    /// One that writes to `file`, which errors call `path`.
    pub fn new(file: File, path: &Path) -> Self {
        let file = Pcap::new(BufWriter::new(file));
        Self { path: path.to_owned(), file, routes: HashMap::new() }
    }

    pub(super) fn sent(&mut self, bound: SocketAddr, to: SocketAddr, bytes: &[u8]) {
        let from = self.local_address(bound, to);
        self.write(from, to, bytes);
    }

    pub(super) fn received(&mut self, bound: SocketAddr, from: SocketAddr, bytes: &[u8]) {
        let to = self.local_address(bound, from);
        self.write(from, to, bytes);
    }

    fn local_address(&mut self, bound: SocketAddr, remote: SocketAddr) -> SocketAddr {
        if self.routes.len() > MAX_ROUTES {
            self.routes.clear();
        }
        *self.routes.entry(remote).or_insert_with(|| local_address(bound, remote))
    }

    fn write(&mut self, from: SocketAddr, to: SocketAddr, bytes: &[u8]) {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        if let Ok(Err(error)) = self.file.as_mut().map(|file| file.write(now, from, to, bytes)) {
            self.file = Err(error);
        }
    }

    pub(super) fn finish(self) -> Result<()> {
        let closed = self.file.and_then(Pcap::finish).map(drop);
        closed.with_context(|| format!("cannot write {}", self.path.display()))
    }
}
