//! Measurements of a match.

use std::collections::VecDeque;
use std::time::Duration;

use crate::{Tic, Time};

/// What a peer has counted so far.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The number of the next tic to confirm, which at the end is the length of the match.
    pub tics: u32,
    /// The checksum after the last confirmed tic.
    pub checksum: u32,
    /// How many times another peer was found to differ.
    pub desyncs: u32,
    /// How many times this peer took over another's state after a desync.
    pub repairs: u32,
    /// The game's speed, from the first tic shown to the last.
    pub tics_per_second: f64,
    /// The longest wait for a tic, beyond the time that a tic normally takes.
    pub longest_stall: Duration,
    /// The mean time from making a command to showing its tic, in tics.
    pub input_delay_tics: f64,
    /// UDP payload sent, the handshake and relayed packets included.
    pub bytes_sent: u64,
    /// UDP payload received.
    pub bytes_received: u64,
    /// Datagrams sent.
    pub datagrams_sent: u64,
    /// Datagrams ignored as damaged, foreign or out of place.
    pub datagrams_ignored: u64,
    /// Classic: retransmit requests honoured.
    pub retransmits: u64,
    /// Rollback: how often tics had to be rerun.
    pub rollbacks: u64,
    /// Rollback: how many tics were rerun in all.
    pub tics_rerun: u64,
}

/// Times the tics that the player sees.
pub(crate) struct Stopwatch {
    tic_duration: Duration,
    normal_gap: Duration,
    first_and_last_shown: Option<(Time, Time)>,
    intervals: u32,
    made: VecDeque<(Tic, Time)>,
    total_delay: Duration,
    delays: u32,
}

impl Stopwatch {
    pub fn new(rules: &crate::Rules) -> Stopwatch {
        Stopwatch {
            tic_duration: rules.tic_duration(),
            normal_gap: rules.tic_duration() * rules.tics_per_command(),
            first_and_last_shown: None,
            intervals: 0,
            made: VecDeque::new(),
            total_delay: Duration::ZERO,
            delays: 0,
        }
    }

    pub fn made(&mut self, tic: Tic, now: Time) {
        self.made.push_back((tic, now));
    }

    pub fn shown(&mut self, tic: Tic, now: Time, stats: &mut Stats) {
        let mut first = now;
        if let Some((earliest, last)) = self.first_and_last_shown {
            first = earliest;
            self.intervals += 1;
            stats.longest_stall =
                stats.longest_stall.max((now - last).saturating_sub(self.normal_gap));
        }
        self.first_and_last_shown = Some((first, now));
        if now > first {
            stats.tics_per_second = f64::from(self.intervals) / (now - first).as_secs_f64();
        }
        while let Some(&(_, made_at)) = self.made.front().filter(|(made, _)| *made <= tic) {
            self.made.pop_front();
            self.total_delay += now - made_at;
            self.delays += 1;
            stats.input_delay_tics =
                self.total_delay.div_duration_f64(self.tic_duration) / f64::from(self.delays);
        }
    }
}
