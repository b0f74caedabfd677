//! Coming to a match that has started, or back to it.
//!
//! A *follower* takes the confirmed tics from one member, its *sponsor*. A spectator does only this.
//! A latecomer, or a player who has been away, does it until it has caught up; its sponsor then
//! calls a vote to seat it. Nobody waits for a follower.

mod audience;
mod cross_check;
mod early_feeds;
pub(crate) mod follower;
mod readiness;
pub(crate) mod replica;
mod search;
pub(crate) mod sponsor;
