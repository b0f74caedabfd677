//! Music that is stored as sound, and not as notes.

use std::sync::Arc;

use super::Repeat;
use crate::Frame;
use crate::encoded::Stream;

#[derive(Debug)]
pub(super) struct Track {
    bytes: Arc<[u8]>,
    stream: Stream,
    /// Frames since it last began, any silence after its end included.
    played: u64,
}

impl Track {
    pub fn open(bytes: Arc<[u8]>) -> Option<Self> {
        Some(Self { stream: Stream::open(bytes.clone())?, bytes, played: 0 })
    }

    pub fn rate(&self) -> u64 {
        self.stream.rate.into()
    }

    /// It begins again at most once a second, so that a tiny one cannot stall the mixer.
    pub fn next_frame(&mut self, repeat: Repeat) -> Frame {
        self.played += 1;
        let frame = self.stream.next().or_else(|| {
            if repeat == Repeat::Never || self.played <= self.rate() {
                return None;
            }
            self.played = 1;
            self.stream = Stream::open(self.bytes.clone())?;
            self.stream.next()
        });
        frame.unwrap_or_default()
    }
}
