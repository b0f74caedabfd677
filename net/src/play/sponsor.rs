//! A player's door: serving spectators and latecomers.
//!
//! Everything here answers a question, so a slow or dead follower costs the match nothing.

use std::net::SocketAddr;
use std::time::Duration;

use super::Player;
use crate::door::Call;
use crate::io::Io;
use crate::play::roster::Member;
use crate::transfer::{Blob, Want};
use crate::wire::door::{Application, Ask, Feed, Follow, Refusal, Reply, pack_row};
use crate::{Command, Tic};

/// Until this tic a follower replays from the start and needs no snapshot.
const REPLAY_TICS: u32 = 70;
/// A snapshot this recent is reused.
const FRESH_SNAPSHOT_TICS: u32 = 35;
/// A follower gets the commands of this many tics before its snapshot too. That is further back
/// than any player can be, so once seated it holds whatever a vote may need from it.
const LEAD_IN_TICS: u32 = 128;
const FEED_BYTES: usize = 1024;
const FEEDS_PER_QUESTION: usize = 2;
/// No seat is offered with less than this left to play.
const LAST_CALL_TICS: u32 = 35;
const FOLLOWER_SILENCE: Duration = Duration::from_millis(600);

impl<C: Command> Player<C> {
    pub(super) fn answer_door(&mut self, io: &mut Io, source: SocketAddr, datagram: &[u8]) -> bool {
        match self.door.receive(io, source, datagram) {
            Call::Ignored => return false,
            Call::Handled => {}
            Call::Query(nonce) => self.answer_query(io, source, nonce),
            Call::From(index, ask) => {
                if let Some(guest) = self.door.visitors[index].application.clone()
                    && let Err(refusal) = self.serve(io, index, &guest, ask)
                {
                    self.door.refuse(io, index, refusal);
                }
            }
        }
        true
    }

    /// Whether a follower is still on its way to the last tic.
    pub(super) fn has_followers(&self, io: &mut Io) -> bool {
        let mut guests = self.door.visitors.iter().filter(|visitor| visitor.application.is_some());
        guests.any(|visitor| !io.reached(visitor.heard_at + FOLLOWER_SILENCE))
    }

    fn answer_query(&self, io: &mut Io, source: SocketAddr, nonce: crate::wire::Key) {
        let (roster, rules) = (&self.table.roster, self.table.rules);
        let players = roster.players().len();
        let seats = if rules.late_join { rules.capacity.into() } else { players };
        let mut listing = self.door.listing(roster.key, players, seats);
        listing.started = true;
        self.door.answer_query(io, source, nonce, listing);
    }

    fn serve(
        &mut self,
        io: &mut Io,
        index: usize,
        guest: &Application,
        ask: Ask,
    ) -> Result<(), Refusal> {
        let (roster, rules) = (&self.table.roster, self.table.rules);
        let seated = roster.seat_of(guest.identity).is_some();
        let newcomer = Member::applying(guest, self.door.visitors[index].address);
        if !guest.spectate && !seated {
            if !rules.late_join {
                return Err(Refusal::AlreadyStarted);
            }
            // A seat may be about to come free: its player's restarted program may be the one
            // asking.
            if !self.namesake_is_fading(io, guest) {
                roster.seat_for(&newcomer, rules.capacity).ok_or(Refusal::Full)?;
            }
        }
        let replies = match ask {
            // It has not heard that the match started.
            Ask::Present { .. } if seated && roster.epoch == 0 => {
                vec![Reply::Start(Box::new(roster.told_by(self.table.me)))]
            }
            Ask::Present { .. } => vec![Reply::Running],
            Ask::Want(want) => self.serve_snapshot(io, &want),
            Ask::Follow(follow) => {
                if follow.caught_up
                    && !guest.spectate
                    && !seated
                    && !self.namesake_is_fading(io, guest)
                {
                    self.sponsor(&newcomer);
                }
                self.serve_follower(io, guest, follow)?
            }
            Ask::Bye => Vec::new(),
        };
        replies.iter().for_each(|reply| self.door.visitors[index].reply(io, reply));
        Ok(())
    }

    fn namesake_is_fading(&self, io: &Io, guest: &Application) -> bool {
        let table = &self.table;
        table.roster.players().without(table.me).iter().any(|seat| {
            let fading = !table.others.contains(seat) || table.links[seat].is_faint(io);
            fading && table.roster.player(seat).is_some_and(|player| player.name == guest.name)
        })
    }

    fn sponsor(&mut self, newcomer: &Member) {
        if self.table.made() + LAST_CALL_TICS < self.table.runner.end {
            self.vote.propose(&self.table, newcomer);
        }
    }

    fn serve_snapshot(&mut self, io: &Io, want: &Want) -> Vec<Reply> {
        let Blob::Snapshot(tic) = want.blob else { return Vec::new() };
        match self.table.runner.snapshot(tic, io.now) {
            Some(snapshot) => want.serve(&snapshot.blob).map(Reply::Chunk).collect(),
            None => vec![Reply::Unavailable(want.blob)],
        }
    }

    fn serve_follower(
        &mut self,
        io: &Io,
        guest: &Application,
        follow: Follow,
    ) -> Result<Vec<Reply>, Refusal> {
        let mut replies = Vec::new();
        let roster = &self.table.roster;
        if follow.epoch != Some(roster.epoch) {
            let mut told = roster.told_by(self.table.me);
            if roster.seat_of(guest.identity).is_none() {
                told.remove_secrets();
            }
            replies.push(Reply::Roster(Box::new(told)));
        }
        let unheard = self.chat.lines_from(follow.next_line.unwrap_or(u32::MAX)).next();
        replies.extend(unheard.cloned().map(Reply::Chat));
        match follow.next_tic.filter(|&tic| tic >= self.table.ledger.start()) {
            Some(tic) => replies.extend(self.feeds(tic).map(Reply::Feed)),
            None => replies.extend(self.starting_point(io, follow)?),
        }
        Ok(replies)
    }

    /// `None` while the game has yet to save.
    fn starting_point(&mut self, io: &Io, follow: Follow) -> Result<Option<Reply>, Refusal> {
        let (ledger, runner) = (&self.table.ledger, &mut self.table.runner);
        let begin = |snapshot, first| Reply::Begin {
            attempt: follow.attempt,
            snapshot,
            first,
            next_line: self.chat.count(),
        };
        let replayable = follow.untouched && ledger.start() == Tic(0);
        if replayable && (runner.run() < Tic(REPLAY_TICS) || !runner.can_save) {
            return Ok(Some(begin(None, Tic(0))));
        }
        if !runner.can_save {
            return Err(Refusal::AlreadyStarted);
        }
        let newest =
            runner.saved().filter(|&tic| runner.run().since(tic) <= FRESH_SNAPSHOT_TICS).max();
        let Some(snapshot) = newest.and_then(|tic| runner.snapshot(tic, io.now)) else {
            runner.want_save();
            return Ok(None);
        };
        Ok(Some(begin(Some(snapshot.tic), (snapshot.tic - LEAD_IN_TICS).max(ledger.start()))))
    }

    fn feeds(&self, mut next: Tic) -> impl Iterator<Item = Feed> {
        let table = &self.table;
        let feeds = (0..FEEDS_PER_QUESTION).map(move |_| {
            let mut feed = Feed {
                epoch: table.roster.epoch,
                first: next,
                rows: Vec::new(),
                claim: table.runner.claim(),
            };
            while next < table.runner.run() && feed.rows.len() < FEED_BYTES {
                pack_row(&mut feed.rows, table.ledger.row(next));
                next += 1;
            }
            feed
        });
        feeds
            .enumerate()
            .filter(|(index, feed)| *index == 0 || !feed.rows.is_empty())
            .map(|(_, feed)| feed)
    }
}
