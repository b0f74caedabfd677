//! WADs, what is in them, and the other files that a user is handed.

use std::io::{Cursor, Write};

use ticlock_audio::{Mixer, sound_flaw};
use ticlock_sim::tables::Sound as SoundId;
use ticlock_sim::{Content, Patches, Survey};
use ticlock_ui::{Controls, Preferences};
use ticlock_wad_tools::graphics::Picture;
use ticlock_wad_tools::map::Plan;
use ticlock_wad_tools::{Name, Sound, Wad, WadStack, WadWriter, archive};
use zip::CompressionMethod;
use zip::write::SimpleFileOptions;

use crate::play::{SAMPLE_RATE, start};
use crate::test_level::{self, MAP_LUMPS, MAP01};
use crate::{Target, join, parts};

/// A whole PWAD: its directory, texture lists, sprite and flat markers, and embedded patch.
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

/// The ten lumps of a map.
pub const MAP: Target = Target {
    name: "map",
    seeds: || {
        let lumps = || MAP_LUMPS.iter().map(|(_, bytes)| bytes.clone());
        // Without its last lump, the blockmap, a map has one built for it.
        let mut seeds =
            vec![join(lumps()), join(lumps().take(MAP_LUMPS.len() - 1).chain([Vec::new()]))];
        seeds.extend([("XNOD", "NODES"), ("XGLN", "SSECTORS")].map(|(format, holder)| {
            join(MAP_LUMPS.iter().map(|(name, bytes)| match *name == Name::new(holder) {
                true => extended_nodes(format),
                false => bytes.clone(),
            }))
        }));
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
        let mut wad = WadWriter::pwad();
        wad.marker(MAP01.lump());
        MAP_LUMPS.iter().zip(parts(bytes)).for_each(|((name, _), lump)| _ = wad.add(*name, lump));
        let content = test_level::content(wad, Patches::default())?;
        Survey::of(&content, MAP01);
        Plan::of(&content.geometry(MAP01).ok()?.map).to_string();
        start(content)
    },
};

/// The test level's BSP in ZDoom's layout. As GL nodes its subsectors have gaps, but it loads.
fn extended_nodes(format: &str) -> Vec<u8> {
    let lump = |name| &MAP_LUMPS.iter().find(|(own, _)| *own == Name::new(name)).unwrap().1;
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

const ENCODED_TONES: [&[u8]; 4] = [
    include_bytes!("../../engine/audio/tests/hearing/tones/440.wav"),
    include_bytes!("../../engine/audio/tests/hearing/tones/440.ogg"),
    include_bytes!("../../engine/audio/tests/hearing/tones/440.flac"),
    include_bytes!("../../engine/audio/tests/hearing/tones/440.mp3"),
];

fn picture() -> Vec<u8> {
    let chequers = |x: usize, y: usize| (x / 2 + y / 3).is_multiple_of(2).then_some(x as u8);
    Picture::from_fn(6, 9, (3, 8), chequers).bytes().to_vec()
}

/// A picture, used as a wall, the sky, a monster, a gun, a letter and parts of the status bar.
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

/// A sound effect in any format, which also stands for a song.
pub const SOUND: Target = Target {
    name: "sound",
    seeds: || {
        let plain = Sound { sample_rate: 11_025, samples: (0..64).collect() }.to_lump();
        ENCODED_TONES.map(Vec::from).into_iter().chain([plain]).collect()
    },
    run: |bytes| {
        let mut wad = WadWriter::pwad();
        wad.add("DSPISTOL", bytes).add("D_RUNNIN", bytes);
        let content = test_level::content(wad, Patches::default())?;
        let mut mixer = Mixer::new(content.clone(), SAMPLE_RATE);
        mixer.play_music("D_RUNNIN");
        mixer.play_menu_sound(SoundId::Pistol);
        mixer.render(&mut [[0; 2]; 256]);
        sound_flaw(content.wads(), Name::new("DSPISTOL")).is_none().then_some(())
    },
};

/// A MUS or MIDI song, then one instrument, which fills the whole `GENMIDI` bank.
pub const MUSIC: Target = Target {
    name: "music",
    seeds: || {
        let mus = b"MUS\x1a\0\0\x10\0\x01\0\0\0\0\0\0\0\x40\0\x01\x20\xc0\x1f\xa8\x7f\x90\xc5\x7f\x01\x80\x45\x01\x60";
        let midi = b"MThd\0\0\0\x06\0\x01\0\x01\0\x64MTrk\0\0\0\x1b\0\xff\x51\x03\x01\x42\x40\
            \0\xb0\x07\x64\0\xe0\0\x50\0\x90\x45\x7f\x02\x80\x45\0\0\xff\x2f\0";
        let tone = [0x21, 0, 0x0f, 0, 0, 63, 0, 0x21, 0xf0, 0x0f, 0, 0, 0, 0, 0, 0];
        let instrument = [&[4, 0, 128, 45][..], &tone, &tone].concat();
        [&mus[..], midi].map(|song| join([song.to_vec(), instrument.clone()])).into()
    },
    run: |bytes| {
        const BANK_BYTES: usize = 175 * 36;
        let mut parts = parts(bytes);
        let (song, instrument) = (parts.next()?, parts.next()?);
        let bank = b"#OPL_II#".iter().chain(instrument.iter().cycle().take(BANK_BYTES));
        let mut wad = WadWriter::pwad();
        wad.add("D_RUNNIN", song).add("GENMIDI", Vec::from_iter(bank.copied()));
        let mut mixer = Mixer::new(test_level::content(wad, Patches::default())?, SAMPLE_RATE);
        let mut heard = [[0; 2]; 160];
        mixer.play_music("D_RUNNIN");
        mixer.render(&mut heard);
        heard.iter().any(|frame| *frame != [0; 2]).then_some(())
    },
};

/// A DeHackEd or BEX patch.
pub const PATCH: Target = Target {
    name: "patch",
    seeds: || vec![include_bytes!("seed.bex").into()],
    run: |bytes| {
        let mut patches = Patches::default();
        patches.apply("fuzz.bex", bytes).ok()?;
        start(test_level::content(test_level::pwad(), patches)?)
    },
};

/// The preferences file. What is read must survive being written back.
pub const PREFERENCES: Target = Target {
    name: "preferences",
    seeds: || vec![Preferences::default().to_toml().into()],
    run: |bytes| {
        let preferences = Preferences::from_toml(bytes).ok()?;
        let mut controls = Controls::new(&preferences);
        controls.move_mouse(1000.0, 1000.0);
        controls.command(None);
        let written = preferences.update_toml(bytes).ok()?;
        assert_eq!(Preferences::from_toml(written.as_bytes()).ok(), Some(preferences));
        Some(())
    },
};
