//! The checksum with which dsda-doom signs a demo.

use md5::{Digest, Md5};

use crate::notes::from_hex;

/// Whether a demo is as dsda-doom recorded it. It shows careless edits only: it has no secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Signature {
    /// It has none.
    #[default]
    Absent,
    /// It is as it was signed.
    Valid,
    /// It has changed since.
    Broken,
}

impl Signature {
    /// Checks `demo`, up to and with its end marker, against its footer's `FEATURES` lump. That has
    /// a line of words, then `0x`, the bits of the tools used, a dash and an MD5 of demo and bits.
    pub(crate) fn check(demo: &[u8], features: &str) -> Self {
        let holds = || {
            let (bits, sum) = features.split_once("\n0x")?.1.split_once('-')?;
            let mut bits = from_hex(bits)?;
            bits.reverse();
            let ours = Md5::new().chain_update(demo).chain_update(bits).finalize();
            Some(from_hex(sum.get(..2 * ours.len())?)? == ours[..])
        };
        if holds() == Some(true) { Self::Valid } else { Self::Broken }
    }
}
