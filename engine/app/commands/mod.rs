//! What each command does.

mod chocolate;
mod demo;
mod generate;
mod lab;
mod list;
mod new_game;
mod peer;
mod play;
mod quick;
mod take_part;
mod wad;

use anyhow::Result;

use crate::cli::{Cli, Command};
use crate::output::Verdict;

pub fn run(cli: Cli) -> Result<Verdict> {
    match cli.command {
        None => quick::run(&cli.quick),
        Some(Command::Play(args)) => play::run(&args),
        Some(Command::Host(args)) => peer::host(&args),
        Some(Command::Serve(args)) => peer::serve(args),
        Some(Command::Join(args)) => peer::join(&args),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::Demo(command)) => demo::run(command),
        Some(Command::Lab(command)) => lab::run(command),
        Some(Command::Wad(command)) => wad::run(command),
        Some(Command::Generate(args)) => generate::run(&args),
    }
}

/// Adds, to a failure to open a window, the `flags` that do without one.
fn suggest(flags: &str, error: anyhow::Error) -> anyhow::Error {
    match error.is::<crate::window::NoWindow>() {
        true => anyhow::anyhow!("{error}, or add {flags}"),
        false => error,
    }
}
