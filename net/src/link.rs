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
/// A direct path that has not worked for this long is only probed, this often. Sending more would
/// fill the socket's buffer while the system looks for a machine that it cannot reach.
const DEAD_PATH: Duration = millis(600);
const STATUS_PERIOD: Duration = millis(160);

#[derive(Clone)]
pub(crate) struct Link {
    pub heard_at: Time,
    pub sent_at: Time,
    pub round_trip: Option<Duration>,
    /// How late their commands reach us by our tic clock, and ours them by theirs.
    pub lag_ms: Option<f64>,
    pub their_lag_ms: Option<f64>,
    has_been_heard: bool,
    direct_at: Time,
    /// When the direct path to them last had a sign of life, and when it was last probed.
    path_alive_at: Time,
    probed_at: Time,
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
            has_been_heard: false,
            direct_at: now,
            path_alive_at: now,
            probed_at: now,
            relay: None,
            their_hearing: Hearing::Directly,
            status_due_at: now,
            their_stamp: None,
        }
    }

    pub fn heard(&mut self, now: Time, header: Header, status: Option<Status>) {
        // After a silence, what they say of our packets is out of date.
        let reappeared = header.via == header.from && now >= self.heard_at + DEAD_PATH;
        if header.hearing == Hearing::Directly || reappeared {
            self.path_alive_at = now;
        }
        (self.heard_at, self.has_been_heard) = (now, true);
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

    pub fn has_been_heard(&self) -> bool {
        self.has_been_heard
    }

    /// Whether packets sent straight to them seem to arrive.
    pub fn is_path_alive(&self, io: &Io) -> bool {
        io.since(self.path_alive_at) < DEAD_PATH
    }

    /// Whether to send a packet straight to them now.
    pub fn try_path(&mut self, io: &Io) -> bool {
        let worth_trying = self.is_path_alive(io) || io.since(self.probed_at) >= DEAD_PATH;
        if worth_trying {
            self.probed_at = io.now;
        }
        worth_trying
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
