use std::fmt;
use std::str::FromStr;

use ticlock_sim::{GameError, TICS_PER_SECOND};
use ticlock_wad_tools::MapName;

use crate::Playback;

/// A place in a recording, as a person names it: `4200`, `2:00`, `1:02:03.5`, `90s` or `MAP07`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// A tic, counted from 0. A time becomes the nearest one.
    Tic(u32),
    /// The first tic of a level.
    Level(MapName),
}

/// Text that is not a [`Moment`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a tic (4200), a time (2:00 or 90s) or a level (MAP07 or E1M3)")]
pub struct BadMoment(String);

impl Moment {
    /// Its tic, found by playing a copy of `playback` if need be. `None` is a level never reached.
    pub fn locate(self, playback: &Playback) -> Result<Option<u32>, GameError> {
        let map = match self {
            Self::Tic(tic) => return Ok(Some(tic)),
            Self::Level(map) => map,
        };
        let mut scout = playback.clone();
        while scout.step()? {
            let state = scout.game().state();
            if state.level.map == map {
                return Ok(Some(state.tic - 1));
            }
        }
        Ok(None)
    }
}

impl FromStr for Moment {
    type Err = BadMoment;

    fn from_str(text: &str) -> Result<Self, BadMoment> {
        let tidy = text.trim().to_ascii_uppercase();
        let tic = tidy.parse().ok().or_else(|| tic_at(&tidy)).map(Self::Tic);
        tic.or_else(|| tidy.parse().ok().map(Self::Level)).ok_or_else(|| BadMoment(text.into()))
    }
}

fn tic_at(time: &str) -> Option<u32> {
    let time = time.strip_suffix('S').or(time.contains(':').then_some(time))?;
    let is_number = |part: &str| part.chars().all(|c| c.is_ascii_digit() || c == '.');
    let seconds = time.splitn(3, ':').try_fold(0.0, |larger, part| {
        Some(larger * 60.0 + part.parse::<f64>().ok().filter(|_| is_number(part))?)
    })?;
    u32::try_from((seconds * f64::from(TICS_PER_SECOND)).round() as u64).ok()
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tic(tic) => write!(f, "tic {tic}"),
            Self::Level(map) => map.fmt(f),
        }
    }
}
