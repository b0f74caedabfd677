use std::sync::Arc;

use ticlock_sim::{Content, Game, GameError, GameVersion};

use crate::Recording;
use crate::trace::TraceLine;

/// A recording being played.
#[derive(Clone, Debug)]
pub struct Playback {
    recording: Arc<Recording>,
    game: Game,
    divergence: Option<Divergence>,
}

/// The stretch in which a playback stopped matching its recording's checkpoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first tic that may be wrong: the one after the last good checkpoint.
    pub first_tic: u32,
    /// The tic of the first checkpoint that failed.
    pub last_tic: u32,
}

impl Playback {
    /// Loads the recording's first level. `version` overrides the one that it names or implies.
    pub fn new(
        recording: impl Into<Arc<Recording>>,
        content: Arc<Content>,
        version: Option<GameVersion>,
    ) -> Result<Self, GameError> {
        let recording = recording.into();
        let settings = recording.settings_for(content.wads().iwad_kind(), version);
        Ok(Self { game: Game::new(content, settings)?, recording, divergence: None })
    }

    /// Runs the next tic. Returns `false`, and does nothing, once there are none left.
    pub fn step(&mut self) -> Result<bool, GameError> {
        let tic = self.game.state().tic;
        let Some(commands) = self.recording.script.get(tic) else { return Ok(false) };
        self.game.tick(&commands)?;
        let checkpoints = &self.recording.checkpoints;
        if self.divergence.is_none()
            && let Ok(index) = checkpoints.binary_search_by_key(&tic, |checkpoint| checkpoint.tic)
            && checkpoints[index].crc != TraceLine::of(self.game.state()).crc()
        {
            let first_tic =
                checkpoints[..index].last().map_or(0, |good| good.tic.saturating_add(1));
            self.divergence = Some(Divergence { first_tic, last_tic: tic });
        }
        Ok(true)
    }

    /// Goes to the end as quickly as it can, skipping to the last level if the recording says what
    /// was carried into it. This is how a saved game is loaded.
    pub fn run_to_end(&mut self) -> Result<(), GameError> {
        let ahead = self.game.state().tic..self.recording.script.len();
        if let Some(entry) =
            self.recording.entries.iter().rfind(|entry| ahead.contains(&entry.tic()))
        {
            self.game =
                Game::enter(self.game.content().clone(), self.game.state().settings, entry)?;
        }
        while self.step()? {}
        Ok(())
    }

    /// The game so far.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game so far, to play on from.
    pub fn into_game(self) -> Game {
        self.game
    }

    /// What is being played.
    pub fn recording(&self) -> &Arc<Recording> {
        &self.recording
    }

    /// Where the game first failed a checkpoint, if it has.
    pub fn divergence(&self) -> Option<Divergence> {
        self.divergence
    }
}
