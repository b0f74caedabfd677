//! Vectors and rigid motions.

use std::ops::{Add, Mul, Sub};

use crate::builtin::paint::sin_cos;

/// A position as models write it.
pub type Point = [f32; 3];

#[derive(Clone, Copy)]
pub struct Vector(pub Point);

impl Vector {
    pub fn dot(self, other: Self) -> f32 {
        let [x, y, z] = self.zip(other, Mul::mul).0;
        x + y + z
    }

    pub fn cross(self, other: Self) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (self.0, other.0);
        Self([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx])
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.length())
    }

    /// Combines each coordinate with its counterpart.
    pub fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        let ([ax, ay, az], [bx, by, bz]) = (self.0, other.0);
        Self([combine(ax, bx), combine(ay, by), combine(az, bz)])
    }
}

impl Add for Vector {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        self.zip(other, Add::add)
    }
}

impl Sub for Vector {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.zip(other, Sub::sub)
    }
}

impl Mul<f32> for Vector {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        self.zip(Self([factor; 3]), Mul::mul)
    }
}

/// A turn followed by a shift. Its builder methods each add a step at the end.
#[derive(Clone, Copy)]
pub struct Motion {
    pub axes: [Vector; 3],
    pub origin: Vector,
}

impl Motion {
    pub const NONE: Self = Self {
        axes: [Vector([1.0, 0.0, 0.0]), Vector([0.0, 1.0, 0.0]), Vector([0.0, 0.0, 1.0])],
        origin: Vector([0.0; 3]),
    };

    pub fn to(place: Point) -> Self {
        Self::NONE.shift(place)
    }

    /// Moves the origin to midway between two points, with Y running from one to the other.
    pub fn between(from: Point, to: Point) -> Self {
        let [right, _, up] = Self::NONE.axes;
        let forward = (Vector(to) - Vector(from)).unit();
        let sideways = forward.dot(right).abs() > 0.9;
        let top = if sideways { up } else { right.cross(forward).unit() };
        let side = forward.cross(top).unit();
        Self {
            axes: [side, forward, side.cross(forward)],
            origin: (Vector(from) + Vector(to)) * 0.5,
        }
    }

    pub fn shift(self, by: Point) -> Self {
        Self { origin: self.origin + Vector(by), ..self }
    }

    /// Turns the nose to the left.
    pub fn yaw(self, degrees: f32) -> Self {
        self.spin(0, 1, degrees)
    }

    /// Raises the nose.
    pub fn pitch(self, degrees: f32) -> Self {
        self.spin(1, 2, degrees)
    }

    /// Leans the top to the right.
    pub fn roll(self, degrees: f32) -> Self {
        self.spin(2, 0, degrees)
    }

    pub fn then(self, next: Self) -> Self {
        Self {
            axes: self.axes.map(|axis| next.turn(axis)),
            origin: Vector(next.apply(self.origin.0)),
        }
    }

    pub fn apply(&self, point: Point) -> Point {
        (self.turn(Vector(point)) + self.origin).0
    }

    pub fn turn(&self, Vector([x, y, z]): Vector) -> Vector {
        self.axes[0] * x + self.axes[1] * y + self.axes[2] * z
    }

    pub fn turn_back(&self, vector: Vector) -> Vector {
        Vector(self.axes.map(|axis| axis.dot(vector)))
    }

    fn spin(self, from: usize, toward: usize, degrees: f32) -> Self {
        let (sin, cos) = sin_cos(degrees);
        let (mut spin, plain) = (Self::NONE, Self::NONE.axes);
        spin.axes[from] = plain[from] * cos + plain[toward] * sin;
        spin.axes[toward] = plain[toward] * cos - plain[from] * sin;
        self.then(spin)
    }
}
