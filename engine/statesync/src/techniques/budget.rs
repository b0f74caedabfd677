//! Priority under a byte budget.
//!
//! Each record that waits gains urgency, and faster if it is near. The most urgent go first and
//! start again from nothing. So near things are sent often, and far ones late but never not at all.

use std::collections::BTreeMap;

use ticlock_fixed::Vec2;

use super::snapshot::{Key, Record, World, distance};

/// The least that can be saved up: enough for any one record after the essential ones.
const LEAST_SAVINGS: usize = 1200;
/// A thing at this distance gains urgency half as fast as one at the viewer's feet.
const HALVING_DISTANCE: f64 = 128.0;

pub struct Budget {
    per_snapshot: usize,
    credit: usize,
    urgency: BTreeMap<Key, f64>,
}

impl Budget {
    pub fn new(bytes_per_second: u32, snapshot_rate: u32) -> Self {
        let per_snapshot = (bytes_per_second / snapshot_rate) as usize;
        Self { per_snapshot, credit: 0, urgency: BTreeMap::new() }
    }

    /// Puts the most urgent keys first, and returns how large this snapshot may be.
    pub fn plan(&mut self, waiting: &mut [Key], world: &World, viewer: Vec2) -> usize {
        let raised = |key: &Key| {
            let away = match world.get(key) {
                Some(Record::Thing(entity)) => distance(entity.position, viewer),
                _ => 0.0,
            };
            let gain = HALVING_DISTANCE / (HALVING_DISTANCE + away);
            (*key, self.urgency.get(key).unwrap_or(&0.0) + gain)
        };
        self.urgency = waiting.iter().map(raised).collect();
        waiting.sort_by(|one, other| self.urgency[other].total_cmp(&self.urgency[one]));
        self.credit = (self.credit + self.per_snapshot).min(self.per_snapshot.max(LEAST_SAVINGS));
        self.credit
    }

    pub fn spend(&mut self, bytes: usize, sent: &[Key]) {
        self.credit -= bytes;
        for key in sent {
            self.urgency.remove(key);
        }
    }
}
