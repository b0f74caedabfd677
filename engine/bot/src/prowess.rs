use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ticlock_sim::UnknownChoice;

/// How well a bot fights. All of them find their way equally well.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[doc(alias("skill", "difficulty"))]
pub enum Prowess {
    /// Slow to react and wide of the mark.
    Novice,
    /// About as quick and as accurate as a casual player.
    #[default]
    Regular,
    /// Quick and accurate, though still within human limits.
    Veteran,
}

/// The limits that a [`Prowess`] sets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reflexes {
    /// From noticing a foe to starting to turn on them.
    pub reaction_tics: u32,
    /// How far the aim wanders to either side.
    pub aim_error_degrees: f32,
    /// How far the aim trails behind a moving foe.
    pub tracking_lag_tics: f32,
    pub turn_degrees_per_tic: f32,
    /// In units per tic. A full run is nearly 17.
    pub dodging_speed: f32,
}

impl Prowess {
    /// Each of them, the weakest first.
    pub const ALL: [Self; 3] = [Self::Novice, Self::Regular, Self::Veteran];

    fn word(self) -> &'static str {
        match self {
            Self::Novice => "novice",
            Self::Regular => "regular",
            Self::Veteran => "veteran",
        }
    }

    pub(crate) fn reflexes(self) -> Reflexes {
        let (reaction_tics, aim_error_degrees, tracking_lag_tics, turn, dodging_speed) = match self
        {
            Self::Novice => (21, 11.0, 4.0, 8.0, 5.0),
            Self::Regular => (13, 6.0, 2.5, 12.0, 9.0),
            Self::Veteran => (7, 2.0, 0.5, 22.0, 15.0),
        };
        Reflexes {
            reaction_tics,
            aim_error_degrees,
            tracking_lag_tics,
            turn_degrees_per_tic: turn,
            dodging_speed,
        }
    }
}

impl fmt::Display for Prowess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl FromStr for Prowess {
    type Err = UnknownChoice;

    fn from_str(text: &str) -> Result<Self, UnknownChoice> {
        let named = Self::ALL.into_iter().find(|each| each.word().eq_ignore_ascii_case(text));
        named.ok_or_else(|| UnknownChoice::new(text, &Self::ALL.map(Self::word)))
    }
}
