//! Finding the files that a recording names.

use std::path::Path;

use anyhow::{Result, bail};
use ticlock_demos::{FileRole, Recording};
use ticlock_wad_tools::archive;

use crate::autoload::Autoload;
use crate::disk::has_extension;
use crate::extensions;
use crate::folders::Folders;
use crate::held_file::HeldFile;
use crate::identity::FileId;
use crate::source::Source;
use crate::warning::Warning;

/// `given`, and for each kind of file that is not among those, what the recording at `path` names.
pub fn complete(
    mut given: Vec<Source>,
    recording: &Recording,
    path: &Path,
    folders: &Folders,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Source>> {
    let named = Vec::from_iter(recording.files.iter().map(FileId::from));
    let roles = Vec::from_iter(given.iter().map(Source::role));
    let autoloaded = autoloaded_among(&named, &given, folders);
    let mut zipped = Zipped::at(path)?;
    let is_wanted = |file: &&FileId| {
        !roles.contains(&file.role) && !autoloaded.iter().any(|it| it.is_copy_of(file))
    };
    for file in named.iter().filter(is_wanted) {
        // Woof lists its own PK3, which only it can read.
        let found = match zipped.take(file)? {
            None if !has_extension(Path::new(&file.name), &["pk3"]) => Source::find(file, folders)?,
            found => found,
        };
        let remedy =
            format!("put it beside the recording, or name it with {}", flag_for(file.role));
        match found {
            Some(source) => given.push(source.listed_as(file)),
            // Woof and Crispy Doom also list what they autoload, which play seldom depends on.
            None if file.sha1.is_none() && file.role != FileRole::Iwad => {
                warnings.push(Warning::Other(format!(
                    "the recording names {file}, which was not found, so it may desync; {remedy}"
                )))
            }
            None => bail!(
                "the recording needs {}, which was not found; {remedy}. It is in none of:{}",
                file.name,
                folders.search.listing()
            ),
        }
    }
    if named.is_empty() && roles.iter().all(|&role| role == FileRole::Iwad) {
        given.extend(zipped.take_add_ons(warnings)?);
    }
    given.splice(0..0, autoloaded);
    Ok(given)
}

/// The WADs and patches in the recording's own zip, if it is in one.
struct Zipped(Vec<HeldFile>);

impl Zipped {
    fn at(path: &Path) -> Result<Self> {
        let members = archive::is_zip(path).then(|| archive::unpack(path, &extensions::GAME_FILES));
        Ok(Self(members.transpose()?.into_iter().flatten().map(HeldFile::from).collect()))
    }

    fn take(&mut self, file: &FileId) -> Result<Option<Source>> {
        let place = self.0.iter().position(|member| member.matches(file));
        place.map(|place| self.0.remove(place).open(file.role)).transpose()
    }

    /// All of them, for a recording that names no files.
    fn take_add_ons(self, warnings: &mut Vec<Warning>) -> Result<Vec<Source>> {
        let open = |member: HeldFile| {
            let name = &member.name;
            warnings.push(Warning::Other(format!(
                "the recording names no files, so it is played with {name} from its zip"
            )));
            let is_patch = has_extension(Path::new(name), &extensions::PATCHES);
            member.open(if is_patch { FileRole::Patch } else { FileRole::Pwad })
        };
        self.0.into_iter().map(open).collect()
    }
}

/// The files that a saved game had from the autoload folder, which come first among their kind.
/// It names them, so they are loaded even if the folder is not in use.
fn autoloaded_among(files: &[FileId], given: &[Source], folders: &Folders) -> Vec<Source> {
    let of_role = |role| files.iter().filter(move |file| file.role == role);
    let Some(iwad) = of_role(FileRole::Iwad).next().filter(|_| files.len() > 1) else {
        return Vec::new();
    };
    let mut at_hand = Autoload::read(folders, &iwad.name, &mut Vec::new()).affecting_play;
    let mut found = Vec::new();
    for role in [FileRole::Pwad, FileRole::Patch] {
        found.extend(of_role(role).map_while(|file| {
            let is_given = given.iter().any(|source| source.is_copy_of(file));
            let place = at_hand.iter().position(|source| source.is_copy_of(file));
            Some(at_hand.remove(place.filter(|_| !is_given)?))
        }));
    }
    found
}

fn flag_for(role: FileRole) -> &'static str {
    match role {
        FileRole::Iwad => "--iwad",
        FileRole::Pwad => "--file",
        FileRole::Patch => "--deh",
    }
}
