//! Doom as a game for `ticlock-net`, which knows nothing of Doom.
//!
//! A [`MatchSetup`] travels in the host's offer. From it each peer makes a [`NetGame`], steered by
//! a [`Pilot`], and hands that to its `Peer` to drive. Nothing here touches a socket or a clock, so
//! real matches and simulated ones run the same code.

mod command;
mod game;
mod pilot;
mod presented;
mod report;
mod setup;

pub use command::NetCommand;
pub use game::NetGame;
pub use pilot::{BotPilot, Idle, Pilot};
pub use report::DesyncReport;
pub use setup::{MatchSetup, SetupError};
pub use ticlock_bot::Prowess;

/// The simulation's name for one of the network's seats.
pub fn seat_of(seat: ticlock_net::Seat) -> ticlock_sim::Seat {
    const { assert!(ticlock_net::MAX_SEATS == ticlock_sim::Seat::COUNT) };
    ticlock_sim::Seat::new(seat.index()).unwrap_or_default()
}
