use std::fs::{File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use ticlock_sim::{EventKind, Game, Seat, Settings, TICS_PER_SECOND, TicCommands};

use crate::trace::TraceLine;
use crate::{ChatLine, Checkpoint, DemoError, EditKind, Recording, lmp, match_file};

const MATCH_EXTENSION: &str = "tlm";
const MAX_SIBLINGS: u32 = 1000;

/// Whether a file that exists may be replaced. An empty one always may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Refuse with [`DemoError::Exists`].
    Never,
    /// Replace it.
    Always,
}

/// Builds a [`Recording`] as a game is played, and keeps its file whole to the last second.
///
/// A file named `.tlm` is a match file, and any other is a `.lmp`. When something happens that a
/// `.lmp` cannot hold, that file ends there, and a match file of the whole game starts beside it.
#[derive(Debug)]
#[doc(alias = "G_RecordDemo")]
pub struct Recorder {
    recording: Recording,
    sink: Option<Sink>,
    paths: Vec<PathBuf>,
    /// The file that should have been opened, and why it was not.
    unopened: Option<(PathBuf, io::ErrorKind)>,
    not_vanilla: Option<&'static str>,
}

#[derive(Debug)]
struct Sink {
    file: File,
    layout: Layout,
}

#[derive(Debug)]
enum Layout {
    /// The end marker and footer follow `tics` tics at `ending_at`, and move along as it grows.
    Lmp {
        version: u8,
        tics: u32,
        ending_at: u64,
    },
    Match(Box<match_file::Written>),
}

impl Recorder {
    /// Goes on from `recording`, which may already have tics, in memory only.
    pub fn new(recording: Recording) -> Self {
        Self { recording, sink: None, paths: Vec::new(), unopened: None, not_vanilla: None }
    }

    /// Writes the recording to `path` from now on.
    pub fn write_to(&mut self, path: &Path, overwrite: Overwrite) -> Result<(), DemoError> {
        let settings = &self.recording.settings;
        let fits_lmp = lmp::check_settings(settings).and_then(|()| {
            self.recording.script.iter().try_for_each(|tic| lmp::check_tic(settings, &tic))
        });
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case(MATCH_EXTENSION)) {
            self.open(path.to_owned(), overwrite, Layout::Match(Box::default()))
        } else if let Err(DemoError::NotVanilla(what)) = fits_lmp {
            self.not_vanilla = Some(what);
            // Leave to replace was given for `path`, and for no other file.
            self.open(free_sibling(path), Overwrite::Never, Layout::Match(Box::default()))
        } else {
            let version = lmp::version_for(&self.recording, lmp::DOOM_1_9);
            self.open(path.to_owned(), overwrite, Layout::Lmp { version, tics: 0, ending_at: 0 })
        }
    }

    fn open(
        &mut self,
        path: PathBuf,
        overwrite: Overwrite,
        layout: Layout,
    ) -> Result<(), DemoError> {
        let opened = OpenOptions::new()
            .write(true)
            .create(true)
            .truncate(overwrite == Overwrite::Always)
            .open(&path);
        let why_not =
            opened.as_ref().map_or_else(io::Error::kind, |_| io::ErrorKind::AlreadyExists);
        self.unopened = Some((path.clone(), why_not));
        let file = opened.map_err(|cause| DemoError::Write { path: path.clone(), cause })?;
        if file.metadata().is_ok_and(|file| file.len() > 0) {
            return Err(DemoError::Exists(path));
        }
        (self.sink, self.unopened) = (Some(Sink { file, layout }), None);
        self.paths.push(path);
        self.flush()
    }

    /// Adds the tic that `game` has just run with `commands`.
    ///
    /// If the file cannot be written, the tic is still kept, and each second reports the failure
    /// until the file has caught up.
    #[doc(alias = "G_WriteDemoTiccmd")]
    pub fn record(&mut self, commands: &TicCommands, game: &Game) -> Result<(), DemoError> {
        let switched = self.fit_layout_to(commands);
        self.recording.script.push(commands);
        for event in game.events() {
            if let EventKind::Entering(entry) = &event.kind {
                self.recording.entries.push((**entry).clone());
            }
        }
        if self.recording.script.len().is_multiple_of(TICS_PER_SECOND) {
            self.finish(game)?;
        }
        switched
    }

    /// Adds tics from `first` on that were not run here, so have no checkpoints. Where they differ
    /// from those already recorded, those and all after them are dropped. A gap adds nothing.
    ///
    /// The file is brought up to date by the next [`Recorder::finish`].
    pub fn backfill(
        &mut self,
        first: u32,
        tics: impl IntoIterator<Item = TicCommands>,
    ) -> Result<(), DemoError> {
        let mut outcome = Ok(());
        for (tic, commands) in (first..).zip(tics) {
            if tic > self.recording.script.len() || self.recording.script.get(tic) == Some(commands)
            {
                continue;
            }
            self.truncate(tic);
            outcome = outcome.and(self.fit_layout_to(&commands));
            self.recording.script.push(&commands);
        }
        outcome
    }

    /// Drops every tic from `tics` on, because the match went another way.
    pub fn truncate(&mut self, tics: u32) {
        if tics >= self.recording.script.len() {
            return;
        }
        self.recording.truncate(tics);
        match self.sink.as_mut().map(|sink| &mut sink.layout) {
            Some(Layout::Lmp { tics, ending_at, .. }) => (*tics, *ending_at) = (0, 0),
            Some(Layout::Match(written)) => written.undo(&self.recording),
            None => {}
        }
    }

    /// Notes that `kind` was done before the next tic. To rewind, [`Recorder::truncate`] first.
    pub fn mark(&mut self, kind: EditKind) {
        self.recording.mark(kind);
    }

    fn fit_layout_to(&mut self, commands: &TicCommands) -> Result<(), DemoError> {
        let Some(Sink { layout: layout @ Layout::Lmp { .. }, .. }) = &mut self.sink else {
            return Ok(());
        };
        if lmp::check_tic(&self.recording.settings, commands).is_err() {
            let ended = self.flush();
            self.sink = None;
            let sibling = free_sibling(self.paths.last().map_or(Path::new(""), PathBuf::as_path));
            return self.open(sibling, Overwrite::Never, Layout::Match(Box::default())).and(ended);
        }
        if matches!(layout, Layout::Lmp { version: lmp::DOOM_1_9, .. })
            && lmp::needs_longtics(commands)
        {
            *layout = Layout::Lmp { version: lmp::LONGTICS, tics: 0, ending_at: 0 };
        }
        Ok(())
    }

    /// Adds a checkpoint for the last tic and brings the file up to date. Recording may go on.
    pub fn finish(&mut self, game: &Game) -> Result<(), DemoError> {
        let recording = &mut self.recording;
        if let Some(tic) = recording.script.len().checked_sub(1)
            && game.state().tic == recording.script.len()
            && recording.checkpoints.last().is_none_or(|last| last.tic < tic)
        {
            recording.checkpoints.push(Checkpoint { tic, crc: TraceLine::of(game.state()).crc() });
        }
        self.flush()
    }

    /// Brings the file up to date, without a checkpoint.
    pub fn flush(&mut self) -> Result<(), DemoError> {
        if let Some((path, why)) = &self.unopened {
            return Err(DemoError::Write { path: path.clone(), cause: (*why).into() });
        }
        let written = self.sink.as_mut().map_or(Ok(()), |sink| sink.catch_up(&self.recording));
        written.map_err(|cause| DemoError::Write {
            path: self.paths.last().cloned().unwrap_or_default(),
            cause,
        })
    }

    /// The recording so far.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// Drops the checkpoints from `tic` on, because this copy of the game had gone wrong by then.
    pub fn distrust_since(&mut self, tic: u32) {
        self.recording.checkpoints.retain(|checkpoint| checkpoint.tic < tic);
        if let Some(Sink { layout: Layout::Match(written), .. }) = &mut self.sink {
            written.keep_checkpoints(self.recording.checkpoints.len());
        }
    }

    /// Changes who is there at the first tic, which must then be recorded again.
    pub fn set_founders(&mut self, settings: &Settings) {
        let ours = &mut self.recording.settings;
        if ours.present != settings.present {
            (ours.present, ours.extra_seats) = (settings.present, settings.extra_seats);
            self.truncate(0);
        }
    }

    /// Notes who sits in a seat.
    pub fn name_seat(&mut self, seat: Seat, name: &str) {
        self.recording.names[seat] = Some(name.to_owned());
    }

    /// Notes who that is, as a network match knows them.
    pub fn identify_seat(&mut self, seat: Seat, id: [u8; 8]) {
        self.recording.player_ids[seat] = Some(id);
    }

    /// Notes what somebody has just said. Only a match file stores it.
    pub fn chat(&mut self, name: &str, text: &str) {
        let tic = self.recording.script.len();
        self.recording.chat.push(ChatLine { tic, name: name.into(), text: text.into() });
    }

    /// What a `.lmp` could not hold, if one was asked for and only a match file was started.
    pub fn why_no_lmp(&self) -> Option<&'static str> {
        self.not_vanilla
    }

    /// The files written, oldest first. The last has the whole game.
    pub fn paths(&self) -> &[PathBuf] {
        &self.paths
    }
}

/// An unused name for a match file beside `lmp`.
fn free_sibling(lmp: &Path) -> PathBuf {
    let numbered =
        (2..MAX_SIBLINGS).map(|number| lmp.with_extension(format!("{number}.{MATCH_EXTENSION}")));
    let plain = lmp.with_extension(MATCH_EXTENSION);
    std::iter::once(plain.clone()).chain(numbered).find(|path| !path.exists()).unwrap_or(plain)
}

impl Sink {
    fn catch_up(&mut self, recording: &Recording) -> io::Result<()> {
        match &mut self.layout {
            Layout::Lmp { version, tics, ending_at } => {
                let mut bytes = Vec::new();
                if *ending_at == 0 {
                    bytes.extend(lmp::header(recording, *version));
                }
                for commands in (*tics..).map_while(|tic| recording.script.get(tic)) {
                    lmp::write_tic(&mut bytes, &commands, *version);
                }
                let grown_to = *ending_at + bytes.len() as u64;
                lmp::write_ending(&mut bytes, recording);
                self.file.seek(SeekFrom::Start(*ending_at))?;
                self.file.write_all(&bytes)?;
                // It is shorter than before if tics were dropped. A device has no length to set.
                _ = self.file.set_len(*ending_at + bytes.len() as u64);
                (*tics, *ending_at) = (recording.script.len(), grown_to);
            }
            Layout::Match(written) => {
                let mut next = written.clone();
                let end = self.file.stream_position()?;
                // Half a chunk would hide all that follows it, so a failed write is gone over again.
                if let Err(error) = self.file.write_all(&next.catch_up(recording)) {
                    self.file.seek(SeekFrom::Start(end))?;
                    return Err(error);
                }
                *written = next;
            }
        }
        Ok(())
    }
}
