//! The odd and foreign maps that users bring.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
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
    let nodes = ["XNOD", "ZNOD", "xNd4"].map(|magic| ("NODES", magic));
    for (name, magic) in nodes.into_iter().chain([("SSECTORS", "XGL"), ("SSECTORS", "ZGL")]) {
        assert_eq!(
            fault(|lumps| *lump(lumps, name) = magic.into()),
            MapFault::ExtendedNodes(magic)
        );
    }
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
