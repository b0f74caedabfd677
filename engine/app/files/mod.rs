//! Finding and loading the IWAD, PWADs and patches of a game.

mod source;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail};
use ticlock_demos::{FileNote, FileRole, Recording};
use ticlock_netplay::MatchSetup;
use ticlock_sim::{Content, GameVersion, Patches, Settings};
use ticlock_wad_tools::{SearchPath, WadStack};

pub use source::{Source, Wanted, open_wads};

use crate::cli::FileArgs;

/// What to look for when the user names no IWAD.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Campaign,
    Deathmatch,
    /// Maps named as in Doom 1.
    Episodes,
}

/// A game's files, loaded.
#[derive(Clone)]
pub struct GameFiles {
    pub content: Arc<Content>,
    /// Whether the WADs' own `DEHACKED` lumps were applied.
    pub embedded_patches: bool,
    /// The release to behave as in a new game.
    pub version: GameVersion,
    patches: Vec<source::Patch>,
}

/// What a recording says of the files that it is played with.
pub struct Provenance {
    files: Vec<FileNote>,
    embedded_patches: bool,
}

impl Provenance {
    pub fn stamp(self, mut recording: Recording) -> Recording {
        (recording.files, recording.embedded_patches) = (self.files, Some(self.embedded_patches));
        recording
    }
}

impl GameFiles {
    /// Loads what the flags name, with the best IWAD to hand if they name none.
    pub fn from_args(args: &FileArgs, purpose: Purpose) -> Result<Self> {
        let search = SearchPath::from_system();
        let mut sources = Source::named_by(args, &search)?;
        if args.iwad.is_none() {
            let purpose =
                if sources.iter().any(Source::has_episodes) { Purpose::Episodes } else { purpose };
            sources.insert(0, Source::default_iwad(&search, purpose)?);
        }
        Ok(Self::assemble(sources, !args.no_deh)?.behaving_as(args.game_version))
    }

    pub fn builtin() -> Result<Self> {
        Self::assemble(vec![Source::Iwad(ticlock_wad_tools::builtin::iwad())], true)
    }

    /// Whether every file that the flags name can be opened.
    pub fn check_names(args: &FileArgs) -> Result<()> {
        Source::named_by(args, &SearchPath::from_system()).map(drop)
    }

    fn behaving_as(self, version: Option<GameVersion>) -> Self {
        Self { version: version.unwrap_or(self.version), ..self }
    }

    /// Loads what the flags name, and for each kind of file that they do not, what a recording
    /// does. Those are also looked for in the recording's `folder`.
    pub fn for_recording(
        args: &FileArgs,
        notes: &[FileNote],
        embedded_patches: Option<bool>,
        folder: Option<&Path>,
    ) -> Result<Self> {
        let search = folder.into_iter().fold(args.search_path(), SearchPath::preferring);
        let mut sources = Source::named_by(args, &search)?;
        let given: Vec<_> = sources.iter().map(Source::role).collect();
        for note in notes.iter().filter(|note| !given.contains(&note.role)) {
            let Some(source) = Source::find(&Wanted::from(note), &search)? else {
                bail!(
                    "the recording needs {}, which was not found; put it beside the recording, or name it with {}",
                    note.name,
                    flag_for(note.role)
                );
            };
            sources.push(source);
        }
        if !sources.iter().any(|source| source.role() == FileRole::Iwad) {
            sources.insert(0, Source::default_iwad(&search, Purpose::Campaign)?);
        }
        Ok(Self::assemble(sources, !args.no_deh && embedded_patches != Some(false))?
            .behaving_as(args.game_version))
    }

    /// Stacks the WADs and applies the patches: the WADs' own first, then the files in order.
    pub fn assemble(sources: Vec<Source>, embedded_patches: bool) -> Result<Self> {
        let (mut iwad, mut pwads, mut patch_files) = (None, Vec::new(), Vec::new());
        for source in sources {
            match source {
                Source::Iwad(wad) => iwad = Some(wad),
                Source::Pwad(wad) => pwads.push(wad),
                Source::Patch(patch) => patch_files.push(patch),
            }
        }
        let Some(iwad) = iwad else { bail!("no IWAD was named; add --iwad") };
        let wads = WadStack::new(iwad, pwads);
        let mut patches = Patches::default();
        if embedded_patches {
            patches.apply_lumps(&wads)?;
        }
        for patch in &patch_files {
            patches.apply(&patch.name, &patch.bytes)?;
        }
        patches.warnings().iter().for_each(|warning| note!("warning: {warning}"));
        let version = GameVersion::usual_for(wads.iwad_kind());
        Ok(Self {
            content: Content::new(wads, patches)?,
            embedded_patches,
            version,
            patches: patch_files,
        })
    }

    /// Each file's role, name, size and hash, in load order.
    pub fn describe(&self) -> Result<Vec<Wanted>> {
        let roles = std::iter::once(FileRole::Iwad).chain(std::iter::repeat(FileRole::Pwad));
        let wads = self
            .content
            .wads()
            .files()
            .iter()
            .zip(roles)
            .map(|(wad, role)| Wanted::of_wad(wad, role));
        wads.chain(self.patches.iter().map(|patch| Ok(Wanted::of_patch(patch)))).collect()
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
        Ok(self.describe()?.into_iter().map(|file| file.note).collect())
    }

    pub fn provenance(&self) -> Result<Provenance> {
        Ok(Provenance { files: self.notes()?, embedded_patches: self.embedded_patches })
    }

    /// A match of these files, with these rules.
    pub fn match_setup(&self, settings: Settings) -> MatchSetup {
        let mut setup = MatchSetup::new(settings);
        setup.embedded_patches = self.embedded_patches;
        setup
    }

    /// How these files differ from those that a recording was made with, if it gives their hashes.
    pub fn differences_from(&self, recorded: &[FileNote]) -> Result<Vec<String>> {
        if recorded.iter().all(|note| note.sha1.is_none()) {
            return Ok(Vec::new());
        }
        let (loaded, mut differences) = (self.notes()?, Vec::new());
        for role in [FileRole::Iwad, FileRole::Pwad, FileRole::Patch] {
            let mut ours = loaded.iter().filter(|note| note.role == role);
            for theirs in recorded.iter().filter(|note| note.role == role) {
                match ours.next() {
                    Some(ours) if theirs.sha1.is_none_or(|sha1| Some(sha1) == ours.sha1) => {}
                    Some(ours) => differences.push(format!(
                        "it was recorded with {}, not {}",
                        hashed(theirs),
                        hashed(ours)
                    )),
                    None => differences.push(format!(
                        "it was recorded with {}, which is not loaded",
                        hashed(theirs)
                    )),
                }
            }
            differences
                .extend(ours.map(|extra| format!("it was recorded without {}", hashed(extra))));
        }
        Ok(differences)
    }
}

/// A file's name, and its hash if that is known.
pub fn hashed(note: &FileNote) -> String {
    note.sha1.map_or(note.name.clone(), |sha1| format!("{} (SHA-1 {sha1})", note.name))
}

pub fn flag_for(role: FileRole) -> &'static str {
    match role {
        FileRole::Iwad => "--iwad",
        FileRole::Pwad => "--file",
        FileRole::Patch => "--deh",
    }
}
