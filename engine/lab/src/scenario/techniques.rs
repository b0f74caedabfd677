//! The switches of the client and server models.

use std::ops::RangeInclusive;

use ticlock_statesync::Techniques;

use super::knobs::{Knob, find, knob};
use super::value::{choice, whole};
use super::{Model, Scenario};

const fn technique(
    words: [&'static str; 3],
    set: fn(&mut Techniques, &str) -> Result<(), String>,
) -> Knob<Techniques> {
    knob(words, set).only(&[Model::Snapshots, Model::Server])
}

#[rustfmt::skip]
pub(super) const TECHNIQUES: &[Knob<Techniques>] = &[
    technique(["snapshot_rate", "N", "Server: snapshots a second, 1 to 35 [default: 20]"],
        |it, text| whole(text, 1..=35).map(|rate| it.snapshot_rate = rate)),
    technique(["deltas", "on|off", "Server: send changes since the last acknowledged snapshot"],
        |it, text| switch(text).map(|on| it.deltas = on)),
    technique(["prediction", "on|off", "Server: a client moves its own player at once"],
        |it, text| switch(text).map(|on| it.prediction = on)),
    technique(["smoothing", "on|off", "Server: spread out prediction's corrections"],
        |it, text| switch(text).map(|on| it.smoothing = on)),
    technique(["interpolation", "TICS", "Server: draw the others 0 to 20 tics late, or off"],
        |it, text| amount(text, 0..=20).map(|tics| it.interpolation = tics)),
    technique(["extrapolation", "TICS", "Server: the longest guess, 0 to 35 [default: 2]"],
        |it, text| whole(text, 0..=35).map(|tics| it.extrapolation = tics)),
    technique(["dead_reckoning", "UNITS", "Server: the error allowed in a player's course, or off"],
        |it, text| amount(text, 0..=1024).map(|units| it.dead_reckoning = units)),
    technique(["lag_compensation", "on|off", "Server: judge shots as the shooter saw them"],
        |it, text| switch(text).map(|on| it.lag_compensation = on)),
    technique(["relevance", "on|off", "Server: say nothing of what is far and out of sight"],
        |it, text| switch(text).map(|on| it.relevance = on)),
    technique(["budget", "BYTES", "Server: the most to send each client a second, or off"],
        |it, text| amount(text, 500..=10_000_000).map(|bytes| it.budget = bytes)),
    technique(["send_once", "on|off", "Server: clients fly missiles and animate items"],
        |it, text| switch(text).map(|on| it.send_once = on)),
    technique(["local_effects", "on|off", "Server: never send smoke or blood"],
        |it, text| switch(text).map(|on| it.local_effects = on)),
];

fn switch(text: &str) -> Result<bool, String> {
    choice(text, &[("on", true), ("off", false), ("true", true), ("false", false)])
}

fn amount(text: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, String> {
    match switch(text) {
        Ok(false) => Ok(None),
        _ => whole(text, range).map(Some).map_err(|error| error + ", or off"),
    }
}

impl Scenario {
    /// The model's own techniques, with the scenario's switches laid over them.
    pub(crate) fn techniques(&self) -> Techniques {
        let mut techniques = match self.model {
            Model::Snapshots => Techniques::PLAIN,
            _ => Techniques::USUAL,
        };
        for (key, value) in &self.switches {
            _ = find(TECHNIQUES, key).map(|knob| (knob.set)(&mut techniques, value));
        }
        techniques
    }
}
