//! What a peer's thread shares with the window.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use ticlock_net::{LobbyView, PlayerInfo, Stats};
use ticlock_sim::{Event, Seat, State};

use crate::files::GameFiles;

/// The latest of everything. The window copies what it needs each frame.
#[derive(Default)]
pub struct Feed {
    pub stage: Stage,
    /// The match's files, once they are loaded.
    pub files: Option<GameFiles>,
    /// A line that describes the match.
    pub summary: String,
    /// The way of keeping in step, in a word.
    pub sync: &'static str,
    pub coarse_turning: bool,
    /// The state to draw, and when its tic was first reached.
    pub shown: Option<(State, Instant)>,
    /// How many times `shown` has changed.
    pub revision: u64,
    /// See `NetGame::turn_in_flight`.
    pub turn_in_flight: i16,
    pub seat: Option<Seat>,
    pub players: Vec<PlayerInfo>,
    pub stats: Stats,
    /// The window takes these two.
    pub events: Vec<Event>,
    pub notices: Vec<Notice>,
}

impl Feed {
    pub fn show(&mut self, state: &State) {
        match &mut self.shown {
            Some((shown, _)) if shown == state => return,
            Some((shown, reached_at)) => {
                if shown.tic != state.tic {
                    *reached_at = Instant::now();
                }
                shown.clone_from(state);
            }
            None => self.shown = Some((state.clone(), Instant::now())),
        }
        self.revision += 1;
    }
}

#[derive(Clone, Default)]
pub struct SharedFeed(Arc<Mutex<Feed>>);

impl SharedFeed {
    pub fn lock(&self) -> MutexGuard<'_, Feed> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[derive(Clone, Default)]
pub enum Stage {
    #[default]
    Connecting,
    Fetching {
        name: String,
        received: u64,
        total: u64,
    },
    Lobby(LobbyView),
    Playing,
}

pub enum Notice {
    News(String),
    Chat { seat: Seat, name: String, text: String },
}

/// Adds to a list that the window empties, unless the window has stopped doing so.
pub fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) {
    const LIMIT: usize = 1024;
    list.extend(items);
    list.drain(..list.len().saturating_sub(LIMIT));
}
