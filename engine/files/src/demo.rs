//! From the name that the user gave to a recording that is ready to play.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ticlock_demos::{Playback, Recording, When, clock, table};
use ticlock_wad_tools::{Name, archive};

use crate::{FileChoice, Folders, GameFiles, Purpose, Warning};

/// A recording, read but not yet started.
pub struct Demo {
    /// What to call it in messages.
    pub name: String,
    /// Its settings and commands.
    pub recording: Recording,
    /// The `.lmp` or match file, as it is stored.
    pub bytes: Vec<u8>,
    origin: Origin,
}

enum Origin {
    File(PathBuf),
    Lump(GameFiles),
}

/// A recording, loaded with its files.
pub struct LoadedDemo {
    /// What to call it in messages.
    pub name: String,
    /// The game, which starts before its first tic.
    pub playback: Playback,
    /// What it is played with.
    pub files: GameFiles,
    /// How the files differ from those that it was recorded with.
    pub wrong_files: Vec<String>,
}

impl Demo {
    /// As in Doom, the name may leave off `.lmp`, and may be that of a lump.
    pub fn read(
        name: &Path,
        choice: &FileChoice,
        folders: &Folders,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let (name, mut bytes, origin) = match find_file(name, folders) {
            Some(path) => {
                (path.display().to_string(), archive::read(&path, "lmp")?.bytes, Origin::File(path))
            }
            None => read_lump(name, choice, folders, warnings)?,
        };
        let unplayable = || format!("cannot play {name}");
        if table::is_table(&bytes) {
            bytes = table::to_lmp(&bytes).with_context(|| format!("cannot read {name}"))?;
        }
        let recording = Recording::parse(&bytes).with_context(unplayable)?;
        Ok(Self { name, recording, bytes, origin })
    }

    /// Finds its files and loads its first level.
    pub fn load(
        self,
        choice: &FileChoice,
        folders: &Folders,
        warnings: &mut Vec<Warning>,
    ) -> Result<LoadedDemo> {
        let Self { name, recording, origin, .. } = self;
        let files = match origin {
            Origin::Lump(files) => files,
            Origin::File(path) => {
                GameFiles::for_recording(&recording, &path, choice, folders, warnings)?
            }
        };
        let wrong_files = files.differences_from(&recording.files)?;
        let playback = Playback::new(recording, files.content.clone(), choice.version)
            .with_context(|| {
                let causes = String::from_iter(wrong_files.iter().map(|it| format!(" ({it})")));
                format!("cannot play {name} on {}{causes}", files.content.wads().iwad().name())
            })?;
        Ok(LoadedDemo { name, playback, files, wrong_files })
    }
}

impl LoadedDemo {
    /// How many it has.
    pub fn tics(&self) -> u32 {
        self.playback.recording().script.len()
    }

    /// The tic of a moment, which may be past the end. Call it before playing.
    pub fn locate(&self, when: When) -> Result<u32> {
        when.locate(&self.playback)?.with_context(|| {
            let level = when.level().map(|map| map.to_string()).unwrap_or_default();
            format!("{} never reaches {level}; `demo verify` lists its levels", self.name)
        })
    }

    /// Refuses a tic that the recording does not have.
    pub fn check_tic(&self, tic: u32) -> Result<()> {
        match self.tics().checked_sub(1) {
            Some(last) if tic <= last => Ok(()),
            Some(last) => {
                bail!("{} has no tic {tic}; its tics are 0 to {last} ({})", self.name, clock(last))
            }
            None => bail!("{} has no tics at all", self.name),
        }
    }
}

fn find_file(name: &Path, folders: &Folders) -> Option<PathBuf> {
    let with_extension =
        |extension| PathBuf::from_iter([[name.as_os_str(), extension].join(".".as_ref())]);
    [name.to_owned(), with_extension("lmp".as_ref()), with_extension("tlm".as_ref())]
        .into_iter()
        .find_map(|name| folders.search.find(name).ok())
}

fn read_lump(
    name: &Path,
    choice: &FileChoice,
    folders: &Folders,
    warnings: &mut Vec<Warning>,
) -> Result<(String, Vec<u8>, Origin)> {
    let name = name.display().to_string();
    if name.is_empty() || name.len() > 8 || name.contains(['.', '/', '\\']) {
        bail!("cannot find the recording {name}; check its name and folder");
    }
    let (files, lump) =
        (GameFiles::load(choice, folders, Purpose::Campaign, warnings)?, Name::new(&name));
    let wads = files.content.wads();
    if !wads.contains(lump) {
        bail!(
            "{name} is neither a file nor a lump of {}; check its name, or name its WAD with --file",
            wads.iwad().name()
        );
    }
    Ok((lump.to_string(), wads.read(lump)?, Origin::Lump(files)))
}
