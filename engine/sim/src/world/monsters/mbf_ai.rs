//! MBF's care in walking: lifts, crushers, ledges, and keeping one's distance.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_wad_tools::map::SectorId;

use crate::state::{Direction, Friction, Machine};
use crate::tables::{KindId, StateId, ThingFlags, ThingKind, WeaponFlags};
use crate::world::World;
use crate::world::physics::MAX_STEP;
use crate::world::physics::collision::Leap;
use crate::world::specials::line_types::marks_a_lift;
use crate::{Heading, RandomClass, Thing, ThingId};

const DOG_LEAP_RANGE: Fixed = Fixed::from_int(144);
/// Chances in 256.
const LEAP_CHANCE: i32 = 235;
const STAY_ON_LIFT_CHANCE: i32 = 230;
const SHUN_RISING_CRUSHER_CHANCE: i32 = 200;

impl World<'_> {
    /// Takes a step, and thinks again if it led off the target's lift or under a crusher.
    #[inline(never)]
    #[doc(alias = "P_SmartMove")]
    pub(super) fn step_with_care(&mut self, id: ThingId) -> bool {
        let tag = |id: ThingId| self.geometry.map[self[id].sector].tag;
        let shares_lift = self.compat.monsters_stay_on_lifts
            && self[id]
                .target
                .is_some_and(|target| self[target].health > 0 && tag(target) == tag(id))
            && self.is_on_lift(id);
        let was_safe = self.compat.monsters_avoid_hazards && self.ceiling_threat(id).is_none();
        let leap = if self.dog_leaps(id) { Leap::AfterTarget } else { Leap::Never };
        let friction =
            if self.compat.monsters_feel_friction { self.push_off(id) } else { Friction::NORMAL };
        if !self.take_step(id, friction, leap, None) {
            return false;
        }
        let regrets = shares_lift
            && self.random.byte(RandomClass::StayOnLift) < STAY_ON_LIFT_CHANCE
            && !self.is_on_lift(id)
            || was_safe
                && self.ceiling_threat(id).is_some_and(|direction| {
                    direction == Direction::Down
                        || self.random.byte(RandomClass::AvoidCrusher) < SHUN_RISING_CRUSHER_CHANCE
                });
        if regrets {
            self[id].heading = Heading::Nowhere;
        }
        true
    }

    fn dog_leaps(&mut self, id: ThingId) -> bool {
        let Thing { kind_id, target, position, .. } = self[id];
        let is_dog =
            kind_id == KindId::DOG || kind_id == self.tables.rules.helper && self.is_friend(id);
        let follows = |target: ThingId| {
            !self.are_opposed(id, target)
                && (position - self[target].position).rough_length() < DOG_LEAP_RANGE
        };
        is_dog
            && self.compat.dogs_jump
            && target.is_some_and(follows)
            && self.random.byte(RandomClass::Leap) < LEAP_CHANCE
    }

    #[doc(alias = "P_IsOnLift")]
    fn is_on_lift(&self, id: ThingId) -> bool {
        let (sector, tag) = (self[id].sector, self.geometry.map[self[id].sector].tag);
        let mut lines = self.geometry.tagged_lines(tag).iter();
        matches!(self.machine(self[sector].mover), Some(Machine::Lift(_)))
            || tag != 0 && lines.any(|&line| marks_a_lift(self.level.line_special(line)))
    }

    /// Which way the ceilings over a thing are moving: down, if any is.
    #[doc(alias = "P_IsUnderDamage")]
    fn ceiling_threat(&self, id: ThingId) -> Option<Direction> {
        let moving = self.sectors_touched(id).iter().filter_map(|&sector| {
            match self.machine(self[sector].ceiling_mover) {
                Some(Machine::Ceiling(ceiling)) if !ceiling.stopped => Some(ceiling.direction),
                _ => None,
            }
        });
        moving.max_by_key(|&direction| direction == Direction::Down)
    }

    /// Heads away from a ledge, a friend that is too near or an enemy's fists; or else for the target.
    #[inline(never)]
    pub(super) fn choose_heading_with_care(&mut self, id: ThingId, target: ThingId) {
        self.extra_mut(id).backing_steps = 0;
        if let Some(away) = self.way_from_ledges(id) {
            self.head_along(id, away, Heading::Nowhere);
            return self[id].steps_left = 1;
        }
        let toward = self[target].position - self[id].position;
        let distance = toward.rough_length();
        let is_crowding = self.are_friends(id, target)
            && distance < Fixed::from_int(self.compat.friend_distance.into())
            && !self.is_on_lift(target)
            && self.ceiling_threat(id).is_none();
        let backs_off = self.fears(id, target, distance);
        if backs_off {
            self.extra_mut(id).backing_steps = self.random.byte(RandomClass::BackOff) as u8 & 15;
        }
        let offset = if is_crowding || backs_off { Vec2::ZERO - toward } else { toward };
        self.head_along(id, offset, Heading::Nowhere);
        if let steps @ 1.. = self.extra(id).backing_steps {
            self[id].steps_left = steps.into();
        }
    }

    /// Whether a monster that can shoot is too near an enemy that fights at close range.
    fn fears(&self, id: ThingId, target: ThingId, distance: Fixed) -> bool {
        let (enemy, reach) = (self.info(target), self.info(target).traits.melee_range);
        let shoots = self.info(id).missile != StateId::NULL && self[id].kind != ThingKind::LostSoul;
        let is_brawler =
            |seat| distance < reach * 3 && self.weapon_has(seat, WeaponFlags::FLEEMELEE);
        self.compat.monsters_back_off
            && shoots
            && self[target].health > 0
            && self.are_opposed(id, target)
            && (enemy.missile == StateId::NULL && distance < reach * 2
                || self[target].player.is_some_and(is_brawler))
    }

    #[doc(alias("P_AvoidDropoff", "PIT_AvoidDropoff"))]
    fn way_from_ledges(&mut self, id: ThingId) -> Option<Vec2> {
        let thing = self[id];
        let overhangs =
            thing.floor_z - self.extra(id).lowest_floor > MAX_STEP && thing.z <= thing.floor_z;
        if self.compat.old_ledges
            || !overhangs
            || thing.is(ThingFlags::DROPS_OFF | ThingFlags::FLOATS)
        {
            return None;
        }
        let mut away = Vec2::ZERO;
        self.for_each_line_under(id, |world, line| {
            let Some(back) = line.back else { return };
            let drops = |from: SectorId, to: SectorId| {
                world[from].floor == thing.z && world[to].floor < thing.z - MAX_STEP
            };
            let angle = match line.ray.delta {
                delta if drops(back, line.front) => delta.angle(),
                delta if drops(line.front, back) => delta.angle_to(Vec2::ZERO),
                _ => return,
            };
            away += Vec2::new(-angle.sin() * 32, angle.cos() * 32);
        });
        (away != Vec2::ZERO).then_some(away)
    }
}
