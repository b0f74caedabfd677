//! The people in a lobby or a room, listed beside its menu.

use ticlock_render::{Canvas, Rect};
use ticlock_sim::Seat;

use crate::painter::{Ink, Painter};
use crate::room::Person;

const NAME_INDENT: i32 = 11;
const GAP: i32 = 5;

#[derive(Default)]
pub(super) struct RosterRow {
    pub swatch: Option<Seat>,
    pub name: String,
    pub is_you: bool,
    pub status: String,
}

impl RosterRow {
    pub fn remark(status: String) -> Self {
        Self { status, ..Self::default() }
    }

    fn draw(&self, canvas: &mut Canvas, painter: &Painter, Rect { left, right, .. }: Rect, y: i32) {
        self.swatch.inspect(|&seat| painter.swatch(canvas, seat, left, y));
        let status_left = match self.name.as_str() {
            "" => left + NAME_INDENT,
            _ => right - painter.font(Ink::Grey).width(&self.status),
        };
        let ink = if self.is_you { Ink::Gold } else { Ink::White };
        painter.text(canvas, ink, (left + NAME_INDENT, status_left - GAP), y, &self.name);
        painter.text(canvas, Ink::Grey, (status_left, right), y, &self.status);
    }
}

impl From<&Person> for RosterRow {
    fn from(person: &Person) -> Self {
        let (name, status) = (person.name.clone(), person.doing.clone());
        Self { swatch: None, name, is_you: person.is_you, status }
    }
}

/// Draws as many as fit in `area`, and says how many do not.
pub(super) fn draw(canvas: &mut Canvas, painter: &Painter, rows: &[RosterRow], area: Rect) {
    const ROW_HEIGHT: i32 = 10;
    let room = ((area.bottom - area.top) / ROW_HEIGHT).max(1) as usize;
    let shown = if rows.len() > room { room - 1 } else { rows.len() };
    let rest = rows.len() - shown;
    let more = (rest > 0).then(|| RosterRow::remark(format!("and {rest} more")));
    let tops = (area.top..).step_by(ROW_HEIGHT as usize);
    for (row, y) in rows[..shown].iter().chain(&more).zip(tops) {
        row.draw(canvas, painter, area, y);
    }
}
