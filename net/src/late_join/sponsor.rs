//! The side of a late join that serves spectators, latecomers and players who return.
//!
//! Everything here answers a question, so a slow or dead follower costs the match nothing.

use std::net::SocketAddr;
use std::time::Duration;

use crate::chat::Chat;
use crate::handshake::server::{HandshakeServer, Incoming};
use crate::history::BLOCK_TICS;
use crate::io::Io;
use crate::link::HEARTBEAT;
use crate::match_state::MatchState;
use crate::wire::commands::RowPacker;
use crate::wire::handshake::{
    Feed, Follow, GuestRequest, Position, Progress, Refusal, Reply, Wish,
};
use crate::wire::roster::Member;
use crate::{Command, Tic, Time, seating};

/// A follower gets the commands of at least this many tics before its snapshot too. That is further
/// back than any player can be, so once seated it holds whatever a vote may need from it.
const LEAD_IN_TICS: u32 = 128;
/// A follower that is ahead of us by less than this may still turn out to share our history.
const AHEAD_TICS: u32 = 16;
/// A feed may run over by one command's tics.
const FEED_BYTES: usize = 540;
const FEEDS_PER_BATCH: usize = 6;
/// No seat is offered with less than this left to play.
const LAST_CALL_TICS: u32 = 35;
const FOLLOWER_SILENCE: Duration = Duration::from_millis(600);

/// Whether a follower is still on its way to the last tic.
pub(crate) fn has_followers(server: &HandshakeServer, io: &mut Io) -> bool {
    let mut guests = server.applicants.iter().filter(|applicant| applicant.application.is_some());
    guests.any(|applicant| !io.reached(applicant.heard_at + FOLLOWER_SILENCE))
}

/// A player, as its followers see it.
pub(crate) struct Sponsor<'a, C> {
    pub server: &'a mut HandshakeServer,
    pub state: &'a mut MatchState<C>,
    pub chat: &'a Chat,
}

/// What the match has for somebody who wants to play.
#[derive(Clone, Copy, PartialEq)]
enum Vacancy {
    /// It is on the roster as playing.
    Seated,
    Free,
    /// A seat may be about to come free: the one asking may be its player's restarted program.
    Undecided,
    Full,
}

impl<C: Command> Sponsor<'_, C> {
    /// Returns whether the datagram was for the sponsor.
    pub fn receive(&mut self, io: &mut Io, source: SocketAddr, datagram: &[u8]) -> bool {
        match self.server.receive(io, source, datagram) {
            Incoming::Ignored => return false,
            Incoming::Handled => {}
            Incoming::Query(nonce) => {
                let listing = self.server.running(self.state.roster(), self.state.gametic());
                self.server.answer_query(io, source, nonce, listing);
            }
            Incoming::From(index, request) => match self.serve(io, index, request) {
                Ok(replies) => {
                    replies.iter().for_each(|it| self.server.applicants[index].reply(io, it))
                }
                Err(refusal) => self.server.refuse(io, index, refusal),
            },
        }
        true
    }

    fn serve(
        &mut self,
        io: &Io,
        index: usize,
        request: GuestRequest,
    ) -> Result<Vec<Reply>, Refusal> {
        let applicant = &self.server.applicants[index];
        let Some(application) = &applicant.application else { return Ok(Vec::new()) };
        let (guest, wish) = (application.member(applicant.address), application.wish);
        let vacancy = self.vacancy(&guest, applicant.since);
        if vacancy == Vacancy::Full && wish == Wish::Play {
            let late_join = self.state.rules().late_join;
            return Err(if late_join { Refusal::Full } else { Refusal::AlreadyStarted });
        }
        let roster = self.state.roster();
        Ok(match request {
            // It has not heard that the match started.
            GuestRequest::Present { .. } if vacancy == Vacancy::Seated && roster.epoch == 0 => {
                vec![Reply::Start(Box::new(roster.told_by(self.state.me())))]
            }
            GuestRequest::Present { .. } => vec![Reply::Running],
            GuestRequest::Want(want) => match self.state.chunks_for(io, &want) {
                Some(chunks) => chunks.into_iter().map(Reply::Chunk).collect(),
                None => vec![Reply::Unavailable(want.blob)],
            },
            GuestRequest::Follow(follow) => {
                let has_time = self.state.maketic() + LAST_CALL_TICS < self.state.end();
                if follow.ready && wish != Wish::Watch && vacancy == Vacancy::Free && has_time {
                    self.state.propose(&guest);
                }
                self.serve_follower(io, &guest, follow, vacancy == Vacancy::Full)
            }
            GuestRequest::Bye => Vec::new(),
        })
    }

    fn vacancy(&self, guest: &Member, asking_since: Time) -> Vacancy {
        let (state, roster) = (&*self.state, self.state.roster());
        if roster.seat_of(guest.identity).is_some() {
            return Vacancy::Seated;
        }
        // Two programs with one key are two players, which shows when the first is heard again.
        let may_be_its_past_self = |seat| {
            let alive = state.others().contains(seat)
                && state.link(seat).heard_at > asking_since + HEARTBEAT + state.round_trip(seat);
            !alive && roster.player(seat).is_some_and(|player| player.is_claimed_by(guest))
        };
        if roster.find(guest.identity).is_none()
            && roster.players().without(state.me()).iter().any(may_be_its_past_self)
        {
            return Vacancy::Undecided;
        }
        let seat = seating::seat_for(roster, state.rules(), guest, state.maketic());
        seat.map_or(Vacancy::Full, |_| Vacancy::Free)
    }

    fn serve_follower(
        &mut self,
        io: &Io,
        guest: &Member,
        follow: Follow,
        is_full: bool,
    ) -> Vec<Reply> {
        let mut replies = Vec::new();
        let (roster, log) = (self.state.roster(), self.state.log());
        if follow.epoch != Some(roster.epoch) {
            let mut told = roster.told_by(self.state.me());
            if roster.find(guest.identity).is_none() {
                told.remove_secrets();
            }
            replies.push(Reply::Roster(Box::new(told), self.state.gametic()));
        }
        let unheard = self.chat.lines_from(follow.next_line.unwrap_or(u32::MAX)).next();
        replies.extend(unheard.cloned().map(Reply::Chat));
        match follow.progress {
            Progress::At(theirs) if log.position_at(theirs.tic) == Some(theirs) => {
                replies.extend(self.feeds(theirs.tic, is_full).into_iter().map(Reply::Feed));
            }
            Progress::At(theirs)
                if (1..AHEAD_TICS).contains(&theirs.tic.since(log.confirmed()))
                    && log.confirmed() < self.state.end() => {}
            Progress::At(theirs) => replies.push(Reply::Diverged(theirs)),
            Progress::WantsSnapshot { attempt } if self.state.runner().can_save() => {
                let snapshot = self.starting_point(io);
                replies.extend(snapshot.is_some().then_some(Reply::Begin { attempt, snapshot }));
            }
            Progress::WantsSnapshot { attempt } => {
                replies.push(Reply::Begin { attempt, snapshot: None })
            }
        }
        replies
    }

    /// A snapshot's tic, and where the tics that lead up to it start. `None` while the game has yet
    /// to save.
    fn starting_point(&mut self, io: &Io) -> Option<(Tic, Position)> {
        let snapshot = self.state.runner_mut().current_snapshot(io.now)?;
        let lead_in = (snapshot.tic - LEAD_IN_TICS).0;
        let start = Tic(lead_in - lead_in % BLOCK_TICS).max(self.state.log().start());
        Some((snapshot.tic, self.state.log().position_at(start)?))
    }

    fn feeds(&self, mut next: Tic, is_full: bool) -> Vec<Feed> {
        let state = &*self.state;
        // A feed ends on a whole command, which is where a latecomer's peers will go on from.
        let whole = |tic| state.rules().next_command_at(tic) == tic;
        let end = state.rules().next_command_at(state.gametic());
        let mut rows = state.log().rows(next).take(end.since(next) as usize).peekable();
        let mut feeds = Vec::new();
        while feeds.is_empty() || feeds.len() < FEEDS_PER_BATCH && rows.peek().is_some() {
            let (first, mut packer) = (next, RowPacker::default());
            while let Some(row) = rows.next_if(|_| packer.len() < FEED_BYTES || !whole(next)) {
                packer.push(row);
                next += 1;
            }
            feeds.push(Feed {
                epoch: state.roster().epoch,
                first,
                rows: packer.into_bytes(),
                claim: state.runner().claim(),
                next_line: self.chat.count(),
                is_full,
                ends_batch: feeds.len() + 1 == FEEDS_PER_BATCH,
            });
        }
        feeds
    }
}
