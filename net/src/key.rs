//! Secrets.

use serde::{Deserialize, Serialize};

use crate::{PlayerId, Sha1};

/// A number that strangers do not know. It is mixed into a datagram's CRC, so one check rejects
/// damaged datagrams, those of other matches and blind forgeries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Key(pub [u8; 8]);

impl Key {
    /// For datagrams that anybody may send.
    pub const PUBLIC: Key = Key([0; 8]);

    pub fn from_seed(seed: u64) -> Key {
        Key(seed.to_le_bytes())
    }

    /// The player who can show this claim.
    pub fn player_id(self) -> PlayerId {
        PlayerId(self.derive(b"player").0)
    }

    /// A key for `purpose` that does not reveal this one.
    pub fn derive(self, purpose: &[u8]) -> Key {
        let hash = Sha1::of(&[&self.0, purpose].concat());
        Key(std::array::from_fn(|index| hash.0[index]))
    }
}
