//! Drawing a recorded game from any point of view.

use std::sync::Arc;
use std::time::Duration;

use ticlock_demos::Recording;
use ticlock_demos::ghost::Ghost;
use ticlock_demos::timer::Splits;
use ticlock_render::{Camera, Canvas, SeatColours, View};
use ticlock_sim::{Game, Phase, Seat, TICS_PER_SECOND};
use ticlock_wad_tools::{MapName, Name, WadError};

use super::cameras::{self, CameraInput};
use super::overview;
use crate::names::name_of;
use crate::painter::Painter;
use crate::run_panels::{Panels, Run};
use crate::{GameScreen, Overlay, ghosts};

const CLOSEST_ZOOM: i32 = 8;
const ZOOM_PER_NOTCH: f64 = 1.5;
const TURNS_PER_MOUSE_COUNT: f64 = 1.0 / 2400.0;

/// Where a game is seen from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("camera", "viewpoint"))]
pub enum Lookout {
    /// A player's eyes.
    #[default]
    Eyes,
    /// Behind a player.
    Chase,
    /// Anywhere that the viewer flies to.
    Free,
    /// Above the whole level.
    Map,
}

/// Shows a recording's game, in a window or for export.
pub struct Projector {
    screen: GameScreen,
    painter: Painter,
    recording: Arc<Recording>,
    names: Vec<String>,
    ghosts: Arc<[Ghost]>,
    watched: Seat,
    /// Somebody to watch who may not have joined yet.
    awaited: Option<Seat>,
    lookout: Lookout,
    /// Where to go back to from the map.
    before_map: Lookout,
    zoom_notches: i32,
    /// The watched player's feet after the last tic but one, and after the last.
    feet: [Camera; 2],
    /// The free camera, and the level that it is in.
    free: Option<(MapName, Camera)>,
}

impl Projector {
    /// Looks through the eyes of whoever made the `recording` that `game` is playing.
    pub fn new(game: &Game, recording: &Arc<Recording>) -> Result<Self, WadError> {
        let mut screen = GameScreen::new(game.content())?;
        // A melt runs by the clock, and would hide the tics that are stepped through.
        screen.set_melts(false);
        let mut painter = Painter::new(game.content())?;
        if game.state().settings.has_teams() {
            painter.seats.wear(SeatColours::of_teams());
        }
        let mut projector = Self {
            screen,
            painter,
            recording: recording.clone(),
            names: recording.names.iter().map(|name| name.clone().unwrap_or_default()).collect(),
            ghosts: Arc::default(),
            watched: recording.viewpoint,
            awaited: None,
            lookout: Lookout::Eyes,
            before_map: Lookout::Eyes,
            zoom_notches: 0,
            feet: Default::default(),
            free: None,
        };
        projector.place_feet(game);
        Ok(projector)
    }

    /// The player being followed.
    pub fn watched(&self) -> Seat {
        self.watched
    }

    /// Follows the player in `seat`, if anybody is there.
    pub(super) fn watch(&mut self, game: &Game, seat: Seat) {
        if game.state().players[seat].present {
            (self.watched, self.free) = (seat, None);
            self.place_feet(game);
        }
    }

    pub(super) fn watch_next(&mut self, game: &Game) {
        let seats = game.state().present_players().map(|(seat, _)| seat);
        let next = seats.clone().find(|&seat| seat > self.watched).or(seats.min());
        self.watch(game, next.unwrap_or(self.watched));
    }

    /// Where the game is seen from.
    pub fn lookout(&self) -> Lookout {
        self.lookout
    }

    /// Chooses where to look from, and whom to watch as soon as they are in the game.
    pub fn set_view(&mut self, seat: Option<Seat>, lookout: Lookout) {
        (self.awaited, self.lookout) = (seat, lookout);
    }

    /// Shows other runs beside this one.
    #[doc(hidden)]
    pub fn set_ghosts(&mut self, ghosts: Arc<[Ghost]>) {
        self.ghosts = ghosts;
    }

    /// Those runs.
    #[doc(hidden)]
    pub fn ghosts(&self) -> &Arc<[Ghost]> {
        &self.ghosts
    }

    pub(super) fn next_lookout(&mut self) {
        (self.lookout, self.free) = match self.lookout {
            Lookout::Eyes => (Lookout::Chase, None),
            Lookout::Chase => (Lookout::Free, None),
            Lookout::Free | Lookout::Map => (Lookout::Eyes, None),
        };
    }

    pub(super) fn toggle_map(&mut self) {
        match self.lookout {
            Lookout::Map => self.lookout = self.before_map,
            other => (self.before_map, self.lookout) = (other, Lookout::Map),
        }
    }

    pub(super) fn zoom_map(&mut self, notches: i32) {
        if self.lookout == Lookout::Map {
            self.zoom_notches = (self.zoom_notches + notches).clamp(0, CLOSEST_ZOOM);
        }
    }

    pub(super) fn fly(&mut self, game: &Game, camera_input: CameraInput, elapsed: Duration) {
        if let Some(camera) = self.free_camera(game) {
            self.free =
                Some((game.state().level.map, cameras::flown(game, camera, camera_input, elapsed)));
        }
    }

    pub(super) fn turn_free_camera(&mut self, counts_right: f32) {
        if let Some((_, camera)) = &mut self.free {
            camera.angle =
                cameras::turned(camera.angle, f64::from(-counts_right) * TURNS_PER_MOUSE_COUNT);
        }
    }

    /// The free camera, while it is in use. In each level it starts behind the watched player.
    pub fn free_camera(&self, game: &Game) -> Option<Camera> {
        let placed = self.free.filter(|(map, _)| *map == game.state().level.map);
        let camera =
            || placed.map_or_else(|| cameras::chasing(game, self.feet[1]), |(_, camera)| camera);
        (self.lookout == Lookout::Free).then(camera)
    }

    /// Takes in the tic that `game` has just run.
    pub fn tick(&mut self, game: &Game) {
        let state = game.state();
        if let Some(seat) = self.awaited.take_if(|seat| state.players[*seat].present) {
            self.watch(game, seat);
        } else if !state.players[self.watched].present {
            self.watch_next(game);
        }
        self.feet = [self.feet[1], cameras::feet(game, self.watched).unwrap_or(self.feet[1])];
        self.screen.tick(game, self.watched, game.events());
        let chat = &self.recording.chat;
        let later = &chat[chat.partition_point(|line| line.tic < state.tic)..];
        for line in later.iter().take_while(|line| line.tic == state.tic) {
            self.screen.say(format!("{}: {}", line.name, line.text));
        }
    }

    /// Takes in a game that has come from some other time than the tic before.
    pub(super) fn leap(&mut self, game: &Game) {
        self.screen.forget_messages();
        self.tick(game);
        self.place_feet(game);
    }

    fn place_feet(&mut self, game: &Game) {
        self.feet = [cameras::feet(game, self.watched).unwrap_or_default(); 2];
    }

    /// The lump of a song that belongs to this moment in place of the phase's usual one.
    pub fn special_song(&self, game: &Game) -> Option<Name> {
        self.screen.special_song(game)
    }

    /// Draws the game, with movement `progress` of the way from the tic before.
    pub fn draw(&mut self, canvas: &mut Canvas, game: &Game, progress: f32, overlay: Overlay) {
        let state = game.state();
        let view = match self.lookout {
            _ if state.phase != Phase::Level => View::of(self.watched),
            Lookout::Eyes => View::of(self.watched),
            Lookout::Chase => {
                View::free(cameras::chasing(game, self.feet[0].toward(self.feet[1], progress)))
            }
            Lookout::Free => {
                // Outside the walls there is nothing to draw over the last frame.
                self.painter.blank(canvas);
                View::free(self.free_camera(game).unwrap_or_default())
            }
            Lookout::Map => {
                let zoom = ZOOM_PER_NOTCH.powi(self.zoom_notches);
                return overview::draw(
                    canvas,
                    &self.painter,
                    game,
                    self.watched,
                    zoom,
                    &self.names,
                    &ghosts::sprites(&self.ghosts, state, progress),
                );
            }
        };
        let view = view.between(progress);
        let now = Duration::from_secs(state.tic.into()) / TICS_PER_SECOND;
        let overlay = Overlay { names: &self.names, ghosts: &self.ghosts, ..overlay };
        self.screen.draw(canvas, game, view, overlay, now);
    }

    /// Draws `panels` about the watched player over that picture.
    #[doc(hidden)]
    pub fn draw_panels(&self, canvas: &mut Canvas, game: &Game, panels: Panels, splits: &Splits) {
        self.draw_panels_above(canvas, game, panels, splits, self.view_bottom());
    }

    pub(super) fn draw_panels_above(
        &self,
        canvas: &mut Canvas,
        game: &Game,
        panels: Panels,
        splits: &Splits,
        bottom: i32,
    ) {
        let splits = splits.within(game.state().tic);
        let run = Run { splits, ghosts: &self.ghosts, ..Run::of(game.state(), self.watched) };
        panels.draw(canvas, &self.painter, &run, bottom);
    }

    pub(super) fn painter(&self) -> &Painter {
        &self.painter
    }

    /// The row of the page at which the view ends. A tally keeps its level's, so that the timeline
    /// stays under a pointer that is dragged across it.
    pub(super) fn view_bottom(&self) -> i32 {
        if self.lookout == Lookout::Eyes { Canvas::STATUS_BAR_TOP } else { Canvas::PAGE_HEIGHT }
    }

    pub(super) fn caption(&self, keyboard: &crate::KeyboardLayout) -> String {
        let help = format!("{}: help", keyboard.name(crate::Input::H).to_uppercase());
        let name = name_of(&self.names, self.watched);
        match self.lookout {
            Lookout::Eyes if !self.recording.settings.netgame => help,
            Lookout::Eyes => format!("{name}  {help}"),
            Lookout::Chase => format!("Chasing {name}"),
            Lookout::Free => "Free camera".into(),
            Lookout::Map => "Map".into(),
        }
    }
}
