//! The games that the lab's peers can play: Doom, and two that are small enough to read.

mod doom;
mod hands;
mod pinball;
mod small;

use ticlock_fixed::Vec2;
use ticlock_net::{Commands, StateSwap, Tic};
use ticlock_sim::{Event, Game};

use crate::log::{Disagreement, GameName, Lane, Score};
pub use hands::Hands;
pub use pinball::{Bug, Pinball};
pub use small::SmallGame;

/// A way to make one machine's state wrong.
#[derive(Clone, Copy, Debug)]
pub enum Corruption {
    /// A bit that no rule reads.
    FlipBit,
    /// One random number too many.
    StrayDraw,
}

/// What the lab asks of a game, beyond what the netcode does.
pub trait LabGame: ticlock_net::Game + 'static {
    /// What [`LabGame::positions`] are of.
    const MOVER: &str;

    /// Where the things that a person would watch are in the confirmed state.
    fn positions(&self) -> Vec<Option<Vec2>>;
    fn differences(&self, swap: &StateSwap) -> Vec<Disagreement>;
    fn corrupt_after(&mut self, tic: Tic, corruption: Corruption);

    /// The command that does best for `lane` against the others', if there is such a thing.
    fn best_reply(&self, _lane: Lane, _others: &Commands<Self::Command>) -> Option<Self::Command> {
        None
    }
    fn score(&self) -> Option<Score> {
        None
    }
    fn screen(&self) -> Option<&Game> {
        None
    }
    fn sketch(&self) -> Option<String> {
        None
    }
    fn take_events(&mut self) -> Vec<Event> {
        Vec::new()
    }
}

/// A command's parts, each with its name and value.
pub fn command_fields(game: GameName, bytes: &[u8]) -> Vec<(&'static str, String)> {
    let byte = |index: usize| bytes.get(index).copied().unwrap_or_default();
    match game {
        GameName::Doom => doom::fields(std::array::from_fn(byte)),
        GameName::Pinball => {
            vec![("across", (byte(0) as i8).to_string()), ("down", (byte(1) as i8).to_string())]
        }
        GameName::Hands => vec![("hand", hands::name(byte(0)).to_owned())],
    }
}

pub fn bytes_of<C: ticlock_net::Command>(command: C) -> Vec<u8> {
    let mut bytes = vec![0; C::SIZE];
    command.write(&mut bytes);
    bytes
}

/// SplitMix64's output function, which scatters numbers that differ by little.
pub fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
