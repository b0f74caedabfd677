//! Saying when tics are due, for a game that the client runs itself.

use std::time::Duration;

use ticlock_sim::TICS_PER_SECOND;

pub const TIC: Duration = Duration::from_nanos(1_000_000_000 / TICS_PER_SECOND as u64);
/// After a longer hitch than this, the game goes on from where it was instead of racing.
const MAX_TICS_BEHIND: u32 = 10;

/// Its first tic is due when it is first asked.
#[derive(Default)]
pub struct TicClock {
    next_tic_at: Option<Duration>,
    /// How much longer than usual a tic lasts.
    delay: Duration,
}

impl TicClock {
    /// Whether another tic should run. Call it until none should.
    pub fn is_due(&mut self, now: Duration) -> bool {
        let next = self.next_tic_at.get_or_insert(now);
        *next = now.saturating_sub(TIC * (MAX_TICS_BEHIND - 1)).max(*next);
        let is_due = now >= *next;
        if is_due {
            *next += TIC + self.delay;
        }
        is_due
    }

    /// Runs at this percentage of the usual speed, from 1 to 100.
    pub fn set_speed(&mut self, percent: u32) {
        let delay = TIC * 100 / percent - TIC;
        if delay != std::mem::replace(&mut self.delay, delay) {
            self.hold();
        }
    }

    /// Lets time pass without tics.
    pub fn hold(&mut self) {
        self.next_tic_at = None;
    }

    /// On the game's clock, by which a tic always lasts [`TIC`].
    pub fn since_last_tic(&self, now: Duration) -> Duration {
        let period = TIC + self.delay;
        let passed = self.next_tic_at.map_or(period, |next| (now + period).saturating_sub(next));
        passed.mul_f64(TIC.div_duration_f64(period))
    }
}
