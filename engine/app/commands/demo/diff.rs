//! `demo diff`

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::json;
use ticlock_demos::clock;
use ticlock_demos::report::{Comparison, Side, list_differences};
use ticlock_files::LoadedDemo;
use ticlock_netplay::DesyncReport;
use ticlock_wad_tools::archive;

use super::open;
use crate::cli::{DiffArgs, OtherFileArgs, PlaybackArgs};
use crate::output::Verdict;

pub fn run(args: &DiffArgs) -> Result<Verdict> {
    if let Some(report) = read_report(&args.first)? {
        ensure!(args.second.is_none(), "a desync report holds both sides; name it alone");
        return print_report(&report, args).map(|()| Verdict::Failed);
    }
    ensure!(
        args.second.is_some() || args.other != OtherFileArgs::default(),
        "name a second recording, or what to change for the second side with --other-iwad, --other-file, --other-deh or --other-game-version"
    );
    let first = open::load_quietly(&args.first, &args.playback)?;
    let second =
        open::load_quietly(args.second.as_ref().unwrap_or(&args.first), &second_side(args))?;
    open::warn(&first);
    if args.second.is_some() {
        open::warn(&second);
    }

    let comparison = Comparison::of([side(first)?, side(second)?])?;
    if args.json {
        say!("{}", comparison.to_json(args.limit))?;
    } else {
        say!("{}", comparison.lines(args.limit).join("\n"))?;
    }
    Ok(Verdict::passed_if(comparison.is_same()))
}

fn side(LoadedDemo { name, files, playback, .. }: LoadedDemo) -> Result<Side> {
    Ok(Side { name, files: files.notes()?, playback })
}

fn second_side(args: &DiffArgs) -> PlaybackArgs {
    let (mut side, other) = (args.playback.clone(), args.other.clone());
    let files = &mut side.files;
    files.iwad = other.other_iwad.or(files.iwad.take());
    files.game_version = other.other_game_version.or(files.game_version);
    for (list, instead) in [(&mut files.file, other.other_file), (&mut files.deh, other.other_deh)]
    {
        if !instead.is_empty() {
            *list = instead;
        }
    }
    side
}

/// No recording starts with a brace.
fn read_report(path: &Path) -> Result<Option<DesyncReport>> {
    let bytes = archive::read(path, "json").map(|file| file.bytes).unwrap_or_default();
    if !bytes.trim_ascii_start().starts_with(b"{") {
        return Ok(None);
    }
    serde_json::from_slice(&bytes)
        .with_context(|| format!("{} is not a desync report", path.display()))
}

fn print_report(report: &DesyncReport, args: &DiffArgs) -> Result<()> {
    if args.json {
        return say!("{}", json!(report));
    }
    let DesyncReport { peer, other_peer, tic, compared_at, differences, .. } = report;
    say!("{peer} and {other_peer} parted at tic {tic} ({}).", clock(*tic))?;
    say!(
        "Fields that differ at tic {compared_at}, with {peer}'s value first: {}",
        differences.len()
    )?;
    list_differences(differences, args.limit).iter().try_for_each(|line| say!("{line}"))
}
