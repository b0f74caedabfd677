//! Opening the recording that the flags name, and saying how it played.

use std::path::Path;

use anyhow::Result;
use ticlock_demos::{Divergence, clock};
use ticlock_files::{Demo, Folders, LoadedDemo};

use crate::cli::{DemoArgs, PlaybackArgs};
use crate::files::warned;
use crate::output::Verdict;

pub fn read(name: &Path, args: &PlaybackArgs) -> Result<Demo> {
    let (choice, folders) = (args.files.choice(), Folders::of_user());
    let mut demo = warned(|warnings| Demo::read(name, &choice, &folders, warnings))?;
    let settings = &mut demo.recording.settings;
    settings.netgame |= args.solo_net;
    settings.time_limit = args.time_limit.or(settings.time_limit);
    Ok(demo)
}

/// Reads and loads it, and prints its warnings.
pub fn load(args: &DemoArgs) -> Result<LoadedDemo> {
    load_quietly(&args.demo, &args.playback).inspect(warn)
}

pub fn load_quietly(name: &Path, args: &PlaybackArgs) -> Result<LoadedDemo> {
    let demo = read(name, args)?;
    warned(|warnings| demo.load(&args.files.choice(), &Folders::of_user(), warnings))
}

pub fn warn(demo: &LoadedDemo) {
    let warnings = demo.playback.recording().warnings.iter().chain(&demo.wrong_files);
    warnings.for_each(|warning| note!("warning: {}: {warning}", demo.name));
}

/// Whether it has played as it was recorded, so far. If not, it says so.
pub fn verdict(demo: &LoadedDemo) -> Verdict {
    verdict_given(demo, demo.playback.divergence())
}

/// The same, for a divergence that a copy of the playback found.
pub fn verdict_given(demo: &LoadedDemo, divergence: Option<Divergence>) -> Verdict {
    divergence.inspect(|&stretch| note!("{}: {}", demo.name, out_of_sync(stretch)));
    Verdict::passed_if(divergence.is_none() && demo.wrong_files.is_empty())
}

pub fn out_of_sync(Divergence { first_tic, last_tic, .. }: Divergence) -> String {
    let time = clock(last_tic);
    format!(
        "out of sync between tics {first_tic} and {last_tic} ({time}); it was altered, or needs other files"
    )
}
