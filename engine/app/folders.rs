//! Where settings, saves and fetched files are kept.

use std::path::PathBuf;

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
