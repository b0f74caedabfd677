//! How much a file may hold, so that none can exhaust the memory or the stack.

/// Room for the reject table of a map of 23,000 sectors.
pub(crate) const MAX_LUMP_BYTES: u32 = 64 << 20;
/// A PWAD up to this size is held in memory, so that its author can rebuild it during a game.
pub(crate) const MAX_HELD_BYTES: u64 = 32 << 20;
/// Tools that shrink WADs let equal lumps share bytes. Sharing past this is a bomb, as in a zip.
pub(crate) const MAX_SHARED_BYTES: u64 = 256 << 20;
/// The most that is unpacked from one archive: several times the largest vanilla WAD.
pub(crate) const MAX_UNPACKED_BYTES: u64 = 256 << 20;
/// The most levels that a BSP may have.
pub(crate) const MAX_BSP_DEPTH: usize = 1024;
/// The most entries in each table of extended nodes: several times what the largest maps have.
pub(crate) const MAX_EXTENDED_ENTRIES: usize = 1 << 21;
/// The most things that a map may place: half of what a level has room for.
pub(crate) const MAX_THINGS: usize = 1 << 17;
