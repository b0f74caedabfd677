//! Who wears which colour.

use ticlock_render::SeatColours;
use ticlock_sim::{BySeat, Seat};

/// A wish for a colour, as the network carries it. 0 is no wish.
pub fn wish_for(colour: Seat) -> u8 {
    colour.index() as u8 + 1
}

/// What each seat wears, given some seats' indexes and wishes.
pub fn worn(wishes: impl Iterator<Item = (usize, u8)>) -> BySeat<Seat> {
    let mut by_seat = BySeat::default();
    for (seat, wish) in wishes.filter_map(|(index, wish)| Some((Seat::new(index)?, wish))) {
        by_seat[seat] = Seat::all().find(|&colour| wish_for(colour) == wish);
    }
    SeatColours::share_out(by_seat)
}
