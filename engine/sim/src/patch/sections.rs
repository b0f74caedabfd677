//! The structure of a patch: headers, and the lines under them.

use super::fields::{self, LineError, row};
use super::reader::{Reader, decode};
use super::{PatchError, Patches};
use crate::tables::{Action, Ammo, FrameId, Tables, ThingKind, Weapon};

const SIGNATURE: &str = "Patch File for DeHackEd";
/// The fields that stand under no header.
const PREAMBLE: [&str; 2] = ["doom version", "patch format"];
const MAX_WARNINGS: usize = 100;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    /// Before the first header, or after a blank line.
    Outside,
    /// Under a header that changes nothing here.
    Ignored,
    Thing(ThingKind),
    Frame(FrameId),
    Pointer(FrameId),
    Weapon(Weapon),
    Ammo(Ammo),
    Misc,
    Cheat,
    Strings,
    CodePointers,
    /// BEX `[SPRITES]`, `[SOUNDS]` and `[MUSIC]`: old names and new.
    Renames,
}

struct Parser<'a> {
    patches: &'a mut Patches,
    reader: Reader<'a>,
    section: Section,
    seen_header: bool,
    unpatched: Tables,
}

pub(super) fn apply(patches: &mut Patches, file: &str, bytes: &[u8]) -> Result<(), PatchError> {
    let text = decode(bytes);
    let is_signed = text.trim_start().starts_with(SIGNATURE);
    if is_signed && text.chars().take(64).any(|c| c < '\t') {
        return Err(PatchError::Binary { file: file.into() });
    }
    let (reader, unpatched) = (Reader::new(&text), Tables::default());
    let mut parser =
        Parser { patches, reader, section: Section::Outside, seen_header: false, unpatched };
    while let Some(line) = parser.reader.next_line() {
        let number = parser.reader.line;
        match parser.read(line) {
            Err(LineError::Fatal(problem)) => {
                return Err(PatchError::BadLine { file: file.into(), line: number, problem });
            }
            Err(LineError::Skipped(problem)) if parser.patches.warnings.len() < MAX_WARNINGS => {
                parser.patches.warnings.push(format!("{file}, line {number}: {problem}"));
            }
            _ => {}
        }
    }
    if is_signed || parser.seen_header {
        Ok(())
    } else {
        Err(PatchError::NotAPatch { file: file.into() })
    }
}

impl Parser<'_> {
    fn read(&mut self, line: &str) -> Result<(), LineError> {
        let runs_past_blank_lines =
            matches!(self.section, Section::Strings | Section::CodePointers | Section::Renames);
        if line.is_empty() && !runs_past_blank_lines {
            self.section = Section::Outside;
        }
        if line.is_empty() || line.starts_with('#') {
            return Ok(());
        }
        // A header's label, in brackets, may hold anything.
        match line.split_once('=').filter(|(name, _)| !name.contains('(')) {
            Some((name, value)) => self.assign(name.trim_ascii(), value.trim_ascii()),
            None => self.start_section(line),
        }
    }

    fn start_section(&mut self, header: &str) -> Result<(), LineError> {
        let lower = header.to_ascii_lowercase();
        let words: Vec<_> =
            lower.split([' ', '\t', '(', ')']).filter(|word| !word.is_empty()).collect();
        let is_number = |word: &str| word.parse::<i64>().is_ok();
        self.section = match words[..] {
            ["thing", number, ..] if is_number(number) => {
                Section::Thing(row("thing", number, |n| ThingKind::from_number(n.checked_sub(1)?))?)
            }
            ["frame", number, ..] if is_number(number) => Section::Frame(fields::frame(number)?),
            ["pointer", _, _, number, ..] if is_number(number) => {
                Section::Pointer(fields::frame(number)?)
            }
            ["weapon", number, ..] if is_number(number) => {
                Section::Weapon(row("weapon", number, Weapon::from_number)?)
            }
            ["ammo", number, ..] if is_number(number) => {
                Section::Ammo(row("ammo", number, Ammo::from_number)?)
            }
            ["text", old, new] if is_number(old) => self.replace_text(old, new)?,
            ["misc", ..] => Section::Misc,
            ["cheat", ..] => Section::Cheat,
            ["[strings]", ..] => Section::Strings,
            ["[codeptr]", ..] => Section::CodePointers,
            ["[sprites]" | "[sounds]" | "[music]", ..] => Section::Renames,
            // Doom's own par times are kept, because the tally's length depends on them.
            ["sound" | "sprite" | "[pars]", ..] => Section::Ignored,
            ["include" | "[helper]", ..] => {
                self.section = Section::Ignored;
                return Err(LineError::Skipped(format!(
                    "{header:?} is not supported; name each patch with --deh"
                )));
            }
            _ if matches!(self.section, Section::Outside | Section::Ignored) => return Ok(()),
            _ => {
                return Err(LineError::Skipped(format!(
                    "expected \"name = value\", not {header:?}"
                )));
            }
        };
        self.seen_header = true;
        Ok(())
    }

    fn replace_text(&mut self, old_length: &str, new_length: &str) -> Result<Section, LineError> {
        let mut take = |length: &str| self.reader.take(length.parse().ok()?).map(str::to_owned);
        let (Some(old), Some(new)) = (take(old_length), take(new_length)) else {
            return Err(LineError::Fatal(
                "the patch ends inside this text; it may be cut short".into(),
            ));
        };
        if let Some(message) = crate::Message::worded_in_doom_as(&old) {
            self.patches.named_texts.insert(message.key().to_owned(), new.clone());
        }
        self.patches.replacements.insert(old, new);
        Ok(Section::Outside)
    }

    fn assign(&mut self, name: &str, value: &str) -> Result<(), LineError> {
        let field = name.to_ascii_lowercase();
        let tables = &mut self.patches.tables;
        match self.section {
            Section::Outside if self.seen_header && !PREAMBLE.contains(&&*field) => {
                return Err(LineError::Skipped(format!(
                    "skipped {name:?}, which is under no header; a blank line ends a section"
                )));
            }
            Section::Outside | Section::Ignored => {}
            Section::Thing(kind) => fields::set_thing(&mut tables[kind], &field, value)?,
            Section::Frame(frame) => fields::set_frame(tables, frame, &field, value)?,
            Section::Weapon(weapon) => fields::set_weapon(&mut tables[weapon], &field, value)?,
            Section::Ammo(ammo) => fields::set_ammo(&mut tables.rules, ammo, &field, value)?,
            Section::Misc => fields::set_rule(&mut tables.rules, &field, value)?,
            Section::Pointer(frame) if field == "codep frame" => {
                tables[frame].action = self.unpatched[fields::frame(value)?].action;
            }
            Section::Pointer(_) => return Err(fields::unknown(&field)),
            Section::CodePointers => {
                let number = field.strip_prefix("frame").ok_or_else(|| fields::unknown(&field))?;
                tables[fields::frame(number.trim_ascii())?].action = action_named(value)?;
            }
            Section::Cheat => {
                let keys = value.chars().take_while(char::is_ascii_graphic).collect();
                self.patches.cheats.insert(field, keys);
            }
            Section::Renames => {
                self.patches
                    .replacements
                    .insert(name.to_ascii_uppercase(), value.to_ascii_uppercase());
                self.patches.replacements.insert(field, value.to_ascii_lowercase());
            }
            Section::Strings => {
                let text = self.finish_string(value);
                self.patches.named_texts.insert(name.to_owned(), text);
            }
        }
        Ok(())
    }

    /// Joins a BEX string's continued lines, and reads its escapes.
    fn finish_string(&mut self, first_line: &str) -> String {
        let mut text = first_line.to_owned();
        while text.ends_with('\\') {
            text.pop();
            text += self.reader.next_line().unwrap_or_default();
        }
        text.replace("\\n", "\n").replace("\\\"", "\"")
    }
}

fn action_named(name: &str) -> Result<Option<Action>, LineError> {
    let bare = name.strip_prefix("A_").or(name.strip_prefix("a_")).unwrap_or(name);
    match Action::ALL.into_iter().find(|action| action.name().eq_ignore_ascii_case(bare)) {
        None if !bare.eq_ignore_ascii_case("null") => Err(LineError::Fatal(format!(
            "Doom has no action {name:?}; the patch was made for MBF or a later engine"
        ))),
        action => Ok(action),
    }
}
