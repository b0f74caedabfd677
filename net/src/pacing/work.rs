//! What the pacing asks for.

use crate::Step;

/// What the pacing wants the game to do next.
pub(crate) enum Work<C> {
    MakeCommand,
    RunTic,
    RollBack,
    Predict(Step<C>),
}
