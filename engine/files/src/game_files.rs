//! Finding and loading the IWAD, PWADs and patches of a game.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use ticlock_demos::{FileNote, FileRole, Recording};
use ticlock_net::FileInfo;
use ticlock_sim::{Content, Dialect, GameVersion, Options, Settings, Survey};
use ticlock_wad_tools::{MapName, Name, Wad, WadStack};

use crate::autoload::Autoload;
use crate::choice::{FileChoice, Purpose};
use crate::folders::Folders;
use crate::identity::FileId;
use crate::include::{Included, Piece};
use crate::patching::Patching;
use crate::source::{BUILTIN, Patch, PatchFinder, Source, file_name, id_of_wad};
use crate::version_source::VersionSource;
use crate::warning::Warning;
use crate::{flaws, recorded};

/// A megawad for another engine or IWAD has something wrong with every map.
const MAX_MAPS_WARNED_OF: usize = 3;

/// A game's files, loaded.
#[derive(Clone)]
pub struct GameFiles {
    /// The WADs, and the tables as patched.
    pub content: Arc<Content>,
    /// How the patches were applied.
    pub patching: Patching,
    /// The release to behave as in a new game.
    pub version: GameVersion,
    /// Where the autoload folder is, if it is in use.
    pub autoload: Option<Arc<Folders>>,
    pub(crate) version_source: VersionSource,
    patches: Vec<Patch>,
    maps_warned_of: Vec<MapName>,
}

/// What a recording says of the files that it is played with.
pub struct Provenance {
    files: Vec<FileNote>,
    patching: Patching,
}

impl Provenance {
    /// Notes the files in `recording`.
    pub fn stamp(self, mut recording: Recording) -> Recording {
        recording.files = self.files;
        recording.embedded_patches = Some(self.patching.embedded);
        recording.dialect = self.patching.dialect;
        recording
    }
}

impl GameFiles {
    /// Loads what the user chose, with the best IWAD to hand if they name none.
    pub fn load(
        choice: &FileChoice,
        folders: &Folders,
        purpose: Purpose,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let mut sources = Source::named_by(choice, &folders.search)?;
        if choice.iwad.is_none() {
            let purpose =
                if sources.iter().any(Source::has_episodes) { Purpose::Episodes } else { purpose };
            sources.insert(0, Source::default_iwad(&folders.search, purpose, warnings)?);
        }
        let patching = Patching {
            embedded: !choice.skip_embedded_patches,
            dialect: choice.dialect.unwrap_or_default(),
        };
        if patching.embedded {
            Source::add_chex_patch(&mut sources, folders, warnings)?;
        }
        let autoload = (!choice.skip_autoload).then_some(folders);
        let version = choice.version.map_or(VersionSource::Files, VersionSource::Asked);
        Self::assemble(sources, patching, version, autoload, warnings)
    }

    /// The built-in IWAD alone.
    pub fn builtin() -> Result<Self> {
        let iwad = Source::Iwad(ticlock_wad_tools::builtin::iwad());
        let patching = Patching { embedded: true, dialect: Dialect::default() };
        Self::assemble(vec![iwad], patching, VersionSource::Iwad, None, &mut Vec::new())
    }

    /// Fails unless every file that the user chose can be opened.
    pub fn check_names(choice: &FileChoice, folders: &Folders) -> Result<()> {
        Source::named_by(choice, &folders.search).map(drop)
    }

    /// A new game's settings, with the version's options as the WADs set them.
    pub fn settings(&self, map: MapName) -> Settings {
        let mut settings = Settings::new(self.version, map);
        settings.options = Options::load(self.content.wads(), self.version);
        settings
    }

    /// Loads what the user chose and, for each kind of file that they did not, what `recording`
    /// names. Files are also looked for beside it, at `path`, and in its zip.
    pub fn for_recording(
        recording: &Recording,
        path: &Path,
        choice: &FileChoice,
        folders: &Folders,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let folders = folders.preferring(path.parent().map(Path::to_owned));
        let given = Source::named_by(choice, &folders.search)?;
        let mut sources = recorded::complete(given, recording, path, &folders, warnings)?;
        if !sources.iter().any(|source| source.role() == FileRole::Iwad) {
            sources.insert(0, Source::default_iwad(&folders.search, Purpose::Campaign, warnings)?);
        }
        let autoload = (!choice.skip_autoload).then_some(&folders);
        Self::assemble_for(recording, sources, choice, &folders, autoload, warnings)
    }

    /// Assembles the files that were found for `recording` as it asks, unless `choice` overrides it.
    pub(crate) fn assemble_for(
        recording: &Recording,
        mut sources: Vec<Source>,
        choice: &FileChoice,
        finder: &dyn PatchFinder,
        autoload: Option<&Folders>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let patching = Patching {
            embedded: !choice.skip_embedded_patches && recording.embedded_patches != Some(false),
            dialect: choice.dialect.unwrap_or(recording.dialect),
        };
        // A recording with hashes names every file that it had.
        if patching.embedded && recording.files.iter().all(|file| file.sha1.is_none()) {
            Source::add_chex_patch(&mut sources, finder, warnings)?;
        }
        let version = recording.version_when_asked_for(choice.version);
        let version = version.map_or(VersionSource::Iwad, VersionSource::Given);
        Self::assemble(sources, patching, version, autoload, warnings)
    }

    /// These files, after those in the autoload folder that affect play. It is only for a new game
    /// for one player: a recording or a match must be played with the files that it names.
    pub fn for_playing_alone(
        &self,
        folders: &Folders,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let wads = self.content.wads();
        let mut sources = match self.autoload.is_some() {
            true => Autoload::read(folders, wads.iwad().name(), &mut Vec::new()).affecting_play,
            false => Vec::new(),
        };
        if !sources.is_empty() {
            let loaded = self.ids()?;
            sources.retain(|source| !loaded.iter().any(|file| source.is_copy_of(file)));
        }
        if sources.is_empty() {
            return Ok(self.clone());
        }
        self.reassemble(sources, self.patching, Some(folders), warnings).context(
            "cannot play with the files in the autoload folder; move the faulty one away, or add --no-autoload",
        )
    }

    /// The same files as the port of `dialect` reads them.
    pub fn in_dialect(self, dialect: Dialect) -> Result<Self> {
        let patching = Patching { dialect, ..self.patching };
        if patching == self.patching {
            return Ok(self);
        }
        self.reassemble(Vec::new(), patching, self.autoload.as_deref(), &mut Vec::new())
    }

    /// These files again, after `sources`.
    fn reassemble(
        &self,
        mut sources: Vec<Source>,
        patching: Patching,
        autoload: Option<&Folders>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let wads = self.content.wads();
        let reopen = |wad: &Wad| match wad.path() {
            Some(path) => Wad::open(path),
            None => Wad::from_bytes(wad.name(), wad.to_bytes()?),
        };
        sources.push(Source::Iwad(reopen(wads.iwad())?));
        for wad in &wads.files()[1..] {
            sources.push(Source::Pwad(reopen(wad)?));
        }
        sources.extend(self.patches.iter().cloned().map(Source::Patch));
        Self::assemble(sources, patching, self.version_source, autoload, warnings)
    }

    /// Stacks the WADs, applies the patches, and warns of what is flawed in them.
    pub(crate) fn assemble(
        sources: Vec<Source>,
        patching: Patching,
        version_source: VersionSource,
        autoload: Option<&Folders>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self> {
        let (mut iwad, mut pwads, mut patch_files) = (None, Vec::new(), Vec::new());
        for source in sources {
            match source {
                Source::Iwad(wad) => iwad = Some(wad),
                Source::Pwad(wad) => pwads.push(wad),
                Source::Patch(patch) => patch_files.push(patch),
            }
        }
        let Some(iwad) = iwad else { bail!("no IWAD was named; add --iwad") };
        let found = autoload.map(|folders| Autoload::read(folders, iwad.name(), warnings));
        let mut wads = WadStack::with_unlisted(iwad, found.unwrap_or_default().cosmetic, pwads);
        if patching.dialect == Dialect::FirstRelease {
            wads = wads.with_strict_markers();
        }
        let included = Included::by(&patch_files);
        let whole = Vec::from_iter(patch_files.iter().map(Piece::whole));
        let read_patches = |version: GameVersion| {
            let pieces = if version.is_vanilla() { &whole } else { &included.pieces };
            patching.apply(&wads, pieces, version)
        };
        let (version, patches) = version_source.resolve(&wads, read_patches, warnings)?;
        if !version.is_vanilla() {
            patch_files = included.files;
            warnings.extend(included.warnings);
        }
        warnings.extend(patches.warnings().iter().map(|it| Warning::Other(it.to_string())));
        let mut files = Self {
            version,
            version_source,
            content: Content::new(wads, patches)?,
            patching,
            autoload: autoload.cloned().map(Arc::new),
            patches: patch_files,
            maps_warned_of: Vec::new(),
        };
        warnings.extend(flaws::warnings(&files.content));
        files.warn_of_added_maps(warnings);
        Ok(files)
    }

    fn warn_of_added_maps(&mut self, warnings: &mut Vec<Warning>) {
        for map in self.added_maps() {
            let flaws = self.flaws_of(map);
            if flaws.is_empty() {
                continue;
            }
            if self.maps_warned_of.len() == MAX_MAPS_WARNED_OF {
                let text = "it is flawed too; `ticlock wad check` goes through every map";
                return warnings.push(Warning::Map(map, text.into()));
            }
            warnings.extend(flaws);
            self.maps_warned_of.push(map);
        }
    }

    /// What is wrong with a map, unless that was said as the files were loaded.
    pub fn flaws_of(&self, map: MapName) -> Vec<Warning> {
        if self.maps_warned_of.contains(&map) {
            return Vec::new();
        }
        let Survey { faults, warnings, .. } = Survey::of(&self.content, map);
        let flaws = faults.iter().map(ToString::to_string).chain(warnings);
        flaws.map(|text| Warning::Map(map, text)).collect()
    }

    /// The maps that the PWADs have.
    pub fn added_maps(&self) -> BTreeSet<MapName> {
        let lumps = self.content.wads().files()[1..].iter().flat_map(Wad::lumps);
        lumps.filter_map(|lump| MapName::from_lump(lump.name)).collect()
    }

    /// Each file's role, name, size and hash, in load order.
    fn ids(&self) -> Result<Vec<FileId>> {
        let roles = std::iter::once(FileRole::Iwad).chain(std::iter::repeat(FileRole::Pwad));
        let wads =
            self.content.wads().files().iter().zip(roles).map(|(wad, role)| id_of_wad(wad, role));
        wads.chain(self.patches.iter().map(|patch| Ok(patch.id()))).collect()
    }

    /// Each file's name, in load order. The IWAD's is always there, and first.
    pub fn names(&self) -> Vec<String> {
        let wads = self.content.wads().files().iter().map(|wad| file_name(Path::new(wad.name())));
        wads.chain(self.patches.iter().map(|patch| patch.name.clone())).collect()
    }

    pub(crate) fn patches(&self) -> &[Patch] {
        &self.patches
    }

    /// What to ask for to get the same IWAD again.
    pub fn iwad_path(&self) -> PathBuf {
        let iwad = self.content.wads().files().first();
        iwad.and_then(|wad| wad.path()).map_or(BUILTIN.into(), PathBuf::from)
    }

    /// What the user has chosen for games that name their own files, such as a match or a save.
    pub fn later_choice(&self) -> FileChoice {
        FileChoice { skip_autoload: self.autoload.is_none(), ..FileChoice::default() }
    }

    /// The folders that the WADs came from.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.content
            .wads()
            .files()
            .iter()
            .filter_map(|wad| Some(wad.path()?.parent()?.to_owned()))
            .collect()
    }

    /// The contents of every file but the IWAD, which is never sent to anybody.
    pub fn add_ons(&self) -> Result<Vec<Vec<u8>>> {
        let pwads = self.content.wads().files().iter().skip(1).map(|wad| Ok(wad.to_bytes()?));
        pwads.chain(self.patches.iter().map(|patch| Ok(patch.bytes.clone()))).collect()
    }

    /// Each file as a recording notes it.
    pub fn notes(&self) -> Result<Vec<FileNote>> {
        Ok(self.ids()?.iter().map(FileId::to_note).collect())
    }

    /// Each file as a host's offer lists it.
    pub fn offered(&self) -> Result<Vec<FileInfo>> {
        Ok(self.ids()?.iter().filter_map(FileId::to_info).collect())
    }

    /// What a recording of a game with these files says of them.
    pub fn provenance(&self) -> Result<Provenance> {
        Ok(Provenance { files: self.notes()?, patching: self.patching })
    }

    /// Whether any patch was applied, from a file or a lump.
    pub fn is_patched(&self) -> bool {
        !self.patches.is_empty()
            || self.patching.embedded && self.content.wads().contains(Name::new("DEHACKED"))
    }

    /// Where a game starts unless the user says: the PWADs' first map, or else the IWAD's.
    pub fn first_map(&self) -> Result<MapName> {
        let added = self.added_maps().pop_first();
        added
            .or(self.content.wads().maps().first().copied())
            .context("the loaded WADs have no maps")
    }

    /// How these files differ from those that a recording was made with, if it gives their hashes.
    pub fn differences_from(&self, recorded: &[FileNote]) -> Result<Vec<String>> {
        if recorded.iter().all(|note| note.sha1.is_none()) {
            return Ok(Vec::new());
        }
        let (loaded, mut differences) = (self.ids()?, Vec::new());
        for role in [FileRole::Iwad, FileRole::Pwad, FileRole::Patch] {
            let mut ours = loaded.iter().filter(|file| file.role == role);
            for theirs in recorded.iter().map(FileId::from).filter(|file| file.role == role) {
                differences.push(match ours.next() {
                    Some(ours) if theirs.sha1.is_none() || theirs.sha1 == ours.sha1 => continue,
                    Some(ours) => format!("it was recorded with {theirs}, not {ours}"),
                    None => format!("it was recorded with {theirs}, which is not loaded"),
                });
            }
            differences.extend(ours.map(|extra| format!("it was recorded without {extra}")));
        }
        Ok(differences)
    }
}
