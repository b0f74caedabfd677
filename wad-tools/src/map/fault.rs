use std::fmt;

use crate::Name;
use crate::limits::MAX_BSP_DEPTH;

/// Why a map cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields hold")]
pub enum MapFault {
    #[error("it is a UDMF map, which needs a port such as GZDoom")]
    Udmf,

    #[error("it is a Hexen-format map, which needs a port such as GZDoom")]
    HexenFormat,

    #[error("its extended nodes ({0}) are damaged; run a node builder such as ZDBSP on it")]
    ExtendedNodes(&'static str),

    #[error("it has no nodes (SEGS and SSECTORS); run a node builder such as ZDBSP on it")]
    NoNodes,

    #[error("its {0} lump is missing or out of order; save it again from a map editor")]
    MissingLump(Name),

    #[error("its {0} lump is larger than Doom's map format allows")]
    TooLarge(Name),

    #[error("{owner} {index} refers to {target} {number}, which does not exist")]
    Dangling { owner: &'static str, index: usize, target: &'static str, number: usize },

    #[error("its nodes form a loop or are over {} deep; run a node builder on it", MAX_BSP_DEPTH)]
    TangledNodes,

    #[error("its BLOCKMAP is too short for the grid that it declares; run a node builder on it")]
    BadBlockmap,
}

/// A flaw that is worked around here, though the original game would misbehave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapWarning {
    /// The blockmap was missing or too large to address, so one was built.
    BlockmapBuilt,
    /// The blockmap has offsets that the original would read as negative.
    LargeBlockmap,
    /// Some of the blockmap's lists run into junk, and were cut there.
    DamagedBlockmap,
    /// The nodes are in a format that the original cannot read.
    ExtendedNodes,
}

impl fmt::Display for MapWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::BlockmapBuilt => "not a vanilla map: it has no usable BLOCKMAP, so one was built",
            Self::LargeBlockmap => "not a vanilla map: its BLOCKMAP is over 64 KiB",
            Self::DamagedBlockmap => "its BLOCKMAP is damaged, so some walls may not be solid",
            Self::ExtendedNodes => "not a vanilla map: it has extended nodes",
        })
    }
}
