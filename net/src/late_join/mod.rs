//! Coming to a match that has started.
//!
//! A *follower* takes a snapshot and the confirmed tics after it from one player, its *sponsor*. A
//! spectator does only this. A latecomer does it until it has caught up; its sponsor then calls a
//! vote to seat it. Nobody waits for a follower.

pub(crate) mod follower;
mod replica;
pub(crate) mod sponsor;
