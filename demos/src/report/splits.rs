//! The times at which two runs reach the same keys and exits.

use std::cmp::Ordering;

use serde_json::{Value, json};
use ticlock_sim::{EventKind, Game, Key, Phase, TICS_PER_SECOND};
use ticlock_wad_tools::MapName;

use crate::judge::{RunTime, after_last_exit, in_words};
use crate::{Playback, clock};

/// A key or, without one, a level's exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Goal {
    map: MapName,
    key: Option<Key>,
}

/// Each goal that either run reaches, with the level's time in each run then.
pub(super) struct SplitTable(Vec<(Goal, [Option<u32>; 2])>);

impl SplitTable {
    /// Plays both from their starts.
    pub fn of(runs: [Playback; 2]) -> Self {
        let [first, second] = runs.map(goals_reached);
        let mut rows = Vec::from_iter(first.into_iter().map(|(goal, at)| (goal, [Some(at), None])));
        // What only the second reaches goes after the last row that it has.
        let mut next = 0;
        for (goal, at) in second {
            let shared = rows.iter().position(|(it, times)| *it == goal && times[1].is_none());
            let place = shared.unwrap_or_else(|| {
                rows.insert(next, (goal, [None; 2]));
                next
            });
            rows[place].1[1] = Some(at);
            next = next.max(place + 1);
        }
        Self(rows)
    }

    fn exits(&self) -> impl Iterator<Item = [Option<u32>; 2]> + Clone {
        self.0.iter().filter(|(goal, _)| goal.key.is_none()).map(|(_, times)| *times)
    }

    fn totals(&self) -> [Option<RunTime>; 2] {
        [0, 1].map(|side| RunTime::of(self.exits().filter_map(move |times| times[side])))
    }

    /// Keys are left out where there are several levels to compare.
    pub fn table(&self) -> Vec<String> {
        let is_movie = self.exits().count() > 1;
        let row = |cells: [&str; 5]| {
            let [name, first, second, gap, so_far] = cells;
            format!("{name:<18} {first:>9} {second:>9} {gap:>9} {so_far:>7}").trim_end().to_owned()
        };
        let mut lines = Vec::new();
        let mut seconds = [0; 2];
        for (goal, times) in self.0.iter().filter(|(goal, _)| !is_movie || goal.key.is_none()) {
            let name = goal.key.map_or(String::new(), in_words);
            let [first, second] = times.map(|time| time.map_or("-".into(), clock));
            let (gap, so_far) = match *times {
                [Some(first), Some(second)] => {
                    seconds[0] += first / TICS_PER_SECOND;
                    seconds[1] += second / TICS_PER_SECOND;
                    let so_far = gap(seconds, |it| format!("{}:{:02}", it / 60, it % 60));
                    (gap([first, second], clock), if is_movie { so_far } else { String::new() })
                }
                _ => Default::default(),
            };
            lines.push(row([&format!("{} {name}", goal.map), &first, &second, &gap, &so_far]));
        }
        if !lines.is_empty() {
            let so_far = if is_movie { "So far" } else { "" };
            lines.insert(0, row(["Split", "First", "Second", "Gap", so_far]));
        }
        if is_movie {
            let [first, second] = self.totals().map(|total| {
                total.map_or("-".into(), |total| format!("{}   ", total.rounded_down()))
            });
            lines.push(row(["Total", &first, &second, "", ""]));
        }
        lines
    }

    pub fn to_json(&self) -> Value {
        let describe = |&(Goal { map, key }, [first, second]): &(Goal, [Option<u32>; 2])| {
            let goal = key.map_or("exit".into(), in_words);
            json!({ "map": map.to_string(), "goal": goal, "first": first, "second": second })
        };
        self.0.iter().map(describe).collect()
    }
}

/// How far the second is behind the first.
fn gap([first, second]: [u32; 2], show: fn(u32) -> String) -> String {
    let sign = match second.cmp(&first) {
        Ordering::Less => "-",
        Ordering::Equal => "",
        Ordering::Greater => "+",
    };
    format!("{sign}{}", show(first.abs_diff(second)))
}

/// As far as it can be played.
fn goals_reached(mut playback: Playback) -> Vec<(Goal, u32)> {
    let (mut goals, mut level_start) = (Vec::new(), 0);
    let mut watch = |game: &Game| {
        let state = game.state();
        let map = state.level.map;
        for event in game.events() {
            match &event.kind {
                EventKind::LevelFinished(result) => {
                    goals.push((Goal { map, key: None }, result.time));
                    level_start = goals.len();
                }
                // A lone player who dies starts the level again.
                EventKind::LevelStarted(_) => goals.truncate(level_start),
                _ => {}
            }
        }
        if state.phase != Phase::Level || state.settings.mode.is_deathmatch() {
            return;
        }
        for key in Key::ALL {
            let goal = Goal { map, key: Some(key) };
            let is_held = state.present_players().any(|(_, player)| player.keys[key as usize]);
            if is_held && goals[level_start..].iter().all(|(known, _)| *known != goal) {
                goals.push((goal, state.level.time));
            }
        }
    };
    while let Ok(true) = playback.step() {
        watch(playback.game());
    }
    after_last_exit(playback.game()).iter().for_each(watch);
    goals
}
