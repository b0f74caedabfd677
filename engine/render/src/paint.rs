//! The inner loops, which set the pixels.

use std::ops::Range;

use ticlock_wad_tools::graphics::{Colormap, Flat};

use crate::lens::{Lens, Span, Wide};

/// Some neighbouring columns of the canvas.
pub(crate) struct Surface<'a> {
    pub pixels: &'a mut [u8],
    pub stride: usize,
    /// The canvas column that `pixels` starts with.
    pub left: i32,
}

impl Surface<'_> {
    /// Some rows of column `x`. `rows` must not be reversed.
    #[inline]
    pub fn column(&mut self, x: i32, rows: Range<i32>) -> &mut [u8] {
        let start = (x - self.left) as usize * self.stride;
        &mut self.pixels[start + rows.start as usize..start + rows.end as usize]
    }

    /// Paints part of row `y` with a flat.
    #[inline]
    pub fn span<L: Lens>(
        &mut self,
        y: i32,
        columns: Range<i32>,
        span: Span,
        flat: &Flat,
        map: &Colormap,
    ) {
        let start = |x: i32| (x - self.left) as usize * self.stride;
        let pixels = &mut self.pixels[..start(columns.end)];
        let (mut at, mut position) = (start(columns.start) + y as usize, span.position);
        while let Some(pixel) = pixels.get_mut(at) {
            let texel = (position >> 58) | ((position >> (L::SPAN_ROW_SHIFT - 6)) & (63 << 6));
            *pixel = map[usize::from(flat[texel as usize])];
            position = position.wrapping_add(span.step);
            at += self.stride;
        }
    }
}

/// Fills `out` from `texels`, starting at row `start` of them and wrapping round at their end.
#[inline]
pub(crate) fn column<const HEIGHT: usize>(
    out: &mut [u8],
    texels: &[u8; HEIGHT],
    map: &Colormap,
    start: Wide,
    step: Wide,
) {
    // The row is kept in the top bits, so that overflow does the wrapping.
    let row_bits = HEIGHT.ilog2();
    let (mut position, step) = ((start >> row_bits) as u32, (step >> row_bits) as u32);
    for pixel in out {
        *pixel = map[usize::from(texels[(position >> (u32::BITS - row_bits)) as usize])];
        position = position.wrapping_add(step);
    }
}

/// Blurs and darkens `rows` of a whole `column`, in blocks `grain` rows high.
pub(crate) fn fuzz(column: &mut [u8], rows: Range<i32>, grain: usize, phase: u32, map: &Colormap) {
    /// A bit for each block: whether it copies from below or from above.
    const PATTERN: u64 = 0x2_de19_3b8d_5b65;
    const PERIOD: usize = 50;
    for y in rows.start as usize..rows.end as usize {
        let source = match PATTERN >> ((y / grain + phase as usize % PERIOD) % PERIOD) & 1 {
            0 => y.saturating_sub(grain),
            _ => (y + grain).min(column.len() - 1),
        };
        column[y] = map[usize::from(column[source])];
    }
}
