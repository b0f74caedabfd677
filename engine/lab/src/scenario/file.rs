//! Scenarios as TOML.

use std::ops::Range;

use ticlock_wad_tools::text::to_utf8;
use toml_edit::{Document, Item, TableLike, Value};

use super::sections::Field;
use super::value::{quote, unknown};
use super::{Place, Scenario, ScenarioError, Section};

const VERSION: &str = "1";

impl Scenario {
    /// No scenario file is longer.
    pub const LARGEST_FILE: usize = 1 << 20;

    /// Reads a scenario file. Call [`Scenario::check`] once any flags have been laid over it.
    pub fn from_toml(file: &[u8]) -> Result<Self, ScenarioError> {
        let source = Source::new(decode(file)?);
        let document = Document::parse(&source.text).map_err(|error| source.not_toml(&error))?;
        if document.is_empty() {
            let problem = "the file sets nothing; start it with, say, players = 4";
            return Err(Place::Line(1).error(problem.into()));
        }
        let mut scenario = Self::default();
        for (key, item) in document.iter() {
            let place = source.place_of(document.as_table(), key);
            if let Some(&(_, section, _)) = Section::ALL.iter().find(|(name, ..)| *name == key) {
                let wrong = || place.error(format!("{key} is a group; write [[{key}]] above it"));
                for (table, span) in groups(item).ok_or_else(wrong)? {
                    scenario.add_fields(section, source.fields(table)?, source.place(span))?;
                }
            } else if groups(item).is_some_and(|groups| !groups.is_empty()) {
                let names: Vec<_> = Section::ALL.iter().map(|&(name, ..)| name).collect();
                return Err(place.error(unknown("group", key, &names)));
            } else if key != "scenario" {
                scenario.set(key, &scalar(key, item, &place)?, place)?;
            } else if scalar(key, item, &place)? != VERSION {
                let problem = format!("this release reads only scenario = {VERSION}; update it");
                return Err(place.error(problem));
            }
        }
        Ok(scenario)
    }
}

type Span = Option<Range<usize>>;

struct Source {
    text: String,
    line_ends: Vec<usize>,
}

impl Source {
    fn new(text: String) -> Self {
        Self { line_ends: text.match_indices('\n').map(|(at, _)| at).collect(), text }
    }

    fn lines_before(&self, span: Span) -> usize {
        let start = span.map_or(0, |span| span.start);
        self.line_ends.partition_point(|&end| end < start)
    }

    fn place(&self, span: Span) -> Place {
        Place::Line(self.lines_before(span) + 1)
    }

    fn place_of(&self, table: &dyn TableLike, key: &str) -> Place {
        self.place(table.key(key).and_then(|key| key.span()))
    }

    fn fields(&self, table: &dyn TableLike) -> Result<Vec<Field>, ScenarioError> {
        let field = |(key, item): (&str, &Item)| {
            let place = self.place_of(table, key);
            Ok(Field { key: key.to_owned(), value: scalar(key, item, &place)?, place })
        };
        table.iter().map(field).collect()
    }

    fn not_toml(&self, error: &toml_edit::TomlError) -> ScenarioError {
        let line = self.text.lines().nth(self.lines_before(error.span())).unwrap_or_default();
        self.place(error.span()).error(format!(
            "cannot read {} ({}); write each key once, as key = 12.5 or key = \"word\"",
            quote(line),
            error.message().trim().replace('\n', ", "),
        ))
    }
}

/// `[[event]]` tables, a lone `[event]`, or the same written inline.
fn groups(item: &Item) -> Option<Vec<(&dyn TableLike, Span)>> {
    match item {
        Item::ArrayOfTables(tables) => {
            Some(tables.iter().map(|table| (table as _, table.span())).collect())
        }
        Item::Value(Value::Array(list)) => {
            list.iter().map(|value| Some((value.as_inline_table()? as _, value.span()))).collect()
        }
        _ => Some(vec![(item.as_table_like()?, item.span())]),
    }
}

fn scalar(key: &str, item: &Item, place: &Place) -> Result<String, ScenarioError> {
    match item.as_value() {
        Some(Value::String(text)) => Ok(text.value().replace("\r\n", "\n")),
        Some(Value::Integer(number)) => Ok(number.value().to_string()),
        Some(Value::Float(number)) => Ok(number.value().to_string()),
        Some(Value::Boolean(truth)) => Ok(truth.value().to_string()),
        _ => Err(place.error(format!("{} takes one number or one quoted word", quote(key)))),
    }
}

/// UTF-8, or the UTF-16 that Notepad and PowerShell can save.
fn decode(file: &[u8]) -> Result<String, ScenarioError> {
    if file.len() > Scenario::LARGEST_FILE {
        let problem = "the file is over 1 MiB, too large for a scenario; check its name";
        return Err(Place::Line(1).error(problem.into()));
    }
    let text = String::from_utf8_lossy(&to_utf8(file)).into_owned();
    // Editors also leave old Mac line ends, and DOS's end-of-file mark.
    let text = text.trim_end_matches('\u{1a}');
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match text.lines().position(|line| line.contains(['\0', char::REPLACEMENT_CHARACTER])) {
        Some(before) => {
            Err(Place::Line(before + 1).error("this is not UTF-8 text; save it as UTF-8".into()))
        }
        None => Ok(text),
    }
}
