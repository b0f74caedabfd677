//! The room: the people, who outlive the matches that they play.
//!
//! One member, the *coordinator*, keeps the [`RoomState`] and sends it to the rest. It is the host at
//! first, and whoever has been there longest after that. It has no say in any game: a match is still
//! a mesh of peers. The state names the match to be in, and when that changes each member drops its
//! peer and joins the next on the same socket.
//!
//! | File | Job |
//! |---|---|
//! | `state.rs`, `command.rs`, `standings.rs` | What the room knows, and what can be asked of it |
//! | `coordinator/` | Its rules: leading, voting, the queue, and what is played next |
//! | `link/`, `channel.rs`, `wire.rs` | Reaching the coordinator, and replacing one that has gone |
//! | `member/` | Following the room from match to match, and hosting some |
//! | `view.rs` | The room as one member shows it |

mod channel;
pub mod command;
pub mod coordinator;
pub mod link;
pub mod member;
pub mod standings;
pub mod state;
pub mod view;
pub mod wire;
