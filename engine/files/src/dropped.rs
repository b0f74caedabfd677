//! Files that were handed over whole, where there are no folders to search, as in a browser.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use ticlock_demos::judge::Claims;
use ticlock_demos::{FileRole, Playback, Recording};
use ticlock_wad_tools::{Wad, archive, builtin};

use crate::demo::{LoadedDemo, read_recording};
use crate::disk::has_extension;
use crate::extensions;
use crate::identity::FileId;
use crate::source::{Source, is_builtin};
use crate::version_source::VersionSource;
use crate::{GameFiles, Patching, Warning};

/// Recordings, and the files that they may need.
#[derive(Default)]
pub struct Dropped {
    files: Vec<File>,
}

struct File {
    name: String,
    bytes: Vec<u8>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Recording,
    Game(FileRole),
    Text,
}

impl File {
    fn new(name: String, bytes: Vec<u8>) -> Result<Self> {
        let has = |extensions: &[&str]| has_extension(Path::new(&name), extensions);
        let kind = if has(&extensions::DEMOS) {
            Kind::Recording
        } else if has(&["wad"]) {
            let is_iwad = Wad::from_bytes(&name, bytes.clone())?.is_whole_game();
            Kind::Game(if is_iwad { FileRole::Iwad } else { FileRole::Pwad })
        } else if has(&extensions::GAME_FILES) {
            Kind::Game(FileRole::Patch)
        } else if has(&["txt"]) {
            Kind::Text
        } else {
            bail!("{name} is of no use here; add a .lmp, .tlm, .wad, .deh, .bex or .zip file")
        };
        Ok(Self { name, bytes, kind })
    }

    fn open(&self, role: FileRole) -> Result<Source> {
        Source::from_bytes(role, &self.name, self.bytes.clone())
    }
}

impl Dropped {
    /// The most that all the files may come to.
    pub const MAX_BYTES: usize = 512 << 20;

    /// Adds a file or those in a zip, in place of any namesakes. It names the recordings among them.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<Vec<String>> {
        let added = if has_extension(Path::new(name), &["zip"]) {
            let members =
                archive::unpack_from(Cursor::new(bytes), name, &extensions::DEMOS_AND_THEIR_FILES)?;
            members.into_iter().map(|it| File::new(it.name, it.bytes)).collect::<Result<_>>()?
        } else {
            vec![File::new(name.to_owned(), bytes)?]
        };
        ensure!(!added.is_empty(), "{name} holds no recording, WAD or patch");
        let kept = self.files.iter().filter(|old| added.iter().all(|new| new.name != old.name));
        ensure!(
            kept.chain(&added).map(|file| file.bytes.len()).sum::<usize>() <= Self::MAX_BYTES,
            "with {name}, the files come to over {} MB; remove some",
            Self::MAX_BYTES >> 20
        );
        let recordings = names_in(&added, |kind| kind == Kind::Recording);
        added.iter().for_each(|file| self.remove(&file.name));
        self.files.extend(added);
        Ok(recordings)
    }

    /// Takes a file away.
    pub fn remove(&mut self, name: &str) {
        self.files.retain(|file| file.name != name);
    }

    /// The recordings' names.
    pub fn recordings(&self) -> Vec<String> {
        names_in(&self.files, |kind| kind == Kind::Recording)
    }

    /// The names of the WADs and patches.
    pub fn game_files(&self) -> Vec<String> {
        names_in(&self.files, |kind| matches!(kind, Kind::Game(_)))
    }

    /// Loads a recording with the files that it or its text names, or else with all of them.
    pub fn load(&self, name: &str, warnings: &mut Vec<Warning>) -> Result<LoadedDemo> {
        let file = self.files.iter().find(|file| file.name == name);
        let mut recording = read_recording(name, &file.context("no such recording")?.bytes)?;
        if recording.files.is_empty() {
            recording.files = self.text_about(name).unwrap_or_default().files;
        }
        let patching = Patching {
            embedded: recording.embedded_patches != Some(false),
            dialect: recording.dialect,
        };
        let version = recording.version().map_or(VersionSource::Iwad, VersionSource::Given);
        let sources = self.sources_for(name, &recording, warnings)?;
        let files = GameFiles::assemble(sources, patching, version, None, warnings)?;
        let wrong_files = files.differences_from(&recording.files)?;
        let playback = Playback::new(recording, files.content.clone(), None)
            .with_context(|| format!("cannot play {name} on {}", files.names().join(", ")))?;
        let (name, (missing_files, is_iwad_guessed, text)) = (name.to_owned(), Default::default());
        Ok(LoadedDemo { name, playback, files, wrong_files, missing_files, is_iwad_guessed, text })
    }

    fn text_about(&self, recording: &str) -> Option<Claims> {
        let name = Path::new(recording).with_extension("txt");
        let text = self.files.iter().find(|file| name.as_os_str().eq_ignore_ascii_case(&file.name));
        Some(Claims::parse(&text?.bytes))
    }

    fn sources_for(
        &self,
        name: &str,
        recording: &Recording,
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<Source>> {
        let of_role = |role| self.files.iter().filter(move |file| file.kind == Kind::Game(role));
        let (mut sources, mut lacking) = (Vec::new(), Vec::new());
        for wanted in recording.files.iter().map(FileId::from) {
            let mut files = self.files.iter().filter(|file| matches!(file.kind, Kind::Game(_)));
            let exact = files.clone().find(|file| wanted.is_met_by(&file.name, &file.bytes));
            match exact.or_else(|| files.find(|file| file.name.eq_ignore_ascii_case(&wanted.name)))
            {
                Some(file) => sources.push(file.open(wanted.role)?.listed_as(&wanted)),
                None if wanted.role == FileRole::Iwad && is_builtin(Path::new(&wanted.name)) => {
                    sources.push(Source::Iwad(builtin::iwad()))
                }
                None if wanted.sha1.is_some() => bail!("{name} needs {}; add it", wanted.name),
                None => lacking.push(wanted),
            }
        }
        if sources.iter().all(|source| source.role() != FileRole::Iwad) {
            let named = lacking.iter().find(|file| file.role == FileRole::Iwad);
            let called = named.map_or("the IWAD that it was made on", |file| &file.name);
            let newest = of_role(FileRole::Iwad).next_back();
            sources.push(
                newest
                    .with_context(|| format!("{name} needs {called}; add it"))?
                    .open(FileRole::Iwad)?,
            );
        }
        warnings.extend(lacking.iter().map(|file| {
            Warning::Other(format!(
                "the recording names {file}, which is not here, so it may desync"
            ))
        }));
        if recording.files.iter().all(|file| file.role == FileRole::Iwad && file.sha1.is_none()) {
            for role in [FileRole::Pwad, FileRole::Patch] {
                sources.extend(of_role(role).map(|it| it.open(role)).collect::<Result<Vec<_>>>()?);
            }
        }
        Ok(sources)
    }
}

fn names_in(files: &[File], is_wanted: impl Fn(Kind) -> bool) -> Vec<String> {
    files.iter().filter(|file| is_wanted(file.kind)).map(|file| file.name.clone()).collect()
}
