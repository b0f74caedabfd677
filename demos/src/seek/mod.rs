//! Going to any tic of a recording quickly, in a bounded amount of memory.
//!
//! An [`Indexer`] plays the recording once, on a thread of the caller's, and leaves keyframes in an
//! [`Index`]. A [`Seeker`] restores the last keyframe before the tic it wants, and plays on from
//! there. It works from the start: where the index has not reached, it just has further to play.

mod index;
mod keyframes;
mod rewind;

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use ticlock_sim::{Game, GameError};

use crate::{Divergence, Playback, Recording};
pub use index::{Index, Indexer, Mark, MarkKind};
#[doc(hidden)]
pub use rewind::Rewinder;

/// The memory for keyframes unless another amount is asked for.
pub const DEFAULT_BUDGET_BYTES: usize = 256_000_000;

/// A playback that can go to any position. A position is a count of tics run.
#[derive(Debug)]
pub struct Seeker {
    playback: Playback,
    index: Arc<Mutex<Index>>,
}

impl Seeker {
    /// A seeker for a `playback` that has not yet run, and the indexer that will make it quick.
    pub fn new(playback: Playback, budget_bytes: usize) -> (Self, Indexer) {
        let index = Arc::new(Mutex::new(Index::new(&playback, budget_bytes)));
        let indexer = Indexer::new(playback.clone(), &index);
        (Self { playback, index }, indexer)
    }

    /// The game at the present position.
    pub fn game(&self) -> &Game {
        self.playback.game()
    }

    /// What is being played.
    pub fn recording(&self) -> &Arc<Recording> {
        self.playback.recording()
    }

    /// What is known so far. The indexer waits while the guard lives.
    pub fn index(&self) -> MutexGuard<'_, Index> {
        index::lock(&self.index)
    }

    /// Where the game first fails a checkpoint, once that is found. It outlives the seeker.
    pub fn divergence(&self) -> Arc<OnceLock<Divergence>> {
        self.index().divergence.clone()
    }

    /// How many tics have run.
    pub fn position(&self) -> u32 {
        self.game().state().tic
    }

    /// Runs the next tic. Returns `false` at the [end](Index::end).
    pub fn step(&mut self) -> Result<bool, GameError> {
        let from = self.position();
        if from >= self.index().end() {
            return Ok(false);
        }
        if let Err(fault) = self.playback.step() {
            self.index().end_at(from, fault);
            // A game that has failed must not be used again.
            self.restore_keyframe(from)?;
            return self.seek(from).map(|()| false);
        }
        // At full speed this can overtake the indexer.
        if let Some(stretch) = self.playback.divergence() {
            self.index().note_divergence(stretch);
        }
        Ok(true)
    }

    /// Goes to `position`, or to the end if that comes first.
    pub fn seek(&mut self, position: u32) -> Result<(), GameError> {
        self.seek_while(position, || true).map(drop)
    }

    /// Goes toward `position` for as long as `has_time` says, and returns whether it arrived.
    pub fn seek_while(
        &mut self,
        position: u32,
        mut has_time: impl FnMut() -> bool,
    ) -> Result<bool, GameError> {
        let keyframe = self.index().keyframe_before(position).position;
        if !(keyframe..=position).contains(&self.position()) {
            self.restore_keyframe(position)?;
        }
        while self.position() < position && self.step()? {
            if !has_time() {
                return Ok(self.position() == position);
            }
        }
        Ok(true)
    }

    fn restore_keyframe(&mut self, position: u32) -> Result<(), GameError> {
        let keyframe = self.index().keyframe_before(position).clone();
        *self.playback.game_mut() = keyframe.restore(self.game().content())?;
        Ok(())
    }

    /// The recording up to the present position, marked as taken over there.
    pub fn recording_so_far(&self) -> Recording {
        let (game, index) = (self.game(), self.index());
        let mut recording = Recording::clone(self.recording());
        recording.settle(game.content().wads().iwad_kind(), Some(game.state().settings.version));
        recording.entries = index.entries().to_vec();
        recording.truncate(self.position());
        recording.mark(crate::EditKind::TakenOver);
        // The game goes on from the state that is here, whatever state the original had.
        if let Some(stretch) = index.divergence.get() {
            recording.checkpoints.retain(|checkpoint| checkpoint.tic < stretch.first_tic);
        }
        recording.recorded_by = Some(crate::recording::THIS_PROGRAM.to_owned());
        (recording.title, recording.warnings) = (None, Vec::new());
        recording
    }
}
