//! Exact geometry on whole-number points.

use ticlock_fixed::Vec2;

/// A place on the map, in whole units: (east, north).
pub type Point = (i16, i16);

pub(super) fn to_point(vector: Vec2) -> Point {
    (vector.x.floor() as i16, vector.y.floor() as i16)
}

pub(super) fn to_vec2((x, y): Point) -> Vec2 {
    Vec2::new(x.into(), y.into())
}

pub(super) fn step(from: Point, to: Point) -> (i64, i64) {
    (i64::from(to.0) - i64::from(from.0), i64::from(to.1) - i64::from(from.1))
}

/// Positive if `point` is left of the line from `from` to `to`, and zero if it is on it.
pub(super) fn cross(from: Point, to: Point, point: Point) -> i64 {
    let (along, out) = (step(from, to), step(from, point));
    along.0 * out.1 - along.1 * out.0
}

/// How far along the line `point` lies, times the line's length.
pub(super) fn dot(from: Point, to: Point, point: Point) -> i64 {
    let (along, out) = (step(from, to), step(from, point));
    along.0 * out.0 + along.1 * out.1
}

/// Whether `point`, which is in line with `from` and `to`, is on or between them.
pub(super) fn within(from: Point, to: Point, point: Point) -> bool {
    (from.min(to)..=from.max(to)).contains(&point)
}

/// The distance, rounded to the nearest unit.
pub(super) fn distance(from: Point, to: Point) -> i32 {
    (((4 * dot(from, to, to)).isqrt() + 1) / 2) as i32
}

/// A fraction of the way along a line, kept exact so that cuts never drift.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fraction {
    part: i64,
    /// Always positive.
    whole: i64,
}

impl Fraction {
    pub const START: Self = Self { part: 0, whole: 1 };
    pub const END: Self = Self { part: 1, whole: 1 };

    /// Where a quantity that runs evenly from `first` to a different `last` is zero.
    pub fn of_zero(first: i64, last: i64) -> Self {
        Self { part: first * (first - last).signum(), whole: (first - last).abs() }
    }

    /// The sign, here, of a quantity that runs evenly from `first` to `last`.
    pub fn sign_between(self, first: i64, last: i64) -> i64 {
        let weigh = |value: i64, weight: i64| i128::from(value) * i128::from(weight);
        (weigh(first, self.whole - self.part) + weigh(last, self.part)).signum() as i64
    }

    /// The nearest whole point, which is the same whichever way the line runs.
    pub fn of_line(self, from: Point, to: Point) -> Point {
        let mix = |first: i16, last: i16| {
            let sum = i64::from(first) * (self.whole - self.part) + i64::from(last) * self.part;
            (2 * sum + self.whole).div_euclid(2 * self.whole) as i16
        };
        (mix(from.0, to.0), mix(from.1, to.1))
    }
}
