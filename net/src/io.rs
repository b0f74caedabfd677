//! The edge of the protocol: the time coming in, and everything going out.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::Duration;

use crate::trace::Note;
use crate::{Event, Stats, Time};

/// A caller that never drains a queue loses its oldest items instead of all its memory.
const MAX_QUEUED: usize = 4096;

/// A UDP payload to send.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Datagram {
    /// Its destination.
    pub to: SocketAddr,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// Passed down to every part of a peer.
#[derive(Default)]
pub(crate) struct Io {
    pub now: Time,
    pub wake_at: Option<Time>,
    pub datagrams: VecDeque<Datagram>,
    pub events: VecDeque<Event>,
    pub notes: Option<VecDeque<(Time, Note)>>,
    pub stats: Stats,
}

impl Io {
    pub fn send(&mut self, to: SocketAddr, bytes: Vec<u8>) {
        debug_assert!(bytes.len() <= crate::MAX_DATAGRAM_BYTES);
        self.stats.bytes_sent += bytes.len() as u64;
        self.stats.datagrams_sent += 1;
        enqueue(&mut self.datagrams, Datagram { to, bytes });
    }

    pub fn emit(&mut self, event: Event) {
        enqueue(&mut self.events, event);
    }

    pub fn note(&mut self, note: Note) {
        if let Some(notes) = &mut self.notes {
            enqueue(notes, (self.now, note));
        }
    }

    pub fn wake_by(&mut self, time: Time) {
        self.wake_at = Some(self.wake_at.map_or(time, |earlier| earlier.min(time)));
    }

    /// Whether `deadline` has come. If not, the peer will be woken for it, so no timer is missed.
    pub fn reached(&mut self, deadline: Time) -> bool {
        if self.now < deadline {
            self.wake_by(deadline);
        }
        self.now >= deadline
    }

    pub fn since(&self, earlier: Time) -> Duration {
        self.now.saturating_sub(earlier)
    }
}

fn enqueue<T>(queue: &mut VecDeque<T>, item: T) {
    if queue.len() == MAX_QUEUED {
        queue.pop_front();
    }
    queue.push_back(item);
}

/// Paces something that is sent again and again. The default is due at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Repeat {
    next: Time,
}

impl Repeat {
    pub fn due(&mut self, io: &mut Io, period: Duration) -> bool {
        let due = io.now >= self.next;
        if due {
            self.next = io.now + period;
        }
        io.wake_by(self.next);
        due
    }

    pub fn hurry(&mut self) {
        self.next = Time::ZERO;
    }
}

/// Paces something that is tried less often the longer it has gone on.
#[derive(Clone, Copy)]
pub(crate) struct Backoff {
    pub since: Time,
    repeat: Repeat,
}

impl Backoff {
    pub fn new(now: Time) -> Backoff {
        Backoff { since: now, repeat: Repeat::default() }
    }

    pub fn due(&mut self, io: &mut Io, period_at_age: impl FnOnce(Duration) -> Duration) -> bool {
        self.repeat.due(io, period_at_age(io.since(self.since)))
    }
}
