//! Shapes of fire and light, each with its origin in the middle.

use crate::builtin::paint::noise::{mottle, speck};
use crate::builtin::paint::{Canvas, Hue, Ink, length, mix, sin_cos};

/// Paints a square. `ink` gets a pixel's place from the middle, and its distance in radii.
fn radial(radius: i32, ink: impl Fn(i32, i32, f32) -> Option<Ink>) -> Canvas {
    let square = Canvas::from_fn(2 * radius + 1, 2 * radius + 1, |x, y| {
        let (x, y) = (x - radius, y - radius);
        let distance = length(x as f32, y as f32) / radius as f32;
        if distance < 1.0 { ink(x, y, distance) } else { None }
    });
    square.centred()
}

/// A white-hot centre with ragged rays. Each radius has rays of its own.
pub fn star(hue: Hue, radius: i32) -> Canvas {
    radial(radius, |x, y, distance| {
        // Sampling noise around a circle makes it depend on direction alone.
        let to_rim = 26.0 / (distance * radius as f32).max(1.0);
        let ray = mottle((x as f32 * to_rim) as i32 + 7 * radius, (y as f32 * to_rim) as i32);
        let reach = (0.74 + 0.7 * ray).clamp(0.45, 1.0);
        let heat = 1.0 - distance / reach + 0.12 * mottle(3 * x, 3 * y);
        (heat > 0.0).then_some(hue.at(0.5 + 0.95 * heat))
    })
}

/// A ball of flame that cools and burns away from the inside as `age` goes from 0 to 1.
pub fn fireball(hue: Hue, radius: i32, age: f32) -> Canvas {
    radial(radius, |x, y, distance| {
        let billow = mottle(x * 44 / radius + 5 * radius, y * 44 / radius + (age * 30.0) as i32);
        let body = 0.82 - distance + 0.5 * billow;
        let fuel = 0.55 + billow + 0.45 * distance - 1.05 * age * age;
        let heat = mix(0.55, 0.25, age) + body * mix(0.8, 0.2, age) + 0.45 * billow;
        (body > 0.0 && fuel > 0.0).then_some(hue.at(heat))
    })
}

/// Specks thrown as far as `radius`, each a square of `size` pixels.
pub fn sparks(ink: Ink, radius: i32, count: i32, size: i32) -> Canvas {
    let mut canvas = Canvas::clear(2 * (radius + size), 2 * (radius + size)).centred();
    for spark in 0..count {
        let (sin, cos) = sin_cos(137.5 * spark as f32);
        let reach = radius as f32 * (0.65 + 0.35 * speck(spark, count));
        let [x, y] = [cos, sin].map(|part| radius + size / 2 + (part * reach) as i32);
        canvas.paint([x, y, size, size], |x, y| {
            ink.plus(0.15 * speck(spark, 1) - 0.08 * (x + y) as f32)
        });
    }
    canvas
}

/// Moves a picture up from the point that it is drawn at.
pub fn raised(canvas: Canvas, height: i32) -> Canvas {
    let (x, y) = canvas.origin;
    canvas.with_origin(x, y + height).trimmed()
}
