use ticlock_bot::{Bot, Prowess};
use ticlock_sim::{Game, Seat, TicCommand};

/// Whoever makes the local player's commands.
pub trait Pilot: Send {
    /// The command for `tic`, which with input delay is later than the next tic of `game`.
    fn command(&mut self, game: &Game, seat: Seat, tic: u32) -> TicCommand;

    /// The next command will be for another game, perhaps with other files.
    fn new_game(&mut self) {}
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
    prowess: Prowess,
    seated: Option<(Seat, Bot)>,
}

impl BotPilot {
    /// The same seed and the same game give the same commands.
    pub fn new(seed: u64) -> Self {
        Self { seed, prowess: Prowess::default(), seated: None }
    }

    /// The same pilot, fighting better or worse.
    #[must_use]
    pub fn with_prowess(self, prowess: Prowess) -> Self {
        Self { prowess, seated: None, ..self }
    }
}

impl Pilot for BotPilot {
    fn command(&mut self, game: &Game, seat: Seat, tic: u32) -> TicCommand {
        self.seated.take_if(|(taken, _)| *taken != seat);
        let new_bot = || (seat, Bot::new(seat, self.seed).with_prowess(self.prowess));
        let (_, bot) = self.seated.get_or_insert_with(new_bot);
        bot.command_at(game, tic)
    }

    fn new_game(&mut self) {
        self.seated = None;
    }
}
