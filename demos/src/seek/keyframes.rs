//! Compressed snapshots, spread evenly over a recording.

use std::sync::Arc;

use ticlock_sim::{Content, Game, GameError, State};

/// Close enough that a step back is not felt, even on a crowded level.
pub(super) const CLOSEST_INTERVAL: u32 = 32;

#[derive(Clone, Debug)]
pub(super) struct Keyframe {
    pub position: u32,
    packed: Arc<[u8]>,
}

impl Keyframe {
    pub fn of(state: &State) -> Self {
        let packed = lz4_flex::compress_prepend_size(&state.to_bytes());
        Self { position: state.tic, packed: packed.into() }
    }

    pub fn restore(&self, content: &Arc<Content>) -> Result<Game, GameError> {
        let bytes = lz4_flex::decompress_size_prepended(&self.packed);
        Game::from_bytes(content.clone(), &bytes.map_err(|_| GameError::BadSnapshot)?)
    }

    pub fn bytes(&self) -> usize {
        const BOOKKEEPING: usize = 80;
        self.packed.len() + BOOKKEEPING
    }
}

/// When the budget is reached, every other keyframe goes and the interval doubles. So neither the
/// recording's length nor its levels' sizes need be known in advance.
#[derive(Debug)]
pub(super) struct Keyframes {
    /// In order. The first is at position 0, and is kept whatever the budget.
    frames: Vec<Keyframe>,
    interval: u32,
    bytes: usize,
    budget_bytes: usize,
}

impl Keyframes {
    pub fn new(start: &State, budget_bytes: usize) -> Self {
        let first = Keyframe::of(start);
        Self { bytes: first.bytes(), frames: vec![first], interval: CLOSEST_INTERVAL, budget_bytes }
    }

    pub fn interval(&self) -> u32 {
        self.interval
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn add(&mut self, frame: Keyframe) {
        while frame.position.is_multiple_of(self.interval) {
            if self.bytes + frame.bytes() <= self.budget_bytes {
                self.bytes += frame.bytes();
                return self.frames.push(frame);
            }
            self.thin();
        }
    }

    fn thin(&mut self) {
        self.interval = self.interval.saturating_mul(2);
        self.frames.retain(|frame| frame.position.is_multiple_of(self.interval));
        self.bytes = self.frames.iter().map(Keyframe::bytes).sum();
    }

    /// The last one that is not after `position`.
    pub fn before(&self, position: u32) -> &Keyframe {
        &self.frames[self.frames[1..].partition_point(|frame| frame.position <= position)]
    }
}
