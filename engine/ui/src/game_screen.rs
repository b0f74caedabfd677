use std::sync::Arc;
use std::time::Duration;

use ticlock_demos::SeenLines;
use ticlock_render::{Canvas, SeatColours, View};
use ticlock_sim::tables::Sound;
use ticlock_sim::{Content, Event, EventKind, Finale, Game, Phase, Seat, Standings};
use ticlock_wad_tools::{MapName, Name, WadError};

use crate::automap::Automap;
use crate::finale::{self, Cast};
use crate::melt::Melt;
use crate::painter::Painter;
use crate::tally::Tally;
use crate::{Bindings, Font, Input, LevelScreen, Overlay};

const PAUSE_TOP: i32 = 4;

/// The picture melts when this changes.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scene {
    /// With the count of levels started, as the same one can start again.
    Level(u32),
    Tally,
    Story,
    Ending,
}

/// The whole screen while a game is played or watched: level, automap, tally or finale.
///
/// Make a new one for each game.
#[doc(alias("D_Display", "WI_Drawer", "F_Drawer", "AM_Drawer", "wipe_ScreenWipe"))]
pub struct GameScreen {
    painter: Painter,
    level: LevelScreen,
    automap: Automap,
    cast: Option<Cast>,
    melt: Melt<Scene>,
    melts: bool,
    /// The level that the automap is of.
    mapped: Option<MapName>,
    levels_started: u32,
    last_drawn: Duration,
}

impl GameScreen {
    /// A screen for a game played with `content`.
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        let painter = Painter::new(content)?;
        Ok(Self {
            level: LevelScreen::new(content)?,
            automap: Automap::new(&painter),
            painter,
            cast: None,
            melt: Melt::new(),
            melts: true,
            mapped: None,
            levels_started: 0,
            last_drawn: Duration::ZERO,
        })
    }

    /// Dresses each seat's player in the colour of another seat. Teams wear their own regardless.
    pub fn set_colours(&mut self, worn: ticlock_sim::BySeat<Seat>) {
        self.level.set_colours(worn);
        self.painter.seats.wear(worn);
    }

    /// Takes up the automap's keys.
    pub fn set_bindings(&mut self, bindings: &Bindings) {
        self.automap.bindings.clone_from(bindings);
    }

    /// Whether one scene melts into the next, as it does unless told otherwise.
    pub fn set_melts(&mut self, melts: bool) {
        self.melts = melts;
    }

    /// Whether the last frame was part of a melt. Doom holds the game still until it is over.
    pub fn is_melting(&self) -> bool {
        self.melt.is_running()
    }

    /// Shows a message for the next four seconds of tics.
    pub fn say(&mut self, text: impl Into<String>) {
        self.level.say(text);
    }

    /// Drops the messages on show, which a leap in time has made stale.
    pub(crate) fn forget_messages(&mut self) {
        self.level.forget_messages();
    }

    /// Goes straight to a `game` from some other time than the next tic, with no melt.
    #[doc(hidden)]
    pub fn cut_to(&mut self, game: &Game) {
        if game.state().tic == 0 {
            (self.mapped, self.automap.is_open) = (None, false);
        }
        self.forget_messages();
        self.keep_up(game);
        self.melt.skip_to(self.scene(game));
    }

    /// Shows or hides the automap.
    #[doc(alias = "automapactive")]
    pub fn toggle_automap(&mut self) {
        self.automap.is_open = !self.automap.is_open;
    }

    /// Where panels must end, to leave the status bar and the automap's name of the level clear.
    #[doc(hidden)]
    pub fn panels_bottom(&self) -> i32 {
        Canvas::STATUS_BAR_TOP - if self.automap.is_open { Font::LINE_HEIGHT } else { 0 }
    }

    /// While the automap shows, steps from the lines seen to all lines to all things (`iddt`).
    /// It does nothing in a deathmatch.
    #[doc(alias = "iddt")]
    pub fn reveal_map(&mut self) {
        if self.automap.is_open {
            self.automap.reveal_more();
        }
    }

    /// The lines that the automap shows, for a saved game to keep.
    #[doc(hidden)]
    pub fn seen_lines(&self) -> Option<SeenLines> {
        Some(SeenLines::new(self.mapped?, &self.automap.seen))
    }

    /// Adds a saved game's lines to the automap, if they are of the level being played.
    #[doc(hidden)]
    pub fn restore_seen_lines(&mut self, game: &Game, lines: &SeenLines) {
        self.keep_up(game);
        lines.mark(game.state().level.map, &mut self.automap.seen);
    }

    /// Offers a press to the automap. If this says that it took it, keep it from the controls.
    pub fn press(&mut self, input: Input) -> bool {
        let taken = self.automap.press(input);
        if let Some((key, text)) = self.automap.message.take() {
            self.level.say(self.painter.content.patches().text(key).unwrap_or(text));
        }
        taken
    }

    /// Takes a release. The controls need it too.
    pub fn release(&mut self, input: Input) {
        self.automap.release(input);
    }

    /// Lets go of every key.
    pub fn release_all(&mut self) {
        self.automap.release_all();
    }

    /// Takes in a tic that has just run, and its `events`, for the player in `seat`.
    ///
    /// It gives any sound that an ending makes.
    pub fn tick(&mut self, game: &Game, seat: Seat, events: &[Event]) -> Option<Sound> {
        if events.iter().any(|event| matches!(event.kind, EventKind::LevelStarted(_))) {
            self.levels_started = self.levels_started.wrapping_add(1);
            (self.mapped, self.automap.is_open) = (None, false);
        }
        self.keep_up(game);
        self.level.tick(game, seat, events);
        match (&game.state().phase, &mut self.cast) {
            (_, Some(cast)) => return cast.tick(game).filter(|&sound| sound != Sound::Silence),
            (Phase::Finale(finale), _) => return finale::sound(&self.painter, game, finale),
            (Phase::Level, _) => self.automap.look(game, seat),
            (Phase::Intermission(_), _) => {}
        }
        None
    }

    /// The lump of a song that belongs to this moment in place of the phase's usual one.
    pub fn special_song(&self, game: &Game) -> Option<Name> {
        let Phase::Finale(finale) = &game.state().phase else { return None };
        finale::song(&self.painter, game, finale)
    }

    /// Draws the game and sets the canvas's palette. `now` counts from any fixed moment.
    ///
    /// A melt starts from what the canvas holds, so use the same one for every frame.
    ///
    /// # Panics
    /// If the game has other content than the screen was made for.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        game: &Game,
        view: View,
        overlay: Overlay,
        now: Duration,
    ) {
        self.keep_up(game);
        let scene = self.scene(game);
        if !self.melts {
            self.melt.skip_to(scene);
        }
        self.melt.watch(canvas, scene, now);
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.last_drawn, now));

        let painter = &self.painter;
        match (&game.state().phase, &self.cast) {
            (Phase::Level, _) => self.draw_level(canvas, game, view, overlay, elapsed),
            (Phase::Intermission(counts), _) => {
                let mode = game.state().settings.mode;
                let standings =
                    &Standings::of_level(&counts.result, mode).with_names(overlay.names);
                let (viewer, is_behind_menu) = (view.seat(), overlay.is_behind_menu);
                Tally { canvas, painter, counts, viewer, standings, is_behind_menu }.draw();
            }
            (Phase::Finale(_), Some(cast)) => cast.draw(canvas, painter, game),
            (Phase::Finale(finale), None) => finale::draw(canvas, painter, game, finale),
        }
        if game.state().paused && game.state().phase == Phase::Level {
            self.painter.word_centred(canvas, ("M_PAUSE", "Pause"), PAUSE_TOP);
        }
        self.melt.draw(canvas, now);
    }

    fn draw_level(
        &mut self,
        canvas: &mut Canvas,
        game: &Game,
        view: View,
        overlay: Overlay,
        elapsed: Duration,
    ) {
        let Some(seat) = view.seat().filter(|_| self.automap.is_open) else {
            return self.level.draw(canvas, game, view, overlay);
        };
        // The level's name needs the rows above the HUD's, so the automap always has the bar.
        let overlay = Overlay { fullscreen_hud: false, ..overlay };
        self.automap.steer(game, seat, elapsed);
        self.automap.draw(canvas, &self.painter, game, seat, overlay.view_bottom());
        self.level.draw_status(canvas, game, Some(seat), overlay);
        self.level.draw_text(canvas, game, Some(seat), overlay);
    }

    /// Goes by the state and not by events, because a seek or a late join skips those.
    fn keep_up(&mut self, game: &Game) {
        let state = game.state();
        if self.mapped.replace(state.level.map) != Some(state.level.map) {
            self.automap.start_level(game);
        }
        if state.settings.has_teams() {
            self.set_colours(SeatColours::of_teams());
        }
        if state.settings.mode.is_deathmatch() {
            self.automap.hide_unseen();
        }
        self.automap.is_open &= state.phase == Phase::Level;
        let parades = matches!(state.phase, Phase::Finale(Finale { cast_since: Some(_), .. }));
        if parades != self.cast.is_some() {
            self.cast = parades.then(|| Cast::new(game));
        }
    }

    fn scene(&self, game: &Game) -> Scene {
        match &game.state().phase {
            Phase::Level => Scene::Level(self.levels_started),
            Phase::Intermission(_) => Scene::Tally,
            Phase::Finale(_) if self.cast.is_some() => Scene::Ending,
            Phase::Finale(finale) if finale::ending(&self.painter, game, finale).is_some() => {
                Scene::Ending
            }
            Phase::Finale(_) => Scene::Story,
        }
    }
}
