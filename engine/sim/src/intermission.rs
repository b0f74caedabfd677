//! The tally between levels. It belongs to the simulation because how long it counts decides the
//! tic on which the next level starts.

use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};
use ticlock_wad_tools::MapName;

use crate::compat::Compat;
use crate::state::StaleGlobals;
use crate::tables::Sound;
use crate::{BySeat, LevelResult, Seat, Settings, TICS_PER_SECOND};

const NEXT_LOCATION_TICS: u32 = 4 * TICS_PER_SECOND;
const LEAVING_TICS: u32 = 10;
const MAX_SHOWN_FRAGS: i32 = 99;

/// The three layouts of the tally.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TallyKind {
    /// Kills, items, secrets and time for the player in this seat.
    Single(Seat),
    /// Kills, items and secrets for each player.
    Coop {
        /// Whether there is a column for frags too.
        with_frags: bool,
    },
    /// A table of who killed whom.
    Deathmatch,
}

numbered! {
    /// A part of the tally that is counted up on its own.
    pub enum Column { Kills Items Secrets Frags Time FragTable }
}

/// How far the tally has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// Resting before a column, or before the end.
    Resting {
        /// The tics left.
        left: u32,
    },
    /// Counting a column up.
    Counting,
    /// Waiting for a button.
    Complete,
    /// Pointing out the next level on Doom 1's map.
    NextLocation {
        /// The tics left.
        left: u32,
    },
    /// Naming the next level, just before it starts.
    Leaving {
        /// The tics left.
        left: u32,
    },
}

/// The tally screen's counters (`WI_Ticker`).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "WI_Ticker")]
pub struct Intermission {
    /// What is being tallied.
    pub result: LevelResult,
    /// The layout.
    pub kind: TallyKind,
    /// How far it has got.
    pub stage: Stage,
    /// How long it has been showing.
    pub tics: u32,
    /// How many columns are complete.
    counted: usize,
    /// How many tics the current column has been counting for.
    steps: i32,
    /// From MBF on, the time of all levels so far, which is counted up too.
    #[serde(default)]
    total_seconds: Option<u32>,
    /// Whether the game ends after it, so that there is no next level to point out.
    #[serde(default)]
    ends_game: bool,
}

impl Intermission {
    pub(crate) fn new(
        result: LevelResult,
        settings: &Settings,
        compat: &Compat,
        globals: &mut StaleGlobals,
        ends_game: bool,
    ) -> Self {
        let coop_frags = &mut globals.coop_frags;
        let kind = if settings.mode.is_deathmatch() {
            TallyKind::Deathmatch
        } else if settings.netgame {
            // Vanilla quirk (WI_initNetgameStats): the flag is added to and never cleared.
            let frags = Seat::all().filter_map(|seat| Some(result.scores[seat]?.net_frags(seat)));
            *coop_frags = frags.fold(i32::from(*coop_frags), i32::wrapping_add) != 0;
            TallyKind::Coop { with_frags: *coop_frags }
        } else {
            TallyKind::Single(settings.console)
        };
        let stage = Stage::Resting { left: TICS_PER_SECOND };
        let total_seconds = compat.tally_counts_more.then_some(globals.total_seconds);
        Self { result, kind, stage, tics: 0, counted: 0, steps: 0, total_seconds, ends_game }
    }

    /// The columns of this layout, in the order in which they are counted.
    pub fn columns(&self) -> &'static [Column] {
        use Column::*;
        match self.kind {
            TallyKind::Single(_) => &[Kills, Items, Secrets, Time],
            TallyKind::Coop { with_frags: true } => &[Kills, Items, Secrets, Frags],
            TallyKind::Coop { with_frags: false } => &[Kills, Items, Secrets],
            TallyKind::Deathmatch => &[FragTable],
        }
    }

    /// The percentage, frag count or seconds that a column shows for `seat` now. A single player's
    /// columns are blank until they are reached.
    pub fn shown(&self, column: Column, seat: Seat) -> Option<i32> {
        self.shown_of(column, self.total(column, seat)?)
    }

    /// The par time that shows now, in seconds.
    pub fn shown_par(&self) -> Option<i32> {
        self.shown_of(Column::Time, self.result.par_seconds)
    }

    /// Each victim's entry in `killer`'s row of the frag table now.
    pub fn shown_frags(&self, killer: Seat) -> BySeat<i32> {
        let frags = self.result.scores[killer].unwrap_or_default().frags;
        frags.map(|total| self.shown_of(Column::FragTable, total).unwrap_or(0).min(MAX_SHOWN_FRAGS))
    }

    fn shown_of(&self, column: Column, total: i32) -> Option<i32> {
        let place = self.columns().iter().position(|&other| other == column)?;
        if place < self.counted {
            Some(total)
        } else if place == self.counted && self.steps > 0 {
            Some(self.count(column).min(total))
        } else {
            (!matches!(self.kind, TallyKind::Single(_))).then_some(0)
        }
    }

    /// What the current column's counters have reached, unless they have stopped at their totals.
    fn count(&self, column: Column) -> i32 {
        let start = if matches!(self.kind, TallyKind::Single(_)) { -1 } else { 0 };
        let step = match column {
            Column::Frags | Column::FragTable => 1,
            Column::Kills | Column::Items | Column::Secrets => 2,
            Column::Time => 3,
        };
        self.steps.saturating_mul(step).saturating_add(start)
    }

    fn total(&self, column: Column, seat: Seat) -> Option<i32> {
        let (score, totals) = (self.result.scores[seat]?, self.result.totals);
        let percent = |found: i32, total: i32| found.wrapping_mul(100) / total.max(1);
        Some(match column {
            Column::Kills => percent(score.kills, totals.kills),
            Column::Items => percent(score.items, totals.items),
            Column::Secrets if totals.secrets == 0 && self.total_seconds.is_some() => 100,
            Column::Secrets => percent(score.secrets, totals.secrets),
            Column::Frags => score.net_frags(seat),
            Column::Time => (self.result.time / TICS_PER_SECOND) as i32,
            Column::FragTable => score.frags.into_iter().max()?,
        })
    }

    fn is_counted_out(&self, column: Column) -> bool {
        let tallied = |&seat: &Seat| !matches!(self.kind, TallyKind::Single(only) if only != seat);
        let highest = Seat::all().filter(tallied).filter_map(|seat| self.total(column, seat)).max();
        let (count, highest) = (self.count(column), highest.unwrap_or(0));
        match column {
            Column::Time => {
                count
                    >= highest
                        .max(self.result.par_seconds)
                        .max(self.total_seconds.unwrap_or(0) as i32)
            }
            // It needs a tic in which nothing changed. Vanilla quirk (WI_updateDeathmatchStats):
            // with more frags than it can show, that never comes, and someone must press a button.
            Column::FragTable => count > highest && highest <= MAX_SHOWN_FRAGS,
            _ => count >= highest,
        }
    }

    /// Breaks when the tally is over.
    pub(crate) fn tick(&mut self, pressed: bool, play: &mut impl FnMut(Sound)) -> ControlFlow<()> {
        self.tics = self.tics.wrapping_add(1);
        let leaving = Stage::Leaving { left: LEAVING_TICS };
        self.stage = match self.stage {
            Stage::Resting { .. } | Stage::Counting if pressed => {
                play(Sound::Barexp);
                self.counted = self.columns().len();
                Stage::Complete
            }
            Stage::Resting { left: ..=1 } if self.counted >= self.columns().len() => {
                Stage::Complete
            }
            Stage::Resting { left: ..=1 } => Stage::Counting,
            Stage::Resting { left } => Stage::Resting { left: left - 1 },
            Stage::Counting => self.count_up(play),
            Stage::Complete if pressed => {
                play(if self.kind == TallyKind::Deathmatch { Sound::Slop } else { Sound::Sgcock });
                match self.result.map {
                    MapName::Episodic { .. } if self.ends_game => return ControlFlow::Break(()),
                    MapName::Episodic { .. } => Stage::NextLocation { left: NEXT_LOCATION_TICS },
                    MapName::Numbered(_) => leaving,
                }
            }
            Stage::Complete => Stage::Complete,
            Stage::NextLocation { left } if pressed || left <= 1 => leaving,
            Stage::NextLocation { left } => Stage::NextLocation { left: left - 1 },
            Stage::Leaving { left: ..=1 } => return ControlFlow::Break(()),
            Stage::Leaving { left } => Stage::Leaving { left: left - 1 },
        };
        ControlFlow::Continue(())
    }

    fn count_up(&mut self, play: &mut impl FnMut(Sound)) -> Stage {
        let Some(&column) = self.columns().get(self.counted) else { return Stage::Complete };
        self.steps = self.steps.saturating_add(1);
        if self.tics.is_multiple_of(4) {
            play(Sound::Pistol);
        }
        if !self.is_counted_out(column) {
            return Stage::Counting;
        }
        play(if column == Column::Frags { Sound::Pldeth } else { Sound::Barexp });
        (self.counted, self.steps) = (self.counted + 1, 0);
        Stage::Resting { left: TICS_PER_SECOND }
    }
}
