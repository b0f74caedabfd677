//! Moving something larger than a datagram, without holding up play.
//!
//! The receiver asks for the chunks that it lacks, so the sender keeps no state and never sends
//! what was not asked for. How many it asks for at once follows the round trip, as in LEDBAT: when
//! that grows, chunks are queueing somewhere in front of the players' commands, so it asks for fewer.

use std::collections::VecDeque;
use std::time::Duration;

use crate::Time;
use crate::io::Io;
use crate::time::{millis, stamp, stamp_age};
use crate::wire::transfer::{Blob, CHUNK_BYTES, Chunk, MAX_CHUNKS_WANTED, Want};

/// The most delay that a transfer adds to a link: two tics.
const TARGET_QUEUE: Duration = millis(60);
/// In chunks. The largest burst must fit a default socket buffer.
const MIN_WINDOW: f64 = 2.0;
const FIRST_WINDOW: f64 = 8.0;
const MAX_WINDOW: f64 = 48.0;
const MAX_TIMEOUT: Duration = Duration::from_secs(2);

/// The sender announced more than the receiver's limit.
pub(crate) struct TooLarge;

pub(crate) struct Download {
    pub blob: Blob,
    max_bytes: usize,
    content: Vec<u8>,
    /// Empty until the first chunk tells the size.
    received: Vec<bool>,
    count_received: usize,
    /// The first chunk never asked for.
    next: u32,
    /// Oldest first.
    in_flight: VecDeque<(u32, Time)>,
    lost: VecDeque<u32>,
    window: Window,
}

/// Congestion control.
struct Window {
    chunks: f64,
    /// It doubles each round trip until a queue shows.
    slow_start: bool,
    shortest_round_trip: Duration,
    latest_round_trips: VecDeque<Duration>,
    /// Timeouts since a chunk last came.
    timeouts: u32,
}

impl Window {
    fn chunk_came(&mut self, round_trip: Duration) {
        self.timeouts = 0;
        self.shortest_round_trip = self.shortest_round_trip.min(round_trip);
        self.latest_round_trips.truncate(3);
        self.latest_round_trips.push_front(round_trip);
        // The least of a few leaves out jitter.
        let current = self.latest_round_trips.iter().min().unwrap_or(&round_trip);
        let fullness = (*current - self.shortest_round_trip).div_duration_f64(TARGET_QUEUE);
        self.slow_start &= fullness < 0.5;
        let change = match fullness {
            _ if self.slow_start => 1.0,
            ..1.0 => 2.0 * (1.0 - fullness) / self.chunks,
            _ => -0.25,
        };
        self.chunks = (self.chunks + change).clamp(MIN_WINDOW, MAX_WINDOW);
    }

    fn timed_out(&mut self) {
        self.timeouts += 1;
        if self.backoff() > 1 {
            self.chunks = (self.chunks / 2.0).max(MIN_WINDOW);
        }
    }

    /// A few timeouts in a row are ordinary loss.
    fn backoff(&self) -> u32 {
        1 << self.timeouts.saturating_sub(3).min(8)
    }

    fn timeout(&self, link_round_trip: Duration) -> Duration {
        let round_trip = self.latest_round_trips.iter().copied().fold(link_round_trip, Ord::max);
        (round_trip * 5 / 4 + millis(40)).max(MAX_TIMEOUT.min(millis(40) * self.backoff()))
    }
}

impl Download {
    pub fn new(blob: Blob, max_bytes: usize) -> Download {
        Download {
            blob,
            max_bytes,
            content: Vec::new(),
            received: Vec::new(),
            count_received: 0,
            next: 0,
            in_flight: VecDeque::new(),
            lost: VecDeque::new(),
            window: Window {
                chunks: FIRST_WINDOW,
                slow_start: true,
                shortest_round_trip: Duration::MAX,
                latest_round_trips: VecDeque::new(),
                timeouts: 0,
            },
        }
    }

    pub fn bytes_received(&self) -> usize {
        self.count_received * CHUNK_BYTES
    }

    pub fn poll(&mut self, io: &mut Io, round_trip: Duration) -> Vec<Want> {
        let timeout = self.window.timeout(round_trip);
        let expired = self.in_flight.iter().take_while(|(_, at)| io.now >= *at + timeout).count();
        if expired > 0 {
            self.lost.extend(self.in_flight.drain(..expired).map(|(index, _)| index));
            self.window.timed_out();
        }
        let count =
            if self.received.is_empty() { FIRST_WINDOW as u32 } else { self.received.len() as u32 };
        let window = self.window.chunks as usize;
        let room = window.saturating_sub(self.in_flight.len());
        let mut wanted = Vec::new();
        if room >= (window / 4).clamp(1, MAX_CHUNKS_WANTED) {
            wanted.extend(self.lost.drain(..room.min(self.lost.len())));
            let again = wanted.len();
            wanted.extend((self.next..count).take(room - again));
            self.next += (wanted.len() - again) as u32;
            self.in_flight.extend(wanted.iter().map(|&index| (index, io.now)));
            // Stragglers are asked for twice: another round trip costs more than a spare chunk.
            if self.next >= count && again > 0 && room >= 2 * wanted.len() {
                wanted.extend_from_within(..);
            }
        }
        self.in_flight.front().inspect(|(_, asked_at)| io.wake_by(*asked_at + timeout));
        let want = |chunks: &[u32]| Want {
            blob: self.blob,
            stamp: stamp(io.now),
            chunks: chunks.to_vec(),
        };
        wanted.chunks(MAX_CHUNKS_WANTED.min(wanted.len().div_ceil(2)).max(1)).map(want).collect()
    }

    /// Returns the content with the chunk that completes it.
    pub fn accept(&mut self, now: Time, chunk: &Chunk) -> Result<Option<Vec<u8>>, TooLarge> {
        let (total, index) = (chunk.total_bytes as usize, chunk.index as usize);
        if chunk.blob != self.blob {
            return Ok(None);
        }
        if total > self.max_bytes {
            return Err(TooLarge);
        }
        if self.received.is_empty() {
            self.content = vec![0; total];
            self.received = vec![false; total.div_ceil(CHUNK_BYTES).max(1)];
        }
        self.window.chunk_came(stamp_age(now, chunk.echo));
        if total != self.content.len() || self.received.get(index) != Some(&false) {
            return Ok(None);
        }
        let place = &mut self.content[index * CHUNK_BYTES..total.min((index + 1) * CHUNK_BYTES)];
        if place.len() != chunk.bytes.len() {
            return Ok(None);
        }
        place.copy_from_slice(&chunk.bytes);
        self.received[index] = true;
        self.count_received += 1;
        let is_missing = |index: u32| self.received.get(index as usize) == Some(&false);
        self.in_flight.retain(|&(index, _)| is_missing(index));
        self.lost.retain(|&index| is_missing(index));
        Ok((self.count_received == self.received.len()).then(|| std::mem::take(&mut self.content)))
    }
}
