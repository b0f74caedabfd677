//! A room's last match, standing still until the next has a first tic.

use ticlock_render::Canvas;
use ticlock_sim::Game;
use ticlock_ui::{MatchPanels, Request};

use crate::connection::Connection;
use crate::context::Context;
use crate::game_view::GameView;
use crate::input::InputEvent;
use crate::tic_clock::TIC;

pub struct LastFrame {
    pub game: Game,
    pub view: GameView,
    pub panels: MatchPanels,
    /// Letting go of the mouse for a moment would flash its pointer.
    pub had_mouse: bool,
}

impl LastFrame {
    /// Keys that are held go on into the next match. Turning would all come at once there.
    pub fn input(&mut self, context: &Context, event: InputEvent) -> Option<Request> {
        match event {
            InputEvent::Motion(..) => None,
            _ => self.view.input(context, &self.game, event),
        }
    }

    pub fn draw(&mut self, context: &Context, canvas: &mut Canvas, connection: &mut Connection) {
        let view = self.view.view(context, &self.game, TIC);
        self.view.draw(context, canvas, &self.game, view, false);
        if !context.menu.is_open() {
            self.panels.draw_notice(canvas, &format!("Next: {}", connection.next_match));
            connection.chat.draw(canvas, context.now);
        }
    }
}
