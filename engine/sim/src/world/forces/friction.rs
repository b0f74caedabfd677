//! Ice and mud. Boom marks the players on them once a tic, and MBF looks when it needs to know.

use ticlock_fixed::Fixed;

use crate::ThingId;
use crate::state::Footing;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::world::specials::sector_types::HAS_FRICTION;

/// The speeds past each of which the grip in mud doubles.
#[doc(alias = "MORE_FRICTION_MOMENTUM")]
const WADING_SPEEDS: [i32; 3] = [15_000, 30_000, 60_000];
const UNAFFECTED: ThingFlags = ThingFlags::NO_GRAVITY.union(ThingFlags::NO_CLIP);

impl Footing {
    /// Of two grounds that a thing straddles, the stickier wins, but any wins over firm ground.
    fn or_stickier(self, other: Self) -> Self {
        if other.friction < self.friction || self.friction == Self::FIRM.friction {
            other
        } else {
            self
        }
    }
}

impl World<'_> {
    #[doc(alias = "T_Friction")]
    pub(super) fn mark_footings(&mut self) {
        for &(sector, footing) in &self.geometry.features.frictions {
            if !self.has_force(sector, HAS_FRICTION) {
                continue;
            }
            self.for_things_touching(sector, |world, id| {
                let thing = &world[id];
                if thing.player.is_some() && !thing.is(UNAFFECTED) && thing.z <= world[sector].floor
                {
                    world.extra_mut(id).footing = world.extra(id).footing.or_stickier(footing);
                }
            });
        }
    }

    /// The ground under a thing.
    #[doc(alias = "P_GetFriction")]
    pub(in crate::world) fn footing(&self, id: ThingId) -> Footing {
        let (thing, footings) = (&self[id], &self.geometry.features.footings);
        if !self.compat.friction_on_demand {
            return self.extra(id).footing;
        }
        if !self.compat.friction || thing.is(UNAFFECTED) {
            return Footing::FIRM;
        }
        let felt = self.sectors_touched(id).iter().rev().filter(|&&sector| {
            let mut floors = std::iter::once(sector).chain(self.geometry.water_of(sector));
            self.has_force(sector, HAS_FRICTION) && floors.any(|it| thing.z <= self[it].floor)
        });
        felt.map(|sector| footings[sector.index()]).fold(Footing::FIRM, Footing::or_stickier)
    }

    /// The same, with the grip of a thing that pushes off now. In mud that grows with its speed.
    #[doc(alias = "P_GetMoveFactor")]
    pub(in crate::world) fn push_off(&mut self, id: ThingId) -> Footing {
        let mut footing = self.footing(id);
        if self.compat.friction_by_thinker {
            if footing.friction == Footing::FIRM.friction || self[id].is(UNAFFECTED) {
                return Footing::FIRM;
            }
            self.extra_mut(id).footing.grip = Footing::FIRM.grip;
        }
        if footing.is_muddy() {
            let speed = self[id].momentum.rough_length().to_bits();
            footing.grip = footing.grip << WADING_SPEEDS.partition_point(|&it| it < speed) as u32;
        }
        footing
    }

    /// The share of its speed that a thing on the ground keeps. Boom's mark lasts until it is used,
    /// and does not apply to one that got nowhere.
    #[inline]
    pub(in crate::world) fn take_friction(&mut self, id: ThingId, has_moved: bool) -> Fixed {
        if !self.compat.friction_by_thinker {
            return self.footing(id).friction;
        }
        let marked =
            std::mem::replace(&mut self.extra_mut(id).footing.friction, Footing::FIRM.friction);
        if has_moved { marked } else { Footing::FIRM.friction }
    }
}
