//! The keys and characters that the window library reports, which on Windows and macOS are positions.

use std::sync::mpsc::Sender;

use minifb::{InputCallback, Key};
use ticlock_client::InputEvent;
use ticlock_ui::Input;

/// Passes them on as they come, since polling misses taps that are shorter than a frame.
pub struct KeyForwarder(pub Sender<InputEvent>);

impl InputCallback for KeyForwarder {
    fn add_char(&mut self, code: u32) {
        _ = char::from_u32(code).map(|typed| self.0.send(InputEvent::Typed(typed)));
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        _ = input_for(key).map(|input| self.0.send(super::press_or_release(input, down)));
    }
}

fn input_for(key: Key) -> Option<Input> {
    // Both sides name most keys alike, so only the differences are spelled out.
    let name = format!("{key:?}");
    match key {
        Key::Equal => Some(Input::Equals),
        Key::NumPadDot => Some(Input::PadPeriod),
        Key::NumPadAsterisk => Some(Input::PadStar),
        _ => Input::from_name(&name.trim_start_matches("Key").replace("NumPad", "Pad")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_of_every_kind_are_known() {
        let keys = [
            Key::W,
            Key::Key7,
            Key::F12,
            Key::LeftShift,
            Key::NumPad4,
            Key::NumPadEnter,
            Key::PageUp,
        ];
        let inputs = [
            Input::W,
            Input::Digit7,
            Input::F12,
            Input::LeftShift,
            Input::Pad4,
            Input::PadEnter,
            Input::PageUp,
        ];
        let (sender, events) = std::sync::mpsc::channel();
        let mut forwarder = KeyForwarder(sender);
        keys.into_iter().chain([Key::Unknown]).for_each(|key| forwarder.set_key_state(key, true));
        assert_eq!(Vec::from_iter(events.try_iter()), inputs.map(InputEvent::Press));
    }
}
