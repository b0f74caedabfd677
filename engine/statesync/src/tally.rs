//! The figures that say how a client fared.

use serde::{Deserialize, Serialize};

/// A series of measurements, summed up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gauge {
    /// How many there were.
    pub count: u32,
    /// Their total.
    pub sum: f64,
    /// The largest.
    pub max: f64,
}

impl Gauge {
    pub(crate) fn add(&mut self, value: f64) {
        *self = Self { count: self.count + 1, sum: self.sum + value, max: self.max.max(value) };
    }

    /// Their mean, or 0 if there were none.
    pub fn mean(&self) -> f64 {
        self.sum / f64::from(self.count.max(1))
    }
}

/// How one client fared. Distances are in map units; a player is 32 wide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Tally {
    /// The UDP payload sent to it.
    pub bytes_down: u64,
    /// How many records of things that held.
    pub updates: u64,
    /// From making a command to seeing it obeyed.
    pub input_delay_ms: Gauge,
    /// How far behind the server it draws the others.
    pub view_delay_ms: Gauge,
    /// The size of each correction to its predicted position.
    pub corrections: Gauge,
    /// How many tics of its own player it ran, reruns included.
    pub predicted_steps: u64,
    /// How far each rival is drawn from where it was at the tic being drawn.
    pub position_error: Gauge,
    /// How much each rival's step differs from its step in the picture before.
    pub jerk: Gauge,
    /// For each rival out of sight in each picture, 1 if the client knows where it is, or else 0.
    pub hidden_rivals_known: Gauge,
    /// Bullets and shells that it fired.
    pub shots: u32,
    /// Those that hurt something.
    pub hits: u32,
    /// Those whose victim was in its sight where the shot was judged, but had by then left it.
    pub hits_behind_cover: u32,
}
