//! Finding a map's ten lumps, and recognising formats that are not Doom's.

use super::MapFault;
use crate::limits::{MAX_EXTENDED_ENTRIES, MAX_THINGS};
use crate::{Lump, Name, Wad, WadError};

pub(super) const THING_SIZE: usize = 10;
pub(super) const LINE_SIZE: usize = 14;
pub(super) const SIDE_SIZE: usize = 30;
pub(super) const VERTEX_SIZE: usize = 4;
pub(super) const SEG_SIZE: usize = 12;
pub(super) const SUBSECTOR_SIZE: usize = 4;
pub(super) const NODE_SIZE: usize = 28;
pub(super) const SECTOR_SIZE: usize = 26;

/// The lumps after a map's marker, in order.
pub(super) const ORDER: [Name; 10] = [
    Name::new("THINGS"),
    Name::new("LINEDEFS"),
    Name::new("SIDEDEFS"),
    Name::new("VERTEXES"),
    Name::new("SEGS"),
    Name::new("SSECTORS"),
    Name::new("NODES"),
    Name::new("SECTORS"),
    Name::new("REJECT"),
    Name::new("BLOCKMAP"),
];

/// How many of [`ORDER`] a map cannot do without.
const REQUIRED: usize = 8;

/// A map's lumps, undecoded. One that is absent is empty.
#[derive(Default)]
pub(super) struct MapLumps {
    pub things: Vec<u8>,
    pub lines: Vec<u8>,
    pub sides: Vec<u8>,
    pub vertices: Vec<u8>,
    pub segs: Vec<u8>,
    pub subsectors: Vec<u8>,
    pub nodes: Vec<u8>,
    pub sectors: Vec<u8>,
    pub reject: Vec<u8>,
    pub blockmap: Vec<u8>,
}

impl MapLumps {
    /// Reads the lumps that [`locate`] found.
    pub fn read(wad: &Wad, entries: &[Lump]) -> Result<Self, WadError> {
        let mut lumps = Self::default();
        for (bytes, &entry) in lumps.in_order().into_iter().zip(entries) {
            *bytes = wad.read_lump(entry)?;
        }
        Ok(lumps)
    }

    fn in_order(&mut self) -> [&mut Vec<u8>; 10] {
        [
            &mut self.things,
            &mut self.lines,
            &mut self.sides,
            &mut self.vertices,
            &mut self.segs,
            &mut self.subsectors,
            &mut self.nodes,
            &mut self.sectors,
            &mut self.reject,
            &mut self.blockmap,
        ]
    }

    /// Refuses tables that 16 bits cannot index. Those of the BSP depend on its format.
    pub fn check_sizes(&self) -> Result<(), MapFault> {
        const MAX: usize = u16::MAX as usize;
        let tables = [
            ("THINGS", self.things.len() / THING_SIZE, MAX_THINGS),
            ("LINEDEFS", self.lines.len() / LINE_SIZE, MAX),
            ("SIDEDEFS", self.sides.len() / SIDE_SIZE, MAX),
            ("VERTEXES", self.vertices.len() / VERTEX_SIZE, MAX_EXTENDED_ENTRIES),
            ("SECTORS", self.sectors.len() / SECTOR_SIZE, MAX),
        ];
        match tables.into_iter().find(|(_, count, limit)| count > limit) {
            Some((name, ..)) => Err(MapFault::TooLarge(Name::new(name))),
            None => Ok(()),
        }
    }
}

/// Picks a map's lumps from those that follow its marker.
///
/// Doom goes by position alone, so an odd name is accepted. A map lump's name in the wrong place
/// is not: that is what an editor leaves when no node builder has run.
pub(super) fn locate(following: &[Lump]) -> Result<&[Lump], MapFault> {
    let name_at = |place: usize| following.get(place).map(|lump| lump.name);
    if name_at(0) == Some(Name::new("TEXTMAP")) {
        return Err(MapFault::Udmf);
    }
    let own = following.iter().take_while(|lump| ORDER.contains(&lump.name));
    let after_own = own.take(ORDER.len()).count();
    if [after_own, ORDER.len()].map(name_at).contains(&Some(Name::new("BEHAVIOR"))) {
        return Err(MapFault::HexenFormat);
    }
    for (place, &expected) in ORDER.iter().enumerate().take(REQUIRED) {
        if name_at(place).is_none_or(|name| name != expected && ORDER.contains(&name)) {
            return Err(match expected.as_bytes() {
                b"SEGS" | b"SSECTORS" | b"NODES" => MapFault::NoNodes,
                _ => MapFault::MissingLump(expected),
            });
        }
    }
    let is_blockmap = |place| name_at(place) == ORDER.last().copied();
    let count = if is_blockmap(REQUIRED) {
        // It must not be taken for the REJECT that is missing.
        REQUIRED
    } else if after_own >= REQUIRED && !is_blockmap(ORDER.len() - 1) {
        // The map stops after SECTORS or REJECT, so what comes next belongs to something else.
        after_own
    } else {
        ORDER.len().min(following.len())
    };
    Ok(&following[..count])
}
