//! Many runs, with a line for each.

use csv::{QuoteStyle, WriterBuilder};
use serde_json::{Value, json};

use super::text::found;
use super::{BROKEN_SIGNATURE, Run, TOOL_RULES, edits_in_words};
use crate::judge::{Rule, Signature};

/// A longer name pushes its own line's columns along, and not everybody's.
const WIDEST_NAME: usize = 48;
const CSV_HEADINGS: &str = "demo,status,iwad,iwad_guessed,add_ons,players,skill,levels,time,\
    seconds,kills,total_kills,secrets,total_secrets,category,also,claimed_time,turbo_tic,\
    sr50_on_turns_tic,edited_tic,remarks";

/// A recording's name, and its run or why it could not be played.
pub type Outcome = (String, Result<Run, String>);

/// A line for each: its name, levels, time and category, and whatever needs a closer look.
pub fn lines(outcomes: &[Outcome]) -> Vec<String> {
    let widths = outcomes.iter().map(|(name, _)| name.chars().count());
    let width = widths.filter(|&width| width <= WIDEST_NAME).max().unwrap_or(0);
    let line = |(name, run): &Outcome| {
        let rest = run.as_ref().map_or_else(|error| format!("FAILED: {}", gist(error)), Run::line);
        format!("{name:<width$}  {rest}").replace(['\n', '\t'], " ").trim_end().to_owned()
    };
    outcomes.iter().map(line).collect()
}

/// The whole table of each.
pub fn tables(outcomes: &[Outcome]) -> Vec<String> {
    let table = |(name, run): &Outcome| {
        let failed = |error| vec![format!("FAILED: {error}")];
        let lines = run.as_ref().map_or_else(failed, Run::table_with_remarks);
        [vec![name.clone()], lines, vec![String::new()]].concat()
    };
    outcomes.iter().flat_map(table).collect()
}

/// How many came out each way.
pub fn summary(outcomes: &[Outcome]) -> String {
    let runs = || outcomes.iter().filter_map(|(_, run)| run.as_ref().ok());
    let (played, unsound) = (runs().count(), runs().filter(|run| !run.is_sound()).count());
    let no_exit = runs().filter(|run| run.analysis.time().is_none()).count();
    format!(
        "{played} played, {unsound} of them not as recorded; {} could not be played. Without an exit: {no_exit}.",
        outcomes.len() - played
    )
}

/// An array with an object for each.
pub fn to_json(outcomes: &[Outcome]) -> Value {
    let describe = |(name, run): &Outcome| match run {
        Ok(run) => run.to_json(),
        Err(error) => json!({ "demo": name, "ok": false, "error": error }),
    };
    outcomes.iter().map(describe).collect()
}

/// A row of headings, and a row for each.
pub fn to_csv(outcomes: &[Outcome]) -> Result<Vec<u8>, csv::Error> {
    let mut file = format!("{CSV_HEADINGS}\n").into_bytes();
    let mut writer =
        WriterBuilder::new().quote_style(QuoteStyle::NonNumeric).from_writer(&mut file);
    for (name, run) in outcomes {
        let cells = run.as_ref().map_or_else(
            |error| {
                let mut cells = vec![String::new(); CSV_HEADINGS.split(',').count() - 3];
                cells.insert(0, "unplayable".into());
                cells.push(as_text(gist(error)));
                cells
            },
            Run::cells,
        );
        writer.write_record(std::iter::once(as_text(name)).chain(cells))?;
    }
    writer.flush()?;
    drop(writer);
    Ok(file)
}

/// An error without any list that follows it, or the sentence that leads up to that.
fn gist(error: &str) -> &str {
    let Some((first_line, _)) = error.split_once(":\n") else { return error };
    first_line.rsplit_once(". ").map_or(first_line, |(gist, _)| gist)
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a number or a date.
fn as_text(text: &str) -> String {
    let text = text.replace(char::is_control, "\u{fffd}");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number =
        !text.is_empty() && !text.contains(|c: char| c.is_alphabetic() && !"eE".contains(c));
    if is_formula || is_number { format!("'{text}") } else { text }
}

impl Run {
    fn line(&self) -> String {
        let time = self.analysis.time().map_or("no exit".into(), |time| time.to_string());
        let category = match self.category() {
            Some(category) => [vec![category], self.also()].concat().join(", "),
            None if self.settings.mode.is_deathmatch() => self.settings.mode.to_string(),
            None => String::new(),
        };
        format!("{:<11} {time:>8}  {category:<10}  {}", self.span(), self.remarks().join("; "))
    }

    /// Its first level and, unless it stays on that map, the last that it finishes.
    fn span(&self) -> String {
        let (first, levels) = (self.settings.map, self.analysis.levels());
        match levels.last().filter(|_| levels.iter().any(|level| level.result.map != first)) {
            Some(last) => format!("{first}-{}", last.result.map),
            None => first.to_string(),
        }
    }

    fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.failures().map(|it| format!("FAILED: {it}")));
        if self.failure_to_finish().is_none() {
            let claims = [self.claimed_time(), self.claimed_category()].into_iter().flatten();
            remarks.extend(claims.filter(|it| !it.1).map(|it| format!("its text claims {}", it.0)));
            let unfinished = self.unfinished.iter().filter(|_| self.analysis.time().is_some());
            remarks.extend(unfinished.map(|(map, _)| format!("ends in {map}")));
        }
        remarks.extend(self.sources.missing_files.iter().map(|name| format!("{name} not found")));
        let guessed = self.sources.files.first().filter(|_| self.sources.is_iwad_guessed);
        remarks.extend(guessed.map(|iwad| format!("IWAD guessed ({})", iwad.name)));
        for (rule, name) in TOOL_RULES {
            remarks
                .extend(self.analysis.breach(rule).map(|it| format!("{name} at tic {}", it.tic)));
        }
        remarks.extend(edits_in_words(&self.edits, 1));
        if self.signature == Signature::Broken {
            remarks.push(BROKEN_SIGNATURE.into());
        }
        remarks.extend(self.warnings.iter().cloned());
        remarks
    }

    /// Those of [`CSV_HEADINGS`] after the name.
    fn cells(&self) -> Vec<String> {
        fn cell(value: Option<impl ToString>) -> String {
            value.map_or(String::new(), |value| value.to_string())
        }
        let status = match (self.passes(), self.analysis.time()) {
            (false, _) => "failed",
            (true, None) => "no exit",
            (true, Some(_)) => "ok",
        };
        let mut files = self.sources.files.iter().map(|file| file.name.as_str());
        let names = self.names.iter().filter(|name| !name.is_empty()).map(String::as_str);
        let counts = self.analysis.levels().iter().map(|level| found(&level.counted_once));
        let sum =
            |part: fn([(i32, i32); 3]) -> i32| cell(counts.clone().map(part).reduce(|a, b| a + b));
        let tic_of = |rule| cell(self.analysis.breach(rule).map(|breach| breach.tic));
        let time = self.analysis.time();
        vec![
            status.into(),
            as_text(files.next().unwrap_or_default()),
            self.sources.is_iwad_guessed.to_string(),
            as_text(&Vec::from_iter(files).join(" ")),
            as_text(&Vec::from_iter(names).join(", ")),
            (self.settings.skill as u8 + 1).to_string(),
            self.span(),
            cell(time.map(|time| time.with_hours())),
            cell(time.map(|time| time.in_seconds())),
            sum(|[kills, ..]| kills.0),
            sum(|[kills, ..]| kills.1),
            sum(|[.., secrets]| secrets.0),
            sum(|[.., secrets]| secrets.1),
            cell(self.category()),
            cell(self.category().map(|_| self.also().join(", "))),
            cell(self.claims().and_then(|claims| claims.time).map(|time| time.with_hours())),
            tic_of(Rule::NoTurbo),
            tic_of(Rule::NoSr50OnTurns),
            cell(self.edits.first().map(|edit| edit.tic)),
            as_text(&self.remarks().join("; ")),
        ]
    }
}
