//! Opening the recording that the flags name, and saying how it played.

use std::path::Path;

use anyhow::Result;
use ticlock_demos::Divergence;
use ticlock_demos::report::out_of_sync;
use ticlock_files::{Demo, DemoLoader, Folders, LoadedDemo};

use crate::cli::{DemoArgs, PlaybackArgs};
use crate::files::warned;
use crate::output::Verdict;

pub fn read(name: &Path, args: &PlaybackArgs) -> Result<Demo> {
    let (choice, folders) = (args.files.choice(), Folders::of_user());
    let demo = warned(|warnings| Demo::read(name, &choice, &folders, warnings))?;
    Ok(amend(demo, args))
}

/// Adds the rules that a vanilla header cannot give.
pub fn amend(mut demo: Demo, args: &PlaybackArgs) -> Demo {
    let settings = &mut demo.recording.settings;
    settings.netgame |= args.solo_net;
    settings.time_limit = args.time_limit.or(settings.time_limit);
    demo
}

/// Reads and loads it, and prints its warnings.
pub fn load(args: &DemoArgs) -> Result<LoadedDemo> {
    load_quietly(&args.demo, &args.playback).inspect(warn)
}

pub fn load_quietly(name: &Path, args: &PlaybackArgs) -> Result<LoadedDemo> {
    let (demo, loader) = (read(name, args)?, loader(args));
    warned(|warnings| loader.load(demo, warnings))
}

pub fn loader(args: &PlaybackArgs) -> DemoLoader {
    DemoLoader::new(args.files.choice(), Folders::of_user())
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
