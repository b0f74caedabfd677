//! Sans-IO peer-to-peer lockstep for any deterministic game.
//!
//! Every peer simulates the whole game and sends only its own player's [`Command`]s. A [`Peer`]
//! owns no socket, thread or clock: datagrams and the time go in; datagrams, [`Request`]s to the
//! [`Game`] and [`Event`]s come out. The same code therefore runs over UDP and over the seeded
//! network of [`sim`].
//!
//! A game can leave the socket and the clock to [`udp::Driver`], and look for its own desyncs with
//! [`SyncTest`]. `docs/your-own-game.md` builds one, which is `examples/paint.rs`.
//!
//! Here a host and a guest play half a second over sockets of their own:
//!
//! ```
//! use std::net::UdpSocket;
//! use std::time::{Duration, Instant};
//! use ticlock_net::sim::ToyGame;
//! use ticlock_net::*;
//!
//! fn play<G: Game>(mut peer: Peer<G::Command>, game: &mut G, socket: UdpSocket) -> Ending {
//!     let origin = Instant::now();
//!     let mut buffer = [0; MAX_DATAGRAM_BYTES];
//!     loop {
//!         peer.drive(origin.elapsed(), game);
//!         while let Some(datagram) = peer.next_datagram() {
//!             _ = socket.send_to(&datagram.bytes, datagram.to);
//!         }
//!         while let Some(event) = peer.next_event() {
//!             match event {
//!                 // A guest gets its seat by answering with the hash of each file. We need none.
//!                 Event::Offered(_) => peer.answer(&[]),
//!                 Event::Ended(ending) => return ending,
//!                 _ => {}
//!             }
//!         }
//!         let wait = peer.wake_at().unwrap_or_default().saturating_sub(origin.elapsed());
//!         _ = socket.set_read_timeout(Some(wait.max(Duration::from_micros(1))));
//!         if let Ok((length, from)) = socket.recv_from(&mut buffer) {
//!             peer.receive(origin.elapsed(), from, &buffer[..length]);
//!         }
//!     }
//! }
//!
//! let (here, there) = (UdpSocket::bind("127.0.0.1:0")?, UdpSocket::bind("127.0.0.1:0")?);
//! let mut offer = Offer::default();
//! offer.rules.tic_limit = Some(18);
//! // Outside tests, each peer's seed must be random.
//! let host = Peer::host(Time::ZERO, Profile::new("Host", 1), HostOptions::new(offer, 2))?;
//! let guest = Peer::join(Time::ZERO, Profile::new("Guest", 2), JoinOptions::new(here.local_addr()?));
//!
//! let (mut ours, mut theirs) = (ToyGame::new(1), ToyGame::new(2));
//! std::thread::scope(|threads| {
//!     threads.spawn(|| assert_eq!(play(guest, &mut theirs, there), Ending::Finished));
//!     assert_eq!(play(host, &mut ours, here), Ending::Finished);
//! });
//! assert_eq!(ours.state(), theirs.state());
//! assert_eq!(ours.recording[0].1.iter().flatten().count(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To read the algorithm, start with `pacing/classic.rs`. `docs/protocol.md` has the wire format.

// Each group uses only those above it. First, plain values.
mod address;
mod error;
mod event;
mod file_info;
mod game;
mod ids;
mod key;
mod listing;
mod offer;
mod omitted;
mod options;
mod rate_limit;
mod rules;
mod signature;
mod stats;
mod text;
mod time;

// Bytes.
mod wire;

// The edge of the protocol.
mod discovery;
mod invitation;
mod io;
pub mod trace;
#[doc(hidden)]
pub mod transport;

// Parts with one job, which know nothing of the rest of a match.
mod announcer;
mod backfill;
mod command_log;
mod feeder;
mod handshake;
mod history;
mod link;
mod membership;
mod seating;
mod snapshot;
mod stopwatch;
mod tic_runner;
mod transfer;

// What is done in a match.
mod absence;
mod chat;
mod desync;
mod forwarding;
mod late_join;
mod lobby;
mod match_state;
mod pacing;
mod partition;

// The wiring.
mod peer;
mod player;
pub mod sim;
mod sync_test;
#[cfg(any(unix, windows))]
pub mod udp;

pub use discovery::{Browser, Found};
pub use error::{JoinError, OptionsError};
pub use event::{
    Departure, Desync, Ending, Event, LobbyEntry, LobbyView, PlayerInfo, Presence, StateSwap,
};
pub use file_info::{FileInfo, FileRole, Sha1};
pub use game::{Command, Commands, Game, MAX_COMMAND_BYTES, Request, Step};
pub use ids::{MAX_SEATS, PlayerId, Seat, Seats, Tic};
pub use io::Datagram;
pub use listing::Listing;
pub use offer::Offer;
pub use options::{HostOptions, JoinOptions, Profile, SavedSeat};
pub use peer::Peer;
pub use rules::{ClassicRules, RollbackRules, Rules, SyncMode};
pub use stats::Stats;
pub use sync_test::{SyncError, SyncFault, SyncTest};
pub use text::MAX_CHAT_BYTES;
pub use time::Time;
pub use wire::{MAX_DATAGRAM_BYTES, PROTOCOL_VERSION, checksum};
#[doc(hidden)]
pub use {
    invitation::{BadInvitation, Invitation},
    text::clean as clean_text,
    text::distinct_name,
    wire::any::decode_any,
    wire::roster::translate as translate_address,
};
