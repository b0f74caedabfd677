//! `demo info`

use anyhow::Result;
use ticlock_demos::report::info;

use super::open;
use crate::cli::InfoArgs;
use crate::output::Verdict;

pub fn run(args: &InfoArgs) -> Result<Verdict> {
    let (name, playback) = (&args.demo.demo, &args.demo.playback);
    let demo = open::read(name, playback)?;
    let text = open::loader(playback).text_of(&demo);
    if args.json {
        say!("{}", info::to_json(&demo.recording, text.as_ref()))?;
    } else {
        say!("{}", info::lines(&demo.recording, text.as_ref()).join("\n"))?;
    }
    Ok(Verdict::Passed)
}
