//! What came of playing one recording to its end.

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use serde_json::{Value, json};
use ticlock_demos::levelstat::LevelStat;
use ticlock_demos::{Divergence, FileNote, clock};
use ticlock_files::{FileId, LoadedDemo};
use ticlock_sim::{
    BySeat, EventKind, GameVersion, LevelResult, Mode, Phase, Score, Seat, Standings,
    TICS_PER_SECOND,
};
use ticlock_wad_tools::MapName;

use super::frags;
use crate::commands::demo::files_as_json;
use crate::commands::demo::open::out_of_sync;

/// How far one recording moves a progress bar.
pub const STEPS_PER_RUN: u64 = 100;

pub struct Run {
    pub levels: Vec<LevelResult>,
    pub levelstat: Option<LevelStat>,
    name: String,
    tics: u32,
    version: GameVersion,
    files: Vec<FileNote>,
    wrong_files: Vec<String>,
    warnings: Vec<String>,
    checkpoints: usize,
    divergence: Option<Divergence>,
    mode: Mode,
    /// By seat.
    names: Vec<String>,
    /// The level that it ends in the middle of, and the standings of all who played in that.
    unfinished: Option<(MapName, Standings)>,
}

impl Run {
    pub fn of(demo: &mut LoadedDemo, with_levelstat: bool, bar: &ProgressBar) -> Result<Self> {
        let (mut levels, mut levelstat) = (Vec::new(), with_levelstat.then(LevelStat::default));
        let tics = demo.tics();
        let steps_at = |tic: u32| u64::from(tic) * STEPS_PER_RUN / u64::from(tics);
        let mut took_part = demo.playback.recording().settings.present;
        for tic in 0..tics {
            demo.playback
                .step()
                .with_context(|| format!("cannot play {} past tic {tic}", demo.name))?;
            let game = demo.playback.game();
            for event in game.events() {
                match &event.kind {
                    EventKind::LevelFinished(result) => levels.push(**result),
                    EventKind::LevelStarted(_) => took_part = BySeat::default(),
                    _ => {}
                }
            }
            game.state().present_players().for_each(|(seat, _)| took_part[seat] = true);
            levelstat.iter_mut().for_each(|report| report.watch(game));
            if let steps @ 1.. = steps_at(tic + 1) - steps_at(tic) {
                bar.inc(steps);
            }
        }
        let (mut state, recording) =
            (demo.playback.game().state().clone(), demo.playback.recording());
        // A match usually ends with its players leaving one by one, and their seats keep the scores.
        Seat::all().for_each(|seat| state.players[seat].present = took_part[seat]);
        let names = Vec::from_iter(recording.names.clone().map(Option::unwrap_or_default));
        let unfinished = (state.level.map, Standings::of(&state).with_names(&names));
        Ok(Self {
            levels,
            levelstat,
            name: demo.name.clone(),
            tics,
            version: state.settings.version,
            files: demo.files.notes()?,
            wrong_files: demo.wrong_files.clone(),
            warnings: recording.warnings.clone(),
            checkpoints: recording.checkpoints.len(),
            divergence: demo.playback.divergence(),
            mode: state.settings.mode,
            names,
            unfinished: (state.phase == Phase::Level).then_some(unfinished),
        })
    }

    /// Whether nothing shows that it played otherwise than it was recorded.
    pub fn is_sound(&self) -> bool {
        self.divergence.is_none() && self.wrong_files.is_empty()
    }

    pub fn print_table(&self) -> Result<()> {
        self.files.iter().try_for_each(|file| say!("{:<6}{}", file.role, FileId::from(file)))?;
        say!("Played {} tics ({}) as version {}.", self.tics, clock(self.tics), self.version)?;
        if self.checkpoints > 0 && self.divergence.is_none() {
            say!("It matches every checkpoint.")?;
        }
        self.print_levels()?;
        if self.mode.is_deathmatch() { self.print_frags() } else { Ok(()) }
    }

    fn print_levels(&self) -> Result<()> {
        if self.levels.is_empty() {
            return say!("It never reaches an exit.");
        }
        say!("Level      Time      Kills    Items  Secrets")?;
        for level in &self.levels {
            let [kills, items, secrets] =
                found(level).map(|(count, total)| format!("{count}/{total}"));
            say!("{:<5} {:>9} {kills:>10} {items:>8} {secrets:>8}", level.map, clock(level.time))?;
        }
        say!("Total {:>9}", clock(self.levels.iter().map(|level| level.time).sum()))?;
        self.unfinished.iter().try_for_each(|(map, _)| say!("It ends in {map}, before the exit."))
    }

    fn print_frags(&self) -> Result<()> {
        for level in &self.levels {
            frags::print(&level.map.to_string(), &self.standings(level), true)?;
        }
        let Some((map, standings)) = &self.unfinished else { return Ok(()) };
        frags::print(&format!("{map}, unfinished"), standings, false)
    }

    fn standings(&self, level: &LevelResult) -> Standings {
        Standings::of_level(level, self.mode).with_names(&self.names)
    }

    /// The table, and what a single run would say on standard error.
    pub fn print_with_remarks(&self) -> Result<()> {
        self.print_table()?;
        self.warnings.iter().try_for_each(|warning| say!("Warning: {warning}"))?;
        let mut failures = self.wrong_files.iter().cloned().chain(self.divergence.map(out_of_sync));
        failures.try_for_each(|failure| say!("FAILED: {failure}"))
    }

    pub fn as_json(&self) -> Value {
        let stretch =
            self.divergence.map(|it| json!({ "first_tic": it.first_tic, "last_tic": it.last_tic }));
        let levels = self.levels.iter().map(|level| level_as_json(level, &self.standings(level)));
        json!({
            "demo": self.name,
            "ok": self.is_sound(),
            "tics": self.tics,
            "game_version": self.version.to_string(),
            "files": files_as_json(&self.files),
            "wrong_files": self.wrong_files,
            "warnings": self.warnings,
            "checkpoints": self.checkpoints,
            "out_of_sync": stretch,
            "reaches_exit": !self.levels.is_empty(),
            "ends_in": self.unfinished.as_ref().map(|(map, _)| map.to_string()),
            "levels": Value::from_iter(levels),
            "mode": self.mode.to_string(),
            "unfinished": self.unfinished.as_ref().map(|(_, standings)| frags::as_json(standings)),
        })
    }
}

/// All the players' kills, items and secrets, each beside the level's total.
fn found(level: &LevelResult) -> [(i32, i32); 3] {
    let sum = |part: fn(&Score) -> i32| level.scores.iter().flatten().map(part).sum();
    [
        (sum(|score| score.kills), level.totals.kills),
        (sum(|score| score.items), level.totals.items),
        (sum(|score| score.secrets), level.totals.secrets),
    ]
}

fn level_as_json(level: &LevelResult, standings: &Standings) -> Value {
    let [kills, items, secrets] =
        found(level).map(|(count, total)| json!({ "found": count, "total": total }));
    let mut frags = frags::as_json(standings);
    for (index, score) in level.scores.iter().flatten().enumerate() {
        frags["players"][index]["items"] = score.items.into();
    }
    json!({
        "map": level.map.to_string(),
        "tics": level.time,
        "seconds": f64::from(level.time) / f64::from(TICS_PER_SECOND),
        "secret_exit": level.secret_exit,
        "kills": kills,
        "items": items,
        "secrets": secrets,
        "players": frags["players"],
        "team_scores": frags["team_scores"],
        "winner": frags["winner"],
    })
}
