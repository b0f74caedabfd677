//! How much a recording that is being read may hold, so that no file can exhaust the memory.

use ticlock_sim::TICS_PER_SECOND;

use crate::{DemoError, Recording};

/// A week of play.
const MAX_TICS: usize = 7 * 24 * 3600 * TICS_PER_SECOND as usize;
const MAX_SEAT_CHANGES: usize = 1 << 20;
const MAX_CHAT_LINES: usize = 1 << 18;
/// More than any real game loads, and few enough to look for. Any more are ignored.
pub(crate) const MAX_FILES: usize = 64;
/// The earliest are kept, as the first is what tells most.
pub(crate) const MAX_EDITS: usize = 4096;
const MAX_TEXT_BYTES: usize = 1 << 20;
/// Three times what a week's checkpoints take.
const MAX_FOOTER_BYTES: usize = 16 << 20;

fn at_most(limit: usize, count: usize, what: &'static str) -> Result<(), DemoError> {
    if count > limit { Err(DemoError::TooLarge { what, limit }) } else { Ok(()) }
}

pub(crate) fn check_length(recording: &Recording) -> Result<(), DemoError> {
    at_most(MAX_TICS, recording.script.len() as usize, "tics")?;
    at_most(MAX_SEAT_CHANGES, recording.script.seat_changes(), "joins and leaves")?;
    at_most(MAX_CHAT_LINES, recording.chat.len(), "lines of chat")
}

pub(crate) fn check_text(text: &[u8]) -> Result<(), DemoError> {
    at_most(MAX_TEXT_BYTES, text.len(), "bytes in one text")
}

pub(crate) fn check_footer(footer: &[u8]) -> Result<(), DemoError> {
    at_most(MAX_FOOTER_BYTES, footer.len(), "bytes in its footer")
}
