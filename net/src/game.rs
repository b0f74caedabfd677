//! What the netcode asks of a game.

use std::fmt::Debug;

use crate::{MAX_SEATS, Seat, Seats, Tic, omitted};

/// The most that [`Command::SIZE`] may be. [Classic](crate::SyncMode::Classic) mode takes half.
pub const MAX_COMMAND_BYTES: usize = 64;

/// One player's input for one tic (Doom's `ticcmd_t`). The default is that of a player who is away.
pub trait Command: Copy + Default + Eq + Debug {
    /// Bytes on the wire, from 1 to [`MAX_COMMAND_BYTES`]. Those that do not change from one tic to
    /// the next cost a bit each.
    const SIZE: usize;

    /// Fills `bytes`, which is [`Self::SIZE`] long.
    fn write(&self, bytes: &mut [u8]);

    /// The inverse of [`Self::write`]. Any bytes must give some command.
    fn read(bytes: &[u8]) -> Self;

    /// The command held for another tic, by ticdup or by a prediction. Drop here whatever must
    /// happen only once, such as a pause key.
    fn repeated(self) -> Self {
        self
    }

    /// The first command of somebody who takes a seat that has been used and left: its last player
    /// if `returning`, whom the game may give back what they had, and otherwise a stranger.
    fn entering(_returning: bool) -> Self {
        Self::default()
    }
}

impl<const N: usize> Command for [u8; N]
where
    [u8; N]: Default,
{
    const SIZE: usize = N;

    fn write(&self, bytes: &mut [u8]) {
        bytes.copy_from_slice(self);
    }

    fn read(bytes: &[u8]) -> Self {
        std::array::from_fn(|index| bytes[index])
    }
}

/// Everybody's input for one tic, by seat. `Some` then `None` is a leave; the reverse is a join.
pub type Commands<C> = [Option<C>; MAX_SEATS];

/// One tic to simulate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step<C> {
    /// Its number.
    pub tic: Tic,
    /// Its input.
    pub commands: Commands<C>,
    /// This is the first time that the tic is simulated here, so play its sounds. With rollback, a
    /// later pass may make a sound that the guess missed: play those too, each (tic, sound) once.
    pub fresh: bool,
    /// The commands are final and are handed over as such for the first time, so record them.
    pub record: bool,
    /// As well as that, every tic before has been handed over, by steps or by [`Game::backfill`].
    /// A recording that takes only these steps is whole from tic 0.
    pub whole: bool,
    /// The seats whose commands have not come, and are guesses. Only a [prediction](Game::predict)
    /// has any. Use it to hold back what is hard to undo, such as a sound; the rules must ignore it.
    pub guessed: Seats,
}

impl<C> Step<C> {
    /// A final tic, seen for the first time, for driving a [`Game`] from another protocol.
    pub fn confirmed(tic: Tic, commands: Commands<C>) -> Step<C> {
        Step { fresh: true, record: true, whole: true, ..Step::rerun(tic, commands) }
    }

    /// A tic that is neither to be heard nor recorded.
    pub(crate) fn rerun(tic: Tic, commands: Commands<C>) -> Step<C> {
        Step { tic, commands, fresh: false, record: false, whole: false, guessed: Seats::default() }
    }
}

/// Work for the game, as data. Each matches a method of [`Game`], which describes it.
///
/// A request that names an answer holds back all others until it is answered. Pass any that
/// you do not handle yourself to [`Peer::serve`](crate::Peer::serve).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request<C> {
    /// Answer with [`Peer::give_command`](crate::Peer::give_command).
    MakeCommand {
        /// The local player's seat.
        seat: Seat,
        /// The tic that the command will drive.
        tic: Tic,
    },
    /// Answer with [`Peer::give_checksum`](crate::Peer::give_checksum).
    Advance(Step<C>),
    /// Needs no answer.
    RollBack,
    /// Needs no answer.
    Predict(Step<C>),
    /// Answer with [`Peer::give_snapshot`](crate::Peer::give_snapshot).
    Save,
    /// Answer with [`Peer::give_loaded`](crate::Peer::give_loaded).
    Load {
        /// The next tic to run from that state.
        tic: Tic,
        /// What another peer's game saved.
        snapshot: Vec<u8>,
    },
    /// Needs no answer.
    Backfill {
        /// The tic of the first commands.
        first: Tic,
        /// Those of each tic from there on.
        commands: Vec<Commands<C>>,
    },
}

/// A deterministic game, for [`Peer::drive`](crate::Peer::drive).
///
/// The game holds a *confirmed* state, which only ever sees final commands. For rollback it also
/// holds a *predicted* state, which runs ahead on guesses and is the one to draw.
pub trait Game {
    /// Its input.
    type Command: Command;

    /// Samples the local player's input.
    fn make_command(&mut self, seat: Seat, tic: Tic) -> Self::Command;

    /// Runs one tic on the confirmed state, and returns a checksum of the whole result.
    fn advance(&mut self, step: &Step<Self::Command>) -> u32;

    /// Asked after each advance or load. `true` ends the match there, as a frag limit would. It
    /// must depend on the confirmed state alone, so that all peers stop on the same tic.
    fn is_over(&self) -> bool {
        false
    }

    /// Rollback only: replaces the predicted state with a copy of the confirmed one. It comes
    /// before the first prediction.
    ///
    /// A game without it is refused a rollback match: its peer ends with
    /// [`JoinError::NoRollback`](crate::JoinError::NoRollback) as play begins or, after
    /// [`Peer::check_game`](crate::Peer::check_game), in the lobby.
    fn roll_back(&mut self) {
        omitted::note::<Self>();
    }

    /// Rollback only: runs one tic on the predicted state.
    fn predict(&mut self, _step: &Step<Self::Command>) {
        omitted::note::<Self>();
    }

    /// Serialises the confirmed state. Without it there is no late join and no desync repair.
    fn save(&mut self) -> Option<Vec<u8>> {
        None
    }

    /// Replaces the confirmed state with one that another peer saved at `tic`. The bytes come from
    /// the network: return `false` if they are not a valid state.
    fn load(&mut self, _tic: Tic, _snapshot: &[u8]) -> bool {
        false
    }

    /// Hands over tics that a [jump](crate::Event::Jumped) skipped, for a recording, once they have
    /// been fetched. They replace any that were recorded from `first` on. Calls follow each other
    /// until they reach the confirmed state, and steps are [whole](Step::whole) again after that.
    fn backfill(&mut self, _first: Tic, _commands: &[Commands<Self::Command>]) {}
}
