//! Letting a blocked player glide along the wall.

use ticlock_fixed::{Angle, Facing, Fixed, Ray, Vec2};
use ticlock_wad_tools::map::LineId;

use super::MAX_STEP;
use super::collision::Leap;
use super::trace::{Obstacle, TraceTargets};
use crate::tables::Sound;
use crate::world::World;
use crate::{Thing, ThingId};

/// The share of a move by which a player stops short of the wall.
const CLEARANCE: Fixed = Fixed::from_bits(0x800);
const NUDGE: Angle = Angle::from_bits(10);
/// From MBF on, a slower skid does not bounce.
const SKID_SPEED: Fixed = Fixed::from_int(4);

impl World<'_> {
    /// Goes up to the wall, and spends the rest of the move along it.
    #[doc(alias = "P_SlideMove")]
    pub(super) fn slide(&mut self, id: ThingId) {
        for _wall in 0..2 {
            let Some((fraction, line)) = self.first_wall_ahead(id) else { break };
            let approach = fraction - CLEARANCE;
            if approach.is_positive() && !self.try_step(id, self[id].momentum * approach) {
                break;
            }
            let rest = (Fixed::ONE - fraction).min(Fixed::ONE);
            if !rest.is_positive() {
                return;
            }
            let Thing { position, momentum, .. } = self[id];
            let (step, wall) = (momentum * rest, &self.geometry[line].ray);
            let nudge = if self.compat.slides_are_nudged { NUDGE } else { Angle::ZERO };
            let rebound =
                self.skids(id, step).then(|| off_wall(step, wall, position, nudge)).flatten();
            if rebound.is_some() {
                self.sound(id, Sound::Oof);
            }
            let along = rebound.unwrap_or_else(|| along_wall(step, wall, position, nudge));
            self[id].momentum = along;
            if let Some(seat) = self.owner(id) {
                let lesser =
                    |own: Fixed, left: Fixed| if own.abs() > left.abs() { left } else { own };
                let effort = &mut self[seat].effort;
                *effort = Vec2::new(lesser(effort.x, along.x), lesser(effort.y, along.y));
            }
            if self.try_step(id, along) {
                return;
            }
        }
        // With no wall to follow, try each axis alone.
        if !self.try_step(id, Vec2::new(Fixed::ZERO, self[id].momentum.y)) {
            self.try_step(id, Vec2::new(self[id].momentum.x, Fixed::ZERO));
        }
    }

    pub(in crate::world) fn try_step(&mut self, id: ThingId, step: Vec2) -> bool {
        self.try_move(id, self[id].position + step, Leap::Any)
    }

    /// Whether a player meets a wall on ice, and so may bounce off it.
    fn skids(&self, id: ThingId, step: Vec2) -> bool {
        let is_hard_enough = match self.compat.friction_on_demand {
            true => step.rough_length() > SKID_SPEED && self[id].z <= self[id].floor_z,
            false => self.stale_globals.on_ground,
        };
        is_hard_enough && self.friction_under(id).is_icy()
    }

    /// The nearest line that stops one of the thing's three leading corners.
    fn first_wall_ahead(&mut self, id: ThingId) -> Option<(Fixed, LineId)> {
        let Thing { position, momentum, radius, .. } = self[id];
        let ahead = |speed: Fixed| if speed.is_positive() { radius } else { -radius };
        let (x, y) = (ahead(momentum.x), ahead(momentum.y));
        let walls = [(x, y), (-x, y), (x, -y)].map(|(x, y)| {
            let corner = position + Vec2::new(x, y);
            self.trace(corner, corner + momentum, TraceTargets::Lines, |world, _, met| {
                match met.obstacle {
                    Obstacle::Line(line) if world.stops_slide(id, line) => {
                        Some((met.fraction, line))
                    }
                    _ => None,
                }
            })
        });
        walls.into_iter().flatten().min_by_key(|&(fraction, _)| fraction)
    }

    #[doc(alias = "PTR_SlideTraverse")]
    fn stops_slide(&mut self, id: ThingId, line: LineId) -> bool {
        let line = &self.geometry[line];
        let Thing { position, z, height, .. } = self[id];
        if !line.is_two_sided() {
            return line.ray.wall_side(position) == Facing::Front;
        }
        let opening = self.opening(line);
        opening.height < height || opening.top - z < height || opening.bottom - z > MAX_STEP
    }
}

/// The part of `step` that runs along `wall`, roughly.
#[doc(alias = "P_HitSlideLine")]
fn along_wall(step: Vec2, wall: &Ray, position: Vec2, nudge: Angle) -> Vec2 {
    if wall.delta.x.is_zero() {
        return Vec2::new(Fixed::ZERO, step.y);
    }
    if wall.delta.y.is_zero() {
        return Vec2::new(step.x, Fixed::ZERO);
    }
    let wall_angle = angle_seen_from(wall, position);
    let mut incidence = step.angle() + nudge - wall_angle;

    if incidence > Angle::DEG_180 {
        incidence += Angle::DEG_180;
    }
    Vec2::polar(step.rough_length() * incidence.cos(), wall_angle)
}

/// Half of `step`, reflected, if it meets `wall` at more than 45 degrees.
fn off_wall(step: Vec2, wall: &Ray, position: Vec2, nudge: Angle) -> Option<Vec2> {
    let Vec2 { x, y } = step;
    if wall.delta.x.is_zero() {
        return (x.abs() > y.abs()).then(|| Vec2::new(-x / 2, y / 2));
    }
    if wall.delta.y.is_zero() {
        return (y.abs() > x.abs()).then(|| Vec2::new(x / 2, -y / 2));
    }
    let wall_angle = angle_seen_from(wall, position);
    let incidence = step.angle() + nudge - wall_angle;
    (incidence > Angle::DEG_45 && incidence < Angle::DEG_90 + Angle::DEG_45)
        .then(|| Vec2::polar(step.rough_length() / 2, wall_angle - incidence))
}

fn angle_seen_from(wall: &Ray, position: Vec2) -> Angle {
    match wall.wall_side(position) {
        Facing::Front => wall.delta.angle(),
        Facing::Back => wall.delta.angle() + Angle::DEG_180,
    }
}
