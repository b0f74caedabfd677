use std::collections::VecDeque;
use std::ops::{Index, Range};

use serde::{Deserialize, Serialize};
use ticlock_fixed::{Fixed, Vec2};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::graphics::{FlatId, TextureId};
use ticlock_wad_tools::map::{LineId, MapThing, SectorId, SideId};

use super::{Extension, Light, Mover, MoverId, Thing, ThingId};

reusing_clone! {
    /// All that changes in a level, but for its players. Index it by [`ThingId`] or [`SectorId`].
    pub struct Level {
        /// Which level it is.
        #[doc(alias("gamemap", "gameepisode"))]
        pub map: MapName,
        /// Tics played in it, not counting pauses.
        #[doc(alias = "leveltime")]
        pub time: u32,
        /// What there is to find in it.
        pub totals: Totals,
        pub(crate) things: Vec<Thing>,
        /// Slots of `things` that nothing refers to any more.
        pub(crate) free_things: Vec<ThingId>,
        /// Everything that acts, in the order in which it does.
        #[doc(alias = "thinkercap")]
        pub(crate) thinkers: Vec<Thinker>,
        pub(crate) movers: Vec<Option<Mover>>,
        pub(crate) lights: Vec<Light>,
        pub(crate) sectors: Vec<Sector>,
        pub(crate) line_specials: Vec<u16>,
        /// The switches that no longer show the map's texture.
        pub(crate) switched: Vec<SwitchFace>,
        #[doc(alias = "buttonlist")]
        pub(crate) buttons: Vec<Button>,
        pub(crate) grid: Grid,
        /// The first thing in each cell of the grid.
        #[doc(alias = "blocklinks")]
        pub(crate) cells: Vec<Option<ThingId>>,
        /// Players' old corpses, oldest first.
        #[doc(alias = "bodyque")]
        pub(crate) corpses: VecDeque<ThingId>,
        /// Items due to come back, and when each was taken.
        #[doc(alias = "itemrespawnque")]
        pub(crate) taken_items: VecDeque<(MapThing, u32)>,
        /// Where the final boss throws its cubes, next first.
        #[doc(alias = "braintargets")]
        pub(crate) boss_targets: VecDeque<ThingId>,
        pub(crate) extension: Extension,
    }
}

/// How many of each counted thing a level has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Totals {
    /// Monsters at the start.
    #[doc(alias = "totalkills")]
    pub kills: i32,
    /// Counted items at the start.
    #[doc(alias = "totalitems")]
    pub items: i32,
    /// Secret sectors.
    #[doc(alias = "totalsecret")]
    pub secrets: i32,
}

/// The changing part of a sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias("sector_t", "P_ChangeSector", "PIT_ChangeSector"))]
#[doc(alias("P_ThingHeightClip", "T_MovePlane", "P_FindLowestFloorSurrounding"))]
#[doc(alias("P_FindHighestFloorSurrounding", "P_FindLowestCeilingSurrounding"))]
#[doc(alias("P_FindHighestCeilingSurrounding", "P_FindNextHighestFloor"))]
pub struct Sector {
    /// The floor's height.
    #[doc(alias = "floorheight")]
    pub floor: Fixed,
    /// The ceiling's height.
    #[doc(alias = "ceilingheight")]
    pub ceiling: Fixed,
    /// From 0 for dark to 255 for bright.
    #[doc(alias("lightlevel", "P_SpawnFireFlicker", "P_SpawnLightFlash"))]
    #[doc(alias("P_SpawnStrobeFlash", "P_SpawnGlowingLight"))]
    #[doc(alias("P_FindMinSurroundingLight", "EV_LightTurnOn", "EV_TurnTagLightsOff"))]
    #[doc(alias("EV_StartLightStrobing", "T_FireFlicker", "T_LightFlash"))]
    #[doc(alias("T_StrobeFlash", "T_Glow"))]
    pub light: i32,
    /// Its damage or secret, by Doom's number; 0 for none.
    #[doc(alias("P_SpawnSpecials", "P_PlayerInSpecialSector"))]
    pub special: u16,
    /// The floor's picture, before animation.
    #[doc(alias = "floorpic")]
    pub floor_flat: FlatId,
    /// The ceiling's picture, before animation.
    #[doc(alias = "ceilingpic")]
    pub ceiling_flat: FlatId,
    /// What moves its floor or, in Doom, either plane.
    #[doc(alias("specialdata", "floordata"))]
    pub(crate) mover: Option<MoverId>,
    #[doc(alias = "ceilingdata")]
    pub(crate) ceiling_mover: Option<MoverId>,
    /// Who last made a noise that reached here.
    #[doc(alias = "soundtarget")]
    pub(crate) noise_maker: Option<ThingId>,
}

impl Sector {
    /// Whether a door, lift, floor or ceiling is at work in it.
    #[doc(alias = "specialdata")]
    pub fn is_busy(&self) -> bool {
        self.mover.is_some() || self.ceiling_mover.is_some()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "thinker_t")]
pub(crate) enum Thinker {
    Thing(ThingId),
    Mover(MoverId),
    Light(u32),
    /// All of the map's scrollers, friction and pushers.
    Forces,
    /// A mover that has ended. The next sweep drops it.
    Finished,
}

numbered! {
    /// One of a side's three textures.
    pub enum WallPart {
        Upper "toptexture" Middle "midtexture" Lower "bottomtexture"
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SwitchFace {
    pub side: SideId,
    pub part: WallPart,
    pub texture: TextureId,
}

/// A pressed switch that will pop out again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[doc(alias = "button_t")]
pub(crate) struct Button {
    pub line: LineId,
    pub released: SwitchFace,
    pub countdown: u32,
}

/// The blockmap's place and size. It is state because an overrun can overwrite it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Grid {
    #[doc(alias("bmaporgx", "bmaporgy"))]
    pub origin: Vec2,
    #[doc(alias = "bmapwidth")]
    pub columns: i32,
    #[doc(alias = "bmapheight")]
    pub rows: i32,
}

impl Grid {
    /// Turns the bits of a distance into a number of 128-unit cells.
    #[doc(alias = "MAPBLOCKSHIFT")]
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

    /// Each cell that holds a thing, with its first.
    pub(crate) fn cell_heads(&self) -> impl Iterator<Item = (usize, ThingId)> {
        // Most cells are empty, and a run of them is tested at once.
        const RUN: usize = 32;
        let runs = (0..).step_by(RUN).zip(self.cells.chunks(RUN));
        let used = runs.filter(|(_, run)| run.iter().fold(false, |any, it| any | it.is_some()));
        used.flat_map(|(first, run)| (first..).zip(run).filter_map(|(cell, &it)| Some((cell, it?))))
    }

    /// The first of these rows whose cell in `column` may hold a thing. Neither is negative.
    #[inline(always)]
    pub(crate) fn first_used_row(&self, column: i32, mut rows: Range<i32>) -> Option<i32> {
        let cell = |row: i32| row.wrapping_mul(self.grid.columns).wrapping_add(column) as u32;
        rows.find(|&row| self.cells.get(cell(row) as usize) != Some(&None))
    }

    /// The things in a cell's list. After an overrun has moved the grid, that can run in a circle.
    #[inline(always)]
    pub(crate) fn things_in(&self, cell: (i32, i32)) -> impl Iterator<Item = (ThingId, &Thing)> {
        let mut next = self.grid.cell(cell).and_then(|cell| *self.cells.get(cell)?);
        (0..self.things.len()).map_while(move |_| {
            let (id, thing) = (next?, &self[next?]);
            next = thing.next_in_cell;
            Some((id, thing))
        })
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
