//! Patterns that walls and flats share. All of them tile.

use crate::builtin::paint::noise::{mottle, speck};
use crate::builtin::paint::{Canvas, Hue, Ink, Rect, length};

pub type Size = (i32, i32);

/// Brushed and a little stained.
pub fn metal((width, height): Size, ink: Ink) -> Canvas {
    Canvas::from_fn(width, height, |x, y| {
        ink.plus(0.07 * mottle(x, y) + 0.035 * mottle(5 * x, y / 2) + 0.018 * speck(x, y))
    })
}

/// Riveted sheets of metal.
pub fn plates(size: Size, (width, height): Size, ink: Ink) -> Canvas {
    let mut canvas = metal(size, ink);
    for top in (0..size.1).step_by(height as usize) {
        for left in (0..size.0).step_by(width as usize) {
            canvas.lighten([left, top, width, height], 0.035 * speck(left, top));
            canvas.bevel([left, top, width, height], 0.17);
            for (x, y) in [(3, 3), (width - 6, 3), (3, height - 6), (width - 6, height - 6)] {
                canvas.rivet(left + x, top + y);
            }
        }
    }
    canvas
}

/// Courses of worn blocks, every other one shifted by `stagger`.
pub fn masonry(size: Size, (width, height): Size, stagger: i32, ink: Ink) -> Canvas {
    Canvas::from_fn(size.0, size.1, |x, y| {
        let (course, shifted) = (y / height, (x + y / height % 2 * stagger) % size.0);
        let (across, down) = (shifted % width, y % height);
        let character = speck(shifted / width, course + width);
        let grain = |dy| mottle(x + (character * 99.0) as i32, y + dy);
        let chipped = mottle(3 * x, 3 * y) > 0.2;
        let edge = match (across.min(down), (width - across).min(height - down)) {
            (_, 1) => -0.24,
            (0, _) if chipped => -0.1,
            (0, _) => 0.11,
            (_, 2) => -0.08,
            _ => 0.0,
        };
        let relief = 0.3 * (grain(1) - grain(0));
        ink.plus(edge + relief + 0.06 * character + 0.12 * grain(0) + 0.025 * speck(x, y))
    })
}

/// Irregular stones about `cell` pixels across, with `gap` between them.
pub fn cobbles(size: Size, cell: Size, ink: Ink, gap: Ink) -> Canvas {
    let (columns, rows) = (size.0 / cell.0, size.1 / cell.1);
    // Each cell's stone has a centre and a shade. A border of cells repeats the far side.
    let stones = Vec::from_iter((0..(columns + 2) * (rows + 2)).map(|at| {
        let (column, row) = (at % (columns + 2) - 1, at / (columns + 2) - 1);
        let random = |salt| speck(column.rem_euclid(columns) + salt, row.rem_euclid(rows));
        (column as f32 + 0.5 + 0.4 * random(0), row as f32 + 0.5 + 0.4 * random(50), random(99))
    }));
    Canvas::from_fn(size.0, size.1, |x, y| {
        let (across, down) = (x as f32 / cell.0 as f32, y as f32 / cell.1 as f32);
        let (mut nearest, mut second, mut tone) = (9.0, 9.0, 0.0);
        let around = stones.chunks(columns as usize + 2).skip(down as usize).take(3);
        for row in around {
            for &(stone_x, stone_y, shade) in &row[across as usize..][..3] {
                let (dx, dy) = (across - stone_x, down - stone_y);
                let distance = length(dx, dy);
                if distance < nearest {
                    (second, nearest) = (nearest, distance);
                    tone = 0.06 * shade - 0.12 * dy - 0.05 * dx;
                } else if distance < second {
                    second = distance;
                }
            }
        }

        let grain = 0.14 * mottle(2 * x, 2 * y) + 0.025 * speck(x, y);
        let inside = (second - nearest) * cell.1 as f32;
        if inside < 1.2 { gap.plus(grain) } else { ink.plus(tone + grain) }
    })
}

/// One of `frames` pictures of a rippling liquid.
pub fn liquid(ink: Ink, frame: i32, frames: i32) -> Canvas {
    let drift = 64 * frame / frames;
    Canvas::from_fn(64, 64, |x, y| {
        let sway = |x, y| (5.0 * mottle(x, y) + 8.0) as i32;
        let swell = mottle(x + sway(x + drift, y), y + sway(y, x + drift));
        let crest = (1.0 - 9.0 * swell.abs()).max(0.0);
        ink.plus(0.2 * swell + 0.2 * crest * crest)
    })
}

pub fn hazard_stripes(canvas: &mut Canvas, rect: Rect) {
    canvas.paint(rect, |x, y| {
        let ink = if (x + y) % 16 < 8 { Hue::Yellow.at(0.6) } else { Hue::Grey.at(0.14) };
        ink.plus(0.15 * mottle(2 * x, 2 * y))
    });
    canvas.bevel(rect, 0.12);
}

/// A sunken lamp that is brightest along its middle and lights its surround.
pub fn strip_light(canvas: &mut Canvas, rect @ [left, top, width, height]: Rect, hue: Hue) {
    for spill in 2..5 {
        canvas.lighten([left - spill, top - spill, width + 2 * spill, height + 2 * spill], 0.035);
    }
    canvas.fill([left - 1, top - 1, width + 2, height + 2], hue.at(0.2));
    canvas.paint(rect, |x, y| {
        let inside = x.min(width - 1 - x).min(y).min(height - 1 - y);
        hue.at(0.66 + 0.16 * inside as f32)
    });
}

pub fn vent(canvas: &mut Canvas, rect: Rect) {
    canvas.recess(rect, Ink::BLACK);
    canvas.paint(rect, |_, y| Hue::Steel.at([0.04, 0.12, 0.5, 0.3][y as usize % 4]));
}
