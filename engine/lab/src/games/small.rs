//! All that a small game needs in order to be played over the netcode.

use serde::Serialize;
use serde::de::DeserializeOwned;
use ticlock_fixed::Vec2;
use ticlock_net::{Command, Commands, Game, MAX_SEATS, Seat, StateSwap, Step, Tic};

use super::{Bug, Corruption, LabGame, scramble};
use crate::log::{Disagreement, Lane, Score};

/// Each seat's colour, light enough for a dark screen.
pub const COLOURS: [&str; MAX_SEATS] =
    ["#4fc46f", "#8f92f5", "#c9965c", "#f0625a", "#e8cf45", "#52b4f0", "#f79a40", "#f08cc8"];

/// What differs from one machine to the next, and so must never reach the rules.
#[derive(Clone, Copy)]
pub struct Local {
    pub lane: Lane,
    /// Stands for what a process picks as it starts, such as the key of its hash tables.
    pub secret: u64,
    pub bug: Option<Bug>,
}

/// A game's state and rules.
pub trait Rules: Clone + Serialize + DeserializeOwned + 'static {
    type Command: Command;
    const MOVER: &str;

    fn new(players: usize, seed: u64) -> Self;
    /// What the local player does, looking at this state.
    fn play(&self, local: Local, tic: Tic) -> Self::Command;
    fn tick(&mut self, commands: &Commands<Self::Command>, local: Local);
    fn corrupt(&mut self, corruption: Corruption);
    /// Every field's name and value.
    fn fields(&self) -> Vec<(String, String)>;
    /// SVG elements, for a screen of 320 by 240.
    fn draw(&self) -> String;

    fn positions(&self) -> Vec<Option<Vec2>> {
        Vec::new()
    }
    fn best_reply(_lane: Lane, _others: &Commands<Self::Command>) -> Option<Self::Command> {
        None
    }
    fn score(&self) -> Option<Score> {
        None
    }
}

/// One machine's copy of a small game.
pub struct SmallGame<R> {
    /// Each state goes with the next tic to run.
    confirmed: (Tic, R),
    predicted: Option<(Tic, R)>,
    local: Local,
    corruption: Option<(Tic, Corruption)>,
}

impl<R: Rules> SmallGame<R> {
    pub fn new(players: usize, seed: u64, lane: Lane, bug: Option<Bug>) -> Self {
        let local = Local { lane, secret: scramble(scramble(seed) ^ lane as u64), bug };
        Self {
            confirmed: (Tic(0), R::new(players, seed)),
            predicted: None,
            local,
            corruption: None,
        }
    }

    fn shown(&self) -> &(Tic, R) {
        self.predicted.as_ref().filter(|it| it.0 > self.confirmed.0).unwrap_or(&self.confirmed)
    }

    fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(&self.confirmed.1).expect("plain data always encodes into a vector")
    }
}

impl<R: Rules> Game for SmallGame<R> {
    type Command = R::Command;

    fn make_command(&mut self, _: Seat, tic: Tic) -> R::Command {
        self.shown().1.play(self.local, tic)
    }

    fn advance(&mut self, step: &Step<R::Command>) -> u32 {
        self.confirmed.0 = step.tic + 1;
        self.confirmed.1.tick(&step.commands, self.local);
        if let Some((_, corruption)) = self.corruption.take_if(|(tic, _)| *tic == step.tic) {
            self.confirmed.1.corrupt(corruption);
        }
        ticlock_net::checksum(&self.to_bytes())
    }

    fn roll_back(&mut self) {
        self.predicted = Some(self.confirmed.clone());
    }

    fn predict(&mut self, step: &Step<R::Command>) {
        if let Some((tic, state)) = &mut self.predicted {
            *tic = step.tic + 1;
            state.tick(&step.commands, self.local);
        }
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        Some(self.to_bytes())
    }

    fn load(&mut self, tic: Tic, snapshot: &[u8]) -> bool {
        let Ok(state) = postcard::from_bytes(snapshot) else { return false };
        (self.confirmed, self.predicted) = ((tic, state), None);
        true
    }
}

impl<R: Rules> LabGame for SmallGame<R> {
    const MOVER: &str = R::MOVER;

    fn positions(&self) -> Vec<Option<Vec2>> {
        self.confirmed.1.positions()
    }

    fn differences(&self, swap: &StateSwap) -> Vec<Disagreement> {
        let fields = |bytes| postcard::from_bytes::<R>(bytes).map_or(Vec::new(), |it| it.fields());
        let pairs = fields(&swap.ours).into_iter().zip(fields(&swap.theirs));
        let differing = pairs.filter(|(ours, theirs)| ours != theirs);
        differing.map(|((field, ours), (_, theirs))| Disagreement { field, ours, theirs }).collect()
    }

    fn corrupt_after(&mut self, tic: Tic, corruption: Corruption) {
        self.corruption = Some((tic, corruption));
    }

    fn best_reply(&self, lane: Lane, others: &Commands<R::Command>) -> Option<R::Command> {
        R::best_reply(lane, others)
    }

    fn score(&self) -> Option<Score> {
        self.confirmed.1.score()
    }

    fn sketch(&self) -> Option<String> {
        Some(format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 320 240\" \
             font-family=\"sans-serif\" text-anchor=\"middle\">\
             <rect width=\"320\" height=\"240\" fill=\"#14171f\"/>{}</svg>",
            self.shown().1.draw()
        ))
    }
}
