//! Playing in one match with Chocolate Doom and Crispy Doom, by their protocol.
//!
//! Their clients talk only to a server, which runs no game and relays each player's input. A
//! [`Peer`] is such a client, and when it hosts it holds the server too. Like the peer of
//! `ticlock-net`, it owns no socket, thread or clock, and it drives the same `NetGame`.
//!
//! Describe the local files with an [`Identity`], make a peer from [`Options`], and call
//! [`Peer::drive`] at [`Peer::wake_at`] and after each [`Peer::receive`]. Load the game when
//! [`Event::Started`] says what it is. A [`Browser`] finds servers.

mod browser;
mod client;
mod connection;
mod error;
mod identity;
mod peer;
mod receive_window;
mod server;
mod settings;
// Public only so that it can be fuzzed.
#[doc(hidden)]
pub mod wire;

pub use browser::{Browser, Found};
pub use error::{Failure, Unsupported};
pub use identity::{Edition, Identity};
pub use peer::{Ending, Event, Options, Peer};
pub use wire::Listing;

/// Where their servers listen unless told otherwise.
pub const DEFAULT_PORT: u16 = 2342;
/// The seats that their Doom has.
pub const MAX_PLAYERS: usize = ticlock_sim::Seat::VANILLA_COUNT;

/// What this program calls itself to the other side.
const VERSION: &str = concat!("ticlock ", env!("CARGO_PKG_VERSION"));
