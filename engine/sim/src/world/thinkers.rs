//! Giving everything its turn, and clearing away what is gone.

use super::World;
use super::things::nobody;
use crate::state::Thinker;
use crate::tables::ThingFlags;
use crate::{Level, Player, ThingId};

const TICS_BETWEEN_SWEEPS: u32 = 16;

impl World<'_> {
    /// Runs every thinker in order, including those that are added meanwhile (`P_RunThinkers`).
    pub(super) fn run_thinkers(&mut self) {
        let mut turn = 0;
        while let Some(&thinker) = self.level.thinkers.get(turn) {
            match thinker {
                Thinker::Thing(id) => self.thing_think(id),
                Thinker::Light(index) => self.light_think(index as usize),
                Thinker::Mover(id) => {
                    if self.mover_think(id).is_break() {
                        self.level.thinkers[turn] = Thinker::Finished;
                    }
                }
                Thinker::Finished => {}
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

    /// Moves a thing and advances its animation (`P_MobjThinker`).
    #[inline]
    fn thing_think(&mut self, id: ThingId) {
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
