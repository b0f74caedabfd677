//! A monster's steps.

use std::hint::select_unpredictable;

use ticlock_fixed::{Facing, Vec2};

use crate::state::Friction;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::world::physics::FLOAT_SPEED;
use crate::world::physics::collision::Leap;
use crate::world::physics::thing_contact::Contact;
use crate::{Heading, RandomClass, ThingId};

/// The chance in 256 that, from MBF on, a monster is right about whether a door was in its way.
const DOOR_TRUST_CHANCE: i32 = 230;

impl World<'_> {
    /// Where one step along its heading would take a monster.
    pub(super) fn next_step(&self, id: ThingId) -> Vec2 {
        let (unit, speed) = (self[id].heading.step(), self.info(id).speed);
        self[id].position + Vec2::new(unit.x * speed, unit.y * speed)
    }

    /// Takes a step, or floats or opens a door to make one possible. Returns whether the heading
    /// is worth keeping.
    #[inline]
    pub(super) fn step(&mut self, id: ThingId) -> bool {
        if self.compat.mbf_things {
            self.step_with_care(id)
        } else {
            self.take_step(id, Friction::NORMAL, Leap::Never, None)
        }
    }

    #[inline(always)]
    #[doc(alias = "P_Move")]
    pub(super) fn take_step(
        &mut self,
        id: ThingId,
        friction: Friction,
        leap: Leap,
        foreseen: Option<Contact>,
    ) -> bool {
        if self[id].heading == Heading::Nowhere {
            return false;
        }
        let (from, unit, speed) =
            (self[id].position, self[id].heading.step(), pace(self.info(id).speed, friction));
        let stride = Vec2::new(unit.x * speed, unit.y * speed);
        if self.try_foreseen_move(id, from + stride, leap, foreseen) {
            let (has_leapt, thing) = (self.scratch.probe.has_leapt, &mut self[id]);
            // On ice the step is taken back, and becomes a push.
            if friction.is_icy() {
                thing.position = from;
                thing.momentum += stride * (friction.move_factor * 8);
            }
            thing.flags -= ThingFlags::IN_FLOAT;
            let is_aloft = thing.is(ThingFlags::FLOATS) | has_leapt;
            thing.z = select_unpredictable(is_aloft, thing.z, thing.floor_z);
            return true;
        }

        if self[id].is(ThingFlags::FLOATS) & self.scratch.probe.has_headroom {
            let (floor, thing) = (self.scratch.probe.floor, &mut self[id]);
            thing.z += if thing.z < floor { FLOAT_SPEED } else { -FLOAT_SPEED };
            thing.flags |= ThingFlags::IN_FLOAT;
            return true;
        }
        !self.scratch.probe.special_lines.is_empty() && self.try_doors(id)
    }

    /// Uses the lines that a blocked monster touched. Returns whether it believes that its way will
    /// clear. From Boom on there is some doubt, so that it does not stay stuck on a door's track.
    fn try_doors(&mut self, id: ThingId) -> bool {
        let (mut opened, mut opened_its_way) = (false, false);
        self[id].heading = Heading::Nowhere;
        while let Some(line) = self.scratch.probe.special_lines.pop() {
            if self.use_line(line, Facing::Front, id) {
                opened = true;
                opened_its_way |= self.scratch.probe.blocking_line == Some(line);
            }
        }
        if !opened || self.compat.monsters_stick_to_doors {
            opened
        } else if self.compat.mbf_things {
            (self.random.byte(RandomClass::OpenDoor) >= DOOR_TRUST_CHANCE) != opened_its_way
        } else {
            self.random.byte(RandomClass::Walk) & 3 != 0
        }
    }
}

/// The length of a step, which mud shortens but never to nothing.
#[inline]
fn pace(speed: i32, friction: Friction) -> i32 {
    if !friction.is_muddy() {
        return speed;
    }
    let (firm, move_factor) =
        (Friction::NORMAL.move_factor.to_bits(), friction.move_factor.to_bits());
    match (firm - (firm - move_factor) / 2).wrapping_mul(speed) / firm {
        0 => 1,
        slowed => slowed,
    }
}
