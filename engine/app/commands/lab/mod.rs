//! The `lab` commands.

mod compare;
mod open;
mod play;
mod run;
mod step;
mod synctest;

use anyhow::Result;

use crate::cli::LabCommand;
use crate::output::Verdict;

pub fn run(command: LabCommand) -> Result<Verdict> {
    match command {
        LabCommand::Lesson(args) => run::lesson(&args),
        LabCommand::Run(args) => run::scenario(&args),
        LabCommand::Report(args) => run::report(&args),
        LabCommand::Step(args) => step::run(&args),
        LabCommand::Compare(args) => compare::run(&args),
        LabCommand::Play(args) => return play::run(&args),
        LabCommand::Synctest(args) => return synctest::run(&args),
        LabCommand::Dissector => say!("{}", ticlock_lab::DISSECTOR.trim_end()),
    }
    .map(|()| Verdict::Passed)
}
