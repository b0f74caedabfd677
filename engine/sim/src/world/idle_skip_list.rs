//! Passing over the things that will do nothing until they are disturbed: about half of a level's.

use ticlock_fixed::Vec2;

use crate::state::Thinker;
use crate::tables::ThingFlags;
use crate::{Level, Thing};

/// For each thinker, how many places further on the next one is that is not at rest.
///
/// These are only hints, so a game that has none plays the same. Whatever disturbs a thing that
/// may be at rest must [`IdleSkipList::forget`] them.
#[derive(Debug, Default)]
pub(crate) struct IdleSkipList(Vec<u32>);

impl IdleSkipList {
    /// A thing with a `restless` flag is never at rest.
    pub fn measure(&mut self, level: &Level, restless: ThingFlags) {
        self.0.resize(level.thinkers.len(), 1);
        let mut to_next = 1;
        for (skip, thinker) in self.0.iter_mut().zip(&level.thinkers).rev() {
            *skip = to_next;
            let rests = matches!(*thinker, Thinker::Thing(id) if is_at_rest(&level[id], restless));
            to_next = if rests { to_next + 1 } else { 1 };
        }
    }

    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// Keeps up with the removal of a thinker that was not at rest.
    pub fn remove(&mut self, turn: usize) {
        if turn < self.0.len() {
            self.0.remove(turn);
        }
    }

    /// One for each thinker, in order. A thinker that is newer than these has a skip of 1.
    pub fn all(&self) -> &[u32] {
        &self.0
    }
}

/// An item, a decoration or a corpse. A floor that moves takes it along, which does not disturb it.
fn is_at_rest(thing: &Thing, restless: ThingFlags) -> bool {
    let is_still = thing.momentum == Vec2::ZERO && thing.momentum_z.is_zero();
    let can_be_pushed = thing.player.is_some() || thing.is(ThingFlags::SHOOTABLE);
    thing.tics == -1
        && is_still
        && thing.z == thing.floor_z
        && !can_be_pushed
        && !thing.is(restless)
}
