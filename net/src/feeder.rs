//! Sending a follower the confirmed tics, a snapshot and the past: live, or held back for an audience.
//!
//! Everything here answers a question, so a slow or dead follower costs the match nothing.

use std::net::SocketAddr;
use std::time::Duration;

use crate::command_log::CommandLog;
use crate::handshake::server::HandshakeServer;
use crate::history::BLOCK_TICS;
use crate::io::Io;
use crate::key::Key;
use crate::tic_runner::TicRunner;
use crate::wire::commands::{
    MAX_PACKED_BYTES, RowPacker, groups, max_row_bytes, unchanged_row_bytes,
};
use crate::wire::handshake::{Feed, Follow, Open, Position, Progress, Reply, Timing};
use crate::wire::transfer::{Blob, Chunk, Want};
use crate::{Command, Rules, Tic};

/// A follower gets the commands of at least this many tics before its snapshot too. That is further
/// back than any player can be, so once seated it holds whatever a vote may need from it.
const LEAD_IN_TICS: u32 = 128;
/// A follower that is ahead of us by less than this may still turn out to share our history.
const AHEAD_TICS: u32 = 16;
/// The same for one that has come from nearer the top of the tree.
const AUDIENCE_AHEAD_TICS: u32 = 350;
/// A feed may run over by one command's tics.
const FEED_BYTES: usize = 540;
/// For each eight bytes of a command.
const FEEDS_PER_BATCH: usize = 6;
const FOLLOWER_SILENCE: Duration = Duration::from_millis(600);

/// Whether a follower is still on its way to the last tic.
pub(crate) fn has_followers(server: &HandshakeServer, io: &mut Io) -> bool {
    let mut guests = server.applicants.iter().filter(|applicant| applicant.application.is_some());
    guests.any(|applicant| !io.reached(applicant.heard_at + FOLLOWER_SILENCE))
}

/// A copy of the match, as far as one follower may see it.
pub(crate) struct Feeder<'a, C> {
    rules: Rules,
    log: &'a CommandLog<C>,
    runner: &'a mut TicRunner,
    /// The first tic that is not sent.
    horizon: Tic,
    claim: (Tic, u32),
    timing: Timing,
    /// It is we who hold the tics back, and not a sponsor of ours.
    holds_back: bool,
}

/// What a feed says besides its tics.
pub(crate) struct FeedHeader {
    pub epoch: u32,
    pub next_line: u32,
    pub is_full: bool,
    pub depth: u8,
    pub upstream: Option<SocketAddr>,
}

impl<'a, C: Command> Feeder<'a, C> {
    /// All that a player has run.
    pub fn live(rules: Rules, log: &'a CommandLog<C>, runner: &'a mut TicRunner) -> Feeder<'a, C> {
        // A feed ends on a whole command, which is where a latecomer's peers will go on from.
        let (horizon, claim) = (rules.next_command_at(runner.run()), runner.claim());
        Feeder { rules, log, runner, horizon, claim, timing: Timing::Live, holds_back: false }
    }

    /// All that a follower has been sent, which is a little more than it has run.
    pub fn passing_on(mut self, timing: Timing, last_claim: Option<(Tic, u32)>) -> Feeder<'a, C> {
        (self.horizon, self.timing) = (self.log.confirmed(), timing);
        self.claim = last_claim.unwrap_or(self.claim);
        self
    }

    /// The same for the audience. Once the match `is_over` there is nothing left to hide.
    pub fn held_back(mut self, is_over: bool) -> Feeder<'a, C> {
        let (delay, at) = (self.rules.tics_in(self.rules.spectator_delay), self.runner.at());
        if self.timing != Timing::Live || delay == 0 {
            return self;
        }
        if is_over || at >= self.runner.end() {
            (self.horizon, self.timing) = (at, Timing::Released);
        } else {
            let horizon = at - delay;
            self.horizon = Tic(horizon.0 - horizon.0 % self.rules.tics_per_command());
            // A copy that has jumped since then cannot vouch for that tic.
            let claim = self.runner.chain_at(self.horizon).map(|chain| (self.horizon, chain));
            (self.claim, self.timing) = (claim.unwrap_or_default(), Timing::Delayed);
        }
        self.holds_back = true;
        self
    }

    /// The part of a snapshot or of the history that is asked for.
    pub fn chunks_for(&mut self, io: &Io, want: &Want) -> Option<Vec<Chunk>> {
        match want.blob {
            Blob::Snapshot(tic) if tic <= self.horizon => {
                Some(want.serve(&self.runner.snapshot(tic, io.now)?.blob).collect())
            }
            Blob::History(range)
                if !self.holds_back || range.end <= self.horizon.0 / BLOCK_TICS =>
            {
                Some(want.serve(&self.log.history().export(range)?).collect())
            }
            _ => None,
        }
    }

    pub fn answer_want(&mut self, io: &Io, want: &Want) -> Vec<Reply> {
        match self.chunks_for(io, want) {
            Some(chunks) => chunks.into_iter().map(Reply::Chunk).collect(),
            None => vec![Reply::Unavailable(want.blob)],
        }
    }

    /// For somebody who doubts their own sponsor.
    pub fn answer_check(&self, nonce: Key, tic: Tic) -> Open {
        Open::Checked { nonce, tic, chain: self.runner.chain_at(tic), newest: self.horizon }
    }

    pub fn answer_follow(&mut self, io: &Io, follow: Follow, header: &FeedHeader) -> Vec<Reply> {
        let mut replies = Vec::new();
        let is_audience = header.depth > 0 || self.holds_back;
        let (ahead, newest) = match is_audience {
            true => (AUDIENCE_AHEAD_TICS, self.horizon),
            false => (AHEAD_TICS, self.log.confirmed()),
        };
        match follow.progress {
            Progress::At(theirs) if theirs.tic > newest => {
                // One who has just given up its seat is ahead by the whole delay.
                if theirs.tic.since(newest) >= ahead && !self.holds_back
                    || newest >= self.runner.end()
                {
                    replies.push(Reply::Diverged(theirs));
                } else if is_audience {
                    replies.push(Reply::Wait { depth: header.depth });
                }
            }
            Progress::At(theirs) if self.log.position_at(theirs.tic) == Some(theirs) => {
                replies.extend(self.feeds(theirs.tic, header).into_iter().map(Reply::Feed));
            }
            Progress::At(theirs) => replies.push(Reply::Diverged(theirs)),
            Progress::WantsSnapshot { attempt } if self.runner.can_save() => {
                replies.extend(match self.starting_point(io) {
                    None => is_audience.then_some(Reply::Wait { depth: header.depth }),
                    snapshot => Some(Reply::Begin { attempt, snapshot }),
                });
            }
            Progress::WantsSnapshot { attempt } => {
                replies.push(Reply::Begin { attempt, snapshot: None })
            }
        }
        replies
    }

    /// A snapshot's tic, and where the tics that lead up to it start. `None` while there is none yet.
    fn starting_point(&mut self, io: &Io) -> Option<(Tic, Position)> {
        let tic = match self.timing {
            Timing::Delayed if self.holds_back => self.runner.archived_before(self.horizon)?,
            _ => self.runner.current_snapshot(io.now)?.tic,
        };
        let block_of = |tic: Tic| self.log.position_at(Tic(tic.0 - tic.0 % BLOCK_TICS));
        Some((tic, block_of(tic - LEAD_IN_TICS).or_else(|| block_of(tic))?))
    }

    /// Where a feed is full, leaving room for the tics of one more command. Only the first two of
    /// those can differ from the tic before.
    fn feed_bytes(&self) -> usize {
        let tics = self.rules.tics_per_command() as usize;
        let overrun = tics.min(2) * max_row_bytes::<C>()
            + tics.saturating_sub(2) * unchanged_row_bytes::<C>();
        FEED_BYTES.min(MAX_PACKED_BYTES - overrun)
    }

    fn feeds(&self, mut next: Tic, header: &FeedHeader) -> Vec<Feed> {
        let whole = |tic| self.rules.next_command_at(tic) == tic;
        let mut rows = self.log.rows(next).take(self.horizon.since(next) as usize).peekable();
        let (full, batch) = (self.feed_bytes(), FEEDS_PER_BATCH * groups::<C>());
        let mut feeds = Vec::new();
        while feeds.is_empty() || feeds.len() < batch && rows.peek().is_some() {
            let (first, mut packer) = (next, RowPacker::default());
            while let Some(row) = rows.next_if(|_| packer.len() < full || !whole(next)) {
                packer.push(row);
                next += 1;
            }
            feeds.push(Feed {
                epoch: header.epoch,
                first,
                rows: packer.into_bytes(),
                claim: self.claim,
                next_line: header.next_line,
                is_full: header.is_full,
                ends_batch: feeds.len() + 1 == batch,
                timing: self.timing,
                depth: header.depth,
                upstream: header.upstream,
            });
        }
        feeds
    }
}
