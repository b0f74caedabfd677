//! The keys that bend time while a run is built: slow motion, single tics and rewinding.

use std::time::Duration;

use ticlock_demos::EditKind;
use ticlock_ui::{Bindings, Controls, KeyboardLayout, Tool};

const SPEEDS_PERCENT: [u32; 5] = [100, 75, 50, 25, 10];
const FIRST_REPEAT: Duration = Duration::from_millis(400);
const NEXT_REPEAT: Duration = Duration::from_millis(100);
const NEXT_REWIND: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Tools {
    is_frozen: bool,
    /// An index of [`SPEEDS_PERCENT`].
    slowness: usize,
    /// The tool whose key is down, and when it next repeats.
    held: Option<(Tool, Duration)>,
}

impl Tools {
    /// Takes a press. What it does to the game is for the caller to do.
    pub fn press(&mut self, tool: Tool, now: Duration) {
        match tool {
            Tool::Freeze => self.is_frozen ^= true,
            Tool::Slower => self.slowness = (self.slowness + 1).min(SPEEDS_PERCENT.len() - 1),
            Tool::Faster => self.slowness = self.slowness.saturating_sub(1),
            _ => {
                self.is_frozen |= tool != Tool::Rewind;
                self.held = Some((tool, now + FIRST_REPEAT));
            }
        }
    }

    /// The tool that is due again because its key is still down.
    pub fn repeat(&mut self, controls: &Controls, now: Duration) -> Option<Tool> {
        self.held.take_if(|(tool, _)| !controls.is_held(tool.action()));
        let (tool, due) = self.held.as_mut().filter(|(_, due)| now >= *due)?;
        *due = now + if *tool == Tool::Rewind { NEXT_REWIND } else { NEXT_REPEAT };
        Some(*tool)
    }

    /// How fast time passes. It stands still until the rewind key is let go.
    pub fn speed_percent(&self) -> u32 {
        let is_rewinding = matches!(self.held, Some((Tool::Rewind, _)));
        if self.is_frozen || is_rewinding { 0 } else { SPEEDS_PERCENT[self.slowness] }
    }

    /// What the recording must say of a tic that is run now.
    pub fn aid(&self) -> Option<EditKind> {
        match self.is_frozen {
            true => Some(EditKind::Stepped),
            false => (self.slowness > 0).then_some(EditKind::Slowed),
        }
    }
}

/// A line that names the player's keys for them.
pub fn hint(bindings: &Bindings, keyboard: &KeyboardLayout) -> String {
    let keys = |tools: &[Tool]| {
        let inputs = tools.iter().filter_map(|tool| bindings.inputs(tool.action()).first());
        Vec::from_iter(inputs.map(|&input| keyboard.name(input))).join(", ")
    };
    let parts = [
        (keys(&[Tool::Freeze]), "freeze"),
        (keys(&[Tool::PreviousTic, Tool::NextTic]), "a tic"),
        (keys(&[Tool::Rewind]), "rewind"),
        (keys(&[Tool::Slower, Tool::Faster]), "speed"),
    ];
    let bound = parts.iter().filter(|(keys, _)| !keys.is_empty());
    Vec::from_iter(bound.map(|(keys, meaning)| format!("{keys}: {meaning}."))).join(" ")
}
