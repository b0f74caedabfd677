//! Rock, paper, scissors, one round a tic: a game in which seeing a rival's command first is all.

use serde::{Deserialize, Serialize};
use ticlock_net::{Commands, Tic};

use super::small::{COLOURS, Local, Rules};
use super::{Corruption, scramble};
use crate::log::{Lane, Score};

/// Each of the last three beats the one before it, and rock beats scissors.
const NAMES: [&str; 4] = ["nothing", "rock", "paper", "scissors"];

#[derive(Clone, Serialize, Deserialize)]
pub struct Hands {
    rounds: u32,
    /// Each player's last hand, and a point for every rival that it has ever beaten.
    players: Vec<(u8, u32)>,
}

pub fn name(hand: u8) -> &'static str {
    NAMES.get(usize::from(hand)).unwrap_or(&NAMES[0])
}

fn beaten_by(hand: u8, commands: &Commands<[u8; 1]>) -> u32 {
    let loses = |&&[other]: &&[u8; 1]| other != 0 && hand == other % 3 + 1;
    commands.iter().flatten().filter(loses).count() as u32
}

impl Rules for Hands {
    type Command = [u8; 1];
    const MOVER: &str = "hand";

    fn new(players: usize, _: u64) -> Self {
        Self { rounds: 0, players: vec![(0, 0); players] }
    }

    fn play(&self, local: Local, tic: Tic) -> [u8; 1] {
        [(scramble(local.secret ^ u64::from(tic.0)) % 3) as u8 + 1]
    }

    fn tick(&mut self, commands: &Commands<[u8; 1]>, _: Local) {
        self.rounds += 1;
        for ((hand, points), command) in self.players.iter_mut().zip(commands) {
            [*hand] = command.unwrap_or_default();
            *points += beaten_by(*hand, commands);
        }
    }

    /// It has no random numbers of its own, so either fault lands on a score.
    fn corrupt(&mut self, _: Corruption) {
        self.players[0].1 ^= 1;
    }

    fn fields(&self) -> Vec<(String, String)> {
        let points = |(number, &(_, points)): (u32, &(u8, u32))| {
            (format!("player {number}: points"), points.to_string())
        };
        (1..).zip(&self.players).map(points).collect()
    }

    fn draw(&self) -> String {
        let (width, rivals) = (320 / self.players.len(), self.players.len() as u32 - 1);
        let size = (width / 5).min(20);
        let mut shapes = format!(
            "<text x=\"160\" y=\"20\" font-size=\"12\" fill=\"#aab\">Round {}</text>",
            self.rounds
        );
        for (lane, (&(hand, points), colour)) in self.players.iter().zip(COLOURS).enumerate() {
            let (x, hand) = (width * lane + width / 2, name(hand));
            let height = (140 * points / (self.rounds * rivals).max(1)).min(140);
            shapes += &format!(
                "<g fill=\"{colour}\" font-size=\"{size}\"><text x=\"{x}\" y=\"52\">{hand}</text>\
                 <rect x=\"{}\" y=\"{}\" width=\"28\" height=\"{height}\"/>\
                 <text x=\"{x}\" y=\"230\">{points}</text></g>",
                x - 14,
                206 - height,
            );
        }
        shapes
    }

    fn best_reply(lane: Lane, others: &Commands<[u8; 1]>) -> Option<[u8; 1]> {
        let mut others = *others;
        others[lane] = None;
        (1..=3).max_by_key(|&hand| beaten_by(hand, &others)).map(|hand| [hand])
    }

    fn score(&self) -> Option<Score> {
        Some(Score { rounds: self.rounds, points: self.players.iter().map(|it| it.1).collect() })
    }
}
