//! Lengths of play, as speedrunners write them.

use ticlock_sim::TICS_PER_SECOND;

/// Tics as `m:ss.cc`.
pub fn clock(tics: u32) -> String {
    let per_second = u64::from(TICS_PER_SECOND);
    let hundredths = (u64::from(tics) * 100 + per_second / 2) / per_second;
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}
