//! Turning the canvas's columns into the rows that windows and image files want.

use std::array::from_fn;

use rayon::prelude::*;
use ticlock_wad_tools::graphics::Palette;

use super::{BAND, Canvas, TILE};
use crate::WORTH_THREADS;

/// Enough for most screens, and an odd number of cache lines.
const BLOCK_WIDTH: usize = 31 * 64;

impl Canvas {
    /// Replaces `out` with the picture as `0x00RRGGBB` pixels, row after row.
    pub fn write_rgb(&self, out: &mut Vec<u32>) {
        let colours = self.packed(&self.palette);
        out.resize(self.width * self.height, 0);
        self.write_rows(out, |index| colours[usize::from(index)]);

        let Some(overlay) = &self.overlay else { return };
        let colours = self.packed(&overlay.palette);
        for (columns, rows) in &overlay.areas {
            for y in rows.clone() {
                for x in columns.clone() {
                    out[y * self.width + x] =
                        colours[usize::from(self.pixels[x * self.stride + y])];
                }
            }
        }
    }

    /// A palette's colours as they are shown.
    fn packed(&self, palette: &Palette) -> [u32; 256] {
        let exponent = 1.0 / (1.0 + f32::from(self.brightness) / 100.0);
        let lighten = |level: u8| match self.brightness {
            0 => level,
            _ => ((f32::from(level) / 255.0).powf(exponent) * 255.0).round() as u8,
        };
        palette.map(|colour| {
            let [red, green, blue] = colour.map(lighten);
            u32::from_be_bytes([0, red, green, blue])
        })
    }

    /// The picture as indexes into [`Canvas::palette`], row after row, as an indexed PNG holds it.
    pub fn indexed(&self) -> Vec<u8> {
        let mut out = vec![0; self.width * self.height];
        self.write_rows(&mut out, |index| index);
        out
    }

    fn write_rows<T: Send>(&self, out: &mut [T], convert: impl Fn(u8) -> T + Sync) {
        let write = |(band, rows): (usize, &mut [T])| self.write_band(band * BAND, rows, &convert);
        if out.len() < WORTH_THREADS {
            out.chunks_mut(BAND * self.width).enumerate().for_each(write);
        } else {
            out.par_chunks_mut(BAND * self.width).enumerate().for_each(write);
        }
    }

    /// Goes through a block that fits in the cache, so that reads and writes both come in runs.
    fn write_band<T>(&self, top: usize, rows: &mut [T], convert: impl Fn(u8) -> T) {
        let mut block = [[[0; TILE]; BLOCK_WIDTH / TILE]; BAND];
        for (index, columns) in self.pixels.chunks(BLOCK_WIDTH * self.stride).enumerate() {
            for (across, columns) in columns.chunks_exact(TILE * self.stride).enumerate() {
                let mut tiles = [[[0; TILE]; BAND / TILE]; TILE];
                for (x, copy) in tiles.iter_mut().enumerate() {
                    copy.as_flattened_mut()
                        .copy_from_slice(&columns[x * self.stride + top..][..BAND]);
                }
                for down in 0..BAND / TILE {
                    let turned = transpose(from_fn(|x| u64::from_le_bytes(tiles[x][down])));
                    for (y, row) in turned.into_iter().enumerate() {
                        block[down * TILE + y][across] = row.to_le_bytes();
                    }
                }
            }
            for (row, indexes) in rows.chunks_exact_mut(self.width).zip(&block) {
                let pixels = row[index * BLOCK_WIDTH..].iter_mut().zip(indexes.as_flattened());
                pixels.for_each(|(pixel, &index)| *pixel = convert(index));
            }
        }
    }
}

/// Mirrors a square of bytes in its diagonal, by swapping ever smaller corners.
#[inline(always)]
fn transpose(mut square: [u64; TILE]) -> [u64; TILE] {
    let mut swap_corners = |size: usize, low_halves: u64, upper_rows: [usize; 4]| {
        for row in upper_rows {
            let change = (square[row] >> (8 * size) ^ square[row + size]) & low_halves;
            square[row] ^= change << (8 * size);
            square[row + size] ^= change;
        }
    };
    swap_corners(4, 0x0000_0000_ffff_ffff, [0, 1, 2, 3]);
    swap_corners(2, 0x0000_ffff_0000_ffff, [0, 1, 4, 5]);
    swap_corners(1, 0x00ff_00ff_00ff_00ff, [0, 2, 4, 6]);
    square
}
