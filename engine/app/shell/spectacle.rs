//! Showing and sounding a game, whoever runs it.

use std::time::Duration;

use anyhow::Result;
use ticlock_audio::{Listener, song_of};
use ticlock_fixed::Angle;
use ticlock_render::{Canvas, View};
use ticlock_sim::{Event, Game, Life, Phase, Seat};
use ticlock_ui::{GameScreen, Overlay, Request};
use ticlock_wad_tools::{MapName, Name};

use super::{Desk, TIC};
use crate::window::WindowEvent;

/// After a longer hitch than this, the game goes on from where it was instead of racing.
const MAX_TICS_BEHIND: u32 = 10;

/// Says when tics are due, for a game that runs on the window's thread.
pub struct Metronome {
    last_tic_at: Duration,
}

impl Metronome {
    pub fn new(now: Duration) -> Self {
        Self { last_tic_at: now.saturating_sub(TIC) }
    }

    /// Whether another tic should run. Call it until none should.
    pub fn is_due(&mut self, now: Duration) -> bool {
        self.last_tic_at = self.last_tic_at.max(now.saturating_sub(TIC * MAX_TICS_BEHIND));
        let due = now >= self.last_tic_at + TIC;
        if due {
            self.last_tic_at += TIC;
        }
        due
    }

    /// Lets time pass without tics.
    pub fn hold(&mut self, now: Duration) {
        *self = Self::new(now);
    }

    pub fn since_last_tic(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_tic_at)
    }
}

pub struct Spectacle {
    pub screen: GameScreen,
    /// Whose eyes it is seen through.
    pub watched: Seat,
    pub names: Vec<String>,
    /// The song that a cheat chose, for as long as this level lasts.
    chosen_song: Option<(MapName, Name)>,
}

impl Spectacle {
    pub fn new(desk: &Desk, game: &Game, watched: Seat) -> Result<Self> {
        let mut screen = GameScreen::new(game.content())?;
        screen.set_bindings(&desk.preferences().bindings);
        Ok(Self { screen, watched, names: Vec::new(), chosen_song: None })
    }

    /// Presents the tic that `game` has just run.
    pub fn tick(&mut self, desk: &Desk, game: &Game, events: &[Event]) {
        if !game.state().players[self.watched].present {
            self.follow_next(game);
        }
        let ending_sound = self.screen.tick(game, self.watched, events);
        self.chosen_song.take_if(|(map, _)| {
            *map != game.state().level.map || game.state().phase != Phase::Level
        });
        let song = self.chosen_song.map(|(_, song)| song).or(self.screen.special_song(game));
        let mut mixer = desk.speaker.mixer();
        mixer.hear(game.state(), Listener::of(game.state(), self.watched), events);
        mixer.play_music(song.unwrap_or_else(|| song_of(game)));
        ending_sound.into_iter().for_each(|sound| mixer.play_menu_sound(sound));
    }

    pub fn follow_next(&mut self, game: &Game) {
        let seats = game.state().present_players().map(|(seat, _)| seat);
        self.watched =
            seats.clone().find(|&seat| seat > self.watched).or(seats.min()).unwrap_or(self.watched);
    }

    /// Passes an event to the automap and the controls, and returns any request that is left.
    pub fn input(&mut self, desk: &Desk, game: &Game, event: WindowEvent) -> Option<Request> {
        let mut controls = desk.controls();
        let mut request = None;
        match event {
            WindowEvent::Press(input) if self.screen.press(input) => {}
            WindowEvent::Press(input) => request = controls.press(input),
            WindowEvent::Typed(typed) => request = controls.type_char(typed),
            WindowEvent::Motion(right, down) => controls.move_mouse(right, down),
            WindowEvent::Release(input) => {
                self.screen.release(input);
                controls.release(input);
            }
            WindowEvent::FocusLost => {
                self.screen.release_all();
                controls.clear();
            }
            WindowEvent::Pointer(..) => {}
        }
        match request? {
            Request::Automap => {
                self.screen.set_bindings(&desk.preferences().bindings);
                self.screen.toggle_automap();
            }
            Request::RevealMap => self.screen.reveal_map(),
            Request::ShowPosition => {
                let body = game.state().body(self.watched)?;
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
    pub fn view(&self, desk: &Desk, elapsed: Duration) -> View {
        View::of(self.watched).between(progress(desk, elapsed))
    }

    /// The same for the player at the keyboard, who sees their turning at once. `in_flight` is the
    /// turn in commands that have been made but not yet run.
    pub fn own_view(&self, desk: &Desk, game: &Game, elapsed: Duration, in_flight: i16) -> View {
        let (state, view) = (game.state(), self.view(desk, elapsed));
        let can_turn = state.players[self.watched].life == Life::Alive
            && !state.paused
            && !desk.menu.is_open();
        match state.body(self.watched) {
            Some(body)
                if can_turn && body.reaction == 0 && desk.preferences().video.interpolate =>
            {
                let pending = desk.controls().pending_turn(progress(desk, elapsed));
                view.facing(body.angle + Angle::from_signed(i32::from(in_flight) << 16) + pending)
            }
            _ => view,
        }
    }

    pub fn draw(
        &mut self,
        desk: &Desk,
        canvas: &mut Canvas,
        game: &Game,
        view: View,
        frag_table: bool,
    ) {
        let overlay = Overlay::default()
            .with_messages(desk.preferences().messages)
            .with_frag_table(frag_table)
            .with_names(&self.names);
        self.screen.draw(canvas, game, view, overlay, desk.now());
    }
}

fn progress(desk: &Desk, elapsed: Duration) -> f32 {
    if desk.preferences().video.interpolate { elapsed.div_duration_f32(TIC).min(1.0) } else { 1.0 }
}
