//! Asking for the pieces of something larger than a datagram.

use serde::{Deserialize, Serialize};

use crate::Tic;

pub(crate) const CHUNK_BYTES: usize = 1024;
/// Chunks in one request. The burst must fit a default socket buffer.
pub(crate) const WINDOW: usize = 32;

/// Something that can be fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Blob {
    Offer,
    File(u8),
    Snapshot(Tic),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Want {
    pub blob: Blob,
    pub chunks: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Chunk {
    pub blob: Blob,
    pub total_bytes: u32,
    pub index: u32,
    pub bytes: Vec<u8>,
}

impl Want {
    pub fn serve<'a>(&'a self, content: &'a [u8]) -> impl Iterator<Item = Chunk> + 'a {
        self.chunks.iter().take(WINDOW).filter_map(|&index| {
            let empty = (index == 0).then_some(&[][..]);
            let bytes = content.chunks(CHUNK_BYTES).nth(index as usize).or(empty)?.to_vec();
            Some(Chunk { blob: self.blob, total_bytes: content.len() as u32, index, bytes })
        })
    }
}
