use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::markers::{self, Role};
use crate::{Lump, Malformed, MapName, Name, Wad, WadError};

/// Which game an IWAD holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[doc(alias("GameMode_t", "GameMission_t"))]
pub enum IwadKind {
    /// Doom with one episode.
    Shareware,
    /// Doom with three episodes.
    Registered,
    /// The Ultimate Doom and Freedoom: Phase 1, with four.
    Retail,
    /// Doom II, Freedoom: Phase 2 and FreeDM.
    Doom2,
    /// Final Doom: TNT Evilution.
    Tnt,
    /// Final Doom: The Plutonia Experiment.
    Plutonia,
    /// Chex Quest, which is built on The Ultimate Doom.
    Chex,
}

impl IwadKind {
    /// Whether its maps are called `E1M1` and so on, not `MAP01`.
    pub const fn has_episodes(self) -> bool {
        matches!(self, Self::Shareware | Self::Registered | Self::Retail | Self::Chex)
    }

    /// Final Doom and Chex Quest are known only by their file names, as in Chocolate Doom, whose
    /// demos must agree.
    fn of(iwad: &Wad) -> Self {
        let has = |name| iwad.contains(Name::new(name));
        let first_map = iwad.lumps().iter().find_map(|lump| MapName::from_lump(lump.name));
        match (iwad.name().to_ascii_lowercase().as_str(), first_map) {
            ("tnt.wad", _) => Self::Tnt,
            ("plutonia.wad", _) => Self::Plutonia,
            ("chex.wad", _) => Self::Chex,
            (_, None | Some(MapName::Numbered(_))) => Self::Doom2,
            _ if has("E4M1") => Self::Retail,
            _ if has("E3M1") => Self::Registered,
            _ => Self::Shareware,
        }
    }
}

/// One lump of a [`WadStack`], told apart from others of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LumpId {
    file: usize,
    entry: usize,
}

/// An IWAD and the PWADs loaded over it. Of lumps that share a name, the last loaded wins.
///
/// Sprites and flats are merged across files, as by Chocolate Doom's `-merge`.
#[derive(Debug)]
pub struct WadStack {
    /// The IWAD, the PWADs, and then any that are not listed.
    files: Vec<Wad>,
    listed: usize,
    by_name: HashMap<Name, LumpId>,
    sprites: Vec<LumpId>,
    flats: Vec<LumpId>,
    iwad_kind: IwadKind,
}

impl WadStack {
    /// Lays `pwads` over `iwad`, in order.
    pub fn new(iwad: Wad, pwads: impl IntoIterator<Item = Wad>) -> Self {
        Self::with_unlisted(iwad, Vec::new(), pwads)
    }

    /// The same, with `unlisted` between the IWAD and the PWADs. [`WadStack::files`] leaves those
    /// out, so no hash or recording knows of them: they must hold nothing that affects play.
    #[doc(hidden)]
    pub fn with_unlisted(
        iwad: Wad,
        unlisted: Vec<Wad>,
        pwads: impl IntoIterator<Item = Wad>,
    ) -> Self {
        let iwad_kind = IwadKind::of(&iwad);
        let mut files = Vec::from_iter([iwad].into_iter().chain(pwads));
        let listed = files.len();
        files.extend(unlisted);
        let mut stack = Self {
            files,
            listed,
            by_name: HashMap::new(),
            sprites: Vec::new(),
            flats: Vec::new(),
            iwad_kind,
        };
        stack.index(markers::roles);
        stack
    }

    /// The same files as the first release read them, which its recordings depend on: only a start
    /// marker begins the sprites or the flats, and all that follows it is one of them.
    #[doc(hidden)]
    #[must_use]
    pub fn with_strict_markers(self) -> Self {
        let (by_name, sprites, flats) = Default::default();
        let mut stack = Self { by_name, sprites, flats, ..self };
        stack.index(markers::strict_roles);
        stack
    }

    fn index(&mut self, roles: fn(&[Lump]) -> Vec<Role>) {
        for file in (0..1).chain(self.listed..self.files.len()).chain(1..self.listed) {
            self.index_file(file, roles);
        }
        // Flats go last and only into free names: one must not hide a wall patch called the same.
        for &flat in self.flats.iter().rev() {
            self.by_name.entry(self.lump(flat).name).or_insert(flat);
        }
    }

    fn index_file(&mut self, file: usize, roles: fn(&[Lump]) -> Vec<Role>) {
        let wad = &self.files[file];
        let mut flats = Vec::new();
        for (entry, (lump, role)) in wad.lumps().iter().zip(roles(wad.lumps())).enumerate() {
            let id = LumpId { file, entry };
            match role {
                Role::General => {}
                Role::Sprite => self.sprites.push(id),
                Role::Flat | Role::FlatOrGeneral => flats.push(id),
            }
            if role != Role::Flat {
                self.by_name.insert(lump.name, id);
            }
        }
        let replaced: HashSet<Name> = flats.iter().map(|id| wad.lumps()[id.entry].name).collect();
        self.flats.retain(|id| !replaced.contains(&self.files[id.file].lumps()[id.entry].name));
        self.flats.extend(flats);
    }

    /// Every file in load order, the IWAD first.
    pub fn files(&self) -> &[Wad] {
        &self.files[..self.listed]
    }

    /// The file at the bottom.
    pub fn iwad(&self) -> &Wad {
        &self.files[0]
    }

    /// Which game the IWAD holds. PWADs play no part.
    pub fn iwad_kind(&self) -> IwadKind {
        self.iwad_kind
    }

    /// The lump that `name` refers to.
    #[doc(alias("W_CheckNumForName", "W_GetNumForName"))]
    pub fn find(&self, name: Name) -> Option<LumpId> {
        self.by_name.get(&name).copied()
    }

    /// Every name that [`WadStack::find`] knows, in no particular order.
    pub fn names(&self) -> impl Iterator<Item = Name> {
        self.by_name.keys().copied()
    }

    /// Whether any lump is called `name`.
    pub fn contains(&self, name: Name) -> bool {
        self.by_name.contains_key(&name)
    }

    /// The bytes of the lump that `name` refers to.
    #[doc(alias = "W_CacheLumpName")]
    pub fn read(&self, name: Name) -> Result<Vec<u8>, WadError> {
        self.read_lump(self.require(name)?)
    }

    /// Every lump called `name`, in load order, each with the file that it came from.
    pub fn read_all(&self, name: Name) -> Result<Vec<(&Wad, Vec<u8>)>, WadError> {
        let lumps = self.files().iter().flat_map(|wad| wad.lumps().iter().map(move |l| (wad, *l)));
        lumps
            .filter(|(_, lump)| lump.name == name)
            .map(|(wad, lump)| Ok((wad, wad.read_lump(lump)?)))
            .collect()
    }

    /// The bytes of a lump of this stack.
    #[doc(alias("W_CacheLumpNum", "W_ReadLump"))]
    pub fn read_lump(&self, id: LumpId) -> Result<Vec<u8>, WadError> {
        self.file_of(id).read_lump(self.lump(id))
    }

    /// The directory entry of a lump of this stack.
    pub fn lump(&self, id: LumpId) -> Lump {
        self.file_of(id).lumps()[id.entry]
    }

    /// The file that holds a lump of this stack.
    pub fn file_of(&self, id: LumpId) -> &Wad {
        &self.files[id.file]
    }

    /// Every file's sprite lumps, in load order.
    pub fn sprite_lumps(&self) -> &[LumpId] {
        &self.sprites
    }

    /// The merged flats: each file's come after the earlier ones that it did not replace.
    pub fn flat_lumps(&self) -> &[LumpId] {
        &self.flats
    }

    /// Whether some file has this map.
    pub fn has_map(&self, map: MapName) -> bool {
        self.contains(map.lump())
    }

    /// Every map, in the order of their names.
    pub fn maps(&self) -> Vec<MapName> {
        let mut maps: Vec<_> =
            self.by_name.keys().copied().filter_map(MapName::from_lump).collect();
        maps.sort();
        maps
    }

    pub(crate) fn require(&self, name: Name) -> Result<LumpId, WadError> {
        self.find(name).ok_or(WadError::MissingLump(name))
    }

    /// The lumps that follow `id` in its own file.
    pub(crate) fn lumps_after(&self, id: LumpId) -> &[Lump] {
        &self.file_of(id).lumps()[id.entry + 1..]
    }

    /// Reads a lump and decodes it, blaming any fault on the lump and its file.
    pub(crate) fn decode<T>(
        &self,
        id: LumpId,
        decoder: impl FnOnce(Vec<u8>) -> Result<T, Malformed>,
    ) -> Result<T, WadError> {
        decoder(self.read_lump(id)?).map_err(|fault| self.blame(id, fault))
    }

    pub(crate) fn blame(&self, id: LumpId, fault: Malformed) -> WadError {
        let (file, lump) = (self.file_of(id).name().to_owned(), self.lump(id).name);
        WadError::BadLump { file, lump, fault }
    }
}
