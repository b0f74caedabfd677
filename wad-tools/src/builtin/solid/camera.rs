//! Casts a ray through each pixel, and lights what it meets.

use std::ops::Range;

use super::model::Part;
use super::{Material, Model, Motion, Point, Vector};
use crate::builtin::paint::{Canvas, Ink, noise};

const TO_LIGHT: Vector = Vector([-0.48, -0.42, 0.77]);
/// Surfaces that face this way mirror the light toward the eye.
const GLINT: Vector = Vector([-0.33, -0.62, 0.71]);
/// A pixel is shadowed if a neighbour of another part is this much nearer.
const CREASE: f32 = 0.9;

/// An eye at the origin that looks along Y.
#[derive(Clone, Copy)]
pub struct Camera {
    /// How many pixels one unit covers at a distance of one unit.
    pub focal_length: f32,
    /// How many pixels the picture reaches to each side, and above and below.
    pub reach: (i32, i32),
}

#[derive(Clone, Copy)]
struct Hit {
    distance: f32,
    part: usize,
}

/// A part with the eye expressed in its own space, where it is a unit shape.
struct Target<'a> {
    part: &'a Part,
    eye: Vector,
    /// The directions of the camera's axes.
    axes: Motion,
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
        let (width, height) = (columns.len() as i32, rows.len() as i32);
        let targets = Vec::from_iter(model.parts.iter().map(Target::new));

        let mut hits: Vec<Option<Hit>> = vec![None; (width * height) as usize];
        for (part, (target, [xs, ys])) in targets.iter().zip(bounds).enumerate() {
            for y in ys {
                for x in xs.clone() {
                    let Some(distance) = target.hit(self.ray(x, y)) else { continue };
                    let nearest =
                        &mut hits[((y - rows.start) * width + x - columns.start) as usize];
                    if nearest.is_none_or(|other| distance < other.distance) {
                        *nearest = Some(Hit { distance, part });
                    }
                }
            }
        }

        let hit_at = |x: i32, y: i32| {
            hits[(y.clamp(0, height - 1) * width + x.clamp(0, width - 1)) as usize]
        };
        let canvas = Canvas::from_fn(width, height, |x, y| {
            let hit = hit_at(x, y)?;
            let around = [hit_at(x, y - 1), hit_at(x - 1, y), hit_at(x + 1, y), hit_at(x, y + 1)];
            let ray = self.ray(x + columns.start, y + rows.start);
            let ink = targets[hit.part].shade(ray, hit.distance, hit.exposure(around));
            Some(ink.plus(0.018 * noise::speck(x, y)))
        });
        canvas.with_origin(-columns.start, -rows.start).trimmed()
    }

    /// The pixel that shows a point, counted from straight ahead.
    pub fn project(self, [x, y, z]: Point) -> (i32, i32) {
        let scale = self.focal_length / y.max(0.1);
        ((x * scale) as i32, (-z * scale) as i32)
    }

    fn ray(self, x: i32, y: i32) -> Vector {
        let per_pixel = 1.0 / self.focal_length;
        Vector([(x as f32 + 0.5) * per_pixel, 1.0, -(y as f32 + 0.5) * per_pixel])
    }

    /// The columns and rows that a part may cover.
    fn bounds(self, part: &Part) -> [Range<i32>; 2] {
        let corners: [_; 8] = std::array::from_fn(|corner| {
            let signs = Vector([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            self.project(part.place.apply(part.size.zip(signs, |size, sign| size * sign).0))
        });
        let span = |places: [i32; 8], reach: i32| {
            let (first, last) =
                places.iter().fold((reach, -reach), |(a, b), &at| (a.min(at), b.max(at)));
            (first - 1).max(-reach)..(last + 1).min(reach)
        };
        [span(corners.map(|at| at.0), self.reach.0), span(corners.map(|at| at.1), self.reach.1)]
    }
}

impl Hit {
    /// Darkens outlines and creases, which keeps parts distinct in very few pixels.
    fn exposure(self, around: [Option<Self>; 4]) -> f32 {
        let overhangs =
            |other: &Self| other.part != self.part && other.distance < self.distance - CREASE;
        if around.iter().flatten().any(overhangs) {
            0.62
        } else if around.iter().any(Option::is_none) {
            0.78
        } else {
            1.0
        }
    }
}

impl<'a> Target<'a> {
    fn new(part: &'a Part) -> Self {
        let localise = |vector| part.place.turn_back(vector).zip(part.size, |at, size| at / size);
        let axes = Motion { axes: Motion::NONE.axes.map(localise), ..Motion::NONE };
        Self { part, eye: localise(part.place.origin * -1.0), axes }
    }

    fn hit(&self, ray: Vector) -> Option<f32> {
        self.part.shape.hit(self.eye, self.axes.turn(ray))
    }

    fn shade(&self, ray: Vector, distance: f32, exposure: f32) -> Ink {
        let Part { shape, size, place, material } = self.part;
        let point = self.eye + self.axes.turn(ray) * distance;
        let normal = place.turn(shape.normal(point, *size)).unit();
        let facing = normal.dot(ray).abs();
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
