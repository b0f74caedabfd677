//! A match between bots, with commands that may run late, and a tally of how it went.

use std::sync::Arc;

use ticlock_bot::Bot;
use ticlock_fixed::Vec2;
use ticlock_sim::{Content, EventKind, Game, GameVersion, Mode, Settings, TicCommands};
use ticlock_sim::{Life, Seat};
use ticlock_wad_tools::MapName;

/// A bot that stays this near one spot is counted as stuck.
const STUCK_RADIUS: i32 = 96;

/// How late commands run, and for how many tics each is held.
#[derive(Clone, Copy, Debug)]
pub struct Lag {
    pub delay: u32,
    pub ticdup: u32,
}

impl Lag {
    pub const NONE: Self = Self { delay: 0, ticdup: 1 };
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub frags: u32,
    pub suicides: u32,
    /// Deaths by floors, crushers and monsters.
    pub accidents: u32,
    /// The most tics that a living bot spent near one spot, and the spot.
    pub longest_stay: (u32, (i32, i32)),
}

pub struct BotMatch {
    pub game: Game,
    pub bots: Vec<(Seat, Bot)>,
    pub tally: Tally,
    lag: Lag,
    queue: std::collections::VecDeque<TicCommands>,
    stays: [(Vec2, u32); Seat::COUNT],
}

pub fn settings(map: MapName, mode: Mode, players: usize) -> Settings {
    let mut settings = Settings::new(GameVersion::Doom19, map).with_players(players);
    settings.mode = mode;
    settings
}

impl BotMatch {
    pub fn new(content: &Arc<Content>, settings: Settings, seed: u64, lag: Lag) -> Self {
        let idle = settings.present.map(|present| present.then(Default::default));
        Self {
            game: Game::new(content.clone(), settings).unwrap(),
            bots: settings.players().map(|seat| (seat, Bot::new(seat, seed))).collect(),
            tally: Tally::default(),
            lag,
            queue: vec![idle; lag.delay as usize].into(),
            stays: [(Vec2::ZERO, 0); Seat::COUNT],
        }
    }

    /// Asks the bots for commands, if it is time to. A seat with no bot stands still.
    pub fn ask(&mut self) {
        let state = self.game.state();
        if self.queue.len() <= self.lag.delay as usize {
            let mut commands = state.settings.present.map(|present| present.then(Default::default));
            for (seat, bot) in &mut self.bots {
                commands[*seat] = Some(bot.command_at(&self.game, state.tic + self.lag.delay));
            }
            self.queue.extend(std::iter::repeat_n(commands, self.lag.ticdup as usize));
        }
    }

    pub fn tick(&mut self) {
        self.ask();
        self.game.tick(&self.queue.pop_front().unwrap()).unwrap();
        for event in self.game.events() {
            match event.kind {
                EventKind::Death { killer: None, .. } => self.tally.accidents += 1,
                EventKind::Death { victim, killer } if killer == Some(victim) => {
                    self.tally.suicides += 1;
                }
                EventKind::Death { .. } => self.tally.frags += 1,
                _ => {}
            }
        }
        self.note_stays();
    }

    fn note_stays(&mut self) {
        let state = self.game.state();
        for &(seat, _) in &self.bots {
            let Some(body) = state.body(seat) else { continue };
            let (spot, since) = &mut self.stays[seat];
            let has_left = (body.position - *spot).rough_length().floor() > STUCK_RADIUS;
            if has_left || state.players[seat].life != Life::Alive {
                (*spot, *since) = (body.position, state.tic);
            }
            let stay = (state.tic - *since, (spot.x.floor(), spot.y.floor()));
            self.tally.longest_stay = self.tally.longest_stay.max(stay);
        }
    }

    pub fn play(&mut self, seconds: u32) -> Tally {
        (0..seconds * ticlock_sim::TICS_PER_SECOND).for_each(|_| self.tick());
        self.tally
    }
}
