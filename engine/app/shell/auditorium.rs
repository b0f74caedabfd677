//! The scene that gives a [`Theatre`] a window, a clock and a speaker.

use std::time::{Duration, Instant};

use anyhow::Result;
use ticlock_audio::{Listener, song_of};
use ticlock_render::Canvas;
use ticlock_ui::{Action, Overlay, Reaction, Request, Situation, Soundtrack, Theatre};

use super::{Desk, Flow, Scene};
use crate::output::{Verdict, clock};
use crate::saves::Saved;
use crate::window::WindowEvent;

/// How much of a frame may go on running tics.
const WORK_PER_FRAME: Duration = Duration::from_millis(25);

/// Opens the scene in which the viewer plays on.
pub type PlayOn = Box<dyn Fn(&mut Desk, Reaction, Saved) -> Result<Box<dyn Scene>>>;

pub struct Auditorium {
    theatre: Theatre,
    play_on: PlayOn,
    /// How the viewer has asked to play on, until the game has reached the tic that they meant.
    leaving: Option<Reaction>,
}

impl Auditorium {
    pub fn new(theatre: Theatre, play_on: PlayOn) -> Self {
        Self { theatre, play_on, leaving: None }
    }

    fn sound(&self, desk: &Desk, sounds: &Soundtrack) {
        let (game, projector) = (self.theatre.game(), self.theatre.projector());
        let listener = match projector.free_camera(game) {
            Some(camera) => Listener::free(camera.position, camera.angle),
            None => Listener::of(game.state(), projector.watched()),
        };
        let mut mixer = desk.speaker.mixer();
        if sounds.leapt {
            mixer.stop_sounds();
        }
        if sounds.moved {
            mixer.hear(game.state(), listener, &sounds.events);
            mixer.play_music(projector.special_song(game).unwrap_or_else(|| song_of(game)));
        }
        mixer.set_paused(!self.theatre.is_playing());
    }

    fn hand_over(&mut self, desk: &mut Desk, how: Reaction) -> Result<Box<dyn Scene>> {
        let mut recording = self.theatre.seeker().recording_so_far();
        recording.viewpoint = self.theatre.projector().watched();
        let saved =
            Saved { files: desk.files.clone(), game: self.theatre.game().clone(), recording };
        desk.reset()?;
        (self.play_on)(desk, how, saved)
    }
}

impl Scene for Auditorium {
    fn input(&mut self, desk: &mut Desk, event: WindowEvent) -> Option<Request> {
        match event {
            WindowEvent::Press(input) => match self.theatre.press(input) {
                Reaction::Ignored => return desk.controls().press(input),
                Reaction::Taken => {}
                how => self.leaving = Some(how),
            },
            WindowEvent::Release(input) => {
                self.theatre.release(input);
                desk.controls().release(input);
            }
            WindowEvent::FocusLost => {
                self.theatre.release_all();
                desk.controls().clear();
            }
            WindowEvent::Typed(typed) => self.theatre.type_char(typed),
            WindowEvent::Motion(right, _) => self.theatre.move_mouse(right),
            WindowEvent::Pointer(across, down) => self.theatre.point(across, down),
        }
        None
    }

    fn update(&mut self, desk: &mut Desk) -> Result<Flow> {
        if desk.menu.is_open() {
            self.theatre.hold(desk.now());
            return Ok(Flow::Stay);
        }
        let started = Instant::now();
        let sounds = self.theatre.update(desk.now(), || started.elapsed() < WORK_PER_FRAME);
        self.sound(desk, &sounds);
        if let Some(how) = self.leaving.take_if(|_| !self.theatre.is_seeking()) {
            match self.hand_over(desk, how) {
                Ok(scene) => return Ok(Flow::Become(scene)),
                Err(error) => self.theatre.say(format!("{error:#}")),
            }
        }
        Ok(if self.theatre.is_over() { Flow::Over } else { Flow::Stay })
    }

    fn draw(&mut self, desk: &mut Desk, canvas: &mut Canvas) {
        let (preferences, frag_table) =
            (desk.preferences(), desk.controls().is_held(Action::FragTable));
        let overlay =
            Overlay::default().with_messages(preferences.messages).with_frag_table(frag_table);
        self.theatre.draw(canvas, overlay, preferences.video.interpolate);
    }

    fn say(&mut self, text: String) {
        self.theatre.say(text);
    }

    fn wants_mouse(&self) -> bool {
        self.theatre.wants_mouse()
    }

    fn situation(&self) -> Situation {
        Situation::Unsaveable
    }

    fn close(&mut self) -> Result<Verdict> {
        if let (false, Some(tic)) =
            (self.theatre.is_over(), self.theatre.seeker().position().checked_sub(1))
        {
            note!("Stopped at {}. To come back here, add --start {tic}", clock(tic));
        }
        Ok(Verdict::Passed)
    }
}
