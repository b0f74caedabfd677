use core::hint::select_unpredictable;

use serde::{Deserialize, Serialize};

use crate::{Fixed, Vec2};

/// One side of a directed line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Facing {
    /// To the right, looking along the line.
    Front = 0,
    /// To the left.
    Back = 1,
}

impl Facing {
    /// The other side.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::back_if(matches!(self, Self::Front))
    }

    #[inline]
    const fn back_if(condition: bool) -> Self {
        if condition { Self::Back } else { Self::Front }
    }
}

/// A directed line: a wall, a BSP partition, or the path of a shot.
///
/// Doom has a side test for each of those three. They round differently near the line, and demos
/// notice, so each is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "divline_t")]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec2,
    /// The step from its start to its end.
    pub delta: Vec2,
}

impl Ray {
    /// The line from `start` to `end`.
    #[inline]
    pub fn between(start: Vec2, end: Vec2) -> Self {
        Self { origin: start, delta: end - start }
    }

    /// Where it ends.
    #[inline]
    pub fn end(&self) -> Vec2 {
        self.origin + self.delta
    }

    /// The point `fraction` of the way along.
    #[inline]
    pub fn at(&self, fraction: Fixed) -> Vec2 {
        self.origin + self.delta * fraction
    }

    /// The side of a wall that `point` is on (`P_PointOnLineSide`).
    #[inline]
    #[doc(alias = "P_PointOnLineSide")]
    pub fn wall_side(&self, point: Vec2) -> Facing {
        self.side_if_axial(point)
            .unwrap_or_else(|| side_by_cross_product(self.delta >> 16, point - self.origin))
    }

    /// The side of a BSP partition or seg that `point` is on (`R_PointOnSide`).
    #[inline]
    #[doc(alias = "R_PointOnSide")]
    pub fn partition_side(&self, point: Vec2) -> Facing {
        let offset = point - self.origin;
        self.side_if_axial(point).unwrap_or_else(|| {
            self.side_by_signs(offset, side_by_cross_product(self.delta >> 16, offset))
        })
    }

    /// The side of a shot's or move's path that `point` is on (`P_PointOnDivlineSide`).
    #[inline]
    #[doc(alias = "P_PointOnDivlineSide")]
    pub fn path_side(&self, point: Vec2) -> Facing {
        let offset = point - self.origin;
        self.side_if_axial(point).unwrap_or_else(|| {
            self.side_by_signs(offset, side_by_cross_product(self.delta >> 8, offset >> 8))
        })
    }

    /// How far along this line `other` crosses it; zero if they are parallel (`P_InterceptVector`).
    #[inline]
    #[doc(alias = "P_InterceptVector")]
    pub fn crossing_fraction(&self, other: &Self) -> Fixed {
        let denominator = (other.delta.y >> 8) * self.delta.x - (other.delta.x >> 8) * self.delta.y;
        if denominator.is_zero() {
            return Fixed::ZERO;
        }
        let numerator = ((other.origin.x - self.origin.x) >> 8) * other.delta.y
            + ((self.origin.y - other.origin.y) >> 8) * other.delta.x;
        numerator / denominator
    }

    #[inline]
    fn side_if_axial(&self, point: Vec2) -> Option<Facing> {
        let Self { origin, delta } = *self;
        let back = if delta.x.is_zero() {
            select_unpredictable(point.x <= origin.x, delta.y.is_positive(), delta.y.is_negative())
        } else if delta.y.is_zero() {
            select_unpredictable(point.y <= origin.y, delta.x.is_negative(), delta.x.is_positive())
        } else {
            return None;
        };
        Some(Facing::back_if(back))
    }

    /// The answer when the two halves of the cross product differ in sign.
    #[inline]
    fn side_by_signs(&self, offset: Vec2, otherwise: Facing) -> Facing {
        let left_negative = self.delta.y.is_negative() != offset.x.is_negative();
        let right_negative = self.delta.x.is_negative() != offset.y.is_negative();
        select_unpredictable(
            left_negative != right_negative,
            Facing::back_if(left_negative),
            otherwise,
        )
    }
}

#[inline]
fn side_by_cross_product(delta: Vec2, offset: Vec2) -> Facing {
    Facing::back_if(offset.y * delta.x >= delta.y * offset.x)
}
