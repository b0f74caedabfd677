//! Going back in a game that is still being played.

use std::collections::VecDeque;

use ticlock_sim::{Game, GameError};

use super::keyframes::{CLOSEST_INTERVAL, Keyframe};
use crate::Recording;

const BUDGET_BYTES: usize = 64_000_000;

/// Keyframes of a game's recent past. To go back further, it plays from a level's start.
#[derive(Debug, Default)]
pub struct Rewinder {
    /// In order.
    frames: VecDeque<Keyframe>,
    bytes: usize,
}

impl Rewinder {
    /// Takes in the tic that `game` has just run.
    pub fn watch(&mut self, game: &Game) {
        if !game.state().tic.is_multiple_of(CLOSEST_INTERVAL) {
            return;
        }
        let frame = Keyframe::of(game.state());
        self.bytes += frame.bytes();
        self.frames.push_back(frame);
        while self.bytes > BUDGET_BYTES
            && let Some(oldest) = self.frames.pop_front()
        {
            self.bytes -= oldest.bytes();
        }
    }

    /// `game` as it was when `position` tics of its `recording` had run. All later is forgotten.
    pub fn rewind(
        &mut self,
        game: &Game,
        recording: &Recording,
        position: u32,
    ) -> Result<Game, GameError> {
        self.frames.truncate(self.frames.partition_point(|frame| frame.position <= position));
        self.bytes = self.frames.iter().map(Keyframe::bytes).sum();
        let (content, settings) = (game.content(), recording.settings);
        let entry = recording.entries.iter().rfind(|entry| entry.tic() < position);
        let mut past = match (self.frames.back(), entry) {
            (Some(frame), _) => frame.restore(content)?,
            (None, Some(entry)) => Game::enter(content.clone(), settings, entry)?,
            (None, None) => Game::new(content.clone(), settings)?,
        };
        for commands in (past.state().tic..position).map_while(|tic| recording.script.get(tic)) {
            past.tick(&commands)?;
            self.watch(&past);
        }
        Ok(past)
    }
}
