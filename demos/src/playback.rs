use std::sync::Arc;

use ticlock_sim::{Content, EventKind, Game, GameError, GameVersion};

use crate::trace::TraceLine;
use crate::{Checkpoint, Recording};

/// A recording being played.
#[derive(Clone, Debug)]
#[doc(alias = "G_DoPlayDemo")]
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
    #[doc(alias = "G_ReadDemoTiccmd")]
    pub fn step(&mut self) -> Result<bool, GameError> {
        let tic = self.game.state().tic;
        let Some(commands) = self.recording.script.get(tic) else { return Ok(false) };
        self.game.tick(&commands)?;
        self.divergence = self.divergence.or_else(|| self.failed_checkpoint(tic));
        Ok(true)
    }

    /// Checks the state after `tic`. A checkpoint beyond the last tic shows that tics were cut out.
    fn failed_checkpoint(&self, tic: u32) -> Option<Divergence> {
        let Recording { checkpoints, script, .. } = &*self.recording;
        let is_last = tic + 1 == script.len();
        let first_due = checkpoints.partition_point(|each| each.tic < tic);
        let mut due = checkpoints[first_due..].iter().take_while(|each| each.tic == tic || is_last);
        let reached = || Checkpoint { tic, crc: TraceLine::of(self.game.state()).crc() };
        let failed = first_due + due.position(|&each| each != reached())?;
        let first_tic = checkpoints[..failed].last().map_or(0, |good| good.tic.saturating_add(1));
        Some(Divergence { first_tic, last_tic: checkpoints[failed].tic })
    }

    /// As [`Playback::step`], but in a fresh engine that is given only what a snapshot holds, or at
    /// a level's start only what a saved game does. It is slow, and must change nothing: it proves
    /// that seeking, rollback and saving lose no state.
    pub fn step_from_snapshot(&mut self) -> Result<bool, GameError> {
        let (content, settings) = (self.game.content().clone(), self.game.state().settings);
        self.game = Game::from_bytes(content.clone(), &self.game.state().to_bytes())?;
        if !self.step()? {
            return Ok(false);
        }
        let entry = self.game.events().iter().find_map(|event| match &event.kind {
            EventKind::Entering(entry) => Some(entry),
            _ => None,
        });
        let Some(entry) = entry else { return Ok(true) };
        self.game = Game::enter(content, settings, entry)?;
        self.step()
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

    pub(crate) fn game_mut(&mut self) -> &mut Game {
        &mut self.game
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
