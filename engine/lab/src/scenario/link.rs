//! A path between two players, in a scenario's units.

use std::time::Duration;

use ticlock_net::sim::Conditions;
use ticlock_sim::TICS_PER_SECOND;

use super::setting::{Parse, Parser, Setting};
use super::value::{choice, millis, number, percent};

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

/// One of a [`Link`]'s figures, to lay over whatever the link then is.
#[derive(Clone, Copy, Debug)]
pub(super) enum LinkSetting {
    RoundTripMs(f64),
    JitterMs(f64),
    LossPercent(f64),
    Burst(f64),
    DuplicatePercent(f64),
    ReorderPercent(f64),
    CorruptPercent(f64),
    Tcp(bool),
}

impl LinkSetting {
    pub fn apply(self, link: &mut Link) {
        match self {
            Self::RoundTripMs(ms) => link.round_trip_ms = ms,
            Self::JitterMs(ms) => link.jitter_ms = Some(ms),
            Self::LossPercent(share) => link.loss_percent = share,
            Self::Burst(length) => link.burst = length,
            Self::DuplicatePercent(share) => link.duplicate_percent = share,
            Self::ReorderPercent(share) => link.reorder_percent = share,
            Self::CorruptPercent(share) => link.corrupt_percent = share,
            Self::Tcp(tcp) => link.tcp = tcp,
        }
    }
}

const fn parser(words: [&'static str; 3], parse: Parse<LinkSetting>) -> Parser<LinkSetting> {
    Parser { setting: Setting::new(words), parse }
}

#[rustfmt::skip]
pub(super) const LINK: &[Parser<LinkSetting>] = &[
    parser(["round_trip_ms", "MS", "The delay there and back [default: 60]"],
        |text| number(text, 0.0..=2000.0).map(LinkSetting::RoundTripMs)),
    parser(["jitter_ms", "MS", "How much a one-way trip varies [default: a tenth]"],
        |text| number(text, 0.0..=1000.0).map(LinkSetting::JitterMs)),
    parser(["loss_percent", "P", "Packets lost, each way [default: 0]"],
        |text| percent(text).map(LinkSetting::LossPercent)),
    parser(["burst", "N", "The mean length of a run of losses [default: 1, at random]"],
        |text| number(text, 1.0..=100.0).map(LinkSetting::Burst)),
    parser(["duplicate_percent", "P", "Packets that arrive twice"],
        |text| percent(text).map(LinkSetting::DuplicatePercent)),
    parser(["reorder_percent", "P", "Packets held back for three tics"],
        |text| percent(text).map(LinkSetting::ReorderPercent)),
    parser(["corrupt_percent", "P", "Packets that have a bit flipped"],
        |text| percent(text).map(LinkSetting::CorruptPercent)),
    parser(["transport", "KIND", "udp, or tcp: reliable and in order [default: udp]"],
        |text| choice(text, &[("udp", false), ("tcp", true)]).map(LinkSetting::Tcp)),
];
