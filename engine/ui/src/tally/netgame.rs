//! The co-op and deathmatch layouts: a table in small type, because Doom's have no room for names.

use ticlock_render::Canvas;
use ticlock_sim::{Column, Intermission, Standings, TallyKind, Winner};

use super::Tally;
use crate::painter::Ink;
use crate::standings_table::{Emphasis, Heading, StandingsTable, TableColumn, TableLayout};

const FIGURES_RIGHT: i32 = Canvas::PAGE_WIDTH - 12;
const COLUMN_WIDTH: i32 = 44;
const VICTIM_WIDTH: i32 = 18;
const VERDICT_TOP: i32 = 52;
const LAYOUT: TableLayout = TableLayout {
    left: 6,
    top: 46,
    right: Canvas::PAGE_WIDTH - 6,
    headings_top: 66,
    rows_top: 79,
    row_height: 12,
    names: (12, 122),
};

impl Tally<'_> {
    #[doc(alias("WI_drawNetgameStats", "WI_drawDeathmatchStats"))]
    pub(super) fn draw_netgame(&mut self) {
        let columns = match self.counts.kind {
            TallyKind::Deathmatch => deathmatch_columns(self.counts, self.standings),
            _ => coop_columns(self.counts),
        };
        let table = StandingsTable::new(self.standings, self.viewer, columns);
        table.draw(self.canvas, &LAYOUT, &self.painter.table_style());
        let font = self.painter.font(Ink::Gold);
        font.draw_centred(self.canvas, VERDICT_TOP, &verdict(self.standings));
    }
}

fn verdict(standings: &Standings) -> String {
    match (standings.winner(), &standings.ranked()[..]) {
        (Some(Winner::Team(team)), _) => format!("{} team wins", team.colour().colour_name()),
        (Some(Winner::Player(_)), [best, ..]) => format!("{} wins", best.name),
        _ if standings.ranks_by_frags() => "A draw".into(),
        (_, [best, next, ..]) if best.kills > next.kills => {
            format!("{} has the most kills", best.name)
        }
        _ => "Level cleared".into(),
    }
}

fn coop_columns(counts: &Intermission) -> Vec<TableColumn<'_>> {
    Vec::from_iter((0..).zip(counts.columns().iter().rev()).map(|(place, &column)| {
        let heading = if column == Column::Secrets { "Secret" } else { column.name() };
        let unit = if column == Column::Frags { "" } else { "%" };
        TableColumn::new(FIGURES_RIGHT - place * COLUMN_WIDTH, heading, move |row| {
            format!("{}{unit}", counts.shown(column, row.seat).unwrap_or(0))
        })
    }))
}

/// Frags; deaths, if there is room; and a column for each victim, if colours tell them apart.
fn deathmatch_columns<'a>(counts: &'a Intermission, standings: &Standings) -> Vec<TableColumn<'a>> {
    let victims = if standings.team_scores().is_some() { Vec::new() } else { standings.ranked() };
    let room = FIGURES_RIGHT - LAYOUT.names.1 - victims.len() as i32 * VICTIM_WIDTH;
    let (mut columns, mut right) = (Vec::new(), FIGURES_RIGHT);
    if room >= 2 * COLUMN_WIDTH {
        columns.push(TableColumn::new(right, "Deaths", |row| row.deaths));
        right -= COLUMN_WIDTH;
    }
    columns.push(TableColumn::styled(right, Heading::Text("Frags"), |row| {
        (Emphasis::Bright, row.frags.to_string())
    }));
    columns.extend((0..).zip(victims.iter().rev()).map(|(place, victim)| {
        let (right, victim) = (right - COLUMN_WIDTH - place * VICTIM_WIDTH, victim.seat);
        TableColumn::styled(right, Heading::Player(victim), move |killer| {
            let emphasis = if killer.seat == victim { Emphasis::Dim } else { Emphasis::Normal };
            (emphasis, counts.shown_frags(killer.seat)[victim].to_string())
        })
    }));
    columns
}
