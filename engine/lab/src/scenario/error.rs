//! Mistakes in a scenario, and where they were made.

use std::fmt;

/// Where a setting was given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of a scenario file, from 1.
    Line(usize),
    /// A command-line flag, without its dashes.
    Flag(String),
}

impl Place {
    /// The flag that stands for `key`.
    pub fn flag(key: &str) -> Self {
        Self::Flag(key.replace('_', "-"))
    }

    pub(super) fn error(&self, problem: String) -> ScenarioError {
        ScenarioError { place: self.clone(), problem }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(line) => write!(f, "line {line}"),
            Self::Flag(flag) => write!(f, "--{flag}"),
        }
    }
}

/// A mistake in a scenario.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
#[non_exhaustive]
pub struct ScenarioError {
    /// Where it is.
    pub place: Place,
    /// What is wrong, and how to mend it.
    pub problem: String,
}
