//! The mark in the middle of the view.

use ticlock_render::{Canvas, Rect};

use crate::painter::{BLACK, Painter, WHITE};

/// The mark that shows where the player aims.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crosshair {
    /// None, as in Doom.
    #[default]
    Off,
    /// A small square.
    Dot,
    /// Four arms around a gap.
    Cross,
}

impl Crosshair {
    pub(crate) const ALL: [Self; 3] = [Self::Off, Self::Dot, Self::Cross];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Off => "Off",
            Self::Dot => "Dot",
            Self::Cross => "Cross",
        }
    }

    /// Draws it in a view that ends at the page's row `bottom`.
    pub(crate) fn draw(self, canvas: &mut Canvas, painter: &Painter, bottom: i32) {
        // Each part's left, top, width and height, in strokes from the middle one.
        let parts: &[[i32; 4]] = match self {
            Self::Off => return,
            Self::Dot => &[[0, 0, 1, 1]],
            Self::Cross => &[[-4, 0, 3, 1], [2, 0, 3, 1], [0, -4, 1, 3], [0, 2, 1, 3]],
        };
        // It is measured in pixels, because the page has none in its very middle.
        let stroke = (canvas.zoom().0 * if self == Self::Dot { 1.0 } else { 0.6 }).ceil() as i32;
        let middle = (canvas.width() as i32, canvas.rows_above(bottom) as i32);
        let (x, y) = ((middle.0 - stroke) / 2, (middle.1 - stroke) / 2);
        // The dark edge shows it against a bright wall.
        for (edge, colour) in [(1, BLACK), (0, WHITE)] {
            let colour = painter.colour(colour);
            for [left, top, width, height] in parts.iter().map(|it| it.map(|n| n * stroke)) {
                let (left, top) = (x + left - edge, y + top - edge);
                let (right, bottom) = (left + width + 2 * edge, top + height + 2 * edge);
                canvas.fill_pixels(Rect { left, top, right, bottom }, colour);
            }
        }
    }
}
