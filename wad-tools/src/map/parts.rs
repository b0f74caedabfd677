//! What a map is made of.

use bitflags::bitflags;
use serde::{Deserialize, Serialize};
use ticlock_fixed::{Angle, BoundingBox, Facing, Fixed, Ray, Vec2};

use crate::Name;
use crate::id::typed_id;

typed_id! {
    /// One of a map's vertices.
    VertexId
}
typed_id! {
    /// One of a map's [`Line`]s.
    LineId
}
typed_id! {
    /// One of a map's [`Side`]s.
    SideId
}
typed_id! {
    /// One of a map's [`Sector`]s.
    SectorId
}
typed_id! {
    /// One of a map's [`Seg`]s.
    SegId
}
typed_id! {
    /// One of a map's [`Subsector`]s.
    SubsectorId
}
typed_id! {
    /// One of a map's [`Node`]s.
    NodeId
}

bitflags! {
    /// When a thing appears, and how it waits.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct ThingOptions: u16 {
        /// Present on skills 1 and 2.
        #[doc(alias = "MTF_EASY")]
        const EASY = 1;
        /// Present on skill 3.
        #[doc(alias = "MTF_NORMAL")]
        const MEDIUM = 2;
        /// Present on skills 4 and 5.
        #[doc(alias = "MTF_HARD")]
        const HARD = 4;
        /// A monster that noise alone does not draw out.
        #[doc(alias = "MTF_AMBUSH")]
        const AMBUSH = 8;
        /// Absent in single player.
        const MULTIPLAYER_ONLY = 16;
    }
}

impl ThingOptions {
    /// Present on every skill.
    pub const ALL_SKILLS: Self = Self::EASY.union(Self::MEDIUM).union(Self::HARD);
}

bitflags! {
    /// What a line stops, and how it is drawn.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
    pub struct LineFlags: u16 {
        /// Players and monsters cannot cross.
        #[doc(alias = "ML_BLOCKING")]
        const BLOCKS_ALL = 1;
        /// Monsters cannot cross.
        #[doc(alias = "ML_BLOCKMONSTERS")]
        const BLOCKS_MONSTERS = 2;
        /// Sight, shots and sound can cross.
        #[doc(alias = "ML_TWOSIDED")]
        const TWO_SIDED = 4;
        /// The upper texture hangs from the higher ceiling.
        #[doc(alias = "ML_DONTPEGTOP")]
        const UPPER_UNPEGGED = 8;
        /// The lower texture is aligned to the ceiling, and a middle one stands on the floor.
        #[doc(alias = "ML_DONTPEGBOTTOM")]
        const LOWER_UNPEGGED = 16;
        /// The automap shows it as a solid wall, and monsters do not open it.
        #[doc(alias = "ML_SECRET")]
        const SECRET = 32;
        /// Sound stops at the second such line.
        #[doc(alias = "ML_SOUNDBLOCK")]
        const BLOCKS_SOUND = 64;
        /// The automap leaves it out.
        #[doc(alias = "ML_DONTDRAW")]
        const NEVER_ON_MAP = 128;
        /// The automap shows it before it is seen.
        #[doc(alias = "ML_MAPPED")]
        const ALWAYS_ON_MAP = 256;
    }
}

/// Something placed on the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[doc(alias = "mapthing_t")]
pub struct MapThing {
    /// Map units east.
    pub x: i16,
    /// Map units north.
    pub y: i16,
    /// Degrees counter-clockwise from east.
    pub angle: i16,
    /// The editor number: 1 to 4 are player starts, 11 a deathmatch start.
    pub kind: i16,
    /// When it appears.
    pub options: ThingOptions,
}

impl MapThing {
    /// The `kind` of a deathmatch start.
    pub const DEATHMATCH_START: i16 = 11;

    /// Where it stands.
    pub fn position(&self) -> Vec2 {
        Vec2::new(self.x.into(), self.y.into())
    }
}

/// A wall, or a border between two sectors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("line_t", "linedef"))]
pub struct Line {
    /// Where it starts.
    #[doc(alias = "v1")]
    pub start: Vec2,
    /// Where it ends.
    #[doc(alias = "v2")]
    pub end: Vec2,
    /// What it stops, and how it is drawn.
    pub flags: LineFlags,
    /// What it does when used, crossed or shot; 0 for nothing.
    pub special: u16,
    /// The tag of the sectors that the special acts on.
    pub tag: u16,
    /// The side on its right.
    #[doc(alias = "sidenum")]
    pub front: SideId,
    /// The side on its left. Maps exist in which this and the two-sided flag disagree.
    pub back: Option<SideId>,
}

impl Line {
    /// The line from start to end.
    #[inline]
    pub fn ray(&self) -> Ray {
        Ray::between(self.start, self.end)
    }

    /// The front or the back side.
    #[inline]
    pub fn side(&self, facing: Facing) -> Option<SideId> {
        match facing {
            Facing::Front => Some(self.front),
            Facing::Back => self.back,
        }
    }
}

/// One face of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("side_t", "sidedef"))]
pub struct Side {
    /// How far its textures are shifted left and up.
    #[doc(alias("textureoffset", "rowoffset"))]
    pub offset: Vec2,
    /// The texture above the opening.
    #[doc(alias = "toptexture")]
    pub upper: Name,
    /// The texture below the opening.
    #[doc(alias = "bottomtexture")]
    pub lower: Name,
    /// The texture of a solid wall, or one hung in the opening.
    #[doc(alias = "midtexture")]
    pub middle: Name,
    /// The sector that it is seen from.
    pub sector: SectorId,
}

/// An area with one floor, one ceiling and one light level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "mapsector_t")]
pub struct Sector {
    /// The floor's height.
    #[doc(alias = "floorheight")]
    pub floor: Fixed,
    /// The ceiling's height.
    #[doc(alias = "ceilingheight")]
    pub ceiling: Fixed,
    /// The floor's picture.
    #[doc(alias = "floorpic")]
    pub floor_flat: Name,
    /// The ceiling's picture.
    #[doc(alias = "ceilingpic")]
    pub ceiling_flat: Name,
    /// From 0 for dark to 255 for bright.
    #[doc(alias = "lightlevel")]
    pub light: i16,
    /// Its light effect, damage or secret; 0 for none.
    pub special: u16,
    /// The number by which lines refer to it.
    pub tag: u16,
}

/// The part of a side that borders one subsector.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "seg_t")]
pub struct Seg {
    /// Where it starts. It is seen from its right.
    pub start: Vec2,
    /// Where it ends.
    pub end: Vec2,
    /// Its direction, as the node builder stored it.
    pub angle: Angle,
    /// The line that it lies along.
    #[doc(alias = "linedef")]
    pub line: LineId,
    /// Which side of that line it is on.
    pub facing: Facing,
    /// How far along the side it starts.
    pub offset: Fixed,
    /// The side that it is part of.
    #[doc(alias = "sidedef")]
    pub side: SideId,
    /// The sector that it is seen from.
    #[doc(alias = "frontsector")]
    pub front: SectorId,
    /// The sector beyond, if the line is flagged two-sided and has a side there.
    #[doc(alias = "backsector")]
    pub back: Option<SectorId>,
}

/// A convex piece of a sector: a leaf of the BSP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "subsector_t")]
pub struct Subsector {
    /// The sector of its first seg.
    pub sector: SectorId,
    /// The first of its segs, which are consecutive.
    #[doc(alias = "firstline")]
    pub first_seg: SegId,
    /// How many segs it has.
    #[doc(alias = "numlines")]
    pub seg_count: usize,
}

/// A branch of the BSP. Its pairs are indexed by `Facing as usize`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "node_t")]
pub struct Node {
    /// The line that divides the children.
    pub partition: Ray,
    /// The bounds of each child's segs.
    #[doc(alias = "bbox")]
    pub boxes: [BoundingBox; 2],
    /// What lies in front of the partition, and behind it.
    pub children: [Child; 2],
}

/// A branch or a leaf of the BSP.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Child {
    /// A branch.
    Node(NodeId),
    /// A leaf.
    #[doc(alias = "NF_SUBSECTOR")]
    Subsector(SubsectorId),
}

impl Child {
    const SUBSECTOR_BIT: u16 = 0x8000;

    #[inline]
    pub(super) fn root_of(node_count: usize) -> Self {
        match node_count.checked_sub(1) {
            Some(last) => Self::Node(NodeId::new(last)),
            None => Self::Subsector(SubsectorId::new(0)),
        }
    }

    pub(super) fn to_bits(self) -> u16 {
        match self {
            Self::Node(id) => id.index() as u16,
            Self::Subsector(id) => id.index() as u16 | Self::SUBSECTOR_BIT,
        }
    }

    pub(super) fn from_wide_bits(bits: u32) -> Self {
        const SUBSECTOR_BIT: u32 = 1 << 31;
        match bits.checked_sub(SUBSECTOR_BIT) {
            Some(_) if bits == u32::MAX => Self::root_of(0),
            Some(index) => Self::Subsector(SubsectorId::new(index as usize)),
            None => Self::Node(NodeId::new(bits as usize)),
        }
    }

    pub(super) fn from_bits(bits: u16) -> Self {
        match bits {
            // Vanilla quirk (R_RenderBSPNode): -1 stands for the first subsector.
            u16::MAX => Self::root_of(0),
            Self::SUBSECTOR_BIT.. => {
                Self::Subsector(SubsectorId::new((bits - Self::SUBSECTOR_BIT).into()))
            }
            _ => Self::Node(NodeId::new(bits.into())),
        }
    }
}
