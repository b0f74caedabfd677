//! The kind of event that a scenario is about.

use serde::{Deserialize, Serialize};

use ticlock_statesync::Cause;

use super::{Content, Entry, Fate, Log, Micros, What, micros};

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
    /// A machine stopping for good.
    Stop,
    /// A peer finding a desync.
    Desync,
    /// A peer loading another's state.
    Repair,
    /// A server's snapshot.
    Snapshot,
    /// A client correcting its prediction.
    Correction,
    /// The screens coming apart.
    Drift,
    /// The players agreeing that one of them is away.
    Absence,
    /// A server judging a shot.
    Shot,
    /// A server setting a player a new course.
    Course,
    /// A server leaving something out for want of room.
    Omission,
    /// A command missing its turn at a relay.
    MissedTurn,
    /// A player trying to cheat.
    Cheat,
}

impl Subject {
    pub(crate) const ALL: &[(&str, Self)] = &[
        ("command", Self::Command),
        ("wait", Self::Wait),
        ("full-window", Self::FullWindow),
        ("loss", Self::Loss),
        ("clock", Self::Clock),
        ("rollback", Self::Rollback),
        ("stop", Self::Stop),
        ("desync", Self::Desync),
        ("repair", Self::Repair),
        ("snapshot", Self::Snapshot),
        ("correction", Self::Correction),
        ("drift", Self::Drift),
        ("absence", Self::Absence),
        ("shot", Self::Shot),
        ("course", Self::Course),
        ("omission", Self::Omission),
        ("missed-turn", Self::MissedTurn),
        ("cheat", Self::Cheat),
    ];

    /// How well an entry shows it: 0 is not at all.
    fn fit(self, log: &Log, entry: &Entry) -> u8 {
        match (self, &entry.what) {
            (Self::Shot, What::Judged(shot)) => {
                shot.hit.map_or(1, |hit| 2 + u8::from(hit.moved > 0) + u8::from(hit.is_covered))
            }
            (Self::Course, What::Steered(change)) => 1 + u8::from(change.cause == Cause::Strayed),
            (Self::Omission, What::LeftOut(omission)) => 1 + u8::from(omission.sent > 0),
            (Self::Drift, What::Apart { distance, .. }) => 1 + u8::from(*distance > 0),
            (Self::Wait, What::Waiting { missing, .. }) => {
                1 + u8::from(missing.iter().any(|lane| log.slow.contains(lane)))
            }
            (Self::Rollback, What::RolledBack { .. }) => 1 + u8::from(entry.evidence.is_some()),
            (Self::Cheat, What::Caught { .. }) => 2,
            (Self::Loss, &What::Sent(index)) => {
                let fate = log.packets[index].fate;
                u8::from(fate.is_loss() || fate == Fate::Resent)
            }
            (Self::Snapshot, &What::Sent(index)) => {
                u8::from(matches!(log.packets[index].content, Content::Snapshot { .. }))
            }
            (Self::Command, What::Made(_))
            | (Self::Absence, What::Away { .. })
            | (Self::MissedTurn, What::Missed { .. })
            | (Self::Cheat, What::Spied { .. } | What::LookedAhead { .. })
            | (Self::FullWindow, What::WindowFull)
            | (Self::Clock, What::SlowedDown)
            | (Self::Stop, What::Stopped(_))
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
        let fits = (first..end).map(|index| (index, subject.fit(self, &self.entries[index])));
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
