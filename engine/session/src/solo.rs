//! A game with no network: one pilot, and a history of it for saving, recording and rewinding.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use ticlock_demos::seek::Rewinder;
use ticlock_demos::timer::Splits;
use ticlock_demos::{DemoError, EditKind, Playback, Recorder, Recording, SeenLines};
use ticlock_files::{GameFiles, Saved};
use ticlock_netplay::Pilot;
use ticlock_sim::{Game, Phase, Seat, Settings, Skill, TicCommand, TicCommands};
use ticlock_wad_tools::MapName;

use crate::event::Event;
use crate::recording::{self, FirstFault, RecordPlan};

/// A game for one, which its owner steps. Each restart is another attempt, with a file of its own.
pub struct SoloGame {
    /// Whether the pilot is a bot, and not the keyboard.
    pub is_bot: bool,
    /// Stop after this many more tics.
    pub tics_left: Option<u32>,
    pilot: Box<dyn Pilot>,
    attempt: Attempt,
    /// Where attempts are recorded, and where they start from.
    series: Option<(RecordPlan, Saved)>,
    /// The splits of earlier attempts with the same files and skill.
    earlier: Vec<Splits>,
    /// Keyframes cost time, so they are made only where they can be used.
    rewinds: bool,
    events: Vec<Event>,
}

struct Attempt {
    files: GameFiles,
    game: Game,
    recorder: Recorder,
    first_fault: FirstFault,
    /// A save does not hold these, so after one they are found only when they are wanted.
    splits: Option<Splits>,
    rewinder: Rewinder,
    /// The tics that were taken back, the earliest last.
    undone: Vec<TicCommands>,
    /// What helped with the last tic.
    aid: Option<EditKind>,
}

impl Attempt {
    fn new(Saved { files, game, recording }: Saved) -> Self {
        Self {
            files,
            game,
            splits: recording.script.is_empty().then(Splits::default),
            recorder: Recorder::new(recording),
            first_fault: FirstFault::default(),
            rewinder: Rewinder::default(),
            undone: Vec::new(),
            aid: None,
        }
    }

    fn find_splits(&self) -> Result<Splits> {
        let (state, content) = (self.game.state(), self.game.content().clone());
        let this_level = if state.phase == Phase::Level { state.level.time } else { 0 };
        let mut playback = Playback::new(self.recorder.recording().clone(), content, None)?;
        let mut splits = Splits::default();
        while playback.game().state().tic + this_level < state.tic && playback.step()? {
            splits.watch(playback.game());
        }
        Ok(splits)
    }
}

fn fresh(files: GameFiles, settings: Settings) -> Result<Saved> {
    let game = Game::new(files.content.clone(), settings)?;
    Ok(Saved { files, game, recording: Recording::new(settings, settings.console) })
}

/// Playing.
impl SoloGame {
    /// A new game.
    pub fn new(files: GameFiles, settings: Settings, pilot: Box<dyn Pilot>) -> Result<Self> {
        Ok(Self::resume(fresh(files, settings)?, pilot))
    }

    /// A game that goes on from a saved one.
    pub fn resume(saved: Saved, pilot: Box<dyn Pilot>) -> Self {
        Self {
            is_bot: false,
            tics_left: None,
            pilot,
            attempt: Attempt::new(saved),
            series: None,
            earlier: Vec::new(),
            rewinds: false,
            events: Vec::new(),
        }
    }

    /// Writes the game to a file as it is played, from its very first tic.
    pub fn record(&mut self, plan: RecordPlan) -> Result<()> {
        let (files, game) = (self.files().clone(), self.game().clone());
        let start = Saved { files, game, recording: self.noted()? };
        self.attempt.recorder = Recorder::new(start.recording.clone());
        self.series = Some((plan, start));
        self.start_file();
        Ok(())
    }

    fn start_file(&mut self) {
        if let Some((plan, _)) = &self.series {
            let started = plan.clone().start(&mut self.attempt.recorder);
            self.warn_if_failed(started);
        }
    }

    fn warn_if_failed(&mut self, written: Result<(), DemoError>) {
        self.events.extend(written.err().and_then(|fault| self.attempt.first_fault.warning(fault)));
    }

    /// Hashing the files takes a moment, so it waits until the hashes are needed.
    fn noted(&self) -> Result<Recording> {
        Ok(self.files().provenance()?.stamp(self.recording().clone()))
    }

    /// Runs a tic. Returns `false`, and does nothing, once there are none left.
    pub fn step(&mut self) -> Result<bool> {
        self.step_with(None)
    }

    /// The same, noting in the recording what helped with it, if anything did.
    pub fn step_with(&mut self, aid: Option<EditKind>) -> Result<bool> {
        match &mut self.tics_left {
            Some(0) => return Ok(false),
            Some(left) => *left -= 1,
            None => {}
        }
        let (game, seat) = (&self.attempt.game, self.seat());
        // Anybody else in a resumed game stands still, which keeps its recording a vanilla one.
        let players = game.state().players.each_ref();
        let mut commands = players.map(|player| player.present.then(TicCommand::default));
        commands[seat] = Some(self.pilot.command(game, seat, game.state().tic));
        self.attempt.undone.clear();
        self.run(&commands, aid).map(|()| true)
    }

    fn run(&mut self, commands: &TicCommands, aid: Option<EditKind>) -> Result<()> {
        let attempt = &mut self.attempt;
        let goes_on = std::mem::replace(&mut attempt.aid, aid) == aid;
        if let Some(kind) = aid.filter(|_| !goes_on) {
            attempt.recorder.mark(kind);
        }
        attempt.game.tick(commands)?;
        if let Some(splits) = &mut attempt.splits {
            splits.watch(&attempt.game);
        }
        if self.rewinds {
            attempt.rewinder.watch(&attempt.game);
        }
        let written = attempt.recorder.record(commands, &attempt.game);
        self.warn_if_failed(written);
        Ok(())
    }

    /// Gives a bot's game to a person.
    pub fn hand_to(&mut self, pilot: Box<dyn Pilot>) {
        (self.pilot, self.is_bot) = (pilot, false);
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.attempt.game
    }

    /// What it is played with.
    pub fn files(&self) -> &GameFiles {
        &self.attempt.files
    }

    fn recording(&self) -> &Recording {
        self.attempt.recorder.recording()
    }

    /// The pilot's seat.
    pub fn seat(&self) -> Seat {
        self.recording().viewpoint
    }

    /// The automap of the save that it goes on from.
    pub fn seen_lines(&self) -> Option<&SeenLines> {
        self.recording().seen_lines.as_ref()
    }

    /// The game so far, to save.
    pub fn history(&mut self) -> Result<Recording> {
        let written = self.attempt.recorder.finish(&self.attempt.game);
        self.warn_if_failed(written);
        self.noted()
    }

    /// Finishes any recording.
    pub fn finish(&mut self) {
        let fault = self.attempt.recorder.finish(&self.attempt.game).err();
        self.events.extend(recording::report(&self.attempt.recorder, fault));
    }

    /// The news of its recording since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}

/// Attempts.
impl SoloGame {
    /// The number in this attempt's file name, if attempts are recorded.
    pub fn attempt(&self) -> Option<u32> {
        self.series.as_ref().map(|(plan, _)| plan.number())
    }

    /// The file that is being written.
    pub fn path(&self) -> Option<&Path> {
        self.attempt.recorder.paths().last().map(AsRef::as_ref)
    }

    /// Makes [`SoloGame::splits`] whole. After a load, that means playing the earlier levels.
    pub fn find_splits(&mut self) -> Result<()> {
        if self.attempt.splits.is_none() {
            self.attempt.splits = Some(self.attempt.find_splits()?);
        }
        Ok(())
    }

    /// Takes its splits from those of a run that began as it did, which saves finding them.
    pub fn set_splits(&mut self, mut splits: Splits) {
        splits.truncate(self.game().state().tic);
        self.attempt.splits = Some(splits);
    }

    /// This attempt's splits, if they are known, and those of earlier ones.
    pub fn splits(&self) -> (Option<&Splits>, &[Splits]) {
        (self.attempt.splits.as_ref(), &self.earlier)
    }

    /// Starts again: from where the recording began, or with none from this level's start.
    pub fn restart(&mut self) -> Result<()> {
        let start = match &self.series {
            Some((_, start)) => start.clone(),
            None => {
                let mut settings = self.recording().settings;
                settings.map = self.game().state().level.map;
                fresh(self.files().clone(), settings)?
            }
        };
        self.next_attempt(start)
    }

    /// Makes this and later attempts start at another level or skill, with the same files.
    pub fn restart_at(&mut self, map: MapName, skill: Skill) -> Result<()> {
        let mut settings = self.recording().settings;
        if settings.players().count() > 1 {
            let options = settings.options;
            settings = Settings::new(settings.version, map);
            settings.options = options;
        }
        (settings.map, settings.skill) = (map, skill);
        let start = fresh(self.files().clone(), settings)?;
        if let Some((_, old)) = &mut self.series {
            *old = start.clone();
        }
        self.next_attempt(start)
    }

    /// Goes on from a save, as another attempt. Where rewinding is allowed and the save is of this
    /// attempt's past, it is that instead.
    pub fn load(&mut self, saved: Saved) -> Result<()> {
        if self.rewinds && self.has_passed(&saved) {
            self.rewind(self.recording().script.len() - saved.recording.script.len())
        } else {
            self.next_attempt(saved)
        }
    }

    /// Whether this attempt began with all the tics of `saved`.
    fn has_passed(&self, saved: &Saved) -> bool {
        let (ours, theirs) = (self.recording(), &saved.recording);
        Arc::ptr_eq(&saved.files.content, &self.files().content)
            && (theirs.settings, theirs.viewpoint) == (ours.settings, ours.viewpoint)
            && theirs.script.iter().eq(ours.script.iter().take(theirs.script.len() as usize))
    }

    fn next_attempt(&mut self, mut start: Saved) -> Result<()> {
        if self.series.is_some() {
            start.recording = start.files.provenance()?.stamp(start.recording);
        }
        self.finish();
        let is_comparable = Arc::ptr_eq(&start.files.content, &self.files().content)
            && start.recording.settings.skill == self.recording().settings.skill;
        let shared = self.attempt.splits.clone().filter(|_| self.has_passed(&start));
        let last = std::mem::replace(&mut self.attempt, Attempt::new(start));
        shared.into_iter().for_each(|splits| self.set_splits(splits));
        self.earlier.extend(last.splits.filter(|splits| !splits.all().is_empty()));
        self.earlier.retain(|_| is_comparable);
        self.start_file();
        Ok(())
    }
}

/// Recording again.
impl SoloGame {
    /// Keeps what makes rewinding quick, from now on.
    pub fn allow_rewinding(&mut self) {
        self.rewinds = true;
    }

    /// Takes back so many tics, or all that there are, from the game and from its file.
    pub fn rewind(&mut self, tics: u32) -> Result<()> {
        let Attempt { game, recorder, splits, rewinder, undone, aid, .. } = &mut self.attempt;
        let (recording, now) = (recorder.recording(), game.state().tic);
        let position = now.saturating_sub(tics);
        if position == now {
            return Ok(());
        }
        *game = rewinder.rewind(game, recording, position)?;
        undone.extend((position..now).rev().filter_map(|tic| recording.script.get(tic)));
        splits.iter_mut().for_each(|splits| splits.truncate(position));
        recorder.truncate(position);
        recorder.mark(EditKind::Rewound);
        aid.take_if(|aid| recorder.recording().edits.iter().all(|edit| edit.kind != *aid));
        let written = recorder.flush();
        self.warn_if_failed(written);
        Ok(())
    }

    /// Runs the tic that was last taken back, as it was. Returns `false` if there is none.
    pub fn redo(&mut self) -> Result<bool> {
        let Some(commands) = self.attempt.undone.pop() else { return Ok(false) };
        self.run(&commands, Some(EditKind::Stepped)).map(|()| true)
    }
}
