//! Flat painting: colours, a canvas, noise and lettering.

mod canvas;
mod glyphs;
mod ink;
mod lettering;
pub mod noise;
mod palette;

pub use canvas::{Canvas, Rect};
pub use ink::{Hue, Ink};
pub use lettering::Pen;
pub use palette::write_palettes;

/// The value that is `t` of the way from `from` to `to`.
pub fn mix(from: f32, to: f32, t: f32) -> f32 {
    from + (to - from) * t
}

/// The length of the vector (x, y).
pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// The sine and cosine of an angle in degrees.
pub fn sin_cos(degrees: f32) -> (f32, f32) {
    libm::sincosf(degrees * (std::f32::consts::PI / 180.0))
}
