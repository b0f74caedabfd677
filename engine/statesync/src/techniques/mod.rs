//! One module for each technique.

pub mod budget;
pub mod dead_reckoning;
pub mod delta;
pub mod effects;
pub mod interpolation;
pub mod lag_compensation;
pub mod prediction;
pub mod relevance;
pub mod snapshot;

/// Which techniques are in use. Any mixture works.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Techniques {
    /// Snapshots a second, from 1 to 35.
    pub snapshot_rate: u32,
    /// Send only what differs from the last snapshot that the client acknowledged.
    pub deltas: bool,
    /// Move one's own player at once, and reconcile when the server answers.
    pub prediction: bool,
    /// Spread each of prediction's corrections over several tics.
    pub smoothing: bool,
    /// Draw the others this many tics in the past, between two snapshots.
    pub interpolation: Option<u32>,
    /// When interpolation runs out of snapshots, carry on for at most this many tics.
    pub extrapolation: u32,
    /// Send a player's course, and another only when it is this many map units out.
    pub dead_reckoning: Option<u32>,
    /// Judge a hitscan shot against the targets as the shooter saw them.
    pub lag_compensation: bool,
    /// Say nothing of things that are both far away and out of sight.
    pub relevance: bool,
    /// The most bytes a second to send to each client. What is near goes first.
    pub budget: Option<u32>,
    /// Describe a missile or an item once, and let the client fly and animate it.
    pub send_once: bool,
    /// Never send smoke or blood. A predicting client makes its own.
    pub local_effects: bool,
}

impl Techniques {
    /// Full snapshots to a client that only draws them.
    pub const PLAIN: Self = Self {
        snapshot_rate: 20,
        deltas: false,
        prediction: false,
        smoothing: true,
        interpolation: None,
        extrapolation: 2,
        dead_reckoning: None,
        lag_compensation: false,
        relevance: false,
        budget: None,
        send_once: false,
        local_effects: false,
    };

    /// What most shooters do: all but dead reckoning and a budget.
    pub const USUAL: Self = Self {
        deltas: true,
        prediction: true,
        interpolation: Some(4),
        lag_compensation: true,
        relevance: true,
        send_once: true,
        local_effects: true,
        ..Self::PLAIN
    };
}
