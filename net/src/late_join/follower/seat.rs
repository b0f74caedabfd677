//! When a follower takes a seat: the one that a vote gave it, or its own if it is left alone.

use super::Follower;
use crate::wire::roster::{Cut, Roster, StandIn};
use crate::{Command, Departure, Seat, Tic, Time, seating, wire};

impl<C: Command> Follower<C> {
    /// The seat to take now, and the roster to play with.
    pub fn seat(&self, now: Time) -> Option<(Seat, Roster)> {
        if self.replica.runner.is_loading() || self.replica.runner.is_waiting_for_game() {
            return None;
        }
        self.granted_seat().or_else(|| self.seat_apart(now))
    }

    /// The seat that the vote gave us, once we hold every command of those who have left, which
    /// only our sponsor would send.
    fn granted_seat(&self) -> Option<(Seat, Roster)> {
        let roster = self.roster.as_ref().filter(|_| self.roster_is_current)?;
        let seat = roster.seat_of(self.application.identity)?;
        let (me, confirmed) = (roster.player(seat)?, self.replica.log.confirmed());
        let complete = self.replica.lag().is_some()
            && (roster.last_departure..=me.first).contains(&confirmed)
            && self.rules().next_command_at(confirmed) == confirmed;
        (complete && !self.stays.keys.contains(&me.key)).then(|| (seat, roster.clone()))
    }

    /// Our own seat in a match from which everybody else is away.
    fn seat_apart(&self, now: Time) -> Option<(Seat, Roster)> {
        let mut roster = self.home.as_ref().filter(|_| self.stranded)?.clone();
        let (rules, log) = (self.rules(), &self.replica.log);
        let tic = log.confirmed();
        let bodies = log.row(tic - 1);
        for seat in Seat::all() {
            let Some(member) = &mut roster.members[seat] else { continue };
            let has_body = bodies[seat].is_some() && tic > Tic(0);
            let idle_until = if has_body { tic + rules.tics_in(rules.body_hold) } else { tic };
            let why = member.left.map_or(Departure::Vanished, |cut| cut.why);
            member.left = Some(Cut { tic, why });
            member.stand_in = StandIn { idle_until, entry: None };
        }
        (roster.epoch, roster.last_departure) = (roster.epoch.wrapping_add(1), tic);
        let (seat, me) = roster.find(self.application.identity)?;
        let mut me = me.clone();
        (me.first, me.key) = (tic, me.key.derive(&wire::append(Vec::new(), &now)));
        seating::occupy(&mut roster, rules, seat, me);
        Some((seat, roster))
    }
}
