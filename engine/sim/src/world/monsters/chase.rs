//! Hunting a target, and deciding when to attack it.

use ticlock_fixed::{Angle, Fixed};

use super::senses::FieldOfView;
use crate::tables::{Mbf21Flags, Sound, StateId, ThingFlags};
use crate::world::World;
use crate::{Draw, ThingId};

/// The chance in 256, at each step, that a monster is heard.
const GROWL_CHANCE: i32 = 3;

impl World<'_> {
    /// One step of a monster that is awake.
    #[doc(alias = "A_Chase")]
    pub(in crate::world) fn chase(&mut self, id: ThingId) {
        self.cool_down(id);
        if self.extra(id).backing_steps > 0 {
            self.face_target(id);
        } else {
            self.turn_toward_heading(id);
        }
        let Some(target) = self[id].target.filter(|&target| self[target].is(ThingFlags::SHOOTABLE))
        else {
            if !self.look_for_targets(id, FieldOfView::AllRound) {
                self.set_frame(id, self.info(id).spawn);
            }
            return;
        };
        if self[id].is(ThingFlags::JUST_ATTACKED) {
            self[id].flags -= ThingFlags::JUST_ATTACKED;
            if !self.settings.monsters_are_fast() {
                self.choose_heading(id);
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

        self[id].steps_left = self[id].steps_left.wrapping_sub(1);
        if self[id].steps_left < 0 || !self.step(id) {
            self.choose_heading(id);
        }
        let growl = self.info(id).active_sound;
        if growl != Sound::Silence && self.random.byte(Draw::See) < GROWL_CHANCE {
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

    fn cool_down(&mut self, id: ThingId) {
        let target_lives = self[id].target.is_some_and(|target| self[target].health > 0);
        let thing = &mut self[id];
        thing.reaction = thing.reaction.wrapping_sub((thing.reaction != 0).into());
        thing.grudge = if target_lives { thing.grudge.max(1) - 1 } else { 0 };
    }

    fn turn_toward_heading(&mut self, id: ThingId) {
        let thing = &mut self[id];
        let Some(wanted) = thing.heading.angle() else { return };
        let nearest_eighth =
            Angle::from_bits(thing.angle.to_bits() & Angle::DEG_45.to_bits().wrapping_neg());
        thing.angle =
            nearest_eighth - Angle::DEG_45 * (nearest_eighth - wanted).to_signed().signum();
    }

    fn start_attack(&mut self, id: ThingId, target: ThingId) -> bool {
        let info = self.info(id);
        if info.melee != StateId::NULL && self.in_melee_range(id, target) {
            self.sound(id, info.attack_sound);
            self.set_frame(id, info.melee);
            if self.compat.biters_remember && info.missile == StateId::NULL {
                self[id].flags |= ThingFlags::JUST_HIT;
            }
            return true;
        }
        let ready = self[id].steps_left == 0 || self.settings.monsters_are_fast();
        let fires = info.missile != StateId::NULL && ready && self.decides_to_fire(id, target);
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
        let reach = range - Fixed::from_int(20) + self.info(target).radius;
        (self[target].position - self[id].position).rough_length() < reach
            && !self.are_friends(id, target)
            && self.sees(id, target)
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
        let eagerness = if self.info(id).melee == StateId::NULL { 192 } else { 64 };
        let distance = (self[id].position - self[target].position).rough_length();
        let distance = (distance - Fixed::from_int(eagerness)).floor();
        let has = |flag| self[id].has(flag);
        if has(Mbf21Flags::SHORTMRANGE) && distance > 14 * 64
            || has(Mbf21Flags::LONGMELEE) && distance < 196
        {
            return false;
        }
        let reluctance = distance >> u32::from(has(Mbf21Flags::RANGEHALF));
        let reluctance = reluctance.min(if has(Mbf21Flags::HIGHERMPROB) { 160 } else { 200 });
        self.random.byte(Draw::MissileRange) >= reluctance && !self.would_hit_friend(id)
    }
}
