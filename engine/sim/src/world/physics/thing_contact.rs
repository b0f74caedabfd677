//! What happens when a probe touches things.

use ticlock_fixed::{BoundingBox, Vec2};
use ticlock_wad_tools::MapName;

use super::blockmap::{all_by_columns, any_in_lists};
use crate::geometry::MAX_RADIUS;
use crate::tables::{ThingFlags, ThingKind};
use crate::world::World;
use crate::{Thing, ThingId};

const CAN_BE_TOUCHED: ThingFlags =
    ThingFlags::SOLID.union(ThingFlags::ITEM).union(ThingFlags::SHOOTABLE);
const ACTS_ON_TOUCH: ThingFlags =
    ThingFlags::CHARGING.union(ThingFlags::MISSILE).union(ThingFlags::PICKS_UP);

impl World<'_> {
    /// Most movers do nothing to what they touch, and the rest seldom touch anything. Either way
    /// the order of the search does not matter, and a quicker one will do.
    #[inline(always)]
    pub(super) fn passes_things(&mut self, mover: ThingId, position: Vec2) -> bool {
        let Thing { radius, flags, .. } = self[mover];
        let bounds = BoundingBox::around(position, radius);
        let Some(heads) = self.few_heads(self.cells_under(bounds.widened(MAX_RADIUS))) else {
            return self.all_things_at_probe(Self::passes_thing);
        };
        let acts = flags.intersects(ACTS_ON_TOUCH);
        let wanted = if acts { CAN_BE_TOUCHED } else { ThingFlags::SOLID };
        let touches_any = any_in_lists(&self.level.things, heads, |id, thing| {
            thing.touches(position, radius) & thing.is(wanted) & (id != mover)
        });
        !touches_any || acts && self.all_things_at_probe(Self::passes_thing)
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
                !touches || !thing.is(CAN_BE_TOUCHED) || id == probe.mover || visit(world, id)
            })
        })
    }

    #[doc(alias = "PIT_CheckThing")]
    pub(super) fn passes_thing(&mut self, other: ThingId) -> bool {
        let mover = self.scratch.probe.mover;
        if self[mover].is(ThingFlags::CHARGING) {
            self.hit(other, mover, Some(mover));
            self.end_charge(self.scratch.probe.mover);
            return false;
        }
        if self[mover].is(ThingFlags::MISSILE) {
            return self.missile_passes(mover, other);
        }
        let solid = self[other].is(ThingFlags::SOLID);
        if self[other].is(ThingFlags::ITEM) && self[mover].is(ThingFlags::PICKS_UP) {
            self.touch_item(other, mover);
        }
        !solid
    }

    fn missile_passes(&mut self, missile: ThingId, other: ThingId) -> bool {
        let (shot, obstacle) = (&self[missile], &self[other]);
        if shot.z > obstacle.top() || shot.top() < obstacle.z || shot.target == Some(other) {
            return true;
        }
        let at_own_kind = shot.target.is_some_and(|shooter| {
            species(self[shooter].kind) == species(obstacle.kind)
                && obstacle.kind != ThingKind::Player
        });
        if at_own_kind && !self.tables.rules.species_infight {
            return false;
        }
        if !obstacle.is(ThingFlags::SHOOTABLE) {
            return !obstacle.is(ThingFlags::SOLID);
        }
        self.hit(other, missile, shot.target);
        false
    }

    fn hit(&mut self, victim: ThingId, projectile: ThingId, attacker: Option<ThingId>) {
        let damage = self.random.die(8).wrapping_mul(self.info(projectile).damage);
        self.damage(victim, Some(projectile), attacker, damage);
    }

    #[doc(alias = "PIT_StompThing")]
    pub(super) fn stomp(&mut self, other: ThingId) -> bool {
        const TELEFRAG_DAMAGE: i32 = 10_000;
        let mover = self.scratch.probe.mover;
        if !self[other].is(ThingFlags::SHOOTABLE) {
            return true;
        }
        let on_boss_level = self.level.map == MapName::Numbered(30);
        let may_kill = self[mover].player.is_some() || on_boss_level;
        if may_kill {
            self.damage(other, Some(mover), Some(mover), TELEFRAG_DAMAGE);
        }
        may_kill
    }
}

/// Monsters of one species cannot hurt each other with missiles.
fn species(kind: ThingKind) -> ThingKind {
    if kind == ThingKind::HellKnight { ThingKind::Baron } else { kind }
}
