//! `demo diff`

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use ticlock_demos::clock;
use ticlock_demos::compare::{
    CommandParting, Difference, StateParting, first_other_command, first_other_state,
};
use ticlock_files::{FileId, LoadedDemo};
use ticlock_netplay::DesyncReport;
use ticlock_sim::TicCommand;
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
    let mut first = open::load_quietly(&args.first, &args.playback)?;
    let mut second =
        open::load_quietly(args.second.as_ref().unwrap_or(&args.first), &second_side(args))?;
    open::warn(&first);
    if args.second.is_some() {
        open::warn(&second);
    }

    let scripts = [&first, &second].map(|demo| &demo.playback.recording().script);
    let command = first_other_command(scripts[0], scripts[1]);
    let state = first_other_state(&mut first.playback, &mut second.playback)?;
    let comparison = Comparison { sides: [first, second], command, state };
    if args.json {
        say!("{}", comparison.as_json(args.limit)?)?;
    } else {
        comparison.print(args.limit)?;
    }
    Ok(Verdict::passed_if(comparison.is_same()))
}

struct Comparison {
    sides: [LoadedDemo; 2],
    command: Option<CommandParting>,
    state: Option<StateParting>,
}

impl Comparison {
    fn is_same(&self) -> bool {
        let [first, second] = &self.sides;
        self.command.is_none() && self.state.is_none() && first.tics() == second.tics()
    }

    fn as_json(&self, limit: usize) -> Result<Value> {
        let state = self.state.as_ref().map(|StateParting { tic, differences, .. }| {
            let listed = &differences[..differences.len().min(limit)];
            json!({ "tic": tic, "count": differences.len(), "differences": listed })
        });
        let sides = [side_as_json(&self.sides[0])?, side_as_json(&self.sides[1])?];
        let commands = self.command.as_ref().map(command_as_json);
        Ok(json!({ "same": self.is_same(), "sides": sides, "commands": commands, "state": state }))
    }

    fn print(&self, limit: usize) -> Result<()> {
        let [first, second] = &self.sides;
        print_side("First", first)?;
        print_side("Second", second)?;
        let shared = first.tics().min(second.tics());
        match self.command {
            Some(CommandParting { tic, seat, commands: [ours, theirs], .. }) => {
                say!("The commands part at tic {tic} ({}), with player {seat}:", clock(tic))?;
                say!("  first:  {}\n  second: {}", describe(ours), describe(theirs))?;
            }
            None => say!("The commands are the same for {shared} tics.")?,
        }
        match &self.state {
            Some(parting) => {
                say!("The states part at tic {} ({}):", parting.tic, clock(parting.tic))?;
                print_differences(&parting.differences, limit)?;
            }
            None => say!("The states are the same for {shared} tics.")?,
        }
        let longer = if first.tics() > shared { "first" } else { "second" };
        match first.tics().abs_diff(second.tics()) {
            0 => Ok(()),
            more => say!("The {longer} goes on for {more} more."),
        }
    }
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

fn print_side(label: &str, demo: &LoadedDemo) -> Result<()> {
    let version = demo.playback.game().state().settings.version;
    say!("{label:<8}{}: {} tics, as version {version}", demo.name, demo.tics())?;
    demo.files
        .notes()?
        .iter()
        .try_for_each(|file| say!("        {} {}", file.role, FileId::from(file)))
}

fn side_as_json(demo: &LoadedDemo) -> Result<Value> {
    let (version, files) = (demo.playback.game().state().settings.version, demo.files.notes()?);
    Ok(
        json!({ "demo": demo.name, "tics": demo.tics(), "game_version": version.to_string(), "files": super::files_as_json(&files) }),
    )
}

fn describe(command: Option<TicCommand>) -> String {
    let Some(TicCommand { forward, side, turn, buttons, cheat }) = command else {
        return "not in the game".into();
    };
    let cheat = cheat.map_or(String::new(), |cheat| format!(", cheat {cheat:?}"));
    format!("forward {forward}, side {side}, turn {turn}, buttons {}{cheat}", buttons.0)
}

fn command_as_json(
    CommandParting { tic, seat, commands: [first, second], .. }: &CommandParting,
) -> Value {
    json!({ "tic": tic, "player": seat.index() + 1, "first": first, "second": second })
}

fn print_differences(differences: &[Difference], limit: usize) -> Result<()> {
    differences.iter().take(limit).try_for_each(|difference| say!("  {difference}"))?;
    match differences.len().saturating_sub(limit) {
        0 => Ok(()),
        more => say!("  and {more} more; raise --limit to see them"),
    }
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
    print_differences(differences, args.limit)
}
