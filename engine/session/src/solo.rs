//! A game with no network: one pilot, and a history of it for saving and recording.

use anyhow::Result;
use ticlock_demos::{DemoError, Recorder, Recording, SeenLines};
use ticlock_files::{GameFiles, Saved};
use ticlock_netplay::Pilot;
use ticlock_sim::{Game, Seat, Settings, TicCommand};

use crate::event::Event;
use crate::recording::{self, FirstFault, RecordPlan};

/// A game for one, which its owner steps.
pub struct SoloGame {
    /// Whether the pilot is a bot, and not the keyboard.
    pub is_bot: bool,
    /// Stop after this many more tics.
    pub tics_left: Option<u32>,
    files: GameFiles,
    game: Game,
    pilot: Box<dyn Pilot>,
    recorder: Recorder,
    first_fault: FirstFault,
    events: Vec<Event>,
}

impl SoloGame {
    /// A new game.
    pub fn new(files: GameFiles, settings: Settings, pilot: Box<dyn Pilot>) -> Result<Self> {
        let game = Game::new(files.content.clone(), settings)?;
        let recording = Recording::new(settings, settings.console);
        Ok(Self::resume(Saved { files, game, recording }, pilot))
    }

    /// A game that goes on from a saved one.
    pub fn resume(Saved { files, game, recording }: Saved, pilot: Box<dyn Pilot>) -> Self {
        Self {
            is_bot: false,
            tics_left: None,
            files,
            game,
            pilot,
            recorder: Recorder::new(recording),
            first_fault: FirstFault::default(),
            events: Vec::new(),
        }
    }

    /// Writes the game to a file as it is played, from its very first tic.
    pub fn record(&mut self, plan: RecordPlan) -> Result<()> {
        self.recorder = Recorder::new(self.noted()?);
        let started = plan.start(&mut self.recorder);
        self.warn_if_failed(started);
        Ok(())
    }

    fn warn_if_failed(&mut self, written: Result<(), DemoError>) {
        self.events.extend(written.err().and_then(|fault| self.first_fault.warning(fault)));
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
        let written = self.recorder.record(&commands, &self.game);
        self.warn_if_failed(written);
        Ok(true)
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What it is played with.
    pub fn files(&self) -> &GameFiles {
        &self.files
    }

    /// The pilot's seat.
    pub fn seat(&self) -> Seat {
        self.recorder.recording().viewpoint
    }

    /// The automap of the save that it goes on from.
    pub fn seen_lines(&self) -> Option<&SeenLines> {
        self.recorder.recording().seen_lines.as_ref()
    }

    /// The game so far, to save.
    pub fn history(&mut self) -> Result<Recording> {
        let written = self.recorder.finish(&self.game);
        self.warn_if_failed(written);
        self.noted()
    }

    /// Finishes any recording.
    pub fn finish(&mut self) {
        let fault = self.recorder.finish(&self.game).err();
        self.events.extend(recording::report(&self.recorder, fault));
    }

    /// The news of its recording since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}
