//! From the name that the user gave to a recording that is ready to play.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ticlock_demos::{Playback, Recording};
use ticlock_wad_tools::{Name, SearchPath, archive};

use crate::cli::DemoArgs;
use crate::files::{GameFiles, Purpose};
use crate::output::{Verdict, clock};

/// A recording, read but not yet started.
pub struct Demo {
    pub name: String,
    pub recording: Recording,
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
    pub fn read(args: &DemoArgs) -> Result<Self> {
        let (name, bytes, origin) = match find_file(&args.demo) {
            Some(path) => {
                (path.display().to_string(), archive::read(&path, "lmp")?.bytes, Origin::File(path))
            }
            None => read_lump(args)?,
        };
        let mut recording =
            Recording::parse(&bytes).with_context(|| format!("cannot play {name}"))?;
        recording.settings.netgame |= args.solo_net;
        recording.settings.time_limit = args.time_limit.or(recording.settings.time_limit);
        Ok(Self { name, recording, origin })
    }

    /// Finds its files and loads its first level.
    pub fn load(self, args: &DemoArgs) -> Result<Loaded> {
        let Self { name, recording, origin } = self;
        recording.warnings.iter().for_each(|warning| note!("warning: {name}: {warning}"));
        let files = match origin {
            Origin::Lump(files) => files,
            Origin::File(path) => GameFiles::for_recording(
                &args.files,
                &recording.files,
                recording.embedded_patches,
                path.parent(),
            )?,
        };
        let wrong_files = files.differences_from(&recording.files)?;
        wrong_files.iter().for_each(|difference| note!("warning: {name}: {difference}"));
        let playback = Playback::new(recording, files.content.clone(), args.files.game_version)
            .with_context(|| {
                format!("cannot play {name} on {}", files.content.wads().iwad().name())
            })?;
        Ok(Loaded { name, playback, files, wrong_files })
    }
}

impl Loaded {
    pub fn open(args: &DemoArgs) -> Result<Self> {
        Demo::read(args)?.load(args)
    }

    /// Refuses a tic that the recording does not have.
    pub fn check_tic(&self, tic: u32) -> Result<()> {
        match self.playback.recording().script.len().checked_sub(1) {
            Some(last) if tic <= last => Ok(()),
            Some(last) => bail!("{} has no tic {tic}; its tics are 0 to {last}", self.name),
            None => bail!("{} has no tics at all", self.name),
        }
    }

    /// Whether it has played as it was recorded, so far. If not, it says so.
    pub fn verdict(&self) -> Verdict {
        let divergence = self.playback.divergence();
        if let Some(stretch) = divergence {
            let (first, last) = (stretch.first_tic, stretch.last_tic);
            note!(
                "{}: out of sync between tics {first} and {last} ({}); it was altered, or needs other files",
                self.name,
                clock(last)
            );
        }
        Verdict::passed_if(divergence.is_none() && self.wrong_files.is_empty())
    }
}

fn find_file(name: &Path) -> Option<PathBuf> {
    let search = SearchPath::from_system();
    let with_extension =
        |extension| PathBuf::from_iter([[name.as_os_str(), extension].join(".".as_ref())]);
    [name.to_owned(), with_extension("lmp".as_ref()), with_extension("tlm".as_ref())]
        .into_iter()
        .find_map(|name| search.find(name).ok())
}

fn read_lump(args: &DemoArgs) -> Result<(String, Vec<u8>, Origin)> {
    let name = args.demo.display().to_string();
    if name.is_empty() || name.len() > 8 || name.contains(['.', '/', '\\']) {
        bail!("cannot find the recording {name}; check its name and folder");
    }
    let (files, lump) = (GameFiles::from_args(&args.files, Purpose::Campaign)?, Name::new(&name));
    let wads = files.content.wads();
    if !wads.contains(lump) {
        bail!(
            "{name} is neither a file nor a lump of {}; check its name, or name its WAD with --file",
            wads.iwad().name()
        );
    }
    Ok((lump.to_string(), wads.read(lump)?, Origin::Lump(files)))
}
