//! The files that a match is played with.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha1::Digest;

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
