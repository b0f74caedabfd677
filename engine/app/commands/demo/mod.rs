//! The `demo` commands.

mod bench;
mod convert;
mod diff;
mod export;
mod info;
pub mod open;
mod play;
mod shot;
mod trace;
mod verify;

use std::path::Path;

use anyhow::Result;

use crate::cli::DemoCommand;
use crate::output::Verdict;

pub fn run(command: DemoCommand) -> Result<Verdict> {
    match command {
        DemoCommand::Play(args) => play::run(args),
        DemoCommand::Info(args) => info::run(&args),
        DemoCommand::Verify(args) => verify::run(&args),
        DemoCommand::Trace(args) => trace::run(&args),
        DemoCommand::Shot(args) => shot::run(&args),
        DemoCommand::Diff(args) => diff::run(&args),
        DemoCommand::Export(args) => export::run(&args),
        DemoCommand::Convert(args) => convert::run(&args),
        DemoCommand::Bench(args) => bench::run(&args),
    }
}

/// A path's extension in lower case, or nothing.
fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
