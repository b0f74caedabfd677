//! The per-level report that dsda-doom writes for `-levelstat`.

use std::collections::HashMap;

use ticlock_sim::tables::{ThingFlags, ThingKind};
use ticlock_sim::{BySeat, EventKind, Game, LevelResult, Seat, State, TICS_PER_SECOND, Thing};

/// Follows a game to make the report. Unlike Doom's own tally it counts each monster once: not
/// again after an arch-vile raises it, and never if the final boss made it.
#[derive(Clone, Debug, Default)]
pub struct LevelStat {
    levels: Vec<LevelResult>,
    /// By slot and tic of birth, which together name one thing.
    monsters: HashMap<(usize, u32), Monster>,
    cubes: usize,
    kills: BySeat<i32>,
    discounts: BySeat<i32>,
}

#[derive(Clone, Copy, Debug)]
struct Monster {
    alive: bool,
    from_boss: bool,
}

impl LevelStat {
    /// Takes in the tic that `game` has just run.
    pub fn watch(&mut self, game: &Game) {
        for event in game.events() {
            match &event.kind {
                EventKind::LevelFinished(result) => self.finish(**result),
                EventKind::LevelStarted(_) => {
                    *self = Self { levels: std::mem::take(&mut self.levels), ..Self::default() };
                }
                _ => {}
            }
        }
        self.watch_monsters(game.state());
    }

    fn finish(&mut self, mut result: LevelResult) {
        for (score, discount) in result.scores.iter_mut().zip(self.discounts) {
            if let Some(score) = score {
                score.kills -= discount;
            }
        }
        self.levels.push(result);
    }

    fn watch_monsters(&mut self, state: &State) {
        let is_cube = |thing: &Thing| thing.kind == ThingKind::SpawnCube;
        let cubes = state.level.things().filter(|(_, thing)| is_cube(thing)).count();
        let cube_landed = cubes < std::mem::replace(&mut self.cubes, cubes);
        let kills = state.players.each_ref().map(|player| player.score.kills);
        let before = std::mem::replace(&mut self.kills, kills);
        let scorer = Seat::all().find(|&seat| kills[seat] > before[seat]);

        for (id, thing) in state.level.things().filter(|(_, it)| it.is(ThingFlags::COUNTS_AS_KILL))
        {
            let newborn = Monster { alive: true, from_boss: cube_landed };
            let monster = self.monsters.entry((id.index(), thing.born)).or_insert(newborn);
            let was_alive = std::mem::replace(&mut monster.alive, thing.health > 0);
            let discounted = match (was_alive, monster.alive, monster.from_boss) {
                (true, false, true) => scorer,
                (false, true, false) => Seat::all().find(|&seat| kills[seat] > 0),
                _ => None,
            };
            if let Some(seat) = discounted {
                self.discounts[seat] += 1;
            }
        }
    }

    /// The report for the levels finished so far.
    pub fn format(&self) -> String {
        let mut total_seconds = 0;
        let rows = Vec::from_iter(self.levels.iter().map(|level| {
            total_seconds += level.time / TICS_PER_SECOND;
            cells(level, total_seconds)
        }));
        let width = |column: usize| {
            let cells = rows.iter().filter_map(|row| row.get(column));
            cells.map(|cell| if let Cell::Text(_) = cell { 0 } else { cell.show(0).len() }).max()
        };
        let cells = rows.iter().flat_map(|row| row.iter().enumerate());
        cells.map(|(column, cell)| cell.show(width(column).unwrap_or(0))).collect()
    }
}

/// A piece of a line. Numbers are padded to the widest in their column.
enum Cell {
    Text(String),
    Right(i64),
    Left(i64),
}

impl Cell {
    fn show(&self, width: usize) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Right(number) => format!("{number:>width$}"),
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
        Cell::Right((level.time / TICS_PER_MINUTE).into()),
        text(&format!(":{seconds:05.2} (")),
        Cell::Right((total_seconds / 60).into()),
        text(&format!(":{:02})", total_seconds % 60)),
    ];
    let scores = level.scores.iter().flatten().map(|it| [it.kills, it.items, it.secrets]);
    let totals = [level.totals.kills, level.totals.items, level.totals.secrets];
    for (column, (label, gap)) in [("  K: ", ""), ("  I: ", ""), ("  S: ", " ")].iter().enumerate()
    {
        let counts = Vec::from_iter(scores.clone().map(|score| i64::from(score[column])));
        let (found, total) = (counts.iter().sum(), totals[column].into());
        cells.extend([text(label), Cell::Right(found), text("/"), Cell::Left(total), text(gap)]);
        if counts.len() > 1 {
            for (index, &count) in counts.iter().enumerate() {
                cells.extend([text(if index == 0 { " (" } else { "+" }), Cell::Right(count)]);
            }
            cells.push(text(")"));
        }
    }
    cells.push(text("\r\n"));
    cells
}
