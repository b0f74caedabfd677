//! Sans-IO peer-to-peer lockstep for any deterministic game.
//!
//! Every peer simulates the whole game and sends only its own player's [`Command`]s. A [`Peer`]
//! owns no socket, thread or clock: datagrams and the time go in; datagrams, [`Request`]s to the
//! [`Game`] and [`Event`]s come out. The same code therefore runs over UDP and over the seeded
//! network of [`sim`].
//!
//! ```no_run
//! # use std::{net::UdpSocket, time::{Duration, Instant}};
//! # use ticlock_net::{Event, Game, Peer};
//! # fn play<G: Game>(mut peer: Peer<G::Command>, mut game: G, socket: UdpSocket) -> std::io::Result<()> {
//! let origin = Instant::now();
//! let mut buffer = [0; ticlock_net::MAX_DATAGRAM_BYTES];
//! loop {
//!     peer.drive(origin.elapsed(), &mut game);
//!     while let Some(datagram) = peer.next_datagram() {
//!         let _ = socket.send_to(&datagram.bytes, datagram.to);
//!     }
//!     while let Some(event) = peer.next_event() {
//!         println!("{event:?}");
//!     }
//!     let Some(wake_at) = peer.wake_at() else { return Ok(()) };
//!     let wait = wake_at.saturating_sub(origin.elapsed()).max(Duration::from_micros(1));
//!     socket.set_read_timeout(Some(wait))?;
//!     if let Ok((length, from)) = socket.recv_from(&mut buffer) {
//!         peer.receive(origin.elapsed(), from, &buffer[..length]);
//!     }
//! }
//! # }
//! ```
//!
//! To read the algorithm, start with `pacing/classic.rs`. `docs/protocol.md` has the wire format.

mod discovery;
mod door;
mod error;
mod event;
mod follow;
mod game;
mod ids;
mod io;
mod offer;
mod options;
mod pacing;
mod peer;
mod play;
pub mod sim;
mod stats;
mod text;
pub mod trace;
mod transfer;
mod wire;

pub use discovery::{Browser, Found, Listing};
pub use error::{JoinError, OptionsError};
pub use event::{Departure, Desync, Ending, Event, LobbyEntry, LobbyView, PlayerInfo, StateSwap};
pub use game::{Command, Commands, Game, Request, Step};
pub use ids::{MAX_SEATS, Seat, Seats, Tic};
pub use io::{Datagram, Time};
pub use offer::{ClassicRules, FileInfo, FileRole, Offer, RollbackRules, Rules, Sha1, SyncMode};
pub use options::{HostOptions, JoinOptions, Profile};
pub use peer::Peer;
pub use stats::Stats;
pub use text::MAX_CHAT_BYTES;
pub use wire::{MAX_DATAGRAM_BYTES, PROTOCOL_VERSION};
