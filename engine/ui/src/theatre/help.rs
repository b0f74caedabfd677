//! The list of the theatre's keys.

use ticlock_render::Canvas;

use crate::painter::{Ink, Painter, Shade};
use crate::{Font, KeyboardLayout};

const KEYS_RIGHT: i32 = 100;

/// Keys, and what they do. Those in braces are positions on a US keyboard.
type Row = (&'static str, &'static str);

const COMMON_ROWS: [Row; 15] = [
    ("Space", "Pause or play"),
    ("{,} {.}", "One tic back or on"),
    ("Left Right", "5 seconds; Shift: a minute"),
    ("Down Up", "Slower or faster"),
    ("PgUp PgDn", "Previous or next level"),
    ("{[} {]}", "Previous or next death"),
    ("Home End", "The start or the end"),
    ("{g}", "Go to a time, tic or map"),
    ("Click", "Drag along the timeline"),
    ("{p} 1-8", "Watch another player"),
    ("{c}", "Eyes, chase or free camera"),
    ("{wasd} {qe} {rf}", "Fly, turn, rise and fall"),
    ("Right drag", "Turn the free camera"),
    ("{i} {k}", "Commands; kills and secrets"),
    ("F3 F4", "Timer; position and speed"),
];
const PROGRAM_ROWS: [Row; 4] = [
    ("Tab", "Map; the wheel zooms"),
    ("{t}", "Take over from here"),
    ("{n}", "Host a match from here"),
    ("{h}", "This help; Esc: the menu"),
];
/// A browser keeps Tab and Esc for itself, and has nowhere to record or host a game.
const BROWSER_ROWS: [Row; 2] = [("{m}", "Map; the wheel zooms"), ("{h}", "This help")];

pub(super) fn draw(
    canvas: &mut Canvas,
    painter: &Painter,
    keyboard: &KeyboardLayout,
    is_in_browser: bool,
) {
    const PITCH: i32 = Font::LINE_HEIGHT + 1;
    painter.shade(canvas, canvas.bounds(), Shade::Deep);
    let rest: &[Row] = if is_in_browser { &BROWSER_ROWS } else { &PROGRAM_ROWS };
    let rows = [&COMMON_ROWS[..], rest].concat();
    let top = (Canvas::PAGE_HEIGHT - rows.len() as i32 * PITCH) / 2;
    for ((keys, meaning), y) in rows.into_iter().zip((top..).step_by(PITCH as usize)) {
        painter.text_right(canvas, Ink::Gold, KEYS_RIGHT, y, &relabelled(keys, keyboard));
        painter.text(canvas, Ink::White, (KEYS_RIGHT + 10, Canvas::PAGE_WIDTH), y, meaning);
    }
}

fn relabelled(keys: &str, keyboard: &KeyboardLayout) -> String {
    let label = |us: char| match KeyboardLayout::default().key_for(us) {
        Some(key) => match keyboard.typed_by(key).filter(char::is_ascii_graphic) {
            Some(typed) => typed.to_string(),
            None => keyboard.name(key).into(),
        },
        None => us.to_string(),
    };
    let parts = keys.split(['{', '}']).zip([false, true].into_iter().cycle());
    parts
        .map(
            |(part, braced)| {
                if braced { part.chars().map(label).collect() } else { part.to_owned() }
            },
        )
        .collect()
}
