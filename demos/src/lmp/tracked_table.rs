//! A [`table`] that can tell where it was edited, so that the demo made from it says so.
//!
//! Remarks at its foot hold a running checksum of the original: one after the header, and one after
//! each tic. The first that no longer holds is the edit.

use ticlock_wad_tools::text::to_utf8;

use super::table;
use crate::notes::from_hex;
use crate::trace::CRC;
use crate::{DemoError, EditKind, Format, Recording};

const REMARK: &str = "# original x";
const SUMS_PER_ROW: usize = 64;

/// As [`table::from_lmp`], with the remarks.
pub fn from_lmp(bytes: &[u8]) -> Result<String, DemoError> {
    let mut text = table::from_lmp(bytes)?;
    for row in running_sums(&Recording::parse(bytes)?).chunks(SUMS_PER_ROW) {
        text += REMARK;
        text.extend(row.as_flattened().iter().map(|byte| format!("{byte:02x}")));
        text += "\n";
    }
    Ok(text)
}

/// As [`table::to_lmp`], with a mark if it was edited: at tic 0, if the remarks cannot say where.
pub fn to_lmp(text: &[u8]) -> Result<Vec<u8>, DemoError> {
    let bytes = table::to_lmp(text)?;
    let text = String::from_utf8_lossy(&to_utf8(text)).to_lowercase();
    let mut cells = text.split(|c: char| !c.is_ascii_alphanumeric());
    let checksum = format!("x{:08x}", CRC.checksum(&bytes));
    if cells.any(|cell| cell == checksum) {
        return Ok(bytes);
    }
    let rows = text.split(REMARK).skip(1);
    let rows = rows.map_while(|row| from_hex(row.split(|c: char| !c.is_ascii_hexdigit()).next()?));
    let original = Vec::from_iter(rows.flatten());

    let mut recording = Recording::parse(&bytes)?;
    let sums = running_sums(&recording);
    let kept = sums.iter().zip(original.chunks(2)).take_while(|(ours, theirs)| ours == theirs);
    recording.mark_at(kept.count().saturating_sub(1) as u32, EditKind::Table);
    recording.to_lmp()
}

fn running_sums(recording: &Recording) -> Vec<[u8; 2]> {
    let version = if let Format::Lmp { version } = recording.format { version } else { 0 };
    let mut digest = CRC.digest();
    let mut add = |bytes: &[u8]| {
        digest.update(bytes);
        (digest.clone().finalize() as u16).to_be_bytes()
    };
    let mut sums = vec![add(&super::header(recording, version))];
    for commands in recording.script.iter() {
        let mut bytes = Vec::new();
        super::write_tic(&mut bytes, &commands, version);
        sums.push(add(&bytes));
    }
    sums
}
