//! What a player can set to their taste, and the TOML text that it is kept in.

mod fields;
mod read;
mod upgrade;
mod write;

use std::ops::RangeInclusive;

pub use read::PreferencesError;
use ticlock_render::View;
use ticlock_sim::Seat;

use crate::{Bindings, Crosshair, KeyboardLayout};

/// The version of the file's format.
const VERSION: i64 = 2;

/// A player's own choices. None of them can affect another peer's simulation.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preferences {
    /// What other players see them as.
    pub name: String,
    /// The seat whose colour they would like to wear.
    pub colour: Option<Seat>,
    /// Keep a file of each match that they host or join from the menus.
    pub record_matches: bool,
    /// Run unless the run key is held.
    pub always_run: bool,
    /// Show pickup messages.
    pub messages: bool,
    /// Show the timer and splits in a game for one.
    pub timer: bool,
    /// The window and the picture.
    pub video: VideoPreferences,
    /// The loudness of sound effects, in percent.
    pub sound_volume: u8,
    /// The loudness of music, in percent.
    pub music_volume: u8,
    /// The mouse.
    pub mouse: MousePreferences,
    /// Which keys do what.
    pub bindings: Bindings,
}

/// The window and the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct VideoPreferences {
    /// The window's width at the start.
    pub width: u16,
    /// The window's height at the start.
    pub height: u16,
    /// Fill the screen.
    pub fullscreen: bool,
    /// Draw Doom's 320×200 and enlarge it, whatever `render_scale` is.
    pub classic: bool,
    /// The picture's width and height, in percent of the window's.
    pub render_scale: u8,
    /// Draw frames between tics.
    pub interpolate: bool,
    /// The most frames to draw in a second.
    pub frame_cap: u16,
    /// How much dark colours are lightened, from 0 to 100.
    pub brightness: u8,
    /// In degrees across a 4:3 picture.
    pub field_of_view: u8,
    /// The mark in the middle of the view.
    #[doc(hidden)]
    pub crosshair: Crosshair,
    /// Show figures over the level, in place of the status bar.
    pub fullscreen_hud: bool,
}

/// The mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MousePreferences {
    /// At 1, a full turn takes 4,096 counts.
    pub sensitivity: f64,
    /// Pushing the mouse walks forward, as in Doom.
    pub walks: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            name: "Player".into(),
            colour: None,
            record_matches: false,
            always_run: true,
            messages: true,
            timer: false,
            video: VideoPreferences {
                width: 1280,
                height: 720,
                fullscreen: false,
                classic: false,
                render_scale: 100,
                interpolate: true,
                frame_cap: 120,
                brightness: 0,
                field_of_view: View::USUAL_FIELD_OF_VIEW,
                crosshair: Crosshair::Off,
                fullscreen_hud: false,
            },
            sound_volume: 70,
            music_volume: 50,
            mouse: MousePreferences { sensitivity: 1.0, walks: false },
            bindings: Bindings::default(),
        }
    }
}

impl Preferences {
    /// The most characters in a name.
    pub const LONGEST_NAME: usize = 16;
    /// The most bytes in a file.
    pub const LARGEST_FILE: usize = 1 << 20;

    pub(crate) const RENDER_SCALES: RangeInclusive<u8> = 25..=100;
    pub(crate) const SENSITIVITIES: RangeInclusive<f64> = 0.05..=20.0;

    /// Reads a file's contents. What it leaves out keeps its default.
    pub fn from_toml(file: &[u8]) -> Result<Self, PreferencesError> {
        read::parse(&read::decode(file)?).map(|(preferences, _)| preferences)
    }

    /// A file's contents in the current format, with the same comments and layout.
    ///
    /// Keys are now named by position. Where version 1 named them by what they type, as on X11,
    /// give the `keyboard` that it was used with, and elsewhere the default.
    pub fn upgrade_toml(
        file: &[u8],
        keyboard: &KeyboardLayout,
    ) -> Result<String, PreferencesError> {
        upgrade::to_current(&read::decode(file)?, keyboard)
    }

    /// The text of a new file, with a comment on each setting.
    pub fn to_toml(&self) -> String {
        write::fresh(self)
    }

    /// These preferences, with whatever is different in `after` from `before`.
    pub fn with_changes(mut self, before: &Self, after: &Self) -> Self {
        let (mut before, mut after) = (before.clone(), after.clone());
        for field in fields::all() {
            if let Some(value) = field.change(&mut before, &mut after) {
                // A value that the file could not hold is not taken.
                _ = field.set(&mut self, &value);
            }
        }
        self
    }

    /// The text to save over `file`: the same comments and layout, with the changed values.
    ///
    /// It fails if `file` has a mistake, so that a half-finished edit is never overwritten.
    pub fn update_toml(&self, file: &[u8]) -> Result<String, PreferencesError> {
        let text = read::decode(file)?;
        if text.trim().is_empty() { Ok(self.to_toml()) } else { write::update(self, &text) }
    }
}
