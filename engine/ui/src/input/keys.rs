use std::fmt;

macro_rules! inputs {
    ($($variant:ident $name:literal)*) => {
        /// A key, a mouse button or one notch of the wheel.
        ///
        /// A key that types a character is a position, named for what a US keyboard has there.
        /// [`KeyboardLayout`](crate::KeyboardLayout) tells what the player's has.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Input { $(#[doc = concat!("`", $name, "`")] $variant),* }

        impl Input {
            /// All of them.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// What it is called in the preferences file.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }
        }
    };
}

inputs! {
    A "a" B "b" C "c" D "d" E "e" F "f" G "g" H "h" I "i" J "j" K "k" L "l" M "m" N "n" O "o" P "p"
    Q "q" R "r" S "s" T "t" U "u" V "v" W "w" X "x" Y "y" Z "z"
    Digit0 "0" Digit1 "1" Digit2 "2" Digit3 "3" Digit4 "4" Digit5 "5" Digit6 "6" Digit7 "7"
    Digit8 "8" Digit9 "9"
    F1 "f1" F2 "f2" F3 "f3" F4 "f4" F5 "f5" F6 "f6" F7 "f7" F8 "f8" F9 "f9" F10 "f10" F11 "f11"
    F12 "f12"
    Up "up" Down "down" Left "left" Right "right" Escape "escape" Enter "enter" Space "space"
    Tab "tab" Backspace "backspace" Insert "insert" Delete "delete" Home "home" End "end"
    PageUp "page-up" PageDown "page-down" Pause "pause" PrintScreen "print-screen"
    CapsLock "caps-lock" NumLock "num-lock" ScrollLock "scroll-lock" Menu "menu"
    LeftShift "left-shift" RightShift "right-shift" LeftCtrl "left-ctrl" RightCtrl "right-ctrl"
    LeftAlt "left-alt" RightAlt "right-alt" LeftSuper "left-super" RightSuper "right-super"
    Minus "minus" Equals "equals" LeftBracket "left-bracket" RightBracket "right-bracket"
    Backslash "backslash" Semicolon "semicolon" Apostrophe "apostrophe" Backquote "backquote"
    Comma "comma" Period "period" Slash "slash"
    Pad0 "pad-0" Pad1 "pad-1" Pad2 "pad-2" Pad3 "pad-3" Pad4 "pad-4" Pad5 "pad-5" Pad6 "pad-6"
    Pad7 "pad-7" Pad8 "pad-8" Pad9 "pad-9" PadPeriod "pad-period" PadSlash "pad-slash"
    PadStar "pad-star" PadMinus "pad-minus" PadPlus "pad-plus" PadEnter "pad-enter"
    MouseLeft "mouse-left" MouseRight "mouse-right" MouseMiddle "mouse-middle"
    MouseBack "mouse-back" MouseForward "mouse-forward" WheelUp "wheel-up" WheelDown "wheel-down"
    IntlBackslash "intl-backslash"
}

impl Input {
    /// The input with this name. Letter case and what separates words do not matter, so
    /// `LeftShift` is `left-shift`.
    pub fn from_name(name: &str) -> Option<Self> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|c| !matches!(c, '-' | '_' | ' ')).map(|c| c.to_ascii_lowercase())
        }
        Self::ALL.iter().copied().find(|input| letters(input.name()).eq(letters(name)))
    }

    /// Whether holding it should go on pressing it, in a menu or a line of text.
    pub fn repeats(self) -> bool {
        use Input::*;
        matches!(self, Up | Down | Left | Right | PageUp | PageDown | Backspace | Delete)
    }

    /// Whether it is over as soon as it is pressed, and so needs no release.
    pub(crate) fn is_wheel(self) -> bool {
        matches!(self, Self::WheelUp | Self::WheelDown)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
