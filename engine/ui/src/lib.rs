//! All that a player sees and touches besides the level itself. It knows no window, file or clock.
//!
//! - [`Controls`] turns [`Input`]s into tic commands, as the [`Preferences`] say.
//! - [`GameScreen`] draws a game in any phase: level, automap, tally or finale. [`LevelScreen`] is
//!   its part for the level, with the status bar and messages.
//! - [`TitleScreen`] draws the pages between demos.
//! - [`Theatre`] plays a recording with a timeline and cameras, and [`KillCam`] replays a frag.
//! - [`Menu`], [`Chat`] and [`MatchPanels`] draw over those. [`Font`] is for any other text.
//!
//! Nothing here changes the game. A picture that the WADs lack is written as words, or left out.

mod automap;
mod chat;
mod crosshair;
mod face;
mod finale;
mod font;
mod fullscreen_hud;
mod game_screen;
mod ghosts;
mod input;
mod kill_cam;
mod level_names;
mod level_screen;
mod match_panels;
mod melt;
mod menu;
mod messages;
mod names;
mod overlay;
mod painter;
mod panel;
mod preferences;
#[doc(hidden)]
pub mod room;
#[doc(hidden)]
pub mod run_panels;
mod standings_table;
mod status_bar;
mod tally;
mod text_entry;
mod theatre;
mod title;

pub use chat::Chat;
#[doc(hidden)]
pub use crosshair::Crosshair;
pub use font::Font;
pub use game_screen::GameScreen;
#[doc(hidden)]
pub use input::Tool;
pub use input::{Action, Bindings, Controls, Input, KeyboardLayout, Request};
pub use kill_cam::KillCam;
pub use level_screen::LevelScreen;
pub use match_panels::{Link, MatchPanels, NetworkFigures};
pub use menu::{
    HostChoices, JoinChoices, Lobby, LobbyPlayer, MatchListing, Menu, MenuAction, Situation,
    SyncChoice,
};
pub use overlay::Overlay;
pub use preferences::{MousePreferences, Preferences, PreferencesError, VideoPreferences};
pub use theatre::{BadSpeed, Lookout, Projector, Reaction, Soundtrack, Speed, Theatre};
pub use title::{Attraction, TitleScreen};

use ticlock_wad_tools::graphics::Picture;
use ticlock_wad_tools::{Name, WadStack};

fn picture(wads: &WadStack, name: impl AsRef<str>) -> Option<Picture> {
    Picture::load(wads, Name::new(name.as_ref())).ok()
}
