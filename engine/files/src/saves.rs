//! Saved games. Each is a match file, so loading one is playing it back.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ticlock_demos::{EditKind, Playback, Recording};
use ticlock_sim::Game;
use ticlock_wad_tools::archive;

use crate::choice::FileChoice;
use crate::disk;
use crate::folders::Folders;
use crate::game_files::GameFiles;
use crate::warning::Warning;

/// A place for a saved game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// From 0.
    Numbered(usize),
    /// The quick-save key's.
    Quick,
}

/// A user's saved games.
pub struct Saves {
    folder: Option<PathBuf>,
}

impl Saves {
    /// How many numbered slots there are.
    pub const SLOTS: usize = 8;

    /// Those kept in `folders`.
    pub fn new(folders: &Folders) -> Self {
        Self { folder: folders.saves().map(Path::to_owned) }
    }

    /// A slot's file, which may not exist.
    pub fn path(&self, slot: Slot) -> Result<PathBuf> {
        let folder = self
            .folder
            .as_ref()
            .context("there is no folder for saved games; name one with --save-dir")?;
        Ok(folder.join(match slot {
            Slot::Numbered(index) => format!("slot{}.tlm", index + 1),
            Slot::Quick => "quick.tlm".to_owned(),
        }))
    }

    /// The file that the user means by a slot's number, `quick`, or a path.
    pub fn path_named(&self, name: &Path) -> Result<PathBuf> {
        match name.to_str().map(|name| (name, name.parse())) {
            Some(("quick", _)) => self.path(Slot::Quick),
            Some((_, Ok(number @ 1..=Self::SLOTS))) => self.path(Slot::Numbered(number - 1)),
            _ => Ok(name.to_owned()),
        }
    }

    /// What is in each numbered slot. One that cannot be read still shows as taken.
    pub fn titles(&self) -> Vec<Option<String>> {
        let title = |path: PathBuf| {
            read(&path).map_or("(unreadable)".to_owned(), |saved| saved.title.unwrap_or_default())
        };
        let paths = (0..Self::SLOTS).map(|index| self.path(Slot::Numbered(index)).ok());
        paths.map(|path| path.filter(|path| path.exists()).map(title)).collect()
    }

    /// Replaces what is in a slot.
    pub fn write(&self, slot: Slot, history: &Recording) -> Result<()> {
        disk::write_atomically(&self.path(slot)?, &history.to_match_file())
    }
}

fn read(path: &Path) -> Result<Recording> {
    ensure!(path.exists(), "there is no saved game at {}", path.display());
    Recording::parse(&archive::read(path, "lmp")?.bytes)
        .with_context(|| format!("cannot load {}", path.display()))
}

/// A game, and how it got to where it is.
#[derive(Clone)]
pub struct Saved {
    /// What it is played with.
    pub files: GameFiles,
    /// Where it has got to.
    pub game: Game,
    /// Every tic so far.
    pub recording: Recording,
}

impl Saved {
    /// Loads it with the `loaded` files if it was saved with those, or else finds its own.
    pub fn open(
        path: &Path,
        loaded: &GameFiles,
        folders: &Folders,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let recording = read(path)?;
        let fits = loaded.differences_from(&recording.files)?.is_empty()
            && recording.embedded_patches.is_none_or(|applied| applied == loaded.patching.embedded)
            && recording.dialect == loaded.patching.dialect
            && recording.settings.version.is_vanilla() == loaded.version.is_vanilla();
        if fits {
            Self::replay(path, recording, loaded.clone(), warnings)
        } else {
            let folders = folders.preferring(loaded.folders());
            Self::open_with(path, &loaded.later_choice(), &folders, warnings)
        }
    }

    /// Loads it with the files that the user chose, and any others that it names.
    pub fn open_with(
        path: &Path,
        choice: &FileChoice,
        folders: &Folders,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let recording = read(path)?;
        let files = GameFiles::for_recording(&recording, path, choice, folders, warnings)?;
        if let Some(difference) = files.differences_from(&recording.files)?.first() {
            bail!("cannot load {}: {difference}", path.display());
        }
        Self::replay(path, recording, files, warnings)
    }

    /// How many a match that goes on from it is for, unless the user says.
    pub fn usual_players(&self) -> usize {
        self.game.state().present_players().count().max(2)
    }

    fn replay(
        path: &Path,
        mut recording: Recording,
        files: GameFiles,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let located = |warning| Warning::Other(format!("{}: {warning}", path.display()));
        warnings.extend(recording.warnings.iter().map(located));
        recording
            .settle(files.content.wads().iwad_kind(), recording.version().or(Some(files.version)));
        let mut playback = Playback::new(recording.clone(), files.content.clone(), None)?;
        playback.run_to_end()?;
        ensure!(
            playback.divergence().is_none(),
            "cannot load {}: it was altered, or needs other files",
            path.display()
        );
        let is_save = recording.title.take().is_some();
        recording.mark(if is_save { EditKind::Loaded } else { EditKind::TakenOver });
        Ok(Self { files, game: playback.into_game(), recording })
    }
}
