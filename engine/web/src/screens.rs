//! Each player's screen at any time of a scenario, which is played again to get there.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use ticlock_demos::Recording;
use ticlock_lab::log::Lane;
use ticlock_lab::{Inputs, Log, Scenario, Trial};
use ticlock_render::Canvas;
use ticlock_sim::{Content, Seat};
use ticlock_ui::{Lookout, Overlay, Projector};

pub struct Screens {
    scenario: Scenario,
    inputs: Inputs,
    trial: Trial,
    time: Duration,
    /// Made when it is first needed, and shared by all the lanes.
    projector: Option<Projector>,
    canvas: Canvas,
}

impl Screens {
    pub fn new(scenario: Scenario, content: &Arc<Content>) -> Result<Self> {
        let inputs = Inputs::new(&scenario, content)?;
        let (trial, canvas) = (scenario.trial(&inputs)?, Canvas::classic());
        Ok(Self { scenario, inputs, trial, time: Duration::ZERO, projector: None, canvas })
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn play_through(&mut self) -> Result<Log> {
        self.go_to(self.scenario.length())?;
        Ok(self.trial.take_log())
    }

    pub fn go_to(&mut self, time: Duration) -> Result<()> {
        let time = time.min(self.scenario.length());
        if time < self.time {
            self.trial = self.scenario.trial(&self.inputs)?;
        }
        self.time = time;
        self.trial.run_until(time);
        Ok(())
    }

    pub fn sketch(&self, lane: Lane) -> Option<String> {
        self.trial.sketch(lane)
    }

    pub fn caption(&self, lane: Lane) -> String {
        if !self.scenario.plays_doom() {
            return String::new();
        }
        let cheat = if self.trial.sees_everything(lane) { ", cheating" } else { "" };
        match self.trial.screen(lane).state().tic.checked_sub(1) {
            Some(tic) => format!("tic {tic}{cheat}"),
            None => "not started".into(),
        }
    }

    pub fn draw(&mut self, lane: Lane, eyes: Lane) -> Result<&Canvas> {
        let haunted = self.trial.screen_with_ghosts(lane);
        let game = haunted.as_ref().unwrap_or(self.trial.screen(lane));
        let projector = match &mut self.projector {
            Some(projector) => projector,
            none => {
                let mut recording = Recording::new(game.state().settings, Seat::FIRST);
                for (seat, name) in Seat::all().zip(self.scenario.names()) {
                    recording.names[seat] = Some(name);
                }
                none.insert(Projector::new(game, &Arc::new(recording))?)
            }
        };
        let cheats = eyes == lane && self.trial.sees_everything(lane);
        projector.set_view(Seat::new(eyes), if cheats { Lookout::Map } else { Lookout::Eyes });
        projector.tick(game);
        projector.draw(&mut self.canvas, game, 1.0, Overlay::default().with_messages(false));
        Ok(&self.canvas)
    }
}
