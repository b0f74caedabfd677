//! Measures ticlock against its speed targets, beside other engines doing the same work.
//!
//! `cargo bench --bench targets -- CORPUS [GROUP]...`. `docs/performance.md` says what it needs.

mod commands;
mod crowd;
mod drawing;
mod growth;
mod idling;
mod rollback;
mod runner;
mod table;

use std::path::Path;

use anyhow::{Result, bail};

use runner::Runner;

type Group = fn(&Runner) -> Result<()>;

/// Rollback is last because it makes this process large, and a child's peak memory starts at its
/// parent's.
const GROUPS: [(&str, Group); 8] = [
    ("playback", commands::playback),
    ("boom", commands::boom_playback),
    ("crowd", crowd::measure),
    ("drawing", drawing::measure),
    ("launch", commands::launch),
    ("idling", idling::measure),
    ("growth", growth::measure),
    ("rollback", rollback::measure),
];

fn main() -> Result<()> {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|word| word.starts_with("--"));
    if let ([flag], [version]) = (&flags[..], &words[..])
        && flag == crowd::FLAG
    {
        return crowd::play(version.parse()?);
    }
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    let names = GROUPS.map(|(name, _)| name);
    let is_known = |group: &String| names.contains(&group.as_str());
    let Some((corpus, chosen)) = words.split_first().filter(|(_, rest)| rest.iter().all(is_known))
    else {
        bail!("run it as: cargo bench --bench targets -- CORPUS [{}]...", names.join("|"));
    };
    let runner = Runner::new(Path::new(corpus))?;
    table::print_heading();
    for (name, measure) in GROUPS {
        if chosen.is_empty() || chosen.iter().any(|group| group == name) {
            measure(&runner)?;
        }
    }
    Ok(())
}
