//! Giving everything its turn, and clearing away what is gone.

use ticlock_fixed::Vec2;

use super::World;
use super::schedule::{NewFrame, Outlook};
use super::things::nobody;
use crate::state::Thinker;
use crate::tables::{Mbf21Flags, ThingFlags};
use crate::{Level, Player, Thing, ThingId};

const TICS_BETWEEN_SWEEPS: u32 = 64;

impl World<'_> {
    /// Runs every thinker in order, including those that are added meanwhile.
    #[doc(alias = "P_RunThinkers")]
    pub(super) fn run_thinkers(&mut self) {
        if self.scratch.fault.is_some() {
            return;
        }
        self.scratch.schedule.start_tic(self.level);
        let mut next = 0;
        loop {
            let (place, new_frame) =
                self.scratch.schedule.next_turn(next, self.level, self.tables.states());
            next = place + 1;
            if let Some(NewFrame { id, state, row }) = new_frame {
                let think = |world: &mut Self| world.set_state(id, state, row);
                self.take_turn(id, place, Outlook::Counting, think);
            } else {
                match self.level.thinkers.get(place) {
                    Some(&Thinker::Thing(id)) => {
                        self.take_turn(id, place, Outlook::Busy, |world| world.thing_think(id))
                    }
                    Some(&other) => next = self.run_machinery(other, place),
                    None => break,
                }
            }
            if self.scratch.fault.is_some() {
                // Peers compare even this state, and their schedules differ.
                self.scratch.schedule.abandon_tic(&mut self.level.things);
                break;
            }
        }
        self.scratch.schedule.end_tic();
        if self.every(TICS_BETWEEN_SWEEPS) {
            sweep(self.level, self.players, &mut self.scratch.referenced);
            self.scratch.schedule.follow_sweep(self.level);
        }
    }

    /// Runs a thinker that is no thing, and gives the place of the next.
    #[inline(never)]
    fn run_machinery(&mut self, thinker: Thinker, place: usize) -> usize {
        match thinker {
            Thinker::Light(_) => return self.run_lights(place),
            Thinker::Mover(id) if self.mover_think(id).is_continue() => {}
            Thinker::Mover(_) => self.level.thinkers[place] = Thinker::Finished,
            Thinker::Forces => self.apply_forces(),
            Thinker::Thing(_) | Thinker::Finished => {}
        }
        place + 1
    }

    /// Runs the lights that come in a row from `place`, and gives the place after them.
    fn run_lights(&mut self, mut place: usize) -> usize {
        while let Some(&Thinker::Light(index)) = self.level.thinkers.get(place) {
            if !self.level.lights[index as usize].wait() {
                self.light_think(index as usize);
            }
            place += 1;
        }
        place
    }

    #[inline(always)]
    fn take_turn(
        &mut self,
        id: ThingId,
        place: usize,
        was: Outlook,
        think: impl FnOnce(&mut Self),
    ) {
        self.thinking = Some(id);
        think(self);
        self.thinking = None;
        let Thing { flags, tics, .. } = self[id];
        let outlook = self.outlook(id);
        if flags.contains(ThingFlags::FRIEND) {
            self.scratch.friends.note(id);
        }
        let schedule = &mut self.scratch.schedule;
        if outlook != was {
            schedule.change(place, id, outlook);
        }
        if outlook == Outlook::Counting {
            schedule.wake_in(place, tics);
        }
    }

    /// What [`World::thing_think`] will do with a thing, judged by that thing and its floor's type.
    #[inline(always)]
    fn outlook(&self, id: ThingId) -> Outlook {
        let thing = &self[id];
        if thing.removed {
            return Outlook::AtRest;
        }
        let motion = [thing.momentum.x, thing.momentum.y, thing.momentum_z];
        let urge = (thing.flags & ThingFlags::CHARGING).bits() as i32;
        let is_still = motion.iter().fold(urge, |any, part| any | part.to_bits()) == 0
            && match thing.z == thing.floor_z {
                true => !self.compat.mbf_things || self.is_safe_on_the_ground(id),
                false => hangs_in_the_air(thing),
            };
        match thing.tics {
            1.. if is_still => Outlook::Counting,
            -1 if is_still && !self.may_respawn(id) => Outlook::AtRest,
            _ => Outlook::Busy,
        }
    }

    /// Whether neither a ledge nor a deadly floor can do anything to a thing.
    fn is_safe_on_the_ground(&self, id: ThingId) -> bool {
        !self.stands_on_deadly_floor(id) && (self.is_sentient(id) || self.has_settled(id))
    }

    fn may_respawn(&self, id: ThingId) -> bool {
        self[id].is(ThingFlags::COUNTS_AS_KILL) && self.settings.monsters_respawn()
    }

    /// Moves a thing and advances its animation.
    #[inline(never)]
    #[doc(alias = "P_MobjThinker")]
    pub(super) fn thing_think(&mut self, id: ThingId) {
        let moves = |thing: &Thing| thing.momentum != Vec2::ZERO;
        if (moves(&self[id]) || self[id].is(ThingFlags::CHARGING)) && !self[id].removed {
            self.move_across(id);
            if self.compat.extended_maps {
                self.extra_mut(id).is_carried = false;
            }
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
        if !self[id].removed {
            self.feel_deadly_floor(id);
        }
        if !self[id].removed {
            self.animate(id);
        }
    }

    #[inline(always)]
    fn animate(&mut self, id: ThingId) {
        let thing = &mut self[id];
        if thing.tics != -1 {
            thing.tics = thing.tics.wrapping_sub(1);
            if thing.tics == 0 {
                self.set_frame(id, self.tables[self[id].state].next);
            }
        } else if self.may_respawn(id) {
            self.maybe_respawn_monster(id);
        }
    }
}

/// Whether [`World::move_up_or_down`] would leave a thing with no momentum where it is.
fn hangs_in_the_air(thing: &Thing) -> bool {
    let may_float = thing.is(ThingFlags::FLOATS) && thing.target.is_some();
    let is_clear = thing.z > thing.floor_z && thing.top() <= thing.ceiling_z;
    let is_weightless = thing.is(ThingFlags::NO_GRAVITY) && !thing.has(Mbf21Flags::LOGRAV);
    // Too tall for its place, it lands and is pushed back down in every tic.
    let is_wedged = thing.z < thing.floor_z
        && thing.top() == thing.ceiling_z
        && thing.floor_z + thing.height > thing.ceiling_z
        && thing.player.is_none()
        && !thing.is(ThingFlags::MISSILE);
    !may_float && (is_weightless && is_clear || is_wedged)
}

/// Drops the thinkers of removed things, and frees those that nothing refers to.
fn sweep(level: &mut Level, players: &[Player], referenced: &mut Vec<bool>) {
    let things = &level.things;
    level.thinkers.retain(|thinker| match thinker {
        Thinker::Thing(id) => !things[id.index()].removed,
        Thinker::Light(_) | Thinker::Mover(_) | Thinker::Forces => true,
        Thinker::Finished => false,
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
    level.cell_heads().for_each(|(_, head)| keep(Some(head)));
    let extras = level.extension.extras.iter().zip(things).filter(|(_, thing)| !thing.removed);
    extras.map(|(extra, _)| extra.last_enemy).for_each(&mut keep);
    level.extension.point_pushers.iter().map(|pusher| Some(pusher.source)).for_each(&mut keep);
    keep(Some(nobody()));

    level.free_things.clear();
    let free = (0..things.len()).rev().filter(|&slot| things[slot].removed && !referenced[slot]);
    level.free_things.extend(free.map(ThingId::new));
}
