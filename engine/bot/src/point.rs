//! Plane geometry in map units.
//!
//! Only the float operations that IEEE 754 defines exactly are used, and angles go through Doom's
//! tables, so every platform gets the same answers.

use std::ops::{Add, Mul, Sub};

use ticlock_fixed::{Angle, Fixed, Vec2};

const FIXED_ONE: f32 = Fixed::ONE.to_bits() as f32;

/// A fixed-point length in map units.
pub fn units(length: Fixed) -> f32 {
    length.to_bits() as f32 / FIXED_ONE
}

/// An angle in degrees, from -180 to 180.
pub fn degrees(angle: Angle) -> f32 {
    angle.to_signed() as f32 * (45.0 / Angle::DEG_45.to_bits() as f32)
}

/// The reverse of [`degrees`].
pub fn from_degrees(degrees: f32) -> Angle {
    Angle::from_signed((degrees * (Angle::DEG_45.to_bits() as f32 / 45.0)) as i32)
}

/// A place, or the way from one to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// One unit in this direction.
    pub fn along(angle: Angle) -> Self {
        Self::new(units(angle.cos()), units(angle.sin()))
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    pub fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    pub fn distance(self, other: Self) -> f32 {
        (other - self).length()
    }

    /// The same direction at another length; zero stays zero.
    pub fn resized(self, length: f32) -> Self {
        self * (length / self.length().max(1e-3))
    }

    /// A quarter turn clockwise, which for a line points to its front.
    pub fn right(self) -> Self {
        Self::new(self.y, -self.x)
    }

    pub fn angle(self) -> Angle {
        Vec2::from(self.resized(256.0)).angle()
    }

    /// The south-west and north-east corners of the box around two points and a margin.
    pub fn box_with(self, other: Self, margin: f32) -> [Self; 2] {
        [
            Self::new(self.x.min(other.x) - margin, self.y.min(other.y) - margin),
            Self::new(self.x.max(other.x) + margin, self.y.max(other.y) + margin),
        ]
    }
}

impl From<Vec2> for Point {
    fn from(vector: Vec2) -> Self {
        Self::new(units(vector.x), units(vector.y))
    }
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        let fixed = |units: f32| Fixed::from_bits((units * FIXED_ONE) as i32);
        Self::new(fixed(point.x), fixed(point.y))
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, scale: f32) -> Self {
        Self::new(self.x * scale, self.y * scale)
    }
}
