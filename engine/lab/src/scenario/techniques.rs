//! The switches of the client and server models.

use std::fmt;
use std::ops::RangeInclusive;

use ticlock_statesync::Techniques;

use super::model::Model;
use super::setting::{Parse, Parser, Setting};
use super::value::{switch, whole};

/// One field of [`Techniques`], to lay over those of whichever model is chosen.
#[derive(Clone, Copy, Debug)]
pub(super) enum Technique {
    SnapshotRate(u32),
    Deltas(bool),
    Prediction(bool),
    Smoothing(bool),
    Interpolation(Option<u32>),
    Extrapolation(u32),
    DeadReckoning(Option<u32>),
    LagCompensation(bool),
    Relevance(bool),
    Budget(Option<u32>),
    SendOnce(bool),
    LocalEffects(bool),
}

impl Technique {
    pub fn apply(self, techniques: &mut Techniques) {
        match self {
            Self::SnapshotRate(value) => techniques.snapshot_rate = value,
            Self::Deltas(value) => techniques.deltas = value,
            Self::Prediction(value) => techniques.prediction = value,
            Self::Smoothing(value) => techniques.smoothing = value,
            Self::Interpolation(value) => techniques.interpolation = value,
            Self::Extrapolation(value) => techniques.extrapolation = value,
            Self::DeadReckoning(value) => techniques.dead_reckoning = value,
            Self::LagCompensation(value) => techniques.lag_compensation = value,
            Self::Relevance(value) => techniques.relevance = value,
            Self::Budget(value) => techniques.budget = value,
            Self::SendOnce(value) => techniques.send_once = value,
            Self::LocalEffects(value) => techniques.local_effects = value,
        }
    }
}

impl fmt::Display for Technique {
    /// Its value, as a file would give it.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::SnapshotRate(number) | Self::Extrapolation(number) => number.fmt(f),
            Self::Interpolation(amount) | Self::DeadReckoning(amount) | Self::Budget(amount) => {
                match amount {
                    Some(number) => number.fmt(f),
                    None => f.pad("off"),
                }
            }
            Self::Deltas(on)
            | Self::Prediction(on)
            | Self::Smoothing(on)
            | Self::LagCompensation(on)
            | Self::Relevance(on)
            | Self::SendOnce(on)
            | Self::LocalEffects(on) => f.pad(if on { "on" } else { "off" }),
        }
    }
}

const fn parser(words: [&'static str; 3], parse: Parse<Technique>) -> Parser<Technique> {
    let setting = Setting { models: &[Model::Snapshots, Model::Server], ..Setting::new(words) };
    Parser { setting, parse }
}

#[rustfmt::skip]
pub(super) const TECHNIQUES: &[Parser<Technique>] = &[
    parser(["snapshot_rate", "N", "Server: snapshots a second, 1 to 35 [default: 20]"],
        |text| whole(text, 1..=35).map(Technique::SnapshotRate)),
    parser(["deltas", "on|off", "Server: send changes since the last acknowledged snapshot"],
        |text| switch(text).map(Technique::Deltas)),
    parser(["prediction", "on|off", "Server: a client moves its own player at once"],
        |text| switch(text).map(Technique::Prediction)),
    parser(["smoothing", "on|off", "Server: spread out prediction's corrections"],
        |text| switch(text).map(Technique::Smoothing)),
    parser(["interpolation", "TICS", "Server: draw the others 0 to 20 tics late, or off"],
        |text| amount(text, 0..=20).map(Technique::Interpolation)),
    parser(["extrapolation", "TICS", "Server: the longest guess, 0 to 35 [default: 2]"],
        |text| whole(text, 0..=35).map(Technique::Extrapolation)),
    parser(["dead_reckoning", "UNITS", "Server: the error allowed in a player's course, or off"],
        |text| amount(text, 0..=1024).map(Technique::DeadReckoning)),
    parser(["lag_compensation", "on|off", "Server: judge shots as the shooter saw them"],
        |text| switch(text).map(Technique::LagCompensation)),
    parser(["relevance", "on|off", "Server: say nothing of what is far and out of sight"],
        |text| switch(text).map(Technique::Relevance)),
    parser(["budget", "BYTES", "Server: the most to send each client a second, or off"],
        |text| amount(text, 500..=10_000_000).map(Technique::Budget)),
    parser(["send_once", "on|off", "Server: clients fly missiles and animate items"],
        |text| switch(text).map(Technique::SendOnce)),
    parser(["local_effects", "on|off", "Server: never send smoke or blood"],
        |text| switch(text).map(Technique::LocalEffects)),
];

fn amount(text: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, String> {
    match switch(text) {
        Ok(false) => Ok(None),
        _ => whole(text, range).map(Some).map_err(|error| error + ", or off"),
    }
}
