//! The whole command stream, packed in blocks.
//!
//! A hash runs through every tic's commands, so the hash at a tic names all that led to it. A peer
//! that has jumped to a snapshot knows the hash there, and fetches blocks backwards from it until
//! it reaches tic 0 or a block that it already had. Nobody has to work out where histories forked.

use std::collections::BTreeMap;

use crate::wire::commands::{RowPacker, hash_row, max_row_bytes, unpack_rows};
use crate::wire::transfer::BlockRange;
use crate::{Command, Commands, Tic, wire};

pub(crate) const BLOCK_TICS: u32 = 256;
/// Days of play for eight. Past it the oldest blocks go, and latecomers can no longer record.
const MAX_BYTES: usize = 256 << 20;
const MAX_BLOCKS_FETCHED: u8 = 16;

/// A full range of blocks in which every byte of eight commands changes on every tic.
pub(crate) const fn max_range_bytes<C: Command>() -> usize {
    MAX_BLOCKS_FETCHED as usize * BLOCK_TICS as usize * (max_row_bytes::<C>() + 1)
}

struct Block {
    /// The hashes at its first tic and after its last.
    before: u32,
    after: u32,
    rows: Box<[u8]>,
}

#[derive(Default)]
pub(crate) struct History {
    /// By number. Those before `verified` may be from another branch of the match.
    blocks: BTreeMap<u32, Block>,
    verified: u32,
    /// The hash at the start of block `verified`.
    hash: u32,
    /// Blocks before this were dropped for want of room.
    floor: u32,
    bytes: usize,
}

impl History {
    /// Goes on from the start of a block of some branch, where the hash is `hash`.
    pub fn jump(&mut self, tic: Tic, hash: u32) {
        self.truncate(tic);
        (self.verified, self.hash, self.floor) = (tic.0 / BLOCK_TICS, hash, 0);
        self.verify();
    }

    /// Takes over the blocks that `newer` has made since a jump.
    pub fn append(&mut self, newer: History) {
        newer.blocks.into_iter().for_each(|(number, block)| self.insert(number, block));
    }

    /// Drops every block that reaches past `tic`.
    pub fn truncate(&mut self, tic: Tic) {
        let dropped = self.blocks.split_off(&(tic.0 / BLOCK_TICS));
        self.bytes -= dropped.values().map(|block| block.rows.len()).sum::<usize>();
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The first tic from which nothing is missing.
    pub fn start(&self) -> Tic {
        Tic(self.verified * BLOCK_TICS)
    }

    /// Adds the block that starts at `first`, between these two hashes.
    pub fn push<C: Command>(
        &mut self,
        first: Tic,
        [before, after]: [u32; 2],
        rows: impl Iterator<Item = Commands<C>>,
    ) {
        let mut packer = RowPacker::default();
        rows.for_each(|row| packer.push(row));
        self.insert(
            first.0 / BLOCK_TICS,
            Block { before, after, rows: packer.into_bytes().into() },
        );
    }

    fn insert(&mut self, number: u32, block: Block) {
        self.bytes += block.rows.len();
        self.bytes -= self.blocks.insert(number, block).map_or(0, |old| old.rows.len());
        while self.bytes > MAX_BYTES
            && let Some((number, oldest)) = self.blocks.pop_first()
        {
            self.bytes -= oldest.rows.len();
            self.verified = self.verified.max(number + 1);
            self.floor = self.verified;
        }
    }

    fn verify(&mut self) {
        while self.verified > self.floor
            && let Some(block) = self.blocks.get(&(self.verified - 1))
            && block.after == self.hash
        {
            (self.verified, self.hash) = (self.verified - 1, block.before);
        }
    }

    /// The blocks to fetch next, if any are missing.
    pub fn gap(&self) -> Option<BlockRange> {
        let missing = self.verified - self.floor;
        // After an outage only the last block or two of what we hold are wrong.
        let likely = if self.blocks.contains_key(&self.verified.saturating_sub(2)) {
            2
        } else {
            MAX_BLOCKS_FETCHED
        };
        let count = missing.min(likely.into()) as u8;
        (count > 0).then_some(BlockRange { end: self.verified, count, hash: self.hash })
    }

    /// The blocks that another peer asks for, newest first, if we have them on the same branch.
    pub fn export(&self, range: BlockRange) -> Option<Vec<u8>> {
        let first = range.end.checked_sub(range.count.min(MAX_BLOCKS_FETCHED).into())?;
        let newest = self.blocks.get(&range.end.checked_sub(1)?)?;
        let blocks = self.blocks.range(first..range.end).rev();
        let blocks = Vec::from_iter(blocks.map(|(_, block)| (block.before, &*block.rows)));
        (first >= self.verified && newest.after == range.hash)
            .then(|| wire::append(Vec::new(), &blocks))
    }

    /// Takes in what [`History::export`] made. Returns the first tic of the oldest block that fitted.
    pub fn import<C: Command>(&mut self, bytes: &[u8]) -> Option<Tic> {
        let mut oldest = None;
        for (before, rows) in wire::parse::<Vec<(u32, Vec<u8>)>>(bytes)? {
            let step = |(count, hash), row| (count + 1, hash_row::<C>(hash, &row));
            let fits = unpack_rows(&rows).fold((0, before), step) == (BLOCK_TICS, self.hash);
            if !fits || self.verified == self.floor {
                break;
            }
            let after = std::mem::replace(&mut self.hash, before);
            self.verified -= 1;
            oldest = Some(self.start());
            self.insert(self.verified, Block { before, after, rows: rows.into() });
        }
        self.verify();
        oldest
    }

    /// The hash at `tic`, if that is in a verified block.
    pub fn hash_at<C: Command>(&self, tic: Tic) -> Option<u32> {
        let block = self.blocks.get(&(tic.0 / BLOCK_TICS)).filter(|_| tic >= self.start())?;
        let rows = unpack_rows::<C>(&block.rows).take((tic.0 % BLOCK_TICS) as usize);
        Some(rows.fold(block.before, |hash, row| hash_row(hash, &row)))
    }

    /// Every row from `first`, which is not before [`History::start`].
    pub fn rows<C: Command>(&self, first: Tic) -> impl Iterator<Item = Commands<C>> {
        let blocks = self.blocks.range(first.0 / BLOCK_TICS..);
        blocks.flat_map(|(_, block)| unpack_rows(&block.rows)).skip((first.0 % BLOCK_TICS) as usize)
    }
}
