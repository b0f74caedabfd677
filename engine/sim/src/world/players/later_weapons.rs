//! The code pointers that MBF and MBF21 add for weapons.

use ticlock_fixed::{Angle, Fixed, Vec2};

use super::weapon::Layer;
use crate::tables::{AmmoUse, FrameId, FrameTraits, KindId, Mbf21Action, SoundId, Weapon};
use crate::world::World;
use crate::world::things::Height;
use crate::{Power, RandomClass, Seat, SoundSource, Thing};

const OLD_BFG_SPEED: i32 = 25;
/// How far above the feet its shots start, less how far down the screen the weapon is.
const OLD_BFG_HEIGHT: Fixed = Fixed::from_int(62);

impl World<'_> {
    /// The beta release's BFG: a spray of two kinds of bouncing plasma.
    #[doc(alias = "A_FireOldBFG")]
    pub(super) fn fire_old_bfg(&mut self, seat: Seat) {
        let body = self.body_of(seat);
        self.recoil(body, self.tables.weapon(Weapon::PlasmaRifle).traits.recoil / 4);
        self.spend_ammo(seat, 1);
        self[seat].extra_light = 2;
        for kind in KindId::OLD_BFG_SHOTS {
            let Thing { position, z, angle, .. } = self[body];
            let mut stray = |parts| {
                Angle::DEG_90.part(parts) * ((self.random.byte(RandomClass::Bfg) & 127) - 64)
            };
            let (angle, pitch) = (angle + stray(768), Angle::DEG_90 + stray(640));
            let height = z + OLD_BFG_HEIGHT - self[seat].weapon_sprite.offset.y;
            let id = self.spawn(kind, position, Height::At(height));
            let shot = &mut self[id];
            (shot.target, shot.angle) = (Some(body), angle);
            shot.momentum = Vec2::new(angle.cos() * OLD_BFG_SPEED, angle.sin() * OLD_BFG_SPEED);
            shot.momentum_z = pitch.fine().tan_from_south() * OLD_BFG_SPEED;
            self.release(id);
        }
    }

    pub(super) fn weapon_act_as_mbf21(
        &mut self,
        seat: Seat,
        layer: Layer,
        action: Mbf21Action,
        arguments: [i32; FrameTraits::ARGUMENTS],
    ) {
        use Mbf21Action::*;
        let ([first, second, ..], body, weapon) =
            (arguments, self.body_of(seat), self.held_weapon(seat));
        let or_one_shot = |amount| if amount == 0 { weapon.traits.ammo_per_shot } else { amount };
        let jumps = match action {
            WeaponJump => self.random.byte(RandomClass::Mbf21) < second,
            CheckAmmo => self[seat].supply(weapon.ammo).is_some_and(|it| it < or_one_shot(second)),
            RefireTo => (second != 0 || self.check_ammo(seat)) && self.keeps_firing(seat),
            _ => false,
        };
        match action {
            _ if jumps => self.show_numbered(seat, layer, first),
            WeaponProjectile => {
                let Some(kind) = self.tables.kind_at(first) else { return };
                let Some(missile) = self.fire_ahead(body, kind) else { return };
                self.adjust_projectile(body, missile, arguments);
                self[missile].tracer = self.scratch.last_aimed_at;
            }
            WeaponBulletAttack => {
                let slope = self.bullet_slope(body);
                self.fire_volley(body, slope, arguments);
            }
            WeaponMeleeAttack => {
                let [base, sides, berserk_factor, sound, range, ..] = arguments;
                let mut damage = self.random.die(RandomClass::Mbf21, sides).wrapping_mul(base);
                if self[seat].has_power(Power::Berserk) {
                    damage = damage.wrapping_mul(berserk_factor) >> Fixed::FRACTION_BITS;
                }
                if let Some(toward_victim) = self.strike(
                    body,
                    self.melee_range_or_own(body, range),
                    damage,
                    RandomClass::Mbf21,
                ) {
                    self.sound(body, SoundId::at(sound));
                    self[body].angle = toward_victim;
                }
            }
            WeaponSound if second == 0 => self.sound(body, SoundId::at(first)),
            WeaponSound => self.play(SoundId::at(first), SoundSource::Everywhere),
            WeaponAlert => self.make_noise(body, body),
            ConsumeAmmo => self.spend_what_is_left(seat, or_one_shot(first)),
            GunFlashTo => {
                if second == 0 {
                    self.set_frame(body, FrameId::PlayAtk2);
                }
                self.show_numbered(seat, Layer::Flash, first);
            }
            _ => {}
        }
    }

    fn show_numbered(&mut self, seat: Seat, layer: Layer, number: i32) {
        if let Some(state) = self.tables.state_at(number) {
            self.show(seat, layer, state);
        }
    }

    pub(super) fn spend_what_is_left(&mut self, seat: Seat, rounds: i32) {
        if let AmmoUse::Spends(ammo) = self.held_weapon(seat).ammo {
            let supply = &mut self[seat].ammo[ammo as usize];
            *supply = supply.wrapping_sub(rounds).max(0);
        }
    }
}
