//! Checking, with no network, that the game can be rolled back.

use std::collections::VecDeque;

use ticlock_demos::Playback;
use ticlock_demos::compare::{Difference, differences};
use ticlock_sim::{Game, GameError, State};

/// Rolls back after every tic of a recording, reruns, and compares with the first pass.
///
/// The rerun happens in a second game, so anything that affects play but lives outside the state
/// shows up as a difference.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SyncTest {
    /// How many tics to go back each time.
    pub depth: u32,
    /// Flips a bit in the rerun of this tic, to show what a failure looks like.
    pub flip_at: Option<u32>,
}

/// What a [`SyncTest`] found.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct SyncReport {
    /// Tics played.
    pub tics: u32,
    /// Tics run again.
    pub tics_rerun: u64,
    /// The first rerun that came out differently.
    pub mismatch: Option<Mismatch>,
}

/// A tic that gave two results.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// The tic after which the states differ.
    pub tic: u32,
    /// The tic that the rerun started from.
    pub rolled_back_to: u32,
    /// The first pass's values, then the rerun's.
    pub differences: Vec<Difference>,
}

impl SyncTest {
    const MAX_DIFFERENCES: usize = 20;

    /// A test that goes back `depth` tics, or at least one.
    pub fn new(depth: u32) -> Self {
        Self { depth: depth.max(1), flip_at: None }
    }

    /// Plays to the end, or to the first mismatch.
    pub fn run(&self, playback: &mut Playback) -> Result<SyncReport, GameError> {
        let mut report = SyncReport::default();
        let mut rerun = playback.game().clone();
        let mut history = VecDeque::from([playback.game().state().clone()]);
        while report.mismatch.is_none() && playback.step()? {
            let state = playback.game().state();
            if history.len() > self.depth as usize {
                // The oldest lends its memory to the newest.
                history[0].clone_from(state);
                history.rotate_left(1);
            } else {
                history.push_back(state.clone());
            }
            report.tics += 1;
            report.tics_rerun += history.len() as u64 - 1;
            report.mismatch = self.rerun(&mut rerun, &history, playback)?;
        }
        Ok(report)
    }

    fn rerun(
        &self,
        game: &mut Game,
        history: &VecDeque<State>,
        playback: &Playback,
    ) -> Result<Option<Mismatch>, GameError> {
        let rolled_back_to = history[0].tic;
        game.restore(&history[0])?;
        for (tic, expected) in (rolled_back_to..).zip(history.iter().skip(1)) {
            game.tick(&playback.recording().script.get(tic).unwrap_or_default())?;
            if self.flip_at == Some(tic) {
                game.inject_desync();
            }
            if game.state() != expected {
                let differences = differences(expected, game.state(), Self::MAX_DIFFERENCES);
                return Ok(Some(Mismatch { tic, rolled_back_to, differences }));
            }
        }
        Ok(None)
    }
}
