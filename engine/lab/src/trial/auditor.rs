//! Comparing every peer's state after every tic, as only a simulation can.

use std::collections::BTreeMap;

use ticlock_fixed::Vec2;
use ticlock_net::{MAX_SEATS, Tic};
use ticlock_sim::TICS_PER_SECOND;

use crate::games::{Corruption, LabGame};
use crate::log::{Audit, Disagreement, Evidence, Lane, What};

/// A peer further behind than this goes uncompared.
const KEPT_TICS: usize = 60 * TICS_PER_SECOND as usize;
/// A peer that has not been compared for this long is taken to have gone.
const RECENT_TICS: u32 = 2 * TICS_PER_SECOND;
const UNIT: u32 = 1 << 16;
/// The log says when two screens first come to be this far apart.
const MILESTONES: [u32; 5] = [0, 1, UNIT, 10 * UNIT, 100 * UNIT];

/// One peer's state after a tic.
pub struct Sample {
    pub tic: u32,
    pub checksum: u32,
    pub positions: Vec<Option<Vec2>>,
}

#[derive(Default)]
pub struct Auditor {
    audit: Audit,
    samples: BTreeMap<u32, Vec<(Lane, Sample)>>,
    /// For each two peers, the last tic that they were compared after, and whether they agreed.
    verdicts: [[Option<(u32, bool)>; MAX_SEATS]; MAX_SEATS],
    /// Whose state a fault may have touched.
    is_suspect: [bool; MAX_SEATS],
    /// How many milestones have been passed since the last repair.
    passed: usize,
    /// The first tic that nobody has run.
    front: u32,
}

fn distance(one: Vec2, other: Vec2) -> u32 {
    let gap = |one: i32, other: i32| u64::from(one.abs_diff(other)).pow(2);
    let (x, y) = (gap(one.x.to_bits(), other.x.to_bits()), gap(one.y.to_bits(), other.y.to_bits()));
    x.saturating_add(y).isqrt() as u32
}

impl Auditor {
    /// With a bug in the game itself, no peer's state is the right one.
    pub fn new(has_bug: bool) -> Self {
        Self { is_suspect: [has_bug; MAX_SEATS], ..Self::default() }
    }

    /// Faults at one time strike after one tic, however far each peer has come.
    pub fn corrupt(&mut self, lane: Lane, game: &mut impl LabGame, corruption: Corruption) -> What {
        let tic = self.front;
        game.corrupt_after(Tic(tic), corruption);
        self.is_suspect[lane] = true;
        What::Scripted(match corruption {
            Corruption::FlipBit => {
                format!("will have one bit of its state flipped after tic {tic}")
            }
            Corruption::StrayDraw => {
                format!("will draw one random number too many after tic {tic}")
            }
        })
    }

    /// Returns an entry for `lane` if its state has come notably further from another's.
    pub fn observe<G: LabGame>(
        &mut self,
        lane: Lane,
        sample: Sample,
    ) -> Option<(What, Option<Evidence>)> {
        let tic = sample.tic;
        self.front = self.front.max(tic + 1);
        let mut earlier = self.samples.remove(&tic).unwrap_or_default();
        earlier.retain(|&(other, _)| other != lane);
        self.audit.tics += u32::from(earlier.len() == 1);
        let mut news = None;
        for (other, theirs) in &earlier {
            let agrees = sample.checksum == theirs.checksum;
            (self.verdicts[lane][*other], self.verdicts[*other][lane]) =
                (Some((tic, agrees)), Some((tic, agrees)));
            if !agrees {
                self.audit.first_difference.get_or_insert(tic);
                news = self.measure(G::MOVER, &sample, *other, theirs).or(news);
            }
        }
        earlier.push((lane, sample));
        self.samples.insert(tic, earlier);
        if self.samples.len() > KEPT_TICS {
            self.samples.pop_first();
        }
        news
    }

    fn measure(
        &mut self,
        mover: &str,
        ours: &Sample,
        other: Lane,
        theirs: &Sample,
    ) -> Option<(What, Option<Evidence>)> {
        let pairs = (1..).zip(ours.positions.iter().zip(&theirs.positions));
        let pairs =
            pairs.filter_map(|(number, (ours, theirs))| Some((number, (*ours)?, (*theirs)?)));
        let furthest = pairs.max_by_key(|&(_, ours, theirs)| distance(ours, theirs));
        let apart = furthest.map_or(0, |(_, ours, theirs)| distance(ours, theirs));
        self.audit.furthest_apart = self.audit.furthest_apart.max(apart / UNIT);
        let passed = MILESTONES.partition_point(|&milestone| milestone <= apart);
        if passed <= self.passed {
            return None;
        }
        self.passed = passed;
        let furthest = furthest.filter(|_| apart > 0);
        let thing =
            furthest.map_or(String::new(), |(number, ..): (u32, _, _)| format!("{mover} {number}"));
        let evidence = furthest.map(|(_, ours, theirs)| {
            let axes = [("x", ours.x, theirs.x), ("y", ours.y, theirs.y)];
            let fields = axes.map(|(axis, ours, theirs)| Disagreement {
                field: format!("{thing}: {axis}"),
                ours: format!("{:.5}", ours.to_f64()),
                theirs: format!("{:.5}", theirs.to_f64()),
            });
            Evidence::Differences(fields.into())
        });
        Some((What::Apart { other, tic: ours.tic, thing, distance: apart }, evidence))
    }

    fn verdict(&self, one: Lane, other: Lane) -> Option<bool> {
        let (tic, agrees) = self.verdicts[one][other]?;
        (tic + RECENT_TICS >= self.front).then_some(agrees)
    }

    /// `lane` has loaded the state of `donor`. Returns who held which until then.
    pub fn repaired(&mut self, lane: Lane, donor: Lane) -> Evidence {
        let [ours, theirs] = [lane, donor].map(|one| {
            let agrees = |&other: &Lane| other == one || self.verdict(one, other) == Some(true);
            (0..MAX_SEATS).filter(agrees).collect()
        });
        let was_right = !self.is_suspect[lane] && self.is_suspect[donor];
        self.is_suspect[lane] = self.is_suspect[donor];
        self.samples.values_mut().for_each(|it| it.retain(|&(owner, _)| owner != lane));
        for other in (0..MAX_SEATS).filter(|&other| other != lane) {
            let verdict =
                if other == donor { Some((self.front, true)) } else { self.verdicts[donor][other] };
            (self.verdicts[lane][other], self.verdicts[other][lane]) = (verdict, verdict);
        }
        // A difference that remains is not news.
        self.passed = if self.differs() { self.passed } else { 0 };
        Evidence::Sides { ours, theirs, was_right }
    }

    fn differs(&self) -> bool {
        (0..MAX_SEATS).any(|one| (0..one).any(|other| self.verdict(one, other) == Some(false)))
    }

    /// The match so far.
    pub fn audit(&self) -> Audit {
        Audit { differs_at_end: self.differs(), ..self.audit }
    }
}
