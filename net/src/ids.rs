//! Tics, seats and players.

use std::fmt;
use std::ops::{Add, AddAssign, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

/// The most players that a match can hold.
pub const MAX_SEATS: usize = 8;

/// A step of the simulation, counted from 0. The state *at* tic `n` is the state before it runs.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Tic(pub u32);

impl Tic {
    /// How many tics `self` is past `earlier`, or 0 if it is not.
    pub fn since(self, earlier: Tic) -> u32 {
        self.0.saturating_sub(earlier.0)
    }

    /// The tics from `self` up to, but not including, `end`.
    pub fn until(self, end: Tic) -> impl Iterator<Item = Tic> {
        (self.0..end.0).map(Tic)
    }

    /// The low bits, which are all that frequent packets carry.
    pub(crate) fn low_bits(self) -> u16 {
        self.0 as u16
    }

    /// The tic nearest to `self` whose low bits are `short` (`ExpandTics`).
    pub(crate) fn expand(self, short: u16) -> Tic {
        let distance = short.wrapping_sub(self.low_bits()) as i16;
        Tic(self.0.saturating_add_signed(distance.into()))
    }
}

impl Add<u32> for Tic {
    type Output = Tic;
    fn add(self, tics: u32) -> Tic {
        Tic(self.0.saturating_add(tics))
    }
}

impl AddAssign<u32> for Tic {
    fn add_assign(&mut self, tics: u32) {
        *self = *self + tics;
    }
}

/// Stops at tic 0.
impl Sub<u32> for Tic {
    type Output = Tic;
    fn sub(self, tics: u32) -> Tic {
        Tic(self.0.saturating_sub(tics))
    }
}

impl fmt::Display for Tic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A player's place in the match. It indexes any array of [`MAX_SEATS`] items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Seat(u8);

impl Seat {
    /// The seat with this index, if it is below [`MAX_SEATS`].
    #[inline]
    pub fn new(index: usize) -> Option<Seat> {
        (index < MAX_SEATS).then_some(Seat(index as u8))
    }

    /// Counted from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// Every seat, lowest first.
    pub fn all() -> impl Iterator<Item = Seat> {
        (0..MAX_SEATS as u8).map(Seat)
    }

    pub(crate) fn from_low_bits(bits: u8) -> Seat {
        Seat(bits % MAX_SEATS as u8)
    }
}

impl TryFrom<u8> for Seat {
    type Error = &'static str;
    fn try_from(index: u8) -> Result<Seat, Self::Error> {
        Seat::new(index.into()).ok_or("no such seat")
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> u8 {
        seat.0
    }
}

/// Shown as people count: seat 0 is "player 1".
impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "player {}", self.0 + 1)
    }
}

impl<T> Index<Seat> for [T; MAX_SEATS] {
    type Output = T;
    fn index(&self, seat: Seat) -> &T {
        &self[seat.index()]
    }
}

impl<T> IndexMut<Seat> for [T; MAX_SEATS] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat.index()]
    }
}

/// A person, as known from one run of a program to the next. See
/// [`Profile::player_id`](crate::Profile::player_id). It is no secret, and claims nothing by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub [u8; 8]);

/// A set of seats.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seats(u8);

impl Seats {
    /// Whether `seat` is in the set.
    #[inline]
    pub fn contains(self, seat: Seat) -> bool {
        self.0 & 1 << seat.0 != 0
    }

    /// The set with `seat` added.
    pub(crate) fn with(self, seat: Seat) -> Seats {
        Seats(self.0 | 1 << seat.0)
    }

    /// The set with `seat` removed.
    pub(crate) fn without(self, seat: Seat) -> Seats {
        Seats(self.0 & !(1 << seat.0))
    }

    pub(crate) fn union(self, other: Seats) -> Seats {
        Seats(self.0 | other.0)
    }

    pub(crate) fn minus(self, other: Seats) -> Seats {
        Seats(self.0 & !other.0)
    }

    /// The seats in the set, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Seat> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = Seat::new(rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(lowest)
        })
    }

    /// The seats in the set that pass `test`.
    pub(crate) fn filter(self, mut test: impl FnMut(Seat) -> bool) -> Seats {
        self.iter().filter(|&seat| test(seat)).collect()
    }

    /// How many seats are in the set.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no seat.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn from_bits(bits: u8) -> Seats {
        Seats(bits)
    }

    /// Orders rival groups: the larger ranks higher, and the lowest seat breaks ties.
    pub(crate) fn rank(self) -> (usize, u8) {
        (self.len(), self.0.reverse_bits())
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Seats {
        seats.into_iter().fold(Seats::default(), Seats::with)
    }
}

impl fmt::Debug for Seats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Seat::index)).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn short_tics_widen_across_the_wrap_in_both_directions() {
        assert_eq!(Tic(65_530).expand(Tic(65_540).low_bits()), Tic(65_540));
        assert_eq!(Tic(65_540).expand(Tic(65_530).low_bits()), Tic(65_530));
    }

    #[test]
    fn the_larger_group_ranks_higher_and_the_lowest_seat_breaks_ties() {
        assert!(Seats(0b1100).rank() > Seats(0b0001).rank());
        assert!(Seats(0b1001).rank() > Seats(0b0110).rank());
    }
}
