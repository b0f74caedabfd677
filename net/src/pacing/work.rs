//! What the pacing asks for.

use crate::{Commands, Tic};

/// What the pacing wants the game to do next.
pub(crate) enum Work<C> {
    MakeCommand,
    RunTic,
    RollBack,
    Predict(Tic, Commands<C>),
}
