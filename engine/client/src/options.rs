//! What a client is told at the start, as by the command line.

use std::sync::Arc;

use ticlock_audio::Speaker;
use ticlock_demos::ghost::Ghost;
use ticlock_session::{Bind, RecordOptions};
use ticlock_sim::Content;

/// Choices that last for one run, and are never stored in the settings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Makes the speaker for each set of files. By default it touches no device.
    pub speaker: fn(Arc<Content>) -> Speaker,
    /// Play no sound effects.
    pub mute_effects: bool,
    /// Play no music.
    pub mute_music: bool,
    /// Never steer by the mouse.
    pub ignore_mouse: bool,
    /// Whether to fill the screen, until the player chooses.
    pub fullscreen: Option<bool>,
    /// Stay in the first scene, even at its end, with no menu, saves or screenshots.
    pub keeps_to_scene: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            speaker: Speaker::silent,
            mute_effects: false,
            mute_music: false,
            ignore_mouse: false,
            fullscreen: None,
            keeps_to_scene: false,
        }
    }
}

/// Who makes the commands for the seat that is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Steering {
    /// The person at the keyboard.
    Keyboard,
    /// A bot, which the person watches.
    Bot,
}

/// What a player who starts a game alone has besides the usual keys.
#[derive(Clone, Debug, Default)]
pub struct Aids {
    /// Other runs to race.
    pub ghosts: Arc<[Ghost]>,
    /// Slow motion, single tics and rewinding, as after taking over. The game starts frozen.
    pub tools: bool,
}

/// How a viewer in the theatre plays on from a recording.
#[derive(Clone, Debug)]
pub struct TakeOver {
    /// The game is recorded even if this names no file.
    pub record: RecordOptions,
    /// Where to listen, if they host the rest.
    pub bind: Bind,
    /// Take over when the recording runs out, and record as far as was watched on leaving sooner.
    pub at_end: bool,
}
