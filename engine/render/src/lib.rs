//! A BSP software renderer: a game's state goes in, and pixels come out.
//!
//! A [`Renderer`] draws a [`View`] of a game on a [`Canvas`]. On [`Canvas::classic`] the picture
//! is Doom's, pixel for pixel. On any other it is projected with floating point, so that walls
//! stay steady at high resolutions, and is drawn on several threads.
//!
//! A frame is made in three steps. Each range of the canvas's columns walks the BSP from near to
//! far, painting walls and then floors. The things in every sector that was reached are then
//! projected and sorted. Last, each range paints those and its masked walls from far to near.

mod art;
mod canvas;
mod colours;
mod column_range;
mod light;
mod motion;
mod paint;
mod projection;
mod renderer;
mod scene;
mod sprites;
mod transfers;
mod view;

pub use canvas::{BadCanvasSize, Canvas, Cutting, Pixels, Rect};
pub use colours::SeatColours;
pub use renderer::Renderer;
pub use ticlock_wad_tools::graphics::nearest_colour;
pub use view::{Camera, View};
#[doc(hidden)]
pub use {canvas::Stamp, sprites::GhostSprite};

/// Below this many pixels, waking other threads costs more than it saves.
const WORTH_THREADS: usize = 1 << 19;
