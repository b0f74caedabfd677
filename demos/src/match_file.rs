//! Match files: a signature and a version, then chunks that are only ever appended.
//!
//! Each chunk is a kind, a length, a payload and a CRC-32 of those three. A file that a crash cut
//! short therefore keeps every whole chunk. Readers skip kinds that they do not know.

use byteorder::{LE, ReadBytesExt};
use ticlock_sim::{GameVersion, LevelEntry, Seat, Settings, TicCommand, TicCommands};
use ticlock_wad_tools::MapName;

use crate::notes::{self, one_line};
use crate::trace::CRC;
use crate::{ChatLine, Checkpoint, DemoError, Recording, SeenLines, limits};

pub(crate) const MAGIC: &[u8] = b"TICLOCK\x1a";
const VERSION: u32 = 2;
const TICS_PER_CHUNK: usize = 4096;

const NOTES: u8 = b'N';
const TICS: u8 = b'T';
const CHECKPOINTS: u8 = b'K';
const RETRACTION: u8 = b'R';
const UNDO: u8 = b'U';
const CHAT: u8 = b'C';
const ENTRY: u8 = b'E';
const AUTOMAP: u8 = b'A';

pub(crate) fn read(bytes: &[u8]) -> Result<Recording, DemoError> {
    let mut rest = &bytes[MAGIC.len()..];
    match rest.read_u32::<LE>() {
        Ok(..=VERSION) => {}
        Ok(later) => return Err(DemoError::TooNew(later)),
        Err(_) => return Err(DemoError::ShortHeader),
    }
    let Some((NOTES, description)) = next_chunk(&mut rest) else {
        return Err(DemoError::Damaged("header"));
    };
    let mut recording =
        Recording::new(Settings::new(GameVersion::Doom19, MapName::Numbered(1)), Seat::FIRST);
    (recording.knows_version, recording.recorded_by) = (false, None);
    notes::read_first(&mut recording, description)?;
    while !rest.is_empty() {
        let Some((kind, payload)) = next_chunk(&mut rest) else {
            let tics = recording.script.len();
            recording
                .warnings
                .push(format!("it is cut short or damaged after {tics} tics, and ends there"));
            break;
        };
        read_chunk(&mut recording, kind, payload)?;
    }
    Ok(recording)
}

fn next_chunk<'a>(bytes: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let mut after = *bytes;
    let (kind, length) = (after.read_u8().ok()?, after.read_u32::<LE>().ok()?);
    let (payload, mut after) = after.split_at_checked(length as usize)?;
    let checked = &bytes[..bytes.len() - after.len()];
    (after.read_u32::<LE>().ok()? == CRC.checksum(checked)).then(|| {
        *bytes = after;
        (kind, payload)
    })
}

fn read_chunk(recording: &mut Recording, kind: u8, mut payload: &[u8]) -> Result<(), DemoError> {
    match kind {
        NOTES => notes::read(recording, payload)?,
        TICS => {
            while !payload.is_empty() {
                recording
                    .script
                    .push(&read_tic(&mut payload).ok_or(DemoError::Damaged("list of commands"))?);
                limits::check_length(recording)?;
            }
        }
        CHECKPOINTS => recording.checkpoints.extend(read_checkpoints(payload)),
        RETRACTION => {
            let kept = payload.read_u32::<LE>().map_err(|_| DemoError::Damaged("checkpoints"))?;
            recording.checkpoints.truncate(kept as usize);
        }
        UNDO => {
            let kept =
                payload.read_u32::<LE>().map_err(|_| DemoError::Damaged("list of commands"))?;
            recording.truncate(kept);
        }
        CHAT => {
            let tic = payload.read_u32::<LE>().map_err(|_| DemoError::Damaged("chat"))?;
            limits::check_text(payload)?;
            let line = String::from_utf8_lossy(payload);
            let (name, text) = line.split_once('\n').unwrap_or(("", &line));
            recording.chat.push(ChatLine { tic, name: one_line(name), text: one_line(text) });
        }
        // An entry only saves time, so one that cannot be read is done without.
        ENTRY => recording.entries.extend(LevelEntry::from_bytes(payload)),
        AUTOMAP => recording.seen_lines = SeenLines::from_bytes(payload),
        _ => {}
    }
    limits::check_length(recording)
}

/// A byte with a bit for each seat that is taken, then those seats' commands.
fn read_tic(bytes: &mut &[u8]) -> Option<TicCommands> {
    let taken = bytes.read_u8().ok()?;
    let mut commands = TicCommands::default();
    for seat in Seat::all().filter(|seat| taken >> seat.index() & 1 != 0) {
        let command;
        (command, *bytes) = bytes.split_first_chunk()?;
        commands[seat] = Some(TicCommand::from_bytes(*command));
    }
    Some(commands)
}

pub(crate) fn read_checkpoints(mut bytes: &[u8]) -> Vec<Checkpoint> {
    let next = || {
        Some(Checkpoint { tic: bytes.read_u32::<LE>().ok()?, crc: bytes.read_u32::<LE>().ok()? })
    };
    std::iter::from_fn(next).collect()
}

pub(crate) fn write_checkpoints(checkpoints: &[Checkpoint]) -> Vec<u8> {
    checkpoints.iter().flat_map(|each| [each.tic, each.crc]).flat_map(u32::to_le_bytes).collect()
}

pub(crate) fn write(recording: &Recording) -> Vec<u8> {
    Written::default().catch_up(recording)
}

/// How much of a growing recording is in its file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Written {
    seats: Option<String>,
    tics: u32,
    /// The file has tics from this one on that were not played after all.
    undoes: Option<u32>,
    checkpoints: usize,
    /// Whether the file has checkpoints beyond those, which turned out to be wrong.
    retracts: bool,
    chat: usize,
    entries: usize,
    edits: usize,
}

impl Written {
    pub fn keep_checkpoints(&mut self, count: usize) {
        self.retracts |= count < self.checkpoints;
        self.checkpoints = self.checkpoints.min(count);
    }

    /// `recording` has just been cut short.
    pub fn undo(&mut self, recording: &Recording) {
        let tics = recording.script.len();
        self.undoes = Some(self.undoes.map_or(tics, |earlier| earlier.min(tics)));
        self.tics = self.tics.min(tics);
        self.checkpoints = self.checkpoints.min(recording.checkpoints.len());
        self.chat = self.chat.min(recording.chat.len());
        self.entries = self.entries.min(recording.entries.len());
        self.edits = self.edits.min(recording.edits.len());
    }

    /// The bytes to append so that the file holds all of `recording`.
    pub fn catch_up(&mut self, recording: &Recording) -> Vec<u8> {
        let mut file = Vec::new();
        let seats = notes::write_seats(recording);
        match self.seats.replace(seats.clone()) {
            None => {
                file.extend(MAGIC.iter().chain(&VERSION.to_le_bytes()));
                write_chunk(&mut file, NOTES, notes::write(recording).as_bytes());
                if let Some(seen) = &recording.seen_lines {
                    write_chunk(&mut file, AUTOMAP, &seen.to_bytes());
                }
            }
            Some(old) if old != seats => write_chunk(&mut file, NOTES, seats.as_bytes()),
            Some(_) => {}
        }
        if let Some(kept) = self.undoes.take() {
            write_chunk(&mut file, UNDO, &kept.to_le_bytes());
        }
        for first in (self.tics..recording.script.len()).step_by(TICS_PER_CHUNK) {
            let tics = (first..).map_while(|tic| recording.script.get(tic)).take(TICS_PER_CHUNK);
            write_chunk(&mut file, TICS, &tics.flat_map(tic_bytes).collect::<Vec<_>>());
        }
        if std::mem::take(&mut self.retracts) {
            write_chunk(&mut file, RETRACTION, &(self.checkpoints as u32).to_le_bytes());
        }
        if let checkpoints @ [_, ..] = &recording.checkpoints[self.checkpoints..] {
            write_chunk(&mut file, CHECKPOINTS, &write_checkpoints(checkpoints));
        }
        for ChatLine { tic, name, text } in &recording.chat[self.chat..] {
            let line = format!("{}\n{text}", one_line(name));
            write_chunk(&mut file, CHAT, &[&tic.to_le_bytes(), line.as_bytes()].concat());
        }
        for entry in &recording.entries[self.entries..] {
            write_chunk(&mut file, ENTRY, &entry.to_bytes());
        }
        if let edits @ [_, ..] = &recording.edits[self.edits..] {
            write_chunk(&mut file, NOTES, notes::write_edits(edits).as_bytes());
        }
        self.edits = recording.edits.len();
        (self.tics, self.checkpoints) = (recording.script.len(), recording.checkpoints.len());
        (self.chat, self.entries) = (recording.chat.len(), recording.entries.len());
        file
    }
}

fn tic_bytes(commands: TicCommands) -> impl Iterator<Item = u8> {
    let taken =
        commands.iter().rev().fold(0, |bits, command| bits << 1 | u8::from(command.is_some()));
    std::iter::once(taken).chain(commands.into_iter().flatten().flat_map(TicCommand::to_bytes))
}

fn write_chunk(file: &mut Vec<u8>, kind: u8, payload: &[u8]) {
    let start = file.len();
    file.push(kind);
    file.extend((payload.len() as u32).to_le_bytes().iter().chain(payload));
    file.extend(CRC.checksum(&file[start..]).to_le_bytes());
}
