//! A map's BSP as its lumps store it, in Doom's format or one of those that outgrew 16 bits.

use std::io::Read;

use flate2::read::ZlibDecoder;
use ticlock_fixed::{Angle, BoundingBox, Fixed, Ray, Vec2};

use super::lumps::*;
use super::{Child, MapFault, Node};
use crate::Name;
use crate::limits::{MAX_EXTENDED_ENTRIES, MAX_LUMP_BYTES};
use crate::record::Fields;

const DEEP_MAGIC: &[u8] = b"xNd4\0\0\0\0";
const DEEP_SEG_SIZE: usize = 16;
const DEEP_SUBSECTOR_SIZE: usize = 6;
const WIDE_NODE_SIZE: usize = 32;

/// The numbers in these tables have not been checked.
pub(super) struct StoredBsp {
    pub segs: Vec<StoredSeg>,
    /// Each one's first seg, and how many it has.
    pub subsectors: Vec<(usize, usize)>,
    pub nodes: Vec<Node>,
    pub is_extended: bool,
}

pub(super) struct StoredSeg {
    pub ends: [usize; 2],
    pub line: usize,
    pub side: usize,
    /// Its direction and its offset along the line, if the format has them.
    pub placing: Option<(Angle, Fixed)>,
}

/// What differs among ZDoom's formats.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Layout {
    Plain,
    /// Segs go all the way round a subsector, so each stores only its start.
    Gl,
    /// Lines have 32-bit numbers.
    Gl2,
    /// Partitions have fractions.
    Gl3,
}

/// Those that start with `Z` are compressed.
const ZDOOM_FORMATS: [(&str, Layout); 8] = [
    ("XGLN", Layout::Gl),
    ("ZGLN", Layout::Gl),
    ("XGL2", Layout::Gl2),
    ("ZGL2", Layout::Gl2),
    ("XGL3", Layout::Gl3),
    ("ZGL3", Layout::Gl3),
    ("XNOD", Layout::Plain),
    ("ZNOD", Layout::Plain),
];

impl StoredBsp {
    /// Any vertices that only segs use are added to `vertices`.
    pub fn read(lumps: &MapLumps, vertices: &mut Vec<Vec2>) -> Result<Self, MapFault> {
        let zdoom = ZDOOM_FORMATS.into_iter().find_map(|(format, layout)| {
            let lump = if layout == Layout::Plain { &lumps.nodes } else { &lumps.subsectors };
            Some((format, layout, lump.strip_prefix(format.as_bytes())?))
        });
        let bsp = match (zdoom, lumps.nodes.strip_prefix(DEEP_MAGIC)) {
            (Some((format, layout, packed)), _) if format.starts_with('Z') => {
                Self::zdoom(Tables { format, rest: &inflate(packed, format)? }, layout, vertices)?
            }
            (Some((format, layout, rest)), _) => {
                Self::zdoom(Tables { format, rest }, layout, vertices)?
            }
            (None, Some(nodes)) => Self::deep(lumps, nodes)?,
            (None, None) => Self::doom(lumps)?,
        };
        if bsp.segs.is_empty() || bsp.subsectors.is_empty() {
            return Err(MapFault::NoNodes);
        }
        Ok(bsp)
    }

    fn doom(lumps: &MapLumps) -> Result<Self, MapFault> {
        let table = |name, lump, size| records(name, lump, size, u16::MAX.into());
        let segs = table("SEGS", &lumps.segs, SEG_SIZE)?
            .map(|mut fields| placed_seg([(); 2].map(|()| fields.u16().into()), fields));
        let subsectors = table("SSECTORS", &lumps.subsectors, SUBSECTOR_SIZE)?.map(|mut fields| {
            let count = fields.u16().into();
            (fields.u16().into(), count)
        });
        let nodes = table("NODES", &lumps.nodes, NODE_SIZE)?
            .map(|fields| node(fields, Fields::point, |it| Child::from_bits(it.u16())));
        let (segs, subsectors, nodes) = (segs.collect(), subsectors.collect(), nodes.collect());
        Ok(Self { segs, subsectors, nodes, is_extended: false })
    }

    fn deep(lumps: &MapLumps, nodes: &[u8]) -> Result<Self, MapFault> {
        let table = |name, lump, size| records(name, lump, size, MAX_EXTENDED_ENTRIES);
        let segs = table("SEGS", &lumps.segs, DEEP_SEG_SIZE)?
            .map(|mut fields| placed_seg([(); 2].map(|()| fields.u32() as usize), fields));
        let subsectors =
            table("SSECTORS", &lumps.subsectors, DEEP_SUBSECTOR_SIZE)?.map(|mut fields| {
                let count = fields.u16().into();
                (fields.u32() as usize, count)
            });
        let nodes = table("NODES", nodes, WIDE_NODE_SIZE)?
            .map(|fields| node(fields, Fields::point, wide_child));
        let (segs, subsectors, nodes) = (segs.collect(), subsectors.collect(), nodes.collect());
        Ok(Self { segs, subsectors, nodes, is_extended: true })
    }

    #[doc(alias = "P_LoadZNodes")]
    fn zdoom(
        mut tables: Tables,
        layout: Layout,
        vertices: &mut Vec<Vec2>,
    ) -> Result<Self, MapFault> {
        let (damaged, kept) = (tables.damaged(), tables.count()?);
        if kept > vertices.len() {
            return Err(damaged);
        }
        let first_added = vertices.len();
        vertices.extend(tables.next(8)?.map(|mut fields| fine_point(&mut fields)));
        let vertex = |number: u32| match (number as usize).checked_sub(kept) {
            Some(added) => first_added.saturating_add(added),
            None => number as usize,
        };

        let counts = tables.next(4)?.map(|mut fields| fields.u32() as usize);
        let has_wide_lines = layout >= Layout::Gl2;
        let mut stored = tables.next(if has_wide_lines { 13 } else { 11 })?.map(|mut fields| {
            let ends = [(); 2].map(|()| vertex(fields.u32()));
            let line = match has_wide_lines {
                true => Some(fields.u32()).filter(|&line| line != u32::MAX),
                false => Some(fields.u16()).filter(|&line| line != u16::MAX).map(u32::from),
            };
            (ends, line, fields.bytes(1)[0])
        });
        let (mut segs, mut subsectors) = (Vec::new(), Vec::new());
        for count in counts {
            if count > stored.len() {
                return Err(damaged);
            }
            let (own, first) = (Vec::from_iter(stored.by_ref().take(count)), segs.len());
            for (index, &([start, end], line, side)) in own.iter().enumerate() {
                let end = if layout == Layout::Plain { end } else { own[(index + 1) % count].0[0] };
                // A miniseg lies along no line, and only closes a polygon for OpenGL.
                segs.extend(line.map(|line| StoredSeg {
                    ends: [start, end],
                    line: line as usize,
                    side: side.into(),
                    placing: None,
                }));
            }
            subsectors.push((first, segs.len() - first));
        }

        let nodes = match layout {
            Layout::Gl3 => {
                let table = tables.next(WIDE_NODE_SIZE + 8)?;
                table.map(|it| node(it, fine_point, wide_child)).collect()
            }
            _ => {
                tables.next(WIDE_NODE_SIZE)?.map(|it| node(it, Fields::point, wide_child)).collect()
            }
        };
        Ok(Self { segs, subsectors, nodes, is_extended: true })
    }
}

/// Tables that follow one another, each after its count.
struct Tables<'a> {
    format: &'static str,
    rest: &'a [u8],
}

impl<'a> Tables<'a> {
    fn damaged(&self) -> MapFault {
        MapFault::ExtendedNodes(self.format)
    }

    fn count(&mut self) -> Result<usize, MapFault> {
        let count = self.rest.split_off(..4).ok_or(self.damaged())?;
        Ok(u32::from_le_bytes(std::array::from_fn(|at| count[at])) as usize)
    }

    fn next(
        &mut self,
        size: usize,
    ) -> Result<impl ExactSizeIterator<Item = Fields<'a>> + use<'a>, MapFault> {
        let length = self.count()?.saturating_mul(size);
        let table = self.rest.split_off(..length).ok_or(self.damaged())?;
        records("NODES", table, size, MAX_EXTENDED_ENTRIES)
    }
}

fn records<'a>(
    name: &'static str,
    table: &'a [u8],
    size: usize,
    limit: usize,
) -> Result<impl ExactSizeIterator<Item = Fields<'a>> + use<'a>, MapFault> {
    let records = Fields::each(table, size);
    if records.len() <= limit { Ok(records) } else { Err(MapFault::TooLarge(Name::new(name))) }
}

fn inflate(packed: &[u8], format: &'static str) -> Result<Vec<u8>, MapFault> {
    let mut bytes = Vec::new();
    match ZlibDecoder::new(packed).take(u64::from(MAX_LUMP_BYTES) + 1).read_to_end(&mut bytes) {
        Ok(size) if size > MAX_LUMP_BYTES as usize => Err(MapFault::TooLarge(Name::new("NODES"))),
        Ok(_) => Ok(bytes),
        Err(_) => Err(MapFault::ExtendedNodes(format)),
    }
}

fn placed_seg(ends: [usize; 2], mut fields: Fields) -> StoredSeg {
    let angle = Angle::from_bits(u32::from(fields.u16()) << 16);
    let (line, side) = (fields.u16().into(), fields.u16().into());
    StoredSeg { ends, line, side, placing: Some((angle, fields.units())) }
}

fn fine_point(fields: &mut Fields) -> Vec2 {
    let [x, y] = [(); 2].map(|()| Fixed::from_bits(fields.u32().cast_signed()));
    Vec2::new(x, y)
}

fn wide_child(fields: &mut Fields) -> Child {
    Child::from_wide_bits(fields.u32())
}

fn node<'a>(
    mut fields: Fields<'a>,
    point: impl Fn(&mut Fields<'a>) -> Vec2,
    child: impl Fn(&mut Fields<'a>) -> Child,
) -> Node {
    Node {
        partition: Ray { origin: point(&mut fields), delta: point(&mut fields) },
        boxes: [(); 2].map(|()| BoundingBox {
            top: fields.units(),
            bottom: fields.units(),
            left: fields.units(),
            right: fields.units(),
        }),
        children: [(); 2].map(|()| child(&mut fields)),
    }
}
