//! Places in a recording that are counted from a level's start or from the end.

use std::fmt;
use std::str::FromStr;

use ticlock_sim::GameError;
use ticlock_wad_tools::MapName;

use crate::{Moment, Playback};

/// A [`Moment`], or so long before or after a level's start or the last tic: `MAP07+10s`,
/// `E1M3-70`, `end-0:30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct When {
    origin: Origin,
    tics_after: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Start,
    Level(MapName),
    End,
}

/// Text that is not a [`When`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a tic (4200), a time (2:00 or 90s), a level (MAP07 or E1M3), or a time from a level or the end (MAP07+10s or end-30s)"
)]
pub struct BadWhen(String);

impl When {
    /// The level that it is counted from, if it is.
    pub fn level(self) -> Option<MapName> {
        if let Origin::Level(map) = self.origin { Some(map) } else { None }
    }

    /// Its tic in a recording of so many `tics`, unless that depends on where a level starts.
    /// It may be past the end, but is never before the start.
    pub fn tic(self, tics: u32) -> Option<u32> {
        match self.origin {
            Origin::Start => Some(self.counted_from(0)),
            Origin::Level(_) => None,
            Origin::End => Some(self.counted_from(tics.saturating_sub(1))),
        }
    }

    /// Its tic, given that of the [level](When::level)'s start.
    pub fn counted_from(self, origin: u32) -> u32 {
        (i64::from(origin) + self.tics_after).clamp(0, u32::MAX.into()) as u32
    }

    /// Its tic, found by playing a copy of `playback` if need be. `None` is a level never reached.
    pub fn locate(self, playback: &Playback) -> Result<Option<u32>, GameError> {
        Ok(match self.level() {
            Some(map) => Moment::Level(map).locate(playback)?.map(|tic| self.counted_from(tic)),
            None => self.tic(playback.recording().script.len()),
        })
    }

    fn read(text: &str) -> Option<Self> {
        let (origin, offset) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let from = match origin.trim().eq_ignore_ascii_case("end") {
            true => Self { origin: Origin::End, tics_after: 0 },
            false => origin.parse::<Moment>().ok()?.into(),
        };
        let Some((sign, length)) = offset.split_at_checked(1) else { return Some(from) };
        let Moment::Tic(tics) = length.parse().ok()? else { return None };
        let tics = i64::from(tics) * if sign == "-" { -1 } else { 1 };
        Some(Self { tics_after: from.tics_after + tics, ..from })
    }
}

impl From<Moment> for When {
    fn from(moment: Moment) -> Self {
        match moment {
            Moment::Tic(tic) => Self { origin: Origin::Start, tics_after: tic.into() },
            Moment::Level(map) => Self { origin: Origin::Level(map), tics_after: 0 },
        }
    }
}

impl FromStr for When {
    type Err = BadWhen;

    fn from_str(text: &str) -> Result<Self, BadWhen> {
        let moment = text.parse::<Moment>().ok().map(Self::from);
        moment.or_else(|| Self::read(text)).ok_or_else(|| BadWhen(text.into()))
    }
}

impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin {
            Origin::Start => return write!(f, "{}", self.counted_from(0)),
            Origin::Level(map) => map.fmt(f)?,
            Origin::End => f.write_str("end")?,
        }
        if self.tics_after == 0 { Ok(()) } else { write!(f, "{:+}", self.tics_after) }
    }
}
