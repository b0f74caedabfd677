//! The picture being drawn.

mod cutting;
mod export;
mod overlay;
mod page;
mod stamp;

use std::ops::Range;

use ticlock_wad_tools::graphics::Palette;

pub use cutting::Cutting;
use overlay::Overlay;
use page::Axis;
pub use page::Rect;
pub use stamp::Stamp;

/// The side of the squares in which columns are turned into rows. Storage is padded to it.
const TILE: usize = 8;
/// How many rows are turned together. Storage is padded to this too.
const BAND: usize = 32;

/// The shape that a canvas's pixels will have when it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pixels {
    /// As in a window or an image.
    Square,
    /// A fifth taller than wide, as when 320×200 or 640×400 is stretched to fill a 4:3 screen.
    Tall,
}

/// A size that a [`Canvas`] cannot have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot draw at {0}x{1}; each side must be from 1 to {max}", max = Canvas::MAX_SIDE)]
pub struct BadCanvasSize(usize, usize);

/// A picture in palette indexes, with its palette.
///
/// Menus and the status bar are placed on the *page*: Doom's 320×200 screen, made as large as
/// fits, in the middle of the canvas's bottom edge. [`Canvas::bounds`] says what lies around it.
#[derive(Clone, Debug, PartialEq)]
#[doc(alias = "screens")]
pub struct Canvas {
    width: usize,
    height: usize,
    /// Column after column, because walls and sprites are painted downward.
    pixels: Vec<u8>,
    stride: usize,
    across: Axis,
    down: Axis,
    palette: Palette,
    /// Only while the palette flashes.
    overlay: Option<Overlay>,
    brightness: u8,
}

impl Canvas {
    /// The page's width.
    #[doc(alias = "SCREENWIDTH")]
    pub const PAGE_WIDTH: i32 = 320;
    /// The page's height.
    #[doc(alias = "SCREENHEIGHT")]
    pub const PAGE_HEIGHT: i32 = 200;
    /// The row of the page at which the status bar starts.
    pub const STATUS_BAR_TOP: i32 = 168;
    /// The most pixels along either side.
    pub const MAX_SIDE: usize = 8192;

    /// A black canvas of any size.
    pub fn new(width: usize, height: usize, shape: Pixels) -> Result<Self, BadCanvasSize> {
        if [width, height].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            Ok(Self::sized(width, height, shape))
        } else {
            Err(BadCanvasSize(width, height))
        }
    }

    /// Doom's own screen, on which a level is drawn exactly as Doom draws it.
    pub fn classic() -> Self {
        Self::sized(Self::PAGE_WIDTH as usize, Self::PAGE_HEIGHT as usize, Pixels::Tall)
    }

    fn sized(width: usize, height: usize, shape: Pixels) -> Self {
        let (wide, high) = match shape {
            Pixels::Square => (4, 3),
            Pixels::Tall => (8, 5),
        };
        let page_width = width.min(height * wide / high).max(1);
        let page_height = height.min(width * high / wide).max(1);
        // An odd number of bands, so that the pixels of a row do not compete for one cache set.
        let stride = height.next_multiple_of(BAND) | BAND;
        Self {
            width,
            height,
            pixels: vec![0; stride * width.next_multiple_of(TILE)],
            stride,
            across: Axis::new(Self::PAGE_WIDTH, page_width, (width - page_width) / 2, width),
            down: Axis::new(Self::PAGE_HEIGHT, page_height, height - page_height, height),
            palette: [[0; 3]; 256],
            overlay: None,
            brightness: 0,
        }
    }

    /// Its width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The colours that its indexes stand for.
    pub fn palette(&self) -> &Palette {
        &self.palette
    }

    /// Sets the colours. Drawing a level does this too.
    #[doc(alias = "I_SetPalette")]
    pub fn set_palette(&mut self, palette: &Palette) {
        (self.palette, self.overlay) = (*palette, None);
    }

    /// Lightens the dark colours that [`Canvas::write_rgb`] gives: from 0, not at all, to 100.
    #[doc(alias("gamma", "usegamma"))]
    pub fn set_brightness(&mut self, percent: u8) {
        self.brightness = percent.min(100);
    }

    /// The colour index of a pixel, if there is one there.
    pub fn pixel(&self, x: usize, y: usize) -> Option<u8> {
        (x < self.width && y < self.height).then(|| self.pixels[x * self.stride + y])
    }

    /// Paints every pixel.
    pub fn clear(&mut self, colour: u8) {
        self.pixels.fill(colour);
    }

    /// How many pixels wide and high one pixel of the page is.
    pub fn zoom(&self) -> (f64, f64) {
        (self.across.zoom(), self.down.zoom())
    }

    /// How many rows of pixels lie above a row of the page.
    pub fn rows_above(&self, page_row: i32) -> usize {
        self.down.edge(page_row)
    }

    /// All the columns, and how far apart they start.
    pub(crate) fn columns_mut(&mut self) -> (&mut [u8], usize) {
        (&mut self.pixels[..self.width * self.stride], self.stride)
    }

    /// Some rows of one column of pixels, from the top down.
    ///
    /// # Panics
    /// If they are not on the canvas.
    #[inline]
    pub fn column_mut(&mut self, x: usize, rows: Range<usize>) -> &mut [u8] {
        &mut self.pixels[..self.width * self.stride][x * self.stride..][..self.height][rows]
    }
}
