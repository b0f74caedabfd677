//! Draws text in the typeface.

use super::glyphs::{last_column, strokes};
use super::{Canvas, Hue, mix};

/// A size, weight and colour of lettering.
#[derive(Clone, Copy)]
pub struct Pen {
    /// Pixels from one grid column to the next, and from one row to the next.
    pub pitch: (f32, f32),
    /// The width and height of the nib in pixels.
    pub nib: (i32, i32),
    pub hue: Hue,
    /// The lightness of the top and of the bottom.
    pub light: (f32, f32),
}

impl Pen {
    /// Letters of three pixels by five.
    pub const fn tiny(hue: Hue, light: f32) -> Self {
        Self { pitch: (0.5, 0.67), nib: (1, 1), hue, light: (light, light) }
    }

    /// Letters of five pixels by seven.
    pub const fn small(hue: Hue) -> Self {
        Self { pitch: (1.0, 1.0), nib: (1, 1), hue, light: (0.98, 0.75) }
    }

    /// Letters ten pixels high.
    pub const fn medium(hue: Hue) -> Self {
        Self { pitch: (1.5, 1.34), nib: (2, 2), hue, light: (0.95, 0.55) }
    }

    /// Letters fourteen pixels high.
    pub const fn large(hue: Hue) -> Self {
        Self { pitch: (2.0, 2.0), nib: (3, 2), hue, light: (0.95, 0.5) }
    }

    /// The text with no margin.
    pub fn bare(self, text: &str) -> Canvas {
        self.draw(text, 0)
    }

    /// The text with a black outline, which adds a pixel on every side.
    pub fn outlined(self, text: &str) -> Canvas {
        self.draw(text, 1).outlined()
    }

    fn draw(self, text: &str, margin: i32) -> Canvas {
        let gap = 1 + self.nib.0 / 2;
        let advance = |character| {
            nearest(f32::from(last_column(character)) * self.pitch.0) + self.nib.0 + gap
        };
        let width = text.chars().map(advance).sum::<i32>() - gap;
        let height = nearest(6.0 * self.pitch.1) + self.nib.1;
        let mut canvas = Canvas::clear(width + 2 * margin, height + 2 * margin);
        let mut left = margin;
        for character in text.chars() {
            for (x, y) in self.path(character) {
                canvas.paint([left + x, margin + y, self.nib.0, self.nib.1], |_, row| {
                    self.hue.at(mix(self.light.0, self.light.1, (y + row) as f32 / height as f32))
                });
            }
            left += advance(character);
        }
        canvas
    }

    /// Every pixel that the nib's corner passes over.
    fn path(self, character: char) -> impl Iterator<Item = (i32, i32)> {
        strokes(character).into_iter().flat_map(move |stroke| {
            let [(x0, y0), (x1, y1)] = stroke.map(|[column, row]| {
                (nearest(f32::from(column) * self.pitch.0), nearest(f32::from(row) * self.pitch.1))
            });
            let steps = (x1 - x0).abs().max((y1 - y0).abs()).max(1);
            let along = move |from, to, step| {
                nearest(mix(from as f32, to as f32, step as f32 / steps as f32))
            };
            (0..=steps).map(move |step| (along(x0, x1, step), along(y0, y1, step)))
        })
    }
}

/// Rounding ties to even keeps letters symmetrical at the smallest sizes.
fn nearest(value: f32) -> i32 {
    value.round_ties_even() as i32
}
