//! Projection: where on the canvas each part of the map falls.
//!
//! Everything else in the renderer is shared by the two projections. [`Classic`] has Doom's
//! fixed-point rounding, and [`Precise`] has none to speak of.

mod classic;
mod precise;

use std::ops::Range;

use ticlock_fixed::{Angle, BoundingBox, Fixed, Vec2};
use ticlock_wad_tools::map::{Line, Seg};

pub(crate) use classic::Classic;
pub(crate) use precise::Precise;

use crate::light::Nearness;
use crate::{Camera, Canvas, View};

/// A number with 32 integer and 32 fraction bits.
pub(crate) type Wide = i64;
pub(crate) const WIDE_ONE: Wide = 1 << 32;

#[inline]
pub(crate) fn widen(value: Fixed) -> Wide {
    Wide::from(value.to_bits()) << 16
}

#[inline]
pub(crate) fn floor(value: Wide) -> i32 {
    (value >> 32) as i32
}

#[inline]
pub(crate) fn ceiling(value: Wide) -> i32 {
    floor(value.wrapping_add(WIDE_ONE - 1))
}

/// A quantity that changes evenly from one canvas column to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ramp {
    at_zero: Wide,
    step: Wide,
}

impl Ramp {
    #[inline]
    fn through(x: i32, value: Wide, step: Wide) -> Self {
        Self { at_zero: value.wrapping_sub(step.wrapping_mul(x.into())), step }
    }

    #[inline]
    pub fn at(self, x: i32) -> Wide {
        self.at_zero.wrapping_add(self.step.wrapping_mul(x.into()))
    }

    /// For an edge, the first row on or below it in each column from `x` on.
    #[inline]
    pub fn rows_from(self, x: i32) -> impl Iterator<Item = i32> + Clone {
        self.floors(self.at(x).wrapping_add(WIDE_ONE - 1))
    }

    /// For an edge, the first row below it in each column from `x` on.
    #[inline]
    pub fn rows_after(self, x: i32) -> impl Iterator<Item = i32> + Clone {
        self.floors(self.at(x).wrapping_add(WIDE_ONE))
    }

    #[inline]
    fn floors(self, mut next: Wide) -> impl Iterator<Item = i32> + Clone {
        std::iter::repeat_with(move || {
            let value = next;
            next = next.wrapping_add(self.step);
            floor(value)
        })
    }
}

/// The part of a canvas that the level is drawn on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    pub width: i32,
    pub height: i32,
    /// How many rows of the page it covers.
    pub page_rows: i32,
    /// How many pixels wide and high one pixel of the page is.
    pub zoom: (f64, f64),
    /// How much larger the level looks than in the usual field of view.
    pub magnification: f64,
}

impl Viewport {
    pub fn new(canvas: &Canvas, view: &View) -> Self {
        let page_rows =
            if view.above_status_bar { Canvas::STATUS_BAR_TOP } else { Canvas::PAGE_HEIGHT };
        let (width, height) = (canvas.width() as i32, canvas.rows_above(page_rows) as i32);
        let magnification = match view.field_of_view {
            // The tangent of 45° does not come out as exactly 1.
            View::USUAL_FIELD_OF_VIEW => 1.0,
            degrees => 1.0 / (f64::from(degrees) / 2.0).to_radians().tan(),
        };
        Self { width, height, page_rows, zoom: canvas.zoom(), magnification }
    }

    pub fn is_classic(&self) -> bool {
        (self.width, self.height, self.zoom) == (Canvas::PAGE_WIDTH, self.page_rows, (1.0, 1.0))
            && self.magnification == 1.0
    }
}

/// The row that is level with the eye, doubled so that it can lie between two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Horizon(i32);

impl Horizon {
    /// The row of something `height` above the eye, at `scale` rows to the map unit.
    #[inline]
    pub fn row_of(self, height: Fixed, scale: Wide) -> Wide {
        let rise = (i128::from(height.to_bits()) * i128::from(scale)) >> 32;
        (Wide::from(self.0) << 31).wrapping_sub((rise as Wide) << 16)
    }

    /// The texture row at canvas row `y`, if the texture's top is `top` above the eye.
    #[inline]
    pub fn texel_at<P: Projection>(self, y: i32, top: Fixed, texel_step: Wide) -> Wide {
        let below = Wide::from(2 * y - self.0).wrapping_mul(texel_step) >> 1;
        widen(top).wrapping_add(below).wrapping_add(P::TEXEL_BIAS)
    }
}

/// A stretch of wall on the canvas.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WallView<P: Projection> {
    /// Rows to the map unit.
    pub scale: Ramp,
    /// The scales at its two ends.
    pub end_scales: [Wide; 2],
    pub texturing: P::Texturing,
}

/// A walk across a flat. Its column is in the top six bits of `position`, and its row in the six
/// from [`Projection::SPAN_ROW_SHIFT`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub position: u64,
    pub step: u64,
    pub nearness: Nearness,
}

impl Span {
    /// What to add to a position for a flat that has scrolled.
    pub fn shift_by<P: Projection>(scroll: Vec2) -> u64 {
        let [across, down] =
            [scroll.x, scroll.y].map(|part| u64::from((part.to_bits() as u32) << 10));
        let row_end = P::SPAN_ROW_SHIFT + 6;
        (across << 32 >> row_end << row_end) | down << (row_end - 32)
    }
}

/// A picture that faces the eye.
#[derive(Clone, Debug)]
pub(crate) struct Billboard {
    pub columns: Range<i32>,
    /// The picture's column at each of the canvas's.
    pub texel: Ramp,
    /// Rows to the map unit.
    pub scale: Wide,
    /// Map units to the row.
    pub texel_step: Wide,
    pub horizon: Horizon,
}

pub(crate) trait Projection: Clone + Send + Sync {
    /// Whether Doom's flaws are to be drawn too.
    const FAITHFUL: bool;
    /// Added to texture rows, so that rounding does not slip to the row above the first.
    const TEXEL_BIAS: Wide;
    /// See [`Span`].
    const SPAN_ROW_SHIFT: u32;

    /// What is needed to find a wall's texture column.
    type Texturing: Copy + Send + std::fmt::Debug;
    /// Where a billboard stands, as seen from the eye.
    type Spot: Copy;

    fn new(viewport: Viewport) -> Self;

    /// Moves the eye.
    fn aim(&mut self, eye: Camera);

    fn horizon(&self) -> Horizon;

    /// The columns that a seg covers; none if it faces away.
    fn seg_columns(&self, seg: &Seg, line: &Line) -> Range<i32>;

    /// The columns that a box covers; `None` if it is all around the eye.
    fn box_columns(&self, bounds: &BoundingBox) -> Option<Range<i32>>;

    /// Projects `columns` of a seg whose texture is shifted left by `offset`.
    fn wall(&self, seg: &Seg, line: &Line, columns: Range<i32>, offset: Fixed) -> WallView<Self>;

    /// The row, along a wall that starts at column `first`, of a level `height` above the eye.
    fn edge(&self, scale: Ramp, first: i32, height: Fixed) -> Ramp;

    fn texture_column(&self, texturing: &Self::Texturing, x: i32) -> i32;

    /// Map units to the row, for a wall of `scale` rows to the map unit.
    fn texel_step(&self, scale: Wide) -> Wide;

    fn nearness(&self, scale: Wide) -> Nearness;

    /// The walk rightward from (`x`, `y`) over a floor or ceiling `distance` from eye level.
    fn span(&self, distance: Fixed, x: i32, y: i32) -> Span;

    /// The sky texture's column at `x` when it is `turned`, and its rows to the canvas row.
    fn sky(&self, x: i32, turned: Angle) -> (i32, Wide);

    /// `None` if something at `position` is too near or too far aside to be seen.
    fn spot(&self, position: Vec2) -> Option<Self::Spot>;

    /// The spot at which a map unit is a pixel of the page.
    fn weapon_spot(&self) -> Self::Spot;

    /// A picture `width` wide whose left edge is `left` to the right of `spot`.
    fn billboard(&self, spot: Self::Spot, left: Fixed, width: i32) -> Billboard;
}

/// The corners of a box that are furthest left and right from `eye`; `None` from inside it.
#[inline]
fn outer_corners(bounds: &BoundingBox, eye: Vec2) -> Option<[Vec2; 2]> {
    let BoundingBox { top, bottom, left, right } = *bounds;
    let (north_west, north_east) = (Vec2::new(left, top), Vec2::new(right, top));
    let (south_west, south_east) = (Vec2::new(left, bottom), Vec2::new(right, bottom));
    let (west, east) = (eye.x <= left, eye.x >= right);
    let (north, south) = (eye.y >= top, eye.y <= bottom);
    Some(match () {
        () if north && west => [north_east, south_west],
        () if north && east => [south_east, north_west],
        () if north => [north_east, north_west],
        () if south && west => [north_west, south_east],
        () if south && east => [south_west, north_east],
        () if south => [south_west, south_east],
        () if west => [north_west, south_west],
        () if east => [south_east, north_east],
        () => return None,
    })
}
