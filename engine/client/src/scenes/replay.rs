//! The scene that plays a recording from start to end.

use anyhow::Result;
use ticlock_demos::Playback;
use ticlock_render::Canvas;
use ticlock_ui::{Action, Request};

use crate::context::Context;
use crate::game_view::GameView;
use crate::input::InputEvent;
use crate::scene::{Flow, Scene};
use crate::tic_clock::TicClock;

pub struct Replay {
    playback: Playback,
    view: GameView,
    tic_clock: TicClock,
}

impl Replay {
    pub fn new(context: &Context, playback: Playback) -> Result<Self> {
        let recording = playback.recording();
        let mut view = GameView::new(context, playback.game(), Some(recording.viewpoint))?;
        view.names = recording.names.iter().map(|name| name.clone().unwrap_or_default()).collect();
        view.tick(context, playback.game(), &[]);
        Ok(Self { playback, view, tic_clock: TicClock::default() })
    }
}

impl Scene for Replay {
    fn input(&mut self, context: &mut Context, event: InputEvent) -> Option<Request> {
        match self.view.input(context, self.playback.game(), event)? {
            Request::FollowNext => self.view.viewpoint.follow_next(self.playback.game().state()),
            other => return Some(other),
        }
        None
    }

    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        if self.view.screen.is_melting() {
            self.tic_clock.hold();
            return Ok(Flow::Stay);
        }
        while self.tic_clock.is_due(context.now) {
            if !self.playback.step()? {
                return Ok(Flow::Over);
            }
            self.view.tick(context, self.playback.game(), self.playback.game().events());
        }
        Ok(Flow::Stay)
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let view = self.view.view(
            context,
            self.playback.game(),
            self.tic_clock.since_last_tic(context.now),
        );
        let frag_table = context.controls().is_held(Action::FragTable);
        self.view.draw(context, canvas, self.playback.game(), view, frag_table);
    }

    fn say(&mut self, _: &mut Context, text: String) {
        self.view.screen.say(text);
    }
}
