//! Where in the recording the viewer is, and how fast they are going.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use ticlock_demos::seek::{MarkKind, Seeker};
use ticlock_demos::{Moment, When};
use ticlock_sim::{Game, GameError, TICS_PER_SECOND};

/// How long before a death the jump to it lands.
const RUN_UP_TICS: u32 = 3 * TICS_PER_SECOND;
/// Going back passes over a mark that is this close, so that it can be repeated while playing.
const JUST_PASSED_TICS: u32 = TICS_PER_SECOND;
/// After a longer hitch, playing goes on from where it was instead of racing.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// How fast a recording plays: from a quarter of its own speed to as fast as the machine can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Speed(usize);

impl Speed {
    /// The speed at which it was played.
    pub const NORMAL: Self = Self(2);
    const STEPS: [(&str, f64); 9] = [
        ("0.25", 0.25),
        ("0.5", 0.5),
        ("1", 1.0),
        ("2", 2.0),
        ("4", 4.0),
        ("8", 8.0),
        ("16", 16.0),
        ("32", 32.0),
        ("max", f64::MAX),
    ];

    pub(super) fn shifted(self, steps: i32) -> Self {
        Self(self.0.saturating_add_signed(steps as isize).min(Self::STEPS.len() - 1))
    }

    /// Any faster, and the sounds are just noise.
    pub(super) fn is_audible(self) -> bool {
        self <= Self::NORMAL.shifted(1)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::STEPS[self.0].0)
    }
}

/// Text that is not a [`Speed`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("choose one of {}", Speed::STEPS.map(|(name, _)| name).join(", "))]
#[non_exhaustive]
pub struct BadSpeed;

impl FromStr for Speed {
    type Err = BadSpeed;

    fn from_str(text: &str) -> Result<Self, BadSpeed> {
        let is_it = |&(name, _): &(&str, f64)| name == text || text.strip_suffix('x') == Some(name);
        Self::STEPS.iter().position(is_it).map(Self).ok_or(BadSpeed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Back,
    On,
}

pub(super) struct Playhead {
    pub seeker: Seeker,
    pub paused: bool,
    pub speed: Speed,
    /// Something to tell the viewer.
    pub trouble: Option<String>,
    /// Where a seek that is under way will end.
    goal: Option<When>,
    /// The part of a tic that has passed since the last one.
    owed_tics: f64,
}

impl Playhead {
    pub fn new(seeker: Seeker, start: Moment) -> Self {
        Self {
            seeker,
            paused: false,
            speed: Speed::NORMAL,
            trouble: None,
            goal: Some(start.into()),
            owed_tics: 0.0,
        }
    }

    /// The tic on show: the last that has run.
    pub fn tic(&self) -> u32 {
        self.seeker.position().saturating_sub(1)
    }

    pub fn is_seeking(&self) -> bool {
        self.goal.is_some()
    }

    pub fn is_at_end(&self) -> bool {
        !self.is_seeking() && self.seeker.position() >= self.seeker.index().end()
    }

    pub fn is_playing(&self) -> bool {
        !self.paused && !self.is_seeking() && !self.is_at_end()
    }

    /// How far to draw the last tic's movement, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_playing() && self.speed.is_audible() { self.owed_tics as f32 } else { 1.0 }
    }

    pub fn go_to(&mut self, when: impl Into<When>) {
        self.goal = Some(when.into());
    }

    /// At the end, it plays again from the start.
    pub fn toggle_pause(&mut self) {
        if self.is_at_end() {
            self.go_to(Moment::Tic(0));
            self.paused = false;
        } else {
            self.paused = !self.paused;
        }
    }

    /// Several keys may come between two frames, so each goes on from the last one's goal.
    fn headed_for(&self) -> u32 {
        let end = self.seeker.index().end();
        let goal = self.goal.and_then(|goal| goal.tic(end));
        goal.map_or(self.tic(), |tic| tic.min(end.saturating_sub(1)))
    }

    pub fn step(&mut self, tics: i32) {
        self.paused = true;
        self.skip(tics);
    }

    pub fn skip(&mut self, tics: i32) {
        self.go_to(Moment::Tic(self.headed_for().saturating_add_signed(tics)));
    }

    pub fn go_to_level(&mut self, way: Direction) {
        self.go_to_mark(way, "level", |kind| matches!(kind, MarkKind::Level(_)).then_some(0));
    }

    pub fn go_to_death(&mut self, way: Direction) {
        self.go_to_mark(way, "death", |kind| {
            (!matches!(kind, MarkKind::Level(_))).then_some(RUN_UP_TICS)
        });
    }

    /// `run_up` says which marks count, and how many tics before one to land.
    fn go_to_mark(&mut self, way: Direction, noun: &str, run_up: impl Fn(MarkKind) -> Option<u32>) {
        let (from, index) = (self.headed_for(), self.seeker.index());
        let passed = if self.paused { 0 } else { JUST_PASSED_TICS };
        let mut stops = index
            .marks()
            .iter()
            .filter_map(|mark| Some(mark.tic.saturating_sub(run_up(mark.kind)?)));
        let (stop, lack) = match way {
            Direction::Back => (
                stops.rfind(|&tic| tic < from.saturating_sub(passed).max(1)),
                "There is no earlier",
            ),
            Direction::On if index.is_complete() => {
                (stops.find(|&tic| tic > from), "There is no later")
            }
            Direction::On => (stops.find(|&tic| tic > from), "Still looking for a later"),
        };
        drop(index);
        match stop {
            Some(tic) => self.go_to(Moment::Tic(tic)),
            None => self.trouble = Some(format!("{lack} {noun}.")),
        }
    }

    /// Seeks or plays, showing `on_tic` each tic that follows the one before. Returns whether it
    /// leapt instead.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        has_time: impl FnMut() -> bool,
        on_tic: impl FnMut(&Game),
    ) -> bool {
        let (from, was_at_end) = (self.seeker.position(), self.is_at_end());
        let leapt = match self.goal.and_then(|goal| self.locate(goal)) {
            Some(tic) if tic == from => {
                (self.goal, self.owed_tics) = (None, 1.0);
                self.run_owed_tics(has_time, on_tic).map(|()| false)
            }
            Some(tic) => self.seeker.seek_while(tic.saturating_add(1), has_time).map(|arrived| {
                self.goal.take_if(|_| arrived);
                self.seeker.position() != from
            }),
            None if self.is_playing() => {
                let tics = elapsed.min(LONGEST_FRAME).as_secs_f64() * f64::from(TICS_PER_SECOND);
                self.owed_tics += (tics * Speed::STEPS[self.speed.0].1).min(u32::MAX.into());
                self.run_owed_tics(has_time, on_tic).map(|()| false)
            }
            None => Ok(false),
        };
        if self.is_at_end() && !was_at_end {
            let fault =
                self.seeker.index().fault().map(|fault| format!("It cannot go on: {fault}."));
            self.trouble = fault.or(self.trouble.take());
        }
        leapt.unwrap_or_else(|fault| {
            (self.goal, self.paused, self.trouble) = (None, true, Some(format!("{fault}.")));
            true
        })
    }

    fn run_owed_tics(
        &mut self,
        mut has_time: impl FnMut() -> bool,
        mut on_tic: impl FnMut(&Game),
    ) -> Result<(), GameError> {
        while self.owed_tics >= 1.0 && self.seeker.step()? {
            self.owed_tics -= 1.0;
            on_tic(self.seeker.game());
            if !has_time() {
                break;
            }
        }
        self.owed_tics = self.owed_tics.fract();
        Ok(())
    }

    /// A level's tic is unknown until the indexer gets there, and the goal waits for that.
    fn locate(&mut self, goal: When) -> Option<u32> {
        let index = self.seeker.index();
        let Some(map) = goal.level() else { return goal.tic(index.end()) };
        let start = index.marks().iter().find(|mark| mark.kind == MarkKind::Level(map));
        let (tic, is_complete) =
            (start.map(|mark| goal.counted_from(mark.tic)), index.is_complete());
        drop(index);
        if tic.is_none() && is_complete {
            self.trouble = Some(format!("The recording never reaches {map}."));
            self.go_to(Moment::Tic(self.tic()));
        }
        tic
    }
}
