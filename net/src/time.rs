//! Time as the caller gives it, and as packets carry it.

use std::time::Duration;

/// A moment, as the time since any fixed origin, such as `Instant::elapsed` gives.
pub type Time = Duration;

pub(crate) const fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// A time as packets carry it to measure round trips: milliseconds, wrapping.
pub(crate) fn stamp(time: Time) -> u16 {
    time.as_millis() as u16
}

/// The time since `echoed` was stamped, unless rounding put it in the future.
pub(crate) fn stamp_age(now: Time, echoed: u16) -> Duration {
    millis((stamp(now).wrapping_sub(echoed) as i16).max(0) as u64)
}
