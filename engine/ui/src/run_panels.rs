//! The panels that follow a run as it is played or watched: its times, counts, commands and place.

use std::sync::Arc;

use ticlock_demos::clock;
use ticlock_demos::ghost::Ghost;
use ticlock_demos::timer::{Split, Splits};
use ticlock_render::Canvas;
use ticlock_sim::{Content, Phase, Seat, State, TICS_PER_SECOND, TicCommand};
use ticlock_wad_tools::WadError;

use crate::painter::{Ink, Painter};
use crate::panel::{self, Row, Side, Stack, whole_seconds};

const LEFT_WIDTH: i32 = 104;
const RIGHT_WIDTH: i32 = 84;
const MOST_SPLITS_SHOWN: usize = 3;

/// Which of them show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Panels {
    /// The level's time, the last few splits and the total.
    pub timer: bool,
    /// Kills, items and secrets, or frags.
    pub counts: bool,
    /// What the player is pressing.
    pub commands: bool,
    /// Where the player is, and how fast they are going.
    pub position: bool,
}

/// What they are about.
pub struct Run<'a> {
    /// The game.
    pub state: &'a State,
    /// The player.
    pub seat: Seat,
    /// The command to show.
    pub command: TicCommand,
    /// The levels finished so far.
    pub splits: &'a [Split],
    /// Other runs. The first is the one to beat.
    pub ghosts: &'a [Ghost],
    /// Earlier attempts, whose best times are those to beat if there is no ghost.
    pub earlier: &'a [Splits],
    /// The number of this attempt, if they are counted.
    pub attempt: Option<u32>,
    /// How fast time passes, in percent.
    pub speed_percent: u32,
}

/// Draws the panels over a game that is being played.
pub struct RunPanels(Painter);

impl RunPanels {
    /// For games played with `content`.
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        Painter::new(content).map(Self)
    }

    /// Draws those that show, and any `notice` across the middle.
    pub fn draw(&self, canvas: &mut Canvas, panels: Panels, run: &Run, notice: Option<&str>) {
        self.draw_above(canvas, Canvas::STATUS_BAR_TOP, panels, run, notice);
    }

    /// The same, with nothing below `bottom`.
    #[doc(hidden)]
    pub fn draw_above(
        &self,
        canvas: &mut Canvas,
        bottom: i32,
        panels: Panels,
        run: &Run,
        notice: Option<&str>,
    ) {
        panels.draw(canvas, &self.0, run, bottom);
        let speed = match run.speed_percent {
            0 => Some("Frozen".into()),
            100 => None,
            percent => Some(format!("{percent}%")),
        };
        if let Some(speed) = speed {
            self.0.caption(canvas, Ink::Gold, bottom - 11, &speed);
        }
        if let Some(text) = notice {
            panel::draw_notice(canvas, &self.0, text);
        }
    }
}

impl Panels {
    pub(crate) fn draw(self, canvas: &mut Canvas, painter: &Painter, run: &Run, bottom: i32) {
        let is_in_level = run.state.phase == Phase::Level;
        let mut left = Stack { side: Side::Left, bottom };
        if self.counts && is_in_level {
            let mut rows = run.counts();
            rows.extend((!self.timer).then(|| run.level_time(Ink::Grey)));
            left.add(canvas, painter, LEFT_WIDTH, &rows);
        }
        if self.timer {
            left.add(canvas, painter, LEFT_WIDTH, &run.times());
        }
        let mut right = Stack { side: Side::Right, bottom };
        if self.commands {
            right.add(canvas, painter, RIGHT_WIDTH, &command_rows(run.command));
        }
        if self.position && is_in_level {
            right.add(canvas, painter, RIGHT_WIDTH, &run.position());
        }
    }
}

impl<'a> Run<'a> {
    /// A run at its usual speed, with no past and no rivals.
    pub fn of(state: &'a State, seat: Seat) -> Self {
        Self {
            state,
            seat,
            command: state.players[seat].command,
            splits: &[],
            ghosts: &[],
            earlier: &[],
            attempt: None,
            speed_percent: 100,
        }
    }

    fn level_time(&self, ink: Ink) -> Row {
        Row::new(ink, self.state.level.map, clock(self.state.level.time))
    }

    /// Everybody's kills, items and secrets, or one player's frags.
    fn counts(&self) -> Vec<Row> {
        let &Self { state, seat, .. } = self;
        if state.settings.mode.is_deathmatch() {
            return vec![Row::new(Ink::Grey, "Frags", state.players[seat].score.net_frags(seat))];
        }
        let (totals, scores) = (state.level.totals, state.present_players().map(|it| it.1.score));
        let share = |label, found: i32, total| {
            Row::new(lit(found >= total), label, format!("{found}/{total}"))
        };
        vec![
            share("Kills", scores.clone().map(|score| score.kills).sum(), totals.kills),
            share("Items", scores.clone().map(|score| score.items).sum(), totals.items),
            share("Secrets", scores.map(|score| score.secrets).sum(), totals.secrets),
        ]
    }

    /// The least that `figure` gives for the runs to beat.
    fn best(&self, figure: impl Fn(&Splits) -> Option<u32>) -> Option<u32> {
        match self.ghosts.first() {
            Some(ghost) => figure(ghost.splits()),
            None => self.earlier.iter().filter_map(figure).min(),
        }
    }

    fn times(&self) -> Vec<Row> {
        let (level, is_in_level) = (&self.state.level, self.state.phase == Phase::Level);
        let mut rows = Vec::from_iter(self.attempt.map(|it| Row::new(Ink::Grey, "Attempt", it)));
        rows.extend(self.ghosts.iter().enumerate().map(|(index, ghost)| {
            let time = ghost.splits().time_of(level.map).map_or("-".into(), clock);
            Row { swatch: Some(Ghost::colour(index)), ..Row::new(Ink::Grey, ghost.name(), time) }
        }));
        // Many ghosts leave room for fewer.
        let shown = MOST_SPLITS_SHOWN.saturating_sub(self.ghosts.len() / 2).max(1);
        for split in &self.splits[self.splits.len().saturating_sub(shown)..] {
            let best = self.best(|run| run.time_of(split.map));
            let difference = best.map(|best| difference(split.time, best, clock));
            rows.push(Row { difference, ..Row::new(Ink::Grey, split.map, clock(split.time)) });
        }
        rows.extend(is_in_level.then(|| self.level_time(Ink::Gold)));
        if let Some(last) = self.splits.last() {
            let done = last.total_seconds * TICS_PER_SECOND;
            let best = self.best(|run| run.total_after(self.splits));
            let difference = best.map(|it| difference(done, it * TICS_PER_SECOND, whole_seconds));
            let total = whole_seconds(done + if is_in_level { level.time } else { 0 });
            rows.push(Row { difference, ..Row::new(Ink::Grey, "Total", total) });
        }
        rows
    }

    /// The angle is in 256ths of a circle, as turns are, and the speed in units a tic.
    fn position(&self) -> Vec<Row> {
        let Some(body) = self.state.body(self.seat) else { return Vec::new() };
        let row = |label, figure: f64| Row::new(Ink::Grey, label, format!("{figure:.2}"));
        vec![
            Row::new(Ink::Grey, "Tic", self.state.tic.saturating_sub(1)),
            row("X", body.position.x.to_f64()),
            row("Y", body.position.y.to_f64()),
            row("Z", body.z.to_f64()),
            row("Angle", f64::from(body.angle.to_bits()) / f64::from(1 << 24)),
            row("Speed", body.momentum.x.to_f64().hypot(body.momentum.y.to_f64())),
        ]
    }
}

fn lit(is_lit: bool) -> Ink {
    if is_lit { Ink::Gold } else { Ink::Grey }
}

/// How far `tics` is from `best`, as in `-0.43`, `+12` or `+1:02.00`. A gain is lit.
fn difference(tics: u32, best: u32, written: fn(u32) -> String) -> (Ink, String) {
    let gap = written(tics.abs_diff(best));
    let gap = gap.strip_prefix("0:0").or(gap.strip_prefix("0:")).unwrap_or(&gap);
    (lit(tics < best), format!("{}{gap}", if tics < best { '-' } else { '+' }))
}

/// The figures are those of a demo's text table.
fn command_rows(command: TicCommand) -> [Row; 6] {
    let axis = |value: f64, [more, less, neither]: [&str; 3]| match value {
        0.0 => Row::new(Ink::Grey, neither, ""),
        _ => {
            let label = if value > 0.0 { more } else { less };
            Row::new(Ink::Gold, label, (value.abs() * 10.0).round() / 10.0)
        }
    };
    let (buttons, is_plain) = (command.buttons, !command.buttons.is_special());
    let weapon = buttons.chosen_weapon().filter(|_| is_plain);
    let number = weapon.map_or(String::new(), |it| (it as u8 + 1).to_string());
    [
        axis(command.forward.into(), ["Forward", "Back", "Move"]),
        axis(command.side.into(), ["Step R", "Step L", "Step"]),
        axis(f64::from(command.turn) / 256.0, ["Turn L", "Turn R", "Turn"]),
        Row::new(lit(buttons.fires() && is_plain), "Fire", ""),
        Row::new(lit(buttons.uses() && is_plain), "Use", ""),
        Row::new(lit(weapon.is_some()), "Weapon", number),
    ]
}
