//! Keeping part of a picture, to put back while it has not changed.

use super::{Axis, Canvas};

/// A copy of a canvas's bottom rows. The default fits no canvas.
#[derive(Clone, Debug, Default)]
pub struct Cutting {
    shape: Option<[Axis; 2]>,
    rows: usize,
    pixels: Vec<u8>,
}

impl Canvas {
    /// Copies everything from a row of the page downward.
    pub fn cut_below(&self, page_row: i32, cutting: &mut Cutting) {
        let top = self.rows_above(page_row);
        (cutting.shape, cutting.rows) = (Some([self.across, self.down]), self.height - top);
        cutting.pixels.clear();
        for column in self.pixels.chunks(self.stride).take(self.width) {
            cutting.pixels.extend(&column[top..self.height]);
        }
    }

    /// Puts a cutting back. Returns false if it is from a canvas of another size or shape.
    #[must_use]
    pub fn paste(&mut self, cutting: &Cutting) -> bool {
        let fits = cutting.shape == Some([self.across, self.down]);
        if fits && cutting.rows > 0 {
            let columns = self.pixels.chunks_mut(self.stride);
            for (column, kept) in columns.zip(cutting.pixels.chunks(cutting.rows)) {
                column[self.height - kept.len()..self.height].copy_from_slice(kept);
            }
        }
        fits
    }
}
