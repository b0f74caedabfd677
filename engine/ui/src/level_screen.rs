use std::sync::Arc;

use ticlock_render::{Canvas, Renderer, View};
use ticlock_sim::{BySeat, Content, Event, EventKind, Game, Life, Seat, Standings};
use ticlock_wad_tools::WadError;

use crate::face::Face;
use crate::messages::{Messages, Notice};
use crate::names::name_of;
use crate::painter::{Ink, Painter};
use crate::standings_table::{StandingsTable, TableLayout, TableStyle};
use crate::status_bar::{Figures, StatusBar};
use crate::{Font, Overlay, fullscreen_hud, ghosts};

const WATCHED_TOP: i32 = Canvas::STATUS_BAR_TOP - 2 * Font::LINE_HEIGHT - 2;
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

/// The whole screen while a level is played.
#[doc(alias("ST_Drawer", "ST_Ticker", "HU_Drawer", "HU_Ticker"))]
pub struct LevelScreen {
    renderer: Renderer,
    status_bar: StatusBar,
    painter: Painter,
    faces: BySeat<Face>,
    messages: Messages,
}

impl LevelScreen {
    /// A screen for games played with `content`.
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        Ok(Self {
            renderer: Renderer::new(content)?,
            status_bar: StatusBar::load(content),
            painter: Painter::new(content)?,
            faces: BySeat::default(),
            messages: Messages::default(),
        })
    }

    /// Dresses each seat's player in the colour of another seat.
    pub fn set_colours(&mut self, worn: BySeat<Seat>) {
        self.renderer.set_colours(worn);
        self.painter.seats.wear(worn);
    }

    /// The font that it writes in.
    pub fn font(&self) -> &Font {
        self.painter.font(Ink::Plain)
    }

    pub(crate) fn painter(&self) -> &Painter {
        &self.painter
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
        let ghosts = ghosts::sprites(overlay.ghosts, game.state(), view.progress());
        self.renderer.draw_with_ghosts(canvas, game, overlay.fit(view), &ghosts);
        self.draw_status(canvas, game, view.seat(), overlay);
        let is_alive = |seat: Seat| game.state().players[seat].life == Life::Alive;
        if view.seat().is_some_and(is_alive) && !overlay.is_behind_menu {
            overlay.crosshair.draw(canvas, &self.painter, overlay.view_bottom());
        }
        self.draw_text(canvas, game, view.seat(), overlay);
    }

    /// Draws the status bar or the HUD. Flashes tint nothing that is drawn after the bar.
    pub(crate) fn draw_status(
        &mut self,
        canvas: &mut Canvas,
        game: &Game,
        viewer: Option<Seat>,
        overlay: Overlay,
    ) {
        let colours = &self.painter.seats;
        if let Some(seat) = viewer.filter(|_| overlay.shows_status_bar()) {
            let figures = Figures::of(game, seat, &self.faces[seat], colours);
            self.status_bar.draw(canvas, figures, colours);
        }
        canvas.begin_overlay(&self.painter.palette);
        let shows_hud = overlay.status_bar && overlay.fullscreen_hud && !overlay.is_behind_menu;
        if let Some(seat) = viewer.filter(|_| shows_hud) {
            fullscreen_hud::draw(canvas, &self.painter, &self.status_bar, game, seat);
        }
    }

    pub(crate) fn draw_text(
        &self,
        canvas: &mut Canvas,
        game: &Game,
        viewer: Option<Seat>,
        overlay: Overlay,
    ) {
        if overlay.is_behind_menu {
            return;
        }
        let (painter, font) = (&self.painter, self.font());
        if overlay.messages {
            self.messages.draw(canvas, painter, overlay);
        }
        if let Some(seat) = viewer.filter(|_| overlay.names_the_watched) {
            let caption = format!("Watching {}", name_of(overlay.names, seat));
            painter.caption(canvas, Ink::White, WATCHED_TOP, &caption);
        }
        if overlay.frag_table {
            let style = TableStyle { normal: font, bright: None, ..painter.table_style() };
            let standings = Standings::of(game.state()).with_names(overlay.names);
            let table = StandingsTable::ranked(&standings, viewer, FRAG_TABLE_COLUMNS);
            table.draw(canvas, &FRAG_TABLE, &style);
        }
    }
}
