//! Showing and sounding a game, whoever runs it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ticlock_audio::{Listener, song_of};
use ticlock_demos::ghost::Ghost;
use ticlock_fixed::Angle;
use ticlock_render::{Canvas, View};
use ticlock_sim::{Event, Game, Life, Phase, Seat};
use ticlock_ui::{Action, GameScreen, Request};
use ticlock_wad_tools::{MapName, Name};

use crate::context::Context;
use crate::input::InputEvent;
use crate::tic_clock::TIC;
use crate::viewpoint::Viewpoint;

pub struct GameView {
    pub screen: GameScreen,
    pub viewpoint: Viewpoint,
    pub names: Vec<String>,
    pub ghosts: Arc<[Ghost]>,
    /// Whether the network's figures are drawn over it.
    pub shows_figures: bool,
    /// The song that a cheat chose, for as long as this level lasts.
    chosen_song: Option<(MapName, Name)>,
}

impl GameView {
    /// As seen from `seat`, or by a spectator.
    pub fn new(context: &Context, game: &Game, seat: Option<Seat>) -> Result<Self> {
        let mut screen = GameScreen::new(game.content())?;
        screen.set_bindings(&context.preferences().bindings);
        let mut viewpoint = Viewpoint::default();
        viewpoint.set_seat(seat);
        Ok(Self {
            screen,
            viewpoint,
            names: Vec::new(),
            ghosts: Arc::default(),
            shows_figures: false,
            chosen_song: None,
        })
    }

    /// Presents the tic that `game` has just run.
    pub fn tick(&mut self, context: &Context, game: &Game, events: &[Event]) {
        self.viewpoint.keep_up(game.state());
        let eyes = self.viewpoint.eyes(game.state());
        let ending_sound = self.screen.tick(game, eyes, events);
        self.chosen_song.take_if(|(map, _)| {
            *map != game.state().level.map || game.state().phase != Phase::Level
        });
        let song = self.chosen_song.map(|(_, song)| song).or(self.screen.special_song(game));
        let mut mixer = context.speaker.mixer();
        mixer.hear(game.state(), Listener::of(game.state(), eyes), events);
        mixer.play_music(song.unwrap_or_else(|| song_of(game)));
        ending_sound.into_iter().for_each(|sound| mixer.play_menu_sound(sound));
    }

    /// Passes an event to the automap and the controls, and returns any request that is left.
    pub fn input(&mut self, context: &Context, game: &Game, event: InputEvent) -> Option<Request> {
        let mut controls = context.controls();
        let mut request = None;
        match event {
            InputEvent::Press(input) if self.screen.press(input) => {}
            InputEvent::Press(input) => request = controls.press(input),
            InputEvent::Typed(typed) => request = controls.type_char(typed),
            InputEvent::Motion(right, down) => controls.move_mouse(right, down),
            InputEvent::Release(input) => {
                self.screen.release(input);
                controls.release(input);
            }
            InputEvent::FocusLost => {
                self.screen.release_all();
                controls.clear();
            }
            InputEvent::Pointer(..) => {}
        }
        match request? {
            Request::Automap => {
                self.screen.set_bindings(&context.preferences().bindings);
                self.screen.toggle_automap();
            }
            Request::RevealMap => self.screen.reveal_map(),
            Request::ShowPosition => {
                let body = game.state().body(self.viewpoint.eyes(game.state()))?;
                let degrees = (u64::from(body.angle.to_bits()) * 360) >> 32;
                self.screen.say(format!(
                    "x {}, y {}, facing {degrees}",
                    body.position.x.floor(),
                    body.position.y.floor()
                ));
            }
            Request::Music(digits) => {
                let song = ticlock_audio::song_numbered(game.content(), digits)?;
                self.chosen_song = Some((game.state().level.map, song));
            }
            other => return Some(other),
        }
        None
    }

    /// The view `elapsed` after the last tic.
    pub fn view(&self, context: &Context, game: &Game, elapsed: Duration) -> View {
        View::of(self.viewpoint.eyes(game.state())).between(progress(context, elapsed))
    }

    /// The same for the player at the keyboard, who sees their turning at once. `in_flight` is the
    /// turn in commands that have been made but not yet run.
    pub fn own_view(
        &self,
        context: &Context,
        game: &Game,
        elapsed: Duration,
        in_flight: i16,
    ) -> View {
        let (state, view) = (game.state(), self.view(context, game, elapsed));
        let Some(seat) = self.viewpoint.seat().filter(|&own| view.seat() == Some(own)) else {
            return view;
        };
        let can_turn =
            state.players[seat].life == Life::Alive && !state.paused && !context.menu.is_open();
        match state.body(seat) {
            Some(body)
                if can_turn && body.reaction == 0 && context.preferences().video.interpolate =>
            {
                let pending = context.controls().pending_turn(progress(context, elapsed));
                view.facing(body.angle + Angle::from_signed(i32::from(in_flight) << 16) + pending)
            }
            _ => view,
        }
    }

    pub fn draw(
        &mut self,
        context: &Context,
        canvas: &mut Canvas,
        game: &Game,
        view: View,
        frag_table: bool,
    ) {
        // A full scoreboard would cover the name.
        let names_the_watched =
            view.seat() != self.viewpoint.seat() && !context.controls().is_held(Action::FragTable);
        let overlay = context
            .overlay()
            .naming_the_watched(names_the_watched)
            .beside_figures(self.shows_figures)
            .with_frag_table(frag_table)
            .with_ghosts(&self.ghosts)
            .with_names(&self.names);
        self.screen.draw(canvas, game, view, overlay, context.now);
    }
}

fn progress(context: &Context, elapsed: Duration) -> f32 {
    if context.preferences().video.interpolate {
        elapsed.div_duration_f32(TIC).min(1.0)
    } else {
        1.0
    }
}
