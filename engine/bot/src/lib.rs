//! Computer players that act through tic commands alone.

use ticlock_fixed::Fixed;
use ticlock_sim::{Buttons, Game, Life, Phase, Seat, TicCommand};

/// A computer player. The same seed and states give the same commands on every platform.
#[derive(Clone, Debug)]
pub struct Bot {
    seat: Seat,
    dice: fastrand::Rng,
    swerve: i16,
}

impl Bot {
    /// A bot for the player in `seat`.
    pub fn new(seat: Seat, seed: u64) -> Self {
        Self { seat, dice: fastrand::Rng::with_seed(seed), swerve: 0 }
    }

    /// The command for `tic`, which may be some way ahead of `game`.
    pub fn command_at(&mut self, game: &Game, _tic: u32) -> TicCommand {
        self.command(game)
    }

    /// What the bot does next.
    pub fn command(&mut self, game: &Game) -> TicCommand {
        let state = game.state();
        let tap = if self.dice.u8(..8) == 0 { Buttons::USE } else { Buttons::NONE };
        let playing = state.phase == Phase::Level && state.players[self.seat].life == Life::Alive;
        let Some(body) = state.body(self.seat).filter(|_| playing) else {
            return TicCommand { buttons: tap, ..TicCommand::default() };
        };
        if self.dice.u8(..16) == 0 {
            let blocked = body.momentum.rough_length() < Fixed::from_int(4);
            self.swerve = if blocked { 8 } else { self.dice.i16(-2..=2) };
        }
        let enemy = Seat::all()
            .filter(|&seat| seat != self.seat && state.settings.mode.is_deathmatch())
            .filter_map(|seat| state.body(seat))
            .find(|other| other.health > 0 && game.can_see(body, other));
        let (turn, buttons) = enemy.map_or((self.swerve, Buttons::NONE), |enemy| {
            let off = (body.position.angle_to(enemy.position) - body.angle).to_signed() >> 24;
            ((off / 4) as i16, if off.abs() < 8 { Buttons::FIRE } else { Buttons::NONE })
        });
        TicCommand { forward: 50, turn: turn << 8, buttons, ..TicCommand::default() }
    }
}
