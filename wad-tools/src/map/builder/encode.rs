//! Writing a built map's parts in Doom's lump formats.

use std::collections::BTreeMap;

use ticlock_fixed::{BoundingBox, Fixed, Vec2};

use super::geometry::{step, to_point};
use super::nodes::Tree;
use super::{BuildError, Point};
use crate::Name;
use crate::map::load::NO_SIDE;
use crate::map::lumps::ORDER;
use crate::map::{Blockmap, Line, MapThing, Node, Sector, Seg, Side, SideId, Subsector, bounds_of};
use crate::record::PutFields;

/// The original reads every index and distance as a signed 16-bit number.
const LIMIT: usize = i16::MAX as usize;

type Lump = Vec<u8>;

pub(super) fn lumps(
    things: &[MapThing],
    lines: &[Line],
    sides: &[Side],
    sectors: &[Sector],
    tree: &Tree,
) -> Result<Vec<(Name, Lump)>, BuildError> {
    check_extent(lines)?;
    let mut vertices = Vertices::default();
    let line_lump = table("LINEDEFS", lines, |out, entry| line(out, entry, &mut vertices))?;
    let seg_lump = table("SEGS", &tree.segs, |out, entry| seg(out, entry, &mut vertices))?;
    let blockmap = Blockmap::build(lines).ok().and_then(|blockmap| blockmap.to_lump());
    let lumps = [
        table("THINGS", things, thing)?,
        line_lump,
        table("SIDEDEFS", sides, side)?,
        table("VERTEXES", &vertices.in_order, |out, &(x, y)| _ = out.i16(x).i16(y))?,
        seg_lump,
        table("SSECTORS", &tree.subsectors, subsector)?,
        table("NODES", &tree.nodes, node)?,
        table("SECTORS", sectors, sector)?,
        // No pair of sectors is ruled out, which is always right: the table only saves time.
        vec![0; sectors.len().pow(2).div_ceil(8)],
        blockmap.ok_or(BuildError::TooLarge("BLOCKMAP"))?,
    ];
    Ok(ORDER.into_iter().zip(lumps).collect())
}

fn check_extent(lines: &[Line]) -> Result<(), BuildError> {
    let bounds = bounds_of(lines);
    let corner = |x, y| to_point(Vec2::new(x, y));
    let (x, y) = step(corner(bounds.left, bounds.bottom), corner(bounds.right, bounds.top));
    if x.max(y) > LIMIT as i64 { Err(BuildError::TooLarge("NODES")) } else { Ok(()) }
}

fn table<T>(
    name: &'static str,
    entries: &[T],
    mut put: impl FnMut(&mut Lump, &T),
) -> Result<Lump, BuildError> {
    if entries.len() > LIMIT {
        return Err(BuildError::TooLarge(name));
    }
    let mut lump = Vec::new();
    entries.iter().for_each(|entry| put(&mut lump, entry));
    Ok(lump)
}

#[derive(Default)]
struct Vertices {
    in_order: Vec<Point>,
    numbers: BTreeMap<Point, u16>,
}

impl Vertices {
    fn number(&mut self, vertex: Vec2) -> u16 {
        *self.numbers.entry(to_point(vertex)).or_insert_with_key(|&point| {
            self.in_order.push(point);
            (self.in_order.len() - 1) as u16
        })
    }
}

fn units(value: Fixed) -> i16 {
    value.floor() as i16
}

fn thing(out: &mut Lump, thing: &MapThing) {
    out.i16(thing.x).i16(thing.y).i16(thing.angle).i16(thing.kind).u16(thing.options.bits());
}

fn line(out: &mut Lump, line: &Line, vertices: &mut Vertices) {
    let number = |side: SideId| side.index() as u16;
    out.u16(vertices.number(line.start)).u16(vertices.number(line.end));
    out.u16(line.flags.bits()).u16(line.special).u16(line.tag);
    out.u16(number(line.front)).u16(line.back.map_or(NO_SIDE, number));
}

fn side(out: &mut Lump, side: &Side) {
    out.i16(units(side.offset.x)).i16(units(side.offset.y));
    out.name(side.upper).name(side.lower).name(side.middle).u16(side.sector.index() as u16);
}

fn seg(out: &mut Lump, seg: &Seg, vertices: &mut Vertices) {
    out.u16(vertices.number(seg.start)).u16(vertices.number(seg.end));
    out.u16((seg.angle.to_bits() >> 16) as u16).u16(seg.line.index() as u16);
    out.u16(seg.facing as u16).i16(units(seg.offset));
}

fn subsector(out: &mut Lump, subsector: &Subsector) {
    out.u16(subsector.seg_count as u16).u16(subsector.first_seg.index() as u16);
}

fn node(out: &mut Lump, node: &Node) {
    for Vec2 { x, y } in [node.partition.origin, node.partition.delta] {
        out.i16(units(x)).i16(units(y));
    }
    for BoundingBox { top, bottom, left, right } in node.boxes {
        out.i16(units(top)).i16(units(bottom)).i16(units(left)).i16(units(right));
    }
    out.u16(node.children[0].to_bits()).u16(node.children[1].to_bits());
}

fn sector(out: &mut Lump, sector: &Sector) {
    out.i16(units(sector.floor)).i16(units(sector.ceiling));
    out.name(sector.floor_flat).name(sector.ceiling_flat);
    out.i16(sector.light).u16(sector.special).u16(sector.tag);
}
