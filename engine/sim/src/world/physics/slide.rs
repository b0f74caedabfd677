//! Letting a blocked player glide along the wall.

use ticlock_fixed::{Angle, Facing, Fixed, Ray, Vec2};
use ticlock_wad_tools::map::LineId;

use super::MAX_STEP;
use super::trace::{Obstacle, TraceTargets};
use crate::world::World;
use crate::{Thing, ThingId};

/// The share of a move by which a player stops short of the wall.
const CLEARANCE: Fixed = Fixed::from_bits(0x800);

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
            let along = along_wall(momentum * rest, &self.geometry[line].ray, position);
            self[id].momentum = along;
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
        self.try_move(id, self[id].position + step)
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
fn along_wall(step: Vec2, wall: &Ray, position: Vec2) -> Vec2 {
    if wall.delta.x.is_zero() {
        return Vec2::new(Fixed::ZERO, step.y);
    }
    if wall.delta.y.is_zero() {
        return Vec2::new(step.x, Fixed::ZERO);
    }
    let mut wall_angle = wall.delta.angle();
    if wall.wall_side(position) == Facing::Back {
        wall_angle += Angle::DEG_180;
    }
    let mut incidence = step.angle() - wall_angle;
    if incidence > Angle::DEG_180 {
        incidence += Angle::DEG_180;
    }
    Vec2::polar(step.rough_length() * incidence.cos(), wall_angle)
}
