//! The scene for a game with no network.

use anyhow::Result;
use ticlock_files::Slot;
use ticlock_render::Canvas;
use ticlock_session::SoloGame;
use ticlock_sim::{Game, Settings, Skill};
use ticlock_ui::{Action, Request, Situation};
use ticlock_wad_tools::MapName;

use crate::context::Context;
use crate::game_view::GameView;
use crate::input::InputEvent;
use crate::metronome::Metronome;
use crate::output::Output;
use crate::scene::{Flow, Scene};

pub struct SoloScene {
    game: SoloGame,
    view: GameView,
    metronome: Metronome,
}

impl SoloScene {
    pub fn new(context: &mut Context, game: SoloGame) -> Result<Self> {
        context.use_files(game.files())?;
        context.menu.close();
        let mut view = GameView::new(context, game.game(), Some(game.seat()))?;
        if let Some(lines) = game.seen_lines() {
            view.screen.restore_seen_lines(game.game(), lines);
        }
        view.tick(context, game.game(), &[]);
        Ok(Self { game, view, metronome: Metronome::default() })
    }

    pub fn new_game(context: &mut Context, map: MapName, skill: Skill) -> Result<Self> {
        let mut settings = Settings::new(context.files.version, map);
        settings.skill = skill;
        let mut warnings = Vec::new();
        let files = context.files.for_playing_alone(&context.folders, &mut warnings);
        warnings.iter().for_each(|warning| context.note(warning.to_string()));
        let game = SoloGame::new(files?, settings, context.pilot())?;
        Self::new(context, game)
    }

    fn pass_on_news(&mut self, context: &mut Context) {
        context.output.extend(self.game.take_events().into_iter().map(Output::Event));
    }
}

impl Scene for SoloScene {
    fn input(&mut self, context: &mut Context, event: InputEvent) -> Option<Request> {
        self.view.input(context, self.game.game(), event)
    }

    fn update(&mut self, context: &mut Context) -> Result<Flow> {
        self.pass_on_news(context);
        // No commands are made meanwhile, so a recording is none the wiser.
        if context.menu.is_open() || self.view.screen.is_melting() {
            self.metronome.hold();
            return Ok(Flow::Stay);
        }
        while self.metronome.is_due(context.now) {
            if !self.game.step()? {
                return Ok(Flow::Over);
            }
            self.view.tick(context, self.game.game(), self.game.game().events());
        }
        Ok(Flow::Stay)
    }

    fn draw(&mut self, context: &mut Context, canvas: &mut Canvas) {
        let (game, elapsed) = (self.game.game(), self.metronome.since_last_tic(context.now));
        let view = match self.game.is_bot {
            true => self.view.view(context, game, elapsed),
            false => self.view.own_view(context, game, elapsed, 0),
        };
        let frag_table = context.controls().is_held(Action::FragTable);
        self.view.draw(context, canvas, game, view, frag_table);
    }

    fn say(&mut self, _: &mut Context, text: String) {
        self.view.screen.say(text);
    }

    fn game(&self) -> Option<&Game> {
        Some(self.game.game())
    }

    fn wants_mouse(&self) -> bool {
        !self.game.is_bot
    }

    fn situation(&self) -> Situation {
        Situation::Saveable(self.game.game().state().level.map)
    }

    fn save(&mut self, context: &mut Context, slot: Slot, title: String) -> Result<()> {
        let mut history = self.game.history()?;
        history.seen_lines = self.view.screen.seen_lines();
        self.view.screen.say(context.save(slot, title, history)?);
        Ok(())
    }

    fn close(&mut self, context: &mut Context) -> Result<()> {
        self.game.finish();
        self.pass_on_news(context);
        let (tics, checksum) = (self.game.game().state().tic, self.game.game().checksum());
        context.output.push(Output::SoloEnded { tics, checksum });
        Ok(())
    }
}
