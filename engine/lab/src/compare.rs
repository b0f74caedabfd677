//! Several models on the same inputs and the same seed, as one setting changes.

use std::sync::Arc;

use serde::Serialize;
use serde::ser::SerializeMap;
use ticlock_sim::Content;

use crate::measure::Figures;
use crate::scenario::{Model, Place, Scenario, ScenarioError, unknown};
use crate::table::{Column, Hubs, Table};
use crate::{Inputs, LabError};

const MAX_STEPS: usize = 32;
const OVER_TCP: &str = "-tcp";

/// A setting, and the values to try.
#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub(crate) key: String,
    pub(crate) values: Vec<f64>,
}

impl Sweep {
    /// Reads `delay`, `loss` or `players`, or any numeric setting as in `ticdup=1,2,3`.
    pub fn parse(text: &str) -> Result<Self, ScenarioError> {
        let refuse = |problem| ScenarioError { place: Place::flag("sweep"), problem };
        let (name, values) = text.split_once('=').map_or((text, None), |it| (it.0, Some(it.1)));
        let key = name.trim().replace('-', "_");
        let (key, usual) = match key.as_str() {
            "delay" | "round_trip_ms" => ("round_trip_ms", Some("0,50,100,150,200,300")),
            "loss" | "loss_percent" => ("loss_percent", Some("0,2,5,10,15,25")),
            "players" => ("players", Some("2,3,4,6,8")),
            key => (key, None),
        };
        let Some(values) = values.or(usual) else {
            let problem = unknown("sweep", name, &["delay", "loss", "players"]);
            return Err(refuse(problem + " (or give values, as in ticdup=1,2,3)"));
        };
        let number = |text: &str| text.trim().parse().ok().filter(|value: &f64| value.is_finite());
        match values.split(',').map(number).collect::<Option<Vec<_>>>() {
            Some(values) if values.len() <= MAX_STEPS => Ok(Self { key: key.to_owned(), values }),
            _ => Err(refuse(format!("give 1 to {MAX_STEPS} numbers, as in {name}=2,3,4"))),
        }
    }
}

/// How one model fared at one step of a sweep.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The swept setting's value.
    pub value: f64,
    /// The model's name.
    pub model: String,
    /// Each player's figures. A server's or a relay's are left out.
    pub peers: Vec<Figures>,
}

impl Outcome {
    /// The mean of a column over the peers.
    pub fn mean(&self, column: &Column) -> f64 {
        column.mean(&self.peers)
    }
}

/// The results of a sweep.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The swept setting.
    pub key: String,
    /// What stayed the same, on one line.
    pub setup: String,
    /// The models' names.
    pub models: Vec<String>,
    /// By value, then by model.
    pub outcomes: Vec<Outcome>,
}

impl Comparison {
    /// The models compared unless others are named. Any model's name may end in `-tcp`.
    pub const USUAL_MODELS: &[&str] =
        &["stop-and-wait", "classic", "lockstep", "rollback", "lockstep-tcp", "relay"];

    /// Plays `base` with each model at each step.
    pub fn run(
        base: &Scenario,
        sweep: &Sweep,
        models: &[impl AsRef<str>],
        content: &Arc<Content>,
    ) -> Result<Self, LabError> {
        let models: Vec<_> = models.iter().map(|name| name.as_ref().to_owned()).collect();
        // All are checked before any is played.
        let step = |&value| models.iter().map(|name| variant(base, sweep, value, name)).collect();
        let steps: Vec<Vec<_>> = sweep.values.iter().map(step).collect::<Result<_, _>>()?;
        let mut outcomes = Vec::new();
        for (&value, scenarios) in sweep.values.iter().zip(steps) {
            let Some(first) = scenarios.first() else { break };
            let inputs = Inputs::new(first, content)?;
            for (model, scenario) in models.iter().cloned().zip(scenarios) {
                let mut peers = scenario.run_on(&inputs)?.figures();
                peers.truncate(scenario.players);
                outcomes.push(Outcome { value, model, peers });
            }
        }
        Ok(Self { key: sweep.key.clone(), setup: constants(base, &sweep.key), models, outcomes })
    }

    fn hubs(&self) -> Hubs {
        Hubs::among(self.outcomes.iter().flat_map(|outcome| &outcome.peers))
    }

    pub(crate) fn has_server(&self) -> bool {
        self.hubs().server
    }

    /// A row for each outcome, with the mean over its peers.
    pub fn table(&self) -> Table {
        let mut table = Table::new(&[&self.key, "Model"], self.hubs());
        for outcome in &self.outcomes {
            let labels = [outcome.value.to_string(), outcome.model.clone()];
            let cells =
                Column::shown(self.hubs()).map(|column| column.format(outcome.mean(&column)));
            table.rows.push(labels.into_iter().chain(cells).collect());
        }
        table
    }

    /// The same rows, for a spreadsheet.
    pub fn csv(&self) -> String {
        let columns = || Column::applicable(self.hubs());
        let keys = Vec::from_iter(columns().map(|it| it.key));
        let mut csv = format!("{},model,{}\n", self.key, keys.join(","));
        for outcome in &self.outcomes {
            let cell =
                |value: f64| if value.is_nan() { String::new() } else { format!("{value:.2}") };
            let cells = Vec::from_iter(columns().map(|column| cell(outcome.mean(&column))));
            csv += &format!("{},{},{}\n", outcome.value, outcome.model, cells.join(","));
        }
        csv
    }
}

impl Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("value", &self.value)?;
        map.serialize_entry("model", &self.model)?;
        Column::all(true).try_for_each(|it| map.serialize_entry(it.key, &self.mean(&it)))?;
        map.end()
    }
}

fn variant(
    base: &Scenario,
    sweep: &Sweep,
    value: f64,
    name: &str,
) -> Result<Scenario, ScenarioError> {
    let mut scenario = base.clone();
    let model = name.strip_suffix(OVER_TCP).unwrap_or(name);
    if !Model::ALL.iter().any(|(known, _)| *known == model) {
        let known = [Comparison::USUAL_MODELS, &["snapshots", "server", "commit-reveal"]].concat();
        let problem = unknown("model", name, &known);
        return Err(ScenarioError { place: Place::flag("models"), problem });
    }
    scenario.set("sync", model, Place::flag("models"))?;
    if model != name {
        scenario.set("transport", "tcp", Place::flag("models"))?;
    }
    scenario.set(&sweep.key, &value.to_string(), Place::flag("sweep"))?;
    scenario.check().map(|()| scenario)
}

fn constants(base: &Scenario, swept: &str) -> String {
    let parts = [
        ("players", format!("{} players", base.players)),
        ("round_trip_ms", format!("{} ms round trip", base.link.round_trip_ms)),
        ("loss_percent", format!("{} % loss", base.link.loss_percent)),
        ("seconds", format!("{} s", base.length.as_secs_f64())),
        ("seed", format!("seed {}", base.seed)),
    ];
    let kept = parts.into_iter().filter(|(key, _)| *key != swept);
    kept.map(|(_, words)| words).collect::<Vec<_>>().join(", ")
}
