//! Momentum, friction and gravity.

use ticlock_fixed::{Fixed, Vec2};

use super::FLOAT_SPEED;
use crate::state::Friction;
use crate::tables::{FrameId, Mbf21Flags, Sound, ThingFlags};
use crate::world::World;
use crate::{EYE_HEIGHT, Thing, ThingId};

#[doc(alias = "MAXMOVE")]
const MAX_SPEED: Fixed = Fixed::from_int(30);
#[doc(alias = "STOPSPEED")]
const STOP_SPEED: Fixed = Fixed::from_bits(0x1000);

const GRAVITY: Fixed = Fixed::ONE;
const HARD_LANDING_SPEED: Fixed = Fixed::from_int(-8);

impl World<'_> {
    /// Moves a thing across the map by its momentum.
    #[doc(alias = "P_XYMovement")]
    pub(in crate::world) fn move_across(&mut self, id: ThingId) {
        let Vec2 { x, y } = self[id].momentum;
        if x.is_zero() && y.is_zero() {
            return self.end_charge(id);
        }
        let mut left = Vec2::new(x.clamp(-MAX_SPEED, MAX_SPEED), y.clamp(-MAX_SPEED, MAX_SPEED));
        self[id].momentum = left;
        let start = self[id].position;
        while left != Vec2::ZERO {
            // Vanilla quirk: the test ignores negative speeds, so a fast move west or south is
            // taken in one step and can skip past an obstacle.
            let is_fast = left.x.max(left.y) > MAX_SPEED / 2
                || self.compat.halves_all_fast_moves && left.x.min(left.y) < -MAX_SPEED / 2;
            let step = if is_fast {
                let half = Vec2::new(left.x / 2, left.y / 2);
                left = left >> 1;
                half
            } else {
                std::mem::replace(&mut left, Vec2::ZERO)
            };
            if self.try_step(id, step) {
                continue;
            }
            if self.rebounds(id) {
                self.bounce_off_wall(id);
            } else if self[id].player.is_some() {
                self.slide(id);
            } else if !self[id].is(ThingFlags::MISSILE) {
                self[id].momentum = Vec2::ZERO;
            } else if self.met_the_sky(id) {
                return self.remove(id);
            } else {
                self.explode(id);
            }
        }
        self.apply_friction(id, start);
    }

    pub(super) fn end_charge(&mut self, id: ThingId) {
        self[id].flags -= ThingFlags::CHARGING;
        self[id].halt();
        self.set_frame(id, self.info(id).spawn);
    }

    /// Whether what stopped a missile was the sky over a lower ceiling.
    pub(super) fn met_the_sky(&self, id: ThingId) -> bool {
        let beyond = self.scratch.probe.ceiling_line.and_then(|line| self.geometry[line].back);
        beyond.is_some_and(|sector| {
            self.has_sky(sector)
                && (!self.compat.sky_walls_stop_shots || self[id].z > self[sector].ceiling)
        })
    }

    fn apply_friction(&mut self, id: ThingId, start: Vec2) {
        let (thing, extra) = (&self[id], self.extra(id));
        if thing.is(ThingFlags::MISSILE | ThingFlags::CHARGING) || thing.z > thing.floor_z {
            return;
        }
        let speed = thing.momentum.x.abs().max(thing.momentum.y.abs());
        let is_loose = thing.is(ThingFlags::CORPSE)
            || extra.is_toppling
            || self.is_mbf(id, ThingFlags::BOUNCES) && thing.z > extra.lowest_floor;
        if is_loose && speed > Fixed::ONE / 4 && thing.floor_z != self[thing.sector].floor {
            return;
        }
        let (seat, owner) = (thing.player, self.owner(id));
        let stops_alone = owner.is_none()
            && self.compat.dolls_stop_alone
            && !(self.compat.conveyors_keep_dolls_going && extra.is_carried);
        let pushing = seat.filter(|_| !stops_alone).is_some_and(|seat| {
            let command = self[seat].command;
            command.forward != 0 || command.side != 0
        });
        if speed >= STOP_SPEED || pushing {
            let friction = self.take_friction(id, self[id].position != start);
            self[id].momentum = self[id].momentum * friction;
            if let Some(seat) = owner {
                self[seat].effort = self[seat].effort * Friction::NORMAL.factor;
            }
            return;
        }
        // Vanilla quirk: when a player's spare body stops, it is the real one that stands still.
        let stilled = if self.compat.dolls_leave_legs_alone { owner } else { seat };
        if let Some(body) = stilled.map(|seat| self.body_of(seat))
            && (FrameId::PlayRun1..=FrameId::PlayRun4).contains(&self[body].frame)
        {
            self.set_frame(body, FrameId::Play);
        }
        self[id].momentum = Vec2::ZERO;
        if let Some(seat) = owner {
            self[seat].effort = Vec2::ZERO;
        }
    }

    /// Lets a thing rise, fall or float.
    #[doc(alias = "P_ZMovement")]
    pub(in crate::world) fn move_up_or_down(&mut self, id: ThingId) {
        let Thing { z, floor_z, momentum_z, .. } = self[id];
        if self.is_mbf(id, ThingFlags::BOUNCES) && !momentum_z.is_zero() {
            if self.bounce_up_or_down(id) {
                self.float_and_fall(id);
            }
            return;
        }
        if z < floor_z
            && let Some(seat) = self.viewer(id)
        {
            // The eyes follow the feet up a step gradually.
            let player = &mut self[seat];
            player.view_height -= floor_z - z;
            player.view_height_change = (EYE_HEIGHT - player.view_height) >> 3;
        }
        self[id].z += momentum_z;
        self.float_and_fall(id);
    }

    #[inline(always)]
    fn float_and_fall(&mut self, id: ThingId) {
        self.float_toward_target(id);
        let thing = &mut self[id];
        if thing.z <= thing.floor_z {
            self.land(id);
            if self.explodes_on_contact(id) {
                return self.explode(id);
            }
        } else if thing.has(Mbf21Flags::LOGRAV) || !thing.is(ThingFlags::NO_GRAVITY) {
            let gravity = if thing.has(Mbf21Flags::LOGRAV) { GRAVITY >> 3 } else { GRAVITY };
            thing.momentum_z -= if thing.momentum_z.is_zero() { gravity * 2 } else { gravity };
        }

        let (compat, thing) = (self.compat, &mut self[id]);
        if thing.top() > thing.ceiling_z {
            thing.z = thing.ceiling_z - thing.height;
            thing.momentum_z =
                match (thing.is(ThingFlags::CHARGING), compat.souls_bounce_off_ceilings) {
                    (false, _) => thing.momentum_z.min(Fixed::ZERO),
                    (true, true) => (-thing.momentum_z).min(Fixed::ZERO),
                    (true, false) => -thing.momentum_z.min(Fixed::ZERO),
                };
            if self.explodes_on_contact(id) {
                self.explode(id);
            }
        }
    }

    fn explodes_on_contact(&self, id: ThingId) -> bool {
        self[id].is(ThingFlags::MISSILE) && !self[id].is(ThingFlags::NO_CLIP)
    }

    #[inline(always)]
    fn float_toward_target(&mut self, id: ThingId) {
        let thing = &self[id];
        let free =
            thing.is(ThingFlags::FLOATS) && !thing.is(ThingFlags::CHARGING | ThingFlags::IN_FLOAT);
        let Some(target) = thing.target.filter(|_| free) else { return };
        let distance = (thing.position - self[target].position).rough_length();
        let rise = self[target].z + (thing.height >> 1) - thing.z;
        if rise.is_negative() && distance < -(rise * 3) {
            self[id].z -= FLOAT_SPEED;
        } else if rise.is_positive() && distance < rise * 3 {
            self[id].z += FLOAT_SPEED;
        }
    }

    fn land(&mut self, id: ThingId) {
        let charging = self[id].is(ThingFlags::CHARGING);
        let mut speed = self[id].momentum_z;
        if charging && self.compat.souls_bounce_off_floors {
            speed = -speed;
        }
        if speed.is_negative() && self.is_primed(id) {
            self.destroy(id);
        } else if speed < HARD_LANDING_SPEED
            && let Some(seat) = self.viewer(id)
        {
            self[seat].view_height_change = speed >> 3;
            if self.compat.old_sounds || self[id].health > 0 {
                self.sound(id, Sound::Oof);
            }
        }
        speed = speed.max(Fixed::ZERO);
        // Vanilla quirk (P_ZMovement): before Ultimate Doom the bounce came after the fall had been
        // stopped, so a diving lost soul did not bounce.
        self[id].momentum_z =
            if charging && self.compat.souls_bounce_too_late { -speed } else { speed };
        self[id].z = self[id].floor_z;
    }
}
