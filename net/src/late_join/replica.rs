//! A follower's copy of the match, and bringing it up to date.
//!
//! If the follower's history is the start of its sponsor's, it runs the tics that it missed.
//! Otherwise, or if those are too many, it jumps to a snapshot. Its own copy stays until that has
//! come, in case it is left to play on from there.

use std::time::Duration;

use super::early_feeds::EarlyFeeds;
use crate::command_log::{CommandLog, RECENT_TICS};
use crate::feeder::Feeder;
use crate::history::BLOCK_TICS;
use crate::io::Io;
use crate::snapshot::{MAX_SNAPSHOT_BYTES, Snapshot};
use crate::tic_runner::TicRunner;
use crate::transfer::Download;
use crate::wire::handshake::{Feed, Position, Progress, Timing};
use crate::wire::transfer::{Blob, Chunk, Want};
use crate::{Command, Ending, Event, JoinError, Request, Rules, Tic, Time};

/// A newcomer replays this many tics sooner than fetch a snapshot.
const REPLAY_TICS: u32 = 70;
/// With more tics than this in hand a spectator plays a little faster...
const COMFORTABLE_TICS: u32 = 4;
/// ...and with more than this, as fast as it can.
pub(super) const FAR_BEHIND_TICS: u32 = 35;
/// Catching up pauses after this many tics, so that the caller's socket gets a turn.
const BURST_TICS: u32 = 8;
const BURST_PAUSE: Duration = Duration::from_micros(50);
/// Less than this, played apart, is not worth keeping.
const BRANCH_TICS: u32 = 35;

pub(crate) struct Replica<C> {
    pub log: CommandLog<C>,
    pub runner: TicRunner,
    /// From this tic the log is a branch that was played apart from the sponsor's side.
    pub apart_since: Option<Tic>,
    /// An altered program might.
    #[cfg(test)]
    pub ignores_claims: bool,
    jump: Option<Jump<C>>,
    /// The log that goes with the snapshot which the game is loading.
    loading: Option<CommandLog<C>>,
    early: EarlyFeeds,
    /// Counts the snapshots asked for, so that a late answer to an old request is ignored.
    attempt: u32,
    /// The sponsor's latest tic, once it has found our history to be its own.
    newest: Option<Tic>,
    has_snapshots: bool,
    unchecked: Option<(Tic, u32)>,
    checked: Option<Tic>,
    /// As the latest feed had it, once one has come.
    timing: Option<Timing>,
    /// The last tic of a match that was held back and is over, and the chain there.
    last_claim: Option<(Tic, u32)>,
    tic_duration: Duration,
    next_tic_at: Time,
}

enum Jump<C> {
    /// `needed` unless it only saves time.
    Asking {
        needed: bool,
    },
    Fetching {
        log: CommandLog<C>,
        download: Download,
    },
    /// The tics that lead up to the snapshot have yet to come.
    Fetched {
        log: CommandLog<C>,
        snapshot: Snapshot,
    },
}

impl<C: Command> Replica<C> {
    pub fn new(rules: &Rules, mut log: CommandLog<C>, runner: TicRunner) -> Replica<C> {
        log.truncate(runner.run());
        Replica {
            log,
            runner,
            apart_since: None,
            #[cfg(test)]
            ignores_claims: false,
            jump: None,
            loading: None,
            early: EarlyFeeds::default(),
            attempt: 0,
            newest: None,
            has_snapshots: true,
            unchecked: None,
            checked: None,
            timing: None,
            last_claim: None,
            tic_duration: rules.tic_duration(),
            next_tic_at: Time::ZERO,
        }
    }

    /// The next sponsor may be on another side of a partition.
    pub fn forget_sponsor(&mut self) {
        (self.jump, self.newest, self.unchecked) = (None, None, self.last_claim);
        self.early.clear();
    }

    /// How many tics the game is behind the sponsor's, if it is on its way there.
    pub fn lag(&self) -> Option<u32> {
        let following = self.jump.is_none() && !self.runner.is_loading();
        Some(self.newest.filter(|_| following)?.since(self.runner.run()))
    }

    /// Whether whole feeds of tics are still to come.
    pub fn is_far_from_fed(&self) -> bool {
        let Progress::At(position) = self.progress() else { return false };
        self.newest.is_none_or(|newest| newest.since(position.tic) > FAR_BEHIND_TICS)
    }

    pub fn has_tics_in_hand(&self) -> bool {
        self.jump.is_none() && self.runner.run() < self.log.confirmed().min(self.runner.end())
    }

    pub fn has_all_tics(&self) -> bool {
        self.log.confirmed() >= self.last_claim.map_or(self.runner.end(), |(tic, _)| tic)
    }

    pub fn is_held_back(&self) -> bool {
        self.timing.is_some_and(|timing| timing != Timing::Live)
    }

    pub fn is_released(&self) -> bool {
        self.last_claim.is_some()
    }

    pub fn newest(&self) -> Tic {
        self.newest.unwrap_or_default()
    }

    /// A recent tic that the others will have run too, and our chain there.
    pub fn settled_claim(&self) -> Option<(Tic, u32)> {
        let tic = (self.runner.at() - FAR_BEHIND_TICS)
            .max(self.runner.oldest() + 1)
            .min(self.runner.at());
        self.lag().and(self.runner.chain_at(tic)).map(|chain| (tic, chain))
    }

    /// This copy as a source for other spectators, unless it is being replaced.
    pub fn feeder(&mut self, rules: Rules) -> Option<Feeder<'_, C>> {
        let timing = self.timing.filter(|_| self.jump.is_none() && !self.runner.is_loading())?;
        Some(Feeder::live(rules, &self.log, &mut self.runner).passing_on(timing, self.last_claim))
    }

    pub fn has_run_last_tic(&self) -> bool {
        self.runner.at() >= self.runner.end() && !self.runner.is_loading()
    }

    pub fn is_verified(&self) -> bool {
        self.jump.is_none() && self.checked == Some(self.runner.at())
    }

    pub fn progress(&self) -> Progress {
        match &self.jump {
            None => Progress::At(self.loading.as_ref().unwrap_or(&self.log).position()),
            Some(Jump::Asking { .. }) => Progress::WantsSnapshot { attempt: self.attempt },
            Some(Jump::Fetching { log, .. } | Jump::Fetched { log, .. }) => {
                Progress::At(log.position())
            }
        }
    }

    pub fn skip_ahead(&mut self) {
        if self.has_snapshots && self.jump.is_none() && !self.is_released() {
            self.ask_for_snapshot(false);
        }
    }

    fn ask_for_snapshot(&mut self, needed: bool) {
        self.attempt += 1;
        self.early.clear();
        (self.jump, self.unchecked) = (Some(Jump::Asking { needed }), None);
    }

    /// The sponsor's history does not pass through `position`. Returns whether that is news.
    pub fn take_diverged(&mut self, position: Position) -> bool {
        let is_news = self.progress() == Progress::At(position);
        if is_news {
            self.ask_for_snapshot(true);
            self.newest = None;
        }
        is_news
    }

    pub fn take_begin(
        &mut self,
        attempt: u32,
        snapshot: Option<(Tic, Position)>,
    ) -> Result<(), Ending> {
        let Some(Jump::Asking { needed }) = self.jump else { return Ok(()) };
        match snapshot {
            _ if attempt != self.attempt => {}
            Some((tic, start)) if start.tic <= tic && start.tic.0.is_multiple_of(BLOCK_TICS) => {
                let download = Download::new(Blob::Snapshot(tic), MAX_SNAPSHOT_BYTES);
                self.jump = Some(Jump::Fetching { log: CommandLog::new(start), download });
            }
            Some(_) => return Err(unusable_snapshot()),
            None if needed => return Err(Ending::Dropped),
            None => (self.jump, self.has_snapshots) = (None, false),
        }
        Ok(())
    }

    pub fn poll_download(&mut self, io: &mut Io, round_trip: Duration) -> Vec<Want> {
        let Some(Jump::Fetching { download, .. }) = &mut self.jump else { return Vec::new() };
        download.poll(io, round_trip)
    }

    pub fn take_unavailable(&mut self, blob: Blob) {
        if matches!(&self.jump, Some(Jump::Fetching { download, .. }) if download.blob == blob) {
            self.ask_for_snapshot(true);
        }
    }

    pub fn take_chunk(&mut self, io: &Io, chunk: &Chunk) -> Result<(), Ending> {
        let Some(Jump::Fetching { download, .. }) = &mut self.jump else { return Ok(()) };
        let blob = download.accept(io.now, chunk).or(Err(unusable_snapshot()))?;
        if let (Blob::Snapshot(tic), Some(blob)) = (download.blob, blob)
            && let Some(Jump::Fetching { log, .. }) = self.jump.take()
        {
            match Snapshot::received(tic, blob) {
                Some(snapshot) => self.jump = Some(Jump::Fetched { log, snapshot }),
                None => self.ask_for_snapshot(true),
            }
        }
        Ok(())
    }

    pub fn take_feed(&mut self, feed: &Feed) {
        self.newest = self.newest.max(Some(feed.claim.0));
        self.timing = Some(feed.timing);
        self.last_claim = (feed.timing == Timing::Released).then_some(feed.claim);
        let replay_limit = if self.log.confirmed() == Tic(0) { REPLAY_TICS } else { RECENT_TICS };
        if self.lag().is_some_and(|lag| lag > replay_limit) {
            self.skip_ahead();
        }
        match &mut self.jump {
            Some(Jump::Asking { .. }) => {}
            Some(Jump::Fetching { log, .. } | Jump::Fetched { log, .. }) => {
                self.early.store(log, feed);
            }
            None => {
                let log = self.loading.as_mut().unwrap_or(&mut self.log);
                self.early.store(log, feed);
                self.unchecked = self.last_claim.or(self.unchecked).or(Some(feed.claim));
                self.apart_since = None;
            }
        }
    }

    /// Returns the snapshot's tic if a load was owed. If the game refused it, our own copy stands.
    pub fn take_loaded(&mut self, io: &mut Io, loaded: bool) -> Option<Tic> {
        let tic = self.runner.take_loaded(io, loaded)?;
        self.loading.take().into_iter().filter(|_| loaded).for_each(|log| self.log.jump(log));
        Some(tic)
    }

    pub fn update(&mut self, io: &mut Io) {
        if self.runner.is_waiting_for_game() || self.runner.is_loading() {
            return;
        }
        let ready = |it: &mut Jump<C>| matches!(it, Jump::Fetched { log, snapshot } if log.confirmed() >= snapshot.tic);
        if let Some(Jump::Fetched { log, snapshot }) = self.jump.take_if(ready) {
            let until = self.runner.run();
            if let Some(since) =
                self.apart_since.take().filter(|&it| until.since(it) >= BRANCH_TICS)
            {
                io.emit(Event::Overruled { since, until });
            }
            self.loading = Some(log);
            self.runner.want_jump(snapshot);
            (self.unchecked, self.checked) = (None, None);
        } else if let Some((tic, chain)) = self.unchecked.take_if(|it| it.0 <= self.runner.at()) {
            match self.runner.chain_at(tic) {
                #[cfg(test)]
                _ if self.ignores_claims => self.checked = Some(tic),
                Some(ours) if ours != chain => {
                    io.stats.desyncs += 1;
                    self.ask_for_snapshot(true);
                }
                Some(_) => self.checked = self.checked.max(Some(tic)),
                None => {}
            }
        }
    }

    /// A latecomer runs tics as they come. A spectator spaces them evenly, and each time that it
    /// runs dry it falls a little further behind, which builds the buffer that its link needs.
    pub fn next_request(&mut self, io: &mut Io, in_a_hurry: bool) -> Option<Request<C>> {
        if self.runner.is_waiting_for_game() {
            return None;
        }
        if let Some(request) = self.runner.next_housekeeping(io, &mut self.log) {
            return Some(request);
        }
        if !self.has_tics_in_hand() || !io.reached(self.next_tic_at) {
            return None;
        }
        // The end of a match that was held back comes all at once, and is shown at its own pace.
        let in_hand =
            if self.is_released() { 1 } else { self.log.confirmed().since(self.runner.run()) };
        if in_a_hurry || in_hand > FAR_BEHIND_TICS {
            if in_hand.is_multiple_of(BURST_TICS) {
                self.next_tic_at = io.now + BURST_PAUSE;
            }
        } else {
            let period = self.tic_duration * if in_hand > COMFORTABLE_TICS { 9 } else { 10 } / 10;
            let on_time = io.since(self.next_tic_at) < self.tic_duration / 4;
            self.next_tic_at = if on_time { self.next_tic_at } else { io.now } + period;
        }
        Some(self.runner.advance(io, &mut self.log))
    }
}

pub(crate) fn unusable_snapshot() -> Ending {
    Ending::Failed(JoinError::Unusable("snapshot"))
}
