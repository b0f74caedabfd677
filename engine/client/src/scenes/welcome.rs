//! The scene that shows a match's first level, and starts the match when a key is pressed.

use std::time::Duration;

use anyhow::Result;
use ticlock_render::Canvas;
use ticlock_session::Match;
use ticlock_sim::{Game, Seat, TICS_PER_SECOND, TicCommand};
use ticlock_ui::{Action, MatchPanels, Request};

use super::lobby::LobbyScene;
use crate::context::Context;
use crate::game_view::GameView;
use crate::input::InputEvent;
use crate::options::Steering;
use crate::scene::{Flow, Scene};

pub type StartMatch = Box<dyn FnOnce(&Context) -> Result<Match>>;

pub struct WelcomeScene {
    /// Only for show: it stands still.
    game: Game,
    view: GameView,
    panels: MatchPanels,
    start: Option<StartMatch>,
    is_ready: bool,
}

impl WelcomeScene {
    pub fn new(context: &Context, mut game: Game, start: StartMatch) -> Result<Self> {
        // By then the weapon is up, and the players' fog has gone.
        let idle = game.state().settings.present.map(|present| present.then(TicCommand::default));
        for _ in 0..2 * TICS_PER_SECOND {
            game.tick(&idle)?;
        }
        let mut view = GameView::new(context, &game, Some(Seat::FIRST))?;
        view.tick(context, &game, &[]);
        let panels = MatchPanels::new(game.content())?;
        Ok(Self { game, view, panels, start: Some(start), is_ready: false })
    }
}

impl Scene for WelcomeScene {
    fn input(&mut self, context: &mut Context, event: InputEvent) -> Option<Request> {
        let InputEvent::Press(input) = event else { return None };
        let mut controls = context.controls();
        let request = controls.press(input);
        controls.clear();
        let request = request.filter(|request| {
            matches!(request, Request::Menu | Request::Fullscreen | Request::Screenshot)
        });
        self.is_ready |= request.is_none();
        request
    }

    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        let Some(start) = self.start.take_if(|_| self.is_ready) else { return Ok(Flow::Stay) };
        Ok(Flow::Become(Box::new(LobbyScene::new(context, start(context)?, Steering::Keyboard)?)))
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let view = self.view.view(context, &self.game, Duration::from_secs(1));
        self.view.draw(context, canvas, &self.game, view, false);
        if context.menu.is_open() {
            return;
        }
        let key = |action| context.key_name(action);
        let moves = [Action::Forward, Action::StepLeft, Action::Back, Action::StepRight].map(key);
        let (fire, open) = (key(Action::Fire), key(Action::Use));
        let lines = [
            &format!("Move: {}   Fire: {fire}   Use: {open}", moves.join(" ")),
            "Escape: the menu, to host or join a LAN match",
        ];
        self.panels.draw_prompt(canvas, "Press any key to play against the bots", &lines);
    }
}
