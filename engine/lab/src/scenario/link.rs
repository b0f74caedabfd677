//! A path between two players, in a scenario's units.

use std::time::Duration;

use ticlock_net::sim::Conditions;
use ticlock_sim::TICS_PER_SECOND;

use super::millis;

/// How the path between two players behaves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Link {
    /// There and back.
    pub round_trip_ms: f64,
    /// How much each one-way trip varies, either way. By default, a tenth of it.
    pub jitter_ms: Option<f64>,
    /// The share of packets lost in each direction.
    pub loss_percent: f64,
    pub(super) burst: f64,
    pub(super) duplicate_percent: f64,
    pub(super) reorder_percent: f64,
    pub(super) corrupt_percent: f64,
    pub(super) tcp: bool,
}

impl Link {
    pub(crate) fn conditions(&self) -> Conditions {
        let round_trip = millis(self.round_trip_ms);
        let three_packets = Duration::from_secs(3) / TICS_PER_SECOND;
        let mut link = Conditions::round_trip(round_trip).with_loss(self.loss_percent / 100.0);
        link.jitter = self.jitter_ms.map_or(link.jitter, millis);
        // At least one packet gets through between runs, so a heavy loss needs runs this long.
        let shortest_burst = link.loss / (1.0 - link.loss);
        link.burst = if self.burst > 1.0 { self.burst.max(shortest_burst) } else { self.burst };
        if self.tcp {
            // TCP at its best: a fast retransmit, once three later packets have shown the gap.
            link.resend_after = Some(round_trip + three_packets);
        } else {
            link.duplication = self.duplicate_percent / 100.0;
            link.corruption = self.corrupt_percent / 100.0;
            (link.reordering, link.held_for) = (self.reorder_percent / 100.0, three_packets);
        }
        link
    }
}
