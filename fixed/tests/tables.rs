//! The tables are generated at build time, and one wrong entry would desync a match. These are the
//! CRCs of Doom's own tables, as little-endian 32-bit words.

use crc::{CRC_32_ISO_HDLC, Crc};
use ticlock_fixed::{Angle, FineAngle, Fixed};

fn crc(words: impl Iterator<Item = i32>) -> u32 {
    let bytes: Vec<u8> = words.flat_map(i32::to_le_bytes).collect();
    Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&bytes)
}

#[test]
fn the_sine_table_is_dooms() {
    // It runs on for a quarter turn, which only cosines read.
    let sines = (0..8192).map(|step| FineAngle::new(step).sin());
    let rest = (6144..8192).map(|step| FineAngle::new(step).cos());
    assert_eq!(crc(sines.chain(rest).map(Fixed::to_bits)), 0x2fe0_55da);
}

#[test]
fn the_tangent_table_is_dooms() {
    let tangents = (0..4096).map(|step| FineAngle::new(step).tan_from_south());
    assert_eq!(crc(tangents.map(Fixed::to_bits)), 0x35f9_664b);
}

#[test]
fn the_arctangent_table_is_dooms() {
    let angles = (0..=2048).map(|row| Angle::atan(Fixed::from_bits(row << 5)));
    assert_eq!(crc(angles.map(Angle::to_signed)), 0xee42_ab92);
}
