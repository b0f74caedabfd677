//! A `.lmp` as a table that a text editor or a spreadsheet can change, with a row for each tic.
//!
//! It works on the file's bytes, so an unedited table gives back exactly the same file.

use std::fmt::Write;

use csv::{ReaderBuilder, StringRecord, Trim};
use ticlock_sim::tables::Weapon;
use ticlock_sim::{Buttons, TicCommand};
use ticlock_wad_tools::text::to_utf8;

use super::boom::{self, Places};
use super::{END_MARKER, HEADER_SIZE, has_longtics};
use crate::trace::CRC;
use crate::{DemoError, Recording};

const SIGNATURE: &str = "ticlock demo table";
/// Only a demo whose header is longer than Doom's needs it. The others' tables are of version 1.
const VERSION: i64 = 2;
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
const COMMAND_FIELDS: [&str; 4] = ["forward", "side", "turn", "buttons"];
const FIRST_SEAT_BYTE: usize = 9;
const BYTES_PER_ROW: usize = 32;
/// Room for a byte-order mark, blank rows and a spreadsheet's `sep=` line.
const SIGNATURE_WITHIN_BYTES: usize = 512;

/// The table for the `.lmp` in `bytes`, as comma-separated text.
pub fn from_lmp(bytes: &[u8]) -> Result<String, DemoError> {
    let recording = super::read(bytes)?;
    let places = Places::in_header(bytes).ok_or(DemoError::ShortHeader)?;
    let format = bytes[places.vanilla[0]];
    let longtics = has_longtics(format);
    let version = if places.size == HEADER_SIZE { 1 } else { VERSION };
    let mut text = format!("{SIGNATURE},{version}\nchecksum,x{:08x}\n", CRC.checksum(bytes));
    if version > 1 {
        text += &hex_rows("header", &bytes[..places.size]);
    }
    for (name, at) in HEADER_ROWS.iter().zip(places.vanilla) {
        _ = writeln!(text, "{name},{}", bytes[at]);
    }
    for (name, place) in places.options {
        let value = bytes[place].iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte));
        _ = writeln!(text, "{name},{value}");
    }
    text += "tic";
    for seat in recording.settings.players() {
        _ = write!(text, ",forward {seat},side {seat},turn {seat},buttons {seat}");
    }
    let mut used = places.size;
    for (tic, commands) in recording.script.iter().enumerate() {
        _ = write!(text, "\n{tic}");
        for TicCommand { forward, side, turn, buttons, .. } in commands.into_iter().flatten() {
            let turn = if longtics { turn } else { turn >> 8 };
            _ = write!(text, ",{forward},{side},{turn},{}", spell(buttons, format));
            used += if longtics { 5 } else { 4 };
        }
    }
    Ok(text + "\n" + &hex_rows("ending", &bytes[used..]))
}

/// The x keeps a spreadsheet from taking 12e5 for a number.
fn hex_rows(name: &str, bytes: &[u8]) -> String {
    let mut text = format!("{name},x");
    for (index, byte) in bytes.iter().enumerate() {
        if index > 0 && index.is_multiple_of(BYTES_PER_ROW) {
            _ = write!(text, "\n{name},x");
        }
        _ = write!(text, "{byte:02x}");
    }
    text + "\n"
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
    /// The table's own, once its row has been passed.
    version: Option<i64>,
    /// A header that is longer than Doom's, as it was. The named rows overwrite their parts of it.
    long_header: Vec<u8>,
    /// Known once the row of headings has been passed.
    columns: Option<Columns>,
    commands: Vec<u8>,
    ending: Option<Vec<u8>>,
    checksum: Vec<u8>,
}

/// Where each field is in a tic's row. Users add columns and move them, so the headings say.
struct Columns {
    tic: Option<usize>,
    /// Each player's [`COMMAND_FIELDS`].
    players: Vec<[usize; 4]>,
}

impl Columns {
    fn are_named_in(row: &StringRecord) -> bool {
        row.iter()
            .map(squeezed)
            .any(|it| it == "tic" || it.trim_end_matches(char::is_numeric) == "forward")
    }

    fn named_in(row: &StringRecord, header: &[u8; HEADER_SIZE]) -> Result<Self, String> {
        let headings = Vec::from_iter(row.iter().map(squeezed));
        let seats = header[FIRST_SEAT_BYTE..].iter().zip(1..);
        let seats = Vec::from_iter(seats.filter(|(taken, _)| **taken != 0).map(|(_, seat)| seat));
        let find = |field: &str, seat: u8| {
            let fits =
                |it: &String| *it == format!("{field}{seat}") || it == field && seats.len() == 1;
            match Vec::from_iter((0..headings.len()).filter(|&at| fits(&headings[at])))[..] {
                [only] => Ok(only),
                [] => Err(format!("no column is headed \"{field} {seat}\"; add one")),
                _ => Err(format!(
                    "several columns are headed \"{field} {seat}\"; rename all but one"
                )),
            }
        };
        let player = |&seat: &u8| {
            let [forward, side, turn, buttons] = COMMAND_FIELDS.map(|field| find(field, seat));
            Ok([forward?, side?, turn?, buttons?])
        };
        let players = seats.iter().map(player).collect::<Result<_, String>>()?;
        Ok(Self { tic: headings.iter().position(|it| it == "tic"), players })
    }
}

/// A heading without its case, spaces and punctuation.
fn squeezed(heading: &str) -> String {
    heading.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The next cell with anything in it after the one that says `key`.
fn value_of<'a>(key: &str, row: &'a StringRecord) -> Option<&'a str> {
    let mut filled = row.iter().filter(|cell| !cell.is_empty());
    filled.find(|cell| cell.eq_ignore_ascii_case(key))?;
    Some(filled.next().unwrap_or(""))
}

fn is_number(cell: &str) -> bool {
    cell.parse::<f64>().is_ok()
}

impl Draft {
    fn take(&mut self, row: &StringRecord) -> Result<(), String> {
        if self.version.is_none() {
            // Whatever is above it is a title, or a spreadsheet's own line.
            let Some(version) = value_of(SIGNATURE, row) else { return Ok(()) };
            let too_new = |_| format!("tables of version {version:?} need a later ticlock");
            self.version = Some(number("version", version, 1, VERSION).map_err(too_new)?);
            return Ok(());
        }
        match self.columns.take() {
            Some(columns) => {
                let taken = self.take_below_headings(row, &columns);
                self.columns = Some(columns);
                taken
            }
            None => self.take_above_headings(row),
        }
    }

    fn take_above_headings(&mut self, row: &StringRecord) -> Result<(), String> {
        let is_comment = row[0].starts_with('#');
        let takes_options = !is_comment && self.version > Some(1);
        let field = (0..HEADER_SIZE).find_map(|at| Some((at, value_of(HEADER_ROWS[at], row)?)));
        let headings = Columns::are_named_in(row).then(|| Columns::named_in(row, &self.header()?));
        // A column of notes may be headed # too.
        if let Some(columns) = headings.filter(|columns| columns.is_ok() || !is_comment) {
            self.columns = Some(columns?);
        } else if let Some(checksum) = value_of("checksum", row).filter(|_| !is_comment) {
            self.checksum = hex(checksum)?;
        } else if let Some(ending) = value_of("ending", row).filter(|_| !is_comment) {
            self.ending.get_or_insert_default().extend(hex(ending)?);
        } else if let Some((at, value)) = field.filter(|_| !is_comment) {
            self.header[at] = Some(number(HEADER_ROWS[at], value, 0, u8::MAX.into())? as u8);
        } else if let Some(bytes) = value_of("header", row).filter(|_| takes_options) {
            self.long_header.extend(hex(bytes)?);
        } else if takes_options && self.take_option(row)? {
            return Ok(());
        } else if !is_comment && row.iter().any(is_number) {
            let first = row.iter().find(|cell| !cell.is_empty()).unwrap_or_default();
            return Err(format!(
                "{first:?} is not a header field, nor is the \"tic\" row above it"
            ));
        }
        Ok(())
    }

    /// Whether the row is that of an option.
    fn take_option(&mut self, row: &StringRecord) -> Result<bool, String> {
        let options = Places::in_header(&self.long_header).map_or(Vec::new(), |it| it.options);
        for (name, place) in options {
            if let Some(value) = value_of(&name, row) {
                let bytes = number(&name, value, 0, (1 << (8 * place.len())) - 1)?.to_be_bytes();
                self.long_header[place.clone()].copy_from_slice(&bytes[8 - place.len()..]);
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn take_below_headings(&mut self, row: &StringRecord, columns: &Columns) -> Result<(), String> {
        let label = columns.tic.and_then(|at| row.get(at)).unwrap_or("");
        // A note on a numbered row may say anything.
        if !is_number(label) {
            let is_ending = label.eq_ignore_ascii_case("ending");
            if !is_ending && (label.starts_with('#') || row[0].starts_with('#')) {
                return Ok(());
            }
            let mut cells = columns.players.iter().flatten().filter_map(|&at| row.get(at));
            let mut bytes = cells.find_map(|cell| hex(cell).ok());
            if is_ending && bytes.is_none() {
                bytes = Some(hex(value_of("ending", row).unwrap_or_default())?);
            }
            match (bytes, &self.ending) {
                (Some(bytes), _) => {
                    self.ending.get_or_insert_default().extend(bytes);
                    return Ok(());
                }
                (None, Some(_)) if !label.is_empty() => {
                    return Err(format!(
                        "{label:?} is below the ending; delete it, or start it with #"
                    ));
                }
                (None, _) => {}
            }
        }
        let format = self.header()?[0];
        self.commands.extend(read_tic(row, columns, !label.is_empty(), format)?);
        Ok(())
    }

    fn header(&self) -> Result<[u8; HEADER_SIZE], String> {
        match self.header.iter().position(Option::is_none) {
            Some(missing) => Err(format!("the header has no {:?} row", HEADER_ROWS[missing])),
            None => Ok(self.header.map(Option::unwrap_or_default)),
        }
    }

    fn whole_header(&self) -> Result<Vec<u8>, String> {
        let (fields, mut header) = (self.header()?, self.long_header.clone());
        if self.version == Some(1) {
            return Ok(fields.to_vec());
        }
        let places = Places::in_header(&header).filter(|places| places.size == header.len());
        let places = places.ok_or("the \"header\" rows are damaged; make the table again")?;
        let format = header[places.vanilla[0]];
        if fields[0] != format {
            return Err(format!("the version must stay {format}, as other headers differ"));
        }
        places.vanilla.into_iter().zip(fields).for_each(|(at, byte)| header[at] = byte);
        Ok(header)
    }

    fn finish(&self) -> Result<Vec<u8>, String> {
        let ending = self.ending.as_deref().unwrap_or(&[END_MARKER]);
        Ok([&self.whole_header()?[..], &self.commands, ending].concat())
    }
}

/// The tic's number is not read, so that rows can be added and removed freely. A row with neither
/// that nor a command is only a note.
fn read_tic(
    row: &StringRecord,
    columns: &Columns,
    has_label: bool,
    format: u8,
) -> Result<Vec<u8>, String> {
    let cells = columns.players.iter().map(|player| player.map(|at| row.get(at).unwrap_or("")));
    let mut bytes = Vec::new();
    if !has_label && cells.clone().flatten().all(str::is_empty) {
        return Ok(bytes);
    }
    for [forward, side, turn, buttons] in cells {
        // A move of -128 would be the end marker.
        bytes.push(number("forward", forward, -127, 127)? as u8);
        bytes.push(number("side", side, -128, 127)? as u8);
        match has_longtics(format) {
            true => bytes.extend((number("turn", turn, -32768, 32767)? as i16).to_le_bytes()),
            false => bytes.push(number("turn", turn, -128, 127)? as u8),
        }
        bytes.push(read_buttons(buttons, format)?.0);
    }
    Ok(bytes)
}

/// An empty cell is 0. Spreadsheets may write 25 as 25.0, 25,0 or 2.5E+01.
fn number(name: &str, cell: &str, least: i64, most: i64) -> Result<i64, String> {
    let value = if cell.is_empty() { Some(0) } else { whole_number(cell) };
    value.filter(|value| (least..=most).contains(value)).ok_or_else(|| {
        format!("{name} is {cell:?}, and must be a whole number from {least} to {most}")
    })
}

fn whole_number(cell: &str) -> Option<i64> {
    // Three digits after the mark could be thousands.
    let is_ambiguous = cell.split_once(['.', ',']).is_some_and(|(_, after)| after.len() == 3);
    let value: f64 = cell.replace(',', ".").parse().ok().filter(|_| !is_ambiguous)?;
    (value.fract() == 0.0).then_some(value as i64)
}

fn hex(cell: &str) -> Result<Vec<u8>, String> {
    let bytes = cell.strip_prefix(['x', 'X']).and_then(crate::notes::from_hex);
    bytes.ok_or_else(|| format!("{cell:?} should be an x and then pairs of hexadecimal digits"))
}

/// Words where they say all that the byte does, and its number otherwise.
fn spell(buttons: Buttons, format: u8) -> String {
    let weapon =
        if has_ninth_weapon(format) { buttons.exact_weapon() } else { buttons.chosen_weapon() };
    let words = [
        buttons.fires().then(|| "fire".to_owned()),
        buttons.uses().then(|| "use".to_owned()),
        weapon.map(|weapon| format!("weapon{}", weapon as u8 + 1)),
    ];
    let words = Vec::from_iter(words.into_iter().flatten()).join(" ");
    let mut spellings = [words, "pause".to_owned()].into_iter();
    spellings
        .find(|text| read_buttons(text, format) == Ok(buttons))
        .unwrap_or(buttons.0.to_string())
}

/// From Boom on, a weapon's number has four bits, and the super shotgun has one of its own.
fn has_ninth_weapon(format: u8) -> bool {
    boom::game_version(format).is_some()
}

fn read_buttons(cell: &str, format: u8) -> Result<Buttons, String> {
    let weapons = if has_ninth_weapon(format) { 9 } else { 8 };
    let lower = cell.to_ascii_lowercase();
    let mut words = lower.split_whitespace();
    // These share their bits, so together they would mean something else.
    let clashes =
        lower.matches("weapon").count() > 1 || lower.contains("pause") && lower != "pause";
    let buttons =
        words.try_fold(Buttons::NONE, |all, word| Some(all | button_named(word, weapons)?));
    buttons.filter(|_| !clashes).ok_or_else(|| {
        format!(
            "buttons is {cell:?}; use fire, use and one of weapon1 to weapon{weapons}, or pause alone, \
             or a number to 255"
        )
    })
}

fn button_named(word: &str, weapons: usize) -> Option<Buttons> {
    match (word, word.strip_prefix("weapon")) {
        ("fire", _) => Some(Buttons::FIRE),
        ("use", _) => Some(Buttons::USE),
        ("pause", _) => Some(Buttons::PAUSE),
        (_, Some(number)) => {
            let number: usize =
                number.parse().ok().filter(|number| (1..=weapons).contains(number))?;
            Weapon::from_number(number - 1).map(Buttons::choose_exactly)
        }
        (_, None) => whole_number(word)?.try_into().ok().map(Buttons),
    }
}
