//! The odd and foreign maps that users bring.

use std::io::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use ticlock_fixed::Vec2;
use ticlock_wad_tools::map::*;
use ticlock_wad_tools::{MapName, Name, WadError, WadStack, WadWriter};

type Lumps = Vec<(Name, Vec<u8>)>;

/// Loads a two-room map after `change` has been at its lumps.
fn load(change: impl FnOnce(&mut Lumps)) -> Result<Map, MapFault> {
    let mut builder = MapBuilder::new();
    builder.add(Area::rect((0, 0), (256, 256)));
    builder.add(Area::rect((256, 64), (512, 192)));
    let mut lumps = builder.lumps().unwrap();
    change(&mut lumps);
    let mut wad = WadWriter::pwad();
    wad.marker("MAP01");
    lumps.into_iter().for_each(|(name, bytes)| _ = wad.add(name, bytes));
    match Map::load(&WadStack::new(wad.into_wad("odd.wad").unwrap(), []), MapName::Numbered(1)) {
        Ok(map) => Ok(map),
        Err(WadError::BadMap { fault, .. }) => Err(fault),
        Err(other) => panic!("{other}"),
    }
}

fn lump<'a>(lumps: &'a mut Lumps, name: &str) -> &'a mut Vec<u8> {
    &mut lumps.iter_mut().find(|(own, _)| *own == Name::new(name)).unwrap().1
}

fn fault(change: impl FnOnce(&mut Lumps)) -> MapFault {
    load(change).unwrap_err()
}

#[test]
fn other_ports_formats_are_refused_by_name() {
    assert_eq!(fault(|lumps| lumps[0].0 = "TEXTMAP".into()), MapFault::Udmf);
    assert_eq!(fault(|lumps| lumps.push(("BEHAVIOR".into(), vec![]))), MapFault::HexenFormat);
}

/// Rewrites a map's BSP in one of ZDoom's formats, with `padding` unused segs and vertices first.
fn extend_nodes(lumps: &mut Lumps, format: &str, padding: u32) {
    let (is_gl, version) = (&format[1..3] == "GL", &format[3..]);
    let words = |lumps: &mut Lumps, name| -> Vec<u32> {
        let bytes = std::mem::take(lump(lumps, name));
        bytes.as_chunks().0.iter().map(|&word| u16::from_le_bytes(word).into()).collect()
    };
    let [segs, subsectors, nodes] = ["SEGS", "SSECTORS", "NODES"].map(|name| words(lumps, name));
    let vertices = lump(lumps, "VERTEXES").clone();
    let mut out = Vec::new();
    let put = |out: &mut Vec<u8>, numbers: &[u32]| {
        out.extend(numbers.iter().flat_map(|it| it.to_le_bytes()))
    };
    // Every vertex is repeated among the added ones, and segs use the copies.
    put(&mut out, &[0, padding + vertices.len() as u32 / 4]);
    put(&mut out, &vec![0; 2 * padding as usize]);
    out.extend(vertices.chunks(2).flat_map(|whole| [0, 0, whole[0], whole[1]]));
    // A GL seg ends where the next starts, so each is followed by a miniseg.
    let copies = if is_gl { 2 } else { 1 };
    put(&mut out, &[subsectors.len() as u32 / 2 + 1, padding * copies]);
    subsectors.chunks(2).for_each(|subsector| put(&mut out, &[subsector[0] * copies]));
    put(&mut out, &[(padding + segs.len() as u32 / 6) * copies]);
    for seg in std::iter::repeat_n(&segs[..6], padding as usize).chain(segs.chunks(6)) {
        let (start, end) = (padding + seg[0], padding + seg[1]);
        let stored =
            [(start, if is_gl { u32::MAX } else { end }, seg[3]), (end, u32::MAX, u32::MAX)];
        for &(first, second, line) in &stored[..copies as usize] {
            put(&mut out, &[first, second]);
            out.extend(&line.to_le_bytes()[..if "23".contains(version) { 4 } else { 2 }]);
            out.push(seg[4] as u8);
        }
    }
    put(&mut out, &[nodes.len() as u32 / 14]);
    for node in nodes.chunks(14) {
        for (at, &word) in node.iter().enumerate() {
            match at {
                0..4 if version == "3" => put(&mut out, &[word << 16]),
                0..12 => out.extend((word as u16).to_le_bytes()),
                _ if word >= 0x8000 => put(&mut out, &[0x8000_0001 + (word - 0x8000)]),
                _ => put(&mut out, &[word]),
            }
        }
    }
    if format.starts_with('Z') {
        let mut packer = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(&out).unwrap();
        out = packer.finish().unwrap();
    }
    *lump(lumps, if is_gl { "SSECTORS" } else { "NODES" }) = [format.as_bytes(), &out].concat();
}

fn assert_same_bsp(map: &Map, plain: &Map) {
    for point in (0..50).map(|step| Vec2::from_ints(5 + 10 * step, 128)) {
        let segs = |map: &Map| {
            let segs = map.segs_of(map.subsector_at(point)).iter();
            Vec::from_iter(segs.copied())
        };
        let close = |(a, b): (Seg, Seg)| {
            (a.angle - b.angle).to_signed().abs() <= 1 << 19 && Seg { angle: b.angle, ..a } == b
        };
        assert_eq!(segs(map).len(), segs(plain).len());
        assert!(segs(map).into_iter().zip(segs(plain)).all(close), "{:?}", map.warnings);
    }
}

const ZDOOM_FORMATS: [&str; 8] = ["XNOD", "ZNOD", "XGLN", "ZGLN", "XGL2", "ZGL2", "XGL3", "ZGL3"];

#[test]
fn each_of_zdooms_node_formats_gives_the_same_bsp_past_65535_segs_and_vertices() {
    for format in ZDOOM_FORMATS {
        let map = load(|lumps| extend_nodes(lumps, format, 70_000)).unwrap();
        assert!(map.segs.len().min(map.vertices.len()) > 70_000);
        assert_eq!((&map.warnings[..], map.mended), (&[MapWarning::ExtendedNodes][..], None));
        assert_same_bsp(&map, &load(|_| ()).unwrap());
    }
}

#[test]
fn deepbsp_nodes_give_the_same_bsp() {
    let map = load(|lumps| {
        let mut widen = |name, size: usize, wide: &[usize]| {
            let words = lump(lumps, name).chunks(2).enumerate().flat_map(|(at, word)| {
                match (wide.contains(&(at % size)), word[1] & 0x80) {
                    (true, flag) => vec![word[0], word[1] - flag, 0, flag],
                    (false, _) => word.to_vec(),
                }
            });
            *lump(lumps, name) = Vec::from_iter(words);
        };
        widen("SEGS", 6, &[0, 1]);
        widen("SSECTORS", 2, &[1]);
        widen("NODES", 14, &[12, 13]);
        lump(lumps, "NODES").splice(..0, *b"xNd4\0\0\0\0");
    });
    assert_same_bsp(&map.unwrap(), &load(|_| ()).unwrap());
}

#[test]
fn extended_nodes_that_are_cut_short_are_refused_by_name() {
    for (format, kept) in ZDOOM_FORMATS.into_iter().flat_map(|it| [(it, 4), (it, 11), (it, 90)]) {
        let cut = fault(|lumps| {
            extend_nodes(lumps, format, 1);
            ["NODES", "SSECTORS"].into_iter().for_each(|name| lump(lumps, name).truncate(kept));
        });
        assert_eq!(cut, MapFault::ExtendedNodes(format));
    }
}

#[test]
fn booms_blockmap_has_no_margin_and_lists_lines_backward_but_replaces_only_a_built_one() {
    let (mut stored, mut built) = (load(|_| ()).unwrap(), load(|it| _ = it.pop()).unwrap());
    [&mut stored, &mut built].into_iter().for_each(|map| map.use_boom_blockmap().unwrap());
    assert_eq!(stored.blockmap, load(|_| ()).unwrap().blockmap);
    let blockmap = built.blockmap;
    assert_eq!((blockmap.origin, blockmap.columns, blockmap.rows), (Vec2::ZERO, 5, 3));
    let (zero, corner) = blockmap.lines_in(0).split_at(1);
    assert!(zero == [LineId::new(0)] && corner.len() == 2 && corner[0] > corner[1]);
}

#[test]
fn a_map_without_nodes_asks_for_a_node_builder() {
    assert_eq!(fault(|lumps| lump(lumps, "SEGS").clear()), MapFault::NoNodes);
    assert_eq!(fault(|lumps| _ = lumps.drain(4..7)), MapFault::NoNodes);
}

#[test]
fn lumps_are_found_by_position_whatever_they_are_called() {
    assert_eq!(load(|lumps| lumps[1].0 = "ODD".into()).unwrap().lines, load(|_| ()).unwrap().lines);
}

#[test]
fn an_empty_reject_table_is_accepted() {
    assert_eq!(load(|lumps| lump(lumps, "REJECT").clear()).unwrap().warnings, []);
}

#[test]
fn a_missing_blockmap_is_built_with_a_warning() {
    let stored = load(|_| ()).unwrap().blockmap;
    for map in [load(|lumps| lump(lumps, "BLOCKMAP").clear()), load(|lumps| _ = lumps.pop())] {
        let Map { warnings, blockmap, .. } = map.unwrap();
        assert_eq!(warnings, [MapWarning::BlockmapBuilt]);
        assert!((0..15).all(|cell| blockmap.lines_in(cell) == stored.lines_in(cell)));
    }
}

#[test]
fn blockmap_offsets_are_unsigned_and_the_leading_zero_is_line_zero() {
    let map = load(|lumps| {
        let blockmap = lump(lumps, "BLOCKMAP");
        blockmap[8..10].copy_from_slice(&0x8000_u16.to_le_bytes());
        blockmap.resize(0x1_0000, 0xff);
        blockmap.extend([0, 0, 3, 0, 0xff, 0xff]);
    });
    let map = map.unwrap();
    assert_eq!(map.warnings, [MapWarning::LargeBlockmap]);
    assert_eq!(map.blockmap.lines_in(0), [0, 3].map(LineId::new));
}

#[test]
fn looping_nodes_and_dangling_numbers_are_refused() {
    assert_eq!(fault(|lumps| lump(lumps, "NODES")[24..26].fill(0)), MapFault::TangledNodes);
    let dangling = fault(|lumps| lump(lumps, "LINEDEFS")[0] = 99);
    assert_eq!(dangling.to_string(), "linedef 0 refers to vertex 99, which does not exist");
}

#[test]
fn flaws_that_later_ports_work_around_are_mended_with_a_warning() {
    let mended = |name, at: usize| {
        let map =
            load(|lumps| lump(lumps, name)[at..at + 2].copy_from_slice(&[0xfe, 0x7f])).unwrap();
        assert!(map.mended.is_some(), "{name} {at}");
        map
    };
    assert_eq!(mended("LINEDEFS", 14 + 10).lines[1].front, SideId::new(0));
    assert_eq!(mended("LINEDEFS", 12).lines[0].back, None);
    assert_eq!(mended("SIDEDEFS", 28).sides[0].sector, SectorId::new(0));
    let map = mended("SEGS", 0);
    assert!([map[map.segs[0].line].start, map[map.segs[0].line].end].contains(&map.segs[0].start));
    let map = mended("SEGS", 6);
    assert_eq!(map.segs[0], map.segs[1]);
    let map = mended("SSECTORS", 4);
    assert_eq!(map.subsectors[1].first_seg.index() + map.subsectors[1].seg_count, map.segs.len());
}

#[test]
fn a_line_or_a_subsector_that_nothing_uses_may_be_all_junk() {
    let map = load(|lumps| lump(lumps, "LINEDEFS").extend([0xff; 14])).unwrap();
    let stray = map.lines.last().unwrap();
    assert_eq!((stray.start, stray.front, stray.back), (stray.end, SideId::new(0), None));
    assert_eq!(load(|lumps| lump(lumps, "SSECTORS").extend([0xff; 4])).unwrap().mended, None);
}

proptest! {
    #![proptest_config(Config {
        cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default()
    })]

    #[test]
    fn a_damaged_map_is_refused_or_safe_to_index(
        damage in prop::collection::vec((1..10_usize, any::<usize>(), any::<u8>()), 1..4),
    ) {
        let loaded = load(|lumps| {
            for (lump, at, byte) in damage {
                let bytes = &mut lumps[lump].1;
                let at = at % bytes.len();
                bytes[at] = byte;
            }
        });
        if let Ok(map) = loaded {
            for seg in map.vertices.iter().flat_map(|&at| map.segs_of(map.subsector_at(at))) {
                prop_assert!(map[seg.side].sector.index() < map.sectors.len());
                prop_assert!(map[seg.line].front.index() < map.sides.len());
            }
        }
    }
}
