//! Levels: their geometry, their things, and the indexes that speed up searching them.

mod blockmap;
mod boom_cells;
mod bsp;
mod builder;
mod fault;
mod load;
mod lumps;
mod parts;
mod plan;

use ticlock_fixed::{BoundingBox, Vec2};

pub use blockmap::Blockmap;
pub use builder::{Area, AreaId, BuildError, Finish, MapBuilder, Point};
pub use fault::{MapFault, MapWarning};
pub use parts::*;
pub use plan::Plan;

use crate::id::index_by;
use crate::{MapName, WadError, WadStack};

/// A level as its WAD describes it.
///
/// Every id in a loaded map is in range and its BSP is free of loops, so it can be indexed and
/// walked without further checks.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// Which level this is.
    pub name: MapName,
    /// Player starts, monsters, items and decorations.
    pub things: Vec<MapThing>,
    /// The ends of lines and segs.
    pub vertices: Vec<Vec2>,
    /// Walls, and borders between sectors.
    pub lines: Vec<Line>,
    /// The faces of lines.
    pub sides: Vec<Side>,
    /// Areas with one floor and one ceiling.
    pub sectors: Vec<Sector>,
    /// The pieces of sides that border subsectors.
    pub segs: Vec<Seg>,
    /// The BSP's leaves.
    pub subsectors: Vec<Subsector>,
    /// The BSP's branches. The last is the root.
    pub nodes: Vec<Node>,
    /// A bit for each pair of sectors, set if they cannot see each other. It may be too short.
    pub reject: Vec<u8>,
    /// The lines in each square of a grid.
    pub blockmap: Blockmap,
    /// Ways in which the map plays here but would not in the original game.
    pub warnings: Vec<MapWarning>,
    /// The first reference to something that does not exist, if any was worked around.
    pub mended: Option<MapFault>,
    /// The box around the vertices that the editor saved, without those of extended nodes.
    extent: BoundingBox,
}

impl Map {
    /// The most levels that a loaded map's BSP has, so that it can be walked by recursion.
    pub const MAX_BSP_DEPTH: usize = crate::limits::MAX_BSP_DEPTH;

    /// Loads and checks the last loaded map called `name`.
    #[doc(alias("P_LoadVertexes", "P_LoadLineDefs", "P_LoadSideDefs"))]
    #[doc(alias("P_LoadSectors", "P_LoadSegs", "P_LoadSubsectors", "P_LoadNodes"))]
    #[doc(alias = "P_LoadThings")]
    pub fn load(wads: &WadStack, name: MapName) -> Result<Self, WadError> {
        let missing = || WadError::MissingMap { map: name, available: wads.maps() };
        let marker = wads.find(name.lump()).ok_or_else(missing)?;
        let wad = wads.file_of(marker);
        let blame = |fault| WadError::BadMap { file: wad.name().to_owned(), map: name, fault };
        let entries = lumps::locate(wads.lumps_after(marker)).map_err(blame)?;
        load::decode(name, lumps::MapLumps::read(wad, entries)?).map_err(blame)
    }

    /// If the WAD had no usable blockmap, swaps the one that was built for the one that Boom and
    /// its heirs build. The order of its lines can decide a collision, so their demos need it.
    pub fn use_boom_blockmap(&mut self) -> Result<(), MapFault> {
        let has = |warning| self.warnings.contains(&warning);
        // A map with extended nodes was given Boom's as it was loaded.
        if has(MapWarning::BlockmapBuilt) && !has(MapWarning::ExtendedNodes) {
            self.blockmap = Blockmap::build_as_boom(&self.lines, self.extent)?;
        }
        Ok(())
    }

    /// The smallest box that holds every line.
    pub fn bounds(&self) -> BoundingBox {
        bounds_of(&self.lines)
    }

    /// The top of the BSP. A map of one convex room has no nodes.
    #[inline]
    pub fn root(&self) -> Child {
        Child::root_of(self.nodes.len())
    }

    /// The subsector that holds `point`, or a nearby one if it is off the map
    /// (`R_PointInSubsector`).
    #[inline]
    pub fn subsector_at(&self, point: Vec2) -> SubsectorId {
        let mut child = self.root();
        loop {
            match child {
                Child::Subsector(found) => return found,
                Child::Node(id) => {
                    let node = &self[id];
                    child = node.children[node.partition.partition_side(point) as usize];
                }
            }
        }
    }

    /// The sector of the subsector that holds `point`.
    #[inline]
    pub fn sector_at(&self, point: Vec2) -> SectorId {
        self[self.subsector_at(point)].sector
    }

    /// The segs around a subsector.
    #[inline]
    pub fn segs_of(&self, id: SubsectorId) -> &[Seg] {
        let subsector = &self[id];
        &self.segs[subsector.first_seg.index()..][..subsector.seg_count]
    }
}

fn bounds_of(lines: &[Line]) -> BoundingBox {
    BoundingBox::enclosing(lines.iter().flat_map(|line| [line.start, line.end]))
}

index_by!(Map.vertices[VertexId] -> Vec2);
index_by!(Map.lines[LineId] -> Line);
index_by!(Map.sides[SideId] -> Side);
index_by!(Map.sectors[SectorId] -> Sector);
index_by!(Map.segs[SegId] -> Seg);
index_by!(Map.subsectors[SubsectorId] -> Subsector);
index_by!(Map.nodes[NodeId] -> Node);
