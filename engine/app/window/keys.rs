//! From the window library's keys to ours.

use minifb::Key;
use ticlock_ui::Input;

pub fn input_for(key: Key) -> Option<Input> {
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
        assert_eq!(keys.map(input_for), inputs.map(Some));
        assert_eq!(input_for(Key::Unknown), None);
    }
}
