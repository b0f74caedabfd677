//! What one pass through a recording learns about it.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

use ticlock_sim::{Event, EventKind, GameError, LevelEntry, Seat};
use ticlock_wad_tools::MapName;

use super::keyframes::{Keyframe, Keyframes};
use crate::timer::Splits;
use crate::{Divergence, Playback};

/// Over a day of eight players each dying every ten seconds. Later ones go unmarked.
const MAX_MARKS: usize = 100_000;
const MAX_ENTRIES: usize = 1000;

/// Something worth showing on a timeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mark {
    /// The tic that it happened in.
    pub tic: u32,
    /// What happened.
    pub kind: MarkKind,
}

/// The kinds of [`Mark`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MarkKind {
    /// A level started.
    Level(MapName),
    /// A player died, and no other is to blame.
    Death(Seat),
    /// One player killed another.
    Frag {
        /// Who scored.
        killer: Seat,
        /// Who died.
        victim: Seat,
    },
}

/// Keyframes and marks for as much of a recording as has been indexed.
#[derive(Debug)]
pub struct Index {
    keyframes: Keyframes,
    marks: Vec<Mark>,
    entries: Vec<LevelEntry>,
    splits: Splits,
    reached: u32,
    end: u32,
    fault: Option<GameError>,
    pub(super) divergence: Arc<OnceLock<Divergence>>,
}

impl Index {
    pub(super) fn new(playback: &Playback, budget_bytes: usize) -> Self {
        let start = playback.game().state();
        Self {
            keyframes: Keyframes::new(start, budget_bytes),
            marks: vec![Mark { tic: 0, kind: MarkKind::Level(start.level.map) }],
            entries: Vec::new(),
            splits: Splits::default(),
            reached: 0,
            end: playback.recording().script.len(),
            fault: None,
            divergence: Arc::default(),
        }
    }

    /// Level starts, deaths and frags, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The levels that are finished.
    #[doc(hidden)]
    pub fn splits(&self) -> &Splits {
        &self.splits
    }

    /// How many tics have been indexed.
    pub fn reached(&self) -> u32 {
        self.reached
    }

    /// How many tics can be played: all of them, unless there is a [fault](Index::fault).
    pub fn end(&self) -> u32 {
        self.end
    }

    /// Whether the indexer has finished.
    pub fn is_complete(&self) -> bool {
        self.reached >= self.end
    }

    /// Why the game cannot go on to the recording's last tic, such as a missing level.
    pub fn fault(&self) -> Option<&GameError> {
        self.fault.as_ref()
    }

    /// The memory that the keyframes take.
    pub fn keyframe_bytes(&self) -> usize {
        self.keyframes.bytes()
    }

    /// The tics from one keyframe to the next.
    pub fn keyframe_interval(&self) -> u32 {
        self.keyframes.interval()
    }

    pub(super) fn keyframe_before(&self, position: u32) -> &Keyframe {
        self.keyframes.before(position)
    }

    pub(super) fn entries(&self) -> &[LevelEntry] {
        &self.entries
    }

    pub(super) fn note_divergence(&self, stretch: Divergence) {
        self.divergence.get_or_init(|| stretch);
    }

    pub(super) fn end_at(&mut self, position: u32, fault: GameError) {
        (self.end, self.fault) = (position, Some(fault));
    }

    fn note(&mut self, event: &Event) {
        let kind = match event.kind {
            EventKind::LevelStarted(map) => MarkKind::Level(map),
            EventKind::Death { victim, killer: Some(killer) } if killer != victim => {
                MarkKind::Frag { killer, victim }
            }
            EventKind::Death { victim, .. } => MarkKind::Death(victim),
            EventKind::Entering(ref entry) if self.entries.len() < MAX_ENTRIES => {
                return self.entries.push((**entry).clone());
            }
            _ => return,
        };
        if self.marks.len() < MAX_MARKS {
            self.marks.push(Mark { tic: event.tic, kind });
        }
    }
}

pub(super) fn lock(index: &Mutex<Index>) -> MutexGuard<'_, Index> {
    index.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The work of filling an [`Index`].
#[derive(Debug)]
pub struct Indexer {
    playback: Playback,
    index: Weak<Mutex<Index>>,
}

impl Indexer {
    pub(super) fn new(playback: Playback, index: &Arc<Mutex<Index>>) -> Self {
        Self { playback, index: Arc::downgrade(index) }
    }

    /// Indexes the whole recording. It gives up if the seeker is dropped.
    pub fn run(mut self) {
        while self.step() {}
    }

    /// Indexes one tic, and returns `false` when there is nothing left to do.
    pub fn step(&mut self) -> bool {
        let Some(shared) = self.index.upgrade() else { return false };
        let (from, interval) = match lock(&shared) {
            index if index.is_complete() => return false,
            index => (index.reached, index.keyframe_interval()),
        };
        if let Err(fault) = self.playback.step() {
            lock(&shared).end_at(from, fault);
            return false;
        }
        let game = self.playback.game();
        let keyframe = (from + 1).is_multiple_of(interval).then(|| Keyframe::of(game.state()));

        let mut index = lock(&shared);
        game.events().iter().for_each(|event| index.note(event));
        index.splits.watch(game);
        if let Some(keyframe) = keyframe {
            index.keyframes.add(keyframe);
        }
        if let Some(stretch) = self.playback.divergence() {
            index.note_divergence(stretch);
        }
        index.reached = from + 1;
        true
    }
}
