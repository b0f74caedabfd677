//! One run in full, for scripts.

use serde_json::{Value, json};
use ticlock_sim::TICS_PER_SECOND;

use super::text::found;
use super::{Run, edits_as_json, files_as_json, frags, signature_as_json, text_as_json};
use crate::judge::{Breach, JudgedLevel, Rule};

impl Run {
    /// All that is known of it.
    pub fn to_json(&self) -> Value {
        let Self { sources, analysis, .. } = self;
        let stretch =
            self.divergence.map(|it| json!({ "first_tic": it.first_tic, "last_tic": it.last_tic }));
        let lost = self.lost().into_iter().map(|(category, breach)| {
            let mut lost = breach_as_json(breach);
            lost["category"] = category.to_string().into();
            lost
        });
        let sum = |part: fn(&JudgedLevel) -> i32| analysis.levels().iter().map(part).sum::<i32>();
        json!({
            "demo": sources.name,
            "ok": self.passes(),
            "tics": self.tics,
            "game_version": self.settings.version.to_string(),
            "files": files_as_json(&sources.files),
            "wrong_files": sources.wrong_files,
            "missing_files": sources.missing_files,
            "iwad_guessed": sources.is_iwad_guessed,
            "warnings": self.warnings,
            "checkpoints": self.checkpoints,
            "out_of_sync": stretch,
            "reaches_exit": analysis.time().is_some(),
            "ends_in": self.unfinished.as_ref().map(|(map, _)| map.to_string()),
            "levels": Value::from_iter(analysis.levels().iter().map(|it| self.level_as_json(it))),
            "mode": self.settings.mode.to_string(),
            "unfinished": self.unfinished.as_ref().map(|(_, standings)| frags::as_json(standings)),
            "time": analysis.time().map(|time| time.to_string()),
            "total_seconds": analysis.time().map(|time| time.seconds()),
            "missed_monsters": sum(|level| level.missed_monsters),
            "missed_secrets": sum(|level| level.missed_secrets),
            "category": self.category(),
            "also": self.category().map_or(Vec::new(), |_| self.also()),
            "lost": Value::from_iter(lost),
            "turbo": analysis.breach(Rule::NoTurbo).map(breach_as_json),
            "sr50_on_turns": analysis.breach(Rule::NoSr50OnTurns).map(breach_as_json),
            "edits": edits_as_json(&self.edits),
            "signature": signature_as_json(self.signature),
            "text": self.claims_as_json(),
        })
    }

    fn level_as_json(&self, judged: &JudgedLevel) -> Value {
        let level = &judged.result;
        let as_json = |(count, total)| json!({ "found": count, "total": total });
        let [kills, items, secrets] = found(level).map(as_json);
        let mut frags = frags::as_json(&self.standings(level));
        for (index, score) in level.scores.iter().flatten().enumerate() {
            frags["players"][index]["items"] = score.items.into();
        }
        json!({
            "map": level.map.to_string(),
            "tics": level.time,
            "seconds": f64::from(level.time) / f64::from(TICS_PER_SECOND),
            "whole_seconds": level.time / TICS_PER_SECOND,
            "secret_exit": level.secret_exit,
            "kills": kills,
            "max_kills": as_json(found(&judged.counted_once)[0]),
            "missed_monsters": judged.missed_monsters,
            "items": items,
            "secrets": secrets,
            "players": frags["players"],
            "team_scores": frags["team_scores"],
            "winner": frags["winner"],
        })
    }

    fn claims_as_json(&self) -> Option<Value> {
        let mut text = text_as_json(self.sources.text.as_ref()?);
        text["time_matches"] = self.claimed_time().map(|(_, is_so)| is_so).into();
        text["category_matches"] = self.claimed_category().map(|(_, is_so)| is_so).into();
        Some(text)
    }
}

fn breach_as_json(Breach { tic, map, level_time, cause, .. }: &Breach) -> Value {
    json!({ "tic": tic, "map": map.to_string(), "level_tics": level_time, "cause": cause })
}
