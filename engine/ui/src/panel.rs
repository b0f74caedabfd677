//! Shaded boxes of small text.

use ticlock_render::{Canvas, Rect};
use ticlock_sim::{Seat, TICS_PER_SECOND};

use crate::Font;
use crate::painter::{CENTRE, Ink, Painter, Shade};

const PADDING: i32 = 3;
const COLUMN_GAP: i32 = 6;
const SWATCH_WIDTH: i32 = 10;
/// Below any messages from the game.
pub(crate) const NOTICE_TOP: i32 = 44;

/// Tics as `m:ss`.
pub(crate) fn whole_seconds(tics: u32) -> String {
    let seconds = tics / TICS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Shades a panel for so many lines of text, and gives the room inside it.
pub(crate) fn shade(
    canvas: &mut Canvas,
    painter: &Painter,
    (left, right): (i32, i32),
    bottom: i32,
    lines: usize,
) -> Rect {
    let top = bottom - lines as i32 * Font::LINE_HEIGHT - 2 * PADDING + 2;
    painter.shade(canvas, Rect { left, top, right, bottom }, Shade::Deep);
    Rect { left: left + PADDING, top: top + PADDING, right: right - PADDING, bottom }
}

/// A label and its figure.
pub(crate) struct Row {
    pub ink: Ink,
    pub label: String,
    pub figure: String,
    /// A second figure, in a column of its own.
    pub difference: Option<(Ink, String)>,
    /// The seat whose colour goes before the label.
    pub swatch: Option<Seat>,
}

impl Row {
    pub fn new(ink: Ink, label: impl ToString, figure: impl ToString) -> Self {
        let (label, figure) = (label.to_string(), figure.to_string());
        Self { ink, label, figure, difference: None, swatch: None }
    }
}

/// Panels that stand on one another at a side of the screen.
pub(crate) struct Stack {
    pub side: Side,
    /// The row of the page under the next one.
    pub bottom: i32,
}

pub(crate) enum Side {
    Left,
    Right,
}

impl Stack {
    /// Adds a panel that is `width` wide, and wider by any differences.
    pub fn add(&mut self, canvas: &mut Canvas, painter: &Painter, width: i32, rows: &[Row]) {
        if rows.is_empty() {
            return;
        }
        let (font, bounds) = (painter.font(Ink::White), canvas.bounds());
        let differences = rows.iter().filter_map(|row| row.difference.as_ref());
        let extra = differences.map(|(_, text)| font.width(text) + COLUMN_GAP).max().unwrap_or(0);
        let sides = match self.side {
            Side::Left => (bounds.left, bounds.left + width + extra),
            Side::Right => (bounds.right - width - extra, bounds.right),
        };
        let inside = shade(canvas, painter, sides, self.bottom - 1, rows.len());
        self.bottom = inside.top - PADDING;
        for (row, y) in rows.iter().zip((inside.top..).step_by(Font::LINE_HEIGHT as usize)) {
            let (mut left, right) = (inside.left, inside.right - extra);
            if let Some(seat) = row.swatch {
                painter.swatch(canvas, seat, left, y);
                left += SWATCH_WIDTH;
            }
            let room = (left, right - font.width(&row.figure) - PADDING);
            painter.text(canvas, row.ink, room, y, &row.label);
            painter.text_right(canvas, Ink::White, right, y, &row.figure);
            if let Some((ink, text)) = &row.difference {
                painter.text_right(canvas, *ink, inside.right, y, text);
            }
        }
    }
}

pub(crate) fn draw_notice(canvas: &mut Canvas, painter: &Painter, text: &str) {
    const MOST_LINES: usize = 6;
    let font = painter.font(Ink::White);
    let lines = Vec::from_iter(font.wrap(text, Canvas::PAGE_WIDTH - 24).take(MOST_LINES));
    let half = lines.iter().map(|line| font.width(line)).max().unwrap_or(0) / 2 + 2 * PADDING;
    let bottom = NOTICE_TOP + lines.len() as i32 * Font::LINE_HEIGHT;
    let inside = shade(canvas, painter, (CENTRE - half, CENTRE + half), bottom, lines.len());
    for (line, y) in lines.into_iter().zip((inside.top..).step_by(Font::LINE_HEIGHT as usize)) {
        font.draw_centred(canvas, y, line);
    }
}
