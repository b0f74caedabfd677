//! Scenarios that each show one thing.

use crate::scenario::{Scenario, unknown};

/// A scenario that is built in.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// What it is called on the command line.
    pub name: &'static str,
    /// Its scenario file, which is a good start for one's own.
    pub source: &'static str,
}

/// A name that no lesson has.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UnknownLesson(String);

macro_rules! lessons {
    ($($name:literal)*) => {
        &[$(Lesson { name: $name, source: include_str!(concat!("../lessons/", $name, ".toml")) }),*]
    };
}

impl Lesson {
    /// Every lesson, in the order to take them.
    pub const ALL: &[Self] = lessons![
        "perfect-lan" "slowest" "long-link" "lost-packet" "extratics" "ticdup" "clock-drift"
        "input-delay" "head-of-line" "wrong-prediction" "relay" "leaver" "away"
        "floats" "hash-order" "stray-draw" "drifting-apart" "desync" "wrong-majority"
        "see-all" "look-ahead"
        "snapshots" "deltas" "prediction" "interpolation" "dead-reckoning" "lag-compensation"
        "budget" "sent-once"
    ];

    /// The lesson with this name.
    pub fn named(name: &str) -> Result<Self, UnknownLesson> {
        Self::ALL.iter().copied().find(|lesson| lesson.name == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|lesson| lesson.name).collect();
            UnknownLesson(unknown("lesson", name, &names))
        })
    }

    /// Its scenario.
    pub fn scenario(&self) -> Scenario {
        Scenario::from_toml(self.source.as_bytes()).expect("every lesson is tested")
    }
}
