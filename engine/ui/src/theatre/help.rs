//! The list of the theatre's keys.

use ticlock_render::Canvas;

use crate::Font;
use crate::painter::{Ink, Painter, Shade};

const KEYS_RIGHT: i32 = 100;
const ROWS: [(&str, &str); 19] = [
    ("Space", "Pause or play"),
    (", .", "One tic back or on"),
    ("Left Right", "5 seconds; Shift: a minute"),
    ("Down Up", "Slower or faster"),
    ("PgUp PgDn", "Previous or next level"),
    ("[ ]", "Previous or next death"),
    ("Home End", "The start or the end"),
    ("G", "Go to a time, tic or map"),
    ("Click", "Drag along the timeline"),
    ("P 1-8", "Watch another player"),
    ("C", "Eyes, chase or free camera"),
    ("WASD QE RF", "Fly, turn, rise and fall"),
    ("Right drag", "Turn the free camera"),
    ("Tab", "Map; the wheel zooms"),
    ("I K", "Commands; kills and secrets"),
    ("F3 F4", "Timer; position and speed"),
    ("T", "Take over from here"),
    ("N", "Host a match from here"),
    ("H", "This help; Esc: the menu"),
];

pub(super) fn draw(canvas: &mut Canvas, painter: &Painter) {
    const PITCH: i32 = Font::LINE_HEIGHT + 1;
    painter.shade(canvas, canvas.bounds(), Shade::Deep);
    let top = (Canvas::PAGE_HEIGHT - ROWS.len() as i32 * PITCH) / 2;
    for ((keys, meaning), y) in ROWS.into_iter().zip((top..).step_by(PITCH as usize)) {
        painter.text_right(canvas, Ink::Gold, KEYS_RIGHT, y, keys);
        painter.text(canvas, Ink::White, (KEYS_RIGHT + 10, Canvas::PAGE_WIDTH), y, meaning);
    }
}
