//! What a running peer shares with whoever shows it.

use std::sync::Arc;

use ticlock_files::GameFiles;
use ticlock_net::{LobbyView, PlayerInfo, Presence, Stats, Time};
use ticlock_sim::{Seat, State};

use crate::reach::InvitationView;
use crate::room::view::RoomView;

/// The latest of everything. It is kept up only for [`Audience::Window`](crate::Audience::Window).
#[derive(Default)]
#[non_exhaustive]
pub struct Feed {
    /// How far the match has got.
    pub status: Status,
    /// Counts up when the room goes over to another match. All else then starts afresh.
    pub match_number: u32,
    /// Who is in the room. Chocolate Doom has none.
    pub room: Option<Arc<RoomView>>,
    /// How to let friends in, if the room is private.
    pub invitation: Option<InvitationView>,
    /// Whether this peer is the one to start the match.
    pub leads: bool,
    /// The match's files, once they are loaded.
    pub files: Option<GameFiles>,
    /// A line that describes the match.
    pub summary: String,
    /// The way of keeping in step, in a word.
    pub sync: &'static str,
    /// Whether turns must be rounded to what a vanilla demo can hold.
    pub coarse_turning: bool,
    /// The automap of the save that the match goes on from.
    pub seen_lines: Option<ticlock_demos::SeenLines>,
    /// The state to draw, and when its tic was first reached.
    pub shown: Option<(State, Time)>,
    /// How many times `shown` has changed.
    pub revision: u64,
    /// See `NetGame::turn_in_flight`.
    pub turn_in_flight: i16,
    /// This peer's seat. It can come a few tics before `shown` has a body in it.
    pub seat: Option<Seat>,
    /// How this peer takes part, if its protocol says.
    pub presence: Option<Presence>,
    /// Everybody who is in the game now.
    pub players: Vec<PlayerInfo>,
    /// The counts so far.
    pub stats: Stats,
    /// The game's sounds and messages, for the reader to take.
    pub game_events: Vec<ticlock_sim::Event>,
}

impl Feed {
    pub(crate) fn show(&mut self, state: &State, now: Time) {
        match &mut self.shown {
            Some((shown, _)) if shown == state => return,
            Some((shown, reached_at)) => {
                if shown.tic != state.tic {
                    *reached_at = now;
                }
                shown.clone_from(state);
            }
            None => self.shown = Some((state.clone(), now)),
        }
        self.revision += 1;
    }
}

/// How far a peer has got toward playing.
#[derive(Clone, Debug, Default)]
pub enum Status {
    /// It is calling the host.
    #[default]
    Connecting,
    /// The host is sending a file.
    Fetching {
        /// The file's.
        name: String,
        /// Bytes so far.
        received: u64,
        /// Bytes in all.
        total: u64,
    },
    /// It waits for the start.
    Lobby(LobbyView),
    /// The match is under way.
    Playing,
    /// It cannot be in this match, for this reason, and waits in the room for the next.
    SittingOut(String),
}

/// Adds to a list that a reader empties, unless the reader has stopped doing so.
pub(crate) fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    const LIMIT: usize = 1024;
    list.extend(items);
    list.drain(..list.len().saturating_sub(LIMIT));
}
