use std::mem::{Discriminant, discriminant};

use fastrand::Rng;
use ticlock_sim::{Buttons, Game, Life, Phase, Seat, TICS_PER_SECOND, TicCommand};

use crate::Prowess;
use crate::behaviour::Behaviour;
use crate::controls::Controls;
use crate::nav::NavMapBuilder;
use crate::situation::Situation;

// Anyone's press moves everyone on, so a bot leaves people time to read.
const TALLY_TICS: u32 = 12 * TICS_PER_SECOND;
const STORY_TICS: u32 = 15 * TICS_PER_SECOND;
const RESPAWN_TICS: u32 = TICS_PER_SECOND;

/// A computer player. The same seed and states give the same commands on every platform.
#[derive(Clone, Debug)]
pub struct Bot {
    seat: Seat,
    prowess: Prowess,
    leader: Option<Seat>,
    dice: Rng,
    nav: Option<NavMapBuilder>,
    controls: Controls,
    behaviour: Behaviour,
    /// While it is dead or between levels, the phase that it waits in, and since which tic.
    idle_since: Option<(Discriminant<Phase>, u32)>,
}

impl Bot {
    /// A bot for the player in `seat`. Bots in different seats may share a seed.
    pub fn new(seat: Seat, seed: u64) -> Self {
        Self {
            seat,
            prowess: Prowess::default(),
            leader: Some(Seat::FIRST),
            dice: Rng::with_seed(seed ^ (seat.index() as u64) << 56),
            nav: None,
            controls: Controls::default(),
            behaviour: Behaviour::default(),
            idle_since: None,
        }
    }

    /// The same bot, fighting better or worse.
    #[must_use]
    pub fn with_prowess(self, prowess: Prowess) -> Self {
        Self { prowess, ..self }
    }

    /// The same bot, keeping near this player in co-op instead of the first. With `None`, or its
    /// own seat, it explores alone.
    #[must_use]
    pub fn following(self, leader: Option<Seat>) -> Self {
        Self { leader, ..self }
    }

    /// The command for the tic that `game` runs next.
    pub fn command(&mut self, game: &Game) -> TicCommand {
        self.command_at(game, game.state().tic)
    }

    /// The command for `tic`, which input delay may put some way ahead of `game`.
    ///
    /// The bot allows for its commands that have yet to run. Asked only every few tics, as with
    /// ticdup, it takes each command to be repeated until the next.
    pub fn command_at(&mut self, game: &Game, tic: u32) -> TicCommand {
        self.controls.begin(game.state().tic, tic);
        let command = self.play(game, tic).unwrap_or_else(|| self.idle(game, tic));
        let command = game.complete_command(self.seat, command);
        self.controls.remember(tic, command);
        command
    }

    fn play(&mut self, game: &Game, tic: u32) -> Option<TicCommand> {
        let state = game.state();
        let player = &state.players[self.seat];
        let playing = state.phase == Phase::Level && player.present && player.life == Life::Alive;
        let body = state.body(self.seat).filter(|_| playing)?;
        self.idle_since = None;
        if state.paused {
            return Some(TicCommand::default());
        }
        if self.nav.take_if(|nav| !nav.is_of(game)).is_some() {
            self.behaviour = Behaviour::default();
        }
        let Some(nav_map) = self.nav.get_or_insert_with(|| NavMapBuilder::of(game)).advance()
        else {
            return Some(TicCommand::default());
        };
        let now = Situation {
            game,
            level: &state.level,
            nav_map,
            seat: self.seat,
            player,
            body,
            me: self.controls.foresee(&nav_map.terrain, state, body, tic),
            tic,
            delay: tic.saturating_sub(state.tic).min(Controls::MAX_DELAY),
            reflexes: self.prowess.reflexes(),
            leader: self.leader,
        };
        let intent = self.behaviour.think(&now, &mut self.dice);
        Some(self.controls.express(intent, &now))
    }

    /// Waits a while, then asks to respawn or to move on.
    fn idle(&mut self, game: &Game, tic: u32) -> TicCommand {
        self.behaviour = Behaviour::default();
        let phase = discriminant(&game.state().phase);
        self.idle_since.take_if(|(waited_in, _)| *waited_in != phase);
        let waited = tic.saturating_sub(self.idle_since.get_or_insert((phase, tic)).1);
        let tapping = (waited / TICS_PER_SECOND).is_multiple_of(2);
        // A late press must not work a switch in the next life or level. "Use" does nothing until
        // it has been let go, so it is held; pages are turned with "fire".
        let buttons = match game.state().phase {
            Phase::Level if waited >= RESPAWN_TICS => Buttons::USE,
            Phase::Intermission(_) if waited >= TALLY_TICS && tapping => Buttons::FIRE,
            Phase::Finale(_) if waited >= STORY_TICS && tapping => Buttons::FIRE,
            _ => Buttons::NONE,
        };
        TicCommand { buttons, ..TicCommand::default() }
    }
}
