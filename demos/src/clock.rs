//! Lengths of play, as speedrunners write them.

use ticlock_sim::TICS_PER_SECOND;

/// Tics as `m:ss.cc`.
pub fn clock(tics: u32) -> String {
    let hundredths = hundredths(tics);
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// Tics as the nearest number of hundredths of a second.
pub(crate) fn hundredths(tics: u32) -> u64 {
    let per_second = u64::from(TICS_PER_SECOND);
    (u64::from(tics) * 100 + per_second / 2) / per_second
}
