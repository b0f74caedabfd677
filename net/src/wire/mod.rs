//! The wire format. Every datagram ends with a CRC-32 of a key and its own bytes.

pub(crate) mod any;
pub(crate) mod commands;
pub(crate) mod control;
pub(crate) mod frame;
pub(crate) mod handshake;
pub(crate) mod packet;
pub(crate) mod probe;
pub(crate) mod roster;
pub(crate) mod transfer;

use byteorder::{ByteOrder, LE};
use crc::{CRC_32_ISO_HDLC, Crc, Table};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::key::Key;

/// Peers with different versions refuse each other.
pub const PROTOCOL_VERSION: u8 = 2;

/// No datagram is longer, so none is fragmented, even on IPv6.
pub const MAX_DATAGRAM_BYTES: usize = 1200;

const CRC_BYTES: usize = 4;
pub(crate) static CRC: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);

/// The CRC-32 of `bytes`, for [`Game::advance`](crate::Game::advance) to return. Unlike the standard
/// library's hashes, it is the same on every machine and with every compiler.
pub fn checksum(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}

fn crc(keys: &[Key], bytes: &[u8]) -> u32 {
    let mut digest = CRC.digest();
    keys.iter().for_each(|key| digest.update(&key.0));
    digest.update(bytes);
    digest.finalize()
}

pub(crate) fn seal(keys: &[Key], mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(crc(keys, &bytes).to_le_bytes());
    bytes
}

pub(crate) fn is_sealed(keys: &[Key], datagram: &[u8]) -> bool {
    content(datagram)
        .is_some_and(|bytes| crc(keys, bytes) == LE::read_u32(&datagram[bytes.len()..]))
}

/// The datagram without its CRC, unchecked.
fn content(datagram: &[u8]) -> Option<&[u8]> {
    let length = datagram.len().checked_sub(CRC_BYTES)?;
    (datagram.len() <= MAX_DATAGRAM_BYTES).then(|| &datagram[..length])
}

/// Folds one tic's checksum into the checksum of all tics so far.
pub(crate) fn chain(so_far: u32, checksum: u32) -> u32 {
    CRC.checksum(&(u64::from(checksum) << 32 | u64::from(so_far)).to_le_bytes())
}

pub(crate) fn append(bytes: Vec<u8>, message: &impl Serialize) -> Vec<u8> {
    postcard::to_extend(message, bytes).expect("messages hold only plain data")
}

pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// The message after `mark`, whether or not the datagram is sealed.
pub(crate) fn peek<T: DeserializeOwned>(mark: u8, datagram: &[u8]) -> Option<T> {
    parse(content(datagram)?.strip_prefix(&[mark])?)
}
