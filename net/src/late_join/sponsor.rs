//! The side of a late join that serves spectators and latecomers.
//!
//! Everything here answers a question, so a slow or dead follower costs the match nothing.

use std::net::SocketAddr;
use std::time::Duration;

use crate::chat::Chat;
use crate::handshake::server::{HandshakeServer, Incoming};
use crate::io::Io;
use crate::key::Key;
use crate::match_state::MatchState;
use crate::wire::commands::pack_row;
use crate::wire::handshake::{Application, Feed, Follow, GuestRequest, Refusal, Reply};
use crate::wire::roster::Member;
use crate::wire::transfer::{Blob, Want};
use crate::{Command, Tic};

/// Until this tic a follower replays from the start and needs no snapshot.
const REPLAY_TICS: u32 = 70;
/// A snapshot this recent is reused.
const FRESH_SNAPSHOT_TICS: u32 = 35;
/// A follower gets the commands of this many tics before its snapshot too. That is further back
/// than any player can be, so once seated it holds whatever a vote may need from it.
const LEAD_IN_TICS: u32 = 128;
/// A feed may run over by one command's tics.
const FEED_BYTES: usize = 560;
const FEEDS_PER_QUESTION: usize = 4;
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

impl<C: Command> Sponsor<'_, C> {
    /// Returns whether the datagram was for the sponsor.
    pub fn receive(&mut self, io: &mut Io, source: SocketAddr, datagram: &[u8]) -> bool {
        match self.server.receive(io, source, datagram) {
            Incoming::Ignored => return false,
            Incoming::Handled => {}
            Incoming::Query(nonce) => self.answer_query(io, source, nonce),
            Incoming::From(index, request) => {
                if let Some(guest) = self.server.applicants[index].application.clone()
                    && let Err(refusal) = self.serve(io, index, &guest, request)
                {
                    self.server.refuse(io, index, refusal);
                }
            }
        }
        true
    }

    fn answer_query(&self, io: &mut Io, source: SocketAddr, nonce: Key) {
        let (roster, rules) = (self.state.roster(), self.state.rules());
        let players = roster.players().len();
        let seats = if rules.late_join { rules.capacity.into() } else { players };
        let mut listing = self.server.listing(roster.key, players, seats);
        listing.started = true;
        self.server.answer_query(io, source, nonce, listing);
    }

    fn serve(
        &mut self,
        io: &mut Io,
        index: usize,
        guest: &Application,
        request: GuestRequest,
    ) -> Result<(), Refusal> {
        let (roster, rules) = (self.state.roster(), self.state.rules());
        let seated = roster.seat_of(guest.identity).is_some();
        let newcomer = guest.member(self.server.applicants[index].address);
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
        let replies = match request {
            // It has not heard that the match started.
            GuestRequest::Present { .. } if seated && roster.epoch == 0 => {
                vec![Reply::Start(Box::new(roster.told_by(self.state.me())))]
            }
            GuestRequest::Present { .. } => vec![Reply::Running],
            GuestRequest::Want(want) => self.serve_snapshot(io, &want),
            GuestRequest::Follow(follow) => {
                if follow.caught_up
                    && !guest.spectate
                    && !seated
                    && !self.namesake_is_fading(io, guest)
                {
                    self.sponsor(&newcomer);
                }
                self.serve_follower(io, guest, follow)?
            }
            GuestRequest::Bye => Vec::new(),
        };
        replies.iter().for_each(|reply| self.server.applicants[index].reply(io, reply));
        Ok(())
    }

    fn namesake_is_fading(&self, io: &Io, guest: &Application) -> bool {
        let state = &self.state;
        state.roster().players().without(state.me()).iter().any(|seat| {
            let fading = !state.others().contains(seat) || state.link(seat).is_faint(io);
            fading && state.roster().player(seat).is_some_and(|player| player.name == guest.name)
        })
    }

    fn sponsor(&mut self, newcomer: &Member) {
        if self.state.maketic() + LAST_CALL_TICS < self.state.end() {
            self.state.propose(newcomer);
        }
    }

    fn serve_snapshot(&mut self, io: &Io, want: &Want) -> Vec<Reply> {
        let Blob::Snapshot(tic) = want.blob else { return Vec::new() };
        match self.state.runner_mut().snapshot(tic, io.now) {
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
        let roster = self.state.roster();
        if follow.epoch != Some(roster.epoch) {
            let mut told = roster.told_by(self.state.me());
            if roster.seat_of(guest.identity).is_none() {
                told.remove_secrets();
            }
            replies.push(Reply::Roster(Box::new(told)));
        }
        let unheard = self.chat.lines_from(follow.next_line.unwrap_or(u32::MAX)).next();
        replies.extend(unheard.cloned().map(Reply::Chat));
        match follow.next_tic.filter(|&tic| tic >= self.state.log().start()) {
            Some(tic) => replies.extend(self.feeds(tic).map(Reply::Feed)),
            None => replies.extend(self.starting_point(io, follow)?),
        }
        Ok(replies)
    }

    /// `None` while the game has yet to save.
    fn starting_point(&mut self, io: &Io, follow: Follow) -> Result<Option<Reply>, Refusal> {
        let (start, runner) = (self.state.log().start(), self.state.runner_mut());
        let begin = |snapshot, first| Reply::Begin {
            attempt: follow.attempt,
            snapshot,
            first,
            next_line: self.chat.count(),
        };
        let replayable = follow.untouched && start == Tic(0);
        if replayable && (runner.run() < Tic(REPLAY_TICS) || !runner.can_save()) {
            return Ok(Some(begin(None, Tic(0))));
        }
        if !runner.can_save() {
            return Err(Refusal::AlreadyStarted);
        }
        let newest =
            runner.saved().filter(|&tic| runner.run().since(tic) <= FRESH_SNAPSHOT_TICS).max();
        let Some(snapshot) = newest.and_then(|tic| runner.snapshot(tic, io.now)) else {
            runner.want_save();
            return Ok(None);
        };
        Ok(Some(begin(Some(snapshot.tic), (snapshot.tic - LEAD_IN_TICS).max(start))))
    }

    fn feeds(&self, mut next: Tic) -> impl Iterator<Item = Feed> {
        let state = &self.state;
        let feeds = (0..FEEDS_PER_QUESTION).map(move |_| {
            let mut feed = Feed {
                epoch: state.roster().epoch,
                first: next,
                rows: Vec::new(),
                claim: state.runner().claim(),
            };
            // A feed ends on a whole command, which is where a latecomer's peers will go on from.
            let whole = |tic| state.rules().next_command_at(tic) == tic;
            let end = state.rules().next_command_at(state.gametic()).min(state.lowtic());
            while next < end && (feed.rows.len() < FEED_BYTES || !whole(next)) {
                pack_row(&mut feed.rows, state.log().row(next));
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
