//! Saying when tics are due, for a game that the client runs itself.

use std::time::Duration;

use ticlock_sim::TICS_PER_SECOND;

pub const TIC: Duration = Duration::from_nanos(1_000_000_000 / TICS_PER_SECOND as u64);
/// After a longer hitch than this, the game goes on from where it was instead of racing.
const MAX_TICS_BEHIND: u32 = 10;

/// Its first tic is due when it is first asked.
#[derive(Default)]
pub struct Metronome {
    next_tic_at: Option<Duration>,
}

impl Metronome {
    /// Whether another tic should run. Call it until none should.
    pub fn is_due(&mut self, now: Duration) -> bool {
        let next = self.next_tic_at.get_or_insert(now);
        *next = now.saturating_sub(TIC * (MAX_TICS_BEHIND - 1)).max(*next);
        let is_due = now >= *next;
        if is_due {
            *next += TIC;
        }
        is_due
    }

    /// Lets time pass without tics.
    pub fn hold(&mut self) {
        self.next_tic_at = None;
    }

    pub fn since_last_tic(&self, now: Duration) -> Duration {
        self.next_tic_at.map_or(TIC, |next| (now + TIC).saturating_sub(next))
    }
}
