//! What a game is played with, and never changes.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use ticlock_wad_tools::graphics::{Flats, Textures};
use ticlock_wad_tools::map::Map;
use ticlock_wad_tools::{MapName, WadError, WadStack};

use crate::Geometry;
use crate::patch::Patches;
use crate::surfaces::Surfaces;
use crate::tables::Tables;

/// Levels kept decoded, so that a rollback across an exit loads nothing.
const CACHED_LEVELS: usize = 3;

/// The WADs and patched tables of a game. Any number of games can share one.
#[derive(Debug)]
pub struct Content {
    wads: WadStack,
    patches: Patches,
    fast_tables: Tables,
    textures: Textures,
    flats: Flats,
    surfaces: Surfaces,
    levels: Mutex<BTreeMap<MapName, Arc<Geometry>>>,
}

impl Content {
    /// Reads the lists of textures and flats. Levels are read as they are reached.
    pub fn new(wads: WadStack, patches: Patches) -> Result<Arc<Self>, WadError> {
        let (textures, flats) = (Textures::load(&wads)?, Flats::load(&wads)?);
        Ok(Arc::new(Self {
            surfaces: Surfaces::new(&wads, &textures, &flats, &patches),
            fast_tables: patches.tables().with_fast_monsters(),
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

    /// The fixed shape of a level.
    pub fn geometry(&self, map: MapName) -> Result<Arc<Geometry>, WadError> {
        let mut levels = self.levels.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = levels.get(&map) {
            return Ok(known.clone());
        }
        if levels.len() >= CACHED_LEVELS {
            levels.retain(|_, level| Arc::strong_count(level) > 1);
        }
        let geometry = Arc::new(Geometry::new(Map::load(&self.wads, map)?, self));
        levels.insert(map, geometry.clone());
        Ok(geometry)
    }

    pub(crate) fn tables(&self, fast_monsters: bool) -> &Tables {
        if fast_monsters { &self.fast_tables } else { self.patches.tables() }
    }
}
