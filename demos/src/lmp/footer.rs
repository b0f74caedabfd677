//! The small WAD that ports append to a demo, to say how it was played.
//!
//! `PORTNAME` and `CMDLINE` are the lumps that PrBoom+ and dsda-doom use. Ours add what those
//! cannot say.

use std::fmt::Write;

use ticlock_sim::GameVersion;
use ticlock_wad_tools::{Name, Wad, WadKind, WadWriter};

use crate::notes::{self, bare_name, one_line};
use crate::{DemoError, FileNote, FileRole, Recording, limits, match_file};

const PORT_NAME: Name = Name::new("PORTNAME");
const COMMAND_LINE: Name = Name::new("CMDLINE");
const NOTES: Name = Name::new("TICLOCK");
const CHECKPOINTS: Name = Name::new("TLCHECKS");

/// How dsda-doom's switches for the overruns start. All of those are emulated here.
const OVERRUN_PREFIX: &str = "overrun_";

pub(super) fn read(recording: &mut Recording, after_marker: &[u8]) -> Result<(), DemoError> {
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
    recording.recorded_by = text(PORT_NAME).map(|name| one_line(&name));
    if let Ok(notes) = footer.read(NOTES) {
        read_notes(recording, &notes)?;
        recording.checkpoints =
            match_file::read_checkpoints(&footer.read(CHECKPOINTS).unwrap_or_default());
    } else if let Some(command_line) = text(COMMAND_LINE) {
        read_command_line(recording, &command_line)?;
    }
    recording.files.truncate(limits::MAX_FILES);
    Ok(())
}

/// Other ports obey the header, so where the two overlap the header wins here too.
fn read_notes(recording: &mut Recording, text: &[u8]) -> Result<(), DemoError> {
    let (header, viewpoint, numbers) =
        (recording.settings, recording.viewpoint, recording.level_numbers);
    notes::read(recording, text)?;
    let noted = std::mem::replace(&mut recording.settings, header);
    let settings = &mut recording.settings;
    (settings.version, settings.netgame, settings.console) =
        (noted.version, noted.netgame, noted.console);
    (settings.time_limit, settings.frag_limit) = (noted.time_limit, noted.frag_limit);
    if recording.level_numbers.is_none() && numbers == Some(super::level_numbers(noted.map)) {
        recording.settings.map = noted.map;
    } else {
        recording.level_numbers = numbers;
    }
    recording.viewpoint = viewpoint;
    Ok(())
}

/// Takes the files and rules from another port's command line, and nothing else.
fn read_command_line(recording: &mut Recording, line: &str) -> Result<(), DemoError> {
    let mut flag = String::new();
    for (word, quoted) in words(line) {
        if word.starts_with('-') && !quoted && word.parse::<i32>().is_err() {
            flag = word.to_ascii_lowercase();
            read_flag(recording, &flag)?;
        } else {
            read_value(recording, &flag, word)?;
        }
    }
    Ok(())
}

fn read_flag(recording: &mut Recording, flag: &str) -> Result<(), DemoError> {
    match flag {
        "-solo-net" => recording.settings.netgame = true,
        "-nodeh" => recording.embedded_patches = Some(false),
        "-coop_spawns" => return Err(DemoError::OtherEngine("dsda-doom -coop_spawns")),
        "-iwad" | "-file" | "-merge" | "-deh" | "-bex" | "-complevel" | "-cl" | "-timer"
        | "-set" | "-spechit" => {}
        _ => {
            recording.warnings.push(format!("its footer's option {:?} was ignored", one_line(flag)))
        }
    }
    Ok(())
}

fn read_value(recording: &mut Recording, flag: &str, value: &str) -> Result<(), DemoError> {
    const DEFAULT_SPECHIT: &str = "29400216";
    let mut add =
        |role| recording.files.push(FileNote { role, name: bare_name(value), sha1: None });
    match flag {
        "-iwad" => add(FileRole::Iwad),
        "-file" | "-merge" => add(FileRole::Pwad),
        "-deh" | "-bex" => add(FileRole::Patch),
        "-timer" => recording.settings.time_limit = value.parse().ok(),
        "-complevel" | "-cl" => {
            recording.settings.version = match value {
                "1" | "2" => GameVersion::Doom19,
                "3" => GameVersion::Ultimate,
                "4" => GameVersion::Final,
                "0" => return Err(DemoError::OtherEngine("Doom 1.2")),
                "5" => return Err(DemoError::OtherEngine("DOSDoom")),
                "6" => return Err(DemoError::OtherEngine("TASDoom")),
                _ => return Ok(()),
            };
            recording.knows_version = true;
        }
        "-spechit" if value == DEFAULT_SPECHIT => {}
        "-set" if value.starts_with(OVERRUN_PREFIX) && value.ends_with("=1") => {}
        "-set" | "-spechit" => {
            let option = one_line(&format!("{flag} {value}"));
            recording.warnings.push(format!(
                "its footer asks for {option:?}, which is not supported, so it may desync"
            ));
        }
        _ => {}
    }
    Ok(())
}

/// The words of a command line, and whether each was in double quotes.
fn words(line: &str) -> impl Iterator<Item = (&str, bool)> {
    const MAX_WORDS: usize = 256;
    let pieces = line.trim_end_matches('\0').split('"').enumerate();
    let words = pieces.flat_map(|(index, piece)| {
        let quoted = index % 2 == 1;
        piece.split(move |c: char| !quoted && c.is_whitespace()).map(move |word| (word, quoted))
    });
    words.filter(|(word, _)| !word.is_empty()).take(MAX_WORDS)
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
    match recording.version() {
        Some(GameVersion::Doom19) => line += "-complevel 2 ",
        Some(GameVersion::Final) => line += "-complevel 4 ",
        Some(_) => line += "-complevel 3 ",
        None => {}
    }
    if recording.settings.netgame && !recording.settings.present[1] {
        line += "-solo-net ";
    }
    if let Some(minutes) = recording.settings.time_limit {
        _ = write!(line, "-timer {minutes} ");
    }
    line
}
