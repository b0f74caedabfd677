//! Input past each limit in `docs/limits.md` is refused within 1 GB of address space.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::{Cursor, Write};

use crc::{CRC_32_ISO_HDLC, Crc};
use ticlock_demos::Recording;
use ticlock_sim::{GameVersion, Seat, Settings};
use ticlock_wad_tools::{MapName, Name, Wad, WadWriter};

use crate::support::*;

const MIB: u32 = 1 << 20;
const PLAY: &str = "play --headless --tics 1";

fn capped(home: &Home, words: &str) -> Finished {
    let mut shell = home.command("sh", "-c");
    shell.args([&format!("ulimit -v 1000000 && exec \"$0\" {words}"), BINARY]);
    home.launch(shell).finish()
}

/// Writes a file of `size` bytes that has `start` and then zeros, which take no room on disk.
fn write_sparse(home: &Home, name: &str, start: &[u8], size: u32) {
    let mut file = File::create(home.path(name)).unwrap();
    file.write_all(start).unwrap();
    file.set_len(size.into()).unwrap();
}

/// The header and directory of a WAD whose `count` lumps are all its first `size` bytes.
fn patches_wad(count: u32, size: u32) -> Vec<u8> {
    let entry = [&[0; 4][..], &size.to_le_bytes(), b"DEHACKED"].concat();
    [&b"PWAD"[..], &count.to_le_bytes(), &12_u32.to_le_bytes(), &entry.repeat(count as usize)]
        .concat()
}

#[test]
fn oversized_wads_and_patches_are_refused() {
    let cases = [
        (patches_wad(MIB + 1, 0), 20 * MIB, "the limit is 1048576"),
        (patches_wad(1, 2000 * MIB), 2000 * MIB, "limit of 64 MiB"),
        (patches_wad(10_000, MIB), MIB, "overlap"),
        (patches_wad(1, 17 * MIB), 17 * MIB, "too large for a patch"),
        (patches_wad(MIB, 0), 20 * MIB, "more than 256 DEHACKED"),
    ];
    let home = Home::new();
    for (start, size, complaint) in cases {
        write_sparse(&home, "huge.wad", &start, size);
        capped(&home, &format!("{PLAY} --file huge.wad")).refused(&[complaint]);
    }
    write_sparse(&home, "huge", &[], 2000 * MIB);
    capped(&home, &format!("{PLAY} --deh huge")).refused(&["too large for a patch"]);
    capped(&home, "demo info ./huge").refused(&["256 MiB"]);
    capped(&home, "@huge").refused(&["huge"]);
    capped(&home, "play --config huge").refused(&["huge"]);
}

#[test]
fn a_zip_bomb_is_refused() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("0.wad", zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(&vec![0; 8 * MIB as usize]).unwrap();
    (1..200).for_each(|copy| zip.deep_copy_file("0.wad", &format!("{copy}.wad")).unwrap());
    let home = Home::new();
    home.write("bomb.zip", zip.finish().unwrap().into_inner());
    capped(&home, &format!("{PLAY} --file bomb.zip")).refused(&["bomb.zip", "256 MiB"]);
}

#[test]
fn oversized_recordings_are_refused() {
    let home = Home::new();
    let header = demo_header(3);
    write_sparse(&home, "long.lmp", &header, 256 * MIB);
    capped(&home, "demo info long.lmp").refused(&["21168000 tics"]);
    write_sparse(&home, "long.lmp", &[&header[..], b"\x80PWAD"].concat(), 256 * MIB);
    capped(&home, "demo info long.lmp").refused(&["footer"]);

    let chunk = |kind: u8, payload: Vec<u8>| {
        let chunk = [vec![kind], (payload.len() as u32).to_le_bytes().into(), payload].concat();
        [&chunk[..], &Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&chunk).to_le_bytes()].concat()
    };
    let start =
        Recording::new(Settings::new(GameVersion::Doom19, MapName::Numbered(1)), Seat::FIRST);
    let cases = [
        (chunk(b'T', [0, 1, 0, 0, 0, 0, 0, 0].repeat(MIB as usize)), "joins and leaves"),
        (chunk(b'C', vec![0; 4]).repeat(MIB as usize), "lines of chat"),
        (chunk(b'N', vec![0xff; 2 * MIB as usize]), "one text"),
    ];
    for (chunks, complaint) in cases {
        home.write("long.tlm", [start.to_match_file(), chunks].concat());
        capped(&home, "demo info long.tlm").refused(&[complaint]);
    }
}

#[test]
fn a_bot_plays_in_a_room_32_000_units_square() {
    let home = Home::new();
    let room = Wad::from_bytes("room.wad", room_wad("MAP01", 256)).unwrap();
    let mut vast = WadWriter::pwad();
    // No blockmap lump can cover it, so one is built as it loads.
    for &lump in room.lumps().iter().filter(|lump| lump.name != Name::new("BLOCKMAP")) {
        let mut bytes = room.read_lump(lump).unwrap();
        if lump.name == Name::new("VERTEXES") {
            for coordinate in bytes.as_chunks_mut().0 {
                *coordinate = (i16::from_le_bytes(*coordinate) * 125).to_le_bytes();
            }
        }
        vast.add(lump.name, bytes);
    }
    home.write("vast.wad", vast.finish());
    capped(&home, "play --headless --bot --tics 5 --file vast.wad").with_status(0);
}
