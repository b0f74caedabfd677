//! A player's side of a late join: seating latecomers and those who return, and placing spectators.

use std::net::SocketAddr;

use super::audience;
use crate::chat::Chat;
use crate::feeder::FeedHeader;
use crate::handshake::server::{HandshakeServer, Incoming};
use crate::io::Io;
use crate::link::HEARTBEAT;
use crate::match_state::MatchState;
use crate::wire::handshake::{GuestRequest, Refusal, Reply, Wish};
use crate::wire::roster::Member;
use crate::{Command, Time, seating};

/// No seat is offered with less than this left to play.
const LAST_CALL_TICS: u32 = 35;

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
            Incoming::Check(tic) => {
                let feeder = self.state.feeder().held_back(self.server.is_over);
                io.send(source, feeder.answer_check(self.server.offer.id, tic).encode());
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
        let is_full = vacancy == Vacancy::Full;
        let is_live = wish != Wish::Watch && !is_full || self.server.is_server(applicant);
        let (roster, is_over) = (self.state.roster(), self.server.is_over);
        let follow = match request {
            // It has not heard that the match started.
            GuestRequest::Present { .. } if vacancy == Vacancy::Seated && roster.epoch == 0 => {
                return Ok(vec![Reply::Start(Box::new(roster.told_by(self.state.me())))]);
            }
            GuestRequest::Present { .. } => return Ok(vec![Reply::Running]),
            GuestRequest::Want(want) if is_live => {
                return Ok(self.state.feeder().answer_want(io, &want));
            }
            GuestRequest::Want(want) => {
                return Ok(self.state.feeder().held_back(is_over).answer_want(io, &want));
            }
            GuestRequest::Follow(follow) => follow,
            GuestRequest::Bye => return Ok(Vec::new()),
        };
        let has_time = self.state.maketic() + LAST_CALL_TICS < self.state.end();
        if wish == Wish::Watch {
            if let Some(elsewhere) = self.place(io, index, follow.insists) {
                return Ok(vec![Reply::Redirect(elsewhere)]);
            }
        } else if follow.ready && vacancy == Vacancy::Free && has_time {
            self.state.propose(&guest);
        }
        let epoch = self.state.roster().epoch;
        let roster = (follow.epoch != Some(epoch)).then(|| self.roster_for(&guest));
        let news = roster.into_iter().chain(self.chat.reply_to(follow.next_line));
        let next_line = self.chat.count();
        let header = FeedHeader { epoch, next_line, is_full, depth: 0, upstream: None };
        let feeder = self.state.feeder();
        let mut feeder = if is_live { feeder } else { feeder.held_back(is_over) };
        Ok(news.chain(feeder.answer_follow(io, follow, &header)).collect())
    }

    /// Where a spectator should ask instead, if it should.
    fn place(&mut self, io: &Io, index: usize, insists: bool) -> Option<SocketAddr> {
        let (roster, me) = (self.state.roster(), self.state.me());
        let players =
            self.state.others().with(me).iter().filter_map(|it| Some((it, roster.player(it)?)));
        // A bot stops as soon as its owner's match is given up, and may have tics still to send.
        match players.min_by_key(|&(seat, member)| (member.is_bot, seat)) {
            Some((seat, feeder)) if seat != me && !insists && !self.server.is_over => {
                Some(feeder.address)
            }
            _ => audience::place(self.server, io, index, (1, insists)),
        }
    }

    fn roster_for(&self, guest: &Member) -> Reply {
        let mut told = self.state.roster().told_by(self.state.me());
        if told.find(guest.identity).is_none() {
            told.remove_secrets();
        }
        Reply::Roster(Box::new(told), self.state.gametic())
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
}
