//! The smallest game that notices any wrong command: its state is a hash of them all.

use crate::{Command, Commands, Game, Seat, Step, Tic};

/// Six bytes that change the way a moving Doom player's do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ToyCommand {
    /// Held for a while.
    walk: [u8; 2],
    /// Changes on every tic, as with a mouse.
    turn: i16,
    /// Held for a while.
    buttons: u8,
    /// Acts once, so a repeat drops it.
    one_shot: u8,
}

impl Command for ToyCommand {
    const SIZE: usize = 6;

    fn write(&self, bytes: &mut [u8]) {
        let [low, high] = self.turn.to_le_bytes();
        bytes.copy_from_slice(&[
            self.walk[0],
            self.walk[1],
            low,
            high,
            self.buttons,
            self.one_shot,
        ]);
    }

    fn read(bytes: &[u8]) -> ToyCommand {
        let turn = i16::from_le_bytes([bytes[2], bytes[3]]);
        ToyCommand { walk: [bytes[0], bytes[1]], turn, buttons: bytes[4], one_shot: bytes[5] }
    }

    fn repeated(self) -> ToyCommand {
        ToyCommand { one_shot: 0, ..self }
    }

    fn entering(returning: bool) -> ToyCommand {
        ToyCommand { one_shot: 2 + u8::from(returning), ..ToyCommand::default() }
    }
}

/// A game for tests and measurements. It panics if it is asked for a tic out of order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ToyGame {
    /// Flip one bit of the state during this tic, once.
    pub flip_at: Option<Tic>,
    /// The size of a snapshot, 16 KiB by default; `None` for a game that cannot save.
    pub snapshot_bytes: Option<usize>,
    /// The game declares itself over at this tic.
    pub over_at: Option<Tic>,
    /// The player stands still, so that predictions come true.
    pub idle: bool,
    /// Every step handed over for recording.
    pub recording: Vec<(Tic, Commands<ToyCommand>)>,
    /// The commands of every tic from 0, as far as they have been handed over without a gap.
    pub history: Vec<Commands<ToyCommand>>,
    /// Every tic handed over as fresh.
    pub shown: Vec<Tic>,
    seed: u64,
    confirmed: World,
    predicted: Option<World>,
}

#[derive(Clone, Copy, Debug, Default)]
struct World {
    tic: Tic,
    hash: u64,
}

impl World {
    fn advance(&mut self, step: &Step<ToyCommand>) {
        assert_eq!(step.tic, self.tic, "tics must run in order");
        self.tic += 1;
        for command in step.commands {
            let mut bytes = [0; 8];
            if let Some(command) = command {
                command.write(&mut bytes[..ToyCommand::SIZE]);
                bytes[7] = 1;
            }
            self.hash = mix(self.hash ^ u64::from_le_bytes(bytes));
        }
    }
}

/// A bijection, so that two different states never become equal under the same commands.
fn mix(value: u64) -> u64 {
    (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29).wrapping_add(1)
}

impl ToyGame {
    /// A game whose player's commands depend only on `seed`, the seat and the tic.
    pub fn new(seed: u64) -> ToyGame {
        ToyGame {
            flip_at: None,
            snapshot_bytes: Some(16 << 10),
            over_at: None,
            idle: false,
            recording: Vec::new(),
            history: Vec::new(),
            shown: Vec::new(),
            seed,
            confirmed: World::default(),
            predicted: None,
        }
    }

    /// The confirmed state: the tic that it is at, and the hash of all commands before.
    pub fn state(&self) -> (Tic, u64) {
        (self.confirmed.tic, self.confirmed.hash)
    }

    /// The state that [`ToyGame::history`] leads to, in the same form.
    #[doc(hidden)]
    pub fn replayed_state(&self) -> (Tic, u64) {
        let mut world = World::default();
        self.history.iter().for_each(|&row| world.advance(&Step::confirmed(world.tic, row)));
        (world.tic, world.hash)
    }

    /// The predicted state, in the same form.
    pub fn predicted_state(&self) -> Option<(Tic, u64)> {
        self.predicted.map(|world| (world.tic, world.hash))
    }
}

impl Game for ToyGame {
    type Command = ToyCommand;

    fn make_command(&mut self, seat: Seat, tic: Tic) -> ToyCommand {
        if self.idle {
            return ToyCommand::default();
        }
        let player = mix(self.seed ^ mix(seat.index() as u64));
        let every = |tics: u32| mix(mix(player ^ u64::from(tic.0 / tics) << 8 ^ u64::from(tics)));
        ToyCommand {
            walk: [every(23) as u8, every(17) as u8],
            turn: every(1) as i16 / 32,
            buttons: every(11) as u8 & 3,
            one_shot: u8::from(every(1) % 50 == 0),
        }
    }

    fn advance(&mut self, step: &Step<ToyCommand>) -> u32 {
        self.confirmed.advance(step);
        if self.flip_at.take_if(|tic| *tic == step.tic).is_some() {
            self.confirmed.hash ^= 1;
        }
        self.recording.extend(step.record.then_some((step.tic, step.commands)));
        if step.whole {
            assert_eq!(self.history.len(), step.tic.0 as usize, "the history has a gap");
            self.history.push(step.commands);
        }
        self.shown.extend(step.fresh.then_some(step.tic));
        (self.confirmed.hash ^ self.confirmed.hash >> 32) as u32
    }

    fn is_over(&self) -> bool {
        self.over_at == Some(self.confirmed.tic)
    }

    fn roll_back(&mut self) {
        self.predicted = Some(self.confirmed);
    }

    fn predict(&mut self, step: &Step<ToyCommand>) {
        self.predicted.as_mut().expect("a roll back comes before any prediction").advance(step);
        self.shown.extend(step.fresh.then_some(step.tic));
    }

    fn save(&mut self) -> Option<Vec<u8>> {
        Some(self.confirmed.hash.to_le_bytes().repeat(self.snapshot_bytes?.div_ceil(8).max(1)))
    }

    fn backfill(&mut self, first: Tic, commands: &[Commands<ToyCommand>]) {
        assert!(first.0 as usize <= self.history.len(), "the history has a gap");
        self.history.truncate(first.0 as usize);
        self.history.extend(commands);
    }

    fn load(&mut self, tic: Tic, snapshot: &[u8]) -> bool {
        let intact = |first: &&[u8; 8]| snapshot.chunks(8).all(|copy| copy == *first);
        let Some(&bytes) = snapshot.first_chunk().filter(intact) else { return false };
        self.confirmed = World { tic, hash: u64::from_le_bytes(bytes) };
        true
    }
}
