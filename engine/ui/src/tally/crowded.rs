//! The co-op and deathmatch layouts in small type, for more players than Doom has room for.

use ticlock_render::{Canvas, Rect};
use ticlock_sim::{Column, Seat};

use super::Tally;
use crate::kit::{Ink, Shade};
use crate::names::name_of;

const LEFT: i32 = 12;
const RIGHT: i32 = Canvas::PAGE_WIDTH - LEFT;
const TOP: i32 = 54;
const MARGIN: i32 = 6;
const ROW_HEIGHT: i32 = 14;
const NAMES_RIGHT: i32 = 104;

impl Tally<'_> {
    pub(super) fn draw_crowded_coop(&mut self) {
        self.draw_names();
        let columns = self.counts.columns();
        for (place, &column) in (1..).zip(columns) {
            let right = NAMES_RIGHT + (RIGHT - NAMES_RIGHT) * place / columns.len() as i32;
            let heading = if column == Column::Secrets { "Secret" } else { column.name() };
            self.kit.text_right(self.canvas, Ink::Grey, right, TOP, heading);
            let unit = if column == Column::Frags { "" } else { "%" };
            for (seat, y) in self.rows() {
                let shown = self.counts.shown(column, seat).unwrap_or(0);
                self.kit.text_right(
                    self.canvas,
                    self.ink(seat),
                    right,
                    y,
                    &format!("{shown}{unit}"),
                );
            }
        }
    }

    pub(super) fn draw_crowded_deathmatch(&mut self) {
        const COLUMN_WIDTH: i32 = 20;
        self.draw_names();
        self.kit.text_right(self.canvas, Ink::Grey, RIGHT, TOP, "Total");
        let victims = (1..).map(|place| NAMES_RIGHT + place * COLUMN_WIDTH).zip(self.seats());
        for (right, victim) in victims.clone() {
            self.kit.swatch(self.canvas, victim, right - 7, TOP);
        }
        for (killer, y) in self.rows() {
            let frags = self.counts.shown_frags(killer);
            for (right, victim) in victims.clone() {
                let ink = if victim == killer { Ink::Grey } else { self.ink(killer) };
                self.kit.text_right(self.canvas, ink, right, y, &frags[victim].to_string());
            }
            let total = self.frag_total(killer).to_string();
            self.kit.text_right(self.canvas, Ink::Gold, RIGHT, y, &total);
        }
    }

    fn rows(&self) -> impl Iterator<Item = (Seat, i32)> + use<> {
        self.seats().zip((1..).map(|row| TOP + row * ROW_HEIGHT))
    }

    fn ink(&self, seat: Seat) -> Ink {
        if self.viewer == Some(seat) { Ink::Gold } else { Ink::White }
    }

    fn draw_names(&mut self) {
        let bottom = TOP + (self.seats().count() as i32 + 1) * ROW_HEIGHT;
        let panel = Rect { left: LEFT - MARGIN, top: TOP - MARGIN, right: RIGHT + MARGIN, bottom };
        self.kit.shade(self.canvas, panel, Shade::Deep);
        for (seat, y) in self.rows() {
            self.kit.swatch(self.canvas, seat, LEFT, y);
            let name = name_of(self.names, seat);
            self.kit.text(self.canvas, self.ink(seat), (LEFT + 11, NAMES_RIGHT), y, name);
        }
    }
}
