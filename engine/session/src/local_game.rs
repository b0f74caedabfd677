//! A peer's copy of the game, and its recording. A guest has none until it has the host's files.

use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use ticlock_demos::{DemoError, Recorder};
use ticlock_files::GameFiles;
use ticlock_net::{PlayerInfo, Seat, Tic};
use ticlock_netplay::{MatchSetup, NetGame, Pilot, seat_of};

use crate::event::Event;
use crate::recording::{self, FirstFault, RecordPlan};

/// What the game is made from, besides its files.
pub struct GameOptions {
    pub pilot: Box<dyn Pilot>,
    pub record: Option<RecordPlan>,
    /// Keep the game's history even with no file to put it in, so that it can be saved.
    pub saveable: bool,
    pub inject_desync: Option<Tic>,
}

pub struct Loaded {
    pub game: NetGame,
    pub files: GameFiles,
    pub setup: MatchSetup,
    /// The recording's file is started at the first tic, from inside the game.
    start_fault: Receiver<DemoError>,
}

pub struct LocalGame {
    options: Option<GameOptions>,
    loaded: Option<Loaded>,
    names: [String; ticlock_net::MAX_SEATS],
    /// The user asked for a recording, and has not been told that it has ended.
    owes_recording: bool,
    first_fault: FirstFault,
}

impl LocalGame {
    pub fn new(options: GameOptions) -> Self {
        Self {
            owes_recording: options.record.is_some(),
            options: Some(options),
            loaded: None,
            names: Default::default(),
            first_fault: FirstFault::default(),
        }
    }

    /// Only the first call does anything.
    pub fn load(&mut self, files: GameFiles, setup: MatchSetup) -> Result<()> {
        let Some(GameOptions { pilot, record, saveable, inject_desync }) = self.options.take()
        else {
            return Ok(());
        };
        let mut game = NetGame::new(files.content.clone(), &setup, pilot)?;
        let (report_fault, start_fault) = mpsc::channel();
        if record.is_some() || saveable {
            let provenance = files.provenance()?;
            game.record_with(move |recording| {
                let mut recorder = Recorder::new(provenance.stamp(recording));
                if let Some(Err(fault)) = record.map(|plan| plan.start(&mut recorder)) {
                    _ = report_fault.send(fault);
                }
                recorder
            });
        }
        if let Some(tic) = inject_desync {
            game.inject_desync_at(tic);
        }
        self.loaded = Some(Loaded { game, files, setup, start_fault });
        Ok(())
    }

    pub fn loaded(&self) -> Option<&Loaded> {
        self.loaded.as_ref()
    }

    pub fn game(&mut self) -> Option<&mut NetGame> {
        Some(&mut self.loaded.as_mut()?.game)
    }

    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.game()?.recorder()
    }

    /// Of whoever last sat in `seat`.
    pub fn name(&self, seat: Seat) -> String {
        self.names[seat].clone()
    }

    pub fn note_name(&mut self, player: &PlayerInfo) {
        self.names[player.seat].clone_from(&player.name);
        if let Some(game) = self.game() {
            game.name_seat(seat_of(player.seat), &player.name);
        }
    }

    pub fn recording_warning(&mut self) -> Option<Event> {
        let Loaded { game, start_fault, .. } = self.loaded.as_mut()?;
        let fault = start_fault.try_recv().ok().or(game.take_recording_fault());
        self.first_fault.warning(fault?)
    }

    /// Finishes any recording, and says where it is.
    pub fn stop_recording(&mut self) -> Option<Event> {
        let game = self.game()?;
        let recorder = game.stop_recording()?;
        recording::report(&recorder, game.take_recording_fault())
    }

    /// Whether the user asked for a recording. It says so once.
    pub fn take_owed_recording(&mut self) -> bool {
        std::mem::take(&mut self.owes_recording)
    }
}
