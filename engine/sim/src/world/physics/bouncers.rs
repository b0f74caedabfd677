//! MBF's things that bounce, and those that die at a touch.

use ticlock_fixed::{Fixed, Vec2};

use crate::ThingId;
use crate::tables::{ThingFlags, ThingKind};
use crate::world::World;

/// The share of its speed that a thing keeps as it bounces off a floor: one that floats and drops
/// off ledges, one that only floats, and any other.
const LIVELY: Fixed = Fixed::from_bits(55_705);
const SPRINGY: Fixed = Fixed::from_bits(45_875);
const DULL: Fixed = Fixed::from_bits(29_491);
/// A bouncer's gravity for each unit of its mass.
const WEIGHT: Fixed = Fixed::from_bits(256);

impl World<'_> {
    /// Whether a blocked thing that is no missile rebounds: a bouncer does, and a monster on ice.
    pub(super) fn rebounds(&self, id: ThingId) -> bool {
        let thing = &self[id];
        let skates = || {
            let meets_wall = self.scratch.probe.blocking_line.is_some();
            thing.player.is_none()
                && meets_wall
                && thing.z <= thing.floor_z
                && self.friction_under(id).is_icy()
        };
        self.compat.mbf_things
            && !thing.is(ThingFlags::MISSILE)
            && (thing.is(ThingFlags::BOUNCES) || skates())
    }

    /// Reflects a thing's momentum. Under gravity, half of the part across the wall is lost.
    pub(super) fn bounce_off_wall(&mut self, id: ThingId) {
        let Some(line) = self.scratch.probe.blocking_line else {
            return self[id].momentum = Vec2::ZERO;
        };
        let (wall, thing) = (self.geometry[line].ray.delta, &mut self[id]);
        let (run, rise) = (wall.x.floor(), wall.y.floor());
        let length_squared = (run * run).wrapping_add(rise * rise).max(1);
        let along = wall * ((thing.momentum.x * run + thing.momentum.y * rise) / length_squared);
        thing.momentum = along + along - thing.momentum;
        if !thing.is(ThingFlags::NO_GRAVITY) {
            let Vec2 { x, y } = thing.momentum + along;
            thing.momentum = Vec2::new(x / 2, y / 2);
        }
    }

    pub(super) fn bounce_off_thing(&mut self, id: ThingId) {
        let thing = &mut self[id];
        let loss = if thing.is(ThingFlags::NO_GRAVITY) { 0 } else { 2 };
        thing.momentum = (Vec2::ZERO - thing.momentum) >> loss;
    }

    /// Moves a bouncer by its vertical speed. Returns whether it goes on to float as monsters do.
    pub(super) fn bounce_up_or_down(&mut self, id: ThingId) -> bool {
        let weight = WEIGHT * self.info(id).mass;
        let thing = &mut self[id];
        thing.z += thing.momentum_z;
        let (meets_floor, meets_ceiling) =
            (thing.z <= thing.floor_z, thing.top() >= thing.ceiling_z);
        if meets_floor {
            thing.z = thing.floor_z;
        } else if meets_ceiling {
            thing.z = thing.ceiling_z - thing.height;
        }
        match (meets_floor, meets_ceiling, thing.momentum_z.is_negative()) {
            (true, _, true) => {
                self.bounce_off_floor(id, weight);
                if self.is_primed(id) {
                    self.destroy(id);
                    return false;
                }
            }
            (false, true, false) => self.bounce_off_ceiling(id),
            (false, false, _) if thing.is(ThingFlags::NO_GRAVITY) => {}
            (false, false, _) => thing.momentum_z -= weight,
            _ => self.stop_bouncing(id),
        }
        self[id].is(ThingFlags::FLOATS) && self.is_sentient(id)
    }

    fn bounce_off_floor(&mut self, id: ThingId, weight: Fixed) {
        let thing = &mut self[id];
        thing.momentum_z = -thing.momentum_z;
        if thing.is(ThingFlags::NO_GRAVITY) {
            return;
        }
        let speed = thing.momentum_z
            * match (thing.is(ThingFlags::FLOATS), thing.is(ThingFlags::DROPS_OFF)) {
                (true, true) => LIVELY,
                (true, false) => SPRINGY,
                (false, _) => DULL,
            };
        thing.momentum_z = if speed.abs() <= weight * 4 { Fixed::ZERO } else { speed };
    }

    /// The sky swallows a missile, and lets anything heavy fall back by itself.
    fn bounce_off_ceiling(&mut self, id: ThingId) {
        let under_sky = self.has_sky(self[id].sector);
        if under_sky && self[id].is(ThingFlags::MISSILE) {
            self.remove(id);
        } else if !under_sky || self[id].is(ThingFlags::NO_GRAVITY) {
            self[id].momentum_z = -self[id].momentum_z;
        }
    }

    fn stop_bouncing(&mut self, id: ThingId) {
        self[id].momentum_z = Fixed::ZERO;
        match self[id].is(ThingFlags::MISSILE) {
            true if self.met_the_sky(id) => self.remove(id),
            true => self.explode(id),
            false => {}
        }
    }

    /// Whether it is a mine that has come to rest, and so goes off if it lands again.
    pub(super) fn is_primed(&self, id: ThingId) -> bool {
        self.is_mbf(id, ThingFlags::TOUCHY) && self.extra(id).is_armed && self[id].health > 0
    }

    /// Whether it dies at a touch now.
    pub(super) fn is_touchy(&self, id: ThingId) -> bool {
        self.is_primed(id) || self.is_mbf(id, ThingFlags::TOUCHY) && self.is_sentient(id)
    }

    /// Any solid sets off a touchy thing, but for its own kin.
    pub(super) fn sets_off(&self, mover: ThingId, touchy: ThingId) -> bool {
        use ThingKind::{LostSoul, PainElemental, Player};
        let (one, other) = (&self[mover], &self[touchy]);
        let are_kin = one.kind_id == other.kind_id && one.kind != Player
            || matches!(
                (one.kind, other.kind),
                (LostSoul, PainElemental) | (PainElemental, LostSoul)
            );
        let meet = other.top() >= one.z && one.top() >= other.z;
        one.is(ThingFlags::SOLID) && self.is_touchy(touchy) && !are_kin && meet
    }
}
