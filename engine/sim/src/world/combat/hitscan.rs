//! Aiming, and attacks that arrive at once.

use ticlock_fixed::{Angle, Fixed, Ray, Vec2};
use ticlock_wad_tools::map::LineId;

use super::{AUTO_AIM_RANGE, MELEE_RANGE};
use crate::tables::{FrameId, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::physics::trace::{Obstacle, TraceTargets};
use crate::world::things::Height;
use crate::{LineShape, RandomClass, Thing, ThingId};

/// The slope to the top of the original screen, which is as far up or down as one can aim.
const MAX_AIM_SLOPE: Fixed = Fixed::from_bits(100 * 0x1_0000 / 160);
/// How far to each side a player's aim also looks.
const AUTO_AIM_SWING: Angle = Angle::from_bits(1 << 26);

/// Where an attack starts, and how far it goes.
#[derive(Clone, Copy)]
struct Muzzle {
    shooter: ThingId,
    z: Fixed,
    range: Fixed,
}

/// The slopes from a muzzle to the bottom and the top of something.
#[derive(Clone, Copy)]
struct Slopes {
    bottom: Fixed,
    top: Fixed,
}

impl Muzzle {
    fn slope_to(&self, z: Fixed, fraction: Fixed) -> Fixed {
        (z - self.z) / (self.range * fraction)
    }

    /// The point on a shot that is `short` units before `fraction` of its way.
    fn impact(&self, path: &Ray, slope: Fixed, fraction: Fixed, short: i32) -> (Vec2, Fixed) {
        let fraction = fraction - Fixed::from_int(short) / self.range;
        (path.at(fraction), self.z + slope * (fraction * self.range))
    }
}

impl World<'_> {
    /// The first thing that can be shot at along `angle`, and the slope to the middle of what
    /// shows of it.
    #[doc(alias("P_AimLineAttack", "PTR_AimTraverse"))]
    pub(in crate::world) fn aim(
        &mut self,
        shooter: ThingId,
        angle: Angle,
        range: Fixed,
    ) -> Option<(ThingId, Fixed)> {
        self.aim_past(shooter, angle, range, false)
    }

    /// The same, but one on the players' side first looks past its friends.
    pub(in crate::world) fn aim_at_enemies_first(
        &mut self,
        shooter: ThingId,
        angle: Angle,
        range: Fixed,
    ) -> Option<(ThingId, Fixed)> {
        self.aiming_passes().iter().find_map(|&spares| self.aim_past(shooter, angle, range, spares))
    }

    /// For each try at aiming, whether it spares friends.
    fn aiming_passes(&self) -> &'static [bool] {
        if self.compat.mbf_things { &[true, false] } else { &[false] }
    }

    fn aim_past(
        &mut self,
        shooter: ThingId,
        angle: Angle,
        range: Fixed,
        spares_friends: bool,
    ) -> Option<(ThingId, Fixed)> {
        let (muzzle, from, to) = self.level_at(shooter, angle, range);
        let mut window = Slopes { bottom: -MAX_AIM_SLOPE, top: MAX_AIM_SLOPE };
        let found = self.trace(from, to, TraceTargets::LinesAndThings, |world, _, met| {
            match met.obstacle {
                Obstacle::Line(line) => {
                    let line = &world.geometry[line];
                    let Some(gap) = world.slopes_through(&muzzle, line, met.fraction) else {
                        return Some(None);
                    };
                    window = Slopes {
                        bottom: window.bottom.max(gap.bottom),
                        top: window.top.min(gap.top),
                    };
                    let shut =
                        world.stale_globals.opening.bottom >= world.stale_globals.opening.top;
                    (shut || window.top <= window.bottom).then_some(None)
                }
                Obstacle::Thing(thing)
                    if spares_friends
                        && world.are_friends(shooter, thing)
                        && world[thing].player.is_none() =>
                {
                    None
                }
                Obstacle::Thing(thing) => {
                    let body = world.slopes_to(&muzzle, thing, met.fraction)?;
                    let middle = (body.top.min(window.top) + body.bottom.max(window.bottom)) / 2;
                    (body.top >= window.bottom && body.bottom <= window.top)
                        .then_some(Some((thing, middle)))
                }
            }
        });
        self.scratch.last_aimed_at = found.flatten().map(|(thing, _)| thing);
        found.flatten()
    }

    /// The slope to whatever `aim` finds, or level.
    pub(in crate::world) fn aim_slope(
        &mut self,
        shooter: ThingId,
        angle: Angle,
        range: Fixed,
    ) -> Fixed {
        self.aim(shooter, angle, range).map_or(Fixed::ZERO, |(_, slope)| slope)
    }

    /// Aims straight ahead, then a little left, then a little right. Gives the angle and slope
    /// that found something, or else straight and level.
    pub(in crate::world) fn auto_aim(&mut self, shooter: ThingId) -> (Angle, Fixed) {
        let ahead = self[shooter].angle;
        let found =
            self.aiming_passes().iter().find_map(|&spares| self.aim_around(shooter, ahead, spares));
        found.unwrap_or((ahead, Fixed::ZERO))
    }

    /// The same for bullets. MBF quirk: its second pass starts where the first ended, to the right.
    #[doc(alias = "P_BulletSlope")]
    pub(in crate::world) fn bullet_slope(&mut self, shooter: ThingId) -> Fixed {
        let ahead = self[shooter].angle;
        let mut passes = self.aiming_passes().iter().zip([ahead, ahead - AUTO_AIM_SWING]);
        let found = passes.find_map(|(&spares, middle)| self.aim_around(shooter, middle, spares));
        found.map_or(Fixed::ZERO, |(_, slope)| slope)
    }

    fn aim_around(
        &mut self,
        shooter: ThingId,
        middle: Angle,
        spares: bool,
    ) -> Option<(Angle, Fixed)> {
        [middle, middle + AUTO_AIM_SWING, middle - AUTO_AIM_SWING].into_iter().find_map(|angle| {
            Some((angle, self.aim_past(shooter, angle, AUTO_AIM_RANGE, spares)?.1))
        })
    }

    /// Fires one bullet, or throws one punch.
    #[doc(alias("P_LineAttack", "PTR_ShootTraverse"))]
    pub(in crate::world) fn shoot(
        &mut self,
        shooter: ThingId,
        angle: Angle,
        range: Fixed,
        slope: Fixed,
        damage: i32,
    ) {
        let (muzzle, from, to) = self.level_at(shooter, angle, range);
        self.trace(from, to, TraceTargets::LinesAndThings, |world, path, met| match met.obstacle {
            Obstacle::Line(line) => {
                world.shoot_line(line, shooter);
                let gap = world.slopes_through(&muzzle, &world.geometry[line], met.fraction);
                let passes = gap.is_some_and(|gap| (gap.bottom..=gap.top).contains(&slope));
                (!passes)
                    .then(|| world.strike_wall(line, muzzle.impact(path, slope, met.fraction, 4)))
            }
            Obstacle::Thing(thing) => {
                let body = world.slopes_to(&muzzle, thing, met.fraction)?;
                (body.bottom..=body.top).contains(&slope).then(|| {
                    world.mark_wound(thing, muzzle.impact(path, slope, met.fraction, 10), damage);
                    if damage != 0 {
                        world.damage(thing, Some(shooter), Some(shooter), damage);
                    }
                })
            }
        });
    }

    fn level_at(&mut self, shooter: ThingId, angle: Angle, range: Fixed) -> (Muzzle, Vec2, Vec2) {
        self.stale_globals.attack_range = range;
        let Thing { position, z, height, .. } = self[shooter];
        let muzzle = Muzzle { shooter, z: z + (height >> 1) + Fixed::from_int(8), range };
        let reach = Vec2::new(angle.cos() * range.floor(), angle.sin() * range.floor());
        (muzzle, position, position + reach)
    }

    /// The slopes between which a shot clears a line's steps; `None` if it is a solid wall.
    fn slopes_through(
        &mut self,
        muzzle: &Muzzle,
        line: &LineShape,
        fraction: Fixed,
    ) -> Option<Slopes> {
        if !line.is_two_sided() {
            return None;
        }
        let opening = self.opening(line);
        let (front, back) = (&self[line.front], line.back.map(|back| &self[back]));
        let mut gap = Slopes { bottom: Fixed::MIN, top: Fixed::MAX };
        if back.is_none_or(|back| back.floor != front.floor) {
            gap.bottom = muzzle.slope_to(opening.bottom, fraction);
        }
        if back.is_none_or(|back| back.ceiling != front.ceiling) {
            gap.top = muzzle.slope_to(opening.top, fraction);
        }
        Some(gap)
    }

    /// The slopes to a thing's feet and head; `None` if shots pass through it.
    fn slopes_to(&self, muzzle: &Muzzle, id: ThingId, fraction: Fixed) -> Option<Slopes> {
        let thing = &self[id];
        (id != muzzle.shooter && thing.is(ThingFlags::SHOOTABLE)).then(|| Slopes {
            bottom: muzzle.slope_to(thing.z, fraction),
            top: muzzle.slope_to(thing.top(), fraction),
        })
    }

    fn strike_wall(&mut self, line: LineId, (position, z): (Vec2, Fixed)) {
        let LineShape { front, back, .. } = self.geometry[line];
        let swallows = |back| {
            self.has_sky(back) && (!self.compat.sky_walls_stop_shots || z > self[back].ceiling)
        };
        let is_sky = self.has_sky(front) && (z > self[front].ceiling || back.is_some_and(swallows));
        if !is_sky {
            self.spawn_puff(position, z);
        }
    }

    fn mark_wound(&mut self, victim: ThingId, (position, z): (Vec2, Fixed), damage: i32) {
        if self[victim].is(ThingFlags::NO_BLOOD) {
            return self.spawn_puff(position, z);
        }
        self.spawn_blood(position, z, damage);
    }

    #[doc(alias = "P_SpawnBlood")]
    pub(in crate::world) fn spawn_blood(&mut self, position: Vec2, z: Fixed, damage: i32) {
        let blood = self.spawn_spatter(ThingKind::Blood, RandomClass::Blood, position, z, 2);
        match damage {
            ..9 => self.set_frame(blood, FrameId::Blood3),
            9..=12 => self.set_frame(blood, FrameId::Blood2),
            _ => {}
        }
    }

    #[doc(alias = "P_SpawnPuff")]
    pub(in crate::world) fn spawn_puff(&mut self, position: Vec2, z: Fixed) {
        let puff = self.spawn_spatter(ThingKind::Puff, RandomClass::Puff, position, z, 1);
        // A punch makes no spark. Vanilla quirk: nor, after a punch, does a revenant's missile.
        if self.stale_globals.attack_range == MELEE_RANGE {
            self.set_frame(puff, FrameId::Puff3);
        }
    }

    fn spawn_spatter(
        &mut self,
        kind: ThingKind,
        class: RandomClass,
        position: Vec2,
        z: Fixed,
        rise: i32,
    ) -> ThingId {
        let z = z + self.random.offset(class, 10);
        let id = self.spawn(kind, position, Height::At(z));
        self[id].momentum_z = Fixed::from_int(rise);
        self.hurry(id, class, 3);
        id
    }
}
