//! Turning a peer's counts into the rates that the network overlay shows.

use std::time::Duration;

use ticlock_net::Stats;
use ticlock_ui::NetworkFigures;

pub struct NetworkMeter {
    figures: NetworkFigures,
    /// The counts a moment ago.
    sampled: (Duration, Stats),
}

impl NetworkMeter {
    pub fn new(sync: &str, stats: &Stats, now: Duration) -> Self {
        let mut figures = NetworkFigures::default();
        figures.sync = sync.to_owned();
        Self { figures, sampled: (now, stats.clone()) }
    }

    pub fn figures(&self) -> &NetworkFigures {
        &self.figures
    }

    /// The figures change once a second.
    pub fn read(&mut self, stats: &Stats, now: Duration) {
        let (seconds, before) = (now.saturating_sub(self.sampled.0).as_secs_f64(), &self.sampled.1);
        if seconds < 1.0 {
            return;
        }
        let rate = |now: u64, before: u64| now.saturating_sub(before) as f64 / seconds;
        let figures = &mut self.figures;
        figures.tics_per_second = rate(stats.tics.into(), before.tics.into());
        figures.input_delay_tics = stats.input_delay_tics;
        figures.longest_stall = stats.longest_stall;
        figures.bytes_sent_per_second = rate(stats.bytes_sent, before.bytes_sent) as u64;
        figures.bytes_received_per_second =
            rate(stats.bytes_received, before.bytes_received) as u64;
        figures.retransmits = stats.retransmits;
        figures.rollbacks = stats.rollbacks;
        figures.desyncs = stats.desyncs;
        self.sampled = (now, stats.clone());
    }
}
