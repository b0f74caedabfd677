use std::sync::Arc;

use ticlock_render::{Canvas, Renderer, SeatColours, View};
use ticlock_sim::{BySeat, Content, Event, EventKind, Game, Seat, Standings};
use ticlock_wad_tools::WadError;
use ticlock_wad_tools::graphics::{Colormap, Colormaps, Palettes};

use crate::Font;
use crate::face::Face;
use crate::messages::{Messages, Notice};
use crate::standings_table::{StandingsTable, TableLayout, TableStyle};
use crate::status_bar::{Figures, StatusBar};

/// The light level at which the level shows through a panel.
const PANEL_SHADE: usize = 25;
const FRAG_TABLE: TableLayout = TableLayout {
    left: 44,
    top: 44,
    right: Canvas::PAGE_WIDTH - 44,
    headings_top: 50,
    rows_top: 63,
    row_height: 11,
    names: (57, 168),
};
/// Where each of its columns of figures ends.
const FRAG_TABLE_COLUMNS: [i32; 2] = [214, 270];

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
}

impl Default for Overlay<'_> {
    fn default() -> Self {
        Self { status_bar: true, messages: true, frag_table: false, names: &[] }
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
}

/// The whole screen while a level is played.
#[doc(alias("ST_Drawer", "ST_Ticker", "HU_Drawer", "HU_Ticker"))]
pub struct LevelScreen {
    renderer: Renderer,
    status_bar: StatusBar,
    font: Font,
    colours: SeatColours,
    shade: Colormap,
    faces: BySeat<Face>,
    messages: Messages,
}

impl LevelScreen {
    /// A screen for games played with `content`.
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        let wads = content.wads();
        let palette = Palettes::load(wads)?[0];
        Ok(Self {
            renderer: Renderer::new(content)?,
            status_bar: StatusBar::load(content),
            font: Font::builtin(&palette),
            colours: SeatColours::new(&palette),
            shade: Colormaps::load(wads)?[PANEL_SHADE],
            faces: BySeat::default(),
            messages: Messages::default(),
        })
    }

    /// Dresses each seat's player in the colour of another seat.
    pub fn set_colours(&mut self, worn: BySeat<Seat>) {
        self.renderer.set_colours(worn);
        self.colours.wear(worn);
    }

    /// The font that it writes in.
    pub fn font(&self) -> &Font {
        &self.font
    }

    /// Takes in a tic that has just run, and its `events`, for the player in `seat`.
    pub fn tick(&mut self, game: &Game, seat: Seat, events: &[Event]) {
        let state = game.state();
        for (seat, _) in state.present_players() {
            self.faces[seat].tick(state, seat);
        }
        self.messages.tick();
        for event in events {
            self.messages.add(match event.kind {
                EventKind::Message(to, message) if to == seat => {
                    Notice::Text(game.content().patches().message(message).to_owned())
                }
                EventKind::Death { victim, killer } if state.settings.netgame => {
                    Notice::Death { victim, killer }
                }
                EventKind::Joined(seat) => Notice::Joined(seat),
                EventKind::Left(seat) => Notice::Left(seat),
                _ => continue,
            });
        }
    }

    /// Shows a message for the next four seconds of tics.
    pub fn say(&mut self, text: impl Into<String>) {
        self.messages.add(Notice::Text(text.into()));
    }

    pub(crate) fn forget_messages(&mut self) {
        self.messages = Messages::default();
    }

    /// Draws the level and the overlay, and sets the canvas's palette. A free camera has no
    /// status bar.
    ///
    /// # Panics
    /// If the game has other content than the screen was made for.
    pub fn draw(&mut self, canvas: &mut Canvas, game: &Game, view: View, overlay: Overlay) {
        let has_bar = overlay.status_bar && view.seat().is_some();
        self.renderer.draw(canvas, game, if has_bar { view.above_status_bar() } else { view });
        self.draw_overlay(canvas, game, view.seat(), overlay);
    }

    pub(crate) fn draw_overlay(
        &mut self,
        canvas: &mut Canvas,
        game: &Game,
        viewer: Option<Seat>,
        overlay: Overlay,
    ) {
        if let Some(seat) = viewer.filter(|_| overlay.status_bar) {
            let figures = Figures::of(game, seat, &self.faces[seat], &self.colours);
            self.status_bar.draw(canvas, figures, &self.colours);
        }
        if overlay.messages {
            self.messages.draw(canvas, &self.font, overlay.names);
        }
        if overlay.frag_table {
            let Self { font, colours, shade, .. } = self;
            let style = TableStyle { dim: font, normal: font, bright: None, colours, shade };
            let standings = Standings::of(game.state()).with_names(overlay.names);
            let table = StandingsTable::ranked(&standings, viewer, FRAG_TABLE_COLUMNS);
            table.draw(canvas, &FRAG_TABLE, &style);
        }
    }
}
