//! What a follower does for those who call it. It can be found, and serves files. If it only watches,
//! it also feeds other spectators. Anybody else is sent on.

use std::net::SocketAddr;
use std::time::Duration;

use super::Follower;
use crate::Command;
use crate::feeder::{FeedHeader, Feeder};
use crate::handshake::server::Incoming;
use crate::io::Io;
use crate::late_join::audience::{self, SERVER_FANOUT, SPECTATOR_FANOUT};
use crate::wire::handshake::{Follow, GuestRequest, Reply, Wish};
use crate::wire::roster::Roster;

/// For this long, those whom we feed wait while we look for another sponsor.
const MENDING_TIME: Duration = Duration::from_secs(10);

impl<C: Command> Follower<C> {
    /// Returns whether the datagram was for this follower.
    pub(super) fn serve(&mut self, io: &mut Io, source: SocketAddr, datagram: &[u8]) -> bool {
        let (index, replies) = match self.server.receive(io, source, datagram) {
            Incoming::Ignored => return false,
            Incoming::Query(nonce) => {
                if let Some((roster, tic)) = self.roster().filter(|_| self.search.is_served(io)) {
                    self.server.answer_query(io, source, nonce, self.server.running(roster, tic));
                }
                return true;
            }
            Incoming::Check(tic) => {
                let id = self.server.offer.id;
                let answer = self.feeder().map(|(feeder, _)| feeder.answer_check(id, tic));
                answer.into_iter().for_each(|answer| io.send(source, answer.encode()));
                return true;
            }
            Incoming::From(index, GuestRequest::Present { .. }) => (index, vec![self.greet(index)]),
            Incoming::From(index, GuestRequest::Follow(follow)) => {
                (index, self.feed(io, index, follow))
            }
            Incoming::From(index, GuestRequest::Want(want)) => {
                let replies = self.feeder().map(|(mut feeder, _)| feeder.answer_want(io, &want));
                (index, replies.unwrap_or_default())
            }
            Incoming::Handled | Incoming::From(_, GuestRequest::Bye) => return true,
        };
        replies.iter().for_each(|reply| self.server.applicants[index].reply(io, reply));
        true
    }

    /// A founder may not have heard that the match started.
    fn greet(&self, index: usize) -> Reply {
        let application = self.server.applicants[index].application.as_ref();
        let is_founder =
            |roster: &&Roster| application.is_some_and(|it| roster.seat_of(it.identity).is_some());
        let founders = self.founders.as_ref().filter(is_founder).cloned();
        founders.map_or(Reply::Running, |roster| Reply::Start(Box::new(roster)))
    }

    /// Whether we are, or will soon be again, part of the tree of spectators.
    pub(super) fn can_feed(&self, io: &mut Io) -> bool {
        self.application.wish == Wish::Watch
            && (self.server.is_over
                || self.replica.has_all_tics()
                || !self.search.has_searched_for(io, MENDING_TIME))
    }

    fn feed(&mut self, io: &mut Io, index: usize, follow: Follow) -> Vec<Reply> {
        let Some(application) = &self.server.applicants[index].application else {
            return Vec::new();
        };
        if application.wish != Wish::Watch || !self.can_feed(io) {
            return Vec::from_iter(self.nearest_player(io).map(Reply::Redirect));
        }
        let is_server = self.server.offer.is_served_by(self.application.claim.player_id());
        let fanout = if is_server { SERVER_FANOUT } else { SPECTATOR_FANOUT };
        if let Some(below) = audience::place(&mut self.server, io, index, (fanout, follow.insists))
        {
            return vec![Reply::Redirect(below)];
        }
        let roster =
            self.roster.as_ref().filter(|it| follow.epoch != Some(it.epoch)).map(|roster| {
                let mut told = roster.clone();
                told.remove_secrets();
                Reply::Roster(Box::new(told), self.tic)
            });
        let news = roster.into_iter().chain(self.chat.reply_to(follow.next_line));
        let wait = Reply::Wait { depth: self.depth };
        let Some((mut feeder, header)) = self.feeder() else { return vec![wait] };
        news.chain(feeder.answer_follow(io, follow, &header)).collect()
    }

    /// Our own sponsor if that is a player, since it is known to be there.
    fn nearest_player(&self, io: &Io) -> Option<SocketAddr> {
        self.search.is_served(io).then_some(())?;
        let lowest = || self.roster.as_ref()?.addresses(self.application.identity).next();
        if self.depth == 1 { Some(self.search.client.address) } else { lowest() }
    }

    /// `None` while our own copy is being replaced.
    fn feeder(&mut self) -> Option<(Feeder<'_, C>, FeedHeader)> {
        let header = FeedHeader {
            epoch: self.roster.as_ref()?.epoch,
            next_line: self.chat.count(),
            is_full: self.match_is_full,
            depth: self.depth,
            upstream: self.vetting.is_private.then_some(self.search.client.address),
        };
        let feeder = self.replica.feeder(self.server.offer.rules)?;
        Some((feeder.held_back(self.server.is_over), header))
    }
}
