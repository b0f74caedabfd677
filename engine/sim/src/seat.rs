use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

/// A player's place in a match. It fixes their colour, their start and their turn in each tic.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8")]
pub struct Seat(u8);

impl Seat {
    /// The most seats that a match can have.
    pub const COUNT: usize = 8;
    /// The seats that Doom has.
    #[doc(alias = "MAXPLAYERS")]
    pub const VANILLA_COUNT: usize = 4;
    /// Player 1's seat.
    pub const FIRST: Self = Self(0);

    /// The seat at `index`, from 0, if there is one.
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Every seat, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Its position, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// What its colour is called, which is also the name of a player who has no other.
    pub const fn colour_name(self) -> &'static str {
        const NAMES: BySeat<&str> =
            ["Green", "Indigo", "Brown", "Red", "Yellow", "Blue", "Orange", "Pink"];
        NAMES[self.index()]
    }

    /// The seat after this one, round a table of `seats`.
    pub(crate) fn next_of(self, seats: usize) -> Self {
        Self(if self.index() + 1 < seats { self.0 + 1 } else { 0 })
    }

    pub(crate) fn previous_of(self, seats: usize) -> Self {
        Self(self.0.checked_sub(1).unwrap_or(seats as u8 - 1))
    }

    pub(crate) fn wrapping(index: usize, seats: usize) -> Self {
        Self((index % seats) as u8)
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::new(index.into()).ok_or("no such seat")
    }
}

impl fmt::Display for Seat {
    /// Counts from 1, as players do.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.0 + 1).fmt(f)
    }
}

/// One value for each [`Seat`], which indexes it.
pub type BySeat<T> = [T; Seat::COUNT];

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;
    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self[seat.index() % Seat::COUNT]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index() % Seat::COUNT]
    }
}
