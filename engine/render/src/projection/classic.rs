//! Doom's projection, rounding and all. It works in angles, and only at 320 columns.

use std::array::from_fn;
use std::ops::Range;

use ticlock_fixed::{Angle, BoundingBox, FineAngle, Fixed, Vec2};
use ticlock_wad_tools::map::{Line, Seg};

use super::*;

const WIDTH: usize = Canvas::PAGE_WIDTH as usize;
const HALF_WIDTH: Fixed = Fixed::from_int(Canvas::PAGE_WIDTH / 2);
const HALF_TURN: usize = FineAngle::PER_TURN as usize / 2;
const SMALLEST_SCALE: Fixed = Fixed::from_bits(256);
const LARGEST_SCALE: Fixed = Fixed::from_int(64);
const NEAREST_SPRITE: Fixed = Fixed::from_int(4);

#[derive(Clone, Debug)]
pub(crate) struct Classic {
    middle_row: i32,
    /// The column for each fine angle, from straight right round to straight left.
    column_at: Box<[i16; HALF_TURN]>,
    /// How far left of straight ahead each column looks.
    turn_at: Box<[Angle; WIDTH]>,
    /// How much longer each column's ray is than its depth.
    stretch_at: Box<[Fixed; WIDTH]>,
    /// The depth at each row of a floor one unit below the eye.
    depth_at: Vec<Fixed>,
    eye: Camera,
    /// How far across a flat one column reaches at a depth of one.
    flat_step: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Texturing {
    /// The texture column at the wall's nearest point to the eye.
    nearest: Fixed,
    distance: Fixed,
    /// The view's direction, measured from along the wall.
    bearing: Angle,
}

#[derive(Clone, Copy)]
pub(crate) struct Spot {
    rightward: Fixed,
    scale: Fixed,
}

impl Classic {
    /// The columns between two directions, the first less than a half turn left of the second.
    #[inline]
    fn columns_between(&self, left: Angle, right: Angle) -> Range<i32> {
        let (half_view, width) = (self.turn_at[0], left - right);
        let held_to_view = |outward: Angle| {
            let beyond = outward - half_view;
            let outside = outward + half_view > half_view * 2;
            if outside { (beyond < width).then_some(half_view) } else { Some(outward) }
        };
        let column = |turn: Angle| {
            self.column_at[(turn + Angle::DEG_90).fine().steps() as usize % HALF_TURN].into()
        };
        match (held_to_view(left - self.eye.angle), held_to_view(self.eye.angle - right)) {
            (Some(left), Some(right)) => column(left)..column(-right),
            _ => 0..0,
        }
    }

    /// `R_ScaleFromGlobalAngle`.
    fn scale_at(&self, x: i32, texturing: &Texturing) -> Fixed {
        let turn = self.turn_at[x as usize];
        let size = HALF_WIDTH * (texturing.bearing + turn).sin();
        let distance = texturing.distance * (Angle::DEG_90 + turn).sin();
        if distance > size >> 16 {
            (size / distance).clamp(SMALLEST_SCALE, LARGEST_SCALE)
        } else {
            LARGEST_SCALE
        }
    }
}

/// The column for each fine angle, or one past the edge for those out of view.
fn unclamped_columns() -> [i32; HALF_TURN] {
    let tangent = |steps: usize| FineAngle::new(steps as u32).tan_from_south();
    let focal_length = HALF_WIDTH / tangent(HALF_TURN * 3 / 4);
    from_fn(|steps| {
        let slope = tangent(steps).clamp(Fixed::from_int(-2), Fixed::from_int(2));
        ceiling(widen(HALF_WIDTH - slope * focal_length)).clamp(-1, WIDTH as i32 + 1)
    })
}

#[inline]
fn narrow(value: Wide) -> Fixed {
    Fixed::from_bits((value >> 16) as i32)
}

impl Projection for Classic {
    const FAITHFUL: bool = true;
    const TEXEL_BIAS: Wide = 0;
    const SPAN_ROW_SHIFT: u32 = 42;

    type Texturing = Texturing;
    type Spot = Spot;

    fn new(viewport: Viewport) -> Self {
        let columns = unclamped_columns();
        let turn_at: [Angle; WIDTH] = from_fn(|x| {
            let steps = columns.iter().take_while(|&&column| column > x as i32).count();
            FineAngle::new(steps as u32).to_angle() - Angle::DEG_90
        });
        let middle_row = viewport.height / 2;
        let depth = |y| HALF_WIDTH / (Fixed::from_int(y - middle_row) + Fixed::ONE / 2).abs();
        Self {
            middle_row,
            column_at: Box::new(columns.map(|column| column.clamp(0, WIDTH as i32) as i16)),
            stretch_at: Box::new(turn_at.map(|turn| Fixed::ONE / turn.cos().abs())),
            turn_at: Box::new(turn_at),
            depth_at: (0..viewport.height).map(depth).collect(),
            eye: Camera::default(),
            flat_step: Vec2::ZERO,
        }
    }

    fn aim(&mut self, eye: Camera) {
        let rightward = eye.angle - Angle::DEG_90;
        self.eye = eye;
        self.flat_step = Vec2::new(rightward.cos() / HALF_WIDTH, -(rightward.sin() / HALF_WIDTH));
    }

    #[inline]
    fn horizon(&self) -> Horizon {
        Horizon(2 * self.middle_row)
    }

    #[inline]
    fn seg_columns(&self, seg: &Seg, _: &Line) -> Range<i32> {
        let eye = self.eye.position;
        let (left, right) = (eye.angle_to(seg.start), eye.angle_to(seg.end));
        if left - right < Angle::DEG_180 { self.columns_between(left, right) } else { 0..0 }
    }

    #[inline]
    fn box_columns(&self, bounds: &BoundingBox) -> Option<Range<i32>> {
        let eye = self.eye.position;
        let [left, right] = outer_corners(bounds, eye)?;
        let (left, right) = (eye.angle_to(left), eye.angle_to(right));
        (left - right < Angle::DEG_180).then(|| self.columns_between(left, right))
    }

    fn wall(&self, seg: &Seg, _: &Line, columns: Range<i32>, offset: Fixed) -> WallView<Self> {
        let (normal, to_start) = (seg.angle + Angle::DEG_90, seg.start - self.eye.position);
        let aside = normal - to_start.angle();
        let (slant, reach) = (aside.min(-aside).min(Angle::DEG_90), to_start.length());
        let along = reach * slant.sin();
        let texturing = Texturing {
            nearest: offset + seg.offset + if aside < Angle::DEG_180 { -along } else { along },
            distance: reach * (Angle::DEG_90 - slant).sin(),
            bearing: Angle::DEG_90 + self.eye.angle - normal,
        };
        let [first, last] = [columns.start, columns.end - 1].map(|x| self.scale_at(x, &texturing));
        let step = (last - first) / (columns.len() as i32 - 1).max(1);
        let scale = Ramp::through(columns.start, widen(first), widen(step));
        WallView { scale, end_scales: [first, last].map(widen), texturing }
    }

    #[inline]
    fn edge(&self, scale: Ramp, first: i32, height: Fixed) -> Ramp {
        // Doom keeps twelve fraction bits here.
        let rise = |scale: Wide| widen((height >> 4) * narrow(scale)) << 4;
        let middle = Wide::from(self.middle_row) * WIDE_ONE;
        Ramp::through(first, middle - rise(scale.at(first)), -rise(scale.step))
    }

    #[inline]
    fn texture_column(&self, texturing: &Texturing, x: i32) -> i32 {
        let tangent = (texturing.bearing + self.turn_at[x as usize]).fine().tan_from_south();
        (texturing.nearest - tangent * texturing.distance).floor()
    }

    #[inline]
    fn texel_step(&self, scale: Wide) -> Wide {
        Wide::from(u32::MAX / (narrow(scale).to_bits() as u32).max(1)) << 16
    }

    #[inline]
    fn nearness(&self, scale: Wide) -> Nearness {
        Nearness::of_scale(scale >> 28)
    }

    #[inline]
    fn span(&self, distance: Fixed, x: i32, y: i32) -> Span {
        let depth = distance * self.depth_at[y as usize];
        let heading = self.eye.angle + self.turn_at[x as usize];
        let start = self.eye.position + Vec2::polar(depth * self.stretch_at[x as usize], heading);
        // Vanilla quirk (R_DrawSpan): both coordinates share one register, with ten fraction
        // bits each, so the texture drifts along a span and where the span starts matters.
        let pack = |Vec2 { x, y }: Vec2| {
            let bits = |part: Fixed| u64::from((part.to_bits() >> 6) as u16);
            bits(x) << 48 | bits(y) << 32
        };
        Span {
            position: pack(Vec2::new(start.x, -start.y)),
            step: pack(self.flat_step * depth),
            nearness: Nearness::of_depth(depth.to_bits() as u32 >> 16),
        }
    }

    #[inline]
    fn sky(&self, x: i32, turned: Angle) -> (i32, Wide) {
        (((self.eye.angle + turned + self.turn_at[x as usize]).to_bits() >> 22) as i32, WIDE_ONE)
    }

    #[inline]
    fn spot(&self, position: Vec2) -> Option<Spot> {
        let (offset, angle) = (position - self.eye.position, self.eye.angle);
        let depth = offset.x * angle.cos() + offset.y * angle.sin();
        let rightward = offset.x * angle.sin() - offset.y * angle.cos();
        (depth >= NEAREST_SPRITE && rightward.abs() <= depth << 2)
            .then(|| Spot { rightward, scale: HALF_WIDTH / depth })
    }

    fn weapon_spot(&self) -> Spot {
        Spot { rightward: Fixed::ZERO, scale: Fixed::ONE }
    }

    fn billboard(&self, spot: Spot, left: Fixed, width: i32) -> Billboard {
        let column = |aside: Fixed| (HALF_WIDTH + (spot.rightward + aside) * spot.scale).floor();
        let (first, texel_step) = (column(left), widen(Fixed::ONE / spot.scale));
        Billboard {
            columns: first..column(left + Fixed::from_int(width)),
            texel: Ramp::through(first, 0, texel_step),
            scale: widen(spot.scale),
            texel_step,
            horizon: self.horizon(),
        }
    }
}
