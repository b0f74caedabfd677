//! The ways that a match ends for a player: the last tic, or a goodbye.

use std::time::Duration;

use super::Player;
use crate::feeder::has_followers;
use crate::io::{Io, Repeat};
use crate::time::millis;
use crate::wire::control::Control;
use crate::{Command, Ending};

/// How long a desync, a follower, a backfill or a player who has just gone away may
/// hold up the end of the match.
const LINGER: Duration = Duration::from_secs(4);
/// Somebody who asked for a chunk this recently may want more.
const SERVING: Duration = millis(500);
const GOODBYES: u32 = 6;
const GOODBYE_PERIOD: Duration = millis(15);

pub(super) struct Leaving {
    ending: Ending,
    goodbyes_left: u32,
    resend: Repeat,
}

impl<C: Command> Player<C> {
    pub fn leave(&mut self, ending: Ending) {
        let leaving = Leaving { ending, goodbyes_left: GOODBYES, resend: Repeat::default() };
        self.leaving.get_or_insert(leaving);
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
        let log = self.state.log();
        let can_fetch = !others.is_empty() || log.history().gap().is_none();
        let fetching = can_fetch && !log.is_handed_over(runner.run());
        let serving = self.served_at.is_some_and(|at| !io.reached(at + SERVING));
        let busy =
            fetching || serving || !self.desync.is_idle(others) || has_followers(&self.server, io);
        // Without us they would play the last tics alone, and end with another game.
        let lately = runner.end() - self.state.rules().tics_in(LINGER);
        let awaited = (self.state.roster().iter())
            .any(|(_, it)| it.is_away() && it.left.is_some_and(|cut| cut.tic >= lately));
        if !(busy || awaited) || io.reached(since + LINGER) {
            self.leave(Ending::Finished);
        }
    }

    pub(super) fn say_goodbye(&mut self, io: &mut Io) -> Option<Ending> {
        let leaving = self.leaving.as_mut()?;
        if leaving.resend.due(io, GOODBYE_PERIOD) {
            leaving.goodbyes_left -= 1;
            self.server.close(io);
            self.state.others().iter().for_each(|seat| self.state.tell(io, seat, Control::Goodbye));
        }
        (leaving.goodbyes_left == 0).then(|| leaving.ending.clone())
    }
}
