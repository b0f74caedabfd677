//! The per-level report that dsda-doom writes for `-levelstat`.

use ticlock_sim::{EventKind, Game, LevelResult, TICS_PER_SECOND};

use crate::judge::KillCount;

/// Follows a game to make the report. Unlike Doom's own tally it counts each monster once: not
/// again after an arch-vile raises it, and never if the final boss made it.
#[derive(Clone, Debug, Default)]
pub struct LevelStat {
    levels: Vec<LevelResult>,
    kills: KillCount,
}

impl LevelStat {
    /// Takes in the tic that `game` has just run.
    pub fn watch(&mut self, game: &Game) {
        for event in game.events() {
            self.kills.note(&event.kind, game.state());
            if let EventKind::LevelFinished(result) = &event.kind {
                self.levels.push(self.kills.counted_once(result));
            }
        }
    }

    /// The report for the levels finished so far.
    pub fn format(&self) -> String {
        format(&self.levels)
    }
}

pub(crate) fn format(levels: &[LevelResult]) -> String {
    let mut total_seconds = 0;
    let rows = Vec::from_iter(levels.iter().map(|level| {
        total_seconds += level.time / TICS_PER_SECOND;
        cells(level, total_seconds)
    }));
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| if let Cell::Text(_) = cell { 0 } else { cell.show(0).len() }).max()
    };
    let widths = Vec::from_iter((0..).map_while(width));
    let cells = rows.iter().flat_map(|row| row.iter().zip(&widths));
    cells.map(|(cell, &width)| cell.show(width)).collect()
}

/// A piece of a line. Figures are padded to the widest in their column.
enum Cell {
    Text(String),
    Right(String),
    Left(i64),
}

impl Cell {
    fn show(&self, width: usize) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Right(figure) => format!("{figure:>width$}"),
            Self::Left(number) => format!("{number:<width$}"),
        }
    }
}

fn cells(level: &LevelResult, total_seconds: u32) -> Vec<Cell> {
    const TICS_PER_MINUTE: u32 = 60 * TICS_PER_SECOND;
    let text = |text: &str| Cell::Text(text.into());
    let seconds = f64::from(level.time % TICS_PER_MINUTE) / f64::from(TICS_PER_SECOND);
    let mut cells = vec![
        text(&format!("{}{} - ", level.map, if level.secret_exit { "s" } else { "" })),
        Cell::Right((level.time / TICS_PER_MINUTE).to_string()),
        text(&format!(":{seconds:05.2} (")),
        Cell::Right((total_seconds / 60).to_string()),
        text(&format!(":{:02})", total_seconds % 60)),
    ];
    let scores = level.scores.iter().flatten().map(|it| [it.kills, it.items, it.secrets]);
    let totals = [level.totals.kills, level.totals.items, level.totals.secrets];
    for (column, (label, gap)) in [("  K: ", ""), ("  I: ", ""), ("  S: ", " ")].iter().enumerate()
    {
        let counts = Vec::from_iter(scores.clone().map(|score| i64::from(score[column])));
        let (found, total) = (counts.iter().sum::<i64>().to_string(), totals[column].into());
        cells.extend([text(label), Cell::Right(found), text("/"), Cell::Left(total), text(gap)]);
        if counts.len() > 1 {
            let shares = Vec::from_iter(counts.iter().map(i64::to_string)).join("+");
            cells.push(Cell::Right(format!(" ({shares})")));
        }
    }
    cells.push(text("\r\n"));
    cells
}
