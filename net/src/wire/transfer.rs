//! Asking for the pieces of something larger than a datagram.

use serde::{Deserialize, Serialize};

use crate::Tic;

pub(crate) const CHUNK_BYTES: usize = 1024;
/// Few, so that a lost request costs little.
pub(crate) const MAX_CHUNKS_WANTED: usize = 4;

/// Something that can be fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Blob {
    Offer,
    File(u8),
    Snapshot(Tic),
    History(BlockRange),
}

/// The `count` blocks of history before block `end`, where the hash is `hash`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct BlockRange {
    pub end: u32,
    pub count: u8,
    pub hash: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Want {
    pub blob: Blob,
    pub stamp: u16,
    pub chunks: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Chunk {
    pub blob: Blob,
    /// The stamp of the request.
    pub echo: u16,
    pub total_bytes: u32,
    pub index: u32,
    pub bytes: Vec<u8>,
}

impl Want {
    pub fn serve<'a>(&'a self, content: &'a [u8]) -> impl Iterator<Item = Chunk> + 'a {
        let Want { blob, stamp: echo, .. } = *self;
        self.chunks.iter().take(MAX_CHUNKS_WANTED).filter_map(move |&index| {
            let empty = (index == 0).then_some(&[][..]);
            let bytes = content.chunks(CHUNK_BYTES).nth(index as usize).or(empty)?.to_vec();
            Some(Chunk { blob, echo, total_bytes: content.len() as u32, index, bytes })
        })
    }
}
