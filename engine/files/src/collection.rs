//! Finding the recordings in folders and zips.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ticlock_wad_tools::archive;

use crate::disk::has_extension;
use crate::extensions;

/// Far more than any collection of demos has, so that naming `/` by mistake ends quickly.
pub(crate) const MAX_FOLDER_ENTRIES: usize = 500_000;

/// Whether `path` is a folder, or a zip with more than one recording in it.
pub fn holds_several(path: &Path) -> bool {
    path.is_dir() || archive::unpack(path, &extensions::DEMOS).is_ok_and(|demos| demos.len() > 1)
}

/// The names, with each folder replaced by the recordings and zips of them in and below it, in order.
pub fn files_in(names: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for name in names {
        let found = if name.is_dir() { search(name)? } else { vec![name.clone()] };
        ensure!(!found.is_empty(), "{} has no .lmp or .tlm file in it", name.display());
        files.extend(found);
    }
    Ok(files)
}

fn search(top: &Path) -> Result<Vec<PathBuf>> {
    let (mut folders, mut found, mut seen) = (vec![top.to_owned()], Vec::new(), 0);
    while let Some(folder) = folders.pop() {
        let entries =
            fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?;
        for entry in entries.flatten() {
            seen += 1;
            ensure!(
                seen <= MAX_FOLDER_ENTRIES,
                "{} has over {MAX_FOLDER_ENTRIES} files; name a smaller folder",
                top.display()
            );
            // A link to a folder is not followed, as it may lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            } else if may_hold_recording(&entry.path()) {
                found.push(entry.path());
            }
        }
    }
    found.sort();
    Ok(found)
}

/// A zip that cannot be read may, so it is listed and then reported.
fn may_hold_recording(path: &Path) -> bool {
    // macOS adds a "._" file of metadata beside each real one.
    if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._")) {
        return false;
    }
    let has_none = || archive::unpack(path, &extensions::DEMOS).is_ok_and(|demos| demos.is_empty());
    has_extension(path, &extensions::DEMOS) || has_extension(path, &["zip"]) && !has_none()
}
