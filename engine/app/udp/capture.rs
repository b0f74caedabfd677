//! `--pcap`

use std::fs::File;
use std::io::{self, BufWriter};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result};
use ticlock_lab::Pcap;

use crate::disk::create_file;

pub struct Capture {
    path: PathBuf,
    /// The first failure ends the capture, and never the match.
    file: io::Result<Pcap<BufWriter<File>>>,
}

impl Capture {
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), file: Pcap::new(BufWriter::new(create_file(path)?)) })
    }

    pub(super) fn write(&mut self, from: SocketAddr, to: SocketAddr, bytes: &[u8]) {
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
