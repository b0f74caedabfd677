//! Pointing a weapon, with a person's errors.

use fastrand::Rng;
use ticlock_fixed::Angle;
use ticlock_sim::Thing;
use ticlock_sim::tables::ThingFlags;

use crate::point::{Point, degrees, from_degrees, units};
use crate::situation::Situation;
use crate::weapons;

/// Nobody keeps their course for long, so a missile is led by no more than this.
const MAX_LEAD_TICS: f32 = 14.0;
const INVISIBILITY_FACTOR: f32 = 2.5;
/// It fires when it believes itself this close to a foe's edge.
const TRIGGER_DEGREES: f32 = 5.0;

#[derive(Clone, Debug, Default)]
pub struct Aim {
    /// From -1 to 1.
    error: f32,
    error_until: u32,
}

impl Aim {
    /// Which way to face, and whether to fire.
    pub fn at(&mut self, now: &Situation, foe: &Thing, dice: &mut Rng) -> (Angle, bool) {
        if now.tic >= self.error_until {
            self.error = dice.i32(-100..=100) as f32 / 100.0;
            self.error_until = now.tic + dice.u32(6..16);
        }
        let distance = now.distance_to(foe).max(1.0);
        let speed = weapons::handling(now.player.weapon).missile_speed;
        let flight_tics = speed.map_or(0.0, |speed| (distance / speed).min(MAX_LEAD_TICS));
        let lead_tics = now.delay as f32 + flight_tics - now.reflexes.tracking_lag_tics;
        let mark = Point::from(foe.position) + Point::from(foe.momentum) * lead_tics;

        let blur = if foe.is(ThingFlags::SHADOW) { INVISIBILITY_FACTOR } else { 1.0 };
        let error = from_degrees(self.error * blur * now.reflexes.aim_error_degrees);
        let facing = (mark - now.me.at - now.me.velocity).angle() + error;

        let half_width = degrees(Point::new(distance, units(foe.radius)).angle());
        let on_target = degrees(facing - now.me.angle).abs() < half_width + TRIGGER_DEGREES;
        (facing, on_target && weapons::can_reach(now, foe) && weapons::is_safe_to_fire(now, foe))
    }
}
