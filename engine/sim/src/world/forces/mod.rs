//! What Boom's maps do to things without being asked: conveyors, ice, mud and wind.

mod friction;
mod pushers;
mod scrollers;

use ticlock_fixed::Vec2;

use super::World;
use crate::ThingId;
use crate::state::Thinker;

impl World<'_> {
    /// Their turn comes after the things that the map placed, and before all that starts later.
    pub(super) fn start_forces(&mut self) {
        if self.compat.extended_maps {
            self.start_scrollers();
            self.find_point_pushers();
            self.level.thinkers.push(Thinker::Forces);
        }
    }

    pub(super) fn apply_forces(&mut self) {
        self.run_scrollers();
        if self.compat.friction && self.compat.friction_by_thinker {
            self.mark_frictions();
        }
        if self.compat.pushers {
            self.run_pushers();
        }
    }

    fn carry(&mut self, id: ThingId, push: Vec2) {
        self[id].momentum += push;
        self.extra_mut(id).is_carried = true;
    }
}
