use core::ops::{Add, AddAssign, Mul, Shr, Sub};

use serde::{Deserialize, Serialize};

use crate::{Angle, Fixed};

/// A point on the map, or the step between two. East is +x and north is +y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Vec2 {
    /// Eastward part.
    pub x: Fixed,
    /// Northward part.
    pub y: Fixed,
}

impl Vec2 {
    /// The origin, or no step.
    pub const ZERO: Self = Self::new(Fixed::ZERO, Fixed::ZERO);

    /// The vector with these parts.
    #[inline]
    pub const fn new(x: Fixed, y: Fixed) -> Self {
        Self { x, y }
    }

    /// The vector with these whole-number parts.
    #[inline]
    pub const fn from_ints(x: i32, y: i32) -> Self {
        Self::new(Fixed::from_int(x), Fixed::from_int(y))
    }

    /// A step of `length` toward `angle`.
    #[inline]
    pub fn polar(length: Fixed, angle: Angle) -> Self {
        Self::new(length * angle.cos(), length * angle.sin())
    }

    /// The longer part plus half the shorter: up to 12 % above the true length (`P_AproxDistance`).
    #[inline]
    #[doc(alias = "P_AproxDistance")]
    pub fn rough_length(self) -> Fixed {
        let (x, y) = (self.x.abs(), self.y.abs());
        x + y - (x.min(y) >> 1)
    }

    /// The length, by way of the trigonometric tables (`R_PointToDist`).
    #[doc(alias = "R_PointToDist")]
    pub fn length(self) -> Fixed {
        let (x, y) = (self.x.abs(), self.y.abs());
        let (long, short) = (x.max(y), x.min(y));
        if long.is_zero() {
            return Fixed::ZERO;
        }
        long / (Angle::atan(short / long) + Angle::DEG_90).sin()
    }

    /// The direction; east for the zero vector (`R_PointToAngle2`).
    #[inline]
    #[doc(alias = "R_PointToAngle2")]
    pub fn angle(self) -> Angle {
        if self == Self::ZERO {
            return Angle::EAST;
        }
        let (x, y) = (self.x.abs(), self.y.abs());
        let shallow = x > y;
        let off_axis = if shallow { Angle::of_slope(y, x) } else { Angle::of_slope(x, y) };
        // Vanilla quirk (R_PointToAngle): three of the eight octants come out one bit short.
        let bit = Angle::from_bits(1);
        match (self.x.is_negative(), self.y.is_negative(), shallow) {
            (false, false, true) => Angle::EAST + off_axis,
            (false, false, false) => Angle::NORTH - off_axis - bit,
            (true, false, false) => Angle::NORTH + off_axis,
            (true, false, true) => Angle::WEST - off_axis - bit,
            (true, true, true) => Angle::WEST + off_axis,
            (true, true, false) => Angle::SOUTH - off_axis - bit,
            (false, true, false) => Angle::SOUTH + off_axis,
            (false, true, true) => Angle::EAST - off_axis,
        }
    }

    /// The direction from this point to `other`.
    #[inline]
    #[doc(alias = "R_PointToAngle2")]
    pub fn angle_to(self, other: Self) -> Angle {
        (other - self).angle()
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<Fixed> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: Fixed) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Shr<u32> for Vec2 {
    type Output = Self;
    #[inline]
    fn shr(self, bits: u32) -> Self {
        Self::new(self.x >> bits, self.y >> bits)
    }
}
