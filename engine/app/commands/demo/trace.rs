//! `demo trace`

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use ticlock_demos::Playback;
use ticlock_demos::trace::{TraceLine, records};

use super::open;
use crate::cli::TraceArgs;
use crate::output::{Verdict, written};

pub fn run(args: &TraceArgs) -> Result<Verdict> {
    let mut demo = open::load(&args.demo)?;
    let mut out = BufWriter::new(io::stdout().lock());
    let step = if args.restore_every_tic { Playback::step_from_snapshot } else { Playback::step };
    if let Some(tic) = args.at {
        demo.check_tic(tic)?;
        for _ in 0..=tic {
            step(&mut demo.playback)?;
        }
        let records = records(demo.playback.game().state());
        if records.is_empty() {
            note!("Tic {tic} is between levels, where there is nothing to list.");
        }
        records.iter().try_for_each(|record| written(writeln!(out, "{record}")))?;
    } else {
        while step(&mut demo.playback)? {
            written(writeln!(out, "{}", TraceLine::of(demo.playback.game().state())))?;
        }
    }
    written(out.flush())?;
    Ok(open::verdict(&demo))
}
