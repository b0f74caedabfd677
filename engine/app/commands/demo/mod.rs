//! The `demo` commands.

mod info;
pub mod open;
mod play;
mod shot;
mod trace;
mod verify;

use anyhow::Result;

use crate::cli::DemoCommand;
use crate::output::Verdict;

pub fn run(command: DemoCommand) -> Result<Verdict> {
    match command {
        DemoCommand::Play(args) => play::run(&args),
        DemoCommand::Info(args) => info::run(&args),
        DemoCommand::Verify(args) => verify::run(&args),
        DemoCommand::Trace(args) => trace::run(&args),
        DemoCommand::Shot(args) => shot::run(&args),
    }
}

fn files_as_json(files: &[ticlock_demos::FileNote]) -> serde_json::Value {
    let describe = |file: &ticlock_demos::FileNote| {
        let sha1 = file.sha1.map(|sha1| sha1.to_string());
        serde_json::json!({ "role": file.role.to_string(), "name": file.name, "sha1": sha1 })
    };
    files.iter().map(describe).collect()
}
