//! What each command does.

mod demo;

use anyhow::Result;

use crate::cli::{Cli, Command};
use crate::output::Verdict;

pub fn run(cli: Cli) -> Result<Verdict> {
    match cli.command {
        Command::Demo(command) => demo::run(command),
    }
}
