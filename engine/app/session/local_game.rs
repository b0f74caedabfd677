//! A peer's copy of the game, and its recording. A guest has none until it has the host's files.

use anyhow::Result;
use ticlock_demos::Recorder;
use ticlock_net::Tic;
use ticlock_netplay::{MatchSetup, NetGame, Pilot};

use crate::files::GameFiles;
use crate::recording::{self, RecordPlan};

/// What the game is made from, besides its files.
pub struct Ingredients {
    pub pilot: Box<dyn Pilot>,
    pub record: Option<RecordPlan>,
    /// Keep the game's history even with no file to put it in, so that it can be saved.
    pub saveable: bool,
    pub inject_desync: Option<Tic>,
}

pub struct LocalGame {
    ingredients: Option<Ingredients>,
    game: Option<NetGame>,
    /// The user asked for a recording, and has not been told that it has ended.
    owes_recording: bool,
}

impl LocalGame {
    pub fn new(ingredients: Ingredients) -> Self {
        let owes_recording = ingredients.record.is_some();
        Self { ingredients: Some(ingredients), game: None, owes_recording }
    }

    /// Only the first call does anything.
    pub fn load(&mut self, files: &GameFiles, setup: &MatchSetup) -> Result<()> {
        let Some(Ingredients { pilot, record, saveable, inject_desync }) = self.ingredients.take()
        else {
            return Ok(());
        };
        let mut game = NetGame::new(files.content.clone(), setup, pilot)?;
        if record.is_some() || saveable {
            let provenance = files.provenance()?;
            game.record_with(move |recording| match record {
                Some(plan) => plan.start_or_warn(provenance.stamp(recording)),
                None => Recorder::new(provenance.stamp(recording)),
            });
        }
        if let Some(tic) = inject_desync {
            game.inject_desync_at(tic);
        }
        self.game = Some(game);
        Ok(())
    }

    pub fn loaded(&mut self) -> Option<&mut NetGame> {
        self.game.as_mut()
    }

    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.loaded()?.recorder()
    }

    pub fn warn_if_recording_fails(&mut self) {
        if let Some(fault) = self.loaded().and_then(NetGame::take_recording_fault) {
            recording::warn_once(&fault);
        }
    }

    /// Finishes any recording, and says where it is. Returns whether the user had asked for one.
    pub fn stop_recording(&mut self) -> bool {
        if let Some(game) = &mut self.game
            && let Some(recorder) = game.stop_recording()
        {
            recording::report(&recorder, game.take_recording_fault());
        }
        std::mem::take(&mut self.owes_recording)
    }
}
