//! Ice and mud. Boom marks the players on them once a tic, and MBF looks when it needs to know.

use ticlock_fixed::Fixed;

use crate::ThingId;
use crate::state::Friction;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::world::specials::sector_types::HAS_FRICTION;

/// The speeds past each of which the move factor in mud doubles.
#[doc(alias = "MORE_FRICTION_MOMENTUM")]
const WADING_SPEEDS: [i32; 3] = [15_000, 30_000, 60_000];
const UNAFFECTED: ThingFlags = ThingFlags::NO_GRAVITY.union(ThingFlags::NO_CLIP);

impl Friction {
    /// Of two grounds that a thing straddles, the stickier wins, but any wins over normal ground.
    fn or_stickier(self, other: Self) -> Self {
        if other.factor < self.factor || self.factor == Self::NORMAL.factor { other } else { self }
    }
}

impl World<'_> {
    #[doc(alias = "T_Friction")]
    pub(super) fn mark_frictions(&mut self) {
        for &(sector, friction) in &self.geometry.features.frictions {
            if !self.has_force(sector, HAS_FRICTION) {
                continue;
            }
            self.for_things_touching(sector, |world, id| {
                let thing = &world[id];
                if thing.player.is_some() && !thing.is(UNAFFECTED) && thing.z <= world[sector].floor
                {
                    world.extra_mut(id).friction = world.extra(id).friction.or_stickier(friction);
                }
            });
        }
    }

    /// The ground under a thing.
    #[doc(alias = "P_GetFriction")]
    pub(in crate::world) fn friction_under(&self, id: ThingId) -> Friction {
        let (thing, frictions) = (&self[id], &self.geometry.features.friction_by_sector);
        if !self.compat.friction_on_demand {
            return self.extra(id).friction;
        }
        if !self.compat.friction || thing.is(UNAFFECTED) {
            return Friction::NORMAL;
        }
        let felt = self.sectors_touched(id).iter().rev().filter(|&&sector| {
            let mut floors = std::iter::once(sector).chain(self.geometry.water_of(sector));
            self.has_force(sector, HAS_FRICTION) && floors.any(|it| thing.z <= self[it].floor)
        });
        felt.map(|sector| frictions[sector.index()]).fold(Friction::NORMAL, Friction::or_stickier)
    }

    /// The same, with the move factor of a thing that pushes off now. In mud that grows with its speed.
    #[doc(alias = "P_GetMoveFactor")]
    pub(in crate::world) fn push_off(&mut self, id: ThingId) -> Friction {
        let mut friction = self.friction_under(id);
        if self.compat.friction_by_thinker {
            if friction.factor == Friction::NORMAL.factor || self[id].is(UNAFFECTED) {
                return Friction::NORMAL;
            }
            self.extra_mut(id).friction.move_factor = Friction::NORMAL.move_factor;
        }
        if friction.is_muddy() {
            let speed = self[id].momentum.rough_length().to_bits();
            friction.move_factor =
                friction.move_factor << WADING_SPEEDS.partition_point(|&it| it < speed) as u32;
        }
        friction
    }

    /// The share of its speed that a thing on the ground keeps. Boom's mark lasts until it is used,
    /// and does not apply to one that got nowhere.
    #[inline]
    pub(in crate::world) fn take_friction(&mut self, id: ThingId, has_moved: bool) -> Fixed {
        if !self.compat.friction_by_thinker {
            return self.friction_under(id).factor;
        }
        let marked =
            std::mem::replace(&mut self.extra_mut(id).friction.factor, Friction::NORMAL.factor);
        if has_moved { marked } else { Friction::NORMAL.factor }
    }
}
