//! The inner loops, which set the pixels.

#[cfg(target_arch = "x86_64")]
mod avx512;

use std::ops::Range;
use std::sync::LazyLock;

use ticlock_wad_tools::graphics::{Colormap, Flat};

use crate::art::{BlendMap, OddTexture, WallTexture};
use crate::projection::{Projection, Span, WIDE_ONE, Wide, floor};

/// How many pixels of one colour the processor stores at once.
const RUN: usize = 16;

/// How many pixels of a column or a row are painted without a branch.
const BATCH: usize = 4;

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

    /// Paints part of row `y` with a flat. `columns` must not be empty.
    #[inline(always)]
    #[doc(alias = "R_DrawSpan")]
    pub fn span<P: Projection>(
        &mut self,
        y: i32,
        columns: Range<i32>,
        span: Span,
        flat: &Flat,
        map: &Colormap,
    ) {
        let first = (columns.start - self.left) as usize * self.stride + y as usize;
        let last = first + (columns.end - columns.start - 1) as usize * self.stride;
        row::<P>(&mut self.pixels[first..=last], self.stride as u16, &span, flat, map);
    }
}

/// Paints every `stride`th pixel of `out`, its first and last included. A stride that is known to be
/// small lets the compiler check a batch's bounds once.
#[inline(never)]
fn row<P: Projection>(out: &mut [u8], stride: u16, span: &Span, flat: &Flat, map: &Colormap) {
    let (stride, mut position) = (usize::from(stride), span.position);
    let mut next = || {
        // One multiplication puts the row beside the column. The factor's top bit changes
        // nothing, but keeps the compiler from making three instructions of it.
        let (wanted, factor) =
            (63 << 58 | 63 << P::SPAN_ROW_SHIFT, 1 << 63 | 1 << (52 - P::SPAN_ROW_SHIFT) | 1);
        let texel = (position & wanted).wrapping_mul(factor) >> 52;
        position = position.wrapping_add(span.step);
        map[usize::from(flat[texel as usize])]
    };
    assert!(stride > 0);
    let mut rest = out;
    while rest.len() > BATCH * stride {
        let batch;
        (batch, rest) = rest.split_at_mut(BATCH * stride);
        (0..BATCH).for_each(|column| batch[column * stride] = next());
    }
    // The last batch is painted backward, so that what falls past the end lands on the last pixel
    // and is covered. That costs less than a loop whose length the processor cannot guess.
    let (colours, last) = ([(); BATCH].map(|()| next()), rest.len() - 1);
    for column in (0..BATCH).rev() {
        rest[last.min(column * stride)] = colours[column];
    }
}

/// Fills `out` from `texels` that are already lit, as [`column`] would.
#[inline]
#[doc(alias = "R_DrawColumn")]
pub(crate) fn lit_column<P: Projection, const HEIGHT: usize>(
    out: &mut [u8],
    texels: &[u8; HEIGHT],
    start: Wide,
    step: Wide,
) {
    static UNCHANGED: LazyLock<Colormap> = LazyLock::new(|| std::array::from_fn(|it| it as u8));
    match texels[floor(start) as usize % HEIGHT..].get(..out.len()) {
        Some(run) if step == WIDE_ONE => out.copy_from_slice(run),
        _ => column::<P, _>(out, texels, &UNCHANGED, start, step),
    }
}

/// Fills `out` from `texels`, starting at row `start` of them and wrapping round at their end.
#[inline(always)]
pub(crate) fn column<P: Projection, const HEIGHT: usize>(
    out: &mut [u8],
    texels: &[u8; HEIGHT],
    map: &Colormap,
    start: Wide,
    step: Wide,
) {
    let magnified = !P::FAITHFUL && (1..WIDE_ONE / 2).contains(&step) && out.len() > 2 * RUN;
    let done = if magnified { column_in_runs(out, texels, map, start, step) } else { 0 };
    let start = start.wrapping_add(step.wrapping_mul(done as Wide));

    // The row is kept in the top bits, so that overflow does the wrapping.
    let row_bits = HEIGHT.ilog2();
    let (start, step) = ((start >> row_bits) as u32, (step >> row_bits) as u32);
    any_column(&mut out[done..], texels, map, start, step);
}

/// As [`column_by_pixels`], in the fastest way that this processor has.
#[inline(always)]
fn any_column<const HEIGHT: usize>(
    out: &mut [u8],
    texels: &[u8; HEIGHT],
    map: &Colormap,
    start: u32,
    step: u32,
) {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = avx512::Avx512::detect() {
        return avx512.column(out, texels, map, start, step);
    }
    column_by_pixels(out, texels, map, start, step);
}

/// As [`column`], with the row in the top bits of `start` and `step`.
#[inline(never)]
fn column_by_pixels<const HEIGHT: usize>(
    out: &mut [u8],
    texels: &[u8; HEIGHT],
    map: &Colormap,
    start: u32,
    step: u32,
) {
    let paint = |pixels: &mut [u8], first_row: usize| {
        let mut position = start.wrapping_add(step.wrapping_mul(first_row as u32));
        for pixel in pixels {
            *pixel = map[usize::from(texels[(position >> (u32::BITS - HEIGHT.ilog2())) as usize])];
            position = position.wrapping_add(step);
        }
    };
    // The last batch overlaps the one before. Painting a few pixels twice costs less than a loop
    // over what is left, whose length the processor cannot guess.
    let Some(last) = out.len().checked_sub(BATCH) else { return paint(out, 0) };
    for (index, batch) in out.as_chunks_mut::<BATCH>().0.iter_mut().enumerate() {
        paint(batch, index * BATCH);
    }
    paint(&mut out[last..][..BATCH], last);
}

/// As [`column`], for column `x` of a texture.
#[inline(always)]
pub(crate) fn wall_column<P: Projection>(
    out: &mut [u8],
    (texture, x): (&WallTexture, i32),
    map: &Colormap,
    start: Wide,
    step: Wide,
) {
    match texture {
        WallTexture::Regular(texture) => column::<P, _>(out, texture.column(x), map, start, step),
        WallTexture::Odd(texture) => odd_column::<P>(out, (texture, x), map, start, step),
    }
}

/// Goes a window of texels at a time, so that none wraps.
#[inline(never)]
fn odd_column<P: Projection>(
    out: &mut [u8],
    (texture, x): (&OddTexture, i32),
    map: &Colormap,
    mut start: Wide,
    step: Wide,
) {
    let pixels_per_window = (126 * WIDE_ONE / step.max(1)) as usize + 1;
    for part in out.chunks_mut(pixels_per_window) {
        let texels = texture.window(x, floor(start).rem_euclid(texture.height as i32) as usize);
        column::<P, _>(part, texels, map, start & (WIDE_ONE - 1), step);
        start = start.wrapping_add(step.wrapping_mul(part.len() as Wide));
    }
}

/// Paints texel by texel, not pixel by pixel: each with stores of a fixed size, whose excess the
/// next texel covers. It stops short of the end, and says how many pixels are done.
#[inline]
fn column_in_runs<const HEIGHT: usize>(
    out: &mut [u8],
    texels: &[u8; HEIGHT],
    map: &Colormap,
    start: Wide,
    step: Wide,
) -> usize {
    let rows_per_texel = (u64::MAX / step as u64).min(1 << 62);
    let first_rows = (u128::from(rows_per_texel) * u128::from(!start as u32)) >> 32;
    let (mut texel, mut run_end) = (floor(start) as usize, first_rows as u64 + (1 << 32));
    let mut done = 0;
    while let Some(run) = out[done..].first_chunk_mut::<RUN>() {
        *run = [map[usize::from(texels[texel % HEIGHT])]; RUN];
        let end = (run_end >> 32) as usize;
        if end > done + RUN {
            done += RUN;
        } else {
            (done, texel, run_end) = (end, texel.wrapping_add(1), run_end + rows_per_texel);
        }
    }
    done
}

/// As [`column`], but paints only every other pixel from the `first`.
#[inline(never)]
pub(crate) fn stipple(
    out: &mut [u8],
    first: usize,
    texels: &[u8; 256],
    map: &Colormap,
    start: Wide,
    step: Wide,
) {
    for (row, pixel) in out.iter_mut().enumerate().skip(first).step_by(2) {
        let texel = floor(start.wrapping_add(step.wrapping_mul(row as Wide))) as u8;
        *pixel = map[usize::from(texels[usize::from(texel)])];
    }
}

/// As [`column`], but what was there shows through.
#[inline(never)]
#[doc(alias = "R_DrawTLColumn")]
pub(crate) fn translucent(
    out: &mut [u8],
    texels: &[u8; 256],
    (map, blend_map): (&Colormap, &BlendMap),
    mut position: Wide,
    step: Wide,
) {
    for pixel in out {
        *pixel =
            blend_map.mix(*pixel, map[usize::from(texels[usize::from(floor(position) as u8)])]);
        position = position.wrapping_add(step);
    }
}

/// Blurs and darkens `rows` of a whole `column`, in blocks `grain` rows high.
#[doc(alias = "R_DrawFuzzColumn")]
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

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use proptest::prelude::*;

    use super::*;
    use crate::projection::{Classic, Precise};

    #[test]
    fn painting_in_runs_gives_the_pixels_of_painting_one_by_one() {
        let (texels, map): ([u8; 128], _) =
            (from_fn(|row| row as u8), from_fn(|index| !index as u8));
        for (start, step) in [(0, 1 << 29), (-77 << 27, 1234567 << 7), (501 << 30, 999 << 16)] {
            let (mut one_by_one, mut in_runs) = ([0; 500], [0; 500]);
            column::<Classic, 128>(&mut one_by_one, &texels, &map, start, step);
            column::<Precise, 128>(&mut in_runs, &texels, &map, start, step);
            assert_eq!(in_runs, one_by_one);
        }
    }

    /// A column by its definition, by the portable loop, and by the loop that this processor picks.
    fn three_ways<const HEIGHT: usize>(length: usize, start: u32, step: u32) -> [[u8; 300]; 3] {
        let texels: [u8; HEIGHT] = from_fn(|row| (row * 37) as u8);
        let (map, mut painted) = (from_fn(|index| !index as u8), [[7; 300]; 3]);
        for (pixel, row) in painted[0][1..][..length].iter_mut().zip(0..) {
            let position = u64::from(start.wrapping_add(step.wrapping_mul(row)));
            *pixel = map[usize::from(texels[((position * HEIGHT as u64) >> u32::BITS) as usize])];
        }
        column_by_pixels(&mut painted[1][1..][..length], &texels, &map, start, step);
        any_column(&mut painted[2][1..][..length], &texels, &map, start, step);
        painted
    }

    proptest! {
        #[test]
        fn each_loop_that_this_processor_has_paints_the_defined_pixels(
            length in 0..200_usize,
            start: u32,
            step: u32,
        ) {
            for paint in [three_ways::<128>, three_ways::<256>] {
                let [defined, portable, picked] = paint(length, start, step);
                prop_assert_eq!(portable, defined);
                prop_assert_eq!(picked, defined);
            }
        }
    }
}
