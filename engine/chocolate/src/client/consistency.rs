//! Doom's check for desyncs: each command carries a byte of where its player stood 128 commands ago.

use ticlock_sim::{BySeat, EventKind, Game, Life, Phase, Seat};

use crate::receive_window::WINDOW;

pub(super) struct Consistency([BySeat<u8>; WINDOW as usize]);

impl Consistency {
    pub fn new() -> Self {
        Self([BySeat::default(); WINDOW as usize])
    }

    /// The byte that `seat`'s command with this number must carry.
    pub fn expected(&self, number: u32, seat: Seat) -> u8 {
        self.0[(number % WINDOW) as usize][seat]
    }

    /// Call it just before a command's first tic.
    ///
    /// `G_Ticker` takes its sample a little later, when the tic's respawns and level change are
    /// done. Both leave a player on a whole map unit, where the byte is 0.
    pub fn sample(&mut self, number: u32, game: &Game) {
        let state = game.state();
        for seat in Seat::all() {
            let respawns =
                state.phase == Phase::Level && state.players[seat].life == Life::Respawning;
            let body = state.body(seat).filter(|_| !respawns);
            self.0[(number % WINDOW) as usize][seat] =
                body.map_or(0, |body| body.position.x.to_bits() as u8);
        }
    }

    /// Call it just after that tic, which only then is known to have changed the level.
    pub fn correct(&mut self, number: u32, game: &Game) {
        if game.events().iter().any(|event| matches!(event.kind, EventKind::LevelStarted(_))) {
            self.0[(number % WINDOW) as usize] = BySeat::default();
        }
    }
}
