//! Measuring the speed, the stalls and the input delay that a player feels.

use std::collections::VecDeque;
use std::time::Duration;

use crate::{Rules, Stats, Tic, Time};

/// Times the tics that the player sees.
pub(crate) struct Stopwatch {
    tic_duration: Duration,
    normal_gap: Duration,
    first_and_last_shown: Option<(Time, Time)>,
    waiting_since: Option<Time>,
    intervals: u32,
    made: VecDeque<(Tic, Time)>,
    total_delay: Duration,
    delays: u32,
}

impl Stopwatch {
    pub fn new(rules: &Rules) -> Stopwatch {
        Stopwatch {
            tic_duration: rules.tic_duration(),
            normal_gap: rules.tic_duration() * rules.tics_per_command(),
            first_and_last_shown: None,
            waiting_since: None,
            intervals: 0,
            made: VecDeque::new(),
            total_delay: Duration::ZERO,
            delays: 0,
        }
    }

    pub fn made(&mut self, tic: Tic, now: Time) {
        self.made.push_back((tic, now));
    }

    /// The commands made so far will never be shown.
    pub fn forget_made(&mut self) {
        self.made.clear();
    }

    /// A tic is due and cannot be shown. Only a wait for the first is not seen as a gap anyway.
    pub fn waiting(&mut self, now: Time) {
        self.waiting_since.get_or_insert(now);
    }

    pub fn shown(&mut self, tic: Tic, now: Time, stats: &mut Stats) {
        let mut first = now;
        if let Some((earliest, last)) = self.first_and_last_shown {
            first = earliest;
            self.intervals += 1;
            stats.longest_stall =
                stats.longest_stall.max((now - last).saturating_sub(self.normal_gap));
        } else if let Some(since) = self.waiting_since {
            stats.longest_stall = (now - since).saturating_sub(self.normal_gap);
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
