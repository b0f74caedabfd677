//! What happens when a probe touches things.

use ticlock_fixed::{BoundingBox, Vec2};

use super::blockmap::all_by_columns;
use super::quick_search::Touching;
use crate::geometry::MAX_RADIUS;
use crate::tables::{Mbf21Flags, ProjectileGroup, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::combat::TELEFRAG_DAMAGE;
use crate::{RandomClass, Thing, ThingId};

const CAN_BE_TOUCHED: ThingFlags =
    ThingFlags::SOLID.union(ThingFlags::ITEM).union(ThingFlags::SHOOTABLE);
pub const ACTS_ON_TOUCH: ThingFlags =
    ThingFlags::CHARGING.union(ThingFlags::MISSILE).union(ThingFlags::PICKS_UP);

/// What comes of a mover's touching the things at a position.
#[derive(Clone, Copy)]
pub enum Contact {
    None,
    /// It is stopped, and no more.
    Blocked,
    /// Something may happen, so the things must be met in Doom's order.
    Eventful,
}

impl World<'_> {
    /// Most movers do nothing to what they touch, and the rest seldom touch anything. Either way
    /// the order of the search does not matter, and a quicker one will do.
    #[inline(always)]
    pub(super) fn foresee_contact(&self, mover: ThingId, position: Vec2) -> Contact {
        let Thing { radius, flags, .. } = self[mover];
        let near = self.cells_under(BoundingBox::around(position, radius).widened(MAX_RADIUS));
        let is_passive = !flags.intersects(ACTS_ON_TOUCH)
            && (!self.compat.only_solids_collide || flags.intersects(ThingFlags::SOLID));
        let wanted = if is_passive { ThingFlags::SOLID } else { CAN_BE_TOUCHED };
        let wanted = if self.compat.mbf_things { wanted | ThingFlags::TOUCHY } else { wanted };
        let touched = self.search_cells(near, Touching { mover, position, radius, flags: wanted });
        // From MBF on, a touchy thing may come first.
        if touched.is_empty() {
            Contact::None
        } else if !is_passive || self.compat.mbf_things || touched.contains(ThingFlags::NO_CLIP) {
            Contact::Eventful
        } else {
            Contact::Blocked
        }
    }

    /// Visits the things that the probe touches and that matter, while `visit` returns true.
    #[inline(never)]
    pub(super) fn all_things_at_probe(
        &mut self,
        visit: impl Fn(&mut Self, ThingId) -> bool,
    ) -> bool {
        let near = self.cells_under(self.scratch.probe.bounds.widened(MAX_RADIUS));
        all_by_columns(near, |cell| {
            self.all_things_in(cell, |world, id| {
                let (thing, probe) = (&world[id], &world.scratch.probe);
                let touches = thing.touches(probe.position, world[probe.mover].radius);
                let matters = || thing.is(CAN_BE_TOUCHED) || world.is_mbf(id, ThingFlags::TOUCHY);
                !touches || !matters() || id == probe.mover || visit(world, id)
            })
        })
    }

    #[doc(alias = "PIT_CheckThing")]
    pub(super) fn passes_thing(&mut self, other: ThingId) -> bool {
        let mover = self.scratch.probe.mover;
        if self.is_mbf(other, ThingFlags::TOUCHY) && self.sets_off(mover, other) {
            self.destroy(other);
            return true;
        }
        if self[mover].is(ThingFlags::CHARGING) {
            self.hit(other, mover, Some(mover), RandomClass::Charge);
            self.end_charge(self.scratch.probe.mover);
            return false;
        }
        let is_grenade =
            self.is_mbf(mover, ThingFlags::BOUNCES) && !self[mover].is(ThingFlags::SOLID);
        if self[mover].is(ThingFlags::MISSILE) || is_grenade {
            return self.missile_passes(mover, other);
        }
        let solid = self[other].is(ThingFlags::SOLID);
        if self[other].is(ThingFlags::ITEM) {
            if self[mover].is(ThingFlags::PICKS_UP) {
                self.touch_item(other, mover);
            }
            return !solid;
        }
        let is_ghostly = self[other].is(ThingFlags::NO_CLIP) || !self[mover].is(ThingFlags::SOLID);
        !solid || is_ghostly && self.compat.only_solids_collide
    }

    fn missile_passes(&mut self, missile: ThingId, other: ThingId) -> bool {
        let (shot, obstacle) = (&self[missile], &self[other]);
        if shot.z > obstacle.top() || shot.top() < obstacle.z || shot.target == Some(other) {
            return true;
        }
        let at_own_kind = shot.target.is_some_and(|shooter| self.is_proof_against(other, shooter));
        if at_own_kind && obstacle.kind != ThingKind::Player && !self.tables.rules.species_infight {
            return false;
        }
        let is_solid = obstacle.is(ThingFlags::SOLID);
        if !shot.is(ThingFlags::MISSILE) {
            if is_solid {
                self.bounce_off_thing(missile);
            }
            return !is_solid;
        }
        if !obstacle.is(ThingFlags::SHOOTABLE) {
            return !is_solid;
        }
        if shot.has(Mbf21Flags::RIP) {
            self.rip(missile, other);
            return true;
        }
        self.hit(other, missile, shot.target, RandomClass::Impact);
        false
    }

    /// Monsters of one species cannot hurt each other with missiles.
    #[doc(alias = "P_ProjectileImmune")]
    fn is_proof_against(&self, victim: ThingId, shooter: ThingId) -> bool {
        match self.info(victim).traits.projectile_group {
            ProjectileGroup::Alone => false,
            ProjectileGroup::OwnKind => self[victim].kind_id == self[shooter].kind_id,
            group => group == self.info(shooter).traits.projectile_group,
        }
    }

    fn hit(
        &mut self,
        victim: ThingId,
        projectile: ThingId,
        attacker: Option<ThingId>,
        class: RandomClass,
    ) {
        let damage = self.random.die(class, 8).wrapping_mul(self.info(projectile).damage);
        self.damage(victim, Some(projectile), attacker, damage);
    }

    fn rip(&mut self, ripper: ThingId, victim: ThingId) {
        let (info, Thing { position, z, target, .. }) = (self.info(ripper), self[ripper]);
        let damage = (self.random.die(RandomClass::Mbf21, 4) + 1).wrapping_mul(info.damage);
        if !self[victim].is(ThingFlags::NO_BLOOD) {
            self.spawn_blood(position, z, damage);
        }
        self.sound(ripper, info.traits.rip_sound);
        // Before PrBoom, the blood has taken the ripper's place in the probe.
        let mover = self.scratch.probe.mover;
        self.damage(victim, Some(mover), target.filter(|_| mover == ripper), damage);
        self.scratch.probe.special_lines.clear();
    }

    #[doc(alias = "PIT_StompThing")]
    pub(super) fn stomp(&mut self, other: ThingId, may_kill: bool) -> bool {
        let mover = self.scratch.probe.mover;
        if !self[other].is(ThingFlags::SHOOTABLE) {
            return true;
        }
        if may_kill {
            self.damage(other, Some(mover), Some(mover), TELEFRAG_DAMAGE);
        }
        may_kill
    }
}
