//! `lab compare`

use anyhow::Result;
use serde_json::json;
use ticlock_lab::{Comparison, Scenario, Sweep};

use super::open::{Experiment, check_outputs};
use crate::cli::CompareArgs;
use crate::disk::{is_standard_output, write_file};

pub fn run(args: &CompareArgs) -> Result<()> {
    let files = [&args.csv, &args.plot, &args.report];
    check_outputs(args.scenario.scenario.as_deref(), &files)?;
    let sweep = Sweep::parse(&args.sweep)?;
    // With no loss, a reliable link is like any other.
    let usual = Scenario::default().with("seconds", 20)?.with("loss_percent", 2)?;
    let experiment = Experiment::open_or(&args.scenario, usual)?;
    let comparison =
        Comparison::run(&experiment.scenario, &sweep, &args.models, &experiment.files.content)
            .map_err(|error| experiment.explain(error))?;

    args.csv.iter().try_for_each(|path| write_file(path, comparison.csv().as_bytes()))?;
    args.plot.iter().try_for_each(|path| write_file(path, comparison.plot().as_bytes()))?;
    args.report.iter().try_for_each(|path| write_file(path, comparison.report().as_bytes()))?;
    let Comparison { key, setup, outcomes, .. } = &comparison;
    if files.iter().any(|path| path.as_deref().is_some_and(is_standard_output)) {
        Ok(())
    } else if args.json {
        say!("{}", json!({ "setup": setup, "sweep": key, "rows": outcomes }))
    } else {
        say!("{setup}; each figure is the mean over the peers\n{}", comparison.table())
    }
}
