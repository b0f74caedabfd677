use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Name;

/// Which level of a game: `E1M1` or `MAP01`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum MapName {
    /// A Doom 1 level.
    Episodic {
        /// The episode, from 1.
        episode: u8,
        /// The level within it, from 1.
        map: u8,
    },
    /// A Doom II level, from 1.
    Numbered(u8),
}

/// Text that is not a [`MapName`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a map name; write it like MAP01 or E1M1")]
pub struct BadMapName(String);

impl MapName {
    /// The name of the lump that marks the start of this map.
    pub fn lump(self) -> Name {
        Name::new(&self.to_string())
    }

    /// The map that a lump of this name would mark.
    pub fn from_lump(name: Name) -> Option<Self> {
        match *name.as_bytes() {
            [b'E', episode @ b'1'..=b'9', b'M', map @ b'1'..=b'9'] => {
                Some(Self::Episodic { episode: episode - b'0', map: map - b'0' })
            }
            [b'M', b'A', b'P', b'0', b'0'] => None,
            [b'M', b'A', b'P', tens @ b'0'..=b'9', units @ b'0'..=b'9'] => {
                Some(Self::Numbered((tens - b'0') * 10 + (units - b'0')))
            }
            _ => None,
        }
    }
}

impl fmt::Display for MapName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Episodic { episode, map } => format!("E{episode}M{map}"),
            Self::Numbered(map) => format!("MAP{map:02}"),
        })
    }
}

impl FromStr for MapName {
    type Err = BadMapName;

    fn from_str(text: &str) -> Result<Self, BadMapName> {
        Self::from_lump(Name::new(text))
            .filter(|_| !text.contains('\0'))
            .ok_or_else(|| BadMapName(text.to_owned()))
    }
}
