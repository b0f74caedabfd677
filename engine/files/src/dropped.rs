//! Files that were handed over whole, where there are no folders to search, as in a browser.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use ticlock_demos::report::DemoText;
use ticlock_demos::{FileRole, Playback, Recording};
use ticlock_wad_tools::{Wad, archive, builtin};

use crate::demo::{LoadedDemo, read_recording};
use crate::disk::has_extension;
use crate::extensions;
use crate::held_file::HeldFile;
use crate::identity::FileId;
use crate::neighbours::Neighbours;
use crate::source::{PatchFinder, Source, is_builtin};
use crate::{FileChoice, GameFiles, Warning};

/// Recordings, and the files that they may need.
#[derive(Default)]
pub struct Dropped {
    files: Vec<File>,
    builtin: Option<GameFiles>,
}

struct File {
    held: HeldFile,
    kind: Kind,
    /// The name of the zip that it came in.
    zip: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Recording,
    Game(FileRole),
    Text,
}

impl File {
    fn new(held: HeldFile, zip: Option<&str>) -> Result<Self> {
        let name = &held.name;
        let has = |extensions: &[&str]| has_extension(Path::new(name), extensions);
        let kind = if has(&extensions::DEMOS) {
            Kind::Recording
        } else if has(&["wad"]) {
            let is_iwad = Wad::from_bytes(name, held.bytes().to_vec())?.is_whole_game();
            Kind::Game(if is_iwad { FileRole::Iwad } else { FileRole::Pwad })
        } else if has(&extensions::GAME_FILES) {
            Kind::Game(FileRole::Patch)
        } else if has(&["txt"]) {
            Kind::Text
        } else {
            bail!("{name} is of no use here; add a .lmp, .tlm, .wad, .deh, .bex or .zip file")
        };
        Ok(Self { held, kind, zip: zip.map(String::from) })
    }

    fn name(&self) -> &str {
        &self.held.name
    }

    fn open(&self, role: FileRole) -> Result<Source> {
        self.held.clone().open(role)
    }
}

impl Dropped {
    /// The most that all the files may come to.
    pub const MAX_BYTES: usize = 512 << 20;

    /// An empty one that copies the IWAD from [`GameFiles::builtin`], which is slow to generate.
    pub fn with_builtin(builtin: GameFiles) -> Self {
        Self { files: Vec::new(), builtin: Some(builtin) }
    }

    /// Adds a file or those in a zip, in place of any namesakes. It names the recordings among them.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<Vec<String>> {
        let added = if has_extension(Path::new(name), &["zip"]) {
            let members =
                archive::unpack_from(Cursor::new(bytes), name, &extensions::DEMOS_AND_THEIR_FILES)?;
            members.into_iter().map(|it| File::new(it.into(), Some(name))).collect::<Result<_>>()?
        } else {
            vec![File::new(HeldFile::new(name.to_owned(), bytes), None)?]
        };
        ensure!(!added.is_empty(), "{name} holds no recording, WAD or patch");
        let kept = self.files.iter().filter(|old| added.iter().all(|new| new.name() != old.name()));
        ensure!(
            kept.chain(&added).map(|file| file.held.bytes().len()).sum::<usize>()
                <= Self::MAX_BYTES,
            "with {name}, the files come to over {} MB; remove some",
            Self::MAX_BYTES >> 20
        );
        let recordings = names_in(&added, |kind| kind == Kind::Recording);
        added.iter().for_each(|file| self.remove(file.name()));
        self.files.extend(added);
        Ok(recordings)
    }

    /// Takes a file away.
    pub fn remove(&mut self, name: &str) {
        self.files.retain(|file| file.name() != name);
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
        let file =
            self.files.iter().find(|file| file.name() == name).context("no such recording")?;
        let (mut recording, text) =
            (read_recording(name, file.held.bytes())?, self.text_about(file));
        if let Some(text) = text.as_ref().filter(|_| recording.files.is_empty()) {
            recording.files.clone_from(&text.claims.files);
        }
        let sources = self.sources_for(name, &recording, warnings)?;
        let choice = FileChoice::default();
        let files = GameFiles::assemble_for(&recording, sources, &choice, self, None, warnings)?;
        let wrong_files = files.differences_from(&recording.files)?;
        let playback = Playback::new(recording, files.content.clone(), None)
            .with_context(|| format!("cannot play {name} on {}", files.names().join(", ")))?;
        let (name, (missing_files, is_iwad_guessed)) = (name.to_owned(), Default::default());
        Ok(LoadedDemo { name, playback, files, wrong_files, missing_files, is_iwad_guessed, text })
    }

    /// One in its own zip, or else among all the files.
    fn text_about(&self, recording: &File) -> Option<DemoText> {
        let in_zip = recording.zip.as_ref().and_then(|zip| {
            let members = self.files.iter().filter(|file| file.zip.as_ref() == Some(zip));
            Neighbours::among(members.map(|file| &file.held), true).text_about(recording.name())
        });
        let all = || Neighbours::among(self.files.iter().map(|file| &file.held), false);
        in_zip.or_else(|| all().text_about(recording.name()))
    }

    fn builtin_iwad(&self) -> Result<Wad> {
        let Some(files) = &self.builtin else { return Ok(builtin::iwad()) };
        let iwad = files.content.wads().iwad();
        Ok(Wad::from_bytes(iwad.name(), iwad.to_bytes()?)?)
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
            let exact = files.clone().find(|file| file.held.matches(&wanted));
            match exact
                .or_else(|| files.find(|file| file.name().eq_ignore_ascii_case(&wanted.name)))
            {
                Some(file) => sources.push(file.open(wanted.role)?.listed_as(&wanted)),
                None if wanted.role == FileRole::Iwad && is_builtin(Path::new(&wanted.name)) => {
                    sources.push(Source::Iwad(self.builtin_iwad()?))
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

impl PatchFinder for Dropped {
    fn find_patch(&self, name: &str, _: Option<PathBuf>) -> Result<Option<Vec<Source>>> {
        let patch = self.files.iter().find(|file| file.name().eq_ignore_ascii_case(name));
        patch.map(|patch| Ok(vec![patch.open(FileRole::Patch)?])).transpose()
    }
}

fn names_in(files: &[File], is_wanted: impl Fn(Kind) -> bool) -> Vec<String> {
    files.iter().filter(|file| is_wanted(file.kind)).map(|file| file.name().to_owned()).collect()
}
