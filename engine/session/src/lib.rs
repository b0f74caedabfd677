//! Taking part in a match, by ticlock's own protocol or by Chocolate Doom's.
//!
//! A [`Plan`] says how: as a host or a guest, under what name, and with which pilot. [`Match`]
//! carries it out. It takes [`Order`]s, and gives [`Event`]s, a [`Feed`] of the newest state and at
//! last an [`Outcome`]. By ticlock's own protocol, the people in a match form a room, which outlives
//! it: [`Command`]s change what is played, and a [`RoomView`] shows who is there. A [`Search`] finds
//! matches, and a [`SoloGame`] is a game with no peers.
//!
//! Nothing here owns a socket, a thread or a clock. Each peer, bot and search is an [`Endpoint`],
//! which takes datagrams and the time from whatever [`Network`] runs it: UDP in the program, and a
//! simulated one in tests.
//!
//! This crate serves the `ticlock` program, and its API may change with any release.

mod bots;
mod discovery;
mod event;
mod feed;
mod handle;
mod hosting;
mod local_game;
mod matches;
mod network;
mod observer;
mod outcome;
mod plan;
mod private;
mod protocol;
mod reach;
mod recording;
mod results;
mod room;
mod session;
mod solo;
mod tally;

pub use discovery::{Destination, FoundMatches, Probe, Search, has_link, invitation_in};
pub use event::Event;
pub use feed::{Feed, Status};
pub use hosting::Hosting;
pub use matches::Match;
pub use network::{
    Bind, DEFAULT_PORT, Endpoint, GUEST_PORTS, Interface, Network, Task, own_address,
};
pub use observer::Observer;
pub use outcome::Outcome;
pub use plan::{Audience, ChocolatePlan, GuestFiles, Plan, Role};
pub use reach::{
    Diagnosis, Enquiry, InvitationView, Lookup, MappingProtocol, OwnAddresses, Reporter,
    RouterAnswer, Watch, is_public, is_unicast,
};
pub use recording::{RecordOptions, RecordPlan};
pub use results::Results;
pub use room::command::{Command, LeaderCommand, rotation};
pub use room::standings::{MapResult, PlayerResult, RoomStanding};
pub use room::state::{Leadership, Style};
pub use room::view::{Doing, Person, RoomView, VoteView};
pub use session::Order;
pub use solo::SoloGame;
#[doc(hidden)]
pub use {
    reach::StunClient,
    room::link::sandbox::{decode_room_message, play_room, room_messages},
};
