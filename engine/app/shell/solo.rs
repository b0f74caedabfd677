//! The scene for a game with no network.

use anyhow::Result;
use ticlock_demos::Recording;
use ticlock_render::Canvas;
use ticlock_sim::{Settings, Skill};
use ticlock_ui::{Action, Request, Situation};
use ticlock_wad_tools::MapName;

use super::spectacle::{Metronome, Spectacle};
use super::{Desk, Flow, Scene};
use crate::output::Verdict;
use crate::saves::Saved;
use crate::solo_game::SoloGame;
use crate::window::WindowEvent;

pub struct Solo {
    game: SoloGame,
    spectacle: Spectacle,
    metronome: Metronome,
}

impl Solo {
    pub fn new(desk: &mut Desk, game: SoloGame) -> Result<Self> {
        desk.use_files(game.files())?;
        desk.menu.close();
        let mut spectacle = Spectacle::new(desk, game.game(), game.seat())?;
        spectacle.tick(desk, game.game(), &[]);
        Ok(Self { game, spectacle, metronome: Metronome::new(desk.now()) })
    }

    pub fn new_game(desk: &mut Desk, map: MapName, skill: Skill) -> Result<Self> {
        let mut settings = Settings::new(desk.files.version, map);
        settings.skill = skill;
        let game = SoloGame::new(desk.files.clone(), settings, desk.pilot())?;
        Self::new(desk, game)
    }

    pub fn resume(desk: &mut Desk, saved: Saved) -> Result<Self> {
        let game = SoloGame::resume(saved, desk.pilot());
        Self::new(desk, game)
    }
}

impl Scene for Solo {
    fn input(&mut self, desk: &mut Desk, event: WindowEvent) -> Option<Request> {
        self.spectacle.input(desk, self.game.game(), event)
    }

    fn update(&mut self, desk: &mut Desk) -> Result<Flow> {
        // No commands are made meanwhile, so a recording is none the wiser.
        if desk.menu.is_open() || self.spectacle.screen.is_melting() {
            self.metronome.hold(desk.now());
            return Ok(Flow::Stay);
        }
        while self.metronome.is_due(desk.now()) {
            if !self.game.step()? {
                return Ok(Flow::Over);
            }
            self.spectacle.tick(desk, self.game.game(), self.game.game().events());
        }
        Ok(Flow::Stay)
    }

    fn draw(&mut self, desk: &mut Desk, canvas: &mut Canvas) {
        let (game, elapsed) = (self.game.game(), self.metronome.since_last_tic(desk.now()));
        let view = match self.game.is_bot {
            true => self.spectacle.view(desk, elapsed),
            false => self.spectacle.own_view(desk, game, elapsed, 0),
        };
        let frag_table = desk.controls().is_held(Action::FragTable);
        self.spectacle.draw(desk, canvas, game, view, frag_table);
    }

    fn say(&mut self, text: String) {
        self.spectacle.screen.say(text);
    }

    fn wants_mouse(&self) -> bool {
        !self.game.is_bot
    }

    fn situation(&self) -> Situation {
        Situation::Saveable(self.game.game().state().level.map)
    }

    fn history(&mut self) -> Result<Recording> {
        self.game.history()
    }

    fn close(&mut self) -> Result<Verdict> {
        self.game.finish()
    }
}
