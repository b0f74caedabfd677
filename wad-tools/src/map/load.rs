//! Decoding a map's lumps, and checking every number that refers to something else.
//!
//! Real maps carry junk that the original never noticed, or that later ports work around. Such an
//! entry is replaced by a harmless one. Only junk that leaves no way to play is a fault.

use std::collections::BTreeSet;

use ticlock_fixed::{BoundingBox, Facing, Fixed, Vec2};

use super::bsp::{StoredBsp, StoredSeg};
use super::lumps::*;
use super::*;
use crate::record::Fields;

pub(super) const NO_SIDE: u16 = u16::MAX;

pub(super) fn decode(name: MapName, lumps: MapLumps) -> Result<Map, MapFault> {
    lumps.check_sizes()?;
    let mut mended = Mended::default();
    let mut vertices: Vec<_> =
        Fields::each(&lumps.vertices, VERTEX_SIZE).map(|mut fields| fields.point()).collect();
    let (extent, saved) = (BoundingBox::enclosing(vertices.iter().copied()), vertices.len());
    let StoredBsp { segs, subsectors: runs, mut nodes, is_extended } =
        StoredBsp::read(&lumps, &mut vertices)?;
    let sectors: Vec<_> = Fields::each(&lumps.sectors, SECTOR_SIZE).map(sector).collect();
    let mut sides: Vec<_> = Fields::each(&lumps.sides, SIDE_SIZE).map(side).collect();
    let (lines, lost_ends): (Vec<_>, Vec<_>) = Fields::each(&lumps.lines, LINE_SIZE)
        .enumerate()
        .map(|(index, fields)| {
            line(Entry("linedef", index), fields, &vertices[..saved], &sides, &mut mended)
        })
        .collect::<Result<_, _>>()?;
    mend_sides(&mut sides, &lines, &sectors, &mut mended)?;

    let mut segs: Vec<_> = segs
        .into_iter()
        .enumerate()
        .map(|(index, stored)| seg(Entry("seg", index), stored, &vertices, &lines, &sides))
        .collect();
    // A line that is drawn is needed, and nothing says where it should be.
    segs.iter().flatten().find_map(|(seg, _)| lost_ends[seg.line.index()]).map_or(Ok(()), Err)?;
    let subsectors = subsectors(runs, &mut segs, &mut mended);
    check_nodes(&mut nodes, &subsectors)?;
    let spare_subsector =
        subsectors.iter().copied().find(Result::is_ok).unwrap_or(subsectors[0])?;
    let (spare_seg, _) = segs[spare_subsector.first_seg.index()]?;

    let (blockmap, warning) = match Blockmap::load(&lumps.blockmap, lines.len())? {
        Some(stored) => stored,
        // Only Boom's heirs play such a map, so there is no other blockmap to agree with.
        None if is_extended => {
            (Blockmap::build_as_boom(&lines, extent)?, Some(MapWarning::BlockmapBuilt))
        }
        None => (Blockmap::build(&lines)?, Some(MapWarning::BlockmapBuilt)),
    };
    let warnings = [is_extended.then_some(MapWarning::ExtendedNodes), warning];
    Ok(Map {
        name,
        things: Fields::each(&lumps.things, THING_SIZE).map(thing).collect(),
        vertices,
        lines,
        sides,
        sectors,
        segs: segs.into_iter().map(|seg| seg.map_or(spare_seg, |(seg, _)| seg)).collect(),
        subsectors: subsectors.into_iter().map(|it| it.unwrap_or(spare_subsector)).collect(),
        nodes,
        reject: lumps.reject,
        blockmap,
        warnings: warnings.into_iter().flatten().collect(),
        mended: mended.0,
        extent,
    })
}

/// The first fault that was worked around.
#[derive(Default)]
struct Mended(Option<MapFault>);

impl Mended {
    fn note(&mut self, fault: Option<MapFault>) {
        self.0 = self.0.or(fault);
    }

    /// What was found. Otherwise the caller does without it.
    fn keep<T>(&mut self, found: Result<T, MapFault>) -> Option<T> {
        found.map_err(|fault| self.note(Some(fault))).ok()
    }
}

/// A seg, with any fault that was mended in it.
type LoadedSeg = Result<(Seg, Option<MapFault>), MapFault>;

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

/// The line, and its fault if it has lost an end, which leaves it as a point.
///
/// As in dsda-doom, a missing front is side 0, and a back that does not exist is none.
fn line(
    entry: Entry,
    mut fields: Fields,
    vertices: &[Vec2],
    sides: &[Side],
    mended: &mut Mended,
) -> Result<(Line, Option<MapFault>), MapFault> {
    let side =
        |number: u16| entry.look_up("sidedef", sides, number).map(|_| SideId::new(number.into()));
    let [start, end] = [(); 2].map(|()| entry.look_up("vertex", vertices, fields.u16()));
    let point = start.or(end).unwrap_or(vertices.first().copied().unwrap_or_default());
    let line = Line {
        start: mended.keep(start).unwrap_or(point),
        end: mended.keep(end).unwrap_or(point),
        flags: LineFlags::from_bits_retain(fields.u16()),
        special: fields.u16(),
        tag: fields.u16(),
        front: mended.keep(side(fields.u16())).map_or(side(0), Ok)?,
        back: Some(fields.u16()).filter(|&it| it != NO_SIDE).and_then(|it| mended.keep(side(it))),
    };
    Ok((line, start.and(end).err()))
}

/// As in dsda-doom, a sector that does not exist is sector 0.
fn mend_sides(
    sides: &mut [Side],
    lines: &[Line],
    sectors: &[Sector],
    mended: &mut Mended,
) -> Result<(), MapFault> {
    for used in lines.iter().flat_map(|line| [Some(line.front), line.back]).flatten() {
        let (entry, sector) = (Entry("sidedef", used.index()), sides[used.index()].sector);
        if mended.keep(entry.look_up("sector", sectors, sector.index())).is_none() {
            entry.look_up("sector", sectors, 0_usize)?;
        }
    }
    for side in sides.iter_mut().filter(|side| side.sector.index() >= sectors.len()) {
        side.sector = SectorId::new(0);
    }
    Ok(())
}

/// As in dsda-doom, a seg that has lost an end spans its line, and any side but 0 is the back.
fn seg(
    entry: Entry,
    stored: StoredSeg,
    vertices: &[Vec2],
    lines: &[Line],
    sides: &[Side],
) -> LoadedSeg {
    let mut mended = Mended::default();
    let [start, end] = stored.ends.map(|end| mended.keep(entry.look_up("vertex", vertices, end)));
    let line_id = LineId::new(stored.line);
    let line = entry.look_up("linedef", lines, line_id.index())?;
    let facing = entry.look_up("side", &[Facing::Front, Facing::Back], stored.side);
    let facing = mended.keep(facing).unwrap_or(Facing::Back);
    let side = line.side(facing).ok_or(entry.dangling("the back of linedef", line_id.index()))?;
    let beyond = line.side(facing.opposite()).filter(|_| line.flags.contains(LineFlags::TWO_SIDED));
    let (from, to) = match facing {
        Facing::Front => (line.start, line.end),
        Facing::Back => (line.end, line.start),
    };
    let (start, end) = start.zip(end).unwrap_or((from, to));
    let (angle, offset) =
        stored.placing.unwrap_or_else(|| (from.angle_to(to), distance(from, start)));
    let seg = Seg {
        start,
        end,
        angle,
        line: line_id,
        facing,
        offset,
        side,
        front: sides[side.index()].sector,
        back: beyond.map(|side| sides[side.index()].sector),
    };
    Ok((seg, mended.0))
}

fn distance(from: Vec2, to: Vec2) -> Fixed {
    let square = |a: Fixed, b: Fixed| u128::from(a.to_bits().abs_diff(b.to_bits())).pow(2);
    Fixed::from_bits((square(from.x, to.x) + square(from.y, to.y)).isqrt() as i32)
}

/// A broken seg gives way to a copy of a whole one of its subsector, which adds nothing to what is
/// drawn or seen. A subsector with no whole seg has no sector, and so is broken itself.
fn subsectors(
    runs: Vec<(usize, usize)>,
    segs: &mut [LoadedSeg],
    mended: &mut Mended,
) -> Vec<Result<Subsector, MapFault>> {
    let whole = Vec::from_iter((0..segs.len()).filter(|&index| segs[index].is_ok()));
    let mut flawed: BTreeSet<_> =
        (0..segs.len()).filter(|&index| !matches!(segs[index], Ok((_, None)))).collect();
    let subsector = |(index, (first, count)): (usize, (usize, usize))| {
        let entry = Entry("subsector", index);
        let seg_count = count.min(segs.len().saturating_sub(first));
        let own = first..first.saturating_add(seg_count.max(1));
        let model =
            whole.get(whole.partition_point(|&it| it < first)).filter(|it| own.contains(it));
        let (model, _) = entry.look_up("seg", segs, *model.unwrap_or(&first))??;
        mended.note((seg_count < count).then(|| entry.dangling("seg", segs.len())));
        while let Some(&index) = flawed.range(own.clone()).next() {
            flawed.remove(&index);
            let (seg, fault) = mended.keep(segs[index]).unwrap_or((model, None));
            mended.note(fault);
            segs[index] = Ok((seg, None));
        }
        Ok(Subsector { sector: model.front, first_seg: SegId::new(first), seg_count })
    };
    runs.into_iter().enumerate().map(subsector).collect()
}

fn check_nodes(
    nodes: &mut [Node],
    subsectors: &[Result<Subsector, MapFault>],
) -> Result<(), MapFault> {
    if nodes.is_empty() {
        return subsectors[0].map(drop);
    }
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
                Child::Subsector(id) => {
                    _ = entry.look_up("subsector", subsectors, id.index())??
                }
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
