//! Running ahead on guesses.
//!
//! The game keeps two states. The confirmed one sees only final commands, exactly as in lockstep,
//! so checksums, recordings and snapshots never depend on a guess. The predicted one is a copy that
//! runs on, assuming that each player keeps doing what it last did. When a guess proves wrong, the
//! copy is taken again and the tics since are rerun.

use std::collections::VecDeque;

use super::work::Work;
use crate::io::Io;
use crate::match_state::MatchState;
use crate::trace::Note;
use crate::{Command, Commands, RollbackRules, Seat, Step, Tic};

pub(crate) struct Predictor<C> {
    window: u32,
    /// The commands that the predicted state has run beyond the confirmed one.
    guesses: VecDeque<Commands<C>>,
    /// The predicted state does not follow from the confirmed one.
    stale: bool,
}

impl<C: Command> Predictor<C> {
    pub fn new(rules: RollbackRules) -> Predictor<C> {
        Predictor { window: rules.prediction_window.into(), guesses: VecDeque::new(), stale: true }
    }

    pub fn window(&self) -> u32 {
        self.window
    }

    pub fn invalidate(&mut self) {
        self.stale = true;
    }

    /// The confirmed state is about to run `tic`.
    pub fn confirm(&mut self, state: &MatchState<C>, tic: Tic) {
        self.stale |= self.guesses.pop_front() != Some(state.log().row(tic));
    }

    /// Rerunning waits until a new tic is to be shown, so it happens once a tic at most.
    pub fn next(
        &mut self,
        state: &MatchState<C>,
        io: &mut Io,
        show_is_due: bool,
    ) -> Option<Work<C>> {
        let (run, shown) = (state.gametic(), state.runner().shown());
        let showing = show_is_due && shown.since(run) < self.window;
        if showing {
            let mut guessed = run.until(shown).zip(&self.guesses);
            self.stale |= guessed.any(|(tic, used)| *used != guess(state, tic));
        }
        if self.stale && (showing || self.guesses.is_empty()) {
            self.stale = false;
            self.guesses.clear();
            let depth = shown.since(run);
            io.stats.rollbacks += u64::from(depth > 0);
            io.stats.tics_rerun += u64::from(depth);
            io.note(Note::RolledBack { to: run, depth });
            return Some(Work::RollBack);
        }
        let tic = run + self.guesses.len() as u32;
        (showing || tic < shown).then(|| {
            let commands = guess(state, tic);
            self.guesses.push_back(commands);
            Work::Predict(Step { guessed: state.missing(tic), ..Step::rerun(tic, commands) })
        })
    }
}

fn guess<C: Command>(state: &MatchState<C>, tic: Tic) -> Commands<C> {
    let mut commands = state.log().row(tic);
    for seat in state.missing(tic).iter() {
        commands[seat] = Some(latest(state, seat).repeated());
    }
    commands
}

fn latest<C: Command>(state: &MatchState<C>, seat: Seat) -> C {
    state.log().command_before(seat, state.nettics(seat))
}
