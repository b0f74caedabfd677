//! Everyone's score, best first.

use std::cmp::Reverse;

use ticlock_render::{Canvas, Rect, SeatColours};
use ticlock_sim::{Seat, State};
use ticlock_wad_tools::graphics::Colormap;

use crate::Font;
use crate::names::name_of;

const LEFT: i32 = 44;
const RIGHT: i32 = Canvas::PAGE_WIDTH - LEFT;
const TOP: i32 = 44;
const MARGIN: i32 = 6;
const ROW_HEIGHT: i32 = 11;
const NAME_LEFT: i32 = LEFT + 24;
const NAME_WIDTH: i32 = 100;
/// Where each column of figures ends.
const COLUMNS: [i32; 2] = [RIGHT - 62, RIGHT - MARGIN];

#[derive(Debug, PartialEq)]
pub(crate) struct Row {
    pub seat: Seat,
    /// Frags and deaths, or in co-op monsters killed and secrets found.
    pub figures: [i32; 2],
}

pub(crate) fn standings(state: &State) -> Vec<Row> {
    let deaths = |seat: Seat| state.players.iter().map(|killer| killer.score.frags[seat]).sum();
    let mut rows = Vec::from_iter(state.present_players().map(|(seat, player)| Row {
        seat,
        figures: match state.settings.mode.is_deathmatch() {
            true => [player.score.net_frags(seat), deaths(seat)],
            false => [player.score.kills, player.score.secrets],
        },
    }));
    rows.sort_by_key(|row| Reverse(row.figures[0]));
    rows
}

/// What the table is drawn with.
pub(crate) struct FragTable<'a> {
    pub font: &'a Font,
    pub colours: &'a SeatColours,
    /// Darkens what is behind it.
    pub shade: &'a Colormap,
    pub names: &'a [String],
}

impl FragTable<'_> {
    pub fn draw(&self, canvas: &mut Canvas, state: &State, viewer: Option<Seat>) {
        let rows = standings(state);
        let bottom = TOP + 2 * MARGIN + Font::LINE_HEIGHT + rows.len() as i32 * ROW_HEIGHT;
        canvas.recolour(Rect { left: LEFT, top: TOP, right: RIGHT, bottom }, self.shade);

        let deathmatch = state.settings.mode.is_deathmatch();
        let headings = if deathmatch { ["Frags", "Deaths"] } else { ["Kills", "Secret"] };
        self.draw_columns(canvas, TOP + MARGIN, headings);
        for (place, Row { seat, figures }) in (1..).zip(rows) {
            let y = TOP + MARGIN + 2 + place * ROW_HEIGHT;
            if viewer == Some(seat) {
                self.font.draw(canvas, LEFT + MARGIN, y, ">");
            }
            let swatch = Rect { left: NAME_LEFT - 11, top: y, right: NAME_LEFT - 4, bottom: y + 7 };
            canvas.fill(swatch, self.colours.swatch(seat));
            self.font.draw(
                canvas,
                NAME_LEFT,
                y,
                self.font.fit(name_of(self.names, seat), NAME_WIDTH),
            );
            self.draw_columns(canvas, y, figures.map(|figure| figure.to_string()));
        }
    }

    fn draw_columns(&self, canvas: &mut Canvas, y: i32, texts: [impl AsRef<str>; 2]) {
        for (right, text) in COLUMNS.into_iter().zip(texts) {
            self.font.draw(canvas, right - self.font.width(text.as_ref()), y, text.as_ref());
        }
    }
}
