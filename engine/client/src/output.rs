//! What a client has to tell besides its picture.

use ticlock_session::{Event, Outcome};

/// Something for a terminal or a script.
#[derive(Debug)]
pub enum Output {
    /// A line of progress, or a warning.
    Note(String),
    /// News of a match or a recording.
    Event(Event),
    /// A match is over, or was left.
    MatchEnded(Box<Outcome>),
    /// A game alone is over, or was left.
    SoloEnded {
        /// How many were played in all.
        tics: u32,
        /// The last state's.
        checksum: u32,
    },
}
