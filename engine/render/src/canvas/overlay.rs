//! Keeping a flash of the palette off the text and panels that are drawn over a level.

use std::ops::Range;

use ticlock_wad_tools::graphics::Palette;

use super::Canvas;
use crate::nearest_colour;

/// The parts of a canvas that are shown in a second palette.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Overlay {
    pub palette: Palette,
    /// The columns and the rows of each.
    pub areas: Vec<(Range<usize>, Range<usize>)>,
}

impl Canvas {
    /// From now until the palette is next set, whatever is drawn on the page shows in `palette`.
    #[doc(hidden)]
    pub fn begin_overlay(&mut self, palette: &Palette) {
        if self.overlay.is_none() && self.palette != *palette {
            self.overlay = Some(Overlay { palette: *palette, areas: Vec::new() });
        }
    }

    /// Whether [`Canvas::palette`] gives the colour of every pixel.
    #[doc(hidden)]
    pub fn has_one_palette(&self) -> bool {
        self.overlay.as_ref().is_none_or(|overlay| overlay.areas.is_empty())
    }

    /// Changes to the overlay's palette, and gives the other pixels its nearest colours.
    #[doc(hidden)]
    pub fn merge_overlay(&mut self) {
        let Some(Overlay { palette, areas }) = self.overlay.take() else { return };
        let nearest = self.palette.map(|colour| nearest_colour(&palette, colour));
        let merged = self.pixels.iter().map(|&index| nearest[usize::from(index)]).collect();
        let before = std::mem::replace(&mut self.pixels, merged);
        for (columns, rows) in areas {
            for start in columns.map(|x| x * self.stride) {
                let kept = start + rows.start..start + rows.end;
                self.pixels[kept.clone()].copy_from_slice(&before[kept]);
            }
        }
        self.palette = palette;
    }

    #[inline]
    pub(super) fn note_painted(&mut self, columns: Range<usize>, rows: Range<usize>) {
        if let Some(overlay) = &mut self.overlay {
            overlay.areas.push((columns, rows));
        }
    }
}
