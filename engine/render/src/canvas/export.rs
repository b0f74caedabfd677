//! Turning the canvas's columns into the rows that windows and image files want.

use rayon::prelude::*;

use super::{Canvas, TILE};

/// Below this many pixels, waking other threads costs more than it saves.
const WORTH_THREADS: usize = 1 << 19;

impl Canvas {
    /// Replaces `out` with the picture as `0x00RRGGBB` pixels, row after row.
    pub fn write_rgb(&self, out: &mut Vec<u32>) {
        let colours =
            self.palette.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
        out.resize(self.width * self.height, 0);
        self.write_rows(out, |index| colours[usize::from(index)]);
    }

    /// The picture as indexes into [`Canvas::palette`], row after row, as an indexed PNG holds it.
    pub fn indexed(&self) -> Vec<u8> {
        let mut out = vec![0; self.width * self.height];
        self.write_rows(&mut out, |index| index);
        out
    }

    fn write_rows<T: Send>(&self, out: &mut [T], convert: impl Fn(u8) -> T + Sync) {
        let write = |(band, rows): (usize, &mut [T])| self.write_band(band * TILE, rows, &convert);
        if out.len() < WORTH_THREADS {
            out.chunks_mut(TILE * self.width).enumerate().for_each(write);
        } else {
            out.par_chunks_mut(TILE * self.width).enumerate().for_each(write);
        }
    }

    /// Goes tile by tile, so that both the reads and the writes come in runs.
    fn write_band<T>(&self, top: usize, rows: &mut [T], convert: impl Fn(u8) -> T) {
        for (index, columns) in self.pixels.chunks_exact(TILE * self.stride).enumerate() {
            let mut tile = [[0; TILE]; TILE];
            for (copy, column) in tile.iter_mut().zip(columns.chunks_exact(self.stride)) {
                copy.copy_from_slice(&column[top..top + TILE]);
            }
            for (y, row) in (0..TILE).zip(rows.chunks_exact_mut(self.width)) {
                let write = |(pixel, column): (&mut T, &[u8; TILE])| *pixel = convert(column[y]);
                match row[index * TILE..].first_chunk_mut::<TILE>() {
                    Some(whole) => whole.iter_mut().zip(&tile).for_each(write),
                    None => row[index * TILE..].iter_mut().zip(&tile).for_each(write),
                }
            }
        }
    }
}
