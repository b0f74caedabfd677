//! What each weapon does when it goes off.

use ticlock_fixed::{Angle, Fixed, Vec2};

use super::weapon::Layer;
use crate::state::Friction;
use crate::tables::{Action, FrameId, Sound, StateId, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::combat::{BULLET_RANGE, MELEE_RANGE};
use crate::{Power, RandomClass, Seat, ThingId};

impl World<'_> {
    pub(super) fn attack(&mut self, seat: Seat, layer: Layer, action: Action) {
        let body = self.body_of(seat);
        let first_shot = self[seat].burst == 0;
        match action {
            Action::Punch => self.punch(seat, body),
            Action::Saw => self.saw(body),
            Action::GunFlash => {
                self.set_frame(body, FrameId::PlayAtk2);
                self.flash(seat, 0);
            }
            Action::FirePistol => {
                self.sound(body, Sound::Pistol);
                self.discharge(seat, 1, 0);
                self.fire_bullet(body, first_shot);
            }
            Action::FireCGun => {
                let is_loaded = self[seat].supply(self.held_weapon(seat).ammo) != Some(0);
                if is_loaded || self.compat.old_sounds {
                    self.sound(body, Sound::Pistol);
                }
                if is_loaded {
                    let state = self
                        .sprite(seat, layer)
                        .state
                        .map_or(FrameId::Chain1 as usize, StateId::index);
                    self.discharge(seat, 1, state as i32 - FrameId::Chain1 as i32);

                    self.fire_bullet(body, first_shot);
                }
            }
            Action::FireShotgun => {
                self.sound(body, Sound::Shotgn);
                self.discharge(seat, 1, 0);
                (0..7).for_each(|_| self.fire_bullet(body, false));
            }
            Action::FireShotgun2 => {
                self.sound(body, Sound::Dshtgn);
                self.discharge(seat, 2, 0);
                (0..20).for_each(|_| self.fire_wide_pellet(body));
            }
            Action::FireMissile => {
                self.spend_ammo(seat, 1);
                self.fire_ahead(body, ThingKind::Rocket);
            }
            Action::FirePlasma => {
                self.spend_ammo(seat, 1);
                let variant = self.random.pick(RandomClass::Plasma, &[0, 1]);
                self.flash(seat, variant);
                self.fire_ahead(body, ThingKind::Plasma);
            }
            Action::FireBfg => {
                self.spend_ammo(seat, self.tables.rules.bfg_cells);
                self.fire_ahead(body, ThingKind::BfgShot);
            }
            // A patch gave a weapon a monster's action, which corrupts memory in Doom.
            _ => {}
        }
    }

    pub(super) fn spend_ammo(&mut self, seat: Seat, rounds: i32) {
        let weapon = self.held_weapon(seat);
        match (self.compat.mbf21_weapons, weapon.traits.overrides_attacks) {
            (false, _) => self[seat].spend(weapon.ammo, rounds),
            (true, false) => self.spend_what_is_left(seat, rounds),
            (true, true) => self.spend_what_is_left(seat, weapon.traits.ammo_per_shot),
        }
    }

    /// Shows the muzzle flash that is `variant` rows after the weapon's first, and recoils.
    #[doc(alias = "A_FireSomething")]
    fn flash(&mut self, seat: Seat, variant: i32) {
        let state = self.tables.state_at(self.held_weapon(seat).flash.index() as i32 + variant);
        self.show(seat, Layer::Flash, state.unwrap_or(StateId::NULL));
        self.recoil(self.body_of(seat), self.held_weapon(seat).traits.recoil);
    }

    pub(super) fn recoil(&mut self, body: ThingId, strength: i32) {
        if self.compat.recoil && !self[body].is(ThingFlags::NO_CLIP) {
            let thing = &mut self[body];
            thing.momentum +=
                Vec2::polar(Friction::NORMAL.move_factor * strength, thing.angle + Angle::DEG_180);
        }
    }

    /// What all guns do before their bullets fly.
    fn discharge(&mut self, seat: Seat, rounds: i32, flash_variant: i32) {
        let body = self.body_of(seat);
        self.set_frame(body, FrameId::PlayAtk2);
        self.spend_ammo(seat, rounds);
        self.flash(seat, flash_variant);
        self.scratch.bullet_slope = self.bullet_slope(body);
    }

    #[doc(alias = "P_GunShot")]
    fn fire_bullet(&mut self, body: ThingId, accurate: bool) {
        let damage = 5 * self.random.die(RandomClass::Gunshot, 3);
        let error =
            if accurate { Angle::ZERO } else { self.random.swerve(RandomClass::Misfire, 18) };
        self.shoot(body, self[body].angle + error, BULLET_RANGE, self.scratch.bullet_slope, damage);
    }

    fn fire_wide_pellet(&mut self, body: ThingId) {
        let damage = 5 * self.random.die(RandomClass::SuperShotgun, 3);
        let angle = self[body].angle + self.random.swerve(RandomClass::SuperShotgun, 19);
        let slope = self.scratch.bullet_slope + self.random.offset(RandomClass::SuperShotgun, 5);
        self.shoot(body, angle, BULLET_RANGE, slope, damage);
    }

    /// Strikes at close range, and returns the angle to whatever was aimed at.
    pub(super) fn strike(
        &mut self,
        body: ThingId,
        range: Fixed,
        damage: i32,
        class: RandomClass,
    ) -> Option<Angle> {
        let angle = self[body].angle + self.random.swerve(class, 18);
        let slope =
            self.aim_at_enemies_first(body, angle, range).map_or(Fixed::ZERO, |(_, slope)| slope);

        self.shoot(body, angle, range, slope, damage);
        self.scratch.last_aimed_at.map(|victim| self[body].position.angle_to(self[victim].position))
    }

    fn arms_length(&self, body: ThingId) -> Fixed {
        if self.compat.mbf21_weapons { self.info(body).traits.melee_range } else { MELEE_RANGE }
    }

    #[doc(alias = "A_Punch")]
    fn punch(&mut self, seat: Seat, body: ThingId) {
        let strength = if self[seat].has_power(Power::Berserk) { 10 } else { 1 };
        let damage = 2 * self.random.die(RandomClass::Punch, 10) * strength;
        if let Some(toward_victim) =
            self.strike(body, self.arms_length(body), damage, RandomClass::PunchAngle)
        {
            self.sound(body, Sound::Punch);
            self[body].angle = toward_victim;
        }
    }

    /// The saw bites, jerks its holder from side to side, and pulls them in.
    #[doc(alias = "A_Saw")]
    fn saw(&mut self, body: ThingId) {
        const JERK: Angle = Angle::DEG_90.part(20);
        const SHORT_OF_VICTIM: Angle = Angle::DEG_90.part(21);
        let damage = 2 * self.random.die(RandomClass::Saw, 10);
        // The least bit more than a punch's reach, so that it makes sparks.
        let Some(toward_victim) =
            self.strike(body, self.arms_length(body) + Fixed::EPSILON, damage, RandomClass::Saw)
        else {
            return self.sound(body, Sound::Sawful);
        };
        self.sound(body, Sound::Sawhit);
        let thing = &mut self[body];
        thing.angle = match toward_victim - thing.angle {
            turn if turn >= -JERK => thing.angle - JERK,
            turn if turn > Angle::DEG_180 => toward_victim + SHORT_OF_VICTIM,
            turn if turn > JERK => toward_victim - SHORT_OF_VICTIM,
            _ => thing.angle + JERK,
        };
        thing.flags |= ThingFlags::JUST_ATTACKED;
    }
}
