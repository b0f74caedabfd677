//! A game with notes kept on it, for the log.

use std::collections::{BTreeMap, VecDeque};

use ticlock_net::{Commands, Game, Seat, Step, Tic};

use super::auditor::Sample;
use crate::games::{LabGame, bytes_of};
use crate::log::Evidence;

pub struct Watched<G: LabGame> {
    pub game: G,
    /// Without it, the game refuses every state that it is asked to load.
    repairs: bool,
    /// One for each tic that has been confirmed and not yet audited.
    pub samples: VecDeque<Sample>,
    /// The next tic to confirm.
    confirmed: Tic,
    /// The commands that each unconfirmed tic was last run with.
    guesses: BTreeMap<Tic, Commands<G::Command>>,
    /// A guess that a confirmed tic has proved wrong since the last rollback.
    refuted: Option<Evidence>,
    /// Each rollback that is not in the log yet: the tic that it went back to, and why.
    rollbacks: VecDeque<(Tic, Option<Evidence>)>,
}

impl<G: LabGame> Watched<G> {
    pub fn new(game: G, repairs: bool) -> Self {
        Self {
            game,
            repairs,
            samples: VecDeque::new(),
            confirmed: Tic(0),
            guesses: BTreeMap::new(),
            refuted: None,
            rollbacks: VecDeque::new(),
        }
    }

    /// The wrong guess behind the next rollback, which went back `to` this tic.
    pub fn take_cause(&mut self, to: Tic) -> Option<Evidence> {
        let index = self.rollbacks.iter().position(|&(tic, _)| tic == to)?;
        self.rollbacks.drain(..=index).next_back()?.1
    }
}

fn wrong_guess<C: ticlock_net::Command>(guessed: Commands<C>, step: &Step<C>) -> Option<Evidence> {
    guessed.into_iter().zip(step.commands).enumerate().find_map(|(who, (guess, real))| {
        let (guess, real) = guess.zip(real).filter(|(guess, real)| guess != real)?;
        Some(Evidence::Guess { who, tic: step.tic.0, guess: bytes_of(guess), real: bytes_of(real) })
    })
}

impl<G: LabGame> Game for Watched<G> {
    type Command = G::Command;

    fn make_command(&mut self, seat: Seat, tic: Tic) -> G::Command {
        self.game.make_command(seat, tic)
    }

    fn advance(&mut self, step: &Step<G::Command>) -> u32 {
        let checksum = self.game.advance(step);
        self.confirmed = step.tic + 1;
        if let Some(guessed) = self.guesses.remove(&step.tic) {
            self.refuted = self.refuted.take().or_else(|| wrong_guess(guessed, step));
        }
        if step.record {
            let positions = self.game.positions();
            self.samples.push_back(Sample { tic: step.tic.0, checksum, positions });
        }
        checksum
    }

    fn is_over(&self) -> bool {
        self.game.is_over()
    }

    fn roll_back(&mut self) {
        self.game.roll_back();
        self.guesses.retain(|&tic, _| tic >= self.confirmed);
        let cause = self.refuted.take();
        if !self.guesses.is_empty() {
            self.rollbacks.push_back((self.confirmed, cause));
        }
    }

    fn predict(&mut self, step: &Step<G::Command>) {
        self.game.predict(step);
        // A real command can also come for a tic that cannot be confirmed yet.
        if let Some(guessed) = self.guesses.insert(step.tic, step.commands)
            && let Some((_, cause @ None)) = self.rollbacks.back_mut()
        {
            *cause = wrong_guess(guessed, step);
        }
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        self.game.save()
    }

    fn load(&mut self, tic: Tic, snapshot: &[u8]) -> bool {
        let is_loaded = self.repairs && self.game.load(tic, snapshot);
        self.confirmed = if is_loaded { tic } else { self.confirmed };
        is_loaded
    }

    fn backfill(&mut self, first: Tic, commands: &[Commands<G::Command>]) {
        self.game.backfill(first, commands);
    }
}
