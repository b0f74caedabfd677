//! `demo verify`

use std::path::Path;

use anyhow::Result;
use serde_json::json;
use ticlock_demos::statdump;
use ticlock_sim::{EventKind, LevelResult, Score};

use super::open::Loaded;
use crate::cli::VerifyArgs;
use crate::files::hashed;
use crate::output::{Verdict, clock, write_file};

pub fn run(args: &VerifyArgs) -> Result<Verdict> {
    let mut demo = Loaded::open(&args.demo)?;
    let mut levels = Vec::new();
    while demo.playback.step()? {
        levels.extend(demo.playback.game().events().iter().filter_map(|event| match &event.kind {
            EventKind::LevelFinished(result) => Some(**result),
            _ => None,
        }));
    }
    if let Some(path) = &args.statdump {
        write_file(path, statdump::format(&levels).as_bytes())?;
    }
    let verdict = demo.verdict();
    if args.json {
        say!("{}", as_json(&demo, &levels, verdict)?)?;
    } else if args.statdump.as_deref() != Some(Path::new("-")) {
        print_table(&demo, &levels)?;
    }
    Ok(verdict)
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

fn print_table(demo: &Loaded, levels: &[LevelResult]) -> Result<()> {
    demo.files.notes()?.iter().try_for_each(|file| say!("{:<6}{}", file.role, hashed(file)))?;
    if levels.is_empty() {
        return say!("It never reaches an exit.");
    }
    say!("Level      Time      Kills    Items  Secrets")?;
    for level in levels {
        let [kills, items, secrets] = found(level).map(|(count, total)| format!("{count}/{total}"));
        say!("{:<5} {:>9} {kills:>10} {items:>8} {secrets:>8}", level.map, clock(level.time))?;
    }
    say!("Total {:>9}", clock(levels.iter().map(|level| level.time).sum()))
}

fn as_json(demo: &Loaded, levels: &[LevelResult], verdict: Verdict) -> Result<serde_json::Value> {
    let level = |level: &LevelResult| {
        let [kills, items, secrets] =
            found(level).map(|(count, total)| json!({ "found": count, "total": total }));
        json!({ "map": level.map.to_string(), "tics": level.time, "kills": kills, "items": items, "secrets": secrets })
    };
    Ok(json!({
        "demo": demo.name,
        "ok": verdict == Verdict::Passed,
        "tics": demo.playback.recording().script.len(),
        "files": super::files_as_json(&demo.files.notes()?),
        "levels": levels.iter().map(level).collect::<Vec<_>>(),
    }))
}
