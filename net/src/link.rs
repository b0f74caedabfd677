//! What is known of the path to one other player.

use std::time::Duration;

use crate::io::Io;
use crate::time::{millis, stamp, stamp_age};
use crate::wire::packet::{Header, Hearing, Status};
use crate::{Seat, Tic, Time};

/// A link is never idle for longer, so silence always means trouble.
pub(crate) const HEARTBEAT: Duration = millis(100);
/// Silence for this long means that a path is probably broken.
pub(crate) const QUIET: Duration = millis(350);
const STATUS_PERIOD: Duration = millis(160);

#[derive(Clone)]
pub(crate) struct Link {
    pub heard_at: Time,
    pub sent_at: Time,
    pub round_trip: Option<Duration>,
    /// How late their commands reach us by our tic clock, and ours them by theirs.
    pub lag_ms: Option<f64>,
    pub their_lag_ms: Option<f64>,
    direct_at: Time,
    relay: Option<Seat>,
    their_hearing: Hearing,
    status_due_at: Time,
    their_stamp: Option<(u16, Time)>,
}

impl Link {
    pub fn new(now: Time) -> Link {
        Link {
            heard_at: now,
            sent_at: now,
            round_trip: None,
            lag_ms: None,
            their_lag_ms: None,
            direct_at: now,
            relay: None,
            their_hearing: Hearing::Directly,
            status_due_at: now,
            their_stamp: None,
        }
    }

    pub fn heard(&mut self, now: Time, header: Header, status: Option<Status>) {
        self.heard_at = now;
        self.their_hearing = header.hearing;
        if header.via == header.from {
            self.direct_at = now;
        } else {
            self.relay = Some(header.via);
        }
        let Some(status) = status else { return };
        // Only the first copy of the newest stamp measures the fastest path.
        let is_old = |&(held, at): &(u16, Time)| {
            status.stamp.wrapping_sub(held) as i16 <= 0 && now - at < Duration::from_secs(5)
        };
        if self.their_stamp.as_ref().is_some_and(is_old) {
            return;
        }
        self.their_stamp = Some((status.stamp, now));
        self.their_lag_ms = status.lag_ms.map(f64::from);
        if let Some(sample) = status.echo.map(|echo| stamp_age(now, echo)) {
            self.round_trip = Some(self.round_trip.map_or(sample, |old| (old * 3 + sample) / 4));
        }
    }

    /// Whether it has missed a heartbeat or two.
    pub fn is_faint(&self, io: &Io) -> bool {
        io.since(self.heard_at) > HEARTBEAT * 2
    }

    /// How we hear them.
    pub fn hearing(&self, io: &Io) -> Hearing {
        match self.relay {
            _ if io.since(self.direct_at) < QUIET => Hearing::Directly,
            Some(relay) if io.since(self.heard_at) < QUIET => Hearing::Through(relay),
            _ => Hearing::Nothing,
        }
    }

    /// How they hear us, as far as we know.
    pub fn their_hearing(&self, io: &Io) -> Hearing {
        if io.since(self.heard_at) < QUIET { self.their_hearing } else { Hearing::Nothing }
    }

    /// A status for the next packet, if one is due or `wanted`.
    pub fn status(&mut self, now: Time, wanted: bool, (run, chain): (Tic, u32)) -> Option<Status> {
        if !wanted && now < self.status_due_at {
            return None;
        }
        self.status_due_at = now + STATUS_PERIOD;
        Some(Status {
            run: run.low_bits(),
            chain,
            stamp: stamp(now),
            echo: self.their_stamp.map(|(theirs, at)| theirs.wrapping_add(stamp(now - at))),
            lag_ms: self.lag_ms.map(|lag| lag.round() as i16),
        })
    }
}
