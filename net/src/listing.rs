//! A match as a browser sees it.

use serde::{Deserialize, Serialize};

use crate::key::Key;
use crate::{Offer, text};

/// What a match says of itself to anybody who asks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// The host's name or, once play has begun, that of the player in the lowest seat. A match with
    /// a password gives "Private".
    pub host: String,
    /// [`Offer::title`].
    pub summary: String,
    /// [`Offer::map`], or the one that play has reached.
    pub map: String,
    /// [`Offer::mode`].
    pub mode: String,
    /// The names of the first eight files, each cut to 32 bytes.
    pub files: Vec<String>,
    /// Seats taken.
    pub players: u8,
    /// Seats in all. Equal to `players` when no more can join.
    pub seats: u8,
    /// Whether play has begun.
    pub started: bool,
    /// Whether it needs a password.
    pub locked: bool,
    /// The same from every player of a match.
    pub(crate) id: Key,
}

impl Listing {
    /// Bounds every field, so that a listing is shorter than a query and safe to print.
    pub(crate) fn cleaned(mut self) -> Listing {
        self.host = text::clean_name(&self.host);
        self.summary = text::clean(&self.summary, Offer::MAX_SUMMARY_BYTES);
        self.map = text::clean(&self.map, Offer::MAX_LABEL_BYTES);
        self.mode = text::clean(&self.mode, Offer::MAX_LABEL_BYTES);
        self.files = self.files.iter().take(8).map(|name| text::clean(name, 32)).collect();
        self
    }
}
