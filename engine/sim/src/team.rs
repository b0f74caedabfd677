//! The two sides of a team deathmatch, and how they score.

use serde::{Deserialize, Serialize};

use crate::{Score, Seat};

/// A side in a deathmatch with [`HouseRules::teams`](crate::HouseRules::teams).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Team {
    /// Players 1, 3, 5 and 7.
    Red,
    /// Players 2, 4, 6 and 8.
    Blue,
}

impl Team {
    /// Both of them.
    pub const ALL: [Self; 2] = [Self::Red, Self::Blue];

    /// The team that the player in `seat` plays for.
    pub const fn of(seat: Seat) -> Self {
        Self::ALL[seat.index() % Self::ALL.len()]
    }

    /// The sum of its members' [frags](Score::team_frags), picked from those of all who count.
    pub(crate) fn score(self, frags: impl Iterator<Item = (Seat, i32)>) -> i32 {
        let own = frags.filter(|&(seat, _)| Self::of(seat) == self);
        own.fold(0, |sum, (_, frags)| sum.wrapping_add(frags))
    }

    /// The seat whose colour the team wears. Its [`Seat::colour_name`] is the team's name.
    pub const fn colour(self) -> Seat {
        match self {
            Self::Red => const { Seat::new(3).unwrap() },
            Self::Blue => const { Seat::new(5).unwrap() },
        }
    }
}

impl Score {
    /// What the player in `seat` adds to their team's score: enemies killed, less suicides and
    /// team-mates killed.
    pub fn team_frags(&self, seat: Seat) -> i32 {
        Seat::all().fold(0, |sum, victim| match Team::of(victim) == Team::of(seat) {
            true => sum.wrapping_sub(self.frags[victim]),
            false => sum.wrapping_add(self.frags[victim]),
        })
    }
}
