//! Where settings, saves and fetched files are kept, and how they are written.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::ProjectDirs;
use ticlock_demos::{FileNote, FileRole};

fn platform_folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "ticlock")
}

pub fn settings_file() -> Option<PathBuf> {
    Some(platform_folders()?.config_dir().join("settings.toml"))
}

pub fn saves() -> Option<PathBuf> {
    Some(platform_folders()?.data_dir().join("saves"))
}

/// Where a file fetched from a host is kept. Its name there owes nothing to the host's.
pub fn fetched_file(note: &FileNote) -> Option<PathBuf> {
    let extension = if note.role == FileRole::Patch { "deh" } else { "wad" };
    Some(platform_folders()?.cache_dir().join(format!("{}.{extension}", note.sha1?)))
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // Users keep settings behind symbolic links, which must stay links.
        let path = fs::canonicalize(path).unwrap_or(path.to_owned());
        let folder =
            path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        draft.persist(&path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// `stem.extension` in the current folder, numbered if that is taken.
pub fn unused_name(stem: &str, extension: &str) -> PathBuf {
    const MOST_TRIED: u32 = 100_000;
    let plain = PathBuf::from(format!("{stem}.{extension}"));
    let numbered = (2..MOST_TRIED).map(|number| format!("{stem}-{number}.{extension}").into());
    std::iter::once(plain.clone()).chain(numbered).find(|path| !path.exists()).unwrap_or(plain)
}
