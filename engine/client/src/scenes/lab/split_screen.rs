//! Several screens on one canvas.

use anyhow::Result;
use ticlock_render::{Canvas, Pixels, nearest_colour};
use ticlock_sim::Content;
use ticlock_wad_tools::graphics::{Palette, Palettes};

const GAP: usize = 4;

pub struct SplitScreen {
    screen: Canvas,
    palette: Palette,
}

impl SplitScreen {
    pub fn new(content: &Content) -> Result<Self> {
        Ok(Self { screen: Canvas::classic(), palette: Palettes::load(content.wads())?[0] })
    }

    /// Has `draw` paint `count` screens, and tiles them above the page's row `bottom`.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        bottom: i32,
        count: usize,
        mut draw: impl FnMut(usize, &mut Canvas),
    ) {
        canvas.set_palette(&self.palette);
        canvas.clear(nearest_colour(&self.palette, [0; 3]));
        let columns = (count - 1).isqrt() + 1;
        let rows = count.div_ceil(columns);
        let room = (canvas.width(), canvas.rows_above(bottom));
        let cell_height = (room.1 / rows).min(room.0 / columns);
        let cell_width = (room.0 / columns).min(cell_height * 16 / 9);
        let (width, height) = (cell_width.saturating_sub(GAP), cell_height.saturating_sub(GAP));
        if (self.screen.width(), self.screen.height()) != (width, height) {
            let Ok(screen) = Canvas::new(width, height, Pixels::Square) else { return };
            self.screen = screen;
        }
        let left = (room.0 - columns * cell_width + GAP) / 2;
        let top = (room.1 - rows * cell_height + GAP) / 2;
        for index in 0..count {
            draw(index, &mut self.screen);
            self.paste(
                canvas,
                left + index % columns * cell_width,
                top + index / columns * cell_height,
            );
        }
    }

    /// The canvas has one palette, so a screen that flashes is matched to its colours.
    fn paste(&mut self, canvas: &mut Canvas, left: usize, top: usize) {
        self.screen.merge_overlay();
        let height = self.screen.height();
        for x in 0..self.screen.width() {
            let column = canvas.column_mut(left + x, top..top + height);
            column.copy_from_slice(self.screen.column_mut(x, 0..height));
        }
    }
}
