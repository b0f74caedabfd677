//! MBF's way to topple what hangs more than half way off a ledge.

use ticlock_fixed::{Angle, Fixed, Vec2};

use crate::tables::ThingFlags;
use crate::world::World;
use crate::{LineShape, Thing, ThingId};

/// Each gear halves the torque, so that a thing that rocks comes to rest. In this one it is unscaled.
#[doc(alias = "OVERDRIVE")]
const DIRECT_GEAR: u8 = 6;
#[doc(alias = "MAXGEAR")]
const TOP_GEAR: u8 = DIRECT_GEAR + 16;
const MAX_SQUARED_PUSH: Fixed = Fixed::from_int(4);

impl World<'_> {
    /// The turn of a lifeless thing that is not moving.
    #[doc(alias = "P_ApplyTorque")]
    pub(in crate::world) fn rest(&mut self, id: ThingId) {
        let feels_torque = self.feels_torque(id);
        if feels_torque {
            self.for_each_line_under(id, |world, line| world.pivot(id, line));
        }
        let topples = self[id].momentum != Vec2::ZERO;
        let extra = self.extra_mut(id);
        let rocks = feels_torque && (topples || extra.is_toppling);
        extra.gear = if rocks { extra.gear.min(TOP_GEAR - 1) + 1 } else { 0 };
        (extra.is_armed, extra.is_toppling) = (true, topples);
    }

    fn feels_torque(&self, id: ThingId) -> bool {
        let overhangs = self[id].z > self.extra(id).lowest_floor;
        overhangs && !self[id].is(ThingFlags::NO_GRAVITY) && self.compat.torque
    }

    /// Whether [`World::rest`] would change nothing, whatever the floors around do.
    pub(in crate::world) fn has_settled(&self, id: ThingId) -> bool {
        let extra = self.extra(id);
        extra.is_armed && !extra.is_toppling && extra.gear == 0 && !self.feels_torque(id)
    }

    /// Pushes a thing away from a line, if its middle is over the lower side.
    #[doc(alias = "PIT_ApplyTorque")]
    fn pivot(&mut self, id: ThingId, line: &LineShape) {
        let (Thing { position, z, .. }, start, wall) = (self[id], line.ray.origin, line.ray.delta);
        let Some(back) = line.back.filter(|_| wall != Vec2::ZERO) else { return };
        let moment = |point: Vec2| {
            (wall.x.floor() * point.y.floor()).wrapping_sub(wall.y.floor() * point.x.floor())
        };
        let arm = Fixed::from_bits(moment(position).wrapping_sub(moment(start)));
        let (under, beyond) =
            if arm.is_negative() { (line.front, back) } else { (back, line.front) };
        if self[under].floor >= z || self[beyond].floor < z {
            return;
        }
        let (long, short) = (wall.x.abs().max(wall.y.abs()), wall.x.abs().min(wall.y.abs()));
        let cosine = (Angle::atan(short / long) + Angle::DEG_90).sin();
        let gear = &mut self.extra_mut(id).gear;
        let force = arm * (cosine << DIRECT_GEAR.into() >> (*gear).min(TOP_GEAR).into()) / long;
        let mut push = Vec2::new(wall.y * force, wall.x * force);
        let mut squared = push.x * push.x + push.y * push.y;
        while squared > MAX_SQUARED_PUSH && *gear < TOP_GEAR {
            (*gear, push, squared) = (*gear + 1, push >> 1, squared >> 1);
        }
        self[id].momentum += Vec2::new(-push.x, push.y);
    }

    /// Lets a thing that had found its balance topple again.
    #[inline]
    pub(in crate::world) fn upset_balance(&mut self, id: ThingId) {
        if self.extra(id).is_toppling && self.extra(id).gear >= TOP_GEAR {
            self.extra_mut(id).gear = 0;
        }
    }
}
