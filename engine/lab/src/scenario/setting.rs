//! What a setting is called, and how its text is read.

use super::model::Model;

/// A top-level key of a scenario file, which is also a flag.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Setting {
    /// Its name in a file.
    pub key: &'static str,
    /// A word for its value.
    pub value_name: &'static str,
    /// One line about it.
    pub help: &'static str,
    /// The models that heed it; empty for all.
    pub(super) models: &'static [Model],
}

impl Setting {
    pub(super) const fn new([key, value_name, help]: [&'static str; 3]) -> Self {
        Self { key, value_name, help, models: &[] }
    }

    pub(super) fn applies_to(&self, model: Model) -> bool {
        self.models.is_empty() || self.models.contains(&model)
    }
}

/// A setting whose value is kept, to be laid over others later.
pub(super) struct Parser<T> {
    pub setting: Setting,
    pub parse: Parse<T>,
}

pub(super) type Parse<T> = fn(&str) -> Result<T, String>;
