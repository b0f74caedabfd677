//! One file of a game: opened by the name that the user gave, or found by its name and hash.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ticlock_demos::FileRole;
use ticlock_sim::{PatchError, Patches};
use ticlock_wad_tools::{
    Lump, MapName, Name, SearchPath, Sha1Digest, Wad, WadError, WadKind, WadWriter, archive,
    builtin,
};

use crate::choice::{FileChoice, Purpose};
use crate::disk::has_extension;
use crate::extensions;
use crate::folders::Folders;
use crate::identity::FileId;
use crate::warning::Warning;

pub const BUILTIN: &str = "builtin";
/// It is a whole game, though its header says that it is an add-on.
pub const CHEX_IWAD: &str = "chex.wad";
/// It has only deathmatch maps.
pub const FREEDM_IWAD: &str = "freedm.wad";
const CHEX_PATCH: &str = "chex.deh";
/// These are not WADs, and were never meant as lumps either.
const NOT_LUMPS: [&str; 6] = ["wad", "pk3", "pk7", "7z", "rar", "gz"];
pub const EPISODIC_IWADS: [&str; 3] = ["doom.wad", "freedoom1.wad", "doom1.wad"];
/// How many files of the right kind are hashed in a search for a renamed one.
const MAX_CANDIDATES: usize = 200;

pub enum Source {
    Iwad(Wad),
    Pwad(Wad),
    Patch(Patch),
}

#[derive(Clone)]
pub struct Patch {
    pub name: String,
    pub bytes: Vec<u8>,
    /// Where the files that it includes may be read from.
    pub folder: Option<PathBuf>,
}

impl Patch {
    pub fn read(path: &Path) -> Result<Self> {
        let unreadable = || format!("cannot read {}", path.display());
        if fs::metadata(path).with_context(unreadable)?.len() > Patches::MAX_BYTES as u64 {
            bail!(PatchError::TooLarge { file: path.display().to_string() });
        }
        let bytes = fs::read(path).with_context(unreadable)?;
        Ok(Self { name: file_name(path), bytes, folder: path.parent().map(Path::to_owned) })
    }

    pub fn is_for_chex(&self) -> bool {
        self.name.eq_ignore_ascii_case(CHEX_PATCH)
    }

    pub fn id(&self) -> FileId {
        let sha1 = Some(Sha1Digest(ticlock_net::Sha1::of(&self.bytes).0));
        let size = Some(self.bytes.len() as u64);
        FileId { role: FileRole::Patch, name: self.name.clone(), sha1, size }
    }
}

/// Where a patch that nobody named is looked for.
pub trait PatchFinder {
    /// Opens the one called `name`, preferring any in the folder `beside`.
    fn find_patch(&self, name: &str, beside: Option<PathBuf>) -> Result<Option<Vec<Source>>>;
}

impl PatchFinder for Folders {
    fn find_patch(&self, name: &str, beside: Option<PathBuf>) -> Result<Option<Vec<Source>>> {
        let path = self.preferring(beside).search.find(name).ok();
        path.map(|path| Source::open_patches(&path)).transpose()
    }
}

pub fn id_of_wad(wad: &Wad, role: FileRole) -> Result<FileId> {
    let name = file_name(Path::new(wad.name()));
    Ok(FileId { role, name, sha1: Some(wad.sha1()?), size: Some(wad.size()) })
}

impl Source {
    pub fn role(&self) -> FileRole {
        match self {
            Self::Iwad(_) => FileRole::Iwad,
            Self::Pwad(_) => FileRole::Pwad,
            Self::Patch(_) => FileRole::Patch,
        }
    }

    pub fn from_bytes(role: FileRole, name: &str, bytes: Vec<u8>) -> Result<Self> {
        Ok(match role {
            FileRole::Iwad => Self::Iwad(Wad::from_bytes(name, bytes)?),
            FileRole::Pwad => Self::Pwad(Wad::from_bytes(name, bytes)?),
            FileRole::Patch => Self::Patch(Patch { name: name.to_owned(), bytes, folder: None }),
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Iwad(wad) | Self::Pwad(wad) => wad.name(),
            Self::Patch(patch) => &patch.name,
        }
    }

    /// Whether it is an add-on with maps for Doom 1.
    pub fn has_episodes(&self) -> bool {
        let is_episodic =
            |lump: &Lump| matches!(MapName::from_lump(lump.name), Some(MapName::Episodic { .. }));
        matches!(self, Self::Pwad(wad) if wad.lumps().iter().any(is_episodic))
    }

    pub fn id(&self) -> Result<FileId> {
        match self {
            Self::Iwad(wad) | Self::Pwad(wad) => id_of_wad(wad, self.role()),
            Self::Patch(patch) => Ok(patch.id()),
        }
    }

    /// Whether it has the role and the content of `file`, under any name.
    pub fn is_copy_of(&self, file: &FileId) -> bool {
        self.role() == file.role && self.id().is_ok_and(|id| id.sha1 == file.sha1)
    }

    /// It as `file` in a list with hashes, which is complete: a patch then adds no file to the game,
    /// and has the name by which the others include it.
    pub fn listed_as(self, file: &FileId) -> Self {
        match self {
            Self::Patch(patch) if file.sha1.is_some() => {
                let is_copy = patch.id().sha1 == file.sha1;
                let name = if is_copy { file.name.clone() } else { patch.name };
                Self::Patch(Patch { name, bytes: patch.bytes, folder: None })
            }
            other => other,
        }
    }

    /// The files that the user chose, in load order.
    pub fn named_by(choice: &FileChoice, search: &SearchPath) -> Result<Vec<Self>> {
        let mut sources = Vec::new();
        if let Some(name) = &choice.iwad {
            sources.push(Self::iwad_among(open_wads(name, search)?));
        }
        for name in &choice.pwads {
            sources.extend(Self::open_add_on(&found(search.find_wad(name), search)?)?);
        }
        for name in &choice.patches {
            sources.extend(Self::open_patches(&found(search.find(name), search)?)?);
        }
        Ok(sources)
    }

    /// The best IWAD on the search path, or else the built-in one.
    pub fn default_iwad(
        search: &SearchPath,
        purpose: Purpose,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let Some(mut path) = search.find_iwad() else {
            warnings.push(Warning::NoIwad);
            return Ok(Self::Iwad(builtin::iwad()));
        };
        // Freedoom's own maps are for one player, and its deathmatch maps come as a separate IWAD.
        if purpose == Purpose::Deathmatch
            && file_name(&path).to_ascii_lowercase().starts_with("freedoom")
        {
            path = search.find(FREEDM_IWAD).unwrap_or(path);
        }
        if purpose == Purpose::Episodes {
            path = EPISODIC_IWADS.iter().find_map(|name| search.find(name).ok()).unwrap_or(path);
        }
        Self::open_iwad(&path)
    }

    /// Chex Quest's program differed from Doom's, and the ports keep the differences in a patch.
    #[doc(alias = "LoadIwadDeh")]
    pub fn add_chex_patch(
        sources: &mut Vec<Self>,
        finder: &dyn PatchFinder,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        let is_chex =
            |it: &&Self| it.role() == FileRole::Iwad && it.name().eq_ignore_ascii_case(CHEX_IWAD);
        let Some(Self::Iwad(iwad)) = sources.iter().find(is_chex) else { return Ok(()) };
        if sources.iter().any(|source| matches!(source, Self::Patch(patch) if patch.is_for_chex()))
        {
            return Ok(());
        }
        let beside = iwad.path().and_then(Path::parent).map(Path::to_owned);
        match finder.find_patch(CHEX_PATCH, beside)? {
            Some(patches) => _ = sources.splice(0..0, patches),
            None => warnings.push(Warning::Other(format!(
                "{CHEX_PATCH} was not found, so Chex Quest has Doom's monsters and texts, and its demos desync; put it beside {CHEX_IWAD} (chexdeh.zip in the idgames archive has it)"
            ))),
        }
        Ok(())
    }

    /// The file with the wanted hash, fetched earlier or under any name; or else its namesake.
    pub fn find(wanted: &FileId, folders: &Folders) -> Result<Option<Self>> {
        let (FileId { role, name, sha1, .. }, search) = (wanted, &folders.search);
        if *role == FileRole::Iwad && is_builtin(Path::new(name)) {
            return Ok(Some(Self::Iwad(builtin::iwad())));
        }
        let matches = |source: &Self| source.is_copy_of(wanted);
        let fetched = folders.cached(wanted).and_then(|path| fs::read(path).ok());
        if let Some(copy) =
            fetched.and_then(|bytes| Self::from_bytes(*role, name, bytes).ok()).filter(matches)
        {
            return Ok(Some(copy));
        }
        let by_name =
            search.find_wad(name).ok().map(|path| Self::open(&path, *role)).transpose()?;
        let by_name = by_name.into_iter().flatten().next();
        if sha1.is_none() || by_name.as_ref().is_some_and(matches) {
            return Ok(by_name);
        }
        let others = candidates(wanted, search).filter_map(|path| Self::open(&path, *role).ok());
        Ok(others.flatten().find(matches).or(by_name))
    }

    fn open(path: &Path, role: FileRole) -> Result<Vec<Self>> {
        match role {
            FileRole::Iwad => Ok(vec![Self::open_iwad(path)?]),
            FileRole::Pwad => Self::open_add_on(path),
            FileRole::Patch => Self::open_patches(path),
        }
    }

    fn open_iwad(path: &Path) -> Result<Self> {
        Ok(Self::iwad_among(Wad::open_all(path)?))
    }

    fn iwad_among(mut wads: Vec<Wad>) -> Self {
        let iwad = wads.iter().position(|wad| wad.kind() == WadKind::Iwad).unwrap_or(0);
        Self::Iwad(wads.swap_remove(iwad))
    }

    /// A WAD, a patch, the WADs and patches in a zip, or else a single lump.
    pub fn open_add_on(path: &Path) -> Result<Vec<Self>> {
        if has_extension(path, &extensions::PATCHES) {
            return Self::open_patches(path);
        }
        let wads = match Wad::open_all(path) {
            Err(WadError::NotAWad { .. }) if !has_extension(path, &NOT_LUMPS) => {
                vec![wrap_lump(path)?]
            }
            opened => opened?,
        };
        let mut sources = Vec::from_iter(wads.into_iter().map(Self::Pwad));
        if archive::is_zip(path) {
            sources.extend(Self::open_patches(path)?);
        }
        Ok(sources)
    }

    fn open_patches(path: &Path) -> Result<Vec<Self>> {
        let patch = |name: &str, bytes| {
            Self::Patch(Patch { name: file_name(Path::new(name)), bytes, folder: None })
        };
        if archive::is_zip(path) {
            let members = archive::unpack(path, &extensions::PATCHES)?;
            return Ok(members
                .into_iter()
                .map(|member| patch(&member.name, member.bytes))
                .collect());
        }
        Ok(vec![Self::Patch(Patch::read(path)?)])
    }
}

/// A WAD of one lump, which is named after the file, as `-file` makes of what is not a WAD.
#[doc(alias = "W_AddFile")]
fn wrap_lump(path: &Path) -> Result<Wad> {
    let archive::Member { name, bytes, .. } = archive::read(path, "lmp")?;
    let (lump, mut wad) =
        (Name::new(name.split('.').next().unwrap_or_default()), WadWriter::pwad());
    // A demo is often called after its map, which it must not hide.
    if MapName::from_lump(lump).is_none() {
        wad.add(lump, bytes);
    }
    Ok(wad.into_wad(&name)?)
}

/// Adds to a failed search the places that it tried.
fn found(outcome: Result<PathBuf, WadError>, search: &SearchPath) -> Result<PathBuf> {
    match outcome {
        Err(error @ WadError::NotFound { searched: true, .. }) => {
            bail!("{error}. It is in none of:{}", search.listing())
        }
        outcome => Ok(outcome?),
    }
}

/// The WAD that the user named, or those in the zip.
pub fn open_wads(name: &Path, search: &SearchPath) -> Result<Vec<Wad>> {
    Ok(if is_builtin(name) {
        vec![builtin::iwad()]
    } else {
        Wad::open_all(found(search.find_wad(name), search)?)?
    })
}

/// Files on the search path that could be the wanted one under another name.
fn candidates(wanted: &FileId, search: &SearchPath) -> impl Iterator<Item = PathBuf> {
    let extensions: &[&str] =
        if wanted.role == FileRole::Patch { &extensions::PATCHES } else { &["wad"] };
    let folders =
        search.places().iter().filter_map(|place| fs::read_dir(Path::new(".").join(place)).ok());
    let files = folders
        .flatten()
        .flatten()
        .map(|entry| entry.path())
        .chain(search.places().iter().cloned());
    let has_size = |path: &PathBuf| {
        fs::metadata(path)
            .is_ok_and(|file| file.is_file() && wanted.size.is_none_or(|size| size == file.len()))
    };
    files.filter(move |path| has_extension(path, extensions)).filter(has_size).take(MAX_CANDIDATES)
}

pub fn is_builtin(name: &Path) -> bool {
    name == Path::new(BUILTIN) || name == Path::new(builtin::NAME)
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
