//! `demo verify`

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use ticlock_demos::report::{Run, listing};
use ticlock_files::{Demo, LoadedDemo, collection};

use super::open;
use crate::cli::VerifyArgs;
use crate::disk::{is_standard_output, write_file};
use crate::files::warned;
use crate::output::{self, Verdict};
use crate::progress;

/// How far one recording moves a progress bar.
const STEPS_PER_RUN: u64 = 100;

type Report = fn(&Run) -> String;

pub fn run(args: &VerifyArgs) -> Result<Verdict> {
    match &args.demos[..] {
        [only] if !collection::holds_several(only) => verify_one(only, args),
        several => verify_many(&collection::files_in(several)?, args),
    }
}

fn verify_one(name: &Path, args: &VerifyArgs) -> Result<Verdict> {
    let reports: [(_, Report); 3] = [
        (&args.statdump, Run::statdump),
        (&args.levelstat, Run::levelstat),
        (&args.analysis, Run::analysis_file),
    ];
    let paths = reports.iter().flat_map(|(path, _)| *path);
    let printed = paths.filter(|path| is_standard_output(path)).count();
    ensure!(
        printed + usize::from(args.json || args.csv) <= 1,
        "only one report can go to standard output; name a file for the other"
    );

    let mut demo = open::load_quietly(name, &args.playback)?;
    open::warn(&demo);
    let run = judge(&mut demo, args, &progress::bar("Playing", STEPS_PER_RUN))?;
    for (path, report) in reports {
        path.iter().try_for_each(|path| write_file(path, report(&run).as_bytes()))?;
    }
    if args.json {
        say!("{}", run.to_json())?;
    } else if args.csv {
        output::result_bytes(&listing::to_csv(&[(demo.name.clone(), Ok(run.clone()))])?)?;
    } else if printed == 0 {
        say!("{}", run.table().join("\n"))?;
    }
    run.failure_to_finish().inspect(|failure| note!("{}: {failure}", demo.name));
    Ok(open::verdict(&demo).and(Verdict::passed_if(run.passes())))
}

fn judge(demo: &mut LoadedDemo, args: &VerifyArgs, bar: &ProgressBar) -> Result<Run> {
    let tics = u64::from(demo.tics());
    let steps_at = |tic: u32| u64::from(tic) * STEPS_PER_RUN / tics;
    let played = Run::play(demo.sources()?, &mut demo.playback, &mut |tic| {
        if let steps @ 1.. = steps_at(tic + 1) - steps_at(tic) {
            bar.inc(steps);
        }
    });
    let tic = demo.playback.game().state().tic.saturating_sub(1);
    let mut run = played.with_context(|| format!("cannot play {} past tic {tic}", demo.name))?;
    run.requires_exit = args.require_exit;
    Ok(run)
}

/// One that cannot be played does not stop the others.
fn verify_many(paths: &[PathBuf], args: &VerifyArgs) -> Result<Verdict> {
    ensure!(
        args.statdump.is_none() && args.levelstat.is_none() && args.analysis.is_none(),
        "--statdump, --levelstat and --analysis describe one recording; name just one"
    );
    let bar = progress::bar("Playing", STEPS_PER_RUN * paths.len() as u64);
    let loader = open::loader(&args.playback);
    let verify = |(name, demo): (String, Result<Demo>)| {
        let mut warnings = Vec::new();
        let loaded =
            demo.and_then(|it| loader.load(open::amend(it, &args.playback), &mut warnings));
        let run = loaded.and_then(|mut demo| judge(&mut demo, args, &bar));
        ((name, run.map_err(|error| format!("{error:#}"))), warnings)
    };
    let verify_all = |path: &PathBuf| {
        let demos = warned(|warnings| loader.read_all(path, warnings));
        bar.inc_length(STEPS_PER_RUN * demos.len().saturating_sub(1) as u64);
        demos.into_par_iter().with_max_len(1).map(verify)
    };
    let pool = ThreadPoolBuilder::new().num_threads(args.jobs.map_or(0, usize::from)).build()?;
    let (outcomes, warnings): (Vec<_>, Vec<_>) =
        pool.install(|| paths.par_iter().with_max_len(1).flat_map(verify_all).unzip());
    drop(bar);

    let mut told = BTreeSet::new();
    let warnings = warnings.iter().flatten().filter(|warning| told.insert(warning.to_string()));
    warnings.for_each(|warning| note!("{warning}"));
    if args.json {
        say!("{}", listing::to_json(&outcomes))?;
    } else if args.csv {
        output::result_bytes(&listing::to_csv(&outcomes)?)?;
    } else {
        let lines = if args.full { listing::tables(&outcomes) } else { listing::lines(&outcomes) };
        say!("{}\n{}", lines.join("\n"), listing::summary(&outcomes))?;
    }
    let unplayable = outcomes.iter().filter(|(_, run)| run.is_err()).count();
    ensure!(unplayable == 0, "{unplayable} of {} recordings could not be played", outcomes.len());
    Ok(Verdict::passed_if(outcomes.iter().flat_map(|(_, run)| run).all(Run::passes)))
}
