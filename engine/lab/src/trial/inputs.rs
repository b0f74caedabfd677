//! The same key presses for every model.

use std::sync::{Arc, Mutex, PoisonError};

use ticlock_bot::Bot;
use ticlock_netplay::Pilot;
use ticlock_sim::{Content, Game, Seat, TicCommand, TicCommands};

use crate::{LabError, Scenario};

/// The commands that bots give in a scenario's game when no network is in the way.
///
/// A bot in the match itself would play differently behind each model's delay. Replaying these
/// keeps the game the same, so that only the netcode differs. Clones share one game.
#[derive(Clone)]
pub struct Inputs {
    content: Arc<Content>,
    recorder: Arc<Mutex<InputRecorder>>,
}

struct InputRecorder {
    game: Game,
    bots: Vec<(Seat, Bot)>,
    script: Vec<TicCommands>,
}

impl Inputs {
    /// For the scenario's map, mode, players and seed.
    pub fn new(scenario: &Scenario, content: &Arc<Content>) -> Result<Self, LabError> {
        let settings = scenario.game_settings(content);
        let bots = settings.players().map(|seat| (seat, Bot::new(seat, scenario.seed))).collect();
        let game = Game::new(content.clone(), settings)?;
        let recorder = Arc::new(Mutex::new(InputRecorder { game, bots, script: Vec::new() }));
        Ok(Self { content: content.clone(), recorder })
    }

    pub(crate) fn content(&self) -> &Arc<Content> {
        &self.content
    }
}

impl Pilot for Inputs {
    fn command(&mut self, _: &Game, seat: Seat, tic: u32) -> TicCommand {
        let mut recorder = self.recorder.lock().unwrap_or_else(PoisonError::into_inner);
        let InputRecorder { game, bots, script } = &mut *recorder;
        while script.len() <= tic as usize {
            let mut commands = TicCommands::default();
            bots.iter_mut().for_each(|(seat, bot)| commands[*seat] = Some(bot.command(game)));
            // The peers meet the same fault at the same tic, and end the match there.
            _ = game.tick(&commands);
            script.push(commands);
        }
        script[tic as usize][seat].unwrap_or_default()
    }
}
