//! Finding where two games part, and naming what differs between them, down to the field.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ticlock_sim::{GameError, Seat, State, TicCommand};

use crate::trace::TraceLine;
use crate::{Playback, Script};

/// The first command that two scripts do not share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CommandParting {
    /// When.
    pub tic: u32,
    /// Whose it is.
    pub seat: Seat,
    /// The command in each script; `None` where the seat is empty.
    pub commands: [Option<TicCommand>; 2],
}

/// Where the commands first differ, in the tics that both scripts have.
pub fn first_other_command(first: &Script, second: &Script) -> Option<CommandParting> {
    (0..).zip(first.iter().zip(second.iter())).find_map(|(tic, (ours, theirs))| {
        let seat = Seat::all().find(|&seat| ours[seat] != theirs[seat])?;
        Some(CommandParting { tic, seat, commands: [ours[seat], theirs[seat]] })
    })
}

/// The first tic after which two games differ.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateParting {
    /// When.
    pub tic: u32,
    /// Everything that differs then, players and things first.
    pub differences: Vec<Difference>,
}

/// Plays both until their trace lines differ or one ends. So files that differ only in their art,
/// and rules that never come into play, do not part them.
pub fn first_other_state(
    first: &mut Playback,
    second: &mut Playback,
) -> Result<Option<StateParting>, GameError> {
    while first.step()? && second.step()? {
        let (ours, theirs) = (first.game().state(), second.game().state());
        if TraceLine::of(ours) != TraceLine::of(theirs) {
            let mut differences = differences(ours, theirs, usize::MAX);
            // A flat's number depends on which WADs are loaded.
            differences.retain(|difference| difference.field != "floor_flat");
            return Ok(Some(StateParting { tic: ours.tic - 1, differences }));
        }
    }
    Ok(None)
}

/// One field that has two values.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Difference {
    /// Whose field it is: `player 2`, `thing 17 (Imp)`, `sector 5`, `level` or `game`.
    pub object: String,
    /// Its path within the object, such as `position.x`.
    pub field: String,
    /// Its value in the first state.
    pub first: String,
    /// Its value in the second.
    pub second: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} is {} or {}", self.object, self.field, self.first, self.second)
    }
}

/// Up to `limit` differences between two states, those of players and things first.
pub fn differences(first: &State, second: &State, limit: usize) -> Vec<Difference> {
    if first == second {
        return Vec::new();
    }
    let [first, second] =
        [first, second].map(|state| serde_json::to_value(state).unwrap_or_default());
    let mut found = Vec::new();
    walk(&first, &second, &mut Vec::new(), &mut |path, values| {
        found.push(describe(&first, path, values))
    });
    found.sort_by_key(|difference| {
        ["player", "thing", "sector"].map(|kind| !difference.object.starts_with(kind))
    });
    found.truncate(limit);
    found
}

fn walk(
    first: &Value,
    second: &Value,
    path: &mut Vec<String>,
    report: &mut impl FnMut(&[String], [String; 2]),
) {
    let children: Vec<(String, &Value, &Value)> = match (first, second) {
        _ if first == second => return,
        (Value::Object(ours), Value::Object(theirs)) if ours.keys().eq(theirs.keys()) => ours
            .iter()
            .zip(theirs.values())
            .map(|((key, ours), theirs)| (key.clone(), ours, theirs))
            .collect(),
        (Value::Array(ours), Value::Array(theirs)) => {
            if ours.len() != theirs.len() {
                report(path, [ours, theirs].map(|list| format!("{} long", list.len())));
            }
            let pairs =
                ours.iter().zip(theirs).enumerate().filter(|(_, (ours, theirs))| ours != theirs);
            pairs.map(|(index, (ours, theirs))| (index.to_string(), ours, theirs)).collect()
        }
        _ => return report(path, [first, second].map(abridged)),
    };
    for (step, ours, theirs) in children {
        path.push(step);
        walk(ours, theirs, path, report);
        path.pop();
    }
}

fn abridged(value: &Value) -> String {
    const LONGEST: usize = 80;
    value.as_str().map_or(value.to_string(), str::to_owned).chars().take(LONGEST).collect()
}

fn describe(state: &Value, path: &[String], [first, second]: [String; 2]) -> Difference {
    let path: Vec<_> = path.iter().map(String::as_str).collect();
    let number = |index: &str| index.parse::<usize>().unwrap_or_default();
    let (object, field) = match path[..] {
        ["players", seat, ref field @ ..] => (format!("player {}", number(seat) + 1), field),
        ["level", "things", slot, ref field @ ..] => (
            format!("thing {slot} ({})", abridged(&state["level"]["things"][number(slot)]["kind"])),
            field,
        ),
        ["level", "sectors", sector, ref field @ ..] => (format!("sector {sector}"), field),
        ["level", ref field @ ..] => ("level".to_owned(), field),
        ref field => ("game".to_owned(), field),
    };
    Difference { object, field: field.join("."), first, second }
}
