//! DeHackEd and BEX patches, which change the tables and the texts.

mod fields;
mod header;
mod numbers;
mod reader;
mod sections;

use std::collections::BTreeMap;

use ticlock_wad_tools::{Name, Wad, WadError, WadStack};

use crate::tables::{Sound, Sprite, Tables};
use crate::{Dialect, Message};

const MAX_LUMPS: usize = 256;

/// The tables and texts of a game, after any number of patches.
#[derive(Clone, Debug, Default)]
#[doc(alias = "DeHackEd")]
pub struct Patches {
    dialect: Dialect,
    tables: Tables,
    /// From BEX `[STRINGS]`, by key.
    named_texts: BTreeMap<String, String>,
    /// From `Text` sections, by the text that is replaced.
    replacements: BTreeMap<String, String>,
    cheats: BTreeMap<String, String>,
    warnings: Vec<String>,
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
        sections::apply(self, file, patch)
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
        Name::new(if self.dialect.parses_as_chocolate() {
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
        self.replace(&sprite.name().to_ascii_uppercase()).to_ascii_uppercase()
    }

    /// The lump that holds a sound.
    pub fn sound_lump(&self, sound: Sound) -> Name {
        Name::new(&format!("DS{}", self.replace(&sound.name().to_ascii_lowercase())))
    }
}
