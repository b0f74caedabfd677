//! A file in memory, such as one from a zip.

use std::sync::OnceLock;

use anyhow::Result;
use ticlock_demos::FileRole;
use ticlock_net::Sha1;
use ticlock_wad_tools::archive;

use crate::identity::FileId;
use crate::source::Source;

#[derive(Clone)]
pub struct HeldFile {
    pub name: String,
    bytes: Vec<u8>,
    /// Each file that a recording names is compared with every one that is held.
    sha1: OnceLock<Sha1>,
}

impl HeldFile {
    pub fn new(name: String, bytes: Vec<u8>) -> Self {
        Self { name, bytes, sha1: OnceLock::new() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether it has the hash of `wanted` or, if that is not known, its name.
    pub fn matches(&self, wanted: &FileId) -> bool {
        match wanted.sha1 {
            Some(sha1) => self.sha1.get_or_init(|| Sha1::of(&self.bytes)).0 == sha1.0,
            None => [wanted.name.clone(), format!("{}.wad", wanted.name)]
                .iter()
                .any(|name| self.name.eq_ignore_ascii_case(name)),
        }
    }

    pub fn open(self, role: FileRole) -> Result<Source> {
        Source::from_bytes(role, &self.name, self.bytes)
    }
}

impl From<archive::Member> for HeldFile {
    fn from(member: archive::Member) -> Self {
        Self::new(member.name, member.bytes)
    }
}
