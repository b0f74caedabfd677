//! The monsters on the players' side. Every monster that waits looks for them, and most often there
//! are few.

use super::friends::is_live_monster;
use crate::tables::ThingFlags;
use crate::{Thing, ThingId};

/// MBF's own list would not do, as a thing can change sides and stay on it. This one cannot go
/// stale, as a [`World`](crate::world::World) notes any thing that it lends out to be changed.
#[derive(Debug, Default)]
pub struct FriendList {
    /// The friends, and whatever may have become one.
    ids: Vec<ThingId>,
    /// One for each thing, or none until the list is first needed.
    is_listed: Vec<bool>,
}

impl FriendList {
    pub fn forget(&mut self) {
        self.ids.clear();
        self.is_listed.clear();
    }

    /// Notes a thing that may be a friend by the next update.
    #[inline]
    pub fn note(&mut self, id: ThingId) {
        if self.is_listed.get_mut(id.index()).is_some_and(|it| !std::mem::replace(it, true)) {
            self.ids.push(id);
        }
    }

    pub fn update(&mut self, things: &[Thing]) {
        self.ids.extend((self.is_listed.len()..things.len()).map(ThingId::new));
        self.is_listed.resize(things.len(), true);
        self.ids.retain(|id| {
            let thing = &things[id.index()];
            self.is_listed[id.index()] = thing.is(ThingFlags::FRIEND) && is_live_monster(thing);
            self.is_listed[id.index()]
        });
    }

    /// The friends at the last update.
    pub fn all(&self) -> &[ThingId] {
        &self.ids
    }
}
