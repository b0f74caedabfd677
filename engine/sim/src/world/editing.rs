//! The pieces of the rules that an [`Editor`](crate::Editor) may call on.

use super::World;
use crate::Seat;

impl World<'_> {
    pub fn tick_player(&mut self, seat: Seat) {
        self.player_think(seat);
        if let Some(body) = self[seat].body {
            self.thing_think(body);
        }
        self.level.time = self.level.time.wrapping_add(1);
    }
}
