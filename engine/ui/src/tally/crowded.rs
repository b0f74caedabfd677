//! The co-op and deathmatch layouts in small type, for more players than Doom has room for.

use ticlock_render::Canvas;
use ticlock_sim::{Column, Intermission, Standings, TallyKind};

use super::{Tally, frag_total};
use crate::standings_table::{Emphasis, Heading, StandingsTable, TableColumn, TableLayout};

const NAMES_RIGHT: i32 = 104;
const FIGURES_RIGHT: i32 = Canvas::PAGE_WIDTH - 12;
const LAYOUT: TableLayout = TableLayout {
    left: 6,
    top: 48,
    right: Canvas::PAGE_WIDTH - 6,
    headings_top: 54,
    rows_top: 68,
    row_height: 14,
    names: (12, NAMES_RIGHT),
};

impl Tally<'_> {
    /// The rows stay in order of seat, because the figures are still being counted up.
    pub(super) fn draw_crowded(&mut self) {
        let columns = match self.counts.kind {
            TallyKind::Deathmatch => deathmatch_columns(self.counts, self.standings),
            _ => coop_columns(self.counts),
        };
        let rows = self.standings.by_seat().iter().collect();
        let table = StandingsTable { rows, columns, viewer: self.viewer };
        table.draw(self.canvas, &LAYOUT, &self.painter.table_style());
    }
}

fn coop_columns(counts: &Intermission) -> Vec<TableColumn<'_>> {
    let columns = counts.columns();
    Vec::from_iter((1..).zip(columns).map(|(place, &column)| {
        let right = NAMES_RIGHT + (FIGURES_RIGHT - NAMES_RIGHT) * place / columns.len() as i32;
        let heading = if column == Column::Secrets { "Secret" } else { column.name() };
        let unit = if column == Column::Frags { "" } else { "%" };
        TableColumn::new(right, heading, move |row| {
            format!("{}{unit}", counts.shown(column, row.seat).unwrap_or(0))
        })
    }))
}

/// One for each victim, and the total.
fn deathmatch_columns<'a>(counts: &'a Intermission, standings: &Standings) -> Vec<TableColumn<'a>> {
    const COLUMN_WIDTH: i32 = 20;
    let victims = (1..).zip(standings.by_seat()).map(|(place, victim)| {
        let (right, victim) = (NAMES_RIGHT + place * COLUMN_WIDTH, victim.seat);
        TableColumn::styled(right, Heading::Player(victim), move |killer| {
            let emphasis = if killer.seat == victim { Emphasis::Dim } else { Emphasis::Normal };
            (emphasis, counts.shown_frags(killer.seat)[victim].to_string())
        })
    });
    let total = TableColumn::styled(FIGURES_RIGHT, Heading::Text("Total"), |killer| {
        (Emphasis::Bright, frag_total(counts, killer.seat).to_string())
    });
    victims.chain([total]).collect()
}
