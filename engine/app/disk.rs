//! Writing the reports and pictures that the user names.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use ticlock_files::disk::refuse_to_overwrite_game_files;

use crate::output;

pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-")
}

/// Writes a report or picture that the user named, or standard output for `-`.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    if is_standard_output(path) {
        return output::result_bytes(bytes);
    }
    create_file(path)?.write_all(bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Starts a report or picture that the user named.
pub fn create_file(path: &Path) -> Result<File> {
    refuse_to_overwrite_game_files(path)?;
    File::create(path).with_context(|| format!("cannot write {}", path.display()))
}
