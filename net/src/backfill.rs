//! Fetching the part of the history that a jump skipped, in the background.

use std::time::Duration;

use crate::command_log::CommandLog;
use crate::history::max_range_bytes;
use crate::io::Io;
use crate::transfer::Download;
use crate::wire::transfer::{Blob, Chunk, Want};
use crate::{Command, Time};

/// A member that sends nothing useful for this long probably lacks the blocks too.
const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub(crate) struct Backfill {
    download: Option<(Download, Time)>,
    failures: usize,
}

impl Backfill {
    /// Which of `count` members to ask.
    pub fn source(&self, count: usize) -> usize {
        self.failures % count.max(1)
    }

    pub fn poll<C: Command>(
        &mut self,
        io: &mut Io,
        log: &CommandLog<C>,
        round_trip: Duration,
    ) -> Vec<Want> {
        let Some(blob) = log.history().gap().map(Blob::History) else { return Vec::new() };
        self.download.take_if(|(download, _)| download.blob != blob);
        if self
            .download
            .take_if(|(_, heard_at)| io.reached(*heard_at + PATIENCE + round_trip * 4))
            .is_some()
        {
            self.failures += 1;
            io.wake_by(io.now);
            return Vec::new();
        }
        let start = || (Download::new(blob, max_range_bytes::<C>()), io.now);
        self.download.get_or_insert_with(start).0.poll(io, round_trip)
    }

    pub fn receive<C: Command>(&mut self, io: &Io, log: &mut CommandLog<C>, chunk: &Chunk) {
        let Some((download, heard_at)) = &mut self.download else { return };
        match download.accept(io.now, chunk) {
            Ok(Some(blocks)) if log.import(&blocks) => self.download = None,
            Ok(None) if chunk.blob == download.blob => *heard_at = io.now,
            _ => {}
        }
    }
}
