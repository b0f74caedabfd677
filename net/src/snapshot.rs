//! A saved state as it travels between peers.

use std::sync::Arc;

use byteorder::{ByteOrder, LE};

use crate::Tic;
use crate::wire::CRC;

pub(crate) const MAX_SNAPSHOT_BYTES: usize = 16 << 20;

/// The fingerprint of the state at one tic.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mark {
    pub checksum: u32,
    /// Covers every checksum so far, so one comparison checks all earlier tics.
    pub chain: u32,
}

/// Its blob holds its mark, the game's bytes and a CRC. The CRC catches a download that began
/// before its sender was repaired and ended after.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub tic: Tic,
    pub blob: Arc<[u8]>,
}

impl Snapshot {
    const MARK_BYTES: usize = 8;
    const CRC_BYTES: usize = 4;

    /// `None` if the state is too large to send.
    pub fn new(tic: Tic, mark: Mark, state: &[u8]) -> Option<Snapshot> {
        let mark = [mark.checksum, mark.chain].map(u32::to_le_bytes);
        let mut blob = [mark.as_flattened(), state].concat();
        blob.extend(CRC.checksum(&blob).to_le_bytes());
        (blob.len() <= MAX_SNAPSHOT_BYTES).then(|| Snapshot { tic, blob: blob.into() })
    }

    pub fn received(tic: Tic, blob: Vec<u8>) -> Option<Snapshot> {
        let (content, crc) = blob.split_last_chunk()?;
        let intact =
            content.len() >= Self::MARK_BYTES && CRC.checksum(content).to_le_bytes() == *crc;
        intact.then(|| Snapshot { tic, blob: blob.into() })
    }

    pub fn state(&self) -> &[u8] {
        &self.blob[Self::MARK_BYTES..self.blob.len() - Self::CRC_BYTES]
    }

    pub fn mark(&self) -> Mark {
        Mark { checksum: LE::read_u32(&self.blob), chain: LE::read_u32(&self.blob[4..]) }
    }
}
