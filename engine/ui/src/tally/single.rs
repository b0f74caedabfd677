//! Doom's layout for one player.

use ticlock_render::Canvas;
use ticlock_sim::{Column, Seat};
use ticlock_wad_tools::MapName;

use super::Tally;
use crate::painter::CENTRE;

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

    fn digit_width(&self) -> i32 {
        self.painter.word_size(("WINUM0", "0")).0
    }

    /// Draws at least `digits` digits that end at `right`, and says where they start.
    fn number(&mut self, number: i32, digits: usize, right: i32, y: i32) -> i32 {
        let mut x = right;
        for digit in format!("{:0digits$}", number).chars().rev() {
            x -= self.digit_width();
            self.painter.word(self.canvas, (&format!("WINUM{digit}"), &digit.to_string()), x, y);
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
