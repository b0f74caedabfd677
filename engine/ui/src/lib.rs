//! What is drawn over and around a level: the status bar, messages and the frag table.
//!
//! [`LevelScreen`] draws all of it, level included. [`Font`] is for any other text.
//!
//! Nothing here changes the game. A picture that the WADs lack is left out.

mod face;
mod font;
mod frag_table;
mod input;
mod level_screen;
mod messages;
mod names;
mod preferences;
mod status_bar;

pub use font::Font;
pub use input::{Action, Bindings, Controls, Input, Request};
pub use level_screen::{LevelScreen, Overlay};
pub use preferences::{MousePreferences, Preferences, PreferencesError, VideoPreferences};

use ticlock_wad_tools::graphics::Picture;
use ticlock_wad_tools::{Name, WadStack};

fn picture(wads: &WadStack, name: impl AsRef<str>) -> Option<Picture> {
    Picture::load(wads, Name::new(name.as_ref())).ok()
}
