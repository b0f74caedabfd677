//! When a follower is fit to be waited for. One that keeps falling behind must be steady for longer
//! each time, so that it cannot keep stalling the others.

use std::time::Duration;

use crate::Time;
use crate::io::Io;
use crate::time::millis;

/// Before a second return. It doubles with each after that.
const FIRST_WAIT: Duration = Duration::from_secs(1);
const MAX_WAIT: Duration = Duration::from_secs(32);
/// A stay this long clears the record.
const GOOD_STAY: Duration = Duration::from_secs(30);
/// A follower is ready to play within the first of these of its sponsor, and steady within the second.
const READY_TICS: u32 = 4;
const STEADY_TICS: u32 = 12;
const SAMPLE_PERIOD: Duration = millis(700);
/// This many samples in a row that are behind and no better show a machine that is too slow.
const SLOW_SAMPLES: u32 = 3;

#[derive(Default)]
pub(crate) struct Readiness {
    /// How many there have been in a row.
    short_stays: u32,
    seated_at: Time,
    steady_since: Time,
    sample: (Time, u32),
    slow_samples: u32,
}

impl Readiness {
    pub fn seated(&mut self, now: Time) {
        (self.seated_at, self.slow_samples) = (now, 0);
    }

    pub fn unseated(&mut self, io: &Io) {
        let was_long = io.since(self.seated_at) >= GOOD_STAY;
        self.short_stays = if was_long { 1 } else { self.short_stays + 1 };
        self.steady_since = io.now;
    }

    /// Tics stopped coming for a while, or we stopped taking them.
    pub fn interrupted(&mut self, now: Time) {
        self.steady_since = now;
    }

    /// `lag` is how many tics we are behind, if we are following at all.
    pub fn update(&mut self, io: &Io, lag: Option<u32>) {
        if lag.is_none_or(|lag| lag > STEADY_TICS) {
            self.steady_since = io.now;
        } else if io.since(self.steady_since) > SAMPLE_PERIOD * SLOW_SAMPLES {
            self.slow_samples = 0;
        }
        if lag.is_none() {
            // A jump makes up the lag without showing what the machine can do.
            self.sample = (io.now, u32::MAX);
        }
        if let Some(lag) = lag.filter(|_| io.since(self.sample.0) >= SAMPLE_PERIOD) {
            let losing = lag > STEADY_TICS && lag >= self.sample.1;
            if !self.is_too_slow() {
                self.slow_samples = if losing { self.slow_samples + 1 } else { 0 };
            }
            self.sample = (io.now, lag);
        }
    }

    pub fn is_too_slow(&self) -> bool {
        self.slow_samples >= SLOW_SAMPLES
    }

    pub fn is_ready(&self, io: &Io, lag: Option<u32>) -> bool {
        let wait = match self.short_stays.checked_sub(2) {
            Some(doublings) => MAX_WAIT.min(FIRST_WAIT * (1 << doublings.min(8))),
            None => Duration::ZERO,
        };
        lag.is_some_and(|lag| lag <= READY_TICS)
            && io.since(self.steady_since) >= wait
            && !self.is_too_slow()
    }
}
