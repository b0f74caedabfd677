//! Giving everything its turn, and clearing away what is gone.

use ticlock_fixed::Vec2;

use super::World;
use super::things::nobody;
use crate::state::Thinker;
use crate::tables::{Frame, StateId, Tables, ThingFlags};
use crate::{Level, Player, Thing, ThingId};

const TICS_BETWEEN_SWEEPS: u32 = 64;

impl World<'_> {
    /// Runs every thinker in order, including those that are added meanwhile.
    #[doc(alias = "P_RunThinkers")]
    pub(super) fn run_thinkers(&mut self) {
        // Conveyors, torque and deadly floors can stir anything, so with those nothing is skipped.
        if self.compat.extended_maps {
            return self.run_every_thinker();
        }
        let restless = match self.settings.monsters_respawn() {
            true => ThingFlags::CHARGING | ThingFlags::COUNTS_AS_KILL,
            false => ThingFlags::CHARGING,
        };
        let mut turn = 0;
        while let Some(thinker) = self.next_with_work(&mut turn, restless) {
            let goes_on = match thinker {
                Thinker::Thing(id) => {
                    self.thing_think(id);
                    !self[id].removed
                }
                Thinker::Light(index) => {
                    self.light_think(index as usize);
                    true
                }
                Thinker::Mover(id) => self.mover_think(id).is_continue(),
                Thinker::Forces => true,
            };
            if goes_on {
                turn += 1;
            } else {
                self.level.thinkers.remove(turn);
                self.scratch.idle_skips.remove(turn);
            }
            if self.scratch.fault.is_some() {
                return;
            }
        }
        if self.every(TICS_BETWEEN_SWEEPS) {
            sweep(self.level, self.players, &mut self.scratch.referenced);
            self.scratch.idle_skips.measure(self.level, restless);
        }
    }

    #[inline(never)]
    fn run_every_thinker(&mut self) {
        let mut turn = 0;
        while let Some(&thinker) =
            self.level.thinkers.get(turn).filter(|_| self.scratch.fault.is_none())
        {
            match thinker {
                Thinker::Thing(id) => self.extended_thing_think(id),
                Thinker::Light(index) if self.level.lights[index as usize].wait() => {}
                Thinker::Light(index) => self.light_think(index as usize),
                Thinker::Forces => self.apply_forces(),
                Thinker::Mover(id) if self.mover_think(id).is_continue() => {}
                Thinker::Mover(_) => {
                    self.level.thinkers.remove(turn);
                    continue;
                }
            }
            turn += 1;
        }
        if self.every(TICS_BETWEEN_SWEEPS) {
            sweep(self.level, self.players, &mut self.scratch.referenced);
        }
    }

    /// Takes the turns of the things and lights that only wait, as most do, and stops at the first
    /// thinker that has more to do. A thing with a `restless` flag always has.
    #[inline(always)]
    fn next_with_work(&mut self, turn: &mut usize, restless: ThingFlags) -> Option<Thinker> {
        let Level { thinkers, things, lights, .. } = self.level;
        let (thinkers, things, idle_skips) =
            (&thinkers[..], &mut things[..], self.scratch.idle_skips.all());
        loop {
            let thinker = *thinkers.get(*turn)?;
            let waits = match thinker {
                Thinker::Thing(id) => wait(&mut things[id.index()], self.tables, restless),
                Thinker::Light(index) => lights[index as usize].wait(),
                Thinker::Mover(_) | Thinker::Forces => false,
            };
            if !waits {
                return Some(thinker);
            }
            *turn += idle_skips.get(*turn).map_or(1, |&skip| skip as usize);
        }
    }

    /// Moves a thing and advances its animation.
    #[inline(always)]
    #[doc(alias = "P_MobjThinker")]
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
        self.animate(id);
    }

    /// The same from Boom on, where a thing at rest can topple, and a floor can kill it.
    pub(super) fn extended_thing_think(&mut self, id: ThingId) {
        let moves = |thing: &Thing| thing.momentum != Vec2::ZERO;
        if (moves(&self[id]) || self[id].is(ThingFlags::CHARGING)) && !self[id].removed {
            self.move_across(id);
            self.extra_mut(id).is_carried = false;
        }
        let thing = &self[id];
        if thing.removed {
            return;
        }
        if thing.z != thing.floor_z || !thing.momentum_z.is_zero() {
            self.move_up_or_down(id);
        } else if self.compat.mbf_things && !moves(thing) && !self.is_sentient(id) {
            self.rest(id);
        }
        if self.compat.mbf21_maps && !self[id].removed {
            self.feel_deadly_floor(id);
        }
        self.animate(id);
    }

    #[inline(always)]
    fn animate(&mut self, id: ThingId) {
        let thing = &mut self.level.things[id.index()];
        if thing.removed {
            return;
        }
        if thing.tics != -1 {
            thing.tics = thing.tics.wrapping_sub(1);
            if thing.tics == 0 {
                let next = self.tables[thing.state].next;
                self.set_frame(id, next);
            }
        } else if thing.is(ThingFlags::COUNTS_AS_KILL) && self.settings.monsters_respawn() {
            self.maybe_respawn_monster(id);
        }
    }
}

/// Takes a thing's turn, if that only counts a tic off its frame or shows the next picture.
#[inline]
fn wait(thing: &mut Thing, tables: &Tables, restless: ThingFlags) -> bool {
    let motion = [thing.momentum.x, thing.momentum.y, thing.momentum_z];
    let urges = (thing.flags & restless).bits() as i32;
    let stirs = motion.iter().fold(urges, |any, part| any | part.to_bits()) != 0;
    if stirs || thing.z != thing.floor_z && !hangs_in_the_air(thing) {
        return false;
    }
    if thing.tics != 1 {
        thing.tics = thing.tics.wrapping_sub((thing.tics != -1).into());
        return true;
    }
    let next = tables[thing.state].next;
    let Frame { tics, action, .. } = tables[next];
    let is_plain = action.is_none() && tics != 0 && next != StateId::NULL && !thing.removed;
    if is_plain {
        thing.show(next);
        thing.tics = tics;
    }
    is_plain
}

/// Whether [`World::move_up_or_down`] would leave a thing with no momentum where it is.
fn hangs_in_the_air(thing: &Thing) -> bool {
    let may_float = thing.is(ThingFlags::FLOATS) && thing.target.is_some();
    let is_clear = thing.z > thing.floor_z && thing.top() <= thing.ceiling_z;
    thing.is(ThingFlags::NO_GRAVITY) && !may_float && is_clear
}

/// Drops the thinkers of removed things, and frees those that nothing refers to.
fn sweep(level: &mut Level, players: &[Player], referenced: &mut Vec<bool>) {
    let things = &level.things;
    level.thinkers.retain(|thinker| match thinker {
        Thinker::Thing(id) => !things[id.index()].removed,
        Thinker::Light(_) | Thinker::Mover(_) | Thinker::Forces => true,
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
    let extras = level.extension.extras.iter().zip(things).filter(|(_, thing)| !thing.removed);
    extras.map(|(extra, _)| extra.last_enemy).for_each(&mut keep);
    level.extension.point_pushers.iter().map(|pusher| Some(pusher.source)).for_each(&mut keep);
    keep(Some(nobody()));

    level.free_things.clear();
    let free = (0..things.len()).rev().filter(|&slot| things[slot].removed && !referenced[slot]);
    level.free_things.extend(free.map(ThingId::new));
}
