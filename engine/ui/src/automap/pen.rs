//! Lines given in map units, drawn at the canvas's full resolution.

use ticlock_fixed::{Angle, Vec2};
use ticlock_render::Canvas;

/// East and north, in map units.
pub(crate) type Point = (f64, f64);

pub(crate) fn point(place: Vec2) -> Point {
    (place.x.to_f64(), place.y.to_f64())
}

pub(crate) struct Pen<'a> {
    pub canvas: &'a mut Canvas,
    centre: Point,
    pixels_per_unit: f64,
    /// Of the part of the canvas that the map covers.
    size: (usize, usize),
    thickness: usize,
}

impl<'a> Pen<'a> {
    /// Draws above row `bottom` of the page, with `scale` page pixels to a map unit.
    pub fn new(canvas: &'a mut Canvas, bottom: i32, centre: Point, scale: f64) -> Self {
        let zoom = canvas.zoom().0;
        let size = (canvas.width(), canvas.rows_above(bottom));
        let thickness = (zoom / 2.0).round().max(1.0) as usize;
        Self { canvas, centre, pixels_per_unit: scale * zoom, size, thickness }
    }

    /// Moves its centre from the middle of the canvas to this point on the page.
    pub fn centred_on(mut self, x: i32, y: i32) -> Self {
        let (bounds, (across, down)) = (self.canvas.bounds(), self.canvas.zoom());
        let right = f64::from(x - bounds.left) * across - self.size.0 as f64 / 2.0;
        let below = f64::from(y - bounds.top) * down - self.size.1 as f64 / 2.0;
        self.centre.0 -= right / self.pixels_per_unit;
        self.centre.1 += below / self.pixels_per_unit;
        self
    }

    /// The south-west and north-east corners of what shows.
    pub fn extent(&self) -> (Point, Point) {
        let half = |pixels: usize| pixels as f64 / 2.0 / self.pixels_per_unit;
        let ((x, y), across, up) = (self.centre, half(self.size.0), half(self.size.1));
        ((x - across, y - up), (x + across, y + up))
    }

    fn pixel(&self, (x, y): Point) -> Point {
        (
            self.size.0 as f64 / 2.0 + (x - self.centre.0) * self.pixels_per_unit,
            self.size.1 as f64 / 2.0 - (y - self.centre.1) * self.pixels_per_unit,
        )
    }

    /// Where a point falls on the page.
    pub fn on_page(&self, place: Point) -> (i32, i32) {
        let ((x, y), (across, down)) = (self.pixel(place), self.canvas.zoom());
        let bounds = self.canvas.bounds();
        ((x / across + f64::from(bounds.left)) as i32, (y / down + f64::from(bounds.top)) as i32)
    }

    pub fn line(&mut self, from: Point, to: Point, colour: u8) {
        // From the middle of a pixel, rounding cannot make a step skip one.
        let [from, to] =
            [from, to].map(|end| self.pixel(end)).map(|(x, y)| (x.floor() + 0.5, y.floor() + 0.5));
        let (across, down) = (to.0 - from.0, to.1 - from.1);
        let (columns, rows) =
            (within(from.0, across, self.size.0), within(from.1, down, self.size.1));
        let (first, last) = (columns.0.max(rows.0).max(0.0), columns.1.min(rows.1).min(1.0));
        if first > last {
            return;
        }
        let steps = across.abs().max(down.abs()).max(1.0);
        for step in (first * steps).ceil() as u64..=(last * steps) as u64 {
            let along = step as f64 / steps;
            self.dot((from.0 + across * along) as usize, (from.1 + down * along) as usize, colour);
        }
    }

    /// Draws a shape that points east and reaches 1 from its middle, turned and enlarged.
    pub fn shape(&mut self, lines: &[[Point; 2]], at: Vec2, angle: Angle, size: f64, colour: u8) {
        let ((x, y), cos, sin) =
            (point(at), angle.cos().to_f64() * size, angle.sin().to_f64() * size);
        let place =
            |(ahead, left): Point| (x + ahead * cos - left * sin, y + ahead * sin + left * cos);
        lines.iter().for_each(|&[from, to]| self.line(place(from), place(to), colour));
    }

    fn dot(&mut self, x: usize, y: usize, colour: u8) {
        let cover =
            |start: usize, limit: usize| start.min(limit)..limit.min(start + self.thickness);
        let (columns, rows) = (cover(x, self.size.0), cover(y, self.size.1));
        columns.for_each(|x| self.canvas.column_mut(x, rows.clone()).fill(colour));
    }
}

/// The fractions of a move between which it lies from 0 to `limit`. They cross if it never does.
fn within(start: f64, change: f64, limit: usize) -> (f64, f64) {
    if change == 0.0 {
        return if (0.0..limit as f64).contains(&start) { (0.0, 1.0) } else { (1.0, 0.0) };
    }
    let (one, other) = (-start / change, (limit as f64 - start) / change);
    (one.min(other), one.max(other))
}
