//! From a browser's names for the keys' positions to ours.

use ticlock_ui::Input;

/// `code` is a `KeyboardEvent`'s, or one of our own names.
pub fn input_for(code: &str) -> Option<Input> {
    let name = match code {
        "Equal" => "equals",
        "Quote" => "apostrophe",
        "NumpadDecimal" => "pad-period",
        "NumpadDivide" => "pad-slash",
        "NumpadMultiply" => "pad-star",
        "NumpadSubtract" => "pad-minus",
        "NumpadAdd" => "pad-plus",
        _ => ["Key", "Digit", "Arrow"].iter().find_map(|it| code.strip_prefix(it)).unwrap_or(code),
    };
    let name = name.replace("Numpad", "pad").replace("Control", "ctrl");
    // Browsers say `ShiftLeft` where we say `left-shift`.
    let sided = |side| Input::from_name(&format!("{side}{}", name.strip_suffix(side)?));
    Input::from_name(&name).or_else(|| sided("Left")).or_else(|| sided("Right"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_of_every_kind_are_known() {
        let keys = [
            ("KeyW", Input::W),
            ("Digit7", Input::Digit7),
            ("ArrowLeft", Input::Left),
            ("ControlRight", Input::RightCtrl),
            ("BracketLeft", Input::LeftBracket),
            ("Numpad4", Input::Pad4),
            ("Equal", Input::Equals),
            ("PageUp", Input::PageUp),
            ("mouse-left", Input::MouseLeft),
        ];
        keys.into_iter().for_each(|(code, input)| assert_eq!(input_for(code), Some(input)));
        assert_eq!(input_for("Quote"), Some(Input::Apostrophe));
        assert_eq!(input_for("AudioVolumeUp"), None);
    }
}
