//! `demo convert`

use anyhow::{Result, bail};
use ticlock_demos::{DemoError, clock, tracked_table};
use ticlock_files::disk::write_atomically;

use super::open;
use crate::cli::ConvertArgs;
use crate::disk::{is_standard_output, write_file};
use crate::files::warned;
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
    let lmp = || warned(|warnings| demo.to_lmp(warnings));
    let bytes = match target {
        Target::Match => demo.recording.to_match_file(),
        Target::Lmp => lmp()?,
        Target::Table => tracked_table::from_lmp(&lmp()?)?.into_bytes(),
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
