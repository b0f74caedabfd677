//! What a person does with the keyboard and the mouse.

use ticlock_ui::Input;

/// One thing that the person did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum InputEvent {
    /// The keys that move a cursor repeat this while they are held.
    Press(Input),
    /// A key or button came up.
    Release(Input),
    /// It follows the press of the key that typed it.
    Typed(char),
    /// The captured mouse moved this far right and down.
    Motion(f32, f32),
    /// The free pointer is now at this fraction of the picture's width and height.
    Pointer(f32, f32),
    /// Keys may be released unseen from now on.
    FocusLost,
}
