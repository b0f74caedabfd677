//! A peer's copy of the game, and its recording. A guest has none until it has the host's files.

use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use ticlock_demos::{DemoError, Recorder, clock};
use ticlock_files::{Folders, GameFiles, Warning, disk};
use ticlock_net::{PlayerInfo, Seat, Tic};
use ticlock_netplay::{MatchSetup, NetGame, Pilot};

use crate::event::Event;
use crate::recording::{self, FirstFault, RecordPlan};
use crate::tally::{SessionPilot, TallyRules};

/// What the game is made from, besides its files.
pub struct GameOptions {
    pub pilot: Box<dyn Pilot>,
    pub record: Option<RecordPlan>,
    /// With these, the game's history is kept even with no file to put it in, so that it can be saved.
    pub folders: Option<Folders>,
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
    pilot: SessionPilot,
    record: Option<RecordPlan>,
    folders: Option<Folders>,
    inject_desync: Option<Tic>,
    loaded: Option<Loaded>,
    names: [String; ticlock_net::MAX_SEATS],
    first_fault: FirstFault,
}

impl LocalGame {
    pub fn new(GameOptions { pilot, record, folders, inject_desync }: GameOptions) -> Self {
        Self {
            pilot: SessionPilot::new(pilot),
            record,
            folders,
            inject_desync,
            loaded: None,
            names: Default::default(),
            first_fault: FirstFault::default(),
        }
    }

    pub fn load(&mut self, files: GameFiles, setup: MatchSetup) -> Result<()> {
        let prepared = self.prepare(files, setup)?;
        self.install(prepared);
        Ok(())
    }

    /// Loads a game without disturbing the one that is played.
    pub fn prepare(&self, files: GameFiles, setup: MatchSetup) -> Result<Loaded> {
        let mut game = NetGame::new(files.content.clone(), &setup, Box::new(self.pilot.clone()))?;
        let (report_fault, start_fault) = mpsc::channel();
        if self.record.is_some() || self.folders.is_some() {
            let (provenance, record) = (files.provenance()?, self.record.clone());
            game.record_with(move |recording| {
                let mut recorder = Recorder::new(provenance.stamp(recording));
                if let Some(Err(fault)) = record.map(|plan| plan.start(&mut recorder)) {
                    _ = report_fault.send(fault);
                }
                recorder
            });
        }
        if let Some(tic) = self.inject_desync {
            game.inject_desync_at(tic);
        }
        Ok(Loaded { game, files, setup, start_fault })
    }

    pub fn install(&mut self, prepared: Loaded) {
        self.pilot.new_game();
        (self.loaded, self.names) = (Some(prepared), Default::default());
    }

    /// Finishes any recording, and says where it is.
    pub fn unload(&mut self) -> Option<Event> {
        let report = self.stop_recording();
        (self.loaded, self.first_fault) = (None, FirstFault::default());
        report
    }

    pub fn set_tally_rules(&self, rules: TallyRules) {
        self.pilot.set_rules(rules);
    }

    pub fn folders(&self) -> Folders {
        self.folders.clone().unwrap_or_else(Folders::of_user)
    }

    /// Of whoever last sat in each seat.
    pub fn names(&self) -> &[String] {
        &self.names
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
            game.note_player(player);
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
        let (is_whole, recorder) = (game.is_recording_whole(), game.stop_recording());
        let fault = game.take_recording_fault();
        if self.record.is_some() && !is_whole {
            let text =
                "the recording is not whole, as the match ended before its past had been fetched";
            return Some(Event::Warning(Warning::Other(text.into())));
        }
        recording::report(&recorder?, fault)
    }

    /// Keeps what was played here, now that the other side of a split has won.
    pub fn keep_branch(&mut self, since: Tic, until: Tic) -> Option<Event> {
        let path = self.folders.as_ref()?.unused_name("played-apart", "tlm");
        let file = self.recorder()?.recording().to_match_file();
        let length = clock(until.since(since));
        Some(match disk::write_atomically(&path, &file) {
            Ok(()) => Event::Notice(format!(
                "The others' game goes on. The {length} that you played apart is kept in {}.",
                path.display()
            )),
            Err(error) => Event::Warning(Warning::Other(format!("{error:#}"))),
        })
    }
}
