//! Between a game and the way that an offer describes it.

use std::fmt;

use anyhow::Result;
use ticlock_demos::{FileNote, FileRole};
use ticlock_net::{FileInfo, Listing, Sha1};
use ticlock_sim::Settings;
use ticlock_wad_tools::Sha1Digest;

use crate::files::{GameFiles, Wanted};

const ROLES: [(FileRole, ticlock_net::FileRole); 3] = [
    (FileRole::Iwad, ticlock_net::FileRole::Base),
    (FileRole::Pwad, ticlock_net::FileRole::AddOn),
    (FileRole::Patch, ticlock_net::FileRole::Patch),
];

/// A match's map and mode, which travel as the one line that the netcode lists a match by.
pub struct Summary {
    pub map: String,
    pub mode: String,
}

impl Summary {
    pub fn of(settings: &Settings) -> Self {
        Self { map: settings.map.to_string(), mode: settings.mode.to_string() }
    }

    pub fn heard_in(listing: &Listing) -> Self {
        let (map, mode) = listing.summary.split_once(' ').unwrap_or((&listing.summary, ""));
        Self { map: map.to_owned(), mode: mode.to_owned() }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.map, self.mode)
    }
}

pub fn listed(files: &GameFiles) -> Result<Vec<FileInfo>> {
    let list = |Wanted { note, size }| {
        let (_, role) = ROLES.into_iter().find(|(ours, _)| *ours == note.role)?;
        Some(FileInfo::new(&note.name, role, size?, Sha1(note.sha1?.0)))
    };
    Ok(files.describe()?.into_iter().filter_map(list).collect())
}

pub fn wanted(file: &FileInfo) -> Wanted {
    let role = ROLES
        .into_iter()
        .find(|(_, theirs)| *theirs == file.role)
        .map_or(FileRole::Pwad, |(ours, _)| ours);
    let note = FileNote { role, name: file.name.clone(), sha1: Some(Sha1Digest(file.sha1.0)) };
    Wanted { note, size: Some(file.size) }
}
