//! WADs, zips, maps and pictures.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use ticlock_sim::{Content, GameVersion, Options, Patches, Requirement, Survey};
use ticlock_wad_tools::graphics::*;
use ticlock_wad_tools::map::{Area, Map, MapBuilder, Plan};
use ticlock_wad_tools::{Name, Wad, WadStack, WadWriter, archive};
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use crate::play::start;
use crate::test_level::{self, MAP_LUMPS, MAP01};
use crate::{Target, join, parts, stack_of};

static NO_PATCHES: LazyLock<Patches> = LazyLock::new(Patches::default);

/// A WAD's directory and markers, and its lists: of textures, animations, switches and options.
pub const WAD: Target = Target {
    name: "wad",
    seeds: || {
        let (iwad, mut wad) = (test_level::iwad(), WadWriter::pwad());
        for name in ["PNAMES", "TEXTURE1"] {
            wad.add(name, iwad.read(Name::new(name)).unwrap());
        }
        wad.marker("SS_START").add("TROOA1", picture()).add("PLAYA2A8", picture()).marker("SS_END");
        wad.marker("FF_START").add("SLABS", [7; 64]).marker("FF_END");
        wad.add(
            "ANIMATED",
            b"\x01BRICKS\0\0\0BRICKS\0\0\0\x04\0\0\0\0SLABS\0\0\0\0BEAMS\0\0\0\0\x08\0\0\0\xff",
        );
        wad.add("SWITCHES", b"BRICKS\0\0\0BRICKS\0\0\0\x01\0");
        wad.add("COMPLVL", "mbf21").add("OPTIONS", "player_helpers 1\ncomp_pursuit 0\n");
        wad.add("DEHACKED", "Thing 12\nSpeed = 12\n");
        vec![wad.finish(), test_level::pwad().finish()]
    },
    run: |bytes| {
        let wad = Wad::from_bytes("fuzz.wad", bytes.to_vec()).ok()?;
        let wads = WadStack::new(WadWriter::pwad().into_wad("empty.wad").ok()?, [wad]);
        _ = (Textures::load(&wads), Flats::load(&wads), Sprites::new(&wads), wads.maps());
        _ = (Palettes::load(&wads), Colormaps::load(&wads));
        _ = (Animation::load_all(&wads), Switch::load_all(&wads));
        _ = (Options::load(&wads, GameVersion::Mbf21), Requirement::of(&wads, &NO_PATCHES));
        Some(())
    },
};

/// The same as a PWAD, with its embedded patch.
pub const PLAY_WAD: Target = Target {
    name: "play_wad",
    seeds: WAD.seeds,
    run: |bytes| {
        let wad = Wad::from_bytes("fuzz.wad", bytes.to_vec()).ok()?;
        let wads =
            WadStack::new(test_level::iwad(), [test_level::pwad().into_wad("test.wad").ok()?, wad]);
        let mut patches = Patches::default();
        patches.apply_lumps(&wads).ok()?;
        start(Content::new(wads, patches).ok()?)
    },
};

/// A zip of WADs and patches.
pub const ZIP: Target = Target {
    name: "zip",
    seeds: || {
        let zipped = |method| {
            let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
            for name in ["maps/one.wad", "TWO.DEH", "readme.txt"] {
                zip.start_file(name, SimpleFileOptions::default().compression_method(method))
                    .unwrap();
                zip.write_all(&WadWriter::pwad().add("PICTURE", picture()).finish()).unwrap();
            }
            zip.finish().unwrap().into_inner()
        };
        [CompressionMethod::Stored, CompressionMethod::Deflated].map(zipped).into()
    },
    run: |bytes| {
        archive::unpack_from(Cursor::new(bytes), "fuzz.zip", &["wad", "deh"]).ok().map(drop)
    },
};

/// The ten lumps of a map. Building a blockmap where there is none is slow, and left to `play_map`.
pub const MAP: Target = Target {
    name: "map",
    seeds: || {
        let mut map = MapBuilder::new();
        map.add(Area::rect((0, 0), (32, 32)));
        map.add(Area::rect((0, 0), (16, 32)).heights(8, 72));
        map.thing(1, (8, 8), 0);
        in_each_format(&Vec::from_iter(map.lumps().unwrap())).collect()
    },
    run: |bytes| {
        const BLOCKMAP_HEADER_BYTES: usize = 8;
        parts(bytes).nth(9).filter(|blockmap| blockmap.len() >= BLOCKMAP_HEADER_BYTES)?;
        Map::load(&stack_of(map_wad(bytes))?, MAP01).ok().map(drop)
    },
};

/// The same, surveyed and played.
pub const PLAY_MAP: Target = Target {
    name: "play_map",
    seeds: || {
        let lumps = || MAP_LUMPS.iter().map(|(_, bytes)| bytes.clone());
        let mut seeds = Vec::from_iter(in_each_format(&MAP_LUMPS));
        // Without its last lump, the blockmap, a map has one built for it.
        seeds.push(join(lumps().take(MAP_LUMPS.len() - 1).chain([Vec::new()])));
        // Deep water, borrowed light, glass, a sky and scrollers, on every line.
        let mut boom = Vec::from_iter(lumps());
        let specials = [242_u16, 213, 261, 260, 271, 250, 253, 255].into_iter().cycle();
        for (line, special) in boom[1].chunks_mut(14).zip(specials) {
            line[6..10].copy_from_slice([special, 1].map(u16::to_le_bytes).as_flattened());
        }
        seeds.push(join(boom));
        seeds
    },
    run: |bytes| {
        let content = test_level::content(map_wad(bytes), Patches::default())?;
        Survey::of(&content, MAP01);
        Plan::of(&content.geometry(MAP01).ok()?.map).to_string();
        start(content)
    },
};

fn map_wad(bytes: &[u8]) -> WadWriter {
    const NAMES: &str =
        "THINGS LINEDEFS SIDEDEFS VERTEXES SEGS SSECTORS NODES SECTORS REJECT BLOCKMAP";
    let mut wad = WadWriter::pwad();
    wad.marker(MAP01.lump());
    NAMES.split(' ').zip(parts(bytes)).for_each(|(name, lump)| _ = wad.add(name, lump));
    wad
}

/// A map as it is, and with its nodes in two of ZDoom's formats.
fn in_each_format(lumps: &[(Name, Vec<u8>)]) -> impl Iterator<Item = Vec<u8>> {
    let extended = [("XNOD", "NODES"), ("XGLN", "SSECTORS")].map(|(format, holder)| {
        join(lumps.iter().map(|(name, bytes)| match *name == Name::new(holder) {
            true => extended_nodes(lumps, format),
            false => bytes.clone(),
        }))
    });
    [join(lumps.iter().map(|(_, bytes)| bytes.clone()))].into_iter().chain(extended)
}

/// A map's BSP in ZDoom's layout. As GL nodes its subsectors have gaps, but it loads.
fn extended_nodes(lumps: &[(Name, Vec<u8>)], format: &str) -> Vec<u8> {
    let lump = |name| &lumps.iter().find(|(own, _)| *own == Name::new(name)).unwrap().1;
    let table = |name, size: usize, entry: fn(&[u8]) -> Vec<u8>| {
        let count = (lump(name).len() / size) as u32;
        Vec::from_iter(
            count.to_le_bytes().into_iter().chain(lump(name).chunks(size).flat_map(entry)),
        )
    };
    let node = |old: &[u8]| {
        let child = |at: usize| [old[at], old[at + 1] & 0x7f, 0, old[at + 1] & 0x80];
        [&old[..24], &child(24), &child(26)].concat()
    };
    let tables = [
        format.into(),
        table("VERTEXES", 4, |_| Vec::new()),
        vec![0; 4],
        table("SSECTORS", 4, |old| [&old[..2], &[0; 2]].concat()),
        table("SEGS", 12, |old| [&old[..2], &[0; 2], &old[2..4], &[0; 2], &old[6..9]].concat()),
        table("NODES", 28, node),
    ];
    tables.concat()
}

fn png() -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut writer = png::Encoder::new(&mut bytes, 4, 3).write_header().unwrap();
    writer.write_chunk(png::chunk::ChunkType(*b"grAb"), &[0, 0, 0, 2, 0, 0, 0, 3]).unwrap();
    writer.write_image_data(&Vec::from_iter(0..12)).unwrap();
    writer.finish().unwrap();
    bytes
}

fn picture() -> Vec<u8> {
    let chequers = |x: usize, y: usize| (x / 2 + y / 3).is_multiple_of(2).then_some(x as u8);
    Picture::from_fn(6, 9, (3, 8), chequers).bytes().to_vec()
}

/// A picture in Doom's format, or a PNG.
pub const PICTURE: Target = Target {
    name: "picture",
    seeds: || {
        vec![
            picture(),
            png(),
            Picture::from_fn(2, 600, (1, 300), |_, y| (y % 200 < 90).then_some(7)).bytes().into(),
        ]
    },
    run: |bytes| {
        let mut wad = WadWriter::pwad();
        wad.add("PLAYPAL", [0; 3 * 256]).add("PICTURE", bytes);
        let picture = Picture::load(&stack_of(wad)?, Name::new("PICTURE")).ok()?;
        (0..picture.width()).flat_map(|x| picture.posts(x)).for_each(drop);
        Some(())
    },
};

/// The same, used as a wall, the sky, a monster, a gun, a letter and parts of the status bar.
pub const PLAY_PICTURE: Target = Target {
    name: "play_picture",
    seeds: PICTURE.seeds,
    run: |bytes| {
        let mut wad = test_level::pwad();
        let walls = test_level::CONTENT.textures().iter().flat_map(|texture| &texture.patches);
        let panels = ["STBAR", "STTNUM0", "STTPRCNT", "STYSNUM0", "STFB0", "STFST01", "STCFN080"];
        for name in walls.map(|patch| patch.name).chain(panels.map(Name::new)) {
            wad.add(name, bytes);
        }
        wad.marker("S_START");
        for sprite in ["POSSA0", "TROOA0", "BAR1A0", "LAUNA0", "PISGA0", "PISFA0"] {
            wad.add(sprite, bytes);
        }
        wad.marker("S_END").marker("F_START").add("SLABS", bytes).marker("F_END");
        let content = test_level::content(wad, Patches::default())?;
        Picture::load(content.wads(), Name::new("STBAR")).ok()?;
        start(content)
    },
};
