//! What the user should hear of, though work goes on.

use std::fmt;

use ticlock_sim::Requirement;
use ticlock_wad_tools::MapName;

/// It displays as a whole line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// No IWAD was named or found, so the built-in one is used.
    NoIwad,
    /// What is wrong with a map.
    Map(MapName, String),
    /// The rules that were chosen for the files, unasked. It is no fault.
    Rules(Requirement),
    /// Anything else, in words.
    Other(String),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoIwad => f.write_str(
                "No IWAD found, so using the built-in arenas. For a whole free game, install Freedoom (freedoom.github.io).",
            ),
            Self::Map(map, text) => write!(f, "warning: {map}: {text}"),
            Self::Rules(chosen) => write!(f, "Playing by the rules of {chosen}; --game-version chooses others."),
            Self::Other(text) => write!(f, "warning: {text}"),
        }
    }
}
