//! `demo play`

use anyhow::Result;

use super::open::Loaded;
use crate::cli::WatchArgs;
use crate::output::Verdict;
use crate::shell::{Replay, Shell};

pub fn run(args: &WatchArgs) -> Result<Verdict> {
    let mut demo = Loaded::open(&args.demo)?;
    if args.headless {
        while demo.playback.step()? {}
        let tics = demo.playback.recording().script.len();
        if args.json {
            say!("{}", serde_json::json!({ "tics": tics }))?;
        } else {
            say!("Played {tics} tics.")?;
        }
        return Ok(demo.verdict());
    }
    let mut shell =
        Shell::open(&args.window, demo.files).map_err(crate::commands::suggest_headless)?;
    let replay = Replay::new(shell.desk(), demo.playback)?;
    shell.run(replay)
}
