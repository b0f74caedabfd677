//! Drawing in the coordinates of Doom's 320×200 screen, at any size.

use std::ops::Range;

use ticlock_wad_tools::graphics::{Colormap, FLAT_SIDE, Flat, Picture};

use super::Canvas;

/// A rectangle in page coordinates. Its right and bottom edges lie just outside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the edges need no explaining")]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// How the page's columns, or its rows, fall on the canvas's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axis {
    units: i64,
    pixels: i64,
    start: i64,
    limit: i64,
}

impl Axis {
    /// `units` of the page cover `pixels` from `start`, of `limit` in all.
    pub fn new(units: i32, pixels: usize, start: usize, limit: usize) -> Self {
        Self {
            units: units.into(),
            pixels: pixels as i64,
            start: start as i64,
            limit: limit as i64,
        }
    }

    pub fn zoom(self) -> f64 {
        self.pixels as f64 / self.units as f64
    }

    /// The pixel at which a unit starts, held to the canvas.
    #[inline]
    pub fn edge(self, unit: i32) -> usize {
        let unit = i64::from(unit);
        let offset = match self.is_unscaled() {
            true => unit,
            false => (unit * self.pixels).div_euclid(self.units),
        };
        (self.start + offset).clamp(0, self.limit) as usize
    }

    fn is_unscaled(self) -> bool {
        self.pixels == self.units
    }

    fn cover(self, from: i32, to: i32) -> Range<usize> {
        self.edge(from)..self.edge(to.max(from))
    }

    /// The unit that a pixel belongs to.
    fn unit_at(self, pixel: usize) -> i32 {
        ((pixel as i64 - self.start + 1) * self.units - 1).div_euclid(self.pixels) as i32
    }

    fn extent(self) -> Range<i32> {
        self.unit_at(0)..self.unit_at(self.limit as usize - 1) + 1
    }

    /// The unit of each pixel from `first` on, counted from `origin`, without dividing for each.
    #[inline]
    fn units_from(self, first: usize, origin: i32) -> impl Iterator<Item = usize> {
        let step = ((self.units << 32) / self.pixels + 1) as u64;
        let past_origin = (first as i64 - self.start + 1) * self.units - 1;
        let past_origin = past_origin - i64::from(origin) * self.pixels;
        let start = ((past_origin << 32) / self.pixels + 1) as u64;
        (0..).map(move |count: u64| ((start + count * step) >> 32) as usize)
    }
}

impl Canvas {
    /// The whole canvas in page coordinates. On a wide one, `left` is negative.
    pub fn bounds(&self) -> Rect {
        let (across, down) = (self.across.extent(), self.down.extent());
        Rect { left: across.start, top: down.start, right: across.end, bottom: down.end }
    }

    /// Draws a picture at a place on the page, less its own offsets (`V_DrawPatch`).
    #[doc(alias = "V_DrawPatch")]
    pub fn draw(&mut self, picture: &Picture, x: i32, y: i32) {
        self.draw_mapped(picture, x, y, |colour| colour);
    }

    /// As [`Canvas::draw`], with every colour changed by `map`.
    pub fn draw_recoloured(&mut self, picture: &Picture, x: i32, y: i32, map: &Colormap) {
        self.draw_mapped(picture, x, y, |colour| map[usize::from(colour)]);
    }

    fn draw_mapped(&mut self, picture: &Picture, x: i32, y: i32, map: impl Fn(u8) -> u8) {
        let left = x.saturating_sub(picture.left_offset());
        let top = y.saturating_sub(picture.top_offset());
        if self.is_just_the_page() && self.overlay.is_none() {
            return self.draw_unscaled(picture, left, top, map);
        }
        for column in 0..picture.width() {
            let x = left.saturating_add(column as i32);
            for post in picture.posts(column) {
                self.draw_run(x, top.saturating_add(post.top as i32), post.pixels, &map);
            }
        }
    }

    pub(super) fn is_just_the_page(&self) -> bool {
        [self.across, self.down].iter().all(|axis| axis.is_unscaled() && axis.pixels == axis.limit)
    }

    fn draw_unscaled(&mut self, picture: &Picture, left: i32, top: i32, map: impl Fn(u8) -> u8) {
        for x in self.across.cover(left, left.saturating_add(picture.width() as i32)) {
            let column = self.column_mut(x, 0..self.height);
            for post in picture.posts((x as i32 - left) as usize) {
                let top = i64::from(top) + post.top as i64;
                let out = column.get_mut(top.max(0) as usize..).unwrap_or_default();
                let colours = post.pixels.get((-top).max(0) as usize..).unwrap_or_default();
                out.iter_mut().zip(colours).for_each(|(pixel, &colour)| *pixel = map(colour));
            }
        }
    }

    /// Paints `colours` down one column of the page.
    #[inline]
    fn draw_run(&mut self, x: i32, top: i32, colours: &[u8], map: impl Fn(u8) -> u8) {
        let columns = self.across.cover(x, x.saturating_add(1));
        let rows = self.down.cover(top, top.saturating_add(colours.len() as i32));
        if columns.is_empty() || rows.is_empty() {
            return;
        }
        self.note_painted(columns.clone(), rows.clone());
        let down = self.down;
        let out = self.column_mut(columns.start, rows.clone());
        for (pixel, row) in out.iter_mut().zip(down.units_from(rows.start, top)) {
            *pixel = map(colours[row.min(colours.len() - 1)]);
        }
        let first = columns.start * self.stride;
        for x in columns.skip(1) {
            let painted = first + rows.start..first + rows.end;
            self.pixels.copy_within(painted, x * self.stride + rows.start);
        }
    }

    /// Paints a rectangle in one colour.
    pub fn fill(&mut self, area: Rect, colour: u8) {
        self.each_column(area, |pixels| pixels.fill(colour));
    }

    /// The same, for a rectangle that is measured in the canvas's own pixels.
    #[doc(hidden)]
    pub fn fill_pixels(&mut self, area: Rect, colour: u8) {
        let cover = |from, to, side| Axis::new(1, 1, 0, side).cover(from, to);
        let columns = cover(area.left, area.right, self.width);
        let rows = cover(area.top, area.bottom, self.height);
        self.note_painted(columns.clone(), rows.clone());
        columns.for_each(|x| self.column_mut(x, rows.clone()).fill(colour));
    }

    /// Changes every colour in a rectangle by `map`: to darken what lies behind text, say.
    pub fn recolour(&mut self, area: Rect, map: &Colormap) {
        self.each_column(area, |pixels| {
            pixels.iter_mut().for_each(|pixel| *pixel = map[usize::from(*pixel)]);
        });
    }

    fn each_column(&mut self, area: Rect, paint: impl Fn(&mut [u8])) {
        let rows = self.down.cover(area.top, area.bottom);
        let columns = self.across.cover(area.left, area.right);
        self.note_painted(columns.clone(), rows.clone());
        for x in columns {
            paint(self.column_mut(x, rows.clone()));
        }
    }

    /// Covers a rectangle with copies of a flat.
    pub fn tile(&mut self, area: Rect, flat: &Flat) {
        const SIDE: i32 = FLAT_SIDE as i32;
        let bounds = self.bounds();
        let bottom = area.bottom.min(bounds.bottom);
        for x in area.left.max(bounds.left)..area.right.min(bounds.right) {
            for top in (area.top.max(bounds.top)..bottom).step_by(FLAT_SIDE) {
                let texel =
                    |y: i32| flat[(y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize];
                let run: [u8; FLAT_SIDE] = std::array::from_fn(|row| texel(top + row as i32));
                self.draw_run(x, top, &run[..SIDE.min(bottom - top) as usize], |colour| colour);
            }
        }
    }
}
