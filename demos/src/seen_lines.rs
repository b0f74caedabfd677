//! The automap, as a saved game carries it.

use ticlock_wad_tools::MapName;

/// Which lines of a level a player has seen. They are no part of the game's state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeenLines {
    map: MapName,
    /// A bit for each line, the lowest first.
    bits: Vec<u8>,
}

impl SeenLines {
    /// `seen` has an entry for each line of `map`, in order.
    pub fn new(map: MapName, seen: &[bool]) -> Self {
        let pack = |eight: &[bool]| eight.iter().rfold(0, |bits, &seen| bits << 1 | u8::from(seen));
        Self { map, bits: seen.chunks(8).map(pack).collect() }
    }

    /// Sets the entry in `seen` of each of them, if they are lines of `map`.
    pub fn mark(&self, map: MapName, seen: &mut [bool]) {
        let bits = self.bits.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 != 0));
        if map == self.map {
            seen.iter_mut().zip(bits).for_each(|(seen, bit)| *seen |= bit);
        }
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        [format!("{}\n", self.map).as_bytes(), &self.bits].concat()
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
        let map = str::from_utf8(parts.next()?).ok()?.parse().ok()?;
        Some(Self { map, bits: parts.next()?.to_vec() })
    }
}
