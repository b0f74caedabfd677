//! The last few seconds of a level, as whole states.

use std::collections::VecDeque;
use std::sync::Arc;

use ticlock_sim::{Phase, Seat, State, TICS_PER_SECOND};

const LENGTH_TICS: u32 = 4 * TICS_PER_SECOND;

/// Oldest first. Clips share its frames, so taking one copies nothing.
#[derive(Default)]
pub(super) struct History(VecDeque<Arc<State>>);

/// Some frames in order, in each of which `killer` has a body. There is at least one.
#[derive(Clone)]
pub(super) struct Clip {
    pub killer: Seat,
    frames: Vec<Arc<State>>,
    /// The last frame stands still until this tic.
    end_tic: u32,
}

impl History {
    pub fn record(&mut self, state: &State) {
        if state.phase != Phase::Level {
            return;
        }
        let is_superseded = |frame: &Arc<State>| {
            let (then, now) = (&frame.level, &state.level);
            frame.tic >= state.tic || then.map != now.map || then.time > now.time
        };
        // A frame that is dropped lends its memory to the new one.
        let mut spare = None;
        while self.0.back().is_some_and(is_superseded) {
            spare = self.0.pop_back();
        }
        while self.0.front().is_some_and(|frame| state.tic - frame.tic > LENGTH_TICS) {
            spare = self.0.pop_front();
        }
        let reused = spare.and_then(|mut frame| {
            Arc::get_mut(&mut frame)?.clone_from(state);
            Some(frame)
        });
        self.0.push_back(reused.unwrap_or_else(|| Arc::new(state.clone())));
    }

    /// The newest frame from before `tic`.
    pub fn before(&self, tic: u32) -> Option<&State> {
        self.0.iter().rfind(|frame| frame.tic < tic).map(Arc::as_ref)
    }

    /// What it has of the `length` tics up to `end_tic`.
    pub fn clip(&self, killer: Seat, end_tic: u32, length: u32) -> Option<Clip> {
        let tics = end_tic.saturating_sub(length)..=end_tic;
        let fits = |frame: &&Arc<State>| tics.contains(&frame.tic) && frame.body(killer).is_some();
        let frames = Vec::from_iter(self.0.iter().filter(fits).cloned());
        (!frames.is_empty()).then_some(Clip { killer, frames, end_tic })
    }
}

impl Clip {
    /// The frame to show `tics` after its start, and how far things have moved toward that frame.
    pub fn frame(&self, tics: f32) -> Option<(&State, f32)> {
        let tic = self.frames[0].tic.saturating_add(tics as u32);
        match self.frames.iter().find(|frame| frame.tic >= tic) {
            Some(frame) => Some((frame, tics.fract())),
            None => Some((self.frames.last().filter(|_| tic <= self.end_tic)?, 1.0)),
        }
    }
}
