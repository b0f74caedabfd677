//! A picture being painted.

use super::Ink;
use crate::WadWriter;
use crate::graphics::Picture;

/// Left, top, width and height.
pub type Rect = [i32; 4];

/// A grid of pixels, each inked or clear. Painting outside it is ignored.
#[derive(Clone)]
pub struct Canvas {
    pub width: i32,
    pub height: i32,
    /// The pixel that lands where the picture is drawn.
    pub origin: (i32, i32),
    pixels: Vec<Option<Ink>>,
}

impl Canvas {
    pub fn clear(width: i32, height: i32) -> Self {
        Self { width, height, origin: (0, 0), pixels: vec![None; (width * height) as usize] }
    }

    pub fn from_fn<I: Into<Option<Ink>>>(
        width: i32,
        height: i32,
        mut ink: impl FnMut(i32, i32) -> I,
    ) -> Self {
        let mut pixels = Vec::with_capacity((width * height) as usize);
        for y in 0..height {
            pixels.extend((0..width).map(|x| ink(x, y).into()));
        }
        Self { width, height, origin: (0, 0), pixels }
    }

    pub fn with_origin(self, x: i32, y: i32) -> Self {
        Self { origin: (x, y), ..self }
    }

    /// With the origin in the middle.
    pub fn centred(self) -> Self {
        Self { origin: (self.width / 2, self.height / 2), ..self }
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Ink> {
        self.pixels[self.place(x, y)?]
    }

    pub fn set(&mut self, x: i32, y: i32, ink: impl Into<Option<Ink>>) {
        if let Some(place) = self.place(x, y) {
            self.pixels[place] = ink.into();
        }
    }

    /// Paints a rectangle. `ink` is given positions counted from its corner.
    pub fn paint(&mut self, [left, top, width, height]: Rect, ink: impl Fn(i32, i32) -> Ink) {
        for y in 0..height {
            for x in 0..width {
                self.set(left + x, top + y, ink(x, y));
            }
        }
    }

    pub fn fill(&mut self, rect: Rect, ink: Ink) {
        self.paint(rect, |_, _| ink);
    }

    /// Lightens what is already painted in a rectangle, or darkens it.
    pub fn lighten(&mut self, [left, top, width, height]: Rect, amount: f32) {
        for y in top..top + height {
            for x in left..left + width {
                self.set(x, y, self.get(x, y).map(|ink| ink.plus(amount)));
            }
        }
    }

    /// Makes a rectangle look raised, or sunken if `depth` is negative.
    pub fn bevel(&mut self, [left, top, width, height]: Rect, depth: f32) {
        self.lighten([left, top, width, 1], depth);
        self.lighten([left, top + 1, 1, height - 1], depth * 0.6);
        self.lighten([left + 1, top + height - 1, width - 1, 1], -depth);
        self.lighten([left + width - 1, top + 1, 1, height - 2], -depth * 0.6);
    }

    /// A sunken rectangle of one colour.
    pub fn recess(&mut self, rect @ [left, top, width, height]: Rect, ink: Ink) {
        self.fill(rect, ink);
        self.bevel([left - 1, top - 1, width + 2, height + 2], -0.2);
    }

    pub fn rivet(&mut self, x: i32, y: i32) {
        self.lighten([x, y, 2, 2], 0.22);
        self.lighten([x + 1, y + 1, 2, 2], -0.16);
    }

    /// Draws `other` with its origin at (x, y).
    pub fn stamp(&mut self, other: &Self, x: i32, y: i32) {
        for row in 0..other.height {
            for column in 0..other.width {
                if let Some(ink) = other.get(column, row) {
                    self.set(x + column - other.origin.0, y + row - other.origin.1, ink);
                }
            }
        }
    }

    /// Draws `other` with the two origins together, growing to fit.
    pub fn under(&self, other: &Self) -> Self {
        let (x, y) = (self.origin.0.max(other.origin.0), self.origin.1.max(other.origin.1));
        let right = (self.width - self.origin.0).max(other.width - other.origin.0);
        let below = (self.height - self.origin.1).max(other.height - other.origin.1);
        let mut both = Self::clear(x + right, y + below).with_origin(x, y);
        both.stamp(self, x, y);
        both.stamp(other, x, y);
        both
    }

    /// With black on every clear pixel that touches an inked one.
    pub fn outlined(&self) -> Self {
        let touches = |x, y| {
            let around = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1)];
            around.iter().any(|(dx, dy)| self.get(x + dx, y + dy).is_some())
        };
        let ink = |x, y| self.get(x, y).or_else(|| touches(x, y).then_some(Ink::BLACK));
        Self { origin: self.origin, ..Self::from_fn(self.width, self.height, ink) }
    }

    /// Without its clear margins.
    pub fn trimmed(&self) -> Self {
        let span = |count: i32, inked: &dyn Fn(i32) -> bool| {
            let first = (0..count).find(|&at| inked(at)).unwrap_or(0);
            (first, (0..count).rfind(|&at| inked(at)).unwrap_or(0) + 1 - first)
        };
        let (left, width) =
            span(self.width, &|x| (0..self.height).any(|y| self.get(x, y).is_some()));
        let (top, height) =
            span(self.height, &|y| (0..self.width).any(|x| self.get(x, y).is_some()));
        let rows = self.pixels.chunks(self.width as usize).skip(top as usize).take(height as usize);
        let pixels =
            Vec::from_iter(rows.map(|row| &row[left as usize..][..width as usize])).concat();
        Self { width, height, origin: (self.origin.0 - left, self.origin.1 - top), pixels }
    }

    /// Appends it to `wad` in Doom's picture format.
    pub fn write(&self, wad: &mut WadWriter, name: &str) {
        let offset = (self.origin.0 as i16, self.origin.1 as i16);
        let index = |x, y| self.get(x as i32, y as i32).map(Ink::index);
        let picture = Picture::from_fn(self.width as usize, self.height as usize, offset, index);
        wad.add(name, picture.bytes());
    }

    /// Appends it to `wad` as bare rows of palette indexes.
    pub fn write_flat(&self, wad: &mut WadWriter, name: &str) {
        wad.add(name, Vec::from_iter(self.pixels.iter().map(|ink| ink.map_or(0, Ink::index))));
    }

    fn place(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside.then(|| (y * self.width + x) as usize)
    }
}
