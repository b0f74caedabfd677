//! Small pictures that are drawn in most frames: letters, digits and faces.

use std::ops::Deref;

use ticlock_wad_tools::graphics::Picture;

use super::Canvas;

/// As high as the status bar.
const ROWS: usize = 32;

#[derive(Clone, Debug)]
struct Column {
    colours: [u8; ROWS],
    /// All ones in the gaps, where `colours` has zeros.
    gaps: [u8; ROWS],
}

/// A picture with a mask, so that on Doom's own screen each column is drawn in one step.
#[derive(Clone, Debug)]
pub struct Stamp {
    picture: Picture,
    /// `None` if it is too large.
    columns: Option<Vec<Column>>,
}

impl From<Picture> for Stamp {
    fn from(picture: Picture) -> Self {
        let column = |x| {
            let mut column = Column { colours: [0; ROWS], gaps: [u8::MAX; ROWS] };
            for post in picture.posts(x) {
                let rows = post.top..post.top + post.pixels.len();
                column.colours.get_mut(rows.clone())?.copy_from_slice(post.pixels);
                column.gaps[rows].fill(0);
            }
            Some(column)
        };
        Self { columns: (0..picture.width()).map(column).collect(), picture }
    }
}

impl Deref for Stamp {
    type Target = Picture;

    fn deref(&self) -> &Picture {
        &self.picture
    }
}

impl Canvas {
    /// Does what [`Canvas::draw`] does.
    #[doc(hidden)]
    pub fn stamp(&mut self, stamp: &Stamp, x: i32, y: i32) {
        let left = x.saturating_sub(stamp.left_offset()) as usize;
        let top = y.saturating_sub(stamp.top_offset()) as usize;
        let is_plain = self.is_just_the_page() && self.overlay.is_none();
        let fits = is_plain && left < self.width && top <= self.stride - ROWS;
        let Some(columns) = stamp.columns.as_ref().filter(|_| fits) else {
            return self.draw(stamp, x, y);
        };
        // What lands in the padding under the last row is dropped, so that equal pictures compare
        // as equal.
        let mut cut = [0; ROWS];
        cut.iter_mut().skip(self.height.saturating_sub(top)).for_each(|row| *row = u8::MAX);
        let pixels = &mut self.pixels[left * self.stride..self.width * self.stride];
        for (out, Column { colours, gaps }) in pixels.chunks_exact_mut(self.stride).zip(columns) {
            let out = &mut out[top..][..ROWS];
            for row in 0..ROWS {
                out[row] = out[row] & (gaps[row] | cut[row]) | colours[row] & !cut[row];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_stamp_leaves_what_its_picture_would(
            x in -20..340, y in -40..220, height in 1..40_usize,
        ) {
            let colour = |x: usize, y: usize| ((x + y) % 5 < 3).then_some((x * y) as u8);
            let picture = Picture::from_fn(9, height, (2, -1), colour);
            let mut drawn = Canvas::classic();
            drawn.clear(77);
            let mut stamped = drawn.clone();
            drawn.draw(&picture, x, y);
            stamped.stamp(&picture.into(), x, y);
            prop_assert!(drawn == stamped);
        }
    }
}
