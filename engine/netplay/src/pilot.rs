use ticlock_bot::Bot;
use ticlock_sim::{Game, Seat, TicCommand};

/// Whoever makes the local player's commands.
pub trait Pilot: Send {
    /// The command for `tic`, which with input delay is later than the next tic of `game`.
    fn command(&mut self, game: &Game, seat: Seat, tic: u32) -> TicCommand;
}

/// Stands still.
#[derive(Clone, Copy, Debug)]
pub struct Idle;

impl Pilot for Idle {
    fn command(&mut self, _: &Game, _: Seat, _: u32) -> TicCommand {
        TicCommand::default()
    }
}

/// A [`Bot`] in whichever seat the peer is given.
pub struct BotPilot {
    seed: u64,
    seated: Option<(Seat, Bot)>,
}

impl BotPilot {
    /// The same seed and the same game give the same commands.
    pub fn new(seed: u64) -> Self {
        Self { seed, seated: None }
    }
}

impl Pilot for BotPilot {
    fn command(&mut self, game: &Game, seat: Seat, tic: u32) -> TicCommand {
        self.seated.take_if(|(taken, _)| *taken != seat);
        let (_, bot) = self.seated.get_or_insert_with(|| (seat, Bot::new(seat, self.seed)));
        bot.command_at(game, tic)
    }
}
