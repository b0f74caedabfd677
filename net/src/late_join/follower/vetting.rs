//! Leaving a sponsor that cannot be believed. Only in a private match is one ever doubted.

use std::net::SocketAddr;
use std::time::Duration;

use super::Follower;
use crate::io::Io;
use crate::late_join::cross_check::{CrossCheck, Evidence};
use crate::wire::handshake::{Open, Wish};
use crate::{Command, Ending, Profile, Time};

/// It takes two sponsors, within this time, to end a follower.
const SECOND_OPINION_TIME: Duration = Duration::from_secs(15);

/// What a follower holds against its sponsors.
#[derive(Default)]
pub(super) struct Vetting {
    pub is_private: bool,
    cross_check: CrossCheck,
    rejected_at: Option<Time>,
}

impl Vetting {
    pub fn new(is_private: bool) -> Vetting {
        Vetting { is_private, ..Vetting::default() }
    }

    /// Whether nothing is left to check before asking for a seat.
    pub fn is_ready_for_seat(&self) -> bool {
        !self.is_private || self.cross_check.has_met_players
    }

    pub fn wish_changed(&mut self) {
        self.cross_check = CrossCheck::default();
    }

    pub fn sponsor_changed(&mut self) {
        self.cross_check.restart();
    }

    /// Returns whether the datagram was a witness's answer.
    pub fn receive(&mut self, source: SocketAddr, datagram: &[u8]) -> bool {
        if self.is_private
            && let Some((_, Open::Checked { tic, chain, newest, .. })) = Open::decode(datagram)
        {
            self.cross_check.receive(source, tic, chain, newest);
            return true;
        }
        false
    }
}

impl<C: Command> Follower<C> {
    pub(super) fn is_sponsor_outvoted(&mut self, io: &mut Io) -> bool {
        let Self {
            vetting: Vetting { is_private: true, cross_check: check, .. },
            roster: Some(roster),
            search,
            replica,
            ..
        } = self
        else {
            return false;
        };
        let sponsor = search.client.address;
        let wants_seat = self.application.wish != Wish::Watch && !self.match_is_full;
        let is_trusted = !wants_seat && self.server.offer.is_served_at(sponsor);
        let Some(claim) = replica.settled_claim().filter(|_| !is_trusted && check.is_due(io))
        else {
            return false;
        };
        let is_another = |address: &SocketAddr| address.ip() != sponsor.ip();
        let players = roster
            .iter()
            .filter(|(_, it)| it.left.is_none() && it.identity != self.application.identity);
        let players = Vec::from_iter(players.map(|(_, it)| it.address).filter(is_another));
        // A newcomer meets every player before it is waited for.
        let witness = self.upstream.filter(is_another).or(players.first().copied());
        let witness = witness.filter(|_| check.has_met_players || !wants_seat);
        let (offer, newest) = (self.server.offer.id, replica.log.confirmed().max(replica.newest()));
        check.update(io, Evidence { offer, claim, newest, witness, players })
    }

    /// For one that has told us something which cannot be so.
    pub(super) fn leave_sponsor(&mut self, io: &mut Io, profile: &Profile) {
        self.say_bye(io);
        self.search.give_up_on_sponsor(io, profile, true);
        self.forget_sponsor();
    }

    /// The sponsor has refused us, or sent what cannot be used. In a private match that may be malice.
    pub fn reject(&mut self, io: &mut Io, profile: &Profile, ending: Ending) -> Result<(), Ending> {
        let last = self.vetting.rejected_at.replace(io.now);
        let is_confirmed = last.is_some_and(|at| io.since(at) < SECOND_OPINION_TIME);
        if !self.vetting.is_private || is_confirmed || !self.search.has_candidates() {
            return Err(ending);
        }
        self.leave_sponsor(io, profile);
        Ok(())
    }
}
