//! Checks seeking against straight playback, and times it.
//!
//!     cargo run --release --example seek_bench -- DEMO IWAD [PWAD]...

use std::error::Error;
use std::time::{Duration, Instant};

use ticlock_demos::seek::{DEFAULT_BUDGET_BYTES, Seeker};
use ticlock_demos::trace::TraceLine;
use ticlock_demos::{Playback, Recording};
use ticlock_sim::{Content, Patches};
use ticlock_wad_tools::{Wad, WadStack};

const SEEKS: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [demo, iwad, pwads @ ..] = &arguments[..] else {
        return Err("usage: seek_bench DEMO IWAD [PWAD]...".into());
    };
    let pwads = pwads.iter().map(Wad::open).collect::<Result<Vec<_>, _>>()?;
    let content = Content::new(WadStack::new(Wad::open(iwad)?, pwads), Patches::default())?;
    let mut straight = Playback::new(Recording::parse(&std::fs::read(demo)?)?, content, None)?;

    let (mut seeker, indexer) = Seeker::new(straight.clone(), DEFAULT_BUDGET_BYTES);
    let started = Instant::now();
    indexer.run();
    let index = seeker.index();
    let (tics, megabytes) = (index.end(), index.keyframe_bytes() as f64 / 1e6);
    println!("indexed {tics} tics in {:.1?}", started.elapsed());
    println!("{megabytes:.0} MB of keyframes, one in {} tics", index.keyframe_interval());
    drop(index);

    let mut lines = Vec::new();
    while straight.step()? {
        lines.push(TraceLine::of(straight.game().state()).crc());
    }
    let (mut random, mut times) = (fastrand::Rng::with_seed(1), [Vec::new(), Vec::new()]);
    for _ in 0..SEEKS {
        let tic = random.u32(1..tics);
        for (tic, times) in [tic, tic - 1].into_iter().zip(&mut times) {
            let started = Instant::now();
            seeker.seek(tic + 1)?;
            times.push(started.elapsed());
            if TraceLine::of(seeker.game().state()).crc() != lines[tic as usize] {
                return Err(format!("a seek to tic {tic} differs from straight playback").into());
            }
        }
    }
    println!("{SEEKS} random seeks, and a step back from each, equal straight playback");
    ["seek", "step back"].into_iter().zip(times).for_each(|(label, times)| report(label, times));
    Ok(())
}

fn report(label: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high, worst] = [50, 99, 100].map(|percent| times[times.len() * percent / 100 - 1]);
    println!("{label}: median {median:.1?}, 99th percentile {high:.1?}, worst {worst:.1?}");
}
