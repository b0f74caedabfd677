//! The kind of event that a scenario is about.

use serde::{Deserialize, Serialize};

use super::{Content, Fate, Log, Micros, What, micros};

/// What a lesson is about, and so where it opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Subject {
    /// A command being made.
    Command,
    /// A wait for somebody's command.
    Wait,
    /// A window too full for another command.
    FullWindow,
    /// A packet that the network lost, whether or not TCP sent it again.
    Loss,
    /// A clock step being skipped.
    Clock,
    /// Going back after a wrong guess.
    Rollback,
    /// A vote to play on without somebody.
    Vote,
    /// A peer finding a desync.
    Desync,
    /// A peer loading another's state.
    Repair,
    /// A server's snapshot.
    Snapshot,
    /// A client correcting its prediction.
    Correction,
}

impl Subject {
    pub(crate) const ALL: &[(&str, Self)] = &[
        ("command", Self::Command),
        ("wait", Self::Wait),
        ("full-window", Self::FullWindow),
        ("loss", Self::Loss),
        ("clock", Self::Clock),
        ("rollback", Self::Rollback),
        ("vote", Self::Vote),
        ("desync", Self::Desync),
        ("repair", Self::Repair),
        ("snapshot", Self::Snapshot),
        ("correction", Self::Correction),
    ];

    /// How well an entry shows it: 0 is not at all.
    fn fit(self, log: &Log, what: &What) -> u8 {
        match (self, what) {
            (Self::Loss, &What::Sent(index)) => {
                let fate = log.packets[index].fate;
                u8::from(fate.is_loss() || fate == Fate::Resent)
            }
            (Self::Snapshot, &What::Sent(index)) => {
                u8::from(matches!(log.packets[index].content, Content::Snapshot { .. }))
            }
            (Self::Command, What::Made(_))
            | (Self::Wait, What::Waiting { .. })
            | (Self::FullWindow, What::WindowFull)
            | (Self::Clock, What::SlowedDown)
            | (Self::Rollback, What::RolledBack { .. })
            | (Self::Vote, What::Shunned(_))
            | (Self::Desync, What::Desync { .. })
            | (Self::Repair, What::Repaired { .. })
            | (Self::Correction, What::Corrected(_)) => 1,
            _ => 0,
        }
    }
}

impl Log {
    /// The index of the earliest of the entries in `span` that best show the subject.
    pub(crate) fn example(&self, span: std::ops::Range<Micros>) -> Option<usize> {
        let subject = self.subject?;
        let [first, end] =
            [span.start, span.end].map(|time| self.entries.partition_point(|it| it.time < time));
        let fits = (first..end).map(|index| (index, subject.fit(self, &self.entries[index].what)));
        fits.filter(|&(_, fit)| fit > 0).rev().max_by_key(|&(_, fit)| fit).map(|(index, _)| index)
    }

    /// Moves the focus on, unless the subject is already early enough in view to see what follows.
    pub(crate) fn focus_on_subject(&mut self) {
        let glimpse = micros(Self::GLIMPSE);
        let Some(index) = self.example(self.focus..Micros::MAX) else { return };
        let time = self.entries[index].time;
        if time >= self.focus + glimpse / 2 {
            self.focus = (time - glimpse * 2 / 5) / 10_000 * 10_000;
        }
    }
}
