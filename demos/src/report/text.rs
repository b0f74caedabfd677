//! One run in full, for people to read.

use ticlock_sim::{LevelResult, Score};

use super::{BROKEN_SIGNATURE, Run, TOOL_RULES, edits_in_words, frags, info};
use crate::clock;
use crate::judge::Signature;

const MOST_EDITS: usize = 8;

impl Run {
    /// Its files, its levels and its category or, for a deathmatch, its frags.
    pub fn table(&self) -> Vec<String> {
        let mut lines = self.about_files();
        let (tics, version) = (self.tics, self.settings.version);
        lines.push(format!("Played {tics} tics ({}) as version {version}.", clock(tics)));
        if self.checkpoints > 0 && self.divergence.is_none() {
            lines.push("It matches every checkpoint.".into());
        }
        lines.extend(match self.signature {
            Signature::Absent => None,
            Signature::Valid => Some("It matches dsda-doom's signature.".into()),
            Signature::Broken => Some(format!("It was {BROKEN_SIGNATURE}.")),
        });
        lines.extend(edits_in_words(&self.edits, MOST_EDITS).map(|it| format!("It was {it}.")));
        lines.extend(self.about_levels());
        if self.settings.mode.is_deathmatch() {
            lines.extend(self.about_frags());
        } else {
            lines.extend(self.about_category());
        }
        for (rule, name) in TOOL_RULES {
            lines.extend(
                self.analysis.breach(rule).map(|it| format!("It uses {name}, first at {it}")),
            );
        }
        lines.extend(self.about_claims());
        lines
    }

    /// The table, and what a single run would say on standard error.
    pub fn table_with_remarks(&self) -> Vec<String> {
        let warnings = self.warnings.iter().map(|warning| format!("Warning: {warning}"));
        let failures = self.failures().map(|failure| format!("FAILED: {failure}"));
        self.table().into_iter().chain(warnings).chain(failures).collect()
    }

    fn about_files(&self) -> Vec<String> {
        let files = self.sources.files.iter();
        let mut lines = Vec::from_iter(files.map(|file| format!("{:<6}{file}", file.role)));
        if self.sources.is_iwad_guessed {
            lines.push("The IWAD is guessed; if it is the wrong one, add --iwad.".into());
        }
        if let missing @ [_, ..] = &self.sources.missing_files[..] {
            lines.push(format!("Not found, so played without: {}", missing.join(", ")));
        }
        lines
    }

    fn about_levels(&self) -> Vec<String> {
        let Some(time) = self.analysis.time() else {
            return vec!["It never reaches an exit.".into()];
        };
        let mut lines = vec!["Level      Time      Kills    Items  Secrets".to_owned()];
        for level in self.analysis.levels().iter().map(|level| &level.counted_once) {
            let [kills, items, secrets] =
                found(level).map(|(count, total)| format!("{count}/{total}"));
            let (map, time) = (level.map, clock(level.time));
            lines.push(format!("{map:<5} {time:>9} {kills:>10} {items:>8} {secrets:>8}"));
        }
        lines.push(match self.analysis.levels() {
            [_] => format!("Total {time:>9}"),
            _ => format!("Total {time:>6}"),
        });
        let unfinished = self.unfinished.iter();
        lines.extend(unfinished.map(|(map, _)| format!("It ends in {map}, before the exit.")));
        lines
    }

    fn about_category(&self) -> Vec<String> {
        let mut name = self.analysis.category_name();
        if !self.analysis.has_categories() {
            name += &format!(" ({})", info::rules_of_run(&self.settings));
        }
        name.extend(self.also().iter().map(|also| format!(", also {also}")));
        let verdict = match self.category() {
            Some(_) => format!("Category: {name}"),
            None => format!("Category: none without an exit; so far, {name}"),
        };
        let lost = self.lost().into_iter().map(|(name, at)| format!("  {name:<14} lost at {at}"));
        std::iter::once(verdict).chain(lost).collect()
    }

    fn about_frags(&self) -> Vec<String> {
        let results = self.analysis.levels().iter().map(|level| &level.result);
        let finished =
            results.flat_map(|it| frags::table(&it.map.to_string(), &self.standings(it), true));
        let unfinished = self.unfinished.iter().flat_map(|(map, standings)| {
            frags::table(&format!("{map}, unfinished"), standings, false)
        });
        finished.chain(unfinished).collect()
    }

    fn about_claims(&self) -> impl Iterator<Item = String> {
        let text = self.sources.text.as_ref().map_or("", |text| &text.name);
        let claims = [self.claimed_time(), self.claimed_category()].into_iter().flatten();
        claims.map(move |(claim, is_so)| {
            format!("{text} claims {claim}, which {}.", if is_so { "is so" } else { "is NOT so" })
        })
    }
}

/// All the players' kills, items and secrets, each beside the level's total.
pub(super) fn found(level: &LevelResult) -> [(i32, i32); 3] {
    let sum = |part: fn(&Score) -> i32| level.scores.iter().flatten().map(part).sum();
    [
        (sum(|score| score.kills), level.totals.kills),
        (sum(|score| score.items), level.totals.items),
        (sum(|score| score.secrets), level.totals.secrets),
    ]
}
