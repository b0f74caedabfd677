use serde::{Deserialize, Serialize};

use crate::{Facing, Fixed, Ray, Vec2};

/// A rectangle with sides along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "bbox")]
pub struct BoundingBox {
    /// The northern edge.
    pub top: Fixed,
    /// The southern edge.
    pub bottom: Fixed,
    /// The western edge.
    pub left: Fixed,
    /// The eastern edge.
    pub right: Fixed,
}

impl BoundingBox {
    /// A box that holds nothing, ready to be grown.
    #[doc(alias = "M_ClearBox")]
    pub const EMPTY: Self =
        Self { top: Fixed::MIN, bottom: Fixed::MAX, left: Fixed::MAX, right: Fixed::MIN };

    /// The square that reaches `radius` from `centre` each way.
    #[inline]
    pub fn around(centre: Vec2, radius: Fixed) -> Self {
        Self { top: centre.y, bottom: centre.y, left: centre.x, right: centre.x }.widened(radius)
    }

    /// The smallest box that holds all of `points`.
    pub fn enclosing(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |so_far, point| Self {
            top: so_far.top.max(point.y),
            bottom: so_far.bottom.min(point.y),
            left: so_far.left.min(point.x),
            right: so_far.right.max(point.x),
        })
    }

    /// Grows the box toward `point` as Doom does for a sector's bounds.
    ///
    /// Vanilla quirk (`M_AddToBox`): a point moves at most one edge on each axis, so the first
    /// point never sets the top or the right. [`BoundingBox::enclosing`] has no such flaw.
    #[doc(alias = "M_AddToBox")]
    pub fn stretch_to(&mut self, point: Vec2) {
        if point.x < self.left {
            self.left = point.x;
        } else if point.x > self.right {
            self.right = point.x;
        }
        if point.y < self.bottom {
            self.bottom = point.y;
        } else if point.y > self.top {
            self.top = point.y;
        }
    }

    /// This box with every edge moved outward by `margin`.
    #[inline]
    pub fn widened(self, margin: Fixed) -> Self {
        Self {
            top: self.top + margin,
            bottom: self.bottom - margin,
            left: self.left - margin,
            right: self.right + margin,
        }
    }

    /// The middle.
    pub fn centre(&self) -> Vec2 {
        Vec2::new((self.left + self.right) / 2, (self.bottom + self.top) / 2)
    }

    /// Whether the boxes share more than an edge.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        // Four comparisons would be four branches, each hard to predict. Signs need only one.
        let excess = |a: Fixed, b: Fixed| i64::from(a.to_bits()) - i64::from(b.to_bits());
        let across = excess(other.left, self.right) & excess(self.left, other.right);
        let along = excess(other.bottom, self.top) & excess(self.bottom, other.top);
        (across & along).is_negative()
    }

    /// The side of `wall`, extended both ways, that holds the whole box; `None` if the wall cuts
    /// through it (`P_BoxOnLineSide`).
    #[inline]
    #[doc(alias = "P_BoxOnLineSide")]
    pub fn side_of(&self, wall: &Ray) -> Option<Facing> {
        let Ray { origin, delta } = *wall;
        let axial = |behind: bool, reversed: bool| {
            if behind != reversed { Facing::Back } else { Facing::Front }
        };
        let corner = |x, y| wall.wall_side(Vec2::new(x, y));
        let (one, other) = if delta.x.is_zero() {
            let reversed = delta.y.is_negative();
            (axial(self.right < origin.x, reversed), axial(self.left < origin.x, reversed))
        } else if delta.y.is_zero() {
            let reversed = delta.x.is_negative();
            (axial(self.top > origin.y, reversed), axial(self.bottom > origin.y, reversed))
        } else if delta.x.is_negative() == delta.y.is_negative() {
            (corner(self.left, self.top), corner(self.right, self.bottom))
        } else {
            (corner(self.right, self.top), corner(self.left, self.bottom))
        };
        (one == other).then_some(one)
    }
}
