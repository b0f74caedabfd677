//! Writing the reports and pictures that the user names.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ticlock_demos::{Recording, table};
use ticlock_files::disk::{has_extension, read_up_to};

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

/// A report's name that is really a recording's or a WAD's is a slip, such as a forgotten argument.
pub fn refuse_to_overwrite_game_files(path: &Path) -> Result<()> {
    let is_named_so = has_extension(path, &["lmp", "tlm", "wad", "zip"]);
    if path.is_file() && (is_named_so || starts_as_game_file(path)) {
        bail!(
            "{} already exists, and is a recording or a WAD; choose another name",
            path.display()
        );
    }
    Ok(())
}

/// `--record` takes any name, so the name alone cannot tell.
fn starts_as_game_file(path: &Path) -> bool {
    const ENOUGH_FOR_ANY_HEADER: usize = 64 << 10;
    let start = read_up_to(path, ENOUGH_FOR_ANY_HEADER).unwrap_or_default();
    // Text that starts with the right letter passes for a demo, but has no zero byte.
    let is_recording = start.contains(&0) && Recording::parse(&start).is_ok();
    let is_wad = start.starts_with(b"IWAD") || start.starts_with(b"PWAD");
    is_recording || is_wad || table::is_table(&start)
}
