//! Two recordings side by side, or one under two sets of files.

use serde_json::{Value, json};
use ticlock_sim::{GameError, TicCommand};

use super::files_as_json;
use super::splits::SplitTable;
use crate::compare::{
    CommandParting, Difference, StateParting, first_other_command, first_other_state,
};
use crate::{FileNote, Playback, clock};

/// One of the two.
pub struct Side {
    /// What to call it.
    pub name: String,
    /// What it is played with.
    pub files: Vec<FileNote>,
    /// Its game, which has run no tic.
    pub playback: Playback,
}

/// Where two games part, and how each goes from there.
pub struct Comparison {
    sides: [Side; 2],
    command: Option<CommandParting>,
    state: Option<StateParting>,
    splits: Option<SplitTable>,
}

impl Comparison {
    /// Plays both.
    pub fn of(sides: [Side; 2]) -> Result<Self, GameError> {
        let playbacks = || sides.each_ref().map(|side| side.playback.clone());
        let [mut first, mut second] = playbacks();
        let command = first_other_command(&first.recording().script, &second.recording().script);
        let state = first_other_state(&mut first, &mut second)?;
        let splits = (command.is_some() || state.is_some()).then(|| SplitTable::of(playbacks()));
        Ok(Self { sides, command, state, splits })
    }

    /// Whether they differ in nothing, not even length.
    pub fn is_same(&self) -> bool {
        let [first, second] = &self.sides;
        self.command.is_none() && self.state.is_none() && first.tics() == second.tics()
    }

    /// It lists at most `limit` fields.
    pub fn to_json(&self, limit: usize) -> Value {
        let state = self.state.as_ref().map(|StateParting { tic, differences }| {
            let listed = &differences[..differences.len().min(limit)];
            json!({ "tic": tic, "count": differences.len(), "differences": listed })
        });
        let commands = self.command.map(|CommandParting { tic, seat, commands: [first, second] }| {
            json!({ "tic": tic, "player": seat.index() + 1, "first": first, "second": second })
        });
        json!({
            "same": self.is_same(),
            "sides": self.sides.each_ref().map(Side::to_json),
            "commands": commands,
            "state": state,
            "splits": self.splits.as_ref().map(SplitTable::to_json),
        })
    }

    /// It lists at most `limit` fields.
    pub fn lines(&self, limit: usize) -> Vec<String> {
        let [first, second] = &self.sides;
        let mut lines = [first.lines("First"), second.lines("Second")].concat();
        let shared = first.tics().min(second.tics());
        match self.command {
            Some(CommandParting { tic, seat, commands: [ours, theirs] }) => lines.extend([
                format!("The commands part at tic {tic} ({}), with player {seat}:", clock(tic)),
                format!("  first:  {}", describe(ours)),
                format!("  second: {}", describe(theirs)),
            ]),
            None => lines.push(format!("The commands are the same for {shared} tics.")),
        }
        match &self.state {
            Some(StateParting { tic, differences }) => {
                lines.push(format!("The states part at tic {tic} ({}):", clock(*tic)));
                lines.extend(list_differences(differences, limit));
            }
            None => lines.push(format!("The states are the same for {shared} tics.")),
        }
        let longer = if first.tics() > shared { "first" } else { "second" };
        if let more @ 1.. = first.tics().abs_diff(second.tics()) {
            lines.push(format!("The {longer} goes on for {more} more."));
        }
        lines.extend(self.splits.iter().flat_map(SplitTable::table));
        lines
    }
}

impl Side {
    fn tics(&self) -> u32 {
        self.playback.recording().script.len()
    }

    fn version(&self) -> String {
        self.playback.game().state().settings.version.to_string()
    }

    fn lines(&self, label: &str) -> Vec<String> {
        let (name, tics, version) = (&self.name, self.tics(), self.version());
        let files = self.files.iter().map(|file| format!("        {} {file}", file.role));
        let title = format!("{label:<8}{name}: {tics} tics, as version {version}");
        std::iter::once(title).chain(files).collect()
    }

    fn to_json(&self) -> Value {
        json!({
            "demo": self.name,
            "tics": self.tics(),
            "game_version": self.version(),
            "files": files_as_json(&self.files),
        })
    }
}

fn describe(command: Option<TicCommand>) -> String {
    let Some(TicCommand { forward, side, turn, buttons, cheat }) = command else {
        return "not in the game".into();
    };
    let cheat = cheat.map_or(String::new(), |cheat| format!(", cheat {cheat:?}"));
    format!("forward {forward}, side {side}, turn {turn}, buttons {}{cheat}", buttons.0)
}

/// A line for each of the first `limit`, and one that counts the rest.
pub fn list_differences(differences: &[Difference], limit: usize) -> Vec<String> {
    let mut lines = Vec::from_iter(differences.iter().take(limit).map(|it| format!("  {it}")));
    if let more @ 1.. = differences.len().saturating_sub(limit) {
        lines.push(format!("  and {more} more; raise --limit to see them"));
    }
    lines
}
