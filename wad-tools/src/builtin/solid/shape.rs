//! Where rays meet the basic shapes. Each shape reaches from -1 to 1 on every axis.

use super::Vector;

#[derive(Clone, Copy)]
pub enum Shape {
    Block,
    Ball,
    /// A cylinder along Y.
    Rod,
}

/// How far along a ray it enters and leaves something.
type Span = (f32, f32);

impl Shape {
    /// How many lengths of `ray` lie between `eye` and the surface; infinity for a miss.
    ///
    /// Once inlined for one shape it has no branches, so a row of rays is cast several at a time.
    #[inline(always)]
    pub fn hit(self, eye: Vector, ray: Vector) -> f32 {
        let slab = |axis: usize| slab(eye.0[axis], ray.0[axis]);
        let (enter, leave) = match self {
            Self::Block => overlap(overlap(slab(0), slab(1)), slab(2)),
            Self::Ball => round(eye, ray),
            Self::Rod => overlap(round(across(eye), across(ray)), slab(1)),
        };
        if (0.0 < enter) & (enter < leave) { enter } else { f32::INFINITY }
    }

    /// Which way the surface faces at `point` once the shape is stretched to `size`. Edges are
    /// shaded as if chamfered, so that they catch the light.
    #[inline]
    pub fn normal(self, point: Vector, size: Vector) -> Vector {
        const SHARPNESS: f32 = 2.2;
        let faces = point.zip(size, |at, size| {
            (1.0 - (1.0 - at.abs()) * size * SHARPNESS).max(0.0).copysign(at)
        });
        let curve = point.zip(size, |at, size| at / size);
        match self {
            Self::Block => faces,
            Self::Ball => curve,
            Self::Rod => {
                let from_rim = (1.0 - across(point).length()) * size.0[0];
                let side = (1.0 - from_rim * SHARPNESS).max(0.0) * size.0[0];
                across(curve) * side + Vector([0.0, faces.0[1], 0.0])
            }
        }
    }
}

fn across(Vector([x, _, z]): Vector) -> Vector {
    Vector([x, 0.0, z])
}

fn slab(eye: f32, ray: f32) -> Span {
    // Never dividing by zero keeps out NaN, whose bits differ between processors.
    let per_unit = 1.0 / if ray == 0.0 { 1e-12 } else { ray };
    let middle = -eye * per_unit;
    (middle - per_unit.abs(), middle + per_unit.abs())
}

/// The span is empty for a miss.
#[inline(always)]
fn round(eye: Vector, ray: Vector) -> Span {
    let per_square = 1.0 / (ray.dot(ray) + 1e-12);
    let middle = -eye.dot(ray) * per_square;
    let nearest = eye + ray * middle;
    let half = ((1.0 - nearest.dot(nearest)).max(0.0) * per_square).sqrt();
    (middle - half, middle + half)
}

fn overlap(a: Span, b: Span) -> Span {
    (if a.0 > b.0 { a.0 } else { b.0 }, if a.1 < b.1 { a.1 } else { b.1 })
}
