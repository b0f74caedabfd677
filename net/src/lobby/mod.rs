//! Gathering the players before a match.

pub(crate) mod guest;
pub(crate) mod host;
