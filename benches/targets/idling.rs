//! How much of a core a headless peer takes, its start and its bot included.

use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, bail};
use ticlock_sim::TICS_PER_SECOND;

use crate::runner::{Cost, Runner, Running};
use crate::table::{Target, print_row};

const SECONDS: u32 = 20;
const PEER: &str = "--headless --bot --iwad freedm.wad --bind 127.0.0.1:0";

pub fn measure(runner: &Runner) -> Result<()> {
    let host = format!("ticlock host {PEER} --tics {}", SECONDS * TICS_PER_SECOND);
    let (lonely, host) = (runner.start(&host)?, runner.start(&host)?);
    let guest = runner.start(&format!("ticlock join {} {PEER}", address_of(&host)?))?;

    let percent = |cost: Cost| 100.0 * cost.cpu_seconds / cost.wall_seconds;
    let playing = percent(guest.finish()?).max(percent(host.finish()?));
    let waiting = percent(lonely.stop()?);
    for (doing, share) in [("waiting for players", waiting), ("playing FreeDM", playing)] {
        let work = format!("A headless peer {doing}, share of a core");
        print_row(&work, " %", share, &[], Target::AtMost(3.0));
    }
    Ok(())
}

fn address_of(host: &Running) -> Result<String> {
    for _ in 0..100 {
        sleep(Duration::from_millis(100));
        let output = host.output()?;
        if let Some(word) = output.split_whitespace().find(|word| word.starts_with("127.0.0.1:")) {
            return Ok(word.trim_end_matches('.').to_owned());
        }
    }
    bail!("the host never gave its address:\n{}", host.output()?)
}
