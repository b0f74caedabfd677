use core::fmt;
use core::ops::{Add, AddAssign, Div, Mul, Neg, Shl, Shr, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A signed number with 16 integer and 16 fraction bits. One unit is one map unit.
///
/// Every operator wraps on overflow, because demos depend on what the original's did.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[doc(alias("fixed_t", "FixedMul", "FixedDiv"))]
pub struct Fixed(i32);

impl Fixed {
    /// The number of fraction bits.
    #[doc(alias = "FRACBITS")]
    pub const FRACTION_BITS: u32 = 16;
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One.
    #[doc(alias = "FRACUNIT")]
    pub const ONE: Self = Self(1 << Self::FRACTION_BITS);
    /// The smallest positive value, 1/65536.
    pub const EPSILON: Self = Self(1);
    /// The lowest value, -32768.
    pub const MIN: Self = Self(i32::MIN);
    /// The highest value, just under 32768.
    pub const MAX: Self = Self(i32::MAX);

    /// The number whose 32 bits are `bits`.
    #[inline]
    pub const fn from_bits(bits: i32) -> Self {
        Self(bits)
    }

    /// The number's 32 bits: its value times 65536.
    #[inline]
    pub const fn to_bits(self) -> i32 {
        self.0
    }

    /// A whole number. Only its low 16 bits are kept.
    #[inline]
    pub const fn from_int(whole: i32) -> Self {
        Self(whole << Self::FRACTION_BITS)
    }

    /// The nearest whole number at or below this one.
    #[inline]
    pub const fn floor(self) -> i32 {
        self.0 >> Self::FRACTION_BITS
    }

    /// The nearest whole number; halves round up.
    #[inline]
    pub const fn round(self) -> i32 {
        self.floor() + ((self.0 >> (Self::FRACTION_BITS - 1)) & 1)
    }

    /// The exact value as a float, for display and other uses outside the simulation.
    #[inline]
    pub const fn to_f64(self) -> f64 {
        self.0 as f64 / Self::ONE.0 as f64
    }

    /// The magnitude. That of [`Fixed::MIN`] is itself.
    #[inline]
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    /// Whether this is exactly zero.
    #[inline]
    pub const fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// Whether this is below zero.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.0 < 0
    }

    /// Whether this is above zero.
    #[inline]
    pub const fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// How many whole times `divisor` fits, rounded toward zero; 0 for a zero divisor.
    #[inline]
    pub const fn whole_ratio(self, divisor: Self) -> i32 {
        if divisor.0 == 0 { 0 } else { self.0.wrapping_div(divisor.0) }
    }
}

impl Add for Fixed {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Fixed {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Fixed {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

/// `FixedMul`: rounds down.
impl Mul for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(((i64::from(self.0) * i64::from(other.0)) >> Self::FRACTION_BITS) as i32)
    }
}

/// `FixedDiv`: rounds toward zero, and never fails.
impl Div for Fixed {
    type Output = Self;
    #[inline]
    fn div(self, divisor: Self) -> Self {
        // Vanilla quirk (FixedDiv): quotients saturate from 16384 up, half of what would fit.
        if divisor.is_zero() || self.abs().0 >> 14 >= divisor.abs().0 {
            return if (self.0 ^ divisor.0) < 0 { Self::MIN } else { Self::MAX };
        }
        Self(((i64::from(self.0) << Self::FRACTION_BITS) / i64::from(divisor.0)) as i32)
    }
}

impl Mul<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0.wrapping_mul(factor))
    }
}

/// Rounds toward zero, where `>>` rounds down. Panics on a zero divisor, as integers do.
impl Div<i32> for Fixed {
    type Output = Self;
    #[inline]
    fn div(self, divisor: i32) -> Self {
        Self(self.0.wrapping_div(divisor))
    }
}

impl Shr<u32> for Fixed {
    type Output = Self;
    #[inline]
    fn shr(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

impl Shl<u32> for Fixed {
    type Output = Self;
    #[inline]
    fn shl(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }
}

impl From<i16> for Fixed {
    #[inline]
    fn from(whole: i16) -> Self {
        Self::from_int(whole.into())
    }
}

impl fmt::Debug for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for Fixed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f64(), f)
    }
}
