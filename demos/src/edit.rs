//! The places where a recording stops being one unbroken take.

use std::fmt;

use crate::judge::Signature;
use crate::{Recording, clock, limits};

/// A place where a recording was taken over or changed. The tics before it are as they were played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The first tic that is new, changed or gone.
    pub tic: u32,
    /// What was done there.
    pub kind: EditKind,
}

/// The kinds of [`Edit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditKind {
    /// Somebody played on from a recording that they were watching.
    TakenOver,
    /// The game was wound back, and recorded again.
    Rewound,
    /// It was played in slow motion from here.
    Slowed,
    /// It was played a tic at a time from here.
    Stepped,
    /// The game went on from a save.
    Loaded,
    /// Its commands or its header were changed in a table.
    Table,
    /// Its end was cut off.
    Cut,
    /// Something that a later release has a name for.
    Other,
}

impl EditKind {
    /// Its word in files and in JSON.
    pub fn key(self) -> &'static str {
        match self {
            Self::TakenOver => "taken-over",
            Self::Rewound => "rewound",
            Self::Slowed => "slowed",
            Self::Stepped => "stepped",
            Self::Loaded => "loaded",
            Self::Table => "table",
            Self::Cut => "cut",
            Self::Other => "other",
        }
    }

    pub(crate) fn from_key(key: &str) -> Self {
        let known = [
            Self::TakenOver,
            Self::Rewound,
            Self::Slowed,
            Self::Stepped,
            Self::Loaded,
            Self::Table,
            Self::Cut,
        ];
        known.into_iter().find(|kind| kind.key() == key).unwrap_or(Self::Other)
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let done = match self.kind {
            EditKind::TakenOver => "taken over",
            EditKind::Rewound => "rewound and recorded again",
            EditKind::Slowed => "played in slow motion",
            EditKind::Stepped => "played a tic at a time",
            EditKind::Loaded => "continued from a save",
            EditKind::Table => "edited as a table",
            EditKind::Cut => "cut",
            EditKind::Other => "edited",
        };
        write!(f, "{done} at tic {} ({})", self.tic, clock(self.tic))
    }
}

impl Recording {
    /// Notes that `kind` was done where the recording now ends. To rewind, truncate it first.
    pub fn mark(&mut self, kind: EditKind) {
        self.mark_at(self.script.len(), kind);
    }

    /// Keeps only the first `tics` tics and, if that drops any, says so.
    pub fn cut(&mut self, tics: u32) {
        if tics < self.script.len() {
            self.truncate(tics);
            self.mark(EditKind::Cut);
        }
    }

    pub(crate) fn mark_at(&mut self, tic: u32, kind: EditKind) {
        self.signature = Signature::Absent;
        let edit = Edit { tic, kind };
        let place = self.edits.partition_point(|earlier| earlier.tic <= tic);
        if place < limits::MAX_EDITS && !self.edits[..place].contains(&edit) {
            self.edits.truncate(limits::MAX_EDITS - 1);
            self.edits.insert(place, edit);
        }
    }
}
