//! What the host decides, and every guest learns before it takes a seat.

use std::net::SocketAddr;

use serde::{Deserialize, Serialize};

use crate::error::check_range;
use crate::key::Key;
use crate::{FileInfo, OptionsError, PlayerId, Rules, text};

/// The description of a match.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Offer {
    /// How the match is paced and when it ends.
    pub rules: Rules,
    /// The game's own settings, which this crate does not read.
    pub settings: Vec<u8>,
    /// The files that every peer must have, in loading order.
    pub files: Vec<FileInfo>,
    /// One line for match browsers. If it is empty, they are given the map and the mode.
    pub summary: String,
    /// Where the match is played, for match browsers.
    pub map: String,
    /// What is played there, for match browsers.
    pub mode: String,
    /// Tells this match from any other at the same address, and is no secret.
    pub(crate) id: Key,
    /// A member with no seat who feeds the spectators, and is not held back as they are.
    pub(crate) server: Option<(PlayerId, SocketAddr)>,
}

impl Offer {
    /// The most files that a match can name.
    pub const MAX_FILES: usize = 48;
    /// The most bytes of settings. A saved game fits.
    pub const MAX_SETTINGS_BYTES: usize = 8 << 20;
    pub(crate) const MAX_BYTES: usize = Self::MAX_SETTINGS_BYTES + (64 << 10);
    pub(crate) const MAX_SUMMARY_BYTES: usize = 100;
    pub(crate) const MAX_LABEL_BYTES: usize = 24;

    /// An offer that tells match browsers nothing.
    pub fn new(rules: Rules, settings: Vec<u8>, files: Vec<FileInfo>) -> Offer {
        Offer { rules, settings, files, ..Offer::default() }
    }

    /// Names the room's server. Only a private address is of any use.
    #[doc(hidden)]
    pub fn set_server(&mut self, player: PlayerId, address: SocketAddr) {
        self.server = Some((player, address));
    }

    pub(crate) fn is_served_by(&self, player: PlayerId) -> bool {
        self.server.is_some_and(|(server, _)| server == player)
    }

    pub(crate) fn is_served_at(&self, address: SocketAddr) -> bool {
        self.server.is_some_and(|(_, server)| server == address)
    }

    /// The match in a line: its summary, or else its map and mode.
    #[doc(hidden)]
    pub fn title(&self) -> String {
        match self.summary.as_str() {
            "" => format!("{} {}", self.map, self.mode).trim().to_owned(),
            summary => summary.to_owned(),
        }
    }

    /// Both sides run this: the host on its options, a guest on what arrived.
    pub(crate) fn validate(&mut self) -> Result<(), OptionsError> {
        check_range("the number of files", self.files.len(), 0, Self::MAX_FILES)?;
        check_range("the size of the settings", self.settings.len(), 0, Self::MAX_SETTINGS_BYTES)?;
        self.summary = text::clean(&self.summary, Self::MAX_SUMMARY_BYTES);
        self.map = text::clean(&self.map, Self::MAX_LABEL_BYTES);
        self.mode = text::clean(&self.mode, Self::MAX_LABEL_BYTES);
        self.files.iter_mut().for_each(|file| file.name = bare_name(&file.name));
        self.rules.validate()
    }
}

/// A name that cannot reach outside the folder that it is joined to.
fn bare_name(path: &str) -> String {
    let name = text::clean(path.rsplit(['/', '\\', ':']).next().unwrap_or(path), 255);
    if name.chars().all(|c| c == '.' || c == ' ') { "file".to_owned() } else { name }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn file_names_cannot_leave_a_folder() {
        let names = ["../../a.wad", "C:a.wad", "x\\a.wad", "..", "x/", ".\0."].map(bare_name);
        assert_eq!(names, ["a.wad", "a.wad", "a.wad", "file", "file", "file"]);
    }
}
