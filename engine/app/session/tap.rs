//! Watching a real peer for the lab: its event log, its report and its packets.

use std::fs::File;
use std::io::BufWriter;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};
use ticlock_lab::{Pcap, Story, Witness};
use ticlock_net::{Event, Peer, Time};
use ticlock_netplay::NetCommand;
use ticlock_sim::Content;

use crate::cli::TapArgs;
use crate::disk::{create_file, is_standard_output, write_file};

/// It does nothing unless a flag asked for something.
#[derive(Default)]
pub struct Tap {
    args: TapArgs,
    witness: Option<Witness>,
    capture: Option<Capture>,
}

struct Capture {
    path: PathBuf,
    /// The first failure ends the capture, and never the match.
    file: std::io::Result<Pcap<BufWriter<File>>>,
}

impl Tap {
    /// Opens every file now, so that a bad name does not cost a whole match's log.
    pub fn open(args: &TapArgs) -> Result<Self> {
        let logs = args.report.iter().chain(&args.log);
        ensure!(
            !args.files().any(is_standard_output),
            "a match's report, log and capture cannot go to standard output; name a file"
        );
        logs.clone().try_for_each(|path| create_file(path).map(drop))?;
        let capture = |path: &PathBuf| {
            let file = Pcap::new(BufWriter::new(create_file(path)?));
            anyhow::Ok(Capture { path: path.clone(), file })
        };
        let capture = args.pcap.as_ref().map(capture).transpose()?;
        Ok(Self { args: args.clone(), witness: (logs.count() > 0).then(Witness::default), capture })
    }

    pub fn attach(&self, peer: &mut Peer<NetCommand>) {
        peer.set_tracing(self.witness.is_some());
    }

    pub fn set_content(&mut self, content: &Arc<Content>) {
        self.witness.iter_mut().for_each(|witness| witness.set_content(content.clone()));
    }

    pub fn capture(&mut self, from: SocketAddr, to: SocketAddr, bytes: &[u8]) {
        if let Some(capture) = &mut self.capture
            && let Ok(file) = &mut capture.file
        {
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or(Duration::ZERO);
            if let Err(error) = file.write(now, from, to, bytes) {
                capture.file = Err(error);
            }
        }
    }

    pub fn take_notes(&mut self, peer: &mut Peer<NetCommand>) {
        self.witness.iter_mut().for_each(|witness| witness.take_notes(peer));
    }

    pub fn event(&mut self, now: Time, peer: &Peer<NetCommand>, event: &Event) {
        self.witness.iter_mut().for_each(|witness| witness.event(now, peer, event));
    }

    pub fn sent(&mut self, now: Time, peer: &Peer<NetCommand>, bytes: &[u8]) {
        self.witness.iter_mut().for_each(|witness| witness.sent(now, peer, bytes));
    }

    /// Hands a datagram to the peer.
    pub fn deliver(
        &mut self,
        now: Time,
        peer: &mut Peer<NetCommand>,
        from: SocketAddr,
        bytes: &[u8],
    ) {
        let ignored = peer.stats().datagrams_ignored;
        peer.receive(now, from, bytes);
        if peer.stats().datagrams_ignored == ignored {
            self.witness.iter_mut().for_each(|witness| witness.received(now, peer, bytes));
        }
        self.take_notes(peer);
    }

    /// Writes what was asked for.
    pub fn finish(self) -> Result<()> {
        match self.witness.map(Witness::finish) {
            Some(Some(log)) => {
                self.args.log.iter().try_for_each(|path| write_file(path, &log.to_json()))?;
                let report = |path: &PathBuf| write_file(path, Story::of(&log).report().as_bytes());
                self.args.report.iter().try_for_each(report)?;
            }
            Some(None) => {
                note!("warning: the log and report are empty: this peer never had a seat")
            }
            None => {}
        }
        let Some(Capture { path, file }) = self.capture else { return Ok(()) };
        let closed = file.and_then(Pcap::finish).map(drop);
        closed.with_context(|| format!("cannot write {}", path.display()))
    }
}
