//! Launching missiles, and what their explosions do.

use ticlock_fixed::{Angle, BoundingBox, Fixed, Vec2};

use super::AUTO_AIM_RANGE;
use crate::tables::{KindId, Mbf21Flags, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::physics::blockmap::by_rows;
use crate::world::physics::collision::Leap;
use crate::world::things::{Height, nobody};
use crate::{RandomClass, Thing, ThingId};

const LAUNCH_HEIGHT: Fixed = Fixed::from_int(32);
const BFG_RAYS: u32 = 40;

/// The explosion under way. One that a patch sets off inside another takes its place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blast {
    centre: Option<ThingId>,
    attacker: Option<ThingId>,
    damage: i32,
    reach: i32,
}

impl World<'_> {
    /// Fires a monster's missile at `target`.
    #[doc(alias = "P_SpawnMissile")]
    pub(in crate::world) fn fire_at(
        &mut self,
        shooter: ThingId,
        target: ThingId,
        kind: impl Into<KindId>,
    ) -> ThingId {
        let target = self[target];
        self.fire_toward(shooter, &target, kind.into())
    }

    /// The same, at a thing that need not be in the level.
    pub(in crate::world) fn fire_toward(
        &mut self,
        shooter: ThingId,
        target: &Thing,
        kind: KindId,
    ) -> ThingId {
        let missile = self.spawn_missile(shooter, kind);
        let offset = target.position - self[shooter].position;
        let mut angle = offset.angle();
        if target.is(ThingFlags::SHADOW) {
            angle += self.random.swerve(RandomClass::Shadow, 20);
        }
        self.steer(missile, angle);
        let tics = flight_tics(offset, self.info(missile).missile_speed());
        self[missile].momentum_z = (target.z - self[shooter].z) / tics;
        self.release(missile);
        missile
    }

    /// Fires a player's missile at whatever is roughly ahead. Gives it if it is under way.
    #[doc(alias = "P_SpawnPlayerMissile")]
    pub(in crate::world) fn fire_ahead(
        &mut self,
        shooter: ThingId,
        kind: impl Into<KindId>,
    ) -> Option<ThingId> {
        let (angle, slope) = self.auto_aim(shooter);
        let missile = self.spawn_missile(shooter, kind.into());
        self.steer(missile, angle);
        self[missile].momentum_z = self.info(missile).missile_speed() * slope;
        self.release(missile).then_some(missile)
    }

    fn spawn_missile(&mut self, shooter: ThingId, kind: KindId) -> ThingId {
        let Thing { position, z, .. } = self[shooter];
        let missile = self.spawn(kind, position, Height::At(z + LAUNCH_HEIGHT));
        self.sound(missile, self.info(missile).see_sound);
        self[missile].target = Some(shooter);
        missile
    }

    /// Sends a missile along `angle` at its own speed.
    pub(in crate::world) fn steer(&mut self, missile: ThingId, angle: Angle) {
        self[missile].angle = angle;
        self[missile].momentum = Vec2::polar(self.info(missile).missile_speed(), angle);
    }

    /// Moves a new missile half a step, and explodes it if it is in a wall already
    /// (`P_CheckMissileSpawn`). Says whether it is under way.
    #[doc(alias = "P_CheckMissileSpawn")]
    pub(in crate::world) fn release(&mut self, missile: ThingId) -> bool {
        self.hurry(missile, RandomClass::Missile, 3);
        let thing = &mut self[missile];
        thing.position += thing.momentum >> 1;
        thing.z += thing.momentum_z >> 1;
        let is_grenade = self.compat.mbf_things && !self[missile].is(ThingFlags::MISSILE);
        let flies = is_grenade || self.try_move(missile, self[missile].position, Leap::Never);
        if !flies {
            self.explode(missile);
        }
        flies
    }

    #[doc(alias = "P_ExplodeMissile")]
    pub(in crate::world) fn explode(&mut self, missile: ThingId) {
        let info = self.info(missile);
        self[missile].halt();
        self.set_frame(missile, info.death);
        self.hurry(missile, RandomClass::Explode, 3);
        self[missile].flags -= ThingFlags::MISSILE;
        self.sound(missile, info.death_sound);
    }

    /// Hurts what `centre` can see within `reach` units, the nearer the more.
    #[doc(alias = "P_RadiusAttack")]
    pub(in crate::world) fn blast(
        &mut self,
        centre: ThingId,
        attacker: Option<ThingId>,
        damage: i32,
        reach: i32,
    ) {
        self.scratch.blast = Blast { centre: Some(centre), attacker, damage, reach };
        // Vanilla quirk: the margin for wide things overflows to nothing, so some are missed.
        let area = BoundingBox::around(self[centre].position, Fixed::from_int(reach));
        for cell in by_rows(self.cells_under(area)) {
            self.all_things_in(cell, |world, id| {
                world.catch_in_blast(id);
                true
            });
        }
    }

    #[doc(alias = "PIT_RadiusAttack")]
    fn catch_in_blast(&mut self, id: ThingId) {
        let Blast { centre, attacker, damage, reach } = self.scratch.blast;
        let (thing, middle) = (&self[id], centre.unwrap_or(nobody()));
        if !self.can_be_hurt(id) || self.is_blastproof(id, middle, attacker) {
            return;
        }

        let offset = thing.position - self[middle].position;
        let distance = (offset.x.abs().max(offset.y.abs()) - thing.radius).floor().max(0);
        if distance < reach && self.sees(id, middle) {
            let felt = match damage == reach {
                true => damage - distance,
                false => (damage.wrapping_mul(reach - distance) / reach).wrapping_add(1),
            };
            self.damage(id, centre, attacker, felt);
        }
    }

    /// The great bosses shrug off explosions, but not grenades, unless those are a cyberdemon's own.
    fn is_blastproof(&self, id: ThingId, centre: ThingId, attacker: Option<ThingId>) -> bool {
        let group = |id| self.info(id).traits.splash_group;
        let is_cyberdemon = |id: ThingId| self[id].kind == ThingKind::Cyberdemon;
        let is_tough = match self.is_mbf(centre, ThingFlags::BOUNCES) {
            true => is_cyberdemon(id) && attacker.is_some_and(is_cyberdemon),
            false => {
                self[id].has(Mbf21Flags::NORADIUSDMG | Mbf21Flags::BOSS)
                    && !self[centre].has(Mbf21Flags::FORCERADIUSDMG)
            }
        };
        is_tough || group(id).is_some() && group(id) == group(centre)
    }

    /// Fans rays out from whoever fired a BFG ball, the way that the ball flew.
    #[doc(alias = "A_BFGSpray")]
    pub(in crate::world) fn spray_bfg_rays(&mut self, ball: ThingId) {
        for ray in 0..BFG_RAYS {
            let angle =
                self[ball].angle - Angle::DEG_45 + Angle::DEG_90.part(BFG_RAYS) * ray as i32;
            let shooter = self[ball].target;
            let Some((victim, _)) =
                self.aim_at_enemies_first(shooter.unwrap_or(nobody()), angle, AUTO_AIM_RANGE)
            else {
                continue;
            };
            let Thing { position, z, height, .. } = self[victim];
            self.spawn(ThingKind::BfgFlash, position, Height::At(z + (height >> 2)));
            let damage = (0..15).map(|_| self.random.die(RandomClass::Bfg, 8)).sum();
            self.damage(victim, shooter, shooter, damage);
        }
    }
}

/// Roughly how long something takes to cover `offset`, and at least one tic.
pub(in crate::world) fn flight_tics(offset: Vec2, speed: Fixed) -> i32 {
    offset.rough_length().whole_ratio(speed).max(1)
}
