//! `demo info`

use anyhow::Result;
use ticlock_demos::report::info;
use ticlock_files::Unplayable;

use super::open;
use crate::cli::InfoArgs;
use crate::output::Verdict;

pub fn run(args: &InfoArgs) -> Result<Verdict> {
    let (name, playback) = (&args.demo.demo, &args.demo.playback);
    let demo = open::read(name, playback);
    let refusal = demo.as_ref().err().and_then(|error| error.downcast_ref::<Unplayable>());
    if let Some(outline) = refusal.and_then(|it| it.outline.as_ref()) {
        say!(
            "{}",
            if args.json { outline.to_json().to_string() } else { outline.lines().join("\n") }
        )?;
        return Ok(Verdict::Passed);
    }
    let demo = demo?;
    let text = open::loader(playback).text_of(&demo);
    if args.json {
        say!("{}", info::to_json(&demo.recording, text.as_ref()))?;
    } else {
        say!("{}", info::lines(&demo.recording, text.as_ref()).join("\n"))?;
    }
    Ok(Verdict::Passed)
}
