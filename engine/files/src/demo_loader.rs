//! Loading recordings with their files, which those that need the same ones share.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow};
use ticlock_demos::report::DemoText;
use ticlock_demos::{FileNote, FileRole, Playback, Recording};
use ticlock_sim::{Dialect, Geometry};
use ticlock_wad_tools::{MapName, archive};

use crate::demo::{Demo, LoadedDemo, Origin};
use crate::disk::has_extension;
use crate::extensions;
use crate::neighbours::Neighbours;
use crate::source::{EPISODIC_IWADS, file_name};
use crate::{FileChoice, Folders, GameFiles, Warning};

/// How many sets of files stay loaded, and how many folders and zips stay listed.
const KEPT_SETS: usize = 32;
/// How many first levels stay decoded.
const KEPT_LEVELS: usize = 80;

/// Loads any number of recordings, from any number of threads.
pub struct DemoLoader {
    choice: FileChoice,
    folders: Folders,
    places: Recent<PathBuf, Arc<Neighbours>>,
    sets: Recent<Needs, Arc<FileSet>>,
    /// A `Content` keeps a level for as long as somebody holds it.
    levels: Mutex<VecDeque<Arc<Geometry>>>,
}

/// All that decides which files a recording is played with.
#[derive(PartialEq)]
struct Needs {
    files: Vec<FileNote>,
    hint: IwadHint,
    embedded_patches: Option<bool>,
    dialect: Dialect,
    version: Option<ticlock_sim::GameVersion>,
    /// Its zip and its folder, each if it has files to offer.
    places: [Option<PathBuf>; 2],
}

/// What is known of the IWAD of a recording that names none.
#[derive(Clone, PartialEq)]
struct IwadHint {
    /// What its text calls it.
    name: Option<String>,
    has_episodes: bool,
}

struct FileSet {
    files: Result<GameFiles, String>,
    warnings: Vec<Warning>,
    is_iwad_guessed: bool,
}

impl DemoLoader {
    /// `choice` overrides what each recording names.
    pub fn new(choice: FileChoice, folders: Folders) -> Self {
        let (places, sets, levels) = Default::default();
        Self { choice, folders, places, sets, levels }
    }

    /// The recording that `name` stands for, or each one in that zip, with what to call it.
    pub fn read_all(
        &self,
        name: &Path,
        warnings: &mut Vec<Warning>,
    ) -> Vec<(String, Result<Demo>)> {
        let members = archive::is_zip(name).then(|| archive::unpack(name, &extensions::DEMOS).ok());
        let Some(members) = members.flatten().filter(|members| members.len() > 1) else {
            let demo = Demo::read(name, &self.choice, &self.folders, warnings);
            return vec![(name.display().to_string(), demo)];
        };
        let read = |member: archive::Member| {
            let called = name.join(&member.name).display().to_string();
            (called.clone(), Demo::of_member(called, name, member))
        };
        members.into_iter().map(read).collect()
    }

    /// The text that came with `demo`.
    pub fn text_of(&self, demo: &Demo) -> Option<DemoText> {
        let Origin::File { path, member } = &demo.origin else { return None };
        let zipped = member.as_ref().and_then(|member| self.zip(path).text_about(member));
        zipped.or_else(|| {
            self.folder_of(path)
                .text_about(&file_name(path))
                .filter(|_| member.is_none() || !self.zip(path).has_several_demos())
        })
    }

    fn zip(&self, path: &Path) -> Arc<Neighbours> {
        self.places.get(path.to_owned(), || Arc::new(Neighbours::in_zip(path)))
    }

    fn folder_of(&self, path: &Path) -> Arc<Neighbours> {
        let folder = path.parent().unwrap_or(Path::new(""));
        self.places.get(folder.to_owned(), || Arc::new(Neighbours::in_folder(folder)))
    }

    /// Finds its files and loads its first level. If it names no files, its text may.
    pub fn load(&self, demo: Demo, warnings: &mut Vec<Warning>) -> Result<LoadedDemo> {
        let text = self.text_of(&demo);
        let Demo { name, mut recording, origin, .. } = demo;
        let (files, is_iwad_guessed) = match origin {
            Origin::Lump(files) => {
                (files.in_dialect(self.choice.dialect.unwrap_or(recording.dialect))?, false)
            }
            Origin::File { path, member } => {
                let claimed = text.as_ref().map_or(&[][..], |text| &text.claims.files);
                let set = self.files_for(&mut recording, claimed, &path, member.is_some());
                warnings.extend_from_slice(&set.warnings);
                (set.files.clone().map_err(|error| anyhow!(error))?, set.is_iwad_guessed)
            }
        };
        let wrong_files = files.differences_from(&recording.files)?;
        let missing_files = self.missing(&recording.files, &files);
        let playback = Playback::new(recording, files.content.clone(), self.choice.version)
            .with_context(|| {
                let causes = String::from_iter(wrong_files.iter().map(|it| format!(" ({it})")));
                let guess = if is_iwad_guessed { ", which is a guess; add --iwad" } else { "" };
                format!(
                    "cannot play {name} on {}{causes}{guess}",
                    files.content.wads().iwad().name()
                )
            })?;
        self.keep(playback.game().geometry());
        Ok(LoadedDemo { name, playback, files, wrong_files, missing_files, is_iwad_guessed, text })
    }

    fn files_for(
        &self,
        recording: &mut Recording,
        claimed: &[FileNote],
        path: &Path,
        is_zipped: bool,
    ) -> Arc<FileSet> {
        let (iwads, add_ons): (Vec<_>, _) =
            claimed.iter().cloned().partition(|file| file.role == FileRole::Iwad);
        if recording.files.is_empty() {
            recording.files = add_ons;
        }
        let name = iwads.into_iter().next().map(|iwad| iwad.name);
        let has_episodes = matches!(recording.settings.map, MapName::Episodic { .. })
            || name.iter().any(|name| EPISODIC_IWADS.contains(&name.to_lowercase().as_str()));
        let hint = IwadHint { name, has_episodes };

        let beside = self.folder_of(path);
        let offers = beside.has_game_files || recording.files.iter().any(|it| beside.has(&it.name));
        let needs = Needs {
            files: recording.files.clone(),
            hint: hint.clone(),
            embedded_patches: recording.embedded_patches,
            dialect: recording.dialect,
            version: recording.version(),
            places: [
                (is_zipped && self.zip(path).has_game_files).then(|| path.to_owned()),
                path.parent().filter(|_| offers).map(Path::to_owned),
            ],
        };
        self.sets.get(needs, || Arc::new(self.load_set(recording, &hint, path)))
    }

    fn load_set(&self, recording: &Recording, hint: &IwadHint, path: &Path) -> FileSet {
        let (mut choice, mut warnings, mut is_iwad_guessed) =
            (self.choice.clone(), Vec::new(), false);
        if choice.iwad.is_none() && recording.files.iter().all(|it| it.role != FileRole::Iwad) {
            let search = self.folders.preferring(path.parent().map(Path::to_owned)).search;
            choice.iwad = hint.name.as_ref().and_then(|name| search.find(name).ok());
            is_iwad_guessed = choice.iwad.is_none();
            if is_iwad_guessed && hint.has_episodes {
                choice.iwad = EPISODIC_IWADS.iter().find_map(|name| search.find(name).ok());
            }
            warnings.extend(hint.name.iter().filter(|_| is_iwad_guessed).map(|name| {
                Warning::Other(format!(
                    "the recording's text names {name}, which was not found; name it with --iwad"
                ))
            }));
        }
        let files =
            GameFiles::for_recording(recording, path, &choice, &self.folders, &mut warnings);
        FileSet { files: files.map_err(|error| format!("{error:#}")), warnings, is_iwad_guessed }
    }

    /// Those of `named` that are not loaded, though the user chose nothing in their place.
    fn missing(&self, named: &[FileNote], files: &GameFiles) -> Vec<String> {
        let is_wanted = |file: &&FileNote| match file.role {
            // A zip is loaded as the files in it, and a port's own PK3 not at all.
            _ if file.sha1.is_some() || has_extension(Path::new(&file.name), &["zip", "pk3"]) => {
                false
            }
            FileRole::Pwad => self.choice.pwads.is_empty(),
            FileRole::Patch => self.choice.patches.is_empty(),
            FileRole::Iwad => false,
        };
        let loaded = files.names();
        let is_loaded = |name: &String| {
            let spellings = [name.clone(), format!("{name}.wad")];
            loaded.iter().any(|it| spellings.iter().any(|name| it.eq_ignore_ascii_case(name)))
        };
        named
            .iter()
            .filter(is_wanted)
            .map(|it| it.name.clone())
            .filter(|it| !is_loaded(it))
            .collect()
    }

    fn keep(&self, level: &Arc<Geometry>) {
        let mut levels = self.levels.lock().unwrap_or_else(PoisonError::into_inner);
        levels.retain(|kept| !Arc::ptr_eq(kept, level));
        levels.push_front(level.clone());
        levels.truncate(KEPT_LEVELS);
    }
}

/// The values that were last asked for. Each is made once, however many threads want it.
struct Recent<K, V>(Mutex<VecDeque<(K, Arc<OnceLock<V>>)>>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: PartialEq, V: Clone> Recent<K, V> {
    fn get(&self, key: K, make: impl FnOnce() -> V) -> V {
        let mut entries = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = entries.iter().position(|(known, _)| *known == key);
        let (key, value) = known.and_then(|at| entries.remove(at)).unwrap_or((key, Arc::default()));
        entries.push_front((key, value.clone()));
        entries.truncate(KEPT_SETS);
        drop(entries);
        value.get_or_init(make).clone()
    }
}
