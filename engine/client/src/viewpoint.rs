//! Whose eyes a game is seen through.

use ticlock_sim::{Seat, State};

/// The answer is worked out from the seat and the state each time, and never kept. A latecomer is
/// given a seat some tics before a body appears in it, so any answer from then would be stale.
#[derive(Clone, Copy, Debug, Default)]
pub struct Viewpoint {
    /// A spectator has none.
    seat: Option<Seat>,
    /// Whom they chose to watch instead.
    following: Option<Seat>,
}

impl Viewpoint {
    pub fn seat(self) -> Option<Seat> {
        self.seat
    }

    /// A change of seat ends any following. One who loses their seat goes on watching it.
    pub fn set_seat(&mut self, seat: Option<Seat>) {
        if seat != self.seat {
            *self = Self { seat, following: self.seat.filter(|_| seat.is_none()) };
        }
    }

    /// The followed player, or else the own, or else the next who has a body.
    pub fn eyes(self, state: &State) -> Seat {
        let wishes = [self.following, self.seat].into_iter().flatten();
        let present = wishes.clone().find(|&seat| state.players[seat].present);
        present.unwrap_or_else(|| next_present(state, wishes.last()))
    }

    /// Call it after each tic, so that a spectator's view does not jump to whoever joins, and
    /// nobody goes back to following a seat that has changed hands.
    pub fn keep_up(&mut self, state: &State) {
        self.follow(self.eyes(state), state);
    }

    pub fn follow_next(&mut self, state: &State) {
        self.follow(next_present(state, Some(self.eyes(state))), state);
    }

    fn follow(&mut self, other: Seat, state: &State) {
        let is_free_to = |own: Seat| own != other && state.players[own].present;
        self.following = self.seat.is_none_or(is_free_to).then_some(other);
    }
}

fn next_present(state: &State, after: Option<Seat>) -> Seat {
    let mut seats = state.present_players().map(|(seat, _)| seat);
    let later = seats.clone().find(|&seat| Some(seat) > after);
    later.or(seats.next()).or(after).unwrap_or_default()
}
