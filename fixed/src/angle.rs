use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use crate::Fixed;
use crate::tables::{ARCTANGENT, SINE, TANGENT};

/// A direction or turn, in 2³²nds of a full circle, counter-clockwise from east.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[doc(alias = "angle_t")]
pub struct Angle(u32);

impl Angle {
    /// No turn.
    pub const ZERO: Self = Self(0);
    /// An eighth of a turn.
    #[doc(alias = "ANG45")]
    pub const DEG_45: Self = Self(0x2000_0000);
    /// A quarter turn.
    #[doc(alias = "ANG90")]
    pub const DEG_90: Self = Self(0x4000_0000);
    /// A half turn.
    #[doc(alias = "ANG180")]
    pub const DEG_180: Self = Self(0x8000_0000);
    /// Three quarters of a turn.
    #[doc(alias = "ANG270")]
    pub const DEG_270: Self = Self(0xc000_0000);
    /// The direction of +x.
    pub const EAST: Self = Self::ZERO;
    /// The direction of +y.
    pub const NORTH: Self = Self::DEG_90;
    /// The direction of -x.
    pub const WEST: Self = Self::DEG_180;
    /// The direction of -y.
    pub const SOUTH: Self = Self::DEG_270;

    /// The angle whose 32 bits are `bits`.
    #[inline]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The angle's 32 bits.
    #[inline]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// A turn to the left if positive, or to the right if negative.
    #[inline]
    pub const fn from_signed(bits: i32) -> Self {
        Self(bits as u32)
    }

    /// The shorter way round: positive to the left, negative to the right.
    #[inline]
    pub const fn to_signed(self) -> i32 {
        self.0 as i32
    }

    /// The angle at or just below a whole number of degrees.
    pub const fn from_degrees(degrees: i32) -> Self {
        Self((((degrees.rem_euclid(360) as u64) << 32) / 360) as u32)
    }

    /// One of `parts` equal parts of this angle, rounded down.
    #[inline]
    pub const fn part(self, parts: u32) -> Self {
        Self(self.0 / parts)
    }

    /// The row of the trigonometric tables that holds this angle.
    #[inline]
    #[doc(alias = "ANGLETOFINESHIFT")]
    pub const fn fine(self) -> FineAngle {
        FineAngle((self.0 >> FineAngle::SHIFT) as u16)
    }

    /// The sine.
    #[inline]
    #[doc(alias = "finesine")]
    pub fn sin(self) -> Fixed {
        self.fine().sin()
    }

    /// The cosine.
    #[inline]
    #[doc(alias = "finecosine")]
    pub fn cos(self) -> Fixed {
        self.fine().cos()
    }

    /// The tangent.
    #[inline]
    pub fn tan(self) -> Fixed {
        (self + Self::DEG_90).fine().tan_from_south()
    }

    /// The angle up to 45° whose tangent is `slope`, which is held between 0 and 1.
    #[inline]
    #[doc(alias = "tantoangle")]
    pub fn atan(slope: Fixed) -> Self {
        Self(ARCTANGENT[(slope.clamp(Fixed::ZERO, Fixed::ONE).to_bits() >> 5) as usize])
    }

    /// The angle up to 45° of a slope given as two lengths (`SlopeDiv`).
    #[inline]
    #[doc(alias = "SlopeDiv")]
    pub(crate) fn of_slope(rise: Fixed, run: Fixed) -> Self {
        let (rise, run) = (rise.to_bits() as u32, run.to_bits() as u32);
        let steepest = ARCTANGENT.len() - 1;
        // Vanilla quirk (SlopeDiv): the shift drops the top bits of a rise of 8192 units or more.
        let row = if run < 512 { steepest } else { ((rise << 3) / (run >> 8)) as usize };
        Self(ARCTANGENT[row.min(steepest)])
    }
}

/// An angle in 8192nds of a turn: a row of the trigonometric tables.
///
/// Each row holds the value at the middle of its step, so no sine is exactly 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FineAngle(u16);

impl FineAngle {
    /// Steps in a full turn.
    #[doc(alias = "FINEANGLES")]
    pub const PER_TURN: u32 = 8192;
    const SHIFT: u32 = 19;

    /// The angle of `steps` steps, less any whole turns.
    #[inline]
    pub const fn new(steps: u32) -> Self {
        Self((steps % Self::PER_TURN) as u16)
    }

    /// The number of steps, below [`FineAngle::PER_TURN`].
    #[inline]
    pub const fn steps(self) -> u32 {
        self.0 as u32 % Self::PER_TURN
    }

    /// The angle at which this step starts.
    #[inline]
    pub const fn to_angle(self) -> Angle {
        Angle(self.steps() << Self::SHIFT)
    }

    /// The sine.
    #[inline]
    pub fn sin(self) -> Fixed {
        Fixed::from_bits(SINE[self.steps() as usize])
    }

    /// The cosine.
    #[inline]
    pub fn cos(self) -> Fixed {
        Fixed::from_bits(SINE[(self.steps() + Self::PER_TURN / 4) as usize])
    }

    /// The tangent of this angle less 90°, which is how Doom's table (`finetangent`) is laid out.
    #[inline]
    #[doc(alias = "finetangent")]
    pub fn tan_from_south(self) -> Fixed {
        Fixed::from_bits(TANGENT[self.steps() as usize % TANGENT.len()])
    }
}

impl Add for Angle {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl AddAssign for Angle {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Angle {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Neg for Angle {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl Mul<i32> for Angle {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i32) -> Self {
        Self(self.0.wrapping_mul(factor as u32))
    }
}
