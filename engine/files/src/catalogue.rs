//! The files that a game could be played with, for a menu to offer by name.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ticlock_wad_tools::Wad;

use crate::choice::{FileChoice, Purpose};
use crate::disk::has_extension;
use crate::extensions;
use crate::folders::Folders;
use crate::game_files::GameFiles;
use crate::source::{BUILTIN, CHEX_IWAD, FREEDM_IWAD, Source, file_name};
use crate::version_source::VersionSource;
use crate::warning::Warning;

/// A folder of downloads can be large, and a menu cannot usefully be.
const MAX_FILES: usize = 500;

/// The files that are loaded, and those on the search path. Of two with one name, it has the first.
pub struct Catalogue {
    loaded: GameFiles,
    folders: Folders,
    iwads: Vec<PathBuf>,
    add_ons: Vec<PathBuf>,
}

impl Catalogue {
    /// Looks in `folders`, and beside the `loaded` files.
    pub fn new(loaded: &GameFiles, folders: &Folders) -> Self {
        let folders = folders.preferring(loaded.folders());
        let in_place = |place: &PathBuf| {
            let entries = fs::read_dir(Path::new(".").join(place)).into_iter().flatten().flatten();
            Vec::from_iter(entries.map(|entry| entry.path()).chain([place.clone()]))
        };
        let is_game_file = |path: &PathBuf| {
            has_extension(path, &extensions::GAME_FILES_AND_ZIPS) && path.is_file()
        };
        let found = folders.search.places().iter().flat_map(in_place).filter(is_game_file);
        let (mut iwads, add_ons): (Vec<_>, _) = found.take(MAX_FILES).partition(|it| is_iwad(it));
        iwads.push(BUILTIN.into());
        Self { loaded: loaded.clone(), folders, iwads, add_ons }
    }

    /// In alphabetical order.
    pub fn iwads(&self) -> Vec<String> {
        listed(&self.loaded.names()[..1], &self.iwads)
    }

    /// The PWADs, patches and zips, in alphabetical order.
    pub fn add_ons(&self) -> Vec<String> {
        listed(&self.loaded.names()[1..], &self.add_ons)
    }

    /// The loaded IWAD, unless it has only arenas and a campaign is wanted.
    pub fn iwad_for(&self, purpose: Purpose) -> String {
        let loaded = self.loaded.names().swap_remove(0);
        let is_unfit = purpose != Purpose::Deathmatch && loaded.eq_ignore_ascii_case(FREEDM_IWAD);
        let has_campaign = |name: &String| name != BUILTIN && *name != loaded;
        let usual = || self.folders.search.find_iwad().map(|path| file_name(&path));
        let other = || self.iwads().into_iter().find(has_campaign);
        is_unfit.then(|| usual().filter(has_campaign).or_else(other)).flatten().unwrap_or(loaded)
    }

    /// Loads the files with these names: an IWAD's, and then the add-ons' in order.
    pub fn load(&self, names: &[String], warnings: &mut Vec<Warning>) -> Result<GameFiles> {
        if names == self.loaded.names() {
            return Ok(self.loaded.clone());
        }
        let mut sources = Vec::new();
        for (place, name) in names.iter().enumerate() {
            sources.extend(if place == 0 { self.open_iwad(name) } else { self.open_add_on(name) }?);
        }
        if self.loaded.patching.embedded {
            Source::add_chex_patch(&mut sources, &self.folders, warnings)?;
        }
        let autoload = self.loaded.autoload.is_some().then_some(&self.folders);
        // Which of Doom's own releases suits depends on the IWAD, and that may have changed.
        let version = match self.loaded.version_source {
            asked @ VersionSource::Asked(version) if !version.is_vanilla() => asked,
            _ => VersionSource::Files,
        };
        GameFiles::assemble(sources, self.loaded.patching, version, autoload, warnings)
    }

    fn open_iwad(&self, name: &str) -> Result<Vec<Source>> {
        let path = match self.loaded.names()[0] == name {
            true => self.loaded.iwad_path(),
            false => path_of(name, &self.iwads)?,
        };
        Source::named_by(&FileChoice::of(path, Vec::new()), &self.folders.search)
    }

    /// One that is loaded may have come from a host or a zip, and so have no path to open.
    fn open_add_on(&self, name: &str) -> Result<Vec<Source>> {
        let pwads = &self.loaded.content.wads().files()[1..];
        if let Some(wad) = pwads.iter().find(|wad| file_name(Path::new(wad.name())) == name) {
            return Ok(vec![Source::Pwad(Wad::from_bytes(name, wad.to_bytes()?)?)]);
        }
        match self.loaded.patches().iter().find(|patch| patch.name == name) {
            Some(patch) => Ok(vec![Source::Patch(patch.clone())]),
            None => Source::open_add_on(&path_of(name, &self.add_ons)?),
        }
    }
}

fn is_iwad(path: &Path) -> bool {
    let mut magic = [0; 4];
    let has_header = File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok();
    has_header && &magic == b"IWAD" || file_name(path).eq_ignore_ascii_case(CHEX_IWAD)
}

fn path_of(name: &str, paths: &[PathBuf]) -> Result<PathBuf> {
    let found = paths.iter().find(|path| file_name(path) == name).cloned();
    found.with_context(|| format!("{name} was not found; put it in the current folder"))
}

fn listed(loaded: &[String], found: &[PathBuf]) -> Vec<String> {
    let mut names = Vec::from_iter(found.iter().map(|path| file_name(path)));
    names.extend_from_slice(loaded);
    names.sort_by_cached_key(|name| (name.to_lowercase(), name.clone()));
    names.dedup();
    names
}
