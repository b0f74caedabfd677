//! The theatre's small panels.

use std::time::Duration;

use ticlock_render::{Canvas, Rect};
use ticlock_sim::{Phase, Seat, State, TICS_PER_SECOND, TicCommand};

use crate::Font;
use crate::painter::{CENTRE, Ink, Painter, Shade};
use crate::text_entry::TextEntry;

const PADDING: i32 = 3;
/// Below any messages from the game.
const NOTICE_TOP: i32 = 44;

/// Tics as `m:ss`.
pub(super) fn clock(tics: u32) -> String {
    let seconds = tics / TICS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Shades a panel for so many lines of text, and gives the room inside it.
fn panel(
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

fn draw_rows(
    canvas: &mut Canvas,
    painter: &Painter,
    sides: (i32, i32),
    bottom: i32,
    rows: &[(Ink, &str, String)],
) {
    let inside = panel(canvas, painter, sides, bottom - 1, rows.len());
    for ((ink, label, value), y) in
        rows.iter().zip((inside.top..).step_by(Font::LINE_HEIGHT as usize))
    {
        painter.text(canvas, *ink, (inside.left, inside.right), y, label);
        painter.text_right(canvas, Ink::White, inside.right, y, value);
    }
}

/// Everybody's kills, items and secrets, or one player's frags; and the level's time.
pub(super) fn draw_counts(
    canvas: &mut Canvas,
    painter: &Painter,
    state: &State,
    seat: Seat,
    bottom: i32,
) {
    if state.phase != Phase::Level {
        return;
    }
    let (level, scores) = (&state.level, state.present_players().map(|(_, player)| player.score));
    let share = |label, found: i32, total| {
        (if found >= total { Ink::Gold } else { Ink::Grey }, label, format!("{found}/{total}"))
    };
    let mut rows = match state.settings.mode.is_deathmatch() {
        true => vec![(Ink::Grey, "Frags", state.players[seat].score.net_frags(seat).to_string())],
        false => vec![
            share("Kills", scores.clone().map(|score| score.kills).sum(), level.totals.kills),
            share("Items", scores.clone().map(|score| score.items).sum(), level.totals.items),
            share("Secrets", scores.map(|score| score.secrets).sum(), level.totals.secrets),
        ],
    };
    let hundredths = (level.time % TICS_PER_SECOND * 100 + TICS_PER_SECOND / 2) / TICS_PER_SECOND;
    let map = level.map.to_string();
    rows.push((Ink::Grey, &map, format!("{}.{hundredths:02}", clock(level.time))));
    let left = canvas.bounds().left;
    draw_rows(canvas, painter, (left, left + 104), bottom, &rows);
}

/// What a player is pressing. The figures are those of a demo's text table.
pub(super) fn draw_command(
    canvas: &mut Canvas,
    painter: &Painter,
    command: TicCommand,
    bottom: i32,
) {
    let axis = |value: f64, [more, less, neither]: [&'static str; 3]| match value {
        0.0 => (Ink::Grey, neither, String::new()),
        _ => (
            Ink::Gold,
            if value > 0.0 { more } else { less },
            format!("{}", (value.abs() * 10.0).round() / 10.0),
        ),
    };
    let buttons = command.buttons;
    let button =
        |label, pressed: bool, value| (if pressed { Ink::Gold } else { Ink::Grey }, label, value);
    let weapon = buttons.chosen_weapon().filter(|_| !buttons.is_special());
    let rows = [
        axis(command.forward.into(), ["Forward", "Back", "Move"]),
        axis(command.side.into(), ["Step R", "Step L", "Step"]),
        axis(f64::from(command.turn) / 256.0, ["Turn L", "Turn R", "Turn"]),
        button("Fire", buttons.fires() && !buttons.is_special(), String::new()),
        button("Use", buttons.uses() && !buttons.is_special(), String::new()),
        button(
            "Weapon",
            weapon.is_some(),
            weapon.map_or(String::new(), |it| (it as u8 + 1).to_string()),
        ),
    ];
    let right = canvas.bounds().right;
    draw_rows(canvas, painter, (right - 84, right), bottom, &rows);
}

pub(super) fn draw_prompt(
    canvas: &mut Canvas,
    painter: &Painter,
    entry: &TextEntry,
    now: Duration,
) {
    let inside = panel(canvas, painter, (CENTRE - 110, CENTRE + 110), NOTICE_TOP + 30, 3);
    let (sides, line) = ((inside.left, inside.right), |n| inside.top + n * Font::LINE_HEIGHT);
    painter.text(canvas, Ink::Gold, sides, line(0), "Go to a time, tic or map");
    entry.draw(canvas, painter, sides, line(1), now);
    painter.text(canvas, Ink::Grey, sides, line(2), "Such as 2:30, 4200 or MAP07");
}

pub(super) fn draw_notice(canvas: &mut Canvas, painter: &Painter, text: &str) {
    const MOST_LINES: usize = 6;
    let font = painter.font(Ink::White);
    let lines = Vec::from_iter(font.wrap(text, Canvas::PAGE_WIDTH - 24).take(MOST_LINES));
    let half = lines.iter().map(|line| font.width(line)).max().unwrap_or(0) / 2 + 2 * PADDING;
    let bottom = NOTICE_TOP + lines.len() as i32 * Font::LINE_HEIGHT;
    let inside = panel(canvas, painter, (CENTRE - half, CENTRE + half), bottom, lines.len());
    for (line, y) in lines.into_iter().zip((inside.top..).step_by(Font::LINE_HEIGHT as usize)) {
        font.draw_centred(canvas, y, line);
    }
}
