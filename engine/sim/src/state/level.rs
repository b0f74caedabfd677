use std::collections::VecDeque;
use std::ops::Index;

use serde::{Deserialize, Serialize};
use ticlock_fixed::{Fixed, Vec2};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::graphics::{FlatId, TextureId};
use ticlock_wad_tools::map::{LineId, MapThing, SectorId, SideId};

use super::{Light, Mover, MoverId, Thing, ThingId};

reusing_clone! {
    /// All that changes in a level, but for its players. Index it by [`ThingId`] or [`SectorId`].
    pub struct Level {
        /// Which level it is.
        pub map: MapName,
        /// Tics played in it, not counting pauses.
        pub time: u32,
        /// What there is to find in it.
        pub totals: Totals,
        pub(crate) things: Vec<Thing>,
        /// Slots of `things` that nothing refers to any more.
        pub(crate) free_things: Vec<ThingId>,
        /// Everything that acts, in the order in which it does.
        pub(crate) thinkers: Vec<Thinker>,
        pub(crate) movers: Vec<Option<Mover>>,
        pub(crate) lights: Vec<Light>,
        pub(crate) sectors: Vec<Sector>,
        pub(crate) line_specials: Vec<u16>,
        /// The switches that no longer show the map's texture.
        pub(crate) switched: Vec<SwitchFace>,
        pub(crate) buttons: Vec<Button>,
        pub(crate) grid: Grid,
        /// The first thing in each cell of the grid.
        pub(crate) cells: Vec<Option<ThingId>>,
        /// Players' old corpses, oldest first.
        pub(crate) corpses: VecDeque<ThingId>,
        /// Items due to come back, and when each was taken.
        pub(crate) taken_items: VecDeque<(MapThing, u32)>,
        /// Where the final boss throws its cubes, next first.
        pub(crate) boss_targets: VecDeque<ThingId>,
    }
}

/// How many of each counted thing a level has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    /// Monsters at the start.
    pub kills: i32,
    /// Counted items at the start.
    pub items: i32,
    /// Secret sectors.
    pub secrets: i32,
}

/// The changing part of a sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sector {
    /// The floor's height.
    pub floor: Fixed,
    /// The ceiling's height.
    pub ceiling: Fixed,
    /// From 0 for dark to 255 for bright.
    pub light: i32,
    /// Its damage or secret, by Doom's number; 0 for none.
    pub special: u16,
    /// The floor's picture, before animation.
    pub floor_flat: FlatId,
    pub(crate) mover: Option<MoverId>,
    /// Who last made a noise that reached here.
    pub(crate) noise_maker: Option<ThingId>,
}

impl Sector {
    /// Whether a door, lift, floor or ceiling is at work in it.
    pub fn is_busy(&self) -> bool {
        self.mover.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Thinker {
    Thing(ThingId),
    Mover(MoverId),
    Light(u32),
}

numbered! {
    /// One of a side's three textures.
    pub enum WallPart { Upper Middle Lower }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SwitchFace {
    pub side: SideId,
    pub part: WallPart,
    pub texture: TextureId,
}

/// A pressed switch that will pop out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Button {
    pub line: LineId,
    pub released: SwitchFace,
    pub countdown: u32,
}

/// The blockmap's place and size. It is state because an overrun can overwrite it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Grid {
    pub origin: Vec2,
    pub columns: i32,
    pub rows: i32,
}

impl Grid {
    /// Turns the bits of a distance into a number of 128-unit cells.
    pub const CELL_SHIFT: u32 = 23;

    /// The column and row that hold `point`, which may be off the grid.
    #[inline]
    pub fn locate(&self, point: Vec2) -> (i32, i32) {
        let offset = (point - self.origin) >> Self::CELL_SHIFT;
        (offset.x.to_bits(), offset.y.to_bits())
    }

    #[inline]
    pub fn cell(&self, (column, row): (i32, i32)) -> Option<usize> {
        let inside = (column | row) >= 0 && column < self.columns && row < self.rows;
        inside.then(|| row.wrapping_mul(self.columns).wrapping_add(column) as usize)
    }
}

impl Level {
    /// Every thing, in thinking order: oldest first.
    #[inline]
    pub fn things(&self) -> impl Iterator<Item = (ThingId, &Thing)> + Clone {
        self.thinkers.iter().filter_map(|thinker| match *thinker {
            Thinker::Thing(id) => Some((id, self.thing(id)?)),
            _ => None,
        })
    }

    /// The thing with this id, unless it has been removed.
    #[inline]
    pub fn thing(&self, id: ThingId) -> Option<&Thing> {
        self.things.get(id.index()).filter(|thing| !thing.removed)
    }

    /// Every sector, in the map's order.
    pub fn sectors(&self) -> &[Sector] {
        &self.sectors
    }

    /// What a line does now, by Doom's number; 0 once a single-use line is spent.
    pub fn line_special(&self, line: LineId) -> u16 {
        self.line_specials[line.index()]
    }
}

impl Index<ThingId> for Level {
    type Output = Thing;
    #[inline]
    fn index(&self, id: ThingId) -> &Thing {
        &self.things[id.index()]
    }
}

impl Index<SectorId> for Level {
    type Output = Sector;
    #[inline]
    fn index(&self, id: SectorId) -> &Sector {
        &self.sectors[id.index()]
    }
}
