//! What a game is played with, and never changes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ticlock_wad_tools::graphics::{Flats, Textures};
use ticlock_wad_tools::map::Map;
use ticlock_wad_tools::{MapName, WadError, WadStack};

use crate::compat::Compat;
use crate::patch::Patches;
use crate::surfaces::Surfaces;
use crate::tables::Tables;
use crate::{GameError, GameVersion, Geometry, MapEntry, MapInfo};

/// Levels kept decoded, so that a rollback across an exit loads nothing.
const CACHED_LEVELS: usize = 3;

/// The WADs and patched tables of a game. Any number of games can share one.
#[derive(Debug)]
pub struct Content {
    wads: WadStack,
    patches: Patches,
    /// The patches as Doom reads them and as Boom's heirs do, each made when first needed.
    readings: [OnceLock<Result<Reading, String>>; 2],
    map_info: OnceLock<MapInfo>,
    textures: Textures,
    flats: Flats,
    surfaces: Surfaces,
    levels: Mutex<BTreeMap<(MapName, Compat), Arc<Geometry>>>,
}

/// The tables that one family of versions makes of the patches.
#[derive(Debug)]
struct Reading {
    usual: Arc<Tables>,
    fast: OnceLock<Arc<Tables>>,
}

impl Content {
    /// Reads the lists of textures and flats. Levels are read as they are reached.
    pub fn new(wads: WadStack, patches: Patches) -> Result<Arc<Self>, WadError> {
        let (textures, flats) = (Textures::load(&wads)?, Flats::load(&wads)?);
        Ok(Arc::new(Self {
            surfaces: Surfaces::new(&wads, &textures, &flats, &patches),
            readings: Default::default(),
            map_info: OnceLock::new(),
            levels: Mutex::default(),
            wads,
            patches,
            textures,
            flats,
        }))
    }

    /// The WADs.
    pub fn wads(&self) -> &WadStack {
        &self.wads
    }

    /// The tables and texts after patching.
    pub fn patches(&self) -> &Patches {
        &self.patches
    }

    /// The wall textures.
    pub fn textures(&self) -> &Textures {
        &self.textures
    }

    /// The floor and ceiling pictures.
    pub fn flats(&self) -> &Flats {
        &self.flats
    }

    /// Which textures and flats are animated.
    pub fn surfaces(&self) -> &Surfaces {
        &self.surfaces
    }

    /// What the WADs' `UMAPINFO` lumps say. Only Boom and its heirs obey it.
    pub fn map_info(&self) -> &MapInfo {
        self.map_info.get_or_init(|| MapInfo::load(&self.wads))
    }

    /// What `UMAPINFO` says of a level, if these rules obey it.
    pub(crate) fn map_entry(&self, map: MapName, compat: &Compat) -> Option<&MapEntry> {
        compat.extended_maps.then(|| self.map_info().entry(map))?
    }

    /// The fixed shape of a level, as Doom reads it. A [`Game`](crate::Game) has its own version's.
    pub fn geometry(&self, map: MapName) -> Result<Arc<Geometry>, WadError> {
        self.geometry_under(map, &Compat::usual_for(GameVersion::Doom19))
    }

    pub(crate) fn geometry_under(
        &self,
        map: MapName,
        compat: &Compat,
    ) -> Result<Arc<Geometry>, WadError> {
        let compat =
            if compat.extended_maps { *compat } else { Compat::usual_for(GameVersion::Doom19) };
        let mut levels = self.levels.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = levels.get(&(map, compat)) {
            return Ok(known.clone());
        }
        if levels.len() >= CACHED_LEVELS {
            levels.retain(|_, level| Arc::strong_count(level) > 1);
        }
        let mut loaded = Map::load(&self.wads, map)?;
        if compat.extended_maps {
            loaded.use_boom_blockmap().map_err(|fault| {
                let file = self.wads.find(map.lump()).map_or("", |it| self.wads.file_of(it).name());
                WadError::BadMap { file: file.to_owned(), map, fault }
            })?;
        }
        let geometry = Arc::new(Geometry::new(loaded, self, compat));
        levels.insert((map, compat), geometry.clone());
        Ok(geometry)
    }

    pub(crate) fn tables(
        &self,
        compat: &Compat,
        fast_monsters: bool,
    ) -> Result<Arc<Tables>, GameError> {
        let extended = compat.extended_tables;
        let reading = self.readings[usize::from(extended)].get_or_init(|| {
            let tables = self.patches.tables_as(extended).map_err(|error| error.to_string())?;
            Ok(Reading { usual: Arc::new(tables), fast: OnceLock::new() })
        });
        let Reading { usual, fast } = reading
            .as_ref()
            .map_err(|problem| GameError::UnsuitablePatch { problem: problem.clone() })?;
        let speed_up = || Arc::new(usual.with_fast_monsters(extended));
        Ok(if fast_monsters { fast.get_or_init(speed_up) } else { usual }.clone())
    }
}
