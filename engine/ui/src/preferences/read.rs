use std::ops::Range;

use ticlock_wad_tools::text::to_utf8;
use toml_edit::{Document, Item, TableLike};

use super::fields::{self, Field, closest};
use super::{Preferences, VERSION};
use crate::{Action, Bindings, Input};

/// The most characters of the user's text that an error repeats.
const LONGEST_QUOTE: usize = 60;

/// A mistake in a preferences file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {problem}")]
#[non_exhaustive]
pub struct PreferencesError {
    /// Where it is, counting from 1.
    pub line: usize,
    /// What is wrong, and how to mend it.
    pub problem: String,
}

fn mistake(text: &str, span: Option<Range<usize>>, problem: String) -> PreferencesError {
    let before = span.map_or(0, |span| span.start);
    let line = 1 + text.bytes().take(before).filter(|&byte| byte == b'\n').count();
    PreferencesError { line, problem }
}

/// The user's text, made safe for a terminal.
fn quote(text: &str) -> String {
    let shown = text.trim().chars().take(LONGEST_QUOTE);
    let plain = |c: char| c.is_ascii_graphic() || c.is_alphanumeric() || c == ' ';
    shown.map(|c| if plain(c) { c.into() } else { c.escape_debug().to_string() }).collect()
}

/// UTF-8, or the UTF-16 that Notepad and PowerShell can save.
pub(super) fn decode(file: &[u8]) -> Result<String, PreferencesError> {
    let refuse = |before: &str, problem: &str| {
        mistake(before, Some(before.len()..before.len()), problem.into())
    };
    if file.len() > Preferences::LARGEST_FILE {
        return Err(refuse(
            "",
            "the file is over 1 MiB, too large to be preferences; move it away",
        ));
    }
    let bytes = to_utf8(file);
    let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
    let text = valid.split_once('\0').map_or(valid, |(before, _)| before);
    if text.len() < bytes.len() {
        return Err(refuse(text, "this is not UTF-8 text; save the file as UTF-8"));
    }
    Ok(text.into())
}

pub(super) fn parse(text: &str) -> Result<(Preferences, Document<&str>), PreferencesError> {
    let document = Document::parse(text).map_err(|error| not_toml(text, &error))?;
    let mut reader = Reader { text, fields: fields::all(), preferences: Preferences::default() };
    reader.check_version(document.get("version"))?;
    for (name, item) in document.iter().filter(|&(name, _)| name != "version") {
        let is_section = reader.fields.iter().any(|field| field.section == name);
        match item.as_table_like().filter(|_| is_section) {
            Some(table) => reader.read_section(name, table)?,
            None => return Err(reader.misplaced(document.as_table(), name, item)),
        }
    }
    yield_new_keys(&mut reader.preferences.bindings, document.get("keys"));
    Ok((reader.preferences, document))
}

/// A file from before these actions existed may have given their usual keys to others.
fn yield_new_keys(bindings: &mut Bindings, keys: Option<&Item>) {
    for &action in Action::ALL.iter().filter(|&&action| action >= Action::TeamChat) {
        if keys.is_some_and(|keys| keys.get(action.name()).is_none()) {
            // The automap shares some of them by default.
            let is_free = |input: &Input| {
                bindings.actions(*input).all(|user| user.default_inputs().contains(input))
            };
            let free = Vec::from_iter(bindings.inputs(action).iter().copied().filter(is_free));
            bindings.set(action, free);
        }
    }
}

fn not_toml(text: &str, error: &toml_edit::TomlError) -> PreferencesError {
    let mut found = mistake(text, error.span(), String::new());
    let line = text.lines().nth(found.line - 1).unwrap_or_default();
    let fix = if error.message().contains("duplicate") {
        "keep only one of the two"
    } else if line.contains(['“', '”', '‘', '’']) {
        "use straight quotes"
    } else if line.contains('\u{a0}') {
        "replace the no-break space with an ordinary one"
    } else if line.contains('\r') {
        "save the file with Unix or Windows line endings"
    } else {
        "write `key = value`, with text in quotes, a point in decimals and # before a comment"
    };
    found.problem = format!("cannot read `{}`: {}; {fix}", quote(line), error.message().trim());
    found
}

struct Reader<'t> {
    text: &'t str,
    fields: Vec<Field>,
    preferences: Preferences,
}

impl Reader<'_> {
    fn check_version(&self, version: Option<&Item>) -> Result<(), PreferencesError> {
        let Some(version) = version else { return Ok(()) };
        let problem = match version.as_integer() {
            Some(1..=VERSION) => return Ok(()),
            Some(newer) if newer > VERSION => {
                format!("version {newer} is from a newer ticlock; update, or move the file away")
            }
            _ => {
                format!("this is not a version number; write `version = {VERSION}`, without quotes")
            }
        };
        Err(mistake(self.text, version.span(), problem))
    }

    fn read_section(
        &mut self,
        section: &str,
        table: &dyn TableLike,
    ) -> Result<(), PreferencesError> {
        for (key, item) in table.iter() {
            let field =
                self.fields.iter().find(|field| (field.section, field.key) == (section, key));
            let (Some(field), Some(value)) = (field, item.as_value()) else {
                return Err(self.unknown(table, key, Some(section)));
            };
            field.set(&mut self.preferences, value).map_err(|(fix, wrong)| {
                let written = wrong.span().and_then(|span| self.text.get(span)).unwrap_or_default();
                mistake(
                    self.text,
                    wrong.span(),
                    format!("{key} cannot be {}: {fix}", quote(written)),
                )
            })?;
        }
        Ok(())
    }

    /// Explains something at the top of the file that is not a section of ours.
    fn misplaced(&self, top: &dyn TableLike, name: &str, item: &Item) -> PreferencesError {
        if item.is_value() && !item.is_inline_table() {
            return self.unknown(top, name, None);
        }
        let mut sections: Vec<_> = self.fields.iter().map(|field| field.section).collect();
        sections.dedup();
        let fix = match closest(name, sections.iter().copied()) {
            Some(section) => format!("write [{section}]"),
            None => format!("the sections are {}", sections.join(", ")),
        };
        let span = top.key(name).and_then(|key| key.span());
        mistake(self.text, span, format!("this `{}` is not a section; {fix}", quote(name)))
    }

    fn unknown(&self, table: &dyn TableLike, key: &str, section: Option<&str>) -> PreferencesError {
        let here = self.fields.iter().filter(|field| Some(field.section) == section);
        let here: Vec<_> = here.map(|field| field.key).collect();
        let fix = match self.fields.iter().find(|field| field.key == key) {
            Some(field) => format!("write `{key} = ...` under [{}]", field.section),
            None => match closest(key, here.iter().copied()) {
                Some(known) => format!("did you mean `{known}`?"),
                None if here.is_empty() => "remove the line".into(),
                None => format!("remove it, or use one of {}", here.join(", ")),
            },
        };
        let span = table.key(key).and_then(|key| key.span());
        mistake(self.text, span, format!("`{}` is not a setting here; {fix}", quote(key)))
    }
}
