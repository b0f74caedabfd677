//! `demo convert`

use anyhow::{Context, Result, bail};
use ticlock_demos::{DemoError, Format, Recording, clock, tracked_table};
use ticlock_files::Demo;
use ticlock_files::disk::write_atomically;

use super::open;
use crate::cli::ConvertArgs;
use crate::disk::{is_standard_output, write_file};
use crate::output::Verdict;

enum Target {
    Lmp,
    Match,
    Table,
}

pub fn run(args: &ConvertArgs) -> Result<Verdict> {
    let (path, prints) = (&args.output, is_standard_output(&args.output));
    let target = match super::ending_of(path).as_str() {
        "lmp" => Target::Lmp,
        "tlm" => Target::Match,
        ending if prints || ["csv", "txt"].contains(&ending) => Target::Table,
        _ => bail!(
            "cannot tell which format {} is to be; end it in .lmp, .tlm or .csv",
            path.display()
        ),
    };
    if path.exists() && !args.force && !prints {
        return Err(DemoError::Exists(path.clone()).into());
    }
    let mut demo = open::read(&args.demo.demo, &args.demo.playback)?;
    demo.recording.warnings.iter().for_each(|warning| note!("warning: {}: {warning}", demo.name));
    if let Some(when) = args.until {
        let located = || open::load_quietly(&args.demo.demo, &args.demo.playback)?.locate(when);
        let tic = when.tic(demo.recording.script.len()).map_or_else(located, Ok)?;
        demo.recording.cut(tic);
    }
    let bytes = match target {
        Target::Match => demo.recording.to_match_file(),
        Target::Lmp => lmp_of(&demo)?,
        Target::Table => tracked_table::from_lmp(&lmp_of(&demo)?)?.into_bytes(),
    };
    if prints {
        write_file(path, &bytes)?;
    } else {
        write_atomically(path, &bytes)?;
        let tics = demo.recording.script.len();
        note!("Wrote {} ({tics} tics) to {}.", clock(tics), path.display());
    }
    Ok(Verdict::Passed)
}

/// A `.lmp` that nothing has changed keeps its own bytes, another port's footer included.
fn lmp_of(Demo { name, recording, bytes, .. }: &Demo) -> Result<Vec<u8>> {
    if recording.format != Format::Match && Recording::parse(bytes)? == *recording {
        return Ok(bytes.clone());
    }
    if !recording.chat.is_empty() {
        note!("warning: the chat is left out, as only a match file can hold it");
    }
    recording.to_lmp().with_context(|| {
        let mut start = recording.clone();
        start.truncate(1);
        let remedy =
            if start.to_lmp().is_ok() { "--until can cut it short" } else { "keep it as a .tlm" };
        format!("cannot convert {name} ({remedy})")
    })
}
