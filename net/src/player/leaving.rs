//! The ways that a match ends for a player: the last tic, a goodbye, or silence.

use std::time::Duration;

use super::Player;
use crate::io::{Io, Repeat};
use crate::late_join::sponsor::has_followers;
use crate::link::HEARTBEAT;
use crate::time::millis;
use crate::wire::control::Control;
use crate::{Command, Departure, Ending, Seat, Tic};

/// Until its first command comes, a player may be busy loading the game.
const LOADING_TIMEOUT: Duration = Duration::from_secs(10);
/// How long a desync or a follower may hold up the end of the match.
const LINGER: Duration = Duration::from_secs(4);
const GOODBYES: u32 = 6;
const GOODBYE_PERIOD: Duration = millis(15);

pub(super) struct Farewell {
    ending: Ending,
    goodbyes_left: u32,
    resend: Repeat,
}

impl<C: Command> Player<C> {
    pub fn leave(&mut self, ending: Ending) {
        let farewell = Farewell { ending, goodbyes_left: GOODBYES, resend: Repeat::default() };
        self.farewell.get_or_insert(farewell);
    }

    pub(super) fn disconnect_the_silent(&mut self, io: &mut Io) {
        let state = &mut self.state;
        // Time that our own process spent stopped is not the others' silence.
        let absence = io.since(self.updated_at).saturating_sub(HEARTBEAT * 2);
        self.updated_at = io.now;
        for seat in Seat::all() {
            let link = state.link_mut(seat);
            link.heard_at = io.now.min(link.heard_at + absence);
        }
        let timeout = |seat| match state.nettics(seat) {
            Tic(0) => state.rules().timeout.max(LOADING_TIMEOUT),
            _ => state.rules().timeout,
        };
        let overdue =
            state.others().filter(|seat| io.reached(state.link(seat).heard_at + timeout(seat)));
        if overdue.is_empty() {
            return;
        }
        // Those nearly due go too. Otherwise a peer that has gone deaf would talk the others into
        // dropping whoever it happened to miss first.
        let silent =
            state.others().filter(|seat| io.since(state.link(seat).heard_at) >= timeout(seat) / 2);
        silent.iter().for_each(|seat| state.disconnect(io, seat, Departure::Vanished));
    }

    /// We stay until everybody has run the last tic, since they may still need our commands.
    pub(super) fn finish_with_the_others(&mut self, io: &mut Io) {
        let (runner, others) = (self.state.runner(), self.state.others());
        if runner.at() < runner.end()
            || runner.is_loading()
            || others.iter().any(|seat| self.desync.claimed(seat) < runner.end())
        {
            return;
        }
        let since = *self.all_finished_at.get_or_insert(io.now);
        if self.desync.is_idle(others) && !has_followers(&self.server, io)
            || io.reached(since + LINGER)
        {
            self.leave(Ending::Finished);
        }
    }

    pub(super) fn say_goodbye(&mut self, io: &mut Io) -> Option<Ending> {
        let farewell = self.farewell.as_mut()?;
        if farewell.resend.due(io, GOODBYE_PERIOD) {
            farewell.goodbyes_left -= 1;
            self.server.close(io);
            self.state.others().iter().for_each(|seat| self.state.tell(io, seat, Control::Goodbye));
        }
        (farewell.goodbyes_left == 0).then(|| farewell.ending.clone())
    }
}
