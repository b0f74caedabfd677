//! A level's fixed shape, with the cross-references that the rules need.

mod doorways;
mod features;
mod line_cache;
mod region;
mod sight_tree;
mod tiles;
mod wall_index;

use std::collections::BTreeMap;
use std::ops::Index;

use ticlock_fixed::{BoundingBox, Fixed, Ray, Vec2};
use ticlock_wad_tools::Name;
use ticlock_wad_tools::graphics::{FlatId, TextureId};
use ticlock_wad_tools::map::{LineFlags, LineId, Map, MapThing, SectorId, SideId};

use crate::compat::Compat;
use crate::state::Grid;
use crate::{Content, Level, WallPart};
pub(crate) use doorways::Doorway;
pub(crate) use features::{Features, PushKind, Pusher, ScrollTarget, Scroller};
pub use features::{Surface, Transfers};
pub(crate) use line_cache::LineCache;
use region::Region;
pub(crate) use sight_tree::{Divider, SightTree, Wall};
pub(crate) use tiles::Tile;
use tiles::Tiles;
use wall_index::WallIndex;
pub(crate) use wall_index::Worklists;

/// How far a thing is assumed to reach out of the blockmap cell that holds its middle.
#[doc(alias = "MAXRADIUS")]
pub(crate) const MAX_RADIUS: Fixed = Fixed::from_int(32);

#[doc(alias = "SKYFLATNAME")]
const SKY_FLAT: &str = "F_SKY1";
const SCROLLING_LINE: u16 = 48;
/// Vanilla quirk (`P_SpawnMapThing`): any more than these are ignored.
pub(crate) const MAX_DEATHMATCH_STARTS: usize = 10;

/// The parts of a level that never change. Index it by [`LineId`] or [`SectorId`].
#[derive(Debug)]
#[doc(alias("P_GroupLines", "P_BlockThingsIterator", "P_BlockLinesIterator"))]
#[doc(alias("P_SetThingPosition", "P_TraverseIntercepts"))]
#[doc(alias("PIT_AddLineIntercepts", "PIT_AddThingIntercepts"))]
#[doc(alias("P_PathTraverse", "P_LineOpening", "P_UnsetThingPosition"))]
pub struct Geometry {
    /// The level as its WAD describes it.
    pub map: Map,
    /// The flat that stands for the sky, if the WADs have it.
    pub sky_flat: Option<FlatId>,
    pub(crate) grid: Grid,
    pub(crate) deathmatch_starts: Vec<MapThing>,
    pub(crate) sight_tree: SightTree,
    /// Only where sight passes over the lines outside its box.
    pub(crate) wall_index: Option<WallIndex>,
    pub(crate) features: Features,
    /// The rules that it was read under. All of Doom's own releases share one reading.
    pub(crate) compat: Compat,
    /// Whether a monster's step that fails leaves no trace. From Boom on it can draw a random number,
    /// and a two-sided line with no back reads the opening that it left.
    pub(crate) has_plain_steps: bool,
    /// How many entries at the start of each blockmap list are not lines.
    list_start: usize,
    tiles: Tiles,
    lines: Vec<LineShape>,
    sides: Vec<SideTextures>,
    sectors: Vec<SectorShape>,
    tagged: BTreeMap<u16, Vec<SectorId>>,
    /// What Doom would read past the end of a short `REJECT` lump.
    reject_overrun: Vec<u8>,
}

/// Where a line is, and what it divides.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct LineShape {
    /// From its start to its end.
    pub ray: Ray,
    /// The box around it.
    pub(crate) bounds: BoundingBox,
    /// The sector on its right.
    pub front: SectorId,
    /// The sector on its left.
    pub back: Option<SectorId>,
    /// What it stops.
    pub flags: LineFlags,
    /// The tag of the sectors that it acts on.
    pub tag: u16,
}

impl LineShape {
    /// Whether it is flagged as two-sided, which it may be without a second side.
    pub(crate) fn is_two_sided(&self) -> bool {
        self.flags.contains(LineFlags::TWO_SIDED)
    }

    /// Whether it overlaps `area`, which it cuts in two.
    #[inline(always)]
    pub(crate) fn passes_through(&self, area: &BoundingBox) -> bool {
        // A box that overlaps a line along an axis has it inside, which needs no second test.
        let is_axial = self.ray.delta.x.is_zero() | self.ray.delta.y.is_zero();
        area.overlaps(&self.bounds) && (is_axial || area.side_of(&self.ray).is_none())
    }

    /// The sector across the line from `sector` (`getNextSector`).
    #[doc(alias = "getNextSector")]
    pub fn beyond(&self, sector: SectorId) -> Option<SectorId> {
        let other = if self.front == sector { self.back } else { Some(self.front) };
        other.filter(|_| self.is_two_sided())
    }
}

/// What surrounds a sector.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SectorShape {
    /// The lines that have it on either side, in the map's order.
    pub lines: Vec<LineId>,
    /// The middle of its bounding box, where its sounds come from.
    pub(crate) centre: Vec2,
    /// The ceiling's picture as the level starts, before animation.
    pub ceiling_flat: FlatId,
    pub(crate) first_floor_flat: FlatId,
    /// Those of `lines` that a noise needs to try.
    pub(crate) doorways: Vec<Doorway>,
    /// The first and last blockmap cells, as (column, row), that can hold things touching it.
    pub(crate) cells: [(i32, i32); 2],
}

#[derive(Clone, Copy, Debug)]
struct SideTextures {
    textures: [TextureId; WallPart::COUNT],
    has_switch: bool,
    /// Units per tic: one for each scrolling line that has this side at its front.
    scroll: i32,
}

impl Geometry {
    pub(crate) fn new(map: Map, content: &Content, compat: Compat) -> Self {
        let blockmap = &map.blockmap;
        let grid = Grid { origin: blockmap.origin, columns: blockmap.columns, rows: blockmap.rows };
        let lines = line_shapes(&map, &compat);
        let sides = side_textures(&map, content);
        let sectors = sector_shapes(&map, &lines, grid, content);

        let mut tagged = BTreeMap::<_, Vec<_>>::new();
        for (index, sector) in map.sectors.iter().enumerate() {
            tagged.entry(sector.tag).or_default().push(SectorId::new(index));
        }
        let sight_tree = SightTree::new(&map);
        let most_starts = if compat.extended_maps { usize::MAX } else { MAX_DEATHMATCH_STARTS };
        let starts = map.things.iter().filter(|thing| thing.kind == MapThing::DEATHMATCH_START);
        Self {
            sky_flat: content.flats().find(content.patches().surface(SKY_FLAT)),
            deathmatch_starts: starts.copied().take(most_starts).collect(),
            reject_overrun: if compat.overruns { reject_overrun(&sectors) } else { Vec::new() },
            features: Features::of(&map, &tagged, &compat),
            list_start: list_start(&map, &compat),
            has_plain_steps: !compat.extended_maps
                && lines.iter().all(|line| line.back.is_some() || !line.is_two_sided()),
            compat,
            wall_index: compat
                .sight_checks_boxes
                .then(|| WallIndex::new(sight_tree.distinct_walls(&map))),
            sight_tree,
            tiles: Tiles::over(BoundingBox::enclosing(map.vertices.iter().copied())),
            map,
            grid,
            lines,
            sides,
            sectors,
            tagged,
        }
    }

    /// The sector that holds `point`: the same as [`Map::sector_at`], but quicker.
    #[doc(alias = "R_PointInSubsector")]
    pub fn sector_at(&self, point: Vec2) -> SectorId {
        self.locate(point).0
    }

    /// The sector that holds `point`, and the lines around it if those are few enough.
    #[inline(always)]
    pub(crate) fn locate(&self, point: Vec2) -> (SectorId, Option<&LineCache>) {
        self.tile_at(point).locate(point, &self.map)
    }

    #[inline(always)]
    pub(crate) fn tile_at(&self, point: Vec2) -> &Tile {
        self.tiles.at(point, |tile| Tile {
            region: Region::of(&tile, &self.map),
            line_cache: LineCache::around(tile, self),
        })
    }

    /// The sectors that have this tag, in the map's order.
    #[doc(alias = "P_FindSectorFromLineTag")]
    pub fn tagged(&self, tag: u16) -> &[SectorId] {
        self.tagged.get(&tag).map_or(&[], Vec::as_slice)
    }

    /// The lines in a blockmap cell.
    #[inline]
    pub(crate) fn lines_in(&self, cell: usize) -> &[LineId] {
        self.map.blockmap.lines_in(cell).get(self.list_start..).unwrap_or_default()
    }

    /// What a side shows in `level`, before animation. As in Doom, texture 0 stands for none.
    #[inline]
    pub fn texture(&self, level: &Level, side: SideId, part: WallPart) -> TextureId {
        let look = &self.sides[side.index()];
        let switched: &[_] = if look.has_switch { &level.switched } else { &[] };
        let face = switched.iter().find(|face| (face.side, face.part) == (side, part));
        face.map_or(look.textures[part as usize], |face| face.texture)
    }

    /// How far a side's textures move left each tic, from the offset that the map gives them.
    #[inline]
    pub fn scroll_per_tic(&self, side: SideId) -> Fixed {
        Fixed::from_int(self.sides[side.index()].scroll)
    }

    /// Whether the map says that nothing in one sector can see into the other.
    #[inline]
    #[doc(alias = "rejectmatrix")]
    pub(crate) fn rejects_sight(&self, from: SectorId, to: SectorId) -> bool {
        let bit = from.index() * self.sectors.len() + to.index();
        let reject = &self.map.reject;
        let byte = reject.get(bit / 8).or_else(|| self.reject_overrun.get(bit / 8 - reject.len()));
        byte.is_some_and(|byte| byte & (1 << (bit % 8)) != 0)
    }
}

/// The box around two others.
fn joined(one: BoundingBox, other: BoundingBox) -> BoundingBox {
    BoundingBox {
        top: one.top.max(other.top),
        bottom: one.bottom.min(other.bottom),
        left: one.left.min(other.left),
        right: one.right.max(other.right),
    }
}

/// Boom skips the 0 that starts each blockmap list. MBF21 does so only if every list has one.
#[doc(alias = "skipblstart")]
fn list_start(map: &Map, compat: &Compat) -> usize {
    let mut cells = 0..map.blockmap.columns as usize * map.blockmap.rows as usize;
    let starts_with_0 = |cell| map.blockmap.lines_in(cell).first() == Some(&LineId::new(0));
    usize::from(compat.extended_maps && (!compat.mbf21_maps || cells.all(starts_with_0)))
}

/// The flags that Boom and MBF21 add to lines.
pub(crate) mod line_flags {
    use super::LineFlags;

    /// Using the line does not stop the search for more.
    #[doc(alias = "ML_PASSUSE")]
    pub const PASSES_USE: LineFlags = LineFlags::from_bits_retain(0x200);
    pub const RESERVED: LineFlags = LineFlags::from_bits_retain(0x800);
    pub const BLOCKS_WALKERS: LineFlags = LineFlags::from_bits_retain(0x1000);
    pub const BLOCKS_PLAYERS: LineFlags = LineFlags::from_bits_retain(0x2000);
    pub const DOOMS_OWN: LineFlags = LineFlags::from_bits_retain(0x1ff);
}

/// A line's flags, less those that mean nothing under these rules.
fn flags_in_force(line: &ticlock_wad_tools::map::Line, compat: &Compat) -> LineFlags {
    let mut flags = line.flags;
    if compat.reserved_line_flag && flags.contains(line_flags::RESERVED) {
        flags &= line_flags::DOOMS_OWN;
    }
    if !compat.mbf21_maps {
        flags -= line_flags::BLOCKS_WALKERS | line_flags::BLOCKS_PLAYERS;
    }
    if !compat.extended_maps {
        flags -= line_flags::PASSES_USE;
    } else if line.back.is_none() {
        flags -= LineFlags::TWO_SIDED;
    }
    flags
}

fn line_shapes(map: &Map, compat: &Compat) -> Vec<LineShape> {
    let shape = |line: &ticlock_wad_tools::map::Line| LineShape {
        ray: line.ray(),
        bounds: BoundingBox::enclosing([line.start, line.end]),
        front: map[line.front].sector,
        back: line.back.map(|side| map[side].sector),
        flags: flags_in_force(line, compat),
        tag: line.tag,
    };
    map.lines.iter().map(shape).collect()
}

fn side_textures(map: &Map, content: &Content) -> Vec<SideTextures> {
    // Most names are the same as in the side before, and comparing is quicker than finding.
    let mut recent = [None; WallPart::COUNT];
    let mut texture = |part: usize, name: Name| {
        let found = || (name, content.textures().find(name).unwrap_or_default());
        let known = recent[part].filter(|&(known, _)| known == name).unwrap_or_else(found);
        recent[part].insert(known).1
    };
    let mut looks = Vec::from_iter(map.sides.iter().map(|side| SideTextures {
        textures: [texture(0, side.upper), texture(1, side.middle), texture(2, side.lower)],
        has_switch: false,
        scroll: 0,
    }));
    for line in map.lines.iter().filter(|line| line.special != 0) {
        let look = &mut looks[line.front.index()];
        look.scroll += i32::from(line.special == SCROLLING_LINE);
        look.has_switch = look.textures.iter().any(|&id| content.surfaces().flip(id).is_some());
    }
    looks
}

fn sector_shapes(
    map: &Map,
    lines: &[LineShape],
    grid: Grid,
    content: &Content,
) -> Vec<SectorShape> {
    let mut borders = vec![Vec::new(); map.sectors.len()];
    for (index, line) in lines.iter().enumerate() {
        let back = line.back.filter(|&back| back != line.front);
        for sector in [Some(line.front), back].into_iter().flatten() {
            borders[sector.index()].push(LineId::new(index));
        }
    }
    let flat = |name: Name| content.flats().find(name).unwrap_or_default();
    let shapes = map.sectors.iter().zip(borders).enumerate().map(|(index, (sector, border))| {
        let mut bounds = BoundingBox::EMPTY;
        for &line in &border {
            bounds.stretch_to(map[line].start);
            bounds.stretch_to(map[line].end);
        }
        let reach = bounds.widened(MAX_RADIUS);
        let (left, bottom) = grid.locate(Vec2::new(reach.left, reach.bottom));
        let (right, top) = grid.locate(Vec2::new(reach.right, reach.top));
        let first = (left.max(0), bottom.max(0));
        let last = (right.min(grid.columns - 1), top.min(grid.rows - 1));
        SectorShape {
            doorways: doorways::of(SectorId::new(index), &border, lines),
            lines: border,
            centre: bounds.centre(),
            ceiling_flat: flat(sector.ceiling_flat),
            first_floor_flat: flat(sector.floor_flat),
            cells: [first, last],
        }
    });
    shapes.collect()
}

/// Vanilla quirk (`P_CheckSight`): a short `REJECT` runs on into the allocator's header for the
/// block that holds the sectors' line lists.
fn reject_overrun(sectors: &[SectorShape]) -> Vec<u8> {
    const HEADER_SIZE: u32 = 24;
    const LEVEL_PURGE_TAG: u32 = 50;
    const BLOCK_SIGNATURE: u32 = 0x1d_4a11;
    let listed_lines: usize = sectors.iter().map(|sector| sector.lines.len()).sum();
    let header = [4 * listed_lines as u32 + HEADER_SIZE, 0, LEVEL_PURGE_TAG, BLOCK_SIGNATURE];
    header.into_iter().flat_map(u32::to_le_bytes).collect()
}

impl Index<LineId> for Geometry {
    type Output = LineShape;
    #[inline]
    fn index(&self, id: LineId) -> &LineShape {
        &self.lines[id.index()]
    }
}

impl Index<SectorId> for Geometry {
    type Output = SectorShape;
    #[inline]
    fn index(&self, id: SectorId) -> &SectorShape {
        &self.sectors[id.index()]
    }
}
