//! Momentum, friction and gravity.

use ticlock_fixed::{Fixed, Vec2};

use super::FLOAT_SPEED;
use crate::tables::{FrameId, Sound, ThingFlags};
use crate::world::World;
use crate::{EYE_HEIGHT, GameVersion, Thing, ThingId};

#[doc(alias = "MAXMOVE")]
const MAX_SPEED: Fixed = Fixed::from_int(30);
#[doc(alias = "STOPSPEED")]
const STOP_SPEED: Fixed = Fixed::from_bits(0x1000);
const FRICTION: Fixed = Fixed::from_bits(0xe800);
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
        while left != Vec2::ZERO {
            // Vanilla quirk: the test ignores negative speeds, so a fast move west or south is
            // taken in one step and can skip past an obstacle.
            let step = if left.x > MAX_SPEED / 2 || left.y > MAX_SPEED / 2 {
                let half = Vec2::new(left.x / 2, left.y / 2);
                left = left >> 1;
                half
            } else {
                std::mem::replace(&mut left, Vec2::ZERO)
            };
            if self.try_step(id, step) {
                continue;
            }
            if self[id].player.is_some() {
                self.slide(id);
            } else if !self[id].is(ThingFlags::MISSILE) {
                self[id].momentum = Vec2::ZERO;
            } else if self.probe_met_the_sky() {
                return self.remove(id);
            } else {
                self.explode(id);
            }
        }
        self.apply_friction(id);
    }

    pub(super) fn end_charge(&mut self, id: ThingId) {
        self[id].flags -= ThingFlags::CHARGING;
        self[id].halt();
        self.set_frame(id, self.info(id).spawn);
    }

    fn probe_met_the_sky(&self) -> bool {
        let beyond = self.scratch.probe.ceiling_line.and_then(|line| self.geometry[line].back);
        beyond.is_some_and(|sector| self.geometry.has_sky(sector))
    }

    fn apply_friction(&mut self, id: ThingId) {
        let thing = &self[id];
        let speed = thing.momentum.x.abs().max(thing.momentum.y.abs());
        let sliding_off_step = thing.is(ThingFlags::CORPSE)
            && speed > Fixed::ONE / 4
            && thing.floor_z != self[thing.sector].floor;
        let flying =
            thing.is(ThingFlags::MISSILE | ThingFlags::CHARGING) || thing.z > thing.floor_z;
        if flying || sliding_off_step {
            return;
        }
        let seat = thing.player;
        let pushing = seat.is_some_and(|seat| {
            let command = self[seat].command;
            command.forward != 0 || command.side != 0
        });
        if speed >= STOP_SPEED || pushing {
            self[id].momentum = self[id].momentum * FRICTION;
            return;
        }
        // Vanilla quirk: when a player's spare body stops, it is the real one that stands still.
        if let Some(body) = seat.map(|seat| self.body_of(seat))
            && (FrameId::PlayRun1..=FrameId::PlayRun4).contains(&self[body].frame)
        {
            self.set_frame(body, FrameId::Play);
        }
        self[id].momentum = Vec2::ZERO;
    }

    /// Lets a thing rise, fall or float.
    #[doc(alias = "P_ZMovement")]
    pub(in crate::world) fn move_up_or_down(&mut self, id: ThingId) {
        let Thing { z, floor_z, momentum_z, player, .. } = self[id];
        if let Some(seat) = player.filter(|_| z < floor_z) {
            // The eyes follow the feet up a step gradually.
            let player = &mut self[seat];
            player.view_height -= floor_z - z;
            player.view_height_change = (EYE_HEIGHT - player.view_height) >> 3;
        }
        self[id].z += momentum_z;
        self.float_toward_target(id);

        if self[id].z <= floor_z {
            self.land(id);
            if self.explodes_on_contact(id) {
                return self.explode(id);
            }
        } else if !self[id].is(ThingFlags::NO_GRAVITY) {
            self[id].momentum_z -= if momentum_z.is_zero() { GRAVITY * 2 } else { GRAVITY };
        }

        let thing = &mut self[id];
        if thing.top() > thing.ceiling_z {
            thing.z = thing.ceiling_z - thing.height;
            thing.momentum_z = thing.momentum_z.min(Fixed::ZERO);
            if thing.is(ThingFlags::CHARGING) {
                thing.momentum_z = -thing.momentum_z;
            }
            if self.explodes_on_contact(id) {
                self.explode(id);
            }
        }
    }

    fn explodes_on_contact(&self, id: ThingId) -> bool {
        self[id].is(ThingFlags::MISSILE) && !self[id].is(ThingFlags::NO_CLIP)
    }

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
        // Vanilla quirk (P_ZMovement): before Ultimate Doom the bounce came after the fall had been
        // stopped, so a diving lost soul did not bounce.
        let bounces_first = self.settings.version >= GameVersion::Ultimate;
        let charging = self[id].is(ThingFlags::CHARGING);
        let mut speed = self[id].momentum_z;
        if charging && bounces_first {
            speed = -speed;
        }
        if let Some(seat) = self[id].player.filter(|_| speed < HARD_LANDING_SPEED) {
            self[seat].view_height_change = speed >> 3;
            self.sound(id, Sound::Oof);
        }
        speed = speed.max(Fixed::ZERO);
        self[id].momentum_z = if charging && !bounces_first { -speed } else { speed };
        self[id].z = self[id].floor_z;
    }
}
