//! Between a game's files and the way that an offer lists them.

use anyhow::Result;
use ticlock_demos::{FileNote, FileRole};
use ticlock_net::{FileInfo, Offer, Sha1};
use ticlock_wad_tools::Sha1Digest;

use super::Hosting;
use crate::files::Wanted;

const ROLES: [(FileRole, ticlock_net::FileRole); 3] = [
    (FileRole::Iwad, ticlock_net::FileRole::Base),
    (FileRole::Pwad, ticlock_net::FileRole::AddOn),
    (FileRole::Patch, ticlock_net::FileRole::Patch),
];

pub fn describe(hosting: &Hosting) -> Result<Offer> {
    let files = hosting.files.describe()?.into_iter().filter_map(|Wanted { note, size }| {
        let (_, role) = ROLES.into_iter().find(|(ours, _)| *ours == note.role)?;
        Some(FileInfo::new(&note.name, role, size?, Sha1(note.sha1?.0)))
    });
    let mut offer = Offer::new(hosting.rules, hosting.setup.to_bytes(), files.collect());
    offer.summary = hosting.setup.summary();
    Ok(offer)
}

pub fn wanted(file: &FileInfo) -> Wanted {
    let role = ROLES
        .into_iter()
        .find(|(_, theirs)| *theirs == file.role)
        .map_or(FileRole::Pwad, |(ours, _)| ours);
    let note = FileNote { role, name: file.name.clone(), sha1: Some(Sha1Digest(file.sha1.0)) };
    Wanted { note, size: Some(file.size) }
}
