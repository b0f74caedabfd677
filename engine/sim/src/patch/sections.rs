//! The structure of a patch: headers, and the lines under them.

use super::fields::{self, LineError};
use super::header::{Header, Renamed, Section};
use super::reader::{Reader, decode};
use super::{PatchError, Patches, extended, numbers};
use crate::tables::{CodePointer, FrameId, SoundId, SpriteId, StateId, Tables};
use crate::{Dialect, GameVersion};

const SIGNATURE: &str = "Patch File for DeHackEd";
/// The fields that stand under no header.
const PREAMBLE: [&str; 2] = ["doom version", "patch format"];
const MAX_WARNINGS: usize = 100;

struct Parser<'a> {
    patches: &'a mut Patches,
    dialect: Dialect,
    reader: Reader<'a>,
    section: Section,
    /// Whether no line has ended it. A BEX section is still heeded after that.
    is_open: bool,
    seen_header: bool,
    unpatched: Tables,
}

#[doc(alias = "DEH_ParseContext")]
pub(super) fn apply(patches: &mut Patches, file: &str, bytes: &[u8]) -> Result<(), PatchError> {
    let text = decode(bytes);
    let is_signed = text.trim_start().starts_with(SIGNATURE);
    if is_signed && text.chars().take(64).any(|c| c < '\t') {
        return Err(PatchError::Binary { file: file.into() });
    }
    let mut parser = Parser {
        dialect: patches.parser(),
        unpatched: patches.unpatched(),
        patches,
        reader: Reader::new(&text),
        section: Section::Outside,
        is_open: false,
        seen_header: false,
    };
    while let Some(line) = parser.reader.next_line() {
        let number = parser.reader.line;
        match parser.read(line) {
            Err(LineError::Fatal(problem)) => {
                return Err(PatchError::BadLine { file: file.into(), line: number, problem });
            }
            Err(LineError::Skipped(problem)) if parser.patches.warnings.len() < MAX_WARNINGS => {
                // It comes of pasting from a web page, and looks like any other.
                let hint =
                    if line.contains('\u{a0}') { "; the line has a no-break space" } else { "" };
                parser.patches.warnings.push(format!("{file}, line {number}: {problem}{hint}"));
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

fn warn(problem: String) -> Result<(), LineError> {
    Err(LineError::Skipped(problem))
}

impl Parser<'_> {
    fn read(&mut self, line: &str) -> Result<(), LineError> {
        if self.dialect.parses_as_chocolate() && line.contains('\0') {
            return self.read(&line.replace('\0', ""));
        }
        // To Boom's parser, an indented line is its section's last, and outside one is a comment.
        let is_boom = self.dialect.parses_as_boom();
        let is_indented = is_boom && line.starts_with(' ');
        let words = line.trim_ascii();
        let outcome = match words.chars().next() {
            None | Some('#') => Ok(()),
            _ if is_indented && self.section == Section::Outside => {
                warn(format!("skipped {words:?}, which is indented"))
            }
            _ => self.read_words(words),
        };
        if is_indented || if is_boom { line.is_empty() } else { words.is_empty() } {
            self.is_open = false;
            if !self.section.is_bex() {
                self.section = Section::Outside;
            }
        }
        outcome
    }

    /// Whether a header would be taken for one more line of the section before it.
    fn swallows_headers(&self) -> bool {
        let is_known = !self.section.is_bex() && self.section != Section::Unknown;
        self.is_open
            && (self.dialect.parses_as_boom() || self.dialect.parses_as_chocolate() && is_known)
    }

    fn read_words(&mut self, line: &str) -> Result<(), LineError> {
        let header = Header::parse(line, self.dialect, self.patches);
        // Between sections, the ports look only at the first word.
        let is_header = header.is_some()
            && self.section == Section::Outside
            && self.dialect != Dialect::FirstRelease;
        // A header's label, in brackets, may hold anything.
        let assignment = line.split_once('=').filter(|(name, _)| !name.contains('('));
        if let Some((name, value)) = assignment.filter(|_| !is_header) {
            return self.assign(name.trim_ascii(), value.trim_ascii());
        }
        match (header, self.section) {
            (Some(_), _) if self.swallows_headers() => {
                warn(format!("{line:?} starts no section, as no blank line ends the one before it"))
            }
            (Some(header), _) => self.start_section(header, line),
            (None, Section::Outside | Section::Unknown | Section::Skipped) => Ok(()),
            (None, Section::Pars) => match extended::par(line) {
                Some((map, seconds)) => {
                    self.patches.pars.insert(map, seconds);
                    Ok(())
                }
                None => {
                    warn(format!("expected \"par\", a level's numbers and seconds, not {line:?}"))
                }
            },
            (None, Section::AfterText) => {
                warn(format!("{line:?} is left over; the lengths of the Text above it are wrong"))
            }
            (None, _) => warn(format!("expected \"name = value\", not {line:?}")),
        }
    }

    fn start_section(&mut self, header: Header, line: &str) -> Result<(), LineError> {
        // Prose can start with a header's word, but has no number after it.
        self.seen_header |=
            !matches!(header, Header::Flawed(..)) || line.contains(char::is_numeric);
        self.is_open = true;
        match header {
            Header::Of(section) => self.section = section,
            Header::Text(old, new) => return self.replace_text(old, new),
            Header::Flawed(section, error) => {
                self.section = section;
                return Err(error);
            }
        }
        let word = line.split([' ', '\t']).next().unwrap_or_default();
        let is_miscased =
            word.starts_with(char::is_lowercase) || word.chars().skip(1).any(char::is_uppercase);
        let is_numbered = matches!(
            self.section,
            Section::Thing(_)
                | Section::Frame(_)
                | Section::Pointer(_)
                | Section::Weapon(_)
                | Section::Ammo(_)
        );
        if is_miscased && is_numbered && self.dialect == Dialect::Chocolate {
            return warn(format!(
                "{line:?} is obeyed, but Chocolate Doom skips it for its letter case"
            ));
        }
        Ok(())
    }

    fn replace_text(&mut self, old_length: usize, new_length: usize) -> Result<(), LineError> {
        let (old, new) = (self.reader.take(old_length), self.reader.take(new_length));
        // With the right lengths, the rest of the line is blank and so ends the section.
        self.is_open = self.dialect.parses_as_chocolate();
        self.section = if self.is_open { Section::AfterText } else { Section::Outside };
        if old.chars().count() + new.chars().count() < old_length + new_length {
            return warn("skipped, as the patch ends inside this text; it may be cut short".into());
        }
        if let Some(message) = crate::Message::worded_in_doom_as(old) {
            self.patches.named_texts.insert(message.key().to_owned(), new.to_owned());
        }
        self.patches.replacements.insert(old.to_owned(), new.to_owned());
        Ok(())
    }

    fn assign(&mut self, name: &str, value: &str) -> Result<(), LineError> {
        let field = name.to_ascii_lowercase();
        match self.section {
            Section::Outside if self.seen_header && !PREAMBLE.contains(&&*field) => {
                return warn(format!(
                    "skipped {name:?}, which is under no header; a blank line ends a section"
                ));
            }
            Section::AfterText => {
                return warn(format!(
                    "skipped {name:?}; the lengths of the Text above it are wrong"
                ));
            }
            Section::Outside | Section::Unknown | Section::Skipped => {}
            Section::CodePointers => {
                let number = field.strip_prefix("frame").map(str::trim_ascii);
                let number = number.and_then(|word| numbers::index(word, self.dialect));
                let frame = self.patches.state(number.ok_or_else(|| fields::unknown(&field))?)?;
                self.patches.tables[frame].action =
                    self.action_named(numbers::without_comment(value))?;
            }
            Section::Cheat => {
                let keys = value.chars().take_while(char::is_ascii_graphic).collect();
                self.patches.cheats.insert(field, keys);
            }
            Section::Renames(what) if self.patches.is_extended && name.parse::<i32>().is_ok() => {
                self.name_row(what, numbers::value(name, self.dialect).0, value)?
            }
            Section::Renames(_) => {
                self.patches
                    .replacements
                    .insert(name.to_ascii_uppercase(), value.to_ascii_uppercase());
                self.patches.replacements.insert(field, value.to_ascii_lowercase());
            }
            Section::Strings => {
                let text = self.finish_string(value);
                self.patches.named_texts.insert(name.to_owned(), text);
            }
            Section::Thing(kind) if field == "bits" && self.names_flags(value) => {
                fields::set_named_flags(self.patches, kind, value)?;
            }
            section if field == extended::MBF21_BITS && self.names_flags(value) => {
                let (bits, outcome) = extended::named_bits(section, value);
                self.set(&field, bits).and(outcome)?;
            }
            _ => {
                let (number, is_plain) = numbers::value(value, self.dialect);
                self.set(&field, number)?;
                if !is_plain {
                    return warn(format!(
                        "{value:?} is not a plain decimal number, and is read as {number}"
                    ));
                }
            }
        }
        Ok(())
    }

    /// The ports stop at the first number, where the first release went on to join them all.
    fn names_flags(&self, value: &str) -> bool {
        self.dialect == Dialect::FirstRelease
            || !value.is_empty() && !numbers::starts_with_number(value)
    }

    fn set(&mut self, field: &str, number: i32) -> Result<(), LineError> {
        let patches = &mut *self.patches;
        let overflows =
            |state: StateId| state.index() == FrameId::COUNT - 1 && !self.dialect.parses_as_boom();
        match self.section {
            Section::Thing(kind) => return fields::set_thing(patches, kind, field, number),
            Section::Frame(state) if overflows(state) => {
                return fields::overflow_last_frame(patches, field, number);
            }
            Section::Frame(state) => return fields::set_frame(patches, state, field, number),
            Section::Weapon(weapon) => return fields::set_weapon(patches, weapon, field, number),
            Section::Ammo(ammo) => {
                return fields::set_ammo(&mut patches.tables.rules, ammo, field, number);
            }
            Section::Misc => return fields::set_rule(&mut patches.tables, field, number),
            Section::Pointer(state) if field == "codep frame" => {
                let model = self.unpatched.states().get(patches.state(number)?.index());
                patches.tables[state].action = model.and_then(|row| row.action);
            }
            Section::Helper if field == "type" => {
                patches.tables.rules.helper = patches.kind(number)?
            }
            _ => return Err(fields::unknown(field)),
        }
        Ok(())
    }

    /// DSDHacked's way to name a sprite or a sound: by its number.
    fn name_row(&mut self, what: Renamed, number: i32, name: &str) -> Result<(), LineError> {
        let name = numbers::without_comment(name).to_owned();
        match what {
            Renamed::Sprites => self
                .patches
                .sprite_names
                .insert(SpriteId::new(fields::open_row("sprite", number)?), name),
            Renamed::Sounds => self
                .patches
                .sound_names
                .insert(SoundId::new(fields::open_row("sound", number)?), name),
            Renamed::Music => return warn("skipped, as music has no numbers".into()),
        };
        Ok(())
    }

    fn action_named(&mut self, name: &str) -> Result<Option<CodePointer>, LineError> {
        let bare = name.strip_prefix("A_").or(name.strip_prefix("a_")).unwrap_or(name);
        let action = CodePointer::named(bare);
        let version = match action {
            None if bare.eq_ignore_ascii_case("null") => return Ok(None),
            Some(CodePointer::Doom(_)) => return Ok(action),
            Some(CodePointer::Mbf(_)) => GameVersion::Mbf,
            Some(CodePointer::Mbf21(_)) => GameVersion::Mbf21,
            None => {
                return Err(LineError::Fatal(format!(
                    "Doom has no action {name:?}, and nor has MBF21; the patch was made for another engine"
                )));
            }
        };
        if !self.patches.is_extended {
            return Err(LineError::Fatal(format!(
                "Doom has no action {name:?}; the patch was made for MBF or a later engine, so add --game-version {version}"
            )));
        }
        self.patches.need(version, || format!("the action {name}"));
        Ok(action)
    }

    /// Joins a BEX string's continued lines, and reads its escapes.
    fn finish_string(&mut self, first_line: &str) -> String {
        let mut text = first_line.to_owned();
        while text.ends_with('\\') {
            text.pop();
            text += self.reader.next_line().unwrap_or_default().trim_ascii();
        }
        text.replace("\\n", "\n").replace("\\\"", "\"")
    }
}
