//! Moving something larger than a datagram.
//!
//! The receiver asks for the chunks that it lacks, so the sender keeps no state and never sends
//! what was not asked for.

use std::time::Duration;

use crate::io::{Io, Repeat};
use crate::time::millis;
use crate::wire::transfer::{Blob, CHUNK_BYTES, Chunk, WINDOW, Want};

/// The sender announced more than the receiver's limit.
pub(crate) struct TooLarge;

pub(crate) struct Download {
    pub blob: Blob,
    max_bytes: usize,
    content: Vec<u8>,
    /// Empty until the first chunk tells the size.
    received: Vec<bool>,
    first_missing: usize,
    last_asked: usize,
    retry: Repeat,
}

impl Download {
    pub fn new(blob: Blob, max_bytes: usize) -> Download {
        Download {
            blob,
            max_bytes,
            content: Vec::new(),
            received: Vec::new(),
            first_missing: 0,
            last_asked: 0,
            retry: Repeat::default(),
        }
    }

    pub fn bytes_received(&self) -> usize {
        self.first_missing * CHUNK_BYTES
    }

    pub fn poll(&mut self, io: &mut Io, round_trip: Duration) -> Option<Want> {
        if !self.retry.due(io, round_trip * 5 / 4 + millis(30)) {
            return None;
        }
        let count = if self.received.is_empty() { WINDOW } else { self.received.len() };
        let missing = (self.first_missing..count).filter(|&i| self.received.get(i) != Some(&true));
        let mut chunks: Vec<u32> = missing.take(WINDOW).map(|index| index as u32).collect();
        self.last_asked = *chunks.last()? as usize;
        // Stragglers are asked for twice: another round trip costs more than a spare chunk.
        if chunks.len() <= WINDOW / 2 {
            chunks.extend_from_within(..);
        }
        Some(Want { blob: self.blob, chunks })
    }

    /// Returns the content with the chunk that completes it.
    pub fn accept(&mut self, chunk: &Chunk) -> Result<Option<Vec<u8>>, TooLarge> {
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
        if total != self.content.len() || self.received.get(index) != Some(&false) {
            return Ok(None);
        }
        let place = &mut self.content[index * CHUNK_BYTES..total.min((index + 1) * CHUNK_BYTES)];
        if place.len() != chunk.bytes.len() {
            return Ok(None);
        }
        place.copy_from_slice(&chunk.bytes);
        self.received[index] = true;
        while self.received.get(self.first_missing) == Some(&true) {
            self.first_missing += 1;
        }
        if index == self.last_asked {
            self.retry.hurry();
        }
        Ok((self.first_missing == self.received.len()).then(|| std::mem::take(&mut self.content)))
    }
}
