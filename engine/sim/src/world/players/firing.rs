//! What each weapon does when it goes off.

use ticlock_fixed::{Angle, Fixed};

use super::weapon::Layer;
use crate::tables::{Action, FrameId, Sound, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::combat::{BULLET_RANGE, MELEE_RANGE};
use crate::{Power, Seat, ThingId};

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
                self.sound(body, Sound::Pistol);
                if self[seat].supply(self.held_weapon(seat).ammo) != Some(0) {
                    let frame = self.sprite(seat, layer).frame.unwrap_or(FrameId::Chain1);
                    self.discharge(seat, 1, frame as isize - FrameId::Chain1 as isize);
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
                let variant = self.random.pick(&[0, 1]);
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

    fn spend_ammo(&mut self, seat: Seat, rounds: i32) {
        let ammo = self.held_weapon(seat).ammo;
        self[seat].spend(ammo, rounds);
    }

    /// Shows the muzzle flash that is `variant` rows after the weapon's first.
    fn flash(&mut self, seat: Seat, variant: isize) {
        let row = (self.held_weapon(seat).flash as usize).wrapping_add_signed(variant);
        self.show(seat, Layer::Flash, FrameId::from_number(row).unwrap_or(FrameId::Null));
    }

    /// What all guns do before their bullets fly.
    fn discharge(&mut self, seat: Seat, rounds: i32, flash_variant: isize) {
        let body = self.body_of(seat);
        self.set_frame(body, FrameId::PlayAtk2);
        self.spend_ammo(seat, rounds);
        self.flash(seat, flash_variant);
        (_, self.scratch.bullet_slope) = self.auto_aim(body);
    }

    #[doc(alias = "P_GunShot")]
    fn fire_bullet(&mut self, body: ThingId, accurate: bool) {
        let damage = 5 * self.random.die(3);
        let error = if accurate { Angle::ZERO } else { self.random.swerve(18) };
        self.shoot(body, self[body].angle + error, BULLET_RANGE, self.scratch.bullet_slope, damage);
    }

    fn fire_wide_pellet(&mut self, body: ThingId) {
        let damage = 5 * self.random.die(3);
        let angle = self[body].angle + self.random.swerve(19);
        let slope = self.scratch.bullet_slope + self.random.offset(5);
        self.shoot(body, angle, BULLET_RANGE, slope, damage);
    }

    /// Strikes at close range, and returns the angle to whatever was aimed at.
    fn strike(&mut self, body: ThingId, range: Fixed, strength: i32) -> Option<Angle> {
        let damage = 2 * self.random.die(10) * strength;
        let angle = self[body].angle + self.random.swerve(18);
        let slope = self.aim_slope(body, angle, range);
        self.shoot(body, angle, range, slope, damage);
        self.scratch.last_aimed_at.map(|victim| self[body].position.angle_to(self[victim].position))
    }

    #[doc(alias = "A_Punch")]
    fn punch(&mut self, seat: Seat, body: ThingId) {
        let strength = if self[seat].has_power(Power::Berserk) { 10 } else { 1 };
        if let Some(toward_victim) = self.strike(body, MELEE_RANGE, strength) {
            self.sound(body, Sound::Punch);
            self[body].angle = toward_victim;
        }
    }

    /// The saw bites, jerks its holder from side to side, and pulls them in.
    #[doc(alias = "A_Saw")]
    fn saw(&mut self, body: ThingId) {
        const JERK: Angle = Angle::DEG_90.part(20);
        const SHORT_OF_VICTIM: Angle = Angle::DEG_90.part(21);
        // The least bit more than a punch's reach, so that it makes sparks.
        let Some(toward_victim) = self.strike(body, MELEE_RANGE + Fixed::EPSILON, 1) else {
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
