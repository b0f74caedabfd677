//! Results go to standard output, and everything else to standard error. Neither ever panics.

use std::fmt::Arguments;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use ticlock_demos::Recording;

/// Prints a line of results.
macro_rules! say {
    ($($format:tt)*) => { $crate::output::result_line(format_args!($($format)*)) };
}

/// Prints a line of progress, a warning or an error.
macro_rules! note {
    ($($format:tt)*) => { $crate::output::note_line(format_args!($($format)*)) };
}

/// How a command that ran to its end came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    /// A check failed: a desync, or demos that differ.
    Failed,
}

impl Verdict {
    pub fn passed_if(condition: bool) -> Self {
        if condition { Self::Passed } else { Self::Failed }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("standard output was closed")]
pub struct ClosedPipe;

/// Turns a failure to write results into the right kind of error.
pub fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        other => other.context("cannot write to standard output"),
    }
}

pub fn result_line(line: Arguments) -> Result<()> {
    written(writeln!(io::stdout(), "{}", printable(line)))
}

pub fn note_line(line: Arguments) {
    _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Names come from files and from the network, and must not be able to drive the terminal.
fn printable(text: Arguments) -> String {
    let is_harmless = |c: char| !c.is_control() || c == '\n' || c == '\t';
    text.to_string()
        .chars()
        .map(|c| if is_harmless(c) { c } else { char::REPLACEMENT_CHARACTER })
        .collect()
}

/// Writes a file that the user named, or standard output for `-`.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    if path == Path::new("-") {
        return written(io::stdout().write_all(bytes));
    }
    create_file(path)?.write_all(bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// Starts a file that the user named.
pub fn create_file(path: &Path) -> Result<File> {
    refuse_to_overwrite_game_files(path)?;
    File::create(path).with_context(|| format!("cannot write {}", path.display()))
}

/// A report's name that is really a recording's or a WAD's is a slip, such as a forgotten argument.
fn refuse_to_overwrite_game_files(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let is_named_so = ["lmp", "tlm", "wad", "zip"].iter().any(|precious| extension == *precious);
    if path.is_file() && (is_named_so || starts_as_game_file(path)) {
        bail!("{} already exists and is not a report; choose another name", path.display());
    }
    Ok(())
}

/// `--record` takes any name, so the name alone cannot tell.
fn starts_as_game_file(path: &Path) -> bool {
    const ENOUGH_FOR_ANY_HEADER: u64 = 64 << 10;
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(ENOUGH_FOR_ANY_HEADER).read_to_end(&mut start));
    // Text that starts with the right letter passes for a demo, but has no zero byte.
    let is_recording = start.contains(&0) && Recording::parse(&start).is_ok();
    is_recording || start.starts_with(b"IWAD") || start.starts_with(b"PWAD")
}

/// Tics as `m:ss.cc`.
pub fn clock(tics: u32) -> String {
    let per_second = u64::from(ticlock_sim::TICS_PER_SECOND);
    let hundredths = (u64::from(tics) * 100 + per_second / 2) / per_second;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}
