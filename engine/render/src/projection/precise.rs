//! True perspective through the middle of each pixel, for any size of canvas.

use std::f64::consts::TAU;
use std::ops::Range;

use ticlock_fixed::{Angle, BoundingBox, Facing, Fixed, Vec2};
use ticlock_wad_tools::map::{Line, Seg};

use super::*;

/// In page pixels: a 90° view across the page.
const FOCAL_LENGTH: f64 = Canvas::PAGE_WIDTH as f64 / 2.0;
const NEAREST_SPRITE: f64 = 4.0;
/// A nearer wall is drawn as if it were this far away, which keeps its scale finite.
const NEAREST_WALL: f64 = 1.0 / 32.0;
const SKY_COLUMNS_PER_TURN: f64 = 1024.0;

type Point = [f64; 2];

#[derive(Clone, Debug)]
pub(crate) struct Precise {
    viewport: Viewport,
    /// The column that looks straight ahead.
    middle: f64,
    /// Columns, and rows, to the map unit at a depth of one.
    focal: (f64, f64),
    /// Turns a scale into sixteenths of a page pixel, with 16 more fraction bits.
    unzoom: i64,
    /// How many sky columns left of straight ahead each column looks.
    sky_at: Vec<f64>,
    /// The depth at each row of a floor one unit below the eye.
    depth_at: Vec<f64>,
    eye: Camera,
    forward: Point,
}

/// The texture column at `x` is `(above[0] + above[1] * x) / (below[0] + below[1] * x)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Texturing {
    above: [f64; 2],
    below: [f64; 2],
}

#[derive(Clone, Copy)]
pub(crate) struct Spot {
    rightward: f64,
    depth: f64,
    horizon: Horizon,
}

#[inline]
fn point(Vec2 { x, y }: Vec2) -> Point {
    [x.to_f64(), y.to_f64()]
}

#[inline]
fn wide(value: f64) -> Wide {
    (value * WIDE_ONE as f64) as Wide
}

#[inline]
fn real(value: Wide) -> f64 {
    value as f64 / WIDE_ONE as f64
}

/// One end of a seg. Node builders round the points where they cut a line, which would leave
/// slivers of floor showing through slanted walls, so those are put back on the line.
#[inline]
fn end_on(line: &Line, end: Vec2) -> Point {
    if end == line.start || end == line.end || line.start == line.end {
        return point(end);
    }
    let ([x, y], [x0, y0], [x1, y1]) = (point(end), point(line.start), point(line.end));
    let (dx, dy) = (x1 - x0, y1 - y0);
    let along = ((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy);
    [x0 + along * dx, y0 + along * dy]
}

impl Precise {
    /// How far right of the eye a point is, and how far ahead.
    #[inline]
    fn relative(&self, [x, y]: Point) -> Point {
        let ([eye_x, eye_y], [cos, sin]) = (point(self.eye.position), self.forward);
        let (dx, dy) = (x - eye_x, y - eye_y);
        [dx * sin - dy * cos, dx * cos + dy * sin]
    }

    /// The first column whose middle is at or right of `x`.
    #[inline]
    fn column_from(&self, x: f64) -> i32 {
        ceiling(wide(x.clamp(0.0, self.viewport.width.into())))
    }

    #[inline]
    fn columns_between(&self, left: Point, right: Point) -> Range<i32> {
        let (left, right) = (self.relative(left), self.relative(right));
        if left[0] * right[1] >= right[0] * left[1] || left[1].max(right[1]) <= 0.0 {
            return 0..0;
        }
        let column = |[rightward, depth]: Point| {
            (depth > 0.0).then(|| self.column_from(self.middle + rightward / depth * self.focal.0))
        };
        column(left).unwrap_or(0)..column(right).unwrap_or(self.viewport.width)
    }
}

impl Projection for Precise {
    const FAITHFUL: bool = false;
    const TEXEL_BIAS: Wide = WIDE_ONE >> 10;
    const SPAN_ROW_SHIFT: u32 = 26;

    type Texturing = Texturing;
    type Spot = Spot;

    fn new(viewport: Viewport) -> Self {
        let focal_length = FOCAL_LENGTH * viewport.magnification;
        let focal = (focal_length * viewport.zoom.0, focal_length * viewport.zoom.1);
        let [middle, horizon] = [viewport.width, viewport.height].map(|n| f64::from(n - 1) / 2.0);
        let sky = |x| ((middle - f64::from(x)) / focal.0).atan() / TAU * SKY_COLUMNS_PER_TURN;
        let depth = |y| focal.1 / (f64::from(y) - horizon).abs().max(0.25);
        Self {
            viewport,
            middle,
            focal,
            unzoom: (f64::from(16 << 16) / (viewport.zoom.1 * viewport.magnification)) as i64,
            sky_at: (0..viewport.width).map(sky).collect(),
            depth_at: (0..viewport.height).map(depth).collect(),
            eye: Camera::default(),
            forward: [1.0, 0.0],
        }
    }

    fn aim(&mut self, eye: Camera) {
        let (sin, cos) = (real(eye.angle.to_bits().into()) * TAU).sin_cos();
        (self.eye, self.forward) = (eye, [cos, sin]);
    }

    #[inline]
    fn horizon(&self) -> Horizon {
        Horizon(self.viewport.height - 1)
    }

    #[inline]
    fn seg_columns(&self, seg: &Seg, line: &Line) -> Range<i32> {
        self.columns_between(end_on(line, seg.start), end_on(line, seg.end))
    }

    #[inline]
    fn box_columns(&self, bounds: &BoundingBox) -> Option<Range<i32>> {
        // Widened by as much as `end_on` moves a point.
        let [left, right] = outer_corners(&bounds.widened(Fixed::from_int(2)), self.eye.position)?;
        Some(self.columns_between(point(left), point(right)))
    }

    /// Ignores which columns are asked for, so that column ranges agree where they meet.
    fn wall(&self, seg: &Seg, line: &Line, _: Range<i32>, offset: Fixed) -> WallView<Self> {
        let ends = match seg.facing {
            Facing::Front => [line.start, line.end],
            Facing::Back => [line.end, line.start],
        };
        let [[x, depth], [end_x, end_depth]] = ends.map(|end| self.relative(point(end)));
        let (dx, dz) = (end_x - x, end_depth - depth);
        let length = (dx * dx + dz * dz).sqrt();
        let (dx, dz) = (dx / length, dz / length);

        // Column `c` looks `c * slope_step + first_slope` to the right for each unit ahead.
        let (slope_step, first_slope) = (1.0 / self.focal.0, -self.middle / self.focal.0);
        let below = [dx - dz * first_slope, -dz * slope_step];
        let along = [depth * first_slope - x, depth * slope_step];
        let above = [0, 1].map(|term| along[term] + offset.to_f64() * below[term]);
        let size = self.focal.1 / (dx * depth - dz * x).max(NEAREST_WALL);
        let scale = Ramp::through(0, wide(below[0] * size), wide(below[1] * size));

        let whole = self.seg_columns(seg, line);
        let end_scales = [whole.start, whole.end - 1].map(|x| scale.at(x));
        WallView { scale, end_scales, texturing: Texturing { above, below } }
    }

    #[inline]
    fn edge(&self, scale: Ramp, _: i32, height: Fixed) -> Ramp {
        let rise = |scale: Wide| ((i128::from(scale) * i128::from(height.to_bits())) >> 16) as Wide;
        let horizon = self.horizon().row_of(Fixed::ZERO, 0);
        Ramp::through(0, horizon.wrapping_sub(rise(scale.at_zero)), rise(scale.step).wrapping_neg())
    }

    #[inline]
    fn texture_column(&self, Texturing { above, below }: &Texturing, x: i32) -> i32 {
        let x = f64::from(x);
        floor(wide((above[0] + above[1] * x) / (below[0] + below[1] * x)))
    }

    #[inline]
    fn texel_step(&self, scale: Wide) -> Wide {
        wide(1.0 / real(scale))
    }

    #[inline]
    fn nearness(&self, scale: Wide) -> Nearness {
        Nearness::of_scale((scale >> 16).wrapping_mul(self.unzoom) >> 32)
    }

    #[inline]
    fn span(&self, distance: Fixed, x: i32, y: i32) -> Span {
        let ([eye_x, eye_y], [cos, sin]) = (point(self.eye.position), self.forward);
        let depth = distance.to_f64() * self.depth_at[y as usize];
        let column_width = depth / self.focal.0;
        let aside = -self.middle * column_width;
        let pack = |east: f64, south: f64| {
            let bits = |units: f64| u64::from((wide(units) >> 6) as u32);
            bits(east) << 32 | bits(south)
        };
        // Stepped from the canvas's edge, so that it does not matter where a span starts.
        let at_edge = pack(eye_x + depth * cos + aside * sin, aside * cos - eye_y - depth * sin);
        let step = pack(column_width * sin, column_width * cos);
        let position = at_edge.wrapping_add(step.wrapping_mul(x as u64));
        Span { position, step, nearness: Nearness::of_depth(depth as u32) }
    }

    #[inline]
    fn sky(&self, x: i32, turned: Angle) -> (i32, Wide) {
        let ahead = real((self.eye.angle + turned).to_bits().into()) * SKY_COLUMNS_PER_TURN;
        // On a canvas taller than the page the sky is stretched, or its top would show.
        let step = f64::from(self.viewport.page_rows) / f64::from(self.viewport.height);
        (floor(wide(ahead + self.sky_at[x as usize])), wide(step))
    }

    #[inline]
    fn spot(&self, position: Vec2) -> Option<Spot> {
        let [rightward, depth] = self.relative(point(position));
        (depth >= NEAREST_SPRITE).then(|| Spot { rightward, depth, horizon: self.horizon() })
    }

    fn weapon_spot(&self) -> Spot {
        // The weapon keeps to the bottom of a canvas that is taller than the page.
        let page_height = (f64::from(self.viewport.page_rows) * self.viewport.zoom.1).round();
        let horizon = Horizon(2 * self.viewport.height - page_height as i32 - 1);
        Spot { rightward: 0.0, depth: FOCAL_LENGTH * self.viewport.magnification, horizon }
    }

    fn billboard(&self, spot: Spot, left: Fixed, width: i32) -> Billboard {
        let (across, down) = (self.focal.0 / spot.depth, self.focal.1 / spot.depth);
        let start = self.middle + (spot.rightward + left.to_f64()) * across;
        Billboard {
            columns: self.column_from(start)..self.column_from(start + f64::from(width) * across),
            texel: Ramp::through(0, wide(-start / across), wide(1.0 / across)),
            scale: wide(down),
            texel_step: wide(1.0 / down),
            horizon: spot.horizon,
        }
    }
}
