//! A `.lmp` as a table that a text editor or a spreadsheet can change, with a row for each tic.
//!
//! It works on the file's bytes, so an unedited table gives back exactly the same file.

use std::fmt::Write;

use csv::{ReaderBuilder, StringRecord, Trim};
use ticlock_sim::tables::Weapon;
use ticlock_sim::{Buttons, TicCommand};
use ticlock_wad_tools::text::to_utf8;

use super::{END_MARKER, HEADER_SIZE, LONGTICS};
use crate::trace::CRC;
use crate::{DemoError, Recording};

const SIGNATURE: &str = "ticlock demo table";
const VERSION: u32 = 1;
const HEADER_ROWS: [&str; HEADER_SIZE] = [
    "version",
    "skill",
    "episode",
    "map",
    "mode",
    "respawn",
    "fast",
    "no monsters",
    "viewpoint",
    "player 1",
    "player 2",
    "player 3",
    "player 4",
];
const FIRST_SEAT_BYTE: usize = 9;
const ENDING_BYTES_PER_ROW: usize = 32;
/// Room for a byte-order mark, blank rows and a spreadsheet's `sep=` line.
const SIGNATURE_WITHIN_BYTES: usize = 512;

/// The table for the `.lmp` in `bytes`, as comma-separated text.
pub fn from_lmp(bytes: &[u8]) -> Result<String, DemoError> {
    let recording = super::read(bytes)?;
    let longtics = bytes[0] == LONGTICS;
    let mut text = format!("{SIGNATURE},{VERSION}\nchecksum,x{:08x}\n", CRC.checksum(bytes));
    for (name, byte) in HEADER_ROWS.iter().zip(bytes) {
        _ = writeln!(text, "{name},{byte}");
    }
    text += "tic";
    for seat in recording.settings.players() {
        _ = write!(text, ",forward {seat},side {seat},turn {seat},buttons {seat}");
    }
    let mut used = HEADER_SIZE;
    for (tic, commands) in recording.script.iter().enumerate() {
        _ = write!(text, "\n{tic}");
        for TicCommand { forward, side, turn, buttons, .. } in commands.into_iter().flatten() {
            let turn = if longtics { turn } else { turn >> 8 };
            _ = write!(text, ",{forward},{side},{turn},{}", spell(buttons));
            used += if longtics { 5 } else { 4 };
        }
    }
    // The x keeps a spreadsheet from taking 12e5 for a number.
    text += "\nending,x";
    for (index, byte) in bytes[used..].iter().enumerate() {
        let starts_row = index > 0 && index.is_multiple_of(ENDING_BYTES_PER_ROW);
        _ = write!(text, "{}{byte:02x}", if starts_row { "\nending,x" } else { "" });
    }
    Ok(text + "\n")
}

/// Whether `bytes` start as a table does.
pub fn is_table(bytes: &[u8]) -> bool {
    let start = decode(&bytes[..bytes.len().min(SIGNATURE_WITHIN_BYTES)]);
    start.split_once(SIGNATURE).is_some_and(|(before, _)| !before.contains('\0'))
}

/// The `.lmp` that a table describes. If it has been edited, the old checkpoints are left out.
pub fn to_lmp(table: &[u8]) -> Result<Vec<u8>, DemoError> {
    let text = decode(table);
    let after_signature = text.split_once(SIGNATURE).map_or("", |(_, after)| after);
    let delimiter = after_signature.bytes().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);

    let mut draft = Draft::default();
    for row in reader.from_reader(text.as_bytes()).into_records().map_while(Result::ok) {
        draft
            .take(&row)
            .map_err(|problem| DemoError::Table { line: line_of(&row, &text), problem })?;
    }
    let bytes = draft.finish().map_err(|problem| DemoError::Table { line: 1, problem })?;
    let mut recording = Recording::parse(&bytes)?;
    if recording.checkpoints.is_empty() || draft.checksum == CRC.checksum(&bytes).to_be_bytes() {
        return Ok(bytes);
    }
    recording.checkpoints.clear();
    recording.to_lmp()
}

/// The reader places a row where the one before it ended, which may be blank lines earlier.
fn line_of(row: &StringRecord, text: &str) -> usize {
    let (before, after) = text.split_at(row.position().map_or(0, |start| start.byte() as usize));
    let blank = after.chars().take_while(|c| matches!(c, '\r' | '\n'));
    1 + before.chars().chain(blank).filter(|&c| c == '\n').count()
}

/// Spreadsheets save UTF-8 or UTF-16, and in some languages write a true minus sign.
fn decode(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&to_utf8(bytes)).replace('\u{2212}', "-")
}

#[derive(Default)]
struct Draft {
    header: [Option<u8>; HEADER_SIZE],
    /// Whether the row of column names has been passed.
    in_tics: bool,
    commands: Vec<u8>,
    ending: Option<Vec<u8>>,
    checksum: Vec<u8>,
}

impl Draft {
    fn take(&mut self, row: &StringRecord) -> Result<(), String> {
        let (key, value) = (row[0].to_ascii_lowercase(), row.get(1).unwrap_or(""));
        match key.as_str() {
            _ if row.iter().all(str::is_empty)
                || key.starts_with('#')
                || key.starts_with("sep=") => {}
            SIGNATURE if value.parse() == Ok(VERSION) => {}
            SIGNATURE => return Err(format!("tables of version {value:?} need a later ticlock")),
            "checksum" => self.checksum = hex(value)?,
            "ending" => self.ending.get_or_insert_default().extend(hex(value)?),
            "tic" => self.in_tics = true,
            _ if self.in_tics => self.take_tic(row)?,
            _ => {
                let place = HEADER_ROWS.iter().position(|name| *name == key);
                let place = place.ok_or(format!(
                    "{key:?} is not a header field, nor is the \"tic\" row above it"
                ))?;
                self.header[place] = Some(number(&key, value, 0, u8::MAX.into())? as u8);
            }
        }
        Ok(())
    }

    /// The tic's number is not read, so that rows can be added and removed freely.
    fn take_tic(&mut self, row: &StringRecord) -> Result<(), String> {
        let header = self.header()?;
        let players = header[FIRST_SEAT_BYTE..].iter().filter(|&&taken| taken != 0).count();
        let mut cells = row.iter().skip(1);
        let mut cell = || cells.next().unwrap_or("");
        for _ in 0..players {
            // A move of -128 would be the end marker.
            self.commands.push(number("forward", cell(), -127, 127)? as u8);
            self.commands.push(number("side", cell(), -128, 127)? as u8);
            match header[0] {
                LONGTICS => self
                    .commands
                    .extend((number("turn", cell(), -32768, 32767)? as i16).to_le_bytes()),
                _ => self.commands.push(number("turn", cell(), -128, 127)? as u8),
            }
            self.commands.push(read_buttons(cell())?.0);
        }
        Ok(())
    }

    fn header(&self) -> Result<[u8; HEADER_SIZE], String> {
        match self.header.iter().position(Option::is_none) {
            Some(missing) => Err(format!("the header has no {:?} row", HEADER_ROWS[missing])),
            None => Ok(self.header.map(Option::unwrap_or_default)),
        }
    }

    fn finish(&self) -> Result<Vec<u8>, String> {
        let ending = self.ending.as_deref().unwrap_or(&[END_MARKER]);
        Ok([&self.header()?[..], &self.commands, ending].concat())
    }
}

/// An empty cell is 0.
fn number(name: &str, cell: &str, least: i32, most: i32) -> Result<i32, String> {
    let value = if cell.is_empty() { Some(0) } else { cell.parse().ok() };
    value.filter(|value| (least..=most).contains(value)).ok_or_else(|| {
        format!("{name} is {cell:?}, and must be a whole number from {least} to {most}")
    })
}

fn hex(cell: &str) -> Result<Vec<u8>, String> {
    let bytes = cell.strip_prefix(['x', 'X']).and_then(crate::notes::from_hex);
    bytes.ok_or_else(|| format!("{cell:?} should be an x and then pairs of hexadecimal digits"))
}

/// Words where they say all that the byte does, and its number otherwise.
fn spell(buttons: Buttons) -> String {
    let words = [
        buttons.fires().then(|| "fire".to_owned()),
        buttons.uses().then(|| "use".to_owned()),
        buttons.chosen_weapon().map(|weapon| format!("weapon{}", weapon as u8 + 1)),
    ];
    let words = Vec::from_iter(words.into_iter().flatten()).join(" ");
    let mut spellings = [words, "pause".to_owned()].into_iter();
    spellings.find(|text| read_buttons(text) == Ok(buttons)).unwrap_or(buttons.0.to_string())
}

fn read_buttons(cell: &str) -> Result<Buttons, String> {
    let lower = cell.to_ascii_lowercase();
    let mut words = lower.split_whitespace();
    // These share their bits, so together they would mean something else.
    let clashes =
        lower.matches("weapon").count() > 1 || lower.contains("pause") && lower != "pause";
    let buttons = words.try_fold(Buttons::NONE, |all, word| Some(all | button_named(word)?));
    buttons.filter(|_| !clashes).ok_or_else(|| {
        format!(
            "buttons is {cell:?}; use fire, use and one of weapon1 to weapon8, or pause alone, \
             or a number to 255"
        )
    })
}

fn button_named(word: &str) -> Option<Buttons> {
    match (word, word.strip_prefix("weapon")) {
        ("fire", _) => Some(Buttons::FIRE),
        ("use", _) => Some(Buttons::USE),
        ("pause", _) => Some(Buttons::PAUSE),
        (_, Some(number)) => {
            let number: usize = number.parse().ok().filter(|number| (1..=8).contains(number))?;
            Weapon::from_number(number - 1).map(Buttons::choose)
        }
        (_, None) => word.parse().ok().map(Buttons),
    }
}
