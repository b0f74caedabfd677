//! Giving everything its turn, and clearing away what is gone.

use super::World;
use super::things::nobody;
use crate::state::Thinker;
use crate::tables::ThingFlags;
use crate::{Level, Player, Thing, ThingId};

const TICS_BETWEEN_SWEEPS: u32 = 64;

impl World<'_> {
    /// Runs every thinker in order, including those that are added meanwhile (`P_RunThinkers`).
    pub(super) fn run_thinkers(&mut self) {
        let restless = match self.settings.monsters_respawn() {
            true => ThingFlags::CHARGING | ThingFlags::COUNTS_AS_KILL,
            false => ThingFlags::CHARGING,
        };
        let mut turn = 0;
        while let Some(thinker) = next_with_work(self.level, &mut turn, restless) {
            if let Thinker::Thing(id) = thinker {
                self.thing_think(id);
            } else {
                self.fixture_think(turn);
            }
            turn += 1;
            if self.scratch.fault.is_some() {
                return;
            }
        }
        if self.every(TICS_BETWEEN_SWEEPS) {
            sweep(self.level, self.players, &mut self.scratch.referenced);
        }
    }

    /// Runs a light or a mover. It is kept apart so that the loop over things stays small.
    #[inline(never)]
    fn fixture_think(&mut self, turn: usize) {
        match self.level.thinkers[turn] {
            Thinker::Light(index) => self.light_think(index as usize),
            Thinker::Mover(id) => {
                if self.mover_think(id).is_break() {
                    self.level.thinkers[turn] = Thinker::Finished;
                }
            }
            Thinker::Thing(_) | Thinker::Finished => {}
        }
    }

    /// Moves a thing and advances its animation (`P_MobjThinker`).
    #[inline]
    pub(super) fn thing_think(&mut self, id: ThingId) {
        let thing = &self[id];
        let moves = !thing.momentum.x.is_zero() || !thing.momentum.y.is_zero();
        if (moves || thing.is(ThingFlags::CHARGING)) && !thing.removed {
            self.move_across(id);
        }
        let thing = &self[id];
        if (thing.z != thing.floor_z || !thing.momentum_z.is_zero()) && !thing.removed {
            self.move_up_or_down(id);
        }
        let thing = &mut self.level.things[id.index()];
        if thing.removed {
            return;
        }
        if thing.tics != -1 {
            thing.tics = thing.tics.wrapping_sub(1);
            if thing.tics == 0 {
                let next = self.tables[thing.frame].next;
                self.set_frame(id, next);
            }
        } else if thing.is(ThingFlags::COUNTS_AS_KILL) && self.settings.monsters_respawn() {
            self.maybe_respawn_monster(id);
        }
    }
}

/// Takes the turns of things that only wait, as most do, and stops at the first thinker that has
/// more to do. A thing with a `restless` flag always has.
#[inline]
fn next_with_work(level: &mut Level, turn: &mut usize, restless: ThingFlags) -> Option<Thinker> {
    let (thinkers, things) = (&level.thinkers[..], &mut level.things[..]);
    *turn += thinkers[*turn..].iter().position(|&thinker| match thinker {
        Thinker::Thing(id) => !wait(&mut things[id.index()], restless),
        _ => true,
    })?;
    Some(thinkers[*turn])
}

/// Counts a tic off a thing's frame, if that is all that its turn comes to. The tests are joined
/// into one branch, because the processor cannot predict them apart.
#[inline]
fn wait(thing: &mut Thing, restless: ThingFlags) -> bool {
    let motion = [thing.momentum.x, thing.momentum.y, thing.momentum_z, thing.z - thing.floor_z];
    let urges = (thing.flags & restless).bits() as i32 | i32::from(thing.tics == 1);
    let waits = motion.iter().fold(urges, |any, part| any | part.to_bits()) == 0;
    if waits {
        thing.tics = thing.tics.wrapping_sub((thing.tics != -1).into());
    }
    waits
}

/// Drops finished thinkers, and frees the removed things that nothing refers to.
fn sweep(level: &mut Level, players: &[Player], referenced: &mut Vec<bool>) {
    let things = &level.things;
    level.thinkers.retain(|thinker| match thinker {
        Thinker::Thing(id) => !things[id.index()].removed,
        other => *other != Thinker::Finished,
    });

    referenced.clear();
    referenced.resize(things.len(), false);
    let mut keep = |id: Option<ThingId>| referenced[id.unwrap_or(nobody()).index()] = true;
    for thing in things.iter().filter(|thing| !thing.removed) {
        [thing.target, thing.tracer].into_iter().for_each(&mut keep);
        if !thing.is(ThingFlags::UNTOUCHABLE) {
            [thing.next_in_cell, thing.previous_in_cell].into_iter().for_each(&mut keep);
        }
    }
    players.iter().flat_map(|player| [player.body, player.attacker]).for_each(&mut keep);
    level.sectors.iter().map(|sector| sector.noise_maker).for_each(&mut keep);
    level.corpses.iter().chain(&level.boss_targets).map(|&id| Some(id)).for_each(&mut keep);
    level.cells.iter().copied().filter(Option::is_some).for_each(&mut keep);
    keep(Some(nobody()));

    level.free_things.clear();
    let free = (0..things.len()).rev().filter(|&slot| things[slot].removed && !referenced[slot]);
    level.free_things.extend(free.map(ThingId::new));
}
