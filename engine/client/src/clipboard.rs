//! The system's clipboard, and the keys that paste from it.

use std::collections::BTreeSet;

use anyhow::{Result, bail};
use ticlock_ui::{Input, KeyboardLayout};

use crate::input::InputEvent;

/// Where links are copied to and pasted from.
pub trait Clipboard {
    /// Replaces what it holds.
    fn copy(&mut self, text: &str) -> Result<()>;

    /// The text that it holds, which is empty if it holds something else.
    fn paste(&mut self) -> Result<String>;
}

pub struct NoClipboard;

impl Clipboard for NoClipboard {
    fn copy(&mut self, _: &str) -> Result<()> {
        self.paste().map(drop)
    }

    fn paste(&mut self) -> Result<String> {
        bail!("there is no clipboard")
    }
}

/// Tells Ctrl+V, Command+V and Shift+Insert from other input.
#[derive(Default)]
pub struct PasteKeys {
    held: BTreeSet<Input>,
}

impl PasteKeys {
    /// Give it every event, so that it knows which keys are down.
    pub fn is_paste(&mut self, event: InputEvent, keyboard: &KeyboardLayout) -> bool {
        match event {
            InputEvent::Press(key) => _ = self.held.insert(key),
            InputEvent::Release(key) => _ = self.held.remove(&key),
            InputEvent::FocusLost => self.held.clear(),
            _ => {}
        }
        match event {
            InputEvent::Press(key) if keyboard.us_equivalent(key) == Input::V => {
                self.has_command_key()
            }
            InputEvent::Press(Input::Insert) => self.holds([Input::LeftShift, Input::RightShift]),
            _ => false,
        }
    }

    /// Some systems type the letter of a shortcut too.
    pub fn is_echo(&self, typed: char) -> bool {
        typed.eq_ignore_ascii_case(&'v') && self.has_command_key()
    }

    /// AltGr comes as Ctrl with Alt on Windows.
    fn has_command_key(&self) -> bool {
        self.holds([Input::LeftCtrl, Input::RightCtrl, Input::LeftSuper, Input::RightSuper])
            && !self.holds([Input::LeftAlt, Input::RightAlt])
    }

    fn holds<const N: usize>(&self, any_of: [Input; N]) -> bool {
        any_of.iter().any(|key| self.held.contains(key))
    }
}
