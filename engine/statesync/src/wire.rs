//! The two kinds of datagram. Each ends in a CRC.

use crc::{CRC_16_IBM_SDLC, Crc};
use serde::{Deserialize, Serialize};
use ticlock_sim::TicCommand;

const CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_SDLC);
pub const SEAL_SIZE: usize = 2;

/// From a client. It repeats every command that the server has not acknowledged.
#[derive(Serialize, Deserialize)]
pub struct Commands {
    /// The tic of the newest snapshot that the client has.
    pub acknowledged: Option<u32>,
    /// The number of the first order.
    pub first: u32,
    pub batch: Vec<ClientCommand>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct ClientCommand {
    pub command: TicCommand,
    /// The server's tic that was on the screen when the command was made.
    pub view_tic: u32,
}

/// From the server. Records follow it.
#[derive(Serialize, Deserialize)]
pub struct Header {
    pub tic: u32,
    /// How many tics older the snapshot is that the records are written against.
    pub baseline_age: Option<u32>,
    /// How many of the client's commands have run.
    pub obeyed: u32,
    /// How many more have arrived.
    pub queued: u32,
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data always encodes into a vector")
}

pub fn seal(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(CRC.checksum(&bytes).to_le_bytes());
    bytes
}

/// The front of an undamaged datagram, and the rest of it.
pub fn open<'a, T: Deserialize<'a>>(datagram: &'a [u8]) -> Option<(T, &'a [u8])> {
    let (bytes, seal) = datagram.split_last_chunk::<SEAL_SIZE>()?;
    (CRC.checksum(bytes).to_le_bytes() == *seal).then(|| postcard::take_from_bytes(bytes).ok())?
}
