//! MBF's code pointers, which read their frame's two spare numbers.

use ticlock_fixed::{Angle, Fixed, Vec2};

use crate::tables::{MbfAction, SoundId, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::monsters::EXPLOSION_DAMAGE;
use crate::world::things::Height;
use crate::{RandomClass, SoundSource, Thing, ThingId};

/// The spacing of the points that a mushroom's fireballs are aimed at.
const MUSHROOM_SPACING: usize = 8;

impl World<'_> {
    #[inline(never)]
    pub(super) fn act_as_mbf(
        &mut self,
        id: ThingId,
        action: MbfAction,
        (first, second): (i32, i32),
    ) {
        let (info, Thing { position, z, target, .. }) = (self.info(id), self[id]);
        let degrees = || Angle::from_bits((((first as u64) << 32) / 360) as u32);
        match action {
            MbfAction::Die => self.destroy(id),
            MbfAction::Stop => self[id].halt(),
            MbfAction::Turn => self[id].angle += degrees(),
            MbfAction::Face => self[id].angle = degrees(),
            MbfAction::Detonate => self.blast(id, target, info.damage, info.damage),
            MbfAction::Mushroom if self.compat.mushrooms_take_arguments => {
                self.mushroom(id, first, second)
            }
            MbfAction::Mushroom => self.mushroom(id, 0, 0),
            MbfAction::PlaySound if second == 0 => self.sound(id, SoundId::at(first)),
            MbfAction::PlaySound => self.play(SoundId::at(first), SoundSource::Everywhere),
            MbfAction::LineEffect => self.run_line_effect(id, first as u16, second as u16),
            MbfAction::RandomJump => {
                if self.random.byte(RandomClass::RandomJump) < second {
                    self.jump(id, first);
                }
            }
            MbfAction::Spawn => {
                let Some(kind) = self.tables.kind_at(first) else { return };
                let child = self.spawn(kind, position, Height::At(z + Fixed::from_int(second)));
                if self.compat.spawn_inherits_side {
                    self.take_side_of(child, id);
                }
            }
            MbfAction::Scratch => {
                if let Some(victim) = self.face_target(id).filter(|&it| self.in_melee_range(id, it))
                {
                    self.sound(id, SoundId::at(second));
                    self.damage(victim, Some(id), Some(id), first);
                }
            }
            MbfAction::BetaSkullAttack => {
                let Some(victim) = target.filter(|&it| self[it].kind != ThingKind::LostSoul) else {
                    return;
                };
                self.sound(id, info.attack_sound);
                self.face_target(id);
                let damage = self.random.die(RandomClass::Charge, 8).wrapping_mul(info.damage);
                self.damage(victim, Some(id), Some(id), damage);
            }
            // It is a weapon's.
            MbfAction::FireOldBfg => {}
        }
    }

    /// Explodes, and throws up fireballs over a square that is as wide as its damage.
    #[doc(alias = "A_Mushroom")]
    fn mushroom(&mut self, id: ThingId, steepness: i32, speed: i32) {
        let or = |given, usual| if given == 0 { usual } else { Fixed::from_bits(given) };
        let (steepness, speed) = (or(steepness, Fixed::from_int(4)), or(speed, Fixed::ONE / 2));
        let size = self.info(id).damage;
        let steps = (size.saturating_neg()..=size).step_by(MUSHROOM_SPACING);
        self.blast(id, self[id].target, EXPLOSION_DAMAGE, EXPLOSION_DAMAGE);
        for (x, y) in steps.clone().flat_map(|x| steps.clone().map(move |y| (x, y))) {
            if self.scratch.fault.is_some() {
                return;
            }
            let distance = Vec2::new(Fixed::from_bits(x), Fixed::from_bits(y)).rough_length();
            let mut aim = self[id];
            aim.position += Vec2::from_ints(x, y);
            aim.z += steepness * distance.to_bits();
            let ball = self.fire_toward(id, &aim, ThingKind::MancubusShot.into());
            let ball = &mut self[ball];
            (ball.momentum, ball.momentum_z) = (ball.momentum * speed, ball.momentum_z * speed);
            ball.flags -= ThingFlags::NO_GRAVITY;
        }
    }
}
