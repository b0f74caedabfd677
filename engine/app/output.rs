//! Results go to standard output, and everything else to standard error. Neither ever panics.

use std::fmt::Arguments;
use std::io::{self, Write};

use anyhow::{Context, Result};

/// Prints a line of results. If nobody reads them, the command still does the rest of its work and
/// ends with its own status.
macro_rules! say {
    ($($format:tt)*) => { $crate::output::unless_closed(stream!($($format)*)) };
}

/// Prints a line of results that are all the command is for, so it ends if nobody reads them.
macro_rules! stream {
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

    pub fn and(self, other: Self) -> Self {
        Self::passed_if(self == Self::Passed && other == Self::Passed)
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

pub fn unless_closed(result: Result<()>) -> Result<()> {
    result.or_else(|error| if error.is::<ClosedPipe>() { Ok(()) } else { Err(error) })
}

/// Prints results that are not lines of text.
pub fn result_bytes(bytes: &[u8]) -> Result<()> {
    unless_closed(written(io::stdout().write_all(bytes).and_then(|()| io::stdout().flush())))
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
