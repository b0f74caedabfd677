//! The scene that plays a recording from start to end.

use anyhow::Result;
use ticlock_demos::Playback;
use ticlock_render::Canvas;
use ticlock_ui::{Action, Request};

use super::spectacle::{Metronome, Spectacle};
use super::{Desk, Flow, Scene};
use crate::window::WindowEvent;

pub struct Replay {
    playback: Playback,
    spectacle: Spectacle,
    metronome: Metronome,
}

impl Replay {
    pub fn new(desk: &Desk, playback: Playback) -> Result<Self> {
        let recording = playback.recording();
        let mut spectacle = Spectacle::new(desk, playback.game(), recording.viewpoint)?;
        spectacle.names =
            recording.names.iter().map(|name| name.clone().unwrap_or_default()).collect();
        spectacle.tick(desk, playback.game(), &[]);
        Ok(Self { playback, spectacle, metronome: Metronome::new(desk.now()) })
    }
}

impl Scene for Replay {
    fn input(&mut self, desk: &mut Desk, event: WindowEvent) -> Option<Request> {
        match self.spectacle.input(desk, self.playback.game(), event)? {
            Request::FollowNext => self.spectacle.follow_next(self.playback.game()),
            other => return Some(other),
        }
        None
    }

    fn update(&mut self, desk: &mut Desk) -> Result<Flow> {
        if self.spectacle.screen.is_melting() {
            self.metronome.hold(desk.now());
            return Ok(Flow::Stay);
        }
        while self.metronome.is_due(desk.now()) {
            if !self.playback.step()? {
                return Ok(Flow::Over);
            }
            self.spectacle.tick(desk, self.playback.game(), self.playback.game().events());
        }
        Ok(Flow::Stay)
    }

    fn draw(&mut self, desk: &mut Desk, canvas: &mut Canvas) {
        let view = self.spectacle.view(desk, self.metronome.since_last_tic(desk.now()));
        let frag_table = desk.controls().is_held(Action::FragTable);
        self.spectacle.draw(desk, canvas, self.playback.game(), view, frag_table);
    }

    fn say(&mut self, text: String) {
        self.spectacle.screen.say(text);
    }
}
