//! Which thinkers need their turn. Most things only wait, for their next frame or for ever.

use crate::state::Thinker;
use crate::{Level, Thing, ThingId};

const GROUP_SIZE: usize = u64::BITS as usize;

/// What a thing will do with its turns for as long as nothing else changes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outlook {
    Busy,
    /// Only count down to its next frame.
    Counting,
    AtRest,
}

/// The outlook of each thinker. One that it does not know is busy, so a game that has lost its
/// schedule plays the same.
///
/// It cannot go stale, as a [`World`](super::World) [disturbs](Schedule::disturb) any thing that it
/// lends out to be changed.
#[derive(Debug, Default)]
pub(crate) struct Schedule {
    groups: Vec<Group>,
    /// For each thing that is not busy, its place among the thinkers.
    places: Vec<Option<u32>>,
    /// While the thinkers run, the one whose turn it is.
    current: Option<usize>,
}

/// A bit for each of 64 thinkers in a row.
#[derive(Clone, Copy, Debug, Default)]
struct Group {
    /// Those that need no turn in this tic.
    idle: u64,
    counting: u64,
}

fn group_and_bit(place: usize) -> (usize, u64) {
    (place / GROUP_SIZE, 1 << (place % GROUP_SIZE))
}

impl Schedule {
    pub fn forget(&mut self) {
        self.groups.clear();
        self.places.clear();
    }

    /// Counts a tic off every counting thing ahead of its turn, in a loop with no branch to guess.
    pub(super) fn start_tic(&mut self, Level { thinkers, things, .. }: &mut Level) {
        self.groups.resize(thinkers.len().div_ceil(GROUP_SIZE), Group::default());
        self.places.resize(things.len(), None);
        let things = &mut things[..];
        for (group, thinkers) in self.groups.iter_mut().zip(thinkers.chunks(GROUP_SIZE)) {
            let (mut left, mut due) = (group.counting, 0);
            while left != 0 {
                let place = left.trailing_zeros();
                if let Thinker::Thing(id) = thinkers[place as usize] {
                    let tics = &mut things[id.index()].tics;
                    *tics = tics.wrapping_sub(1);
                    due |= u64::from(*tics == 0) << place;
                }
                left &= left - 1;
            }
            group.idle &= !due;
        }
    }

    /// The first place from `place` on whose thinker needs its turn, which may be past the last, and
    /// whether that is a thing that has only counted down to 0.
    #[inline(always)]
    pub(super) fn next_turn(&mut self, mut place: usize) -> (usize, bool) {
        let mut has_counted_down = false;
        while let Some(&Group { idle, counting }) = self.groups.get(place / GROUP_SIZE) {
            let wanted = !idle & u64::MAX << (place % GROUP_SIZE);
            place -= place % GROUP_SIZE;
            if wanted != 0 {
                place += wanted.trailing_zeros() as usize;
                has_counted_down = counting & wanted & wanted.wrapping_neg() != 0;
                break;
            }
            place += GROUP_SIZE;
        }
        self.current = Some(place);
        (place, has_counted_down)
    }

    pub(super) fn end_tic(&mut self) {
        self.current = None;
    }

    /// Lets a thing that has been given its next frame count down again.
    #[inline(always)]
    pub(super) fn renew(&mut self, place: usize) {
        let (group, bit) = group_and_bit(place);
        self.groups[group].idle |= bit;
    }

    /// Notes a thing's outlook after its turn. One that is new in this tic stays busy.
    #[inline(always)]
    pub(super) fn note(&mut self, place: usize, id: ThingId, outlook: Outlook) {
        let (group, bit) = group_and_bit(place);
        if let Some((group, known)) =
            self.groups.get_mut(group).zip(self.places.get_mut(id.index()))
        {
            let only_if = |counts: bool| if counts { bit } else { 0 };
            group.idle |= only_if(outlook != Outlook::Busy);
            group.counting = group.counting & !bit | only_if(outlook == Outlook::Counting);
            *known = (outlook != Outlook::Busy).then_some(place as u32);
        }
    }

    /// Gives back the tics that were counted for turns that will now never come.
    #[cold]
    pub(super) fn abandon_tic(&mut self, things: &mut [Thing]) {
        for (index, thing) in things.iter_mut().enumerate() {
            self.disturb(ThingId::new(index), thing);
        }
    }

    /// Makes a thing busy, and gives back a tic that was counted ahead of its turn.
    #[cold]
    #[inline(never)]
    pub(super) fn disturb(&mut self, id: ThingId, thing: &mut Thing) {
        let Some(place) = self.places.get_mut(id.index()).and_then(Option::take) else { return };
        let (group, bit) = group_and_bit(place as usize);
        let Group { idle, counting } = &mut self.groups[group];
        let is_ahead = self.current.is_some_and(|current| current < place as usize);
        thing.tics = thing.tics.wrapping_add((is_ahead && *counting & bit != 0).into());
        (*idle, *counting) = (*idle & !bit, *counting & !bit);
    }
}
