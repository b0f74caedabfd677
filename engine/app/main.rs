//! The `ticlock` program: flags, window, sockets, threads and printing. The rules are elsewhere.

#[macro_use]
mod output;

mod cli;
mod commands;
mod console;
mod disk;
mod files;
mod interrupt;
mod lab_log;
mod operator;
mod progress;
mod scores;
mod shell;
mod window;

use std::process::ExitCode;

use output::{ClosedPipe, Verdict};

fn main() -> ExitCode {
    let verdict = cli::parse(std::env::args_os()).and_then(commands::run);
    ticlock_udp::wait_for_routers();
    match verdict {
        Ok(Verdict::Passed) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        // Whoever was reading has what they wanted, as with `| head`.
        Err(error) if error.is::<ClosedPipe>() => ExitCode::SUCCESS,
        Err(error) => {
            note!("ticlock: {error:#}");
            ExitCode::from(2)
        }
    }
}
