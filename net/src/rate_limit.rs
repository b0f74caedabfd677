//! A token bucket.

use std::time::Duration;

use crate::Time;

/// Allows `BURST` events at once, and after that one every `PERIOD_MS`. The default is full.
#[derive(Clone, Copy, Debug, Default)]
pub struct RateLimit<const BURST: u32, const PERIOD_MS: u64> {
    full_at: Time,
}

impl<const BURST: u32, const PERIOD_MS: u64> RateLimit<BURST, PERIOD_MS> {
    const PERIOD: Duration = Duration::from_millis(PERIOD_MS);

    /// Counts an event, if it is allowed.
    pub fn take(&mut self, now: Time) -> bool {
        let full_at = self.full_at.max(now) + Self::PERIOD;
        let is_allowed = full_at <= now + Self::PERIOD * BURST;
        if is_allowed {
            self.full_at = full_at;
        }
        is_allowed
    }

    pub(crate) fn give_back(&mut self) {
        self.full_at = self.full_at.saturating_sub(Self::PERIOD);
    }

    pub(crate) fn is_full(&self, now: Time) -> bool {
        self.full_at <= now
    }
}
