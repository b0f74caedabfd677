//! Doom's three layouts, which have room for four players.

use ticlock_render::Canvas;
use ticlock_sim::{Column, Seat};
use ticlock_wad_tools::MapName;

use super::{Tally, frag_total};
use crate::painter::CENTRE;

const FACE: &str = "STFST01";
const DEAD_FACE: &str = "STFDEAD0";
const ROW_HEIGHT: i32 = 33;
/// From the top of a player's badge to the top of their figures.
const FIGURE_DROP: i32 = 10;
/// The top of the deathmatch table.
pub(super) const VICTIMS_TOP: i32 = 35;
const LONGEST_TIME_SECONDS: i32 = 61 * 59;

impl Tally<'_> {
    #[doc(alias = "WI_drawStats")]
    pub(super) fn draw_single(&mut self, seat: Seat) {
        const MARGIN: i32 = 50;
        const TIME_MARGIN: i32 = 16;
        const TIME_TOP: i32 = 168;
        let rows = [
            (Column::Kills, ("WIOSTK", "Kills")),
            (Column::Items, ("WIOSTI", "Items")),
            (Column::Secrets, ("WISCRT2", "Secrets")),
        ];
        let pitch = self.painter.word_size(("WINUM0", "0")).1 * 3 / 2;
        for (row, (column, word)) in (0..).zip(rows) {
            let y = MARGIN + row * pitch;
            self.painter.word(self.canvas, word, MARGIN, y);
            self.percent(self.counts.shown(column, seat), Canvas::PAGE_WIDTH - MARGIN, y);
        }
        self.painter.word(self.canvas, ("WITIME", "Time"), TIME_MARGIN, TIME_TOP);
        self.time(self.counts.shown(Column::Time, seat), CENTRE - TIME_MARGIN, TIME_TOP);
        // The fourth episode has no par times of its own.
        if !matches!(self.counts.result.map, MapName::Episodic { episode: 4.., .. }) {
            self.painter.word(self.canvas, ("WIPAR", "Par"), CENTRE + TIME_MARGIN, TIME_TOP);
            self.time(self.counts.shown_par(), Canvas::PAGE_WIDTH - TIME_MARGIN, TIME_TOP);
        }
    }

    #[doc(alias = "WI_drawNetgameStats")]
    pub(super) fn draw_coop(&mut self, with_frags: bool) {
        const TOP: i32 = 50;
        const COLUMN_WIDTH: i32 = 64;
        let words =
            [("WIOSTK", "Kills"), ("WIOSTI", "Items"), ("WIOSTS", "Scrt"), ("WIFRGS", "Frags")];
        let left = 32 + self.painter.size(FACE).0 / 2 + if with_frags { 0 } else { 32 };
        let columns = (1..).map(|place| left + place * COLUMN_WIDTH).zip(self.counts.columns());
        for ((right, _), word) in columns.clone().zip(words) {
            self.painter.word(self.canvas, word, right - self.painter.word_size(word).0, TOP);
        }
        let first_row = TOP + self.painter.word_size(words[0]).1;
        for (row, seat) in (0..).zip(self.seats()) {
            let y = first_row + row * ROW_HEIGHT;
            self.badge(seat, FACE, left - self.badge_width(seat), y);
            for (right, &column) in columns.clone() {
                match (column, self.counts.shown(column, seat)) {
                    (Column::Frags, Some(frags)) => {
                        _ = self.number(frags, 1, right, y + FIGURE_DROP)
                    }
                    (_, shown) => {
                        self.percent(shown, right - self.painter.size("WIPCNT").0, y + FIGURE_DROP)
                    }
                }
            }
        }
    }

    #[doc(alias = "WI_drawDeathmatchStats")]
    pub(super) fn draw_deathmatch(&mut self) {
        const LEFT: i32 = 42;
        const TOP: i32 = VICTIMS_TOP + ROW_HEIGHT;
        const TOTALS: i32 = 269;
        let total = ("WIMSTT", "Total");
        let total_left = TOTALS - self.painter.word_size(total).0 / 2;
        self.painter.word(self.canvas, total, total_left, VICTIMS_TOP + FIGURE_DROP);
        self.painter.draw(self.canvas, "WIKILRS", 10, 100);
        self.painter.draw(self.canvas, "WIVCTMS", 5, 50);

        let column = |seat: Seat| LEFT + 40 * (seat.index() as i32 + 1);
        let digit = self.digit_width();
        for killer in self.seats() {
            let (y, half) =
                (TOP + killer.index() as i32 * ROW_HEIGHT, self.badge_width(killer) / 2);
            self.badge(killer, DEAD_FACE, column(killer) - half, VICTIMS_TOP);
            self.badge(killer, FACE, LEFT - half, y);
            let frags = self.counts.shown_frags(killer);
            for victim in self.seats() {
                self.number(frags[victim], 2, column(victim) + digit, y + FIGURE_DROP);
            }
            self.number(
                frag_total(self.counts, killer).clamp(-99, 99),
                2,
                TOTALS + digit,
                y + FIGURE_DROP,
            );
        }
    }

    fn badge_width(&self, seat: Seat) -> i32 {
        self.painter.size(&self.badge_lump(seat)).0
    }

    fn badge_lump(&self, seat: Seat) -> String {
        format!("STPB{}", self.painter.seats.worn_by(seat).index())
    }

    /// A player's colour, with `face` on it if they are the viewer.
    fn badge(&mut self, seat: Seat, face: &str, x: i32, y: i32) {
        if !self.painter.draw(self.canvas, &self.badge_lump(seat), x, y) {
            self.painter.swatch(self.canvas, seat, x, y + FIGURE_DROP);
        }
        if self.viewer == Some(seat) {
            self.painter.draw(self.canvas, face, x, y);
        }
    }

    fn digit_width(&self) -> i32 {
        self.painter.word_size(("WINUM0", "0")).0
    }

    /// Draws at least `digits` digits that end at `right`, and says where they start.
    fn number(&mut self, number: i32, digits: usize, right: i32, y: i32) -> i32 {
        let mut x = right;
        for digit in format!("{:0digits$}", number.unsigned_abs()).chars().rev() {
            x -= self.digit_width();
            self.painter.word(self.canvas, (&format!("WINUM{digit}"), &digit.to_string()), x, y);
        }
        if number < 0 {
            x -= 8;
            self.painter.word(self.canvas, ("WIMINUS", "-"), x, y);
        }
        x
    }

    fn percent(&mut self, percent: Option<i32>, sign_left: i32, y: i32) {
        if let Some(percent) = percent.filter(|&percent| percent >= 0) {
            self.painter.word(self.canvas, ("WIPCNT", "%"), sign_left, y);
            self.number(percent, 1, sign_left, y);
        }
    }

    #[doc(alias = "WI_drawTime")]
    fn time(&mut self, seconds: Option<i32>, right: i32, y: i32) {
        let (colon, too_long) = (("WICOLON", ":"), ("WISUCKS", "Ages"));
        match seconds {
            Some(seconds @ 0..=LONGEST_TIME_SECONDS) => {
                let x = self.number(seconds % 60, 2, right, y) - self.painter.word_size(colon).0;
                self.painter.word(self.canvas, colon, x, y);
                if seconds >= 60 {
                    self.number(seconds / 60, 2, x, y);
                }
            }
            Some(0..) => self.painter.word(
                self.canvas,
                too_long,
                right - self.painter.word_size(too_long).0,
                y,
            ),
            _ => {}
        }
    }
}
