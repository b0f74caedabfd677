//! The small WAD that ports append to a demo, to say how it was played.
//!
//! `PORTNAME` and `CMDLINE` are the lumps that PrBoom+ and dsda-doom use. Ours add what those
//! cannot say.

use std::fmt::Write;

use ticlock_sim::Dialect;
use ticlock_wad_tools::{Name, Wad, WadKind, WadWriter};

use super::command_line;
use crate::judge::Signature;
use crate::notes::{self, one_line};
use crate::{DemoError, FileRole, Recording, limits, match_file};

const PORT_NAME: Name = Name::new("PORTNAME");
const COMMAND_LINE: Name = Name::new("CMDLINE");
const FEATURES: Name = Name::new("FEATURES");
const NOTES: Name = Name::new("TICLOCK");
const CHECKPOINTS: Name = Name::new("TLCHECKS");

pub(super) fn read(
    recording: &mut Recording,
    demo: &[u8],
    after_marker: &[u8],
) -> Result<(), DemoError> {
    limits::check_footer(after_marker)?;
    let start = after_marker.windows(4).position(|window| window == b"PWAD");
    let footer = start.map(|start| Wad::from_bytes("the footer", after_marker[start..].to_vec()));
    let footer = match footer {
        Some(Ok(footer)) => footer,
        Some(Err(_)) => {
            recording.warnings.push("its footer is damaged, and was ignored".into());
            return Ok(());
        }
        None => return Ok(()),
    };
    let text =
        |name| footer.read(name).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    recording.recorded_by =
        text(PORT_NAME).map(|name| one_line(&name)).filter(|name| !name.is_empty());
    recording.signature =
        text(FEATURES).map_or(Signature::Absent, |it| Signature::check(demo, &it));
    if let Ok(notes) = footer.read(NOTES) {
        read_notes(recording, &notes)?;
        recording.checkpoints =
            match_file::read_checkpoints(&footer.read(CHECKPOINTS).unwrap_or_default());
    } else {
        recording.dialect = dialect_of(recording.recorded_by.as_deref().unwrap_or_default())
            .unwrap_or(recording.dialect);
        command_line::read(recording, &text(COMMAND_LINE).unwrap_or_default())?;
    }
    recording.files.truncate(limits::MAX_FILES);
    Ok(())
}

/// Each port's forks read patches as it does.
fn dialect_of(port: &str) -> Option<Dialect> {
    let port = port.to_ascii_lowercase();
    let is_any_of = |names: &[&str]| names.iter().any(|name| port.contains(name));
    if is_any_of(&["dsda", "prboom", "nyan"]) {
        Some(Dialect::Dsda)
    } else if is_any_of(&["woof", "nugget", "cherry"]) {
        Some(Dialect::Woof)
    } else {
        None
    }
}

/// Other ports obey the header, so where the two overlap the header wins here too.
fn read_notes(recording: &mut Recording, text: &[u8]) -> Result<(), DemoError> {
    let (header, viewpoint, numbers) =
        (recording.settings, recording.viewpoint, recording.level_numbers);
    notes::read_first(recording, text)?;
    let noted = std::mem::replace(&mut recording.settings, header);
    let settings = &mut recording.settings;
    if header.version.is_vanilla() && noted.version.is_vanilla() {
        settings.version = noted.version;
    }
    (settings.netgame, settings.console) = (noted.netgame, noted.console);
    (settings.time_limit, settings.frag_limit) = (noted.time_limit, noted.frag_limit);
    if recording.level_numbers.is_none() && numbers == Some(super::level_numbers(noted.map)) {
        recording.settings.map = noted.map;
    } else {
        recording.level_numbers = numbers;
    }
    recording.viewpoint = viewpoint;
    Ok(())
}

pub(super) fn write(recording: &Recording) -> Vec<u8> {
    let mut wad = WadWriter::new(WadKind::Pwad);
    wad.add(PORT_NAME, recording.recorded_by.clone().unwrap_or_default());
    wad.add(COMMAND_LINE, command_line(recording));
    wad.add(NOTES, notes::write(recording) + &notes::write_edits(&recording.edits));
    wad.add(CHECKPOINTS, match_file::write_checkpoints(&recording.checkpoints));
    wad.finish()
}

fn command_line(recording: &Recording) -> String {
    let mut line = String::new();
    for (flag, role) in
        [("-iwad", FileRole::Iwad), ("-file", FileRole::Pwad), ("-deh", FileRole::Patch)]
    {
        let files = recording.files.iter().filter(|file| file.role == role);
        let names: String =
            files.map(|file| format!("\"{}\" ", file.name.replace('"', ""))).collect();
        if !names.is_empty() {
            _ = write!(line, "{flag} {names}");
        }
    }
    if let Some(version) = recording.version() {
        _ = write!(line, "-complevel {} ", version.complevel());
    }

    if recording.settings.netgame && !recording.settings.present[1] {
        line += "-solo-net ";
    }
    if let Some(minutes) = recording.settings.time_limit {
        _ = write!(line, "-timer {minutes} ");
    }
    line
}
