use std::fmt;

use serde::{Deserialize, Serialize};

/// The name of a lump, texture or flat: up to eight bytes, held in upper case.
///
/// ```
/// use ticlock_wad_tools::Name;
///
/// assert_eq!(Name::new("playpal"), Name::from_bytes(b"PLAYPAL\0junk"));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[u8; 8]", into = "[u8; 8]")]
pub struct Name([u8; 8]);

impl Name {
    /// What a sidedef holds where it has no texture.
    pub const NO_TEXTURE: Self = Self::new("-");

    /// The name spelt by the first eight bytes of `text`.
    pub const fn new(text: &str) -> Self {
        Self::from_bytes(text.as_bytes())
    }

    /// The name as a WAD stores it: it ends at a NUL or after eight bytes.
    pub const fn from_bytes(bytes: &[u8]) -> Self {
        let mut name = [0; 8];
        let mut at = 0;
        while at < name.len() && at < bytes.len() && bytes[at] != 0 {
            name[at] = bytes[at].to_ascii_uppercase();
            at += 1;
        }
        Self(name)
    }

    /// The name's bytes, without padding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..self.0.iter().position(|&byte| byte == 0).unwrap_or(self.0.len())]
    }

    /// The name padded with NULs, as a WAD stores it.
    pub(crate) const fn padded(self) -> [u8; 8] {
        self.0
    }

    /// Whether a sidedef means "no texture" by this name. Doom looks only at the first byte.
    pub const fn is_no_texture(self) -> bool {
        self.0[0] == b'-'
    }
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl From<[u8; 8]> for Name {
    fn from(bytes: [u8; 8]) -> Self {
        Self::from_bytes(&bytes)
    }
}

impl From<Name> for [u8; 8] {
    fn from(name: Name) -> Self {
        name.0
    }
}

/// Bytes that are not printable ASCII appear as `\xNN`.
impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |&byte: &u8| match byte {
            b' '..=b'~' => char::from(byte).to_string(),
            _ => format!("\\x{byte:02x}"),
        };
        f.pad(&self.as_bytes().iter().map(shown).collect::<String>())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}
