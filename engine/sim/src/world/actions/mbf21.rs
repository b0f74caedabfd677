//! MBF21's code pointers, which read their frame's arguments.

use ticlock_fixed::{Angle, Fixed, Vec2};

use super::{from_fine_degrees, from_rough_degrees, slope_of};
use crate::tables::{FrameTraits, KindId, Mbf21Action, Mbf21Flags, SoundId, ThingFlags};
use crate::world::World;
use crate::world::combat::BULLET_RANGE;
use crate::world::physics::rotated;
use crate::world::things::Height;
use crate::{RandomClass, ThingId};

type Arguments = [i32; FrameTraits::ARGUMENTS];

/// Far more than any real weapon fires at once.
const MAX_BULLETS: i32 = 10_000;

impl World<'_> {
    #[inline(never)]
    pub(super) fn act_as_mbf21(&mut self, id: ThingId, action: Mbf21Action, arguments: Arguments) {
        use Mbf21Action::*;
        let ([first, second, third, ..], thing) = (arguments, self[id]);
        let flags = |old: i32, new: i32| {
            (ThingFlags::from_bits_retain(old as u32), Mbf21Flags::from_bits_retain(new as u32))
        };
        let is_near = |other: ThingId| {
            (thing.position - self[other].position).rough_length().to_bits() < second
        };
        let jumps = match action {
            JumpIfHealthBelow => thing.health < second,
            JumpIfTargetCloser => thing.target.is_some_and(is_near),
            JumpIfTracerCloser => thing.tracer.is_some_and(is_near),
            JumpIfTargetInSight => {
                thing.target.is_some_and(|it| self.has_in_view(id, it, from_rough_degrees(second)))
            }
            JumpIfTracerInSight => {
                thing.tracer.is_some_and(|it| self.has_in_view(id, it, from_rough_degrees(second)))
            }
            JumpIfFlagsSet => {
                let (old, new) = flags(second, third);
                thing.flags.contains(old) && thing.mbf21_flags.contains(new)
            }
            _ => false,
        };
        let (old, new) = flags(first, second);
        match action {
            _ if jumps => self.jump(id, first),
            SpawnObject => self.spawn_object(id, arguments),
            MonsterProjectile => self.monster_projectile(id, arguments),
            MonsterMeleeAttack => self.monster_melee(id, arguments),
            MonsterBulletAttack if self.face_target(id).is_some() => {
                self.sound(id, self.info(id).attack_sound);
                let slope = self.aim_slope(id, self[id].angle, BULLET_RANGE);
                self.fire_volley(id, slope, arguments);
            }
            RadiusDamage => self.blast(id, thing.target, first, second),
            NoiseAlert => thing.target.into_iter().for_each(|target| self.make_noise(id, target)),
            HealChase => match self.tables.state_at(first) {
                Some(healing) => {
                    self.chase_or_heal(id, self.info(id).radius, healing, SoundId::at(second))
                }
                None => self.chase(id),
            },
            SeekTracer => self.seek(id, from_rough_degrees(first), from_rough_degrees(second)),
            FindTracer if thing.tracer.is_none() => {
                self[id].tracer = self.find_prey(id, from_rough_degrees(first), second)
            }
            ClearTracer => self[id].tracer = None,
            AddFlags => self.set_flags(id, thing.flags | old, thing.mbf21_flags | new),
            RemoveFlags => self.set_flags(id, thing.flags - old, thing.mbf21_flags - new),
            _ => {}
        }
    }

    fn set_flags(&mut self, id: ThingId, flags: ThingFlags, mbf21_flags: Mbf21Flags) {
        let relinks = (flags ^ self[id].flags)
            .intersects(ThingFlags::UNTOUCHABLE | ThingFlags::UNSEEN)
            && !self[id].removed;
        if relinks {
            self.unlink(id);
        }
        (self[id].flags, self[id].mbf21_flags) = (flags, mbf21_flags);
        if relinks && flags.contains(ThingFlags::UNSEEN) {
            self.leave_sectors(id);
        }
        if relinks {
            self.link(id);
        }
    }

    #[doc(alias = "A_SpawnObject")]
    fn spawn_object(&mut self, id: ThingId, [kind, turn, rest @ ..]: Arguments) {
        let Some(kind) = self.tables.kind_at(kind) else { return };
        let ([ahead, left, up, speed, drift, climb], parent) =
            (rest.map(Fixed::from_bits), self[id]);
        let angle = parent.angle + from_fine_degrees(turn);
        let place = parent.position + rotated(Vec2::new(ahead, left), angle);
        let child = self.spawn(kind, place, Height::At(parent.z + up));
        let tables = self.tables;
        let child = &mut self[child];
        (child.angle, child.momentum, child.momentum_z) =
            (angle, rotated(Vec2::new(speed, drift), angle), climb);
        // MBF21 asks what kind of thing each is, so a missile that has exploded still counts.
        let is_thrown =
            |kind: KindId| tables[kind].flags.intersects(ThingFlags::MISSILE | ThingFlags::BOUNCES);
        if is_thrown(kind) {
            (child.target, child.tracer) = match is_thrown(parent.kind_id) {
                true => (parent.target, parent.tracer),
                false => (Some(id), parent.target),
            };
        }
    }

    #[doc(alias = "A_MonsterProjectile")]
    fn monster_projectile(&mut self, id: ThingId, arguments: Arguments) {
        let Some(kind) = self.tables.kind_at(arguments[0]) else { return };
        let Some(target) = self.face_target(id) else { return };
        let missile = self.fire_at(id, target, kind);
        self.adjust_projectile(id, missile, arguments);
        self[missile].tracer = self[id].target;
    }

    /// Turns, pitches and shifts a missile that has just been fired.
    pub(in crate::world) fn adjust_projectile(
        &mut self,
        shooter: ThingId,
        missile: ThingId,
        [_, turn, pitch, right, up, ..]: Arguments,
    ) {
        self.steer(missile, self[missile].angle + from_fine_degrees(turn));
        let pitch = from_rough_degrees(pitch.wrapping_abs()) * pitch.signum();
        let climb = self.info(missile).missile_speed() * slope_of(pitch);
        let aside = Vec2::polar(Fixed::from_bits(right), self[shooter].angle - Angle::DEG_90);
        let missile = &mut self[missile];
        missile.momentum_z += climb;
        missile.position += aside;
        missile.z += Fixed::from_bits(up);
    }

    #[doc(alias("A_MonsterBulletAttack", "A_WeaponBulletAttack"))]
    pub(in crate::world) fn fire_volley(
        &mut self,
        id: ThingId,
        slope: Fixed,
        [across, up, bullets, base, sides, ..]: Arguments,
    ) {
        for _ in 0..bullets.min(MAX_BULLETS) {
            let damage = self.random.die(RandomClass::Mbf21, sides).wrapping_mul(base);
            let angle = self[id].angle + self.scatter(across);
            let slope = slope + slope_of(self.scatter(up));
            self.shoot(id, angle, BULLET_RANGE, slope, damage);
        }
    }

    #[doc(alias = "A_MonsterMeleeAttack")]
    fn monster_melee(&mut self, id: ThingId, [base, sides, sound, range, ..]: Arguments) {
        let range = self.melee_range_or_own(id, range);
        if let Some(victim) = self.face_target(id).filter(|&it| self.in_reach(id, it, range)) {
            self.sound(id, SoundId::at(sound));
            let damage = self.random.die(RandomClass::Mbf21, sides).wrapping_mul(base);
            self.damage(victim, Some(id), Some(id), damage);
        }
    }

    pub(in crate::world) fn melee_range_or_own(&self, id: ThingId, given: i32) -> Fixed {
        if given == 0 { self.info(id).traits.melee_range } else { Fixed::from_bits(given) }
    }
}
