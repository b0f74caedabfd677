//! The `ticlock` program: command line, files, window, sockets and threads. The rules are elsewhere.

#[macro_use]
mod output;

mod cli;
mod commands;
mod disk;
mod files;
mod folders;
mod interrupt;
mod matches;
mod picture;
mod progress;
mod recording;
mod saves;
mod session;
mod settings_file;
mod shell;
mod solo_game;
mod window;

use std::process::ExitCode;

use output::{ClosedPipe, Verdict};

fn main() -> ExitCode {
    match cli::parse(std::env::args_os()).and_then(commands::run) {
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
