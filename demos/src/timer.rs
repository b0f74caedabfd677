//! A run's time for each level, as a timer shows it while the run goes on.

use ticlock_sim::{EventKind, Game, TICS_PER_SECOND};
use ticlock_wad_tools::MapName;

/// Far more than a run has. A match that goes round its maps for days is timed no further.
const MOST_SPLITS: usize = 10_000;

/// A finished level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Split {
    /// Which.
    pub map: MapName,
    /// How many tics it took.
    pub time: u32,
    /// The run's time so far as the demo archive adds it up, from each level's whole seconds.
    pub total_seconds: u32,
    /// The tic of the recording in which it ended.
    pub tic: u32,
}

/// The levels that a run has finished, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Splits(Vec<Split>);

impl Splits {
    /// Takes in the tic that `game` has just run.
    pub fn watch(&mut self, game: &Game) {
        for event in game.events() {
            if let EventKind::LevelFinished(result) = &event.kind
                && self.0.len() < MOST_SPLITS
            {
                let (map, time) = (result.map, result.time);
                let before = self.0.last().map_or(0, |split| split.total_seconds);
                let total_seconds = before + time / TICS_PER_SECOND;
                self.0.push(Split { map, time, total_seconds, tic: event.tic });
            }
        }
    }

    /// All of them.
    pub fn all(&self) -> &[Split] {
        &self.0
    }

    /// Those that have ended once so many `tics` have run.
    pub fn within(&self, tics: u32) -> &[Split] {
        &self.0[..self.0.partition_point(|split| split.tic < tics)]
    }

    /// Keeps only those.
    pub fn truncate(&mut self, tics: u32) {
        self.0.truncate(self.within(tics).len());
    }

    /// The quickest that it finished `map`, in tics.
    pub fn time_of(&self, map: MapName) -> Option<u32> {
        self.0.iter().filter(|split| split.map == map).map(|split| split.time).min()
    }

    /// Its total in seconds after the same levels as `others`, if it began with just those.
    pub fn total_after(&self, others: &[Split]) -> Option<u32> {
        let ours = self.0.get(..others.len())?;
        let is_same_route = ours.iter().zip(others).all(|(ours, theirs)| ours.map == theirs.map);
        ours.last().filter(|_| is_same_route).map(|split| split.total_seconds)
    }
}
