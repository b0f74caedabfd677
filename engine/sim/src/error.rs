use ticlock_wad_tools::{MapName, WadError};

use crate::Seat;
use crate::tables::FrameId;

/// Why a game cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum GameError {
    #[error(transparent)]
    Wad(#[from] WadError),

    #[deprecated = "the thing is left out, and a `Survey` warns of it"]
    #[error("{map} has a thing of type {kind}, which Doom does not know; {OTHER_PORT}")]
    UnknownThing { map: MapName, kind: i16 },

    #[deprecated = "the sector does nothing, and a `Survey` warns of it"]
    #[error("{map} has a sector of type {special}, which Doom does not know; {OTHER_PORT}")]
    UnknownSector { map: MapName, special: u16 },

    #[error("{map} has no start for player {seat}; choose another map, or play a deathmatch")]
    MissingStart { map: MapName, seat: Seat },

    #[error("{map} has no starts of any kind; choose another map")]
    NoStarts { map: MapName },

    #[error("frame {} starts an animation that never lets time pass; fix the patch", *.0 as usize)]
    EndlessFrames(FrameId),

    #[error("{map} has grown past the limit of {limit} things")]
    TooManyThings { map: MapName, limit: usize },

    #[error("a game needs at least one player")]
    NoPlayers,

    #[error("player {seat} is in a game that is set up for four; its settings are damaged")]
    NoSuchSeat { seat: Seat },

    #[error("the snapshot is damaged, or was made with other files or by another release")]
    BadSnapshot,

    #[error("{problem}")]
    UnsuitablePatch { problem: String },
}

pub(crate) const OTHER_PORT: &str = "it needs a missing patch, or was made for another engine";
