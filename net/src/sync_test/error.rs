//! What a sync test can find.

use thiserror::Error;

use crate::Tic;

/// Why a game failed a [`SyncTest`](crate::SyncTest).
#[derive(Clone, Copy, PartialEq, Eq, Error)]
#[error("at tic {tic}, {fault}")]
#[non_exhaustive]
pub struct SyncError {
    /// The first tic that showed it.
    pub tic: Tic,
    /// What is wrong.
    pub fault: SyncFault,
}

/// This is what `unwrap` prints in a test, so it gives the remedy too.
impl std::fmt::Debug for SyncError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?}: {self}", self.fault)
    }
}

/// A mistake in a [`Game`](crate::Game).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SyncFault {
    /// A command does not survive being written and read.
    #[error("a command changed on the wire; make `Command::read` the inverse of `Command::write`")]
    LossyCommand,
    /// Two games differ after the same commands.
    #[error(
        "two games differ after the same commands; look in `advance` for a clock, a global, unseeded random numbers, hash-map order, or a rule that reads `Step::fresh`"
    )]
    NotDeterministic,
    /// Making a command changes the confirmed state.
    #[error(
        "`make_command` changed the confirmed state; it runs on one peer only, so let it only read"
    )]
    InputChangesState,
    /// The rules ask for rollback, and `roll_back` or `predict` is missing.
    #[error("the rules ask for rollback; implement both `roll_back` and `predict`")]
    CannotRollBack,
    /// Predicting changes the confirmed state.
    #[error(
        "a prediction changed the confirmed state; look for something that the two states share"
    )]
    PredictionChangesState,
    /// Right guesses do not lead to the confirmed state.
    #[error(
        "right guesses did not lead to the confirmed state; have `roll_back` copy all of it, and `predict` run the same rules as `advance`"
    )]
    WrongPrediction,
    /// The rules allow late join, or the game has saved before, and it does not save.
    #[error(
        "the game did not save, so nobody could join late; have `save` return the confirmed state"
    )]
    CannotSave,
    /// Saving changes the confirmed state.
    #[error("`save` changed the confirmed state; it runs on some peers only, so let it only read")]
    SaveChangesState,
    /// The game refuses its own snapshot.
    #[error("`load` refused what `save` wrote; make it the inverse")]
    CannotLoad,
    /// A game that has loaded a snapshot differs from the one that saved it.
    #[error(
        "a game that loaded a snapshot differs from the one that saved it; have `save` write, and `load` replace, all that affects a later tic"
    )]
    IncompleteSnapshot,
}

impl SyncFault {
    pub(super) fn unless(self, is_well: bool, tic: Tic) -> Result<(), SyncError> {
        is_well.then_some(()).ok_or(SyncError { tic, fault: self })
    }
}
