//! A follower's copy of the match: a snapshot, then the confirmed tics after it.

use std::time::Duration;

use crate::command_log::CommandLog;
use crate::io::Io;
use crate::snapshot::{MAX_SNAPSHOT_BYTES, Snapshot};
use crate::tic_runner::TicRunner;
use crate::transfer::Download;
use crate::wire::commands::unpack_rows;
use crate::wire::handshake::Feed;
use crate::wire::transfer::{Blob, Chunk};
use crate::{Command, JoinError, Request, Rules, Tic, Time};

/// With more tics than this in hand a spectator plays a little faster...
const COMFORTABLE_TICS: u32 = 4;
/// ...and with more than this, as fast as it can.
const FAR_BEHIND_TICS: u32 = 35;

pub(super) struct Replica<C> {
    pub log: CommandLog<C>,
    pub runner: TicRunner,
    pub download: Option<Download>,
    /// The game is at this replica's tic, not at some earlier attempt's.
    pub loaded: bool,
    tic_duration: Duration,
    next_tic_at: Time,
    /// The sponsor's latest tic.
    newest: Tic,
    unchecked: Option<(Tic, u32)>,
    checked: Option<Tic>,
}

/// The replica's state is not the sponsor's.
pub(super) struct Diverged;

impl<C: Command> Replica<C> {
    pub fn new(rules: &Rules, snapshot: Option<Tic>, first: Tic) -> Replica<C> {
        Replica {
            log: CommandLog::new(first),
            runner: TicRunner::new(rules),
            download: snapshot.map(|tic| Download::new(Blob::Snapshot(tic), MAX_SNAPSHOT_BYTES)),
            loaded: snapshot.is_none(),
            tic_duration: rules.tic_duration(),
            next_tic_at: Time::ZERO,
            newest: Tic(u32::MAX),
            unchecked: None,
            checked: None,
        }
    }

    /// Whether it has run what the sponsor had a moment ago.
    pub fn is_caught_up(&self) -> bool {
        self.loaded
            && self.log.confirmed() >= self.runner.run()
            && self.newest.since(self.runner.run()) <= COMFORTABLE_TICS
    }

    pub fn has_run_last_tic(&self) -> bool {
        self.loaded && self.runner.at() >= self.runner.end()
    }

    pub fn is_verified(&self) -> bool {
        self.checked == Some(self.runner.at())
    }

    pub fn take_chunk(&mut self, chunk: &Chunk) -> Result<(), JoinError> {
        const UNUSABLE: JoinError = JoinError::Unusable("snapshot");
        let Some(download) = &mut self.download else { return Ok(()) };
        if let (Blob::Snapshot(tic), Some(blob)) =
            (download.blob, download.accept(chunk).or(Err(UNUSABLE))?)
        {
            self.runner.want_load(Snapshot::received(tic, blob).ok_or(UNUSABLE)?);
            self.download = None;
        }
        Ok(())
    }

    /// Returns whether it brought new tics, and more are waiting.
    pub fn take_feed(&mut self, feed: &Feed) -> bool {
        let had = self.log.confirmed();
        self.log.store_rows(feed.first, unpack_rows(&feed.rows));
        self.newest = feed.claim.0;
        self.unchecked.get_or_insert(feed.claim);
        (had + 1..self.newest).contains(&self.log.confirmed())
    }

    pub fn verify(&mut self) -> Result<(), Diverged> {
        let reached = |claim: &mut (Tic, u32)| self.loaded && claim.0 <= self.runner.at();
        let Some((tic, chain)) = self.unchecked.take_if(reached) else { return Ok(()) };
        match self.runner.chain_at(tic) {
            Some(ours) if ours != chain => return Err(Diverged),
            Some(_) => self.checked = self.checked.max(Some(tic)),
            None => {}
        }
        Ok(())
    }

    /// A latecomer runs tics as they come. A spectator spaces them evenly, and each time that it
    /// runs dry it falls a little further behind, which builds the buffer that its link needs.
    pub fn next_request(&mut self, io: &mut Io, in_a_hurry: bool) -> Option<Request<C>> {
        if self.runner.is_waiting_for_game() {
            return None;
        }
        if let Some(request) = self.runner.next_housekeeping(io, &self.log) {
            return Some(request);
        }
        let in_hand = self.log.confirmed().min(self.runner.end()).since(self.runner.run());
        if !self.loaded || in_hand == 0 {
            return None;
        }
        if !in_a_hurry && in_hand <= FAR_BEHIND_TICS {
            if !io.reached(self.next_tic_at) {
                return None;
            }
            let period = if in_hand > COMFORTABLE_TICS {
                self.tic_duration * 9 / 10
            } else {
                self.tic_duration
            };
            let on_time = io.since(self.next_tic_at) < self.tic_duration / 4;
            self.next_tic_at = if on_time { self.next_tic_at } else { io.now } + period;
        }
        Some(self.runner.advance(io, &mut self.log))
    }
}
