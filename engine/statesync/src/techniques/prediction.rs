//! Prediction: obey one's own commands at once, without waiting for the server.
//!
//! Each picture starts from the server's last word on the player, and replays the commands that
//! the server had not yet run. That is also the reconciliation. Unlike rollback it replays one
//! player and not the world, so it is cheap, and wrong whenever somebody else pushes.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_sim::{Game, GameError, Seat, TicCommand};

use super::snapshot::distance;

/// The share of a correction that is still to be shown after each tic.
const EASING: Fixed = Fixed::from_bits(0xb000);
/// A larger correction, such as a teleport, is shown at once.
const LONGEST_SLIDE: f64 = 64.0;

#[derive(Default)]
pub struct Predictor {
    /// Where the last picture's guess put the body, with the tic and the body's birth.
    guess: Option<(u32, u32, Vec2)>,
    /// How far from the newest guess the body is drawn.
    offset: Vec2,
}

pub struct Prediction {
    /// A copy of the screen in which the commands ran, and may have shot or picked up things.
    pub sandbox: Game,
    /// How far out the last guess proved to be, in map units.
    pub correction: f64,
}

impl Predictor {
    /// Moves the player in `screen` on by the `pending` commands.
    pub fn predict(
        &mut self,
        screen: &mut Game,
        seat: Seat,
        pending: impl Iterator<Item = TicCommand>,
        smooth: bool,
    ) -> Result<Prediction, GameError> {
        let mut sandbox = screen.clone();
        let mut miss = self.miss(&sandbox, seat);
        for command in pending {
            sandbox.edit().tick_player(seat, command)?;
            miss = miss.or(self.miss(&sandbox, seat));
        }
        let miss = miss.unwrap_or_default();
        let slides = smooth && distance(self.offset + miss, Vec2::ZERO) <= LONGEST_SLIDE;
        self.offset = if slides { (self.offset + miss) * EASING } else { Vec2::ZERO };
        if self.offset.rough_length() < Fixed::ONE / 16 {
            self.offset = Vec2::ZERO;
        }

        let state = sandbox.state();
        let mut editor = screen.edit();
        editor.set_clocks(state.tic, state.level.time);
        editor.set_player(seat, state.players[seat]);
        if let Some((id, &body)) = state.players[seat].body.zip(state.body(seat)) {
            self.guess = Some((state.tic, body.born, body.position));
            editor.put(id, body);
            editor.move_thing(id, body.position + self.offset, body.z);
        }
        Ok(Prediction { sandbox, correction: distance(miss, Vec2::ZERO) })
    }

    /// The old guess less the new, if `game` has reached the moment that the old one was for.
    fn miss(&self, game: &Game, seat: Seat) -> Option<Vec2> {
        let ((tic, born, position), body) = self.guess.zip(game.state().body(seat))?;
        ((tic, born) == (game.state().tic, body.born)).then(|| position - body.position)
    }
}
