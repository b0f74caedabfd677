//! A run's time, as the archive gives it.

use std::fmt;

use ticlock_sim::TICS_PER_SECOND;

use crate::clock::hundredths;

/// One level's time to the hundredth, or several levels' in whole seconds, each rounded down first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunTime {
    seconds: u32,
    hundredths: Option<u32>,
}

impl RunTime {
    /// That of levels which took so many tics, if there are any.
    pub(crate) fn of(levels: impl Iterator<Item = u32>) -> Option<Self> {
        let alone = |tics| Self {
            seconds: tics / TICS_PER_SECOND,
            hundredths: Some((hundredths(tics) % 100) as u32),
        };
        levels.map(alone).reduce(|a, b| Self { seconds: a.seconds + b.seconds, hundredths: None })
    }

    /// Reads `45:25`, `1:02:03`, `0:07.66` or `7.66`. A comma will do for the point.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let number = |digits: &str| {
            digits.bytes().all(|it| it.is_ascii_digit()).then(|| digits.parse::<u16>().ok())?
        };
        let (whole, fraction) =
            text.split_once(['.', ',']).map_or((text, None), |(a, b)| (a, Some(b)));
        let mut parts = whole.splitn(3, ':');
        let first = u32::from(number(parts.next()?)?);
        let seconds = parts.try_fold(first, |larger, part| {
            Some(larger * 60 + u32::from(number(part).filter(|&it| it < 60 && part.len() == 2)?))
        })?;
        let hundredths = match fraction {
            Some(digits) if digits.len() == 2 => Some(number(digits)?.into()),
            Some(digits) if whole.contains(':') => number(digits).map(|_| None)?,
            None if whole.contains(':') => None,
            _ => return None,
        };
        Some(Self { seconds, hundredths })
    }

    /// The whole seconds, by which the archive ranks a run of several levels.
    pub fn seconds(self) -> u32 {
        self.seconds
    }

    pub(crate) fn rounded_down(self) -> Self {
        Self { hundredths: None, ..self }
    }

    /// As `h:mm:ss`, since a spreadsheet takes `45:25` for 45 hours.
    pub(crate) fn with_hours(self) -> String {
        let (hours, minutes) = (self.seconds / 3600, self.seconds / 60 % 60);
        format!("{hours}:{minutes:02}:{:02}{}", self.seconds % 60, self.fraction())
    }

    pub(crate) fn in_seconds(self) -> String {
        format!("{}{}", self.seconds, self.fraction())
    }

    fn fraction(self) -> String {
        self.hundredths.map_or(String::new(), |hundredths| format!(".{hundredths:02}"))
    }

    /// Whether the two are the same, as far as both go. Some ports round hundredths down.
    pub fn agrees_with(self, other: Self) -> bool {
        let fractions = self.hundredths.zip(other.hundredths);
        self.seconds == other.seconds && fractions.is_none_or(|(a, b)| a.abs_diff(b) <= 1)
    }
}

impl fmt::Display for RunTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.seconds / 60 {
            minutes @ ..60 => format!("{minutes}:{:02}{}", self.seconds % 60, self.fraction()),
            _ => self.with_hours(),
        })
    }
}
