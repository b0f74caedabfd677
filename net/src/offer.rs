//! What the host decides, and every guest learns before it takes a seat.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use sha1::Digest;

use crate::error::check_range;
use crate::{MAX_SEATS, OptionsError, Tic, text};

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
    /// One line for match browsers, such as the map and the mode.
    pub summary: String,
}

impl Offer {
    /// The most files that a match can name.
    pub const MAX_FILES: usize = 48;
    /// The most bytes of settings. A saved game fits.
    pub const MAX_SETTINGS_BYTES: usize = 8 << 20;
    pub(crate) const MAX_BYTES: usize = Self::MAX_SETTINGS_BYTES + (64 << 10);
    pub(crate) const MAX_SUMMARY_BYTES: usize = 100;

    /// An offer with no summary.
    pub fn new(rules: Rules, settings: Vec<u8>, files: Vec<FileInfo>) -> Offer {
        Offer { rules, settings, files, summary: String::new() }
    }

    /// Both sides run this: the host on its options, a guest on what arrived.
    pub(crate) fn validate(&mut self) -> Result<(), OptionsError> {
        check_range("the number of files", self.files.len(), 0, Self::MAX_FILES)?;
        check_range("the size of the settings", self.settings.len(), 0, Self::MAX_SETTINGS_BYTES)?;
        self.summary = text::clean(&self.summary, Self::MAX_SUMMARY_BYTES);
        self.files.iter_mut().for_each(|file| file.name = bare_name(&file.name));
        self.rules.validate()
    }
}

/// A name that cannot reach outside the folder that it is joined to.
fn bare_name(path: &str) -> String {
    let name = text::clean(path.rsplit(['/', '\\', ':']).next().unwrap_or(path), 255);
    if name.chars().all(|c| c == '.' || c == ' ') { "file".to_owned() } else { name }
}

/// The rules that all peers share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Rules {
    /// How the match is paced.
    pub sync: SyncMode,
    /// Tics per second; 35 by default.
    pub tic_rate: u16,
    /// The match ends for all after this many tics.
    pub tic_limit: Option<u32>,
    /// How many seats the game has; [`MAX_SEATS`] by default.
    pub capacity: u8,
    /// Whether players may take a seat after the start, which lets dropped ones back in too. Off by
    /// default. Spectators may always come.
    pub late_join: bool,
    /// A peer that nobody hears for this long is dropped; 1.5 s by default.
    pub timeout: Duration,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            sync: SyncMode::default(),
            tic_rate: 35,
            tic_limit: None,
            capacity: MAX_SEATS as u8,
            late_join: false,
            timeout: Duration::from_millis(1500),
        }
    }
}

impl Rules {
    /// How long a tic lasts.
    pub fn tic_duration(&self) -> Duration {
        Duration::from_secs(1) / self.tic_rate.max(1).into()
    }

    pub(crate) fn end(&self) -> Tic {
        Tic(self.tic_limit.unwrap_or(u32::MAX))
    }

    /// Seats change hands only on multiples of this.
    pub(crate) fn tics_per_command(&self) -> u32 {
        match self.sync {
            SyncMode::Classic(classic) => classic.ticdup.into(),
            SyncMode::Lockstep | SyncMode::Rollback(_) => 1,
        }
    }

    fn validate(&self) -> Result<(), OptionsError> {
        check_range("the tic rate", self.tic_rate.into(), 1, 120)?;
        check_range("the number of seats", self.capacity.into(), 1, MAX_SEATS)?;
        let timeout_ms = usize::try_from(self.timeout.as_millis()).unwrap_or(usize::MAX);
        check_range("the timeout in milliseconds", timeout_ms, 500, 600_000)?;
        match self.sync {
            SyncMode::Classic(classic) => {
                check_range("ticdup", classic.ticdup.into(), 1, 9)?;
                check_range("backup tics", classic.backup_tics.into(), 4, 32)?;
                let most = usize::from(classic.backup_tics) / 2;
                check_range("extratics", classic.extratics.into(), 0, most)
            }
            SyncMode::Lockstep => Ok(()),
            SyncMode::Rollback(rollback) => {
                check_range("the prediction window", rollback.prediction_window.into(), 1, 32)
            }
        }
    }
}

/// A way to pace a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SyncMode {
    /// Doom's own algorithm.
    Classic(ClassicRules),
    /// Waits behind an input delay that follows the link, and repeats unacknowledged commands.
    #[default]
    Lockstep,
    /// Like lockstep, but predicts instead of waiting. The game must implement
    /// [`Game::roll_back`](crate::Game::roll_back) and [`Game::predict`](crate::Game::predict).
    Rollback(RollbackRules),
}

/// The knobs of [`SyncMode::Rollback`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RollbackRules {
    /// The most tics that may be shown unconfirmed, from 1 to 32; 12 by default.
    pub prediction_window: u8,
}

impl Default for RollbackRules {
    fn default() -> RollbackRules {
        RollbackRules { prediction_window: 12 }
    }
}

/// The knobs of [`SyncMode::Classic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ClassicRules {
    /// Each command drives this many tics, from 1 to 9.
    pub ticdup: u8,
    /// Each packet repeats this many old commands, up to half the backup tics.
    pub extratics: u8,
    /// Doom's `BACKUPTICS`, 12. One less than half of it may be outstanding, so 4 is stop-and-wait.
    pub backup_tics: u8,
}

impl Default for ClassicRules {
    fn default() -> ClassicRules {
        ClassicRules { ticdup: 1, extratics: 0, backup_tics: 12 }
    }
}

/// A file that the match needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct FileInfo {
    /// Its name. Any folders are removed before a guest sees it.
    pub name: String,
    /// Its length in bytes.
    pub size: u64,
    /// The hash of its content.
    pub sha1: Sha1,
    /// What it is for.
    pub role: FileRole,
}

impl FileInfo {
    /// No larger file is fetched from another peer.
    pub const MAX_FETCH_BYTES: u64 = 256 << 20;

    /// Whether a guest that lacks it may ask the host for it.
    pub fn may_be_fetched(&self) -> bool {
        self.role != FileRole::Base && self.size <= Self::MAX_FETCH_BYTES
    }

    /// Describes a file whose size and hash are known.
    pub fn new(name: &str, role: FileRole, size: u64, sha1: Sha1) -> FileInfo {
        FileInfo { name: name.to_owned(), size, sha1, role }
    }

    /// Describes a file with this content.
    pub fn of(name: &str, role: FileRole, content: &[u8]) -> FileInfo {
        FileInfo::new(name, role, content.len() as u64, Sha1::of(content))
    }
}

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FileRole {
    /// The game's own data, such as an IWAD. It is never sent to anybody.
    Base,
    /// Extra data, such as a PWAD.
    AddOn,
    /// A change to the rules, such as a DeHackEd patch.
    Patch,
}

/// A SHA-1 hash, shown in hexadecimal.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sha1(pub [u8; 20]);

impl Sha1 {
    /// Hashes `content`.
    pub fn of(content: &[u8]) -> Sha1 {
        Sha1(sha1::Sha1::digest(content).into())
    }
}

impl fmt::Display for Sha1 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for Sha1 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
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
