//! Hunting a target, and deciding when to attack it.

use ticlock_fixed::{Angle, Fixed};

use super::senses::FieldOfView;
use crate::tables::{Mbf21Flags, Sound, StateId, ThingFlags};
use crate::world::World;
use crate::{Heading, RandomClass, Thing, ThingId};

/// The chance in 256, at each step, that a monster is heard.
const GROWL_CHANCE: i32 = 3;
/// The greatest chances in 256 that a monster holds its fire, however far its target is.
const HOLD_FIRE_CHANCE: i32 = 200;
const EAGER_HOLD_FIRE_CHANCE: i32 = 160;
/// The distances within which a monster is sure to fire, if it can also strike and if it cannot.
const SURE_RANGE: i32 = 64;
const SHOOTERS_SURE_RANGE: i32 = 192;
/// Beyond those, how far an arch-vile fires, and how near a revenant does not.
const SHORT_MISSILE_RANGE: i32 = 896;
const LONG_MELEE_RANGE: i32 = 196;

impl World<'_> {
    /// One step of a monster that is awake.
    #[doc(alias = "A_Chase")]
    pub(in crate::world) fn chase(&mut self, id: ThingId) {
        let target = self[id].target.map(|target| (target, &self[target]));
        let target_lives = target.is_some_and(|(_, target)| target.health > 0);
        let target = target.filter(|(_, target)| target.is(ThingFlags::SHOOTABLE)).map(|it| it.0);
        let is_backing = self.extra(id).backing_steps > 0;
        let thing = &mut self[id];
        cool_down(thing, target_lives);
        if is_backing {
            self.face_target(id);
        } else {
            turn_toward_heading(thing);
        }
        let Some(target) = target else {
            if !self.look_for_targets(id, FieldOfView::AllRound) {
                self.set_frame(id, self.info(id).spawn);
            }
            return;
        };
        if self[id].is(ThingFlags::JUST_ATTACKED) {
            self[id].flags -= ThingFlags::JUST_ATTACKED;
            if !self.settings.monsters_are_fast() {
                self.choose_heading(id, Heading::Nowhere);
            }
            return;
        }
        if self.start_attack(id, target) {
            return;
        }
        if self[id].grudge == 0 && self.changes_target(id, target) {
            return;
        }
        if self.extra(id).backing_steps > 0 {
            self.extra_mut(id).backing_steps -= 1;
        }

        let thing = &mut self[id];
        thing.steps_left = thing.steps_left.wrapping_sub(1);
        let heading = thing.heading;
        if thing.steps_left < 0 {
            self.choose_heading(id, Heading::Nowhere);
        } else if !self.step(id) {
            self.choose_heading(id, heading);
        }
        let growl = self.info(id).active_sound;
        if growl != Sound::Silence && self.random.byte(RandomClass::See) < GROWL_CHANCE {
            self.sound(id, growl);
        }
    }

    fn changes_target(&mut self, id: ThingId, target: ThingId) -> bool {
        if self.compat.mbf_things {
            return self.reconsiders_target(id, target);
        }
        self.settings.netgame
            && !self.sees(id, target)
            && self.look_for_players(id, FieldOfView::AllRound)
    }

    fn start_attack(&mut self, id: ThingId, target: ThingId) -> bool {
        let info = self.info(id);
        // The distance comes first, as that is easy to guess and the kind of monster is not.
        if self.is_within(id, target, info.traits.melee_range)
            && info.melee != StateId::NULL
            && self.in_melee_range(id, target)
        {
            self.sound(id, info.attack_sound);
            self.set_frame(id, info.melee);
            if self.compat.biters_remember && info.missile == StateId::NULL {
                self[id].flags |= ThingFlags::JUST_HIT;
            }
            return true;
        }
        let ready = (self[id].steps_left == 0) | self.settings.monsters_are_fast();
        let fires = ready && info.missile != StateId::NULL && self.decides_to_fire(id, target);
        if fires {
            self.set_frame(id, info.missile);
            self[id].flags |= ThingFlags::JUST_ATTACKED;
        }
        fires
    }

    #[doc(alias = "P_CheckMeleeRange")]
    pub(in crate::world) fn in_melee_range(&mut self, id: ThingId, target: ThingId) -> bool {
        self.in_reach(id, target, self.info(id).traits.melee_range)
    }

    #[inline(always)]
    pub(in crate::world) fn in_reach(
        &mut self,
        id: ThingId,
        target: ThingId,
        range: Fixed,
    ) -> bool {
        self.is_within(id, target, range) && !self.are_friends(id, target) && self.sees(id, target)
    }

    #[inline(always)]
    fn is_within(&self, id: ThingId, target: ThingId, range: Fixed) -> bool {
        let reach = range - Fixed::from_int(20) + self.info(target).radius;
        (self[target].position - self[id].position).rough_length() < reach
    }

    /// The nearer the target, the likelier a shot.
    #[doc(alias = "P_CheckMissileRange")]
    fn decides_to_fire(&mut self, id: ThingId, target: ThingId) -> bool {
        if !self.sees(id, target) {
            return false;
        }
        if self[id].is(ThingFlags::JUST_HIT) {
            self[id].flags -= ThingFlags::JUST_HIT;
            return !self.is_friend(id) || self.friend_strikes_back(target);
        }
        if self[id].reaction != 0 || self.are_friends(id, target) {
            return false;
        }
        let only_shoots = self.info(id).melee == StateId::NULL;
        let eagerness = if only_shoots { SHOOTERS_SURE_RANGE } else { SURE_RANGE };
        let distance = (self[id].position - self[target].position).rough_length();
        let distance = (distance - Fixed::from_int(eagerness)).floor();
        let has = |flag| self[id].has(flag);
        if has(Mbf21Flags::SHORTMRANGE) && distance > SHORT_MISSILE_RANGE
            || has(Mbf21Flags::LONGMELEE) && distance < LONG_MELEE_RANGE
        {
            return false;
        }
        let reluctance = distance >> u32::from(has(Mbf21Flags::RANGEHALF));
        let most =
            if has(Mbf21Flags::HIGHERMPROB) { EAGER_HOLD_FIRE_CHANCE } else { HOLD_FIRE_CHANCE };
        let reluctance = reluctance.min(most);
        self.random.byte(RandomClass::MissileRange) >= reluctance && !self.would_hit_friend(id)
    }
}

fn cool_down(thing: &mut Thing, target_lives: bool) {
    thing.reaction = thing.reaction.wrapping_sub((thing.reaction != 0).into());
    thing.grudge = if target_lives { thing.grudge.max(1) - 1 } else { 0 };
}

fn turn_toward_heading(thing: &mut Thing) {
    let Some(wanted) = thing.heading.angle() else { return };
    let nearest_eighth =
        Angle::from_bits(thing.angle.to_bits() & Angle::DEG_45.to_bits().wrapping_neg());
    thing.angle = nearest_eighth - Angle::DEG_45 * (nearest_eighth - wanted).to_signed().signum();
}
