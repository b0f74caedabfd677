//! From the name that the user gave to a recording that is ready to play.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ticlock_demos::{Divergence, Moment, Playback, Recording, clock, table};
use ticlock_files::{Folders, GameFiles, Purpose};
use ticlock_wad_tools::{Name, SearchPath, archive};

use crate::cli::{DemoArgs, FileArgs, PlaybackArgs};
use crate::files;
use crate::output::Verdict;

/// A recording, read but not yet started.
pub struct Demo {
    pub name: String,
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
pub struct Loaded {
    pub name: String,
    pub playback: Playback,
    pub files: GameFiles,
    /// How the files differ from those that it was recorded with.
    pub wrong_files: Vec<String>,
}

impl Demo {
    /// As in Doom, the name may leave off `.lmp`, and may be that of a lump.
    pub fn read(name: &Path, args: &PlaybackArgs) -> Result<Self> {
        let (name, mut bytes, origin) = match find_file(name) {
            Some(path) => {
                (path.display().to_string(), archive::read(&path, "lmp")?.bytes, Origin::File(path))
            }
            None => read_lump(name, &args.files)?,
        };
        let unplayable = || format!("cannot play {name}");
        if table::is_table(&bytes) {
            bytes = table::to_lmp(&bytes).with_context(|| format!("cannot read {name}"))?;
        }
        let mut recording = Recording::parse(&bytes).with_context(unplayable)?;
        recording.settings.netgame |= args.solo_net;
        recording.settings.time_limit = args.time_limit.or(recording.settings.time_limit);
        Ok(Self { name, recording, bytes, origin })
    }

    /// Finds its files and loads its first level.
    pub fn load(self, args: &FileArgs) -> Result<Loaded> {
        let Self { name, recording, origin, .. } = self;
        let files = match origin {
            Origin::Lump(files) => files,
            Origin::File(path) => files::warned(|warnings| {
                GameFiles::for_recording(
                    &recording,
                    &path,
                    &args.choice(),
                    &Folders::of_user(),
                    warnings,
                )
            })?,
        };
        let wrong_files = files.differences_from(&recording.files)?;
        let playback = Playback::new(recording, files.content.clone(), args.game_version)
            .with_context(|| {
                let causes = String::from_iter(wrong_files.iter().map(|it| format!(" ({it})")));
                format!("cannot play {name} on {}{causes}", files.content.wads().iwad().name())
            })?;
        Ok(Loaded { name, playback, files, wrong_files })
    }
}

impl Loaded {
    /// Reads and loads it, and prints its warnings.
    pub fn open(args: &DemoArgs) -> Result<Self> {
        let loaded = Self::open_quietly(&args.demo, &args.playback)?;
        loaded.warn();
        Ok(loaded)
    }

    pub fn open_quietly(name: &Path, args: &PlaybackArgs) -> Result<Self> {
        Demo::read(name, args)?.load(&args.files)
    }

    pub fn warn(&self) {
        let warnings = self.playback.recording().warnings.iter().chain(&self.wrong_files);
        warnings.for_each(|warning| note!("warning: {}: {warning}", self.name));
    }

    pub fn tics(&self) -> u32 {
        self.playback.recording().script.len()
    }

    /// The tic of a moment, which may be past the end. Call it before playing.
    pub fn locate(&self, moment: Moment) -> Result<u32> {
        let tic = moment.locate(&self.playback)?;
        tic.with_context(|| {
            format!("{} never reaches {moment}; `demo verify` lists its levels", self.name)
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

    /// Whether it has played as it was recorded, so far. If not, it says so.
    pub fn verdict(&self) -> Verdict {
        self.verdict_given(self.playback.divergence())
    }

    /// The same, for a divergence that a copy of the playback found.
    pub fn verdict_given(&self, divergence: Option<Divergence>) -> Verdict {
        divergence.inspect(|&stretch| note!("{}: {}", self.name, out_of_sync(stretch)));
        Verdict::passed_if(divergence.is_none() && self.wrong_files.is_empty())
    }
}

pub fn out_of_sync(Divergence { first_tic, last_tic, .. }: Divergence) -> String {
    let time = clock(last_tic);
    format!(
        "out of sync between tics {first_tic} and {last_tic} ({time}); it was altered, or needs other files"
    )
}

fn find_file(name: &Path) -> Option<PathBuf> {
    let search = SearchPath::from_system();
    let with_extension =
        |extension| PathBuf::from_iter([[name.as_os_str(), extension].join(".".as_ref())]);
    [name.to_owned(), with_extension("lmp".as_ref()), with_extension("tlm".as_ref())]
        .into_iter()
        .find_map(|name| search.find(name).ok())
}

fn read_lump(name: &Path, args: &FileArgs) -> Result<(String, Vec<u8>, Origin)> {
    let name = name.display().to_string();
    if name.is_empty() || name.len() > 8 || name.contains(['.', '/', '\\']) {
        bail!("cannot find the recording {name}; check its name and folder");
    }
    let (files, lump) = (files::load(args, Purpose::Campaign)?, Name::new(&name));
    let wads = files.content.wads();
    if !wads.contains(lump) {
        bail!(
            "{name} is neither a file nor a lump of {}; check its name, or name its WAD with --file",
            wads.iwad().name()
        );
    }
    Ok((lump.to_string(), wads.read(lump)?, Origin::Lump(files)))
}
