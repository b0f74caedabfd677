//! Casts a ray through each pixel, and lights what it meets.

use std::ops::Range;

use super::depth_buffer::{DepthBuffer, Hit};
use super::model::Part;
use super::shape::Shape;
use super::{Material, Model, Motion, Point, Vector};
use crate::builtin::paint::{Canvas, Ink, noise};

const TO_LIGHT: Vector = Vector([-0.48, -0.42, 0.77]);
/// Surfaces that face this way mirror the light toward the eye.
const GLINT: Vector = Vector([-0.33, -0.62, 0.71]);

/// An eye at the origin that looks along Y.
#[derive(Clone, Copy)]
pub struct Camera {
    /// How many pixels one unit covers at a distance of one unit.
    pub focal_length: f32,
    /// How many pixels the picture reaches to each side, and above and below.
    pub reach: (i32, i32),
}

/// A part with the eye expressed in its own space, where it is a unit shape.
struct Target<'a> {
    part: &'a Part,
    eye: Vector,
    /// The ray through the middle pixel, and how it changes from one pixel to the next.
    ahead: Vector,
    right: Vector,
    down: Vector,
}

impl Camera {
    /// Pictures a model at a pixel to the unit, from a little above. The origins coincide.
    pub fn portrait(model: Model) -> Canvas {
        const DISTANCE: f32 = 600.0;
        let camera = Self { focal_length: DISTANCE, reach: (200, 200) };
        camera.shoot(&model.moved(Motion::NONE.pitch(10.0).shift([0.0, DISTANCE, 0.0])))
    }

    /// The picture's origin is straight ahead.
    pub fn shoot(self, model: &Model) -> Canvas {
        let bounds = Vec::from_iter(model.parts.iter().map(|part| self.bounds(part)));
        let [columns, rows] = [0, 1].map(|axis| {
            let start = bounds.iter().map(|ranges| ranges[axis].start).min().unwrap_or(0);
            start..bounds.iter().map(|ranges| ranges[axis].end).max().unwrap_or(0)
        });
        let targets = Vec::from_iter(model.parts.iter().map(|part| Target::new(part, self)));
        let mut depth_buffer = DepthBuffer::new(columns.clone(), rows.clone());
        for (number, (target, [xs, ys])) in (0..).zip(targets.iter().zip(bounds)) {
            let cast = |shape: Shape, x, y| shape.hit(target.eye, target.ray(x, y));
            // A loop for each shape, so that none of them has to choose at every pixel.
            match target.part.shape {
                Shape::Block => {
                    depth_buffer.expose(number, xs, ys, |x, y| cast(Shape::Block, x, y))
                }
                Shape::Ball => depth_buffer.expose(number, xs, ys, |x, y| cast(Shape::Ball, x, y)),
                Shape::Rod => depth_buffer.expose(number, xs, ys, |x, y| cast(Shape::Rod, x, y)),
            }
        }

        let canvas = Canvas::from_fn(columns.len() as i32, rows.len() as i32, |x, y| {
            let (x, y) = (x + columns.start, y + rows.start);
            let hit = depth_buffer.hit(x, y)?;
            Some(targets[hit.part].shade(x, y, &hit).plus(0.018 * noise::speck(x, y)))
        });
        canvas.with_origin(-columns.start, -rows.start).trimmed()
    }

    /// The pixel that shows a point, counted from straight ahead.
    pub fn project(self, [x, y, z]: Point) -> (i32, i32) {
        let scale = self.focal_length / y.max(0.1);
        ((x * scale) as i32, (-z * scale) as i32)
    }

    /// The columns and rows that a part may cover.
    fn bounds(self, part: &Part) -> [Range<i32>; 2] {
        let [a, b, c] = [0, 1, 2].map(|axis| part.place.axes[axis] * part.size.0[axis]);
        let (across, down) = self.reach;
        let (mut left, mut right, mut top, mut bottom) = (across, -across, down, -down);
        for diagonal in [a + b + c, a + b - c, a - b + c, a - b - c] {
            for corner in [part.place.origin + diagonal, part.place.origin - diagonal] {
                let (x, y) = self.project(corner.0);
                (left, right) = (left.min(x - 1), right.max(x + 1));
                (top, bottom) = (top.min(y - 1), bottom.max(y + 1));
            }
        }
        [left.max(-across)..right.min(across), top.max(-down)..bottom.min(down)]
    }
}

impl<'a> Target<'a> {
    fn new(part: &'a Part, camera: Camera) -> Self {
        let localise = |vector| part.place.turn_back(vector).zip(part.size, |at, size| at / size);
        let per_pixel = 1.0 / camera.focal_length;
        Self {
            part,
            eye: localise(part.place.origin * -1.0),
            ahead: localise(Vector([per_pixel / 2.0, 1.0, -per_pixel / 2.0])),
            right: localise(Vector([per_pixel, 0.0, 0.0])),
            down: localise(Vector([0.0, 0.0, -per_pixel])),
        }
    }

    #[inline(always)]
    fn ray(&self, x: i32, y: i32) -> Vector {
        self.ahead + self.down * y as f32 + self.right * x as f32
    }

    fn shade(&self, x: i32, y: i32, &Hit { distance, exposure, .. }: &Hit) -> Ink {
        let Part { shape, size, place, material } = self.part;
        let point = self.eye + self.ray(x, y) * distance;
        let normal = place.turn(shape.normal(point, *size)).unit();
        let facing = normal.0[1].abs();
        let lit = 0.5 + 0.22 * facing + 0.5 * normal.dot(TO_LIGHT).max(-0.3);
        match *material {
            Material::Matte(ink) => ink.times(lit * exposure),
            Material::Shiny(ink) => {
                let glint = (0..4).fold(normal.dot(GLINT).max(0.0), |power, _| power * power);
                ink.times(lit).plus(0.34 * glint).times(exposure)
            }
            Material::Glowing(ink) => ink.times(0.68 + 0.38 * facing * facing),
        }
    }
}
