//! From the name that the user gave to a recording that is ready to play.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ticlock_demos::report::{DemoText, Sources};
use ticlock_demos::{
    DemoError, Format, Outline, Playback, Recording, When, clock, table, tracked_table,
};
use ticlock_wad_tools::{Name, archive};

use crate::extensions;
use crate::{FileChoice, Folders, GameFiles, Purpose, Warning};

/// A recording, read but not yet started.
pub struct Demo {
    /// What to call it in messages.
    pub name: String,
    /// Its settings and commands.
    pub recording: Recording,
    /// The `.lmp` or match file, as it is stored.
    pub bytes: Vec<u8>,
    pub(crate) origin: Origin,
}

pub(crate) enum Origin {
    /// `member` is its name inside the file, if that is a zip.
    File {
        path: PathBuf,
        member: Option<String>,
    },
    Lump(GameFiles),
}

/// What an error from [`Demo::read`] holds if the file was found, but was refused.
#[derive(Debug)]
pub struct Unplayable {
    name: String,
    /// What its header and footer say, if its format is known.
    pub outline: Option<Outline>,
}

impl std::fmt::Display for Unplayable {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "cannot play {}", self.name)
    }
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
    pub(crate) missing_files: Vec<String>,
    pub(crate) is_iwad_guessed: bool,
    pub(crate) text: Option<DemoText>,
}

impl Demo {
    /// As in Doom, the name may leave off `.lmp`, and may be that of a lump. It may also be a zip's,
    /// or lead into one as into a folder.
    pub fn read(
        name: &Path,
        choice: &FileChoice,
        folders: &Folders,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let Some(path) = find_file(name, folders) else {
            if let Some((zip, member)) = find_member(name)? {
                return Self::of_member(name.display().to_string(), zip, member);
            }
            let (name, bytes, origin) = read_lump(name, choice, folders, warnings)?;
            return Self::parse(name, bytes, origin);
        };
        let name = path.display().to_string();
        if !archive::is_zip(&path) {
            let bytes = archive::read(&path, "lmp")?.bytes;
            return Self::parse(name, bytes, Origin::File { path, member: None });
        }
        let mut members = archive::unpack(&path, &extensions::DEMOS)?;
        match &members[..] {
            [] => bail!("{name} holds no .lmp file"),
            [_] => Self::of_member(name, &path, members.remove(0)),
            [first, ..] => bail!(
                "{name} holds {} recordings; name one, as in {}",
                members.len(),
                path.join(&first.name).display()
            ),
        }
    }

    /// A `.lmp` that nothing has changed keeps its own bytes, another port's footer included.
    pub fn to_lmp(&self, warnings: &mut Vec<Warning>) -> Result<Vec<u8>> {
        let Self { name, recording, bytes, .. } = self;
        if recording.format != Format::Match && Recording::parse(bytes)? == *recording {
            return Ok(bytes.clone());
        }
        if !recording.chat.is_empty() {
            let text = "the chat is left out, as only a match file can hold it";
            warnings.push(Warning::Other(text.into()));
        }
        match recording.to_lmp() {
            // Its own message has a remedy, which is for one who is about to record.
            Err(DemoError::NotVanilla(what)) => {
                let mut start = recording.clone();
                start.truncate(1);
                let cut = if start.to_lmp().is_ok() { "--until can cut it short, or " } else { "" };
                bail!("cannot convert {name}: a .lmp cannot hold {what}; {cut}keep it as a .tlm")
            }
            other => other.with_context(|| format!("cannot convert {name}")),
        }
    }

    pub(crate) fn of_member(name: String, zip: &Path, member: archive::Member) -> Result<Self> {
        let origin = Origin::File { path: zip.to_owned(), member: Some(member.name) };
        Self::parse(name, member.bytes, origin)
    }

    fn parse(name: String, mut bytes: Vec<u8>, origin: Origin) -> Result<Self> {
        if table::is_table(&bytes) {
            bytes = tracked_table::to_lmp(&bytes).with_context(|| format!("cannot read {name}"))?;
        }
        Ok(Self { recording: read_recording(&name, &bytes)?, name, bytes, origin })
    }
}

pub(crate) fn read_recording(name: &str, bytes: &[u8]) -> Result<Recording> {
    Recording::parse(bytes).map_err(|error| {
        let context = Unplayable { name: name.to_owned(), outline: Outline::of(bytes, &error) };
        anyhow::Error::new(error).context(context)
    })
}

impl LoadedDemo {
    /// Where it and its files came from, for a report.
    pub fn sources(&self) -> Result<Sources> {
        Ok(Sources {
            name: self.name.clone(),
            files: self.files.notes()?,
            wrong_files: self.wrong_files.clone(),
            missing_files: self.missing_files.clone(),
            is_iwad_guessed: self.is_iwad_guessed,
            text: self.text.clone(),
        })
    }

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

/// The zip and the recording in it, for a name such as `runs.zip/map01.lmp`.
fn find_member(name: &Path) -> Result<Option<(&Path, archive::Member)>> {
    let Some(zip) = name.parent().filter(|zip| archive::is_zip(zip)) else { return Ok(None) };
    let wanted = name.file_name().unwrap_or_default();
    let mut members = archive::unpack(zip, &extensions::DEMOS)?.into_iter();
    Ok(members.find(|member| wanted.eq_ignore_ascii_case(&member.name)).map(|it| (zip, it)))
}

fn read_lump(
    name: &Path,
    choice: &FileChoice,
    folders: &Folders,
    warnings: &mut Vec<Warning>,
) -> Result<(String, Vec<u8>, Origin)> {
    let name = name.display().to_string();
    if name.is_empty() || name.len() > 8 || name.contains(['.', '/', '\\']) {
        let places = match name.contains(['/', '\\']) {
            true => String::new(),
            false => format!(". It is in none of:{}", folders.search.listing()),
        };
        bail!("cannot find the recording {name}; check its name and folder{places}");
    }
    let (files, lump) =
        (GameFiles::load(choice, folders, Purpose::Campaign, warnings)?, Name::new(&name));
    // The demo's header decides.
    warnings.retain(|warning| !matches!(warning, Warning::Rules(_)));
    let wads = files.content.wads();
    if !wads.contains(lump) {
        bail!(
            "{name} is neither a file nor a lump of {}; check its name, or name its WAD with --file",
            wads.iwad().name()
        );
    }
    Ok((lump.to_string(), wads.read(lump)?, Origin::Lump(files)))
}
