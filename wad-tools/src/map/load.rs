//! Decoding a map's lumps, and checking every number that refers to something else.
//!
//! Real maps carry junk in entries that nothing uses, which the original never noticed. Those
//! entries are replaced by harmless ones; junk in an entry that is used is a fault.

use ticlock_fixed::{Angle, BoundingBox, Facing, Ray, Vec2};

use super::lumps::*;
use super::*;
use crate::record::Fields;

pub(super) const NO_SIDE: u16 = u16::MAX;

pub(super) fn decode(name: MapName, lumps: MapLumps) -> Result<Map, MapFault> {
    lumps.check_format()?;
    let vertices: Vec<_> =
        Fields::each(&lumps.vertices, VERTEX_SIZE).map(|mut fields| fields.point()).collect();
    let sectors: Vec<_> = Fields::each(&lumps.sectors, SECTOR_SIZE).map(sector).collect();
    let mut sides: Vec<_> = Fields::each(&lumps.sides, SIDE_SIZE).map(side).collect();
    let lines = Fields::each(&lumps.lines, LINE_SIZE)
        .enumerate()
        .map(|(index, fields)| line(Entry("linedef", index), fields, &vertices, &sides))
        .collect::<Result<Vec<_>, _>>()?;
    check_sides(&mut sides, &lines, &sectors)?;

    let segs: Vec<_> = Fields::each(&lumps.segs, SEG_SIZE)
        .enumerate()
        .map(|(index, fields)| seg(Entry("seg", index), fields, &vertices, &lines, &sides))
        .collect();
    let subsectors = subsectors(&lumps.subsectors, &segs)?;
    let filler = segs[subsectors[0].first_seg.index()]?;
    let mut nodes: Vec<_> = Fields::each(&lumps.nodes, NODE_SIZE).map(node).collect();
    check_nodes(&mut nodes, &subsectors)?;

    let (blockmap, warning) = Blockmap::load(&lumps.blockmap, &lines)?;
    Ok(Map {
        name,
        things: Fields::each(&lumps.things, THING_SIZE).map(thing).collect(),
        vertices,
        lines,
        sides,
        sectors,
        segs: segs.into_iter().map(|seg| seg.unwrap_or(filler)).collect(),
        subsectors,
        nodes,
        reject: lumps.reject,
        blockmap,
        warnings: warning.into_iter().collect(),
    })
}

/// The entry being decoded, under the name that map editors give it.
#[derive(Clone, Copy)]
struct Entry(&'static str, usize);

impl Entry {
    fn dangling(self, target: &'static str, number: usize) -> MapFault {
        MapFault::Dangling { owner: self.0, index: self.1, target, number }
    }

    fn look_up<T: Copy>(
        self,
        target: &'static str,
        table: &[T],
        number: impl Into<usize>,
    ) -> Result<T, MapFault> {
        let number = number.into();
        table.get(number).copied().ok_or(self.dangling(target, number))
    }
}

fn thing(mut fields: Fields) -> MapThing {
    MapThing {
        x: fields.i16(),
        y: fields.i16(),
        angle: fields.i16(),
        kind: fields.i16(),
        options: ThingOptions::from_bits_retain(fields.u16()),
    }
}

fn sector(mut fields: Fields) -> Sector {
    Sector {
        floor: fields.units(),
        ceiling: fields.units(),
        floor_flat: fields.name(),
        ceiling_flat: fields.name(),
        light: fields.i16(),
        special: fields.u16(),
        tag: fields.u16(),
    }
}

fn side(mut fields: Fields) -> Side {
    Side {
        offset: fields.point(),
        upper: fields.name(),
        lower: fields.name(),
        middle: fields.name(),
        sector: SectorId::new(fields.u16().into()),
    }
}

fn line(
    entry: Entry,
    mut fields: Fields,
    vertices: &[Vec2],
    sides: &[Side],
) -> Result<Line, MapFault> {
    let side =
        |number: u16| entry.look_up("sidedef", sides, number).map(|_| SideId::new(number.into()));
    Ok(Line {
        start: entry.look_up("vertex", vertices, fields.u16())?,
        end: entry.look_up("vertex", vertices, fields.u16())?,
        flags: LineFlags::from_bits_retain(fields.u16()),
        special: fields.u16(),
        tag: fields.u16(),
        front: side(fields.u16())?,
        back: Some(fields.u16()).filter(|&number| number != NO_SIDE).map(side).transpose()?,
    })
}

fn check_sides(sides: &mut [Side], lines: &[Line], sectors: &[Sector]) -> Result<(), MapFault> {
    for used in lines.iter().flat_map(|line| [Some(line.front), line.back]).flatten() {
        let sector = sides[used.index()].sector;
        Entry("sidedef", used.index()).look_up("sector", sectors, sector.index())?;
    }
    for unused in sides.iter_mut().filter(|side| side.sector.index() >= sectors.len()) {
        unused.sector = SectorId::new(0);
    }
    Ok(())
}

fn seg(
    entry: Entry,
    mut fields: Fields,
    vertices: &[Vec2],
    lines: &[Line],
    sides: &[Side],
) -> Result<Seg, MapFault> {
    let start = entry.look_up("vertex", vertices, fields.u16())?;
    let end = entry.look_up("vertex", vertices, fields.u16())?;
    let angle = Angle::from_bits(u32::from(fields.u16()) << 16);
    let line_id = LineId::new(fields.u16().into());
    let line = entry.look_up("linedef", lines, line_id.index())?;
    let facing = entry.look_up("side", &[Facing::Front, Facing::Back], fields.u16())?;
    let side = line.side(facing).ok_or(entry.dangling("the back of linedef", line_id.index()))?;
    let beyond = line.side(facing.opposite()).filter(|_| line.flags.contains(LineFlags::TWO_SIDED));
    Ok(Seg {
        start,
        end,
        angle,
        line: line_id,
        facing,
        offset: fields.units(),
        side,
        front: sides[side.index()].sector,
        back: beyond.map(|side| sides[side.index()].sector),
    })
}

fn subsectors(lump: &[u8], segs: &[Result<Seg, MapFault>]) -> Result<Vec<Subsector>, MapFault> {
    let bad_segs: Vec<usize> = (0..segs.len()).filter(|&index| segs[index].is_err()).collect();
    let subsector = |(index, mut fields): (usize, Fields)| {
        let entry = Entry("subsector", index);
        let (seg_count, first) = (usize::from(fields.u16()), usize::from(fields.u16()));
        let sector = entry.look_up("seg", segs, first)??.front;
        let last = first + seg_count.saturating_sub(1);
        let next_bad = bad_segs.get(bad_segs.partition_point(|&bad| bad < first));
        entry.look_up("seg", segs, next_bad.map_or(last, |&bad| bad.min(last)))??;
        Ok(Subsector { sector, first_seg: SegId::new(first), seg_count })
    };
    Fields::each(lump, SUBSECTOR_SIZE).enumerate().map(subsector).collect()
}

fn node(mut fields: Fields) -> Node {
    Node {
        partition: Ray { origin: fields.point(), delta: fields.point() },
        boxes: [(); 2].map(|()| BoundingBox {
            top: fields.units(),
            bottom: fields.units(),
            left: fields.units(),
            right: fields.units(),
        }),
        children: [(); 2].map(|()| Child::from_bits(fields.u16())),
    }
}

fn check_nodes(nodes: &mut [Node], subsectors: &[Subsector]) -> Result<(), MapFault> {
    // Branches may be shared, but not so often that a walk of the whole tree takes for ever.
    let mut visits_left = 4 * nodes.len();
    let mut reached = vec![false; nodes.len()];
    let mut pending = Vec::from_iter(nodes.len().checked_sub(1).map(|root| (root, 1)));
    while let Some((index, depth)) = pending.pop() {
        if depth > Map::MAX_BSP_DEPTH || visits_left == 0 {
            return Err(MapFault::TangledNodes);
        }
        visits_left -= 1;
        reached[index] = true;
        let entry = Entry("node", index);
        for child in nodes[index].children {
            match child {
                Child::Subsector(id) => _ = entry.look_up("subsector", subsectors, id.index())?,
                Child::Node(id) => {
                    entry.look_up("node", nodes, id.index())?;
                    pending.push((id.index(), depth + 1));
                }
            }
        }
    }
    for (unused, _) in nodes.iter_mut().zip(reached).filter(|(_, reached)| !reached) {
        unused.children = [Child::root_of(0); 2];
    }
    Ok(())
}
