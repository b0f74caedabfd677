//! Monsters' guns, claws and missiles.

use ticlock_fixed::{Angle, Fixed, Vec2};

use crate::tables::{Action, Sound, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::combat::{BULLET_RANGE, flight_tics};
use crate::world::things::{Height, nobody};
use crate::{RandomClass, Thing, ThingId};

#[doc(alias = "FATSPREAD")]
const MANCUBUS_SPREAD: Angle = Angle::DEG_90.part(8);
#[doc(alias = "SKULLSPEED")]
const CHARGE_SPEED: Fixed = Fixed::from_int(20);
#[doc(alias = "TRACEANGLE")]
const HOMING_TURN: Angle = Angle::from_bits(0x0c00_0000);

/// A close attack: its sound, and a die with a multiplier for its damage.
struct MeleeAttack(Sound, RandomClass, i32, i32);

impl World<'_> {
    pub(super) fn monster_attack(&mut self, id: ThingId, action: Action) {
        use ThingKind::{ArachnotronShot, BaronShot, CacodemonShot, ImpShot, Rocket};
        match action {
            Action::CPosRefire => return self.keep_firing(id, RandomClass::ChaingunnerRefire, 40),
            Action::SpidRefire => return self.keep_firing(id, RandomClass::SpiderRefire, 10),
            Action::FatAttack1 | Action::FatAttack2 | Action::FatAttack3 => {
                return self.fire_pair(id, action);
            }
            Action::FatRaise => {
                self.face_target(id);
                return self.sound(id, Sound::Manatk);
            }
            _ => {}
        }
        let Some(target) = self[id].target else { return };
        match action {
            Action::PosAttack => self.fire_gun(id, Sound::Pistol, RandomClass::Zombieman, 1),
            Action::SPosAttack => self.fire_gun(id, Sound::Shotgn, RandomClass::ShotgunGuy, 3),
            Action::CPosAttack => self.fire_gun(id, Sound::Shotgn, RandomClass::Chaingunner, 1),
            Action::SkullAttack => self.charge(id),
            // Vanilla quirk (A_BruisAttack): it alone does not turn to its target first.
            Action::BruisAttack => self.strike_or_fire(
                id,
                target,
                Some(MeleeAttack(Sound::Claw, RandomClass::Baron, 8, 10)),
                Some(BaronShot),
            ),
            Action::TroopAttack => self.turn_and_attack(
                id,
                Some(MeleeAttack(Sound::Claw, RandomClass::Imp, 8, 3)),
                Some(ImpShot),
            ),
            Action::HeadAttack => self.turn_and_attack(
                id,
                Some(MeleeAttack(Sound::Silence, RandomClass::Cacodemon, 6, 10)),
                Some(CacodemonShot),
            ),
            Action::SargAttack => self.turn_and_attack(
                id,
                Some(MeleeAttack(Sound::Silence, RandomClass::Demon, 10, 4)),
                None,
            ),
            Action::SkelFist => self.turn_and_attack(
                id,
                Some(MeleeAttack(Sound::Skepch, RandomClass::Revenant, 10, 6)),
                None,
            ),
            Action::BspiAttack => self.turn_and_attack(id, None, Some(ArachnotronShot)),
            Action::CyberAttack => self.turn_and_attack(id, None, Some(Rocket)),
            Action::SkelMissile => self.fire_homing_missile(id, target),
            Action::SkelWhoosh => {
                self.face_target(id);
                self.sound(id, Sound::Skeswg);
            }
            // A patch gave a thing a weapon's action, which crashes Doom.
            _ => {}
        }
    }

    /// Turns to the target, roughly if it is hard to see, and returns it.
    #[doc(alias = "A_FaceTarget")]
    pub(in crate::world) fn face_target(&mut self, id: ThingId) -> Option<ThingId> {
        let target = self[id].target?;
        self[id].flags -= ThingFlags::AMBUSH;
        let mut angle = self[id].position.angle_to(self[target].position);
        if self[target].is(ThingFlags::SHADOW) {
            angle += self.random.swerve(RandomClass::FaceTarget, 21);
        }
        self[id].angle = angle;
        Some(target)
    }

    fn fire_gun(&mut self, id: ThingId, sound: Sound, class: RandomClass, bullets: u32) {
        self.sound(id, sound);
        self.face_target(id);
        let ahead = self[id].angle;
        let slope = self.aim_slope(id, ahead, BULLET_RANGE);
        for _ in 0..bullets {
            let angle = ahead + self.random.swerve(class, 20);
            let damage = 3 * self.random.die(class, 5);
            self.shoot(id, angle, BULLET_RANGE, slope, damage);
        }
    }

    /// Stops a burst once the target is dead or hidden, but for a chance in 256 of firing blind.
    fn keep_firing(&mut self, id: ThingId, class: RandomClass, blind_chance: i32) {
        let target = self.face_target(id);
        let at_friend = target.is_some_and(|target| self.are_friends(id, target));
        // MBF quirk: a chaingunner spares a friend only when firing blind, and a spider only when not.
        let (spares_when_blind, spares_in_sight) = match class {
            RandomClass::SpiderRefire => (false, at_friend),
            _ => (at_friend, false),
        };
        let stops = self.would_hit_friend(id)
            || match self.random.byte(class) < blind_chance {
                true => spares_when_blind,
                false => {
                    spares_in_sight
                        || !target
                            .is_some_and(|target| self[target].health > 0 && self.sees(id, target))
                }
            };
        if stops {
            self.set_frame(id, self.info(id).see);
        }
    }

    fn turn_and_attack(
        &mut self,
        id: ThingId,
        melee_attack: Option<MeleeAttack>,
        missile: Option<ThingKind>,
    ) {
        if let Some(target) = self.face_target(id) {
            self.strike_or_fire(id, target, melee_attack, missile);
        }
    }

    fn strike_or_fire(
        &mut self,
        id: ThingId,
        target: ThingId,
        melee_attack: Option<MeleeAttack>,
        missile: Option<ThingKind>,
    ) {
        if let Some(MeleeAttack(sound, class, sides, multiplier)) =
            melee_attack.filter(|_| self.in_melee_range(id, target))
        {
            self.sound(id, sound);
            let damage = self.random.die(class, sides) * multiplier;
            self.damage(target, Some(id), Some(id), damage);
        } else if let Some(missile) = missile {
            self.fire_at(id, target, missile);
        }
    }

    /// One of a mancubus's three volleys: left, right, then both sides.
    fn fire_pair(&mut self, id: ThingId, volley: Action) {
        if self[id].target.is_none() && self.compat.idle_mancubi_hold_fire {
            return;
        }
        let target = self.face_target(id).unwrap_or(nobody());
        let (turn, deflections) = match volley {
            Action::FatAttack1 => (MANCUBUS_SPREAD, [None, Some(MANCUBUS_SPREAD)]),
            Action::FatAttack2 => (-MANCUBUS_SPREAD, [None, Some(-MANCUBUS_SPREAD * 2)]),
            _ => (Angle::ZERO, [Some(-MANCUBUS_SPREAD.part(2)), Some(MANCUBUS_SPREAD.part(2))]),
        };
        self[id].angle += turn;
        for deflection in deflections {
            let shot = self.fire_at(id, target, ThingKind::MancubusShot);
            if let Some(deflection) = deflection {
                self.steer(shot, self[shot].angle + deflection);
            }
        }
    }

    /// Hurls a lost soul at its target.
    #[doc(alias = "A_SkullAttack")]
    pub(super) fn charge(&mut self, id: ThingId) {
        let Some(target) = self.face_target(id) else { return };
        self.sound(id, self.info(id).attack_sound);
        let Thing { position, z, height, .. } = self[target];
        let soul = &mut self[id];
        soul.flags |= ThingFlags::CHARGING;
        soul.momentum = Vec2::polar(CHARGE_SPEED, soul.angle);
        soul.momentum_z =
            (z + (height >> 1) - soul.z) / flight_tics(position - soul.position, CHARGE_SPEED);
    }

    #[doc(alias = "A_SkelMissile")]
    fn fire_homing_missile(&mut self, id: ThingId, target: ThingId) {
        const SHOULDER: Fixed = Fixed::from_int(16);
        self.face_target(id);
        self[id].z += SHOULDER;
        let missile = self.fire_at(id, target, ThingKind::RevenantMissile);
        self[id].z -= SHOULDER;
        let target = self[id].target;
        let missile = &mut self[missile];
        missile.position += missile.momentum;
        missile.tracer = target;
    }

    /// Trails smoke, and bends a revenant's missile toward its victim.
    #[doc(alias = "A_Tracer")]
    pub(super) fn home_in(&mut self, id: ThingId) {
        // Vanilla quirk: this goes by the game's tic, not the level's. Missiles whose frames fall
        // on odd tics never steer.
        if !self.tic.wrapping_sub(self.stale_globals.base_tic).is_multiple_of(4) {
            return;
        }
        let Thing { position, z, momentum, angle, tracer, .. } = self[id];
        self.spawn_puff(position, z);
        let smoke = self.spawn(ThingKind::Smoke, position - momentum, Height::At(z));
        self[smoke].momentum_z = Fixed::ONE;
        self.hurry(smoke, RandomClass::Tracer, 3);

        let Some(victim) = tracer.filter(|&victim| self[victim].health > 0) else { return };
        let offset = self[victim].position - position;
        self.steer(id, turn_toward(angle, offset.angle()));
        let tics = flight_tics(offset, self.info(id).missile_speed());
        let climb = (self[victim].z + Fixed::from_int(40) - z) / tics;
        let nudge = Fixed::ONE / 8;
        let missile = &mut self[id];
        missile.momentum_z += if climb < missile.momentum_z { -nudge } else { nudge };
    }
}

fn turn_toward(from: Angle, to: Angle) -> Angle {
    match to - from {
        turn if turn < HOMING_TURN || turn >= -HOMING_TURN => to,
        turn if turn > Angle::DEG_180 => from - HOMING_TURN,
        _ => from + HOMING_TURN,
    }
}
