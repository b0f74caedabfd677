use std::borrow::Cow;

use super::Input::{self, *};

/// The keys that layouts differ in, and what each types on a US keyboard.
#[rustfmt::skip]
const US: [(Input, char); 48] = [
    (Backquote, '`'), (Digit1, '1'), (Digit2, '2'), (Digit3, '3'), (Digit4, '4'), (Digit5, '5'),
    (Digit6, '6'), (Digit7, '7'), (Digit8, '8'), (Digit9, '9'), (Digit0, '0'), (Minus, '-'), (Equals, '='),
    (Q, 'q'), (W, 'w'), (E, 'e'), (R, 'r'), (T, 't'), (Y, 'y'), (U, 'u'), (I, 'i'), (O, 'o'), (P, 'p'),
    (LeftBracket, '['), (RightBracket, ']'), (Backslash, '\\'),
    (A, 'a'), (S, 's'), (D, 'd'), (F, 'f'), (G, 'g'), (H, 'h'), (J, 'j'), (K, 'k'), (L, 'l'),
    (Semicolon, ';'), (Apostrophe, '\''),
    (IntlBackslash, '<'), (Z, 'z'), (X, 'x'), (C, 'c'), (V, 'v'), (B, 'b'), (N, 'n'), (M, 'm'),
    (Comma, ','), (Period, '.'), (Slash, '/'),
];

/// The font drops accents, which would give two keys one name.
#[rustfmt::skip]
const SPELLED_OUT: [(char, &str); 15] = [
    ('ä', "a-umlaut"), ('ö', "o-umlaut"), ('ü', "u-umlaut"), ('ß', "sharp-s"), ('å', "a-ring"),
    ('æ', "ae"), ('ø', "o-slash"), ('é', "e-acute"), ('à', "a-grave"), ('è', "e-grave"),
    ('ì', "i-grave"), ('ò', "o-grave"), ('ù', "u-grave"), ('ç', "c-cedilla"), ('ñ', "n-tilde"),
];

/// What each key types on the player's keyboard. The default is the US layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyboardLayout {
    typed: [Option<char>; US.len()],
}

impl Default for KeyboardLayout {
    fn default() -> Self {
        Self { typed: US.map(|(_, typed)| Some(typed)) }
    }
}

impl KeyboardLayout {
    /// Asks what each key types with no modifier held.
    ///
    /// A layout for another script counts as the US one, whose letters such keyboards show too.
    pub fn from_fn(mut typed_by: impl FnMut(Input) -> Option<char>) -> Self {
        let typed = US.map(|(key, _)| typed_by(key).and_then(|it| it.to_lowercase().next()));
        if typed.contains(&Some('a')) { Self { typed } } else { Self::default() }
    }

    /// The key that types this with no modifier held.
    pub fn key_for(&self, typed: char) -> Option<Input> {
        self.typed.iter().position(|&it| it == Some(typed)).map(|index| US[index].0)
    }

    /// The US key that types what `key` types here, or else `key` itself. It is for shortcuts that
    /// go by their letter.
    #[doc(hidden)]
    pub fn us_equivalent(&self, key: Input) -> Input {
        self.typed_by(key).and_then(|typed| Self::default().key_for(typed)).unwrap_or(key)
    }

    /// What to call `input` on the screen.
    pub fn name(&self, input: Input) -> Cow<'static, str> {
        // Keyboards show digits on the top row even where typing them takes Shift.
        let is_digit = (Digit0..=Digit9).contains(&input);
        let Some(typed) = self.typed_by(input).filter(|_| !is_digit) else {
            return input.name().into();
        };
        match Self::default().key_for(typed).filter(|&key| key != IntlBackslash) {
            Some(key) => key.name().into(),
            None if typed.is_ascii_graphic() => typed.to_string().into(),
            None => {
                let spelled = SPELLED_OUT.iter().find(|&&(letter, _)| letter == typed);
                spelled.map_or(input.name(), |&(_, name)| name).into()
            }
        }
    }

    pub(crate) fn typed_by(&self, key: Input) -> Option<char> {
        self.typed[US.iter().position(|&(it, _)| it == key)?]
    }
}
