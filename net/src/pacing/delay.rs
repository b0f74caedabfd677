//! An input delay that follows the link.

use std::collections::VecDeque;

use super::clock::TicClock;
use crate::{Profile, Tic};

/// Lateness is remembered as the worst in each of the last few spells of tics.
const SPELL_TICS: u32 = 12;
const SPELLS: usize = 8;
/// The worst spells are ignored, so that one hiccup does not raise the delay.
const SPELLS_IGNORED: usize = 2;
const MARGIN_TICS: f64 = 0.1;
/// Changes per tic. The game runs that much slower or faster meanwhile.
const RISE: f64 = 0.25;
const FALL: f64 = 0.08;
/// Rollback guesses across this much lateness before it adds any delay, and never adds much.
const FREELY_GUESSED_TICS: f64 = 3.0;
const MAX_ROLLBACK_DELAY_TICS: f64 = 1.5;

pub(crate) struct InputDelay {
    tics: f64,
    target: f64,
    fixed: bool,
    rollback: bool,
    measured: Tic,
    worst_now: f64,
    worst_lately: VecDeque<f64>,
}

impl InputDelay {
    pub fn new(fixed: Option<u8>, rollback: bool, confirmed: Tic) -> InputDelay {
        let mut delay = InputDelay {
            tics: 0.0,
            target: 0.0,
            fixed: false,
            rollback,
            measured: confirmed,
            worst_now: 0.0,
            worst_lately: VecDeque::new(),
        };
        delay.fix(fixed);
        delay
    }

    pub fn fix(&mut self, tics: Option<u8>) {
        self.fixed = tics.is_some();
        self.tics = tics.map_or(self.tics, |tics| tics.min(Profile::MAX_INPUT_DELAY).into());
    }

    pub fn tics(&self) -> f64 {
        self.tics
    }

    /// Forgets any lateness of more than `tics`.
    pub fn forget(&mut self, tics: f64) {
        let remembered =
            self.worst_lately.iter_mut().chain([&mut self.worst_now, &mut self.target]);
        let adaptive = (!self.fixed).then_some(&mut self.tics);
        remembered.chain(adaptive).for_each(|value| *value = value.min(tics + MARGIN_TICS));
    }

    /// Notes how late the newly confirmed tics were, and moves the delay for `elapsed` tics.
    pub fn follow(&mut self, elapsed: f64, confirmed: Tic, clock: &TicClock) {
        if !self.fixed {
            self.tics = self.target.clamp(self.tics - FALL * elapsed, self.tics + RISE * elapsed);
        }
        for tic in std::mem::replace(&mut self.measured, confirmed).until(confirmed) {
            self.worst_now = self.worst_now.max(clock.age(tic));
            if tic.0 % SPELL_TICS == SPELL_TICS - 1 {
                self.end_spell();
            }
        }
    }

    fn end_spell(&mut self) {
        self.worst_lately.push_front(std::mem::take(&mut self.worst_now));
        self.worst_lately.truncate(SPELLS);
        let mut worst_first = Vec::from(self.worst_lately.clone());
        worst_first.sort_by(|one, other| other.total_cmp(one));
        let lateness = worst_first.get(SPELLS_IGNORED).copied().unwrap_or(0.0);
        self.target = if self.rollback {
            (lateness - FREELY_GUESSED_TICS).clamp(0.0, MAX_ROLLBACK_DELAY_TICS)
        } else {
            (lateness + MARGIN_TICS).min(Profile::MAX_INPUT_DELAY.into())
        };
    }
}
