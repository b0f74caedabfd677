//! Which thinkers need their turn. Most things only wait, for their next frame or for ever.

use crate::state::Thinker;
use crate::tables::{StateId, StateRow};
use crate::{Level, Thing, ThingId};

const GROUP_SIZE: usize = u64::BITS as usize;
/// How many tics the timing wheel has. A thing with longer to wait is looked at early.
const WHEEL_SIZE: usize = 16;

/// What a thing will do with its turns for as long as nothing else changes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Outlook {
    #[default]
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
    /// One for each thing.
    entries: Vec<Entry>,
    /// The things that are counting down, in no order.
    counting: Vec<ThingId>,
    /// The wheel's slot for this tic.
    now: usize,
    /// While the thinkers run, the place of the one whose turn it is.
    current: Option<u32>,
}

/// The turn of a thing that has only counted down, to a frame that does something.
pub(super) struct NewFrame<'a> {
    pub id: ThingId,
    pub state: StateId,
    pub row: &'a StateRow,
}

/// A bit for each of 64 thinkers in a row.
#[derive(Clone, Copy, Debug, Default)]
struct Group {
    /// Those that are not busy.
    idle: u64,
    /// Those that have yet to have a turn in this tic.
    waiting: u64,
    /// Those whose frames may end in each of the next tics.
    wheel: [u64; WHEEL_SIZE],
}

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    outlook: Outlook,
    /// Its place among the thinkers, unless it is busy.
    place: u32,
    /// Its place among those that are counting, if it is.
    rank: u32,
}

#[inline(always)]
fn group_and_bit(place: usize) -> (usize, u64) {
    (place / GROUP_SIZE, 1 << (place % GROUP_SIZE))
}

#[inline(always)]
fn slot_after(slot: usize, tics: i32) -> usize {
    slot.wrapping_add(tics as usize) % WHEEL_SIZE
}

impl Schedule {
    pub fn forget(&mut self) {
        self.groups.clear();
        self.entries.clear();
        self.counting.clear();
    }

    /// Counts a tic off every counting thing ahead of its turn, in a loop with no branch to guess.
    pub(super) fn start_tic(&mut self, Level { thinkers, things, .. }: &mut Level) {
        self.groups.resize(thinkers.len().div_ceil(GROUP_SIZE), Group::default());
        self.entries.resize(things.len(), Entry::default());
        self.now = slot_after(self.now, 1);
        for group in &mut self.groups {
            group.waiting = !group.idle | std::mem::take(&mut group.wheel[self.now]);
        }
        count_down(&self.counting, things);
    }

    /// Takes the turns from `place` on that only show another picture, and gives the first that does
    /// more. Its place may be past the last.
    #[inline(always)]
    pub(super) fn next_turn<'a>(
        &mut self,
        mut place: usize,
        Level { thinkers, things, .. }: &mut Level,
        states: &'a [StateRow],
    ) -> (usize, Option<NewFrame<'a>>) {
        let (thinkers, things, now) = (&thinkers[..], &mut things[..], self.now);
        while let Some(group) = self.groups.get_mut(place / GROUP_SIZE) {
            let first = place - place % GROUP_SIZE;
            let mut waiting = group.waiting & u64::MAX << (place % GROUP_SIZE);
            while waiting != 0 {
                let (place, bit) =
                    (first + waiting.trailing_zeros() as usize, waiting & waiting.wrapping_neg());
                waiting ^= bit;
                self.current = Some(place as u32);
                let (true, Some(&Thinker::Thing(id))) =
                    (group.idle & bit != 0, thinkers.get(place))
                else {
                    return (place, None);
                };
                let thing = &mut things[id.index()];
                if thing.removed || thing.tics < 0 {
                    continue;
                }
                if thing.tics == 0 {
                    let state = states[thing.state.index()].next;
                    let row = &states[state.index()];
                    if row.action.is_some() || row.tics <= 0 || state == StateId::NULL {
                        return (place, Some(NewFrame { id, state, row }));
                    }
                    thing.show(state);
                    thing.tics = row.tics;
                }
                group.wheel[slot_after(now, thing.tics)] |= bit;
            }
            place = first + GROUP_SIZE;
        }
        self.current = Some(place as u32);
        (place, None)
    }

    pub(super) fn end_tic(&mut self) {
        self.current = None;
    }

    /// Has a counting thing looked at again in `tics`, or sooner.
    #[inline(always)]
    pub(super) fn wake_in(&mut self, place: usize, tics: i32) {
        let (group, bit) = group_and_bit(place);
        if let Some(group) = self.groups.get_mut(group) {
            group.wheel[slot_after(self.now, tics)] |= bit;
        }
    }

    /// Notes a thing's new outlook. One that is new in this tic stays busy.
    #[inline(always)]
    pub(super) fn change(&mut self, place: usize, id: ThingId, outlook: Outlook) {
        let (group, bit) = group_and_bit(place);
        let Some((group, entry)) = self.groups.get_mut(group).zip(self.entries.get_mut(id.index()))
        else {
            return;
        };
        group.idle = if outlook == Outlook::Busy { group.idle & !bit } else { group.idle | bit };
        let rank = self.counting.len() as u32;
        let old = std::mem::replace(entry, Entry { outlook, place: place as u32, rank });
        if outlook == Outlook::Counting {
            self.counting.push(id);
        }
        if old.outlook == Outlook::Counting {
            self.counting.swap_remove(old.rank as usize);
            if let Some(moved) = self.counting.get(old.rank as usize) {
                self.entries[moved.index()].rank = old.rank;
            }
        }
    }

    /// Follows the thinkers to their new places, once those of removed things have been dropped.
    pub(super) fn follow_sweep(&mut self, level: &Level) {
        for (entry, thing) in self.entries.iter_mut().zip(&level.things) {
            entry.outlook = if thing.removed { Outlook::Busy } else { entry.outlook };
        }
        self.groups.clear();
        self.groups.resize(level.thinkers.len().div_ceil(GROUP_SIZE), Group::default());
        for (place, &thinker) in level.thinkers.iter().enumerate() {
            let Thinker::Thing(id) = thinker else { continue };
            let Some(entry) = self.entries.get_mut(id.index()) else { continue };
            let (group, bit) = group_and_bit(place);
            let bit_if = |is_set: bool| if is_set { bit } else { 0 };
            let (group, slot) = (&mut self.groups[group], slot_after(self.now, level[id].tics));
            entry.place = place as u32;
            group.idle |= bit_if(entry.outlook != Outlook::Busy);
            group.wheel[slot] |= bit_if(entry.outlook == Outlook::Counting);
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
    #[inline]
    pub(super) fn disturb(&mut self, id: ThingId, thing: &mut Thing) {
        let entry = self.entries.get(id.index()).filter(|entry| entry.outlook != Outlook::Busy);
        let Some(&Entry { outlook, place, .. }) = entry else { return };
        let is_ahead = self.current.is_some_and(|current| current < place);
        thing.tics = thing.tics.wrapping_add((is_ahead && outlook == Outlook::Counting).into());
        let (group, bit) = group_and_bit(place as usize);
        self.groups[group].waiting |= bit;
        self.change(place as usize, id, Outlook::Busy);
    }
}

#[inline(never)]
fn count_down(counting: &[ThingId], things: &mut [Thing]) {
    for id in counting {
        let tics = &mut things[id.index()].tics;
        *tics = tics.wrapping_sub(1);
    }
}
