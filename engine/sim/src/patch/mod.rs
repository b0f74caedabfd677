//! DeHackEd and BEX patches, which change the tables and the texts.

mod extended;
mod fields;
mod header;
mod numbers;
pub(crate) mod reader;
mod sections;

use std::collections::BTreeMap;
use std::sync::Arc;

use ticlock_wad_tools::{MapName, Name, Wad, WadError, WadStack};

use crate::tables::{Sound, SoundId, Sprite, SpriteId, Tables};
use crate::{Dialect, GameVersion, Message};

const MAX_LUMPS: usize = 256;

/// The tables and texts of a game, after any number of patches.
#[derive(Clone, Debug, Default)]
#[doc(alias = "DeHackEd")]
pub struct Patches {
    dialect: Dialect,
    /// Whether they are read as Boom's heirs read them.
    is_extended: bool,
    /// Each patch so far, to be read again if a game needs it read the other way.
    sources: Sources,
    tables: Tables,
    sprite_names: BTreeMap<SpriteId, String>,
    sound_names: BTreeMap<SoundId, String>,
    pars: BTreeMap<MapName, i32>,
    least_version: Option<(GameVersion, String)>,
    /// From BEX `[STRINGS]`, by key.
    named_texts: BTreeMap<String, String>,
    /// From `Text` sections, by the text that is replaced.
    replacements: BTreeMap<String, String>,
    cheats: BTreeMap<String, String>,
    warnings: Vec<String>,
}

/// Each patch's name and bytes.
#[derive(Clone, Default)]
struct Sources(Vec<(String, Arc<[u8]>)>);

impl std::fmt::Debug for Sources {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(name, _)| name)).finish()
    }
}

/// Why a patch cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum PatchError {
    #[error(transparent)]
    Wad(#[from] WadError),

    #[error("{file} is a binary DeHackEd patch; load it in DeHackEd and save it again as text")]
    Binary { file: String },

    #[error("{file} is not a DeHackEd or BEX patch: it has no section that one would have")]
    NotAPatch { file: String },

    #[error("{file}, line {line}: {problem}")]
    BadLine { file: String, line: usize, problem: String },

    #[error("{file} is over {} MiB, which is too large for a patch", Patches::MAX_BYTES >> 20)]
    TooLarge { file: String },

    #[error("the WADs have more than {MAX_LUMPS} DEHACKED lumps, so one is probably damaged")]
    TooManyLumps,
}

impl Patches {
    /// The most bytes in a patch: hundreds of times the largest real one.
    pub const MAX_BYTES: usize = 16 << 20;

    /// No patches yet. Those to come are read as `dialect` reads them.
    pub fn in_dialect(dialect: Dialect) -> Self {
        Self { dialect, ..Self::default() }
    }

    /// No patches yet. Those to come are read as `version` reads them: from Boom on, that is with
    /// Boom's parser, and with all of BEX, DEHEXTRA, DSDHacked and MBF21.
    pub fn for_version(self, version: GameVersion) -> Self {
        self.blank(!version.is_vanilla())
    }

    fn blank(&self, is_extended: bool) -> Self {
        let mut blank = Self { is_extended, ..Self::in_dialect(self.dialect) };
        if is_extended {
            blank.tables = Tables::extended();
        }
        blank
    }

    fn unpatched(&self) -> Tables {
        if self.is_extended { Tables::extended() } else { Tables::default() }
    }

    /// Whose parser is followed.
    fn parser(&self) -> Dialect {
        if self.is_extended { Dialect::Dsda } else { self.dialect }
    }

    /// The tables that the same patches give when they are read one way or the other.
    pub(crate) fn tables_as(&self, is_extended: bool) -> Result<Tables, PatchError> {
        if is_extended == self.is_extended {
            return Ok(self.tables.clone());
        }
        let mut other = self.blank(is_extended);
        self.sources.0.iter().try_for_each(|(file, patch)| other.apply(file, patch))?;
        Ok(other.tables)
    }

    /// The earliest version that has all that the patches use, and what asks for it. It is known only
    /// for patches that are read [for a version](Self::for_version) from Boom on.
    pub(crate) fn least_version(&self) -> Option<(GameVersion, &str)> {
        self.least_version.as_ref().map(|(version, reason)| (*version, reason.as_str()))
    }

    fn need(&mut self, version: GameVersion, reason: impl FnOnce() -> String) {
        if self.least_version().is_none_or(|(least, _)| least < version) {
            self.least_version = Some((version, reason()));
        }
    }

    /// The par time that `[PARS]` gives a level.
    pub(crate) fn par_seconds(&self, map: MapName) -> Option<i32> {
        self.pars.get(&map).copied()
    }

    /// How the patches are read.
    pub fn dialect(&self) -> Dialect {
        self.dialect
    }

    /// Applies every `DEHACKED` lump of the WADs, in load order.
    pub fn apply_lumps(&mut self, wads: &WadStack) -> Result<(), PatchError> {
        self.apply_lumps_of(wads.files())
    }

    /// The same, for some of a game's WADs.
    pub fn apply_lumps_of(&mut self, wads: &[Wad]) -> Result<(), PatchError> {
        let lumps = wads.iter().flat_map(|wad| wad.lumps().iter().map(move |lump| (wad, *lump)));
        let lumps = lumps.filter(|(_, lump)| lump.name == Name::new("DEHACKED"));
        if lumps.clone().count() > MAX_LUMPS {
            return Err(PatchError::TooManyLumps);
        }
        for (wad, lump) in lumps {
            match self.apply(&format!("DEHACKED in {}", wad.name()), &wad.read_lump(lump)?) {
                // WADs carry empty ones, and ones that are all comments.
                Err(PatchError::NotAPatch { .. }) => {}
                other => other?,
            }
        }
        Ok(())
    }

    /// Applies one patch. `file` names it in errors and warnings.
    #[doc(alias = "DEH_LoadFile")]
    pub fn apply(&mut self, file: &str, patch: &[u8]) -> Result<(), PatchError> {
        if patch.len() > Self::MAX_BYTES {
            return Err(PatchError::TooLarge { file: file.into() });
        }
        let outcome = sections::apply(self, file, patch);
        self.tables.copy_named_rows();
        outcome.inspect(|()| self.sources.0.push((file.into(), patch.into())))
    }

    /// What is flawed in the patches, or was skipped.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The patched tables.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// The text that a BEX patch gave for a key, such as `HUSTR_1` or `E1TEXT`.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.named_texts.get(key).map(String::as_str)
    }

    /// The wording of a message.
    pub fn message(&self, message: Message) -> &str {
        self.text(message.key()).unwrap_or(message.default_text())
    }

    /// What a `Text` section put in place of `original`, or else `original`. Patches rename
    /// sprites, sounds, music and pictures this way.
    #[doc(alias = "DEH_String")]
    pub fn replace<'a>(&'a self, original: &'a str) -> &'a str {
        self.replacements.get(original).map_or(original, String::as_str)
    }

    /// What stands for one of Doom's switches, an end of an animation or the sky's flat. Only
    /// Chocolate Doom's parser lets `Text` rename these.
    pub(crate) fn surface(&self, original: &str) -> Name {
        Name::new(if self.parser().parses_as_chocolate() {
            self.replace(original)
        } else {
            original
        })
    }

    /// Every `Text` section's old and new text.
    pub fn replacements(&self) -> impl Iterator<Item = (&str, &str)> {
        self.replacements.iter().map(|(old, new)| (old.as_str(), new.as_str()))
    }

    /// The keys to type for a cheat, if a patch changed them. `name` is DeHackEd's, in lower case:
    /// `god mode`, `ammo & keys` and so on.
    pub fn cheat(&self, name: &str) -> Option<&str> {
        self.cheats.get(name).map(String::as_str)
    }

    /// The four letters that a sprite's lumps start with.
    pub fn sprite_name(&self, sprite: Sprite) -> String {
        self.sprite_named(sprite.into()).unwrap_or_default()
    }

    /// The same for any sprite; `None` for a number that nothing names.
    pub fn sprite_named(&self, sprite: SpriteId) -> Option<String> {
        let usual = || sprite.usual_name().map(|name| self.replace(&name).to_owned());
        Some(self.sprite_names.get(&sprite).cloned().or_else(usual)?.to_ascii_uppercase())
    }

    /// The lump that holds a sound.
    pub fn sound_lump(&self, sound: Sound) -> Name {
        self.sound_named(sound.into()).unwrap_or(Name::new(""))
    }

    /// The same for any sound; `None` for a number that nothing names.
    pub fn sound_named(&self, sound: SoundId) -> Option<Name> {
        let usual = || sound.usual_name().map(|name| self.replace(&name).to_owned());
        Some(Name::new(&format!("DS{}", self.sound_names.get(&sound).cloned().or_else(usual)?)))
    }

    /// Every sound that has a name, Doom's own first. One may come twice.
    #[doc(hidden)]
    pub fn named_sounds(&self) -> impl Iterator<Item = SoundId> {
        SoundId::usually_named().chain(self.sound_names.keys().copied())
    }
}
