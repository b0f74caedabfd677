//! A look inside a running peer, for overlays and for teaching.

mod describe;

use crate::{MAX_SEATS, Seat, Seats, Tic};

pub use describe::{PacketInfo, PacketKind, describe};

/// A peer's counters at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Probe {
    /// The next tic to make a command for (`maketic`).
    pub made: Tic,
    /// The next tic to confirm (`gametic`).
    pub run: Tic,
    /// For each player, the first tic whose command is missing (`nettics`).
    pub have: [Option<Tic>; MAX_SEATS],
}

/// A decision that a peer took. See [`Peer::set_tracing`](crate::Peer::set_tracing).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// It made its command for this tic.
    Made(Tic),
    /// It ran this tic with final commands.
    Ran(Tic),
    /// It cannot run a tic that is due.
    Waiting {
        /// The tic.
        tic: Tic,
        /// Whose commands it lacks.
        missing: Seats,
    },
    /// Classic: it made no command although one was due, being too far ahead of the tics it has
    /// run.
    WindowFull,
    /// Classic: a packet began after the next command needed, so it was discarded.
    Gap {
        /// The sender.
        seat: Seat,
        /// The tic that will be asked for.
        missing: Tic,
    },
    /// Classic: it will go back and send again.
    Retransmitting {
        /// Who asked.
        seat: Seat,
        /// The tic asked for.
        from: Tic,
    },
    /// Classic: it ignored a retransmit request, having honoured one recently.
    Throttled(Seat),
    /// Classic: it was not ahead of the key player, so it takes an extra clock step.
    SpedUp,
    /// Classic: it stayed ahead of the key player, so it skips a clock step.
    SlowedDown,
    /// Rollback: it ran this tic on the predicted state.
    Predicted(Tic),
    /// Rollback: it copied the confirmed state over the predicted one.
    RolledBack {
        /// The tic that the confirmed state is at.
        to: Tic,
        /// How many tics must be rerun.
        depth: u32,
    },
    /// It stopped listening to this player, and will vote to play on without it.
    Shunned(Seat),
}
