//! A game with no network: one pilot, and a history of it for saving and recording.

use anyhow::Result;
use serde_json::json;
use ticlock_demos::{Recorder, Recording};
use ticlock_netplay::Pilot;
use ticlock_sim::{Game, Seat, Settings, TicCommand};

use crate::files::GameFiles;
use crate::output::Verdict;
use crate::recording::{self, RecordPlan};
use crate::saves::Saved;

pub struct SoloGame {
    /// Whether the pilot is a bot, and not the keyboard.
    pub is_bot: bool,
    /// Stop after this many more tics.
    pub tics_left: Option<u32>,
    /// Whether to print figures at the end.
    pub prints_json: bool,
    files: GameFiles,
    game: Game,
    pilot: Box<dyn Pilot>,
    recorder: Recorder,
}

impl SoloGame {
    pub fn new(files: GameFiles, settings: Settings, pilot: Box<dyn Pilot>) -> Result<Self> {
        let game = Game::new(files.content.clone(), settings)?;
        let recording = Recording::new(settings, settings.console);
        Ok(Self::resume(Saved { files, game, recording }, pilot))
    }

    pub fn resume(Saved { files, game, recording }: Saved, pilot: Box<dyn Pilot>) -> Self {
        Self {
            is_bot: false,
            tics_left: None,
            prints_json: false,
            files,
            game,
            pilot,
            recorder: Recorder::new(recording),
        }
    }

    /// Writes the game to a file as it is played, from its very first tic.
    pub fn record(&mut self, plan: RecordPlan) -> Result<()> {
        self.recorder = plan.start_or_warn(self.noted()?);
        Ok(())
    }

    /// Hashing the files takes a moment, so it waits until the hashes are needed.
    fn noted(&self) -> Result<Recording> {
        Ok(self.files.provenance()?.stamp(self.recorder.recording().clone()))
    }

    /// Runs a tic. Returns `false`, and does nothing, once there are none left.
    pub fn step(&mut self) -> Result<bool> {
        match &mut self.tics_left {
            Some(0) => return Ok(false),
            Some(left) => *left -= 1,
            None => {}
        }
        // Anybody else in a resumed game stands still, which keeps its recording a vanilla one.
        let mut commands = self
            .game
            .state()
            .players
            .each_ref()
            .map(|player| player.present.then(TicCommand::default));
        commands[self.seat()] =
            Some(self.pilot.command(&self.game, self.seat(), self.game.state().tic));
        self.game.tick(&commands)?;
        self.recorder
            .record(&commands, &self.game)
            .unwrap_or_else(|fault| recording::warn_once(&fault));
        Ok(true)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn files(&self) -> &GameFiles {
        &self.files
    }

    pub fn seat(&self) -> Seat {
        self.recorder.recording().viewpoint
    }

    /// The game so far, to save.
    pub fn history(&mut self) -> Result<Recording> {
        self.recorder.finish(&self.game).unwrap_or_else(|fault| recording::warn_once(&fault));
        self.noted()
    }

    pub fn finish(&mut self) -> Result<Verdict> {
        let fault = self.recorder.finish(&self.game).err();
        recording::report(&self.recorder, fault);
        if std::mem::take(&mut self.prints_json) {
            let (tics, checksum) = (self.game.state().tic, self.game.checksum());
            say!("{}", json!({ "tics": tics, "checksum": format!("{checksum:08x}") }))?;
        }
        Ok(Verdict::Passed)
    }
}
