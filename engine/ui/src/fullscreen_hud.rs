//! A player's figures in the bottom corners, for a view that fills the screen.

use ticlock_render::{Canvas, Rect};
use ticlock_sim::{Game, Seat, Standings};

use crate::painter::{Ink, Painter, Shade};
use crate::status_bar::{StatusBar, keys_of};

const MARGIN: i32 = 4;
/// Room for three large digits, and a gap.
const COLUMN_WIDTH: i32 = 48;
const LABELS_TOP: i32 = Canvas::STATUS_BAR_TOP + 4;
const TEAMS_TOP: i32 = LABELS_TOP - 11;
const FIGURES_TOP: i32 = LABELS_TOP + 9;

/// The figures are in the status bar's digits.
pub(crate) fn draw(
    canvas: &mut Canvas,
    painter: &Painter,
    bar: &StatusBar,
    game: &Game,
    seat: Seat,
) {
    let (state, bounds) = (game.state(), canvas.bounds());
    let player = &state.players[seat];
    let (left, right) = (bounds.left, bounds.right - MARGIN);
    let standings = Standings::of(state);
    let own = standings.by_seat().iter().find(|row| row.seat == seat);
    let frags = own.filter(|_| standings.ranks_by_frags()).map(|row| row.frags);
    let columns = [
        ("Health", Some(player.health.max(0)), left + COLUMN_WIDTH),
        ("Armour", Some(player.armor), left + 2 * COLUMN_WIDTH),
        ("Frags", frags, right - COLUMN_WIDTH),
        ("Ammo", player.supply(game.tables()[player.weapon].ammo), right),
    ];
    for (label, figure, right) in columns {
        let Some(figure) = figure else { continue };
        painter.text_right(canvas, Ink::White, right, LABELS_TOP, label);
        bar.draw_number(canvas, figure, right, FIGURES_TOP);
    }
    if let Some(scores) = standings.team_scores() {
        let style = painter.table_style();
        let left = right - style.team_scores_width(scores);
        let strip = Rect { left: left - 2, top: TEAMS_TOP - 1, bottom: LABELS_TOP - 2, ..bounds };
        painter.shade(canvas, strip, Shade::Light);
        style.draw_team_scores(canvas, scores, left, TEAMS_TOP);
    }
    // In a deathmatch everybody has every key.
    if frags.is_none() {
        bar.draw_keys(canvas, keys_of(player), right - COLUMN_WIDTH - 8, LABELS_TOP - 2);
    }
}
