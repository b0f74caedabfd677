//! `lab play`

use anyhow::{Result, ensure};
use ticlock_lab::Scenario;

use super::open::Experiment;
use crate::cli::LabPlayArgs;
use crate::output::Verdict;
use crate::scores::Report;
use crate::shell::Shell;

pub fn run(args: &LabPlayArgs) -> Result<Verdict> {
    let usual = Scenario::default().with("players", 2)?.with("round_trip_ms", 100)?;
    let experiment = Experiment::open_or(&args.scenario, usual)?;
    ensure!(
        experiment.scenario.plays_doom(),
        "lab play plays only Doom, and this scenario's game is another; try it with lab run"
    );
    experiment.warn_of_unused_settings();
    let mut shell = Shell::open(&args.window, experiment.files.clone())?;
    shell.client.start_lab(experiment.scenario)?;
    shell.run(Report::Scores)
}
