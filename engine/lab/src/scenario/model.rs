//! The ways to keep in step that the lab can try.

use std::fmt;

/// A way to keep the players' screens in step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// No command is made until the last one has run: classic with a window of one.
    StopAndWait,
    /// Doom's own algorithm.
    Classic,
    /// Lockstep behind an input delay.
    Lockstep,
    /// Guessing, and rerunning when wrong.
    Rollback,
    /// A server that sends everything, to clients that only draw it.
    Snapshots,
    /// A server and clients with the techniques that most shooters use.
    Server,
    /// Lockstep through a relay that closes each turn on time, whoever is late.
    Relay,
    /// Stop-and-wait in which all commit to their commands before any is revealed.
    CommitReveal,
}

impl Model {
    /// Every model, with its spelling.
    pub const ALL: &[(&str, Self)] = &[
        ("stop-and-wait", Self::StopAndWait),
        ("classic", Self::Classic),
        ("lockstep", Self::Lockstep),
        ("rollback", Self::Rollback),
        ("snapshots", Self::Snapshots),
        ("server", Self::Server),
        ("relay", Self::Relay),
        ("commit-reveal", Self::CommitReveal),
    ];

    /// Whether the players are clients, and not peers.
    pub fn has_server(self) -> bool {
        matches!(self, Self::Snapshots | Self::Server)
    }

    /// The usual name of the machine that is not a player, if there is one.
    pub(crate) fn hub(self) -> Option<&'static str> {
        if self.has_server() { Some("Server") } else { (self == Self::Relay).then_some("Relay") }
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(super::value::word(Self::ALL, self))
    }
}
