//! `demo verify`

mod frags;
mod run;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use serde_json::{Value, json};
use ticlock_demos::statdump;
use ticlock_wad_tools::archive;

use super::ending_of;
use super::open;
use crate::cli::VerifyArgs;
use crate::disk::{is_standard_output, write_file};
use crate::output::Verdict;
use crate::progress;
use run::{Run, STEPS_PER_RUN};

/// Far more than any collection of demos has, so that naming `/` by mistake ends quickly.
const MAX_FOLDER_ENTRIES: usize = 500_000;

pub fn run(args: &VerifyArgs) -> Result<Verdict> {
    match &args.demos[..] {
        [only] if !only.is_dir() => verify_one(only, args),
        several => verify_many(&recordings_in(several)?, args),
    }
}

fn verify_one(name: &Path, args: &VerifyArgs) -> Result<Verdict> {
    let reports = [&args.statdump, &args.levelstat].into_iter().flatten();
    let printed = reports.filter(|path| is_standard_output(path)).count();
    ensure!(
        printed + usize::from(args.json) <= 1,
        "only one report can go to standard output; name a file for the other"
    );

    let mut demo = open::load_quietly(name, &args.playback)?;
    open::warn(&demo);
    let run =
        Run::of(&mut demo, args.levelstat.is_some(), &progress::bar("Playing", STEPS_PER_RUN))?;
    if let Some(path) = &args.statdump {
        write_file(path, statdump::format(&run.levels).as_bytes())?;
    }
    if let Some((path, report)) = args.levelstat.as_ref().zip(run.levelstat.as_ref()) {
        write_file(path, report.format().as_bytes())?;
    }
    if args.json {
        say!("{}", run.as_json())?;
    } else if printed == 0 {
        run.print_table()?;
    }
    Ok(open::verdict(&demo))
}

/// One that cannot be played does not stop the others.
fn verify_many(names: &[PathBuf], args: &VerifyArgs) -> Result<Verdict> {
    ensure!(
        args.statdump.is_none() && args.levelstat.is_none(),
        "--statdump and --levelstat describe one recording; name just one"
    );
    let bar = progress::bar("Playing", STEPS_PER_RUN * names.len() as u64);
    let verify =
        |name: &PathBuf| Run::of(&mut open::load_quietly(name, &args.playback)?, false, &bar);
    let pool = ThreadPoolBuilder::new().num_threads(args.jobs.map_or(0, usize::from)).build()?;
    let runs: Vec<_> = pool.install(|| names.par_iter().with_max_len(1).map(verify).collect());
    drop(bar);

    let unplayable = runs.iter().filter(|run| run.is_err()).count();
    let failed = runs.iter().flatten().filter(|run| !run.is_sound()).count();
    if args.json {
        let describe = |(name, run): (&PathBuf, &Result<Run>)| match run {
            Ok(run) => run.as_json(),
            Err(error) => {
                json!({ "demo": name.display().to_string(), "ok": false, "error": format!("{error:#}") })
            }
        };
        say!("{}", Value::from_iter(names.iter().zip(&runs).map(describe)))?;
    } else {
        for (name, run) in names.iter().zip(&runs) {
            say!("{}", name.display())?;
            run.as_ref().map_or_else(|error| say!("FAILED: {error:#}"), Run::print_with_remarks)?;
            say!("")?;
        }
        say!(
            "{} played, {failed} of them not as recorded; {unplayable} could not be played.",
            runs.len() - unplayable
        )?;
    }
    ensure!(unplayable == 0, "{unplayable} of {} recordings could not be played", runs.len());
    Ok(Verdict::passed_if(failed == 0))
}

/// The names, with each folder replaced by the recordings in and below it, in order.
fn recordings_in(names: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut recordings = Vec::new();
    for name in names {
        let found = if name.is_dir() { search(name)? } else { vec![name.clone()] };
        ensure!(!found.is_empty(), "{} has no .lmp or .tlm file in it", name.display());
        recordings.extend(found);
    }
    Ok(recordings)
}

fn search(top: &Path) -> Result<Vec<PathBuf>> {
    let (mut folders, mut found, mut seen) = (vec![top.to_owned()], Vec::new(), 0);
    while let Some(folder) = folders.pop() {
        let entries =
            fs::read_dir(&folder).with_context(|| format!("cannot read {}", folder.display()))?;
        for entry in entries.flatten() {
            seen += 1;
            if seen > MAX_FOLDER_ENTRIES {
                bail!(
                    "{} has over {MAX_FOLDER_ENTRIES} files; name a smaller folder",
                    top.display()
                );
            }
            // A link to a folder is not followed, as it may lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(entry.path());
            } else if is_recording(&entry.path()) {
                found.push(entry.path());
            }
        }
    }
    found.sort();
    Ok(found)
}

fn is_recording(path: &Path) -> bool {
    match ending_of(path).as_str() {
        "lmp" | "tlm" => true,
        "zip" => archive::unpack(path, &["lmp"]).is_ok_and(|demos| !demos.is_empty()),
        _ => false,
    }
}
