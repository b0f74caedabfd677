//! A tic clock that all peers keep in step, with none in charge.
//!
//! Each peer measures how late another's commands arrive by its own clock, and tells it. The path
//! is about as long both ways, so half the difference between the two figures is the offset between
//! the clocks. Each peer then leans towards the mean of all.

use std::time::Duration;

use crate::io::Io;
use crate::link::Link;
use crate::match_state::MatchState;
use crate::{Command, Tic, Time};

/// The change of speed for each tic of offset, which closes a gap in about a second.
const GAIN: f64 = 0.03;
const MAX_SPEED_CHANGE: f64 = 0.1;
/// The weight of a new lag sample.
const SMOOTHING: f64 = 0.125;

pub(crate) struct TicClock {
    tic_seconds: f64,
    /// In tics.
    position: f64,
    speed: f64,
    read_at: Option<Time>,
    /// A reading that another peer is known to have passed.
    catch_up_to: f64,
}

impl TicClock {
    /// It starts when first advanced.
    pub fn new(tic: Duration, start: Tic) -> TicClock {
        let position = start.0.into();
        TicClock {
            tic_seconds: tic.as_secs_f64(),
            position,
            speed: 1.0,
            read_at: None,
            catch_up_to: 0.0,
        }
    }

    fn tics_since_read(&self, now: Time) -> f64 {
        now.saturating_sub(self.read_at.unwrap_or(now)).as_secs_f64() / self.tic_seconds
    }

    /// Moves on to `now`, but not past `horizon`. Returns the real time elapsed, in tics.
    pub fn advance<C: Command>(&mut self, state: &MatchState<C>, now: Time, horizon: Tic) -> f64 {
        let elapsed = self.tics_since_read(now);
        self.read_at = Some(now);
        let free = (self.position + elapsed * self.speed).max(self.catch_up_to);
        self.position = free.min(horizon.0.into()).max(self.position);

        let offset_ms = |link: &Link| Some((link.lag_ms? - link.their_lag_ms?) / 2.0);
        let total_ms: f64 =
            state.others().iter().filter_map(|seat| offset_ms(state.link(seat))).sum();
        let ahead = total_ms / 1000.0 / self.tic_seconds / (state.others().len() + 1) as f64;
        self.speed = 1.0 - (ahead * GAIN).clamp(-MAX_SPEED_CHANGE, MAX_SPEED_CHANGE);
        elapsed
    }

    pub fn tic(&self) -> Tic {
        Tic(self.position as u32)
    }

    /// How many tics ago the clock read `tic`.
    pub fn age(&self, tic: Tic) -> f64 {
        self.position - f64::from(tic.0)
    }

    /// Whether the clock reads `tic + delay` yet. If not, the peer will be woken when it does.
    pub fn reached(&self, io: &mut Io, tic: Tic, delay: f64) -> bool {
        let remaining = delay - self.age(tic);
        if remaining > 0.0 {
            let seconds = (remaining * self.tic_seconds / self.speed).min(1.0);
            // The extra keeps rounding from waking us a hair too early.
            io.wake_by(io.now + Duration::from_secs_f64(seconds) + Duration::from_micros(20));
        }
        remaining <= 0.0
    }

    /// The command for `tic` has just come over `link`.
    pub fn observe(&mut self, link: &mut Link, now: Time, tic: Tic) {
        let lag = self.age(tic) + self.tics_since_read(now) * self.speed;
        if lag < -1.0 {
            // A command from the future: we started late or were held up, too far to make up
            // gently.
            self.catch_up_to = self.catch_up_to.max(tic.0.into());
            link.lag_ms = None;
            return;
        }
        let sample = lag * self.tic_seconds * 1000.0;
        link.lag_ms = Some(link.lag_ms.map_or(sample, |old| old + (sample - old) * SMOOTHING));
    }
}
