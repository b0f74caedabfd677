//! A file's identity, and its conversions to and from the forms in recordings and in offers.

use std::fmt;

use ticlock_demos::{FileNote, FileRole};
use ticlock_net::{FileInfo, Sha1};
use ticlock_wad_tools::Sha1Digest;

/// One of a game's files, as far as it is known. It displays as its name and hash.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileId {
    pub(crate) role: FileRole,
    pub(crate) name: String,
    /// Other programs' demos give none.
    pub(crate) sha1: Option<Sha1Digest>,
    /// Recordings give none.
    pub(crate) size: Option<u64>,
}

impl FileId {
    /// As a recording notes it.
    pub(crate) fn to_note(&self) -> FileNote {
        FileNote { role: self.role, name: self.name.clone(), sha1: self.sha1 }
    }

    /// As an offer lists it, which takes its size and hash.
    pub(crate) fn to_info(&self) -> Option<FileInfo> {
        let role = match self.role {
            FileRole::Iwad => ticlock_net::FileRole::Base,
            FileRole::Pwad => ticlock_net::FileRole::AddOn,
            FileRole::Patch => ticlock_net::FileRole::Patch,
        };
        Some(FileInfo::new(&self.name, role, self.size?, Sha1(self.sha1?.0)))
    }
}

impl From<&FileNote> for FileId {
    fn from(note: &FileNote) -> Self {
        Self { role: note.role, name: note.name.clone(), sha1: note.sha1, size: None }
    }
}

impl From<&FileInfo> for FileId {
    fn from(file: &FileInfo) -> Self {
        let role = match file.role {
            ticlock_net::FileRole::Base => FileRole::Iwad,
            ticlock_net::FileRole::Patch => FileRole::Patch,
            _ => FileRole::Pwad,
        };
        let (sha1, size) = (Some(Sha1Digest(file.sha1.0)), Some(file.size));
        Self { role, name: file.name.clone(), sha1, size }
    }
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_note().fmt(f)
    }
}
