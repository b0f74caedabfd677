//! What the server decided and why, for whoever tells the story. Clients go by their node's number.

use serde::{Deserialize, Serialize};
use ticlock_fixed::Vec2;

/// A place on the map, or a step across it, in whole map units.
pub type Point = [i32; 2];

pub(crate) fn point(position: Vec2) -> Point {
    [position.x.round(), position.y.round()]
}

/// A bullet or a shell, as the server judged it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shot {
    /// Who fired.
    pub client: usize,
    /// The server's tic.
    pub tic: u32,
    /// How many tics old the shooter's picture of the others was, up to the longest rewind.
    pub behind: u32,
    /// Whether the targets were put back that far.
    pub is_rewound: bool,
    /// What it hurt.
    pub hit: Option<Hit>,
}

/// The victim of a [`Shot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hit {
    /// Who, if it is a player.
    pub client: Option<usize>,
    /// Where it stood for the shot.
    pub judged_at: Point,
    /// Where it really is.
    pub now_at: Point,
    /// How far apart those are.
    pub moved: u32,
    /// The shooter could see the first place, and cannot see the second.
    pub is_covered: bool,
}

/// Dead reckoning gave up a player's course for a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CourseChange {
    /// Who is to be told.
    pub client: usize,
    /// Whose course it is.
    pub rival: usize,
    /// Why the old one will not do.
    pub cause: Cause,
    /// How many tics it lasted.
    pub held: u32,
    /// Where it leads by now.
    pub guessed_at: Point,
    /// Where the player is.
    pub now_at: Point,
    /// How far out it is, rounded up.
    pub error: u32,
    /// Its step in each tic.
    pub old_step: Point,
    /// The new one's.
    pub new_step: Point,
}

/// Why a course was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// It is further out than the threshold allows.
    Strayed,
    /// The player has turned far enough to show.
    Turned,
    /// The player is at rest, or looks different in some other way.
    Changed,
}

/// What a client's budget had no room for when a snapshot was due.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Omission {
    /// Whose budget it is.
    pub client: usize,
    /// How many bytes it had saved up.
    pub room: u32,
    /// How many records went. With none, no snapshot did.
    pub sent: u32,
    /// How many must wait.
    pub waiting: u32,
    /// The most urgent few of those, each with its distance from the player if it is a thing.
    pub first_waiting: Vec<(String, Option<u32>)>,
}
