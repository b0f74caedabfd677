//! What is shown besides the level.

use ticlock_demos::ghost::Ghost;
use ticlock_render::{Canvas, View};

use crate::{Crosshair, Preferences};

/// What is shown besides the level. By default: the status bar and messages.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Overlay<'a> {
    /// Without it, the level fills the canvas.
    pub status_bar: bool,
    /// Pickups, deaths, and whatever was passed to [`LevelScreen::say`].
    pub messages: bool,
    /// Everyone's score.
    pub frag_table: bool,
    /// The players' names, by seat. Anyone without one is called by their colour.
    pub names: &'a [String],
    /// It takes the status bar's place.
    pub(crate) fullscreen_hud: bool,
    pub(crate) crosshair: Crosshair,
    pub(crate) field_of_view: Option<u8>,
    pub(crate) names_the_watched: bool,
    pub(crate) is_behind_menu: bool,
    pub(crate) is_beside_figures: bool,
    pub(crate) ghosts: &'a [Ghost],
}

impl Default for Overlay<'_> {
    fn default() -> Self {
        Self {
            status_bar: true,
            messages: true,
            frag_table: false,
            names: &[],
            fullscreen_hud: false,
            crosshair: Crosshair::Off,
            field_of_view: None,
            names_the_watched: false,
            is_behind_menu: false,
            is_beside_figures: false,
            ghosts: &[],
        }
    }
}

impl<'a> Overlay<'a> {
    /// The same, with or without messages.
    #[must_use]
    pub fn with_messages(self, messages: bool) -> Self {
        Self { messages, ..self }
    }

    /// The same, with or without everyone's score.
    #[must_use]
    pub fn with_frag_table(self, frag_table: bool) -> Self {
        Self { frag_table, ..self }
    }

    /// The same, with the players called by these names.
    #[must_use]
    pub fn with_names(self, names: &'a [String]) -> Self {
        Self { names, ..self }
    }

    /// The same, with other runs in the level.
    #[doc(hidden)]
    #[must_use]
    pub fn with_ghosts(self, ghosts: &'a [Ghost]) -> Self {
        Self { ghosts, ..self }
    }

    /// The same, with the messages, HUD, crosshair and field of view that a player has chosen.
    #[must_use]
    #[doc(hidden)]
    pub fn with_preferences(self, preferences: &Preferences) -> Self {
        let video = &preferences.video;
        Self {
            messages: preferences.messages,
            fullscreen_hud: video.fullscreen_hud,
            crosshair: video.crosshair,
            field_of_view: Some(video.field_of_view),
            ..self
        }
    }

    /// The same, saying or not whose eyes these are.
    #[must_use]
    #[doc(hidden)]
    pub fn naming_the_watched(self, names_the_watched: bool) -> Self {
        Self { names_the_watched, ..self }
    }

    /// The same, for a frame that a menu may cover. If one does, small text is left out, as it
    /// would show through.
    #[must_use]
    #[doc(hidden)]
    pub fn behind_menu(self, is_behind_menu: bool) -> Self {
        Self { is_behind_menu, ..self }
    }

    /// The same, for a frame that may get the network's figures. If it does, messages wrap short
    /// of them.
    #[must_use]
    #[doc(hidden)]
    pub fn beside_figures(self, is_beside_figures: bool) -> Self {
        Self { is_beside_figures, ..self }
    }

    pub(crate) fn shows_status_bar(&self) -> bool {
        self.status_bar && !self.fullscreen_hud
    }

    /// The row of the page at which a player's view ends.
    pub(crate) fn view_bottom(&self) -> i32 {
        if self.shows_status_bar() { Canvas::STATUS_BAR_TOP } else { Canvas::PAGE_HEIGHT }
    }

    /// `view`, fitted to what is shown with it.
    pub(crate) fn fit(&self, view: View) -> View {
        let view = self.field_of_view.map_or(view, |degrees| view.with_field_of_view(degrees));
        if self.shows_status_bar() && view.seat().is_some() {
            view.above_status_bar()
        } else {
            view
        }
    }
}
