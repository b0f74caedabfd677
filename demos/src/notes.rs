//! The text in which our footer and our match files describe a recording: a key and a value on
//! each line. Readers skip keys that they do not know.

use std::fmt::{Display, Write};

use ticlock_sim::{Dialect, Seat};
use ticlock_wad_tools::Sha1Digest;

use crate::{DemoError, Edit, EditKind, FileNote, FileRole, Recording};

const MAX_TEXT_CHARS: usize = 255;

/// `text` made safe to print and to keep on one line.
pub(crate) fn one_line(text: &str) -> String {
    text.chars()
        .filter(|c| !c.is_control())
        .take(MAX_TEXT_CHARS)
        .collect::<String>()
        .trim()
        .to_owned()
}

/// A file's name without its folders, so that a recording cannot point outside the search path.
pub(crate) fn bare_name(path: &str) -> String {
    one_line(path.rsplit(['/', '\\', ':']).next().unwrap_or(path))
}

pub(crate) fn write(recording: &Recording) -> String {
    let settings = &recording.settings;
    let mut text = String::new();
    let mut note = |key: &str, value: &dyn Display| {
        _ = writeln!(text, "{key} {}", one_line(&value.to_string()))
    };
    if let Some(version) = recording.version() {
        note("game-version", &version);
    }
    match recording.level_numbers {
        Some((episode, map)) => note("level-numbers", &format_args!("{episode} {map}")),
        None => note("map", &settings.map),
    }
    note("skill", &settings.skill);
    note("mode", &settings.mode);
    note("players", &settings.players().map(|seat| format!("{seat} ")).collect::<String>());
    note("viewpoint", &recording.viewpoint);
    note("console", &settings.console);
    note("netgame", &settings.netgame);
    note("extra-seats", &settings.extra_seats);
    note("no-monsters", &settings.no_monsters);
    note("fast-monsters", &settings.fast_monsters);
    note("respawn-monsters", &settings.respawn_monsters);
    let (house_rules, dialect) = (settings.house_rules, recording.dialect);
    let optional = [
        ("time-limit", settings.time_limit.map(|minutes| minutes.to_string())),
        ("frag-limit", settings.frag_limit.map(|frags| frags.to_string())),
        ("house-rules", (!house_rules.is_vanilla()).then(|| house_rules.to_string())),
        ("embedded-patches", recording.embedded_patches.map(|applied| applied.to_string())),
        ("dialect", (dialect != Dialect::FirstRelease).then(|| dialect.to_string())),
        ("recorded-by", recording.recorded_by.clone()),
        ("title", recording.title.clone()),
    ];
    for (key, value) in optional {
        if let Some(value) = value {
            note(key, &value);
        }
    }
    for FileNote { role, name, sha1 } in &recording.files {
        let sha1 = sha1.map_or("-".to_owned(), |sha1| sha1.to_string());
        note(&role.to_string(), &format_args!("{sha1} {name}"));
    }
    for (seat, name) in Seat::all().zip(&recording.names) {
        if let Some(name) = name {
            note("name", &format_args!("{seat} {name}"));
        }
    }
    for (seat, id) in Seat::all().zip(recording.player_ids) {
        if let Some(id) = id {
            note("player-id", &format_args!("{seat} {:016x}", u64::from_be_bytes(id)));
        }
    }
    if let Some(options) = settings.options {
        _ = writeln!(text, "options {options}");
    }
    text
}

/// The notes about edits, which follow the others or, in a match file, the tics that they are among.
pub(crate) fn write_edits(edits: &[Edit]) -> String {
    edits.iter().map(|Edit { tic, kind }| format!("edit {tic} {}\n", kind.key())).collect()
}

/// The notes about who plays, which can change while a match is recorded.
pub(crate) fn write_seats(recording: &Recording) -> String {
    let keys = ["players ", "extra-seats ", "name ", "player-id "];
    let all = write(recording);
    all.split_inclusive('\n').filter(|note| keys.iter().any(|key| note.starts_with(key))).collect()
}

/// Reads a recording's first notes, which say all that they know.
pub(crate) fn read_first(recording: &mut Recording, text: &[u8]) -> Result<(), DemoError> {
    // Only the first release wrote no dialect.
    recording.dialect = Dialect::FirstRelease;
    read(recording, text)
}

pub(crate) fn read(recording: &mut Recording, text: &[u8]) -> Result<(), DemoError> {
    crate::limits::check_text(text)?;
    let text = String::from_utf8_lossy(text);
    let mut notes = text.lines().map(|line| line.split_once(' ').unwrap_or((line, "")));
    notes
        .try_for_each(|(key, value)| apply(recording, key, value))
        .ok_or(DemoError::Damaged("description"))?;
    recording.files.truncate(crate::limits::MAX_FILES);
    Ok(())
}

fn apply(recording: &mut Recording, key: &str, value: &str) -> Option<()> {
    let settings = &mut recording.settings;
    match key {
        "game-version" => (settings.version, recording.knows_version) = (value.parse().ok()?, true),
        "map" => (settings.map, recording.level_numbers) = (value.parse().ok()?, None),
        "level-numbers" => {
            let (episode, map) = value.split_once(' ')?;
            recording.level_numbers = Some((episode.parse().ok()?, map.parse().ok()?));
        }
        "skill" => settings.skill = value.parse().ok()?,
        "mode" => settings.mode = value.parse().ok()?,
        "players" => {
            settings.present = Default::default();
            for number in value.split_whitespace() {
                settings.present[seat(number)?] = true;
            }
        }
        "viewpoint" => recording.viewpoint = seat(value)?,
        "console" => settings.console = seat(value)?,
        "netgame" => settings.netgame = value.parse().ok()?,
        "extra-seats" => settings.extra_seats = value.parse().ok()?,
        "no-monsters" => settings.no_monsters = value.parse().ok()?,
        "fast-monsters" => settings.fast_monsters = value.parse().ok()?,
        "respawn-monsters" => settings.respawn_monsters = value.parse().ok()?,
        "time-limit" => settings.time_limit = Some(value.parse().ok()?),
        "frag-limit" => settings.frag_limit = Some(value.parse().ok()?),
        "house-rules" => settings.house_rules = value.parse().ok()?,
        "options" => settings.options = Some(value.parse().ok()?),
        "embedded-patches" => recording.embedded_patches = Some(value.parse().ok()?),
        "dialect" => recording.dialect = value.parse().ok()?,
        "recorded-by" => recording.recorded_by = Some(one_line(value)),
        "title" => recording.title = Some(one_line(value)),
        "iwad" => recording.files.push(file(FileRole::Iwad, value)?),
        "pwad" => recording.files.push(file(FileRole::Pwad, value)?),
        "patch" => recording.files.push(file(FileRole::Patch, value)?),
        "name" => {
            let (number, name) = value.split_once(' ').unwrap_or((value, ""));
            recording.names[seat(number)?] = Some(one_line(name));
        }
        "player-id" => {
            let (number, id) = value.split_once(' ')?;
            recording.player_ids[seat(number)?] = Some(from_hex(id)?.try_into().ok()?);
        }
        "edit" => {
            let (tic, kind) = value.split_once(' ')?;
            recording.mark_at(tic.parse().ok()?, EditKind::from_key(kind));
        }
        _ => {}
    }
    Some(())
}

fn seat(number: &str) -> Option<Seat> {
    Seat::new(number.parse::<usize>().ok()?.checked_sub(1)?)
}

fn file(role: FileRole, value: &str) -> Option<FileNote> {
    let (hash, name) = value.split_once(' ')?;
    let sha1 = if hash == "-" { None } else { Some(Sha1Digest(from_hex(hash)?.try_into().ok()?)) };
    Some(FileNote { role, name: bare_name(name), sha1 })
}

pub(crate) fn from_hex(hex: &str) -> Option<Vec<u8>> {
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()).collect()
}
