//! How things come and go, and step through their frames.

use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_wad_tools::map::{MapThing, SectorId, ThingOptions};

use super::World;
use crate::state::{Extra, Thinker};
use crate::tables::{KindId, KindRow, Sound, StateId, StateRow, Tables, ThingFlags, ThingKind};
use crate::*;

/// Twice what a map can place, and far more than any real game reaches.
const MAX_THINGS: usize = 1 << 18;
/// The most frames that one thing may run through without time passing.
pub(super) const MAX_INSTANT_FRAMES: usize = 10_000;
/// The most frame changes that may set one another off, as in a chain of patched explosions.
const MAX_FRAME_DEPTH: u32 = 400;
#[doc(alias = "ITEMQUESIZE")]
const MAX_TAKEN_ITEMS: usize = 127;
const ITEM_RESPAWN_TICS: u32 = 30 * TICS_PER_SECOND;
/// How far in front of an arrival its fog appears, in map units.
pub(super) const FOG_DISTANCE: i32 = 20;

/// How high a new thing starts.
#[derive(Clone, Copy)]
pub(super) enum Height {
    Floor,
    /// On the floor, or on the ceiling if it is a kind that hangs.
    Natural,
    At(Fixed),
}

/// The stand-in for a missing target: slot 0 holds a removed thing at the origin, with no flags.
pub(super) fn nobody() -> ThingId {
    ThingId::new(0)
}

pub(super) fn stand_in(tables: &Tables) -> Thing {
    let blank = new_thing(ThingKind::Player.into(), tables);
    Thing { flags: ThingFlags::empty(), height: Fixed::ZERO, removed: true, ..blank }
}

pub(crate) fn new_thing(kind: KindId, tables: &Tables) -> Thing {
    let info = &tables[kind];
    Thing {
        kind: kind.or_last(),
        kind_id: kind,
        flags: info.flags,
        mbf21_flags: info.traits.flags,
        wears: None,
        position: Vec2::ZERO,
        z: Fixed::ZERO,
        radius: info.radius,
        height: info.height,
        angle: Angle::ZERO,
        momentum: Vec2::ZERO,
        momentum_z: Fixed::ZERO,
        floor_z: Fixed::ZERO,
        ceiling_z: Fixed::ZERO,
        sector: SectorId::default(),
        health: info.health,
        state: info.spawn,
        frame: info.spawn.or_last(),
        tics: tables[info.spawn].tics,
        heading: Heading::East,
        steps_left: 0,
        reaction: info.reaction_tics,
        grudge: 0,
        target: None,
        player: None,
        born: 0,
        tracer: None,
        last_look: Seat::FIRST,
        spawn_point: MapThing::default(),
        next_in_cell: None,
        previous_in_cell: None,
        removed: false,
    }
}

/// Maps give angles in degrees, of which Doom keeps whole eighths of a turn.
pub(super) fn facing(spot: &MapThing) -> Angle {
    Angle::DEG_45 * i32::from(spot.angle / 45)
}

impl World<'_> {
    /// Adds a thing to the level, without running its first frame's action.
    #[doc(alias = "P_SpawnMobj")]
    pub(super) fn spawn(
        &mut self,
        kind: impl Into<KindId>,
        position: Vec2,
        height: Height,
    ) -> ThingId {
        self.spawn_kind(kind.into(), position, height)
    }

    fn spawn_kind(&mut self, kind: KindId, position: Vec2, height: Height) -> ThingId {
        let mut thing = Thing { position, born: self.tic, ..new_thing(kind, self.tables) };
        if self.compat.extended_tables {
            self.adapt_flags(&mut thing);
        }
        if self.settings.skill == Skill::Nightmare {
            thing.reaction = 0;
        }
        thing.last_look = Seat::wrapping(
            self.random.byte(RandomClass::FirstLook) as usize,
            self.settings.seat_count(),
        );
        let id = self.store(thing);
        self.link(id);

        let Sector { floor, ceiling, .. } = self[self[id].sector];
        let thing = &mut self[id];
        (thing.floor_z, thing.ceiling_z) = (floor, ceiling);
        thing.z = match height {
            Height::At(z) => z,
            Height::Natural if thing.is(ThingFlags::HANGS) => ceiling - thing.height,
            Height::Natural | Height::Floor => floor,
        };
        self.level.thinkers.push(Thinker::Thing(id));
        if self.compat.mbf_things {
            self.extra_mut(id).lowest_floor = floor;
            self.update_class(id);
        }
        id
    }

    /// Gives a new thing the flags that it has from Boom on.
    fn adapt_flags(&self, thing: &mut Thing) {
        thing.flags = self.usual_flags(&self.tables[thing.kind_id]);
        if !self.compat.mbf_things {
            thing.flags -= ThingFlags::TOUCHY | ThingFlags::BOUNCES | ThingFlags::FRIEND;
        } else if thing.kind == ThingKind::Player {
            thing.flags |= ThingFlags::FRIEND;
        }
        thing.wears = Seat::new((thing.flags - ThingFlags::TOUCHY).colour());
    }

    pub(super) fn usual_flags(&self, info: &KindRow) -> ThingFlags {
        match self.compat.translucency && info.traits.is_translucent {
            true => info.flags | ThingFlags::TRANSLUCENT,
            false => info.flags,
        }
    }

    fn store(&mut self, thing: Thing) -> ThingId {
        if let Some(id) = self.level.free_things.pop() {
            self[id] = thing;
            if let Some(extra) = self.level.extension.extras.get_mut(id.index()) {
                *extra = Extra::NEW;
            }
            return id;
        }
        if self.level.things.len() >= MAX_THINGS {
            self.fail(GameError::TooManyThings { map: self.level.map, limit: MAX_THINGS });
        }
        self.level.things.push(thing);
        ThingId::new(self.level.things.len() - 1)
    }

    /// Spawns a thing where the map placed it, and remembers the spot.
    pub(super) fn spawn_at_spot(&mut self, kind: KindId, spot: MapThing) -> ThingId {
        let id = self.spawn(kind, spot.position(), Height::Natural);
        self[id].spawn_point = spot;
        self[id].angle = facing(&spot);
        id
    }

    /// Spawns the flash and sound of a teleport.
    pub(super) fn spawn_fog(&mut self, position: Vec2, height: Height) {
        let fog = self.spawn(ThingKind::TeleportFog, position, height);
        self.sound(fog, Sound::Telept);
    }

    #[doc(alias = "P_RemoveMobj")]
    pub(super) fn remove(&mut self, id: ThingId) {
        let thing = &self.level.things[id.index()];
        if self.settings.mode == Mode::AltDeath
            && thing.is(ThingFlags::ITEM)
            && !thing.is(ThingFlags::DROPPED)
            && !matches!(thing.kind, ThingKind::Invulnerability | ThingKind::Invisibility)
        {
            if self.level.taken_items.len() >= MAX_TAKEN_ITEMS {
                self.level.taken_items.pop_front();
            }
            self.level.taken_items.push_back((thing.spawn_point, self.level.time));
        }
        if thing.removed && self.compat.touch_lists {
            return;
        }
        self.unlink(id);
        self[id].removed = true;
        if self.compat.touch_lists {
            self.leave_sectors(id);
            self.leave_class(id);
        }
        if self.compat.removal_forgets_targets {
            (self[id].target, self[id].tracer) = (None, None);
            self.extra_mut(id).last_enemy = None;
        }
    }

    /// Moves a thing to `frame` and through any that follow at once, running their actions
    /// (`P_SetMobjState`). The null frame removes it.
    #[inline(never)]
    pub(super) fn set_frame(&mut self, id: ThingId, first: impl Into<StateId>) {
        let first = first.into();
        self.set_state(id, first, &self.tables[first]);
    }

    #[inline(always)]
    pub(super) fn set_state(&mut self, id: ThingId, first: StateId, row: &StateRow) {
        if self.enter_state(id, first, row) {
            self.run_instant_states(id, first);
        }
    }

    /// Returns whether the next frame follows at once.
    #[inline(always)]
    fn enter_state(&mut self, id: ThingId, state: StateId, row: &StateRow) -> bool {
        let thing = &mut self[id];
        thing.show(state);
        if state == StateId::NULL {
            self.remove(id);
            return false;
        }
        thing.tics = row.tics;
        if let Some(action) = row.action {
            self.nested(state, |world| world.run_action(id, action, row));
        }
        self[id].tics == 0 && self.scratch.fault.is_none()
    }

    #[inline(never)]
    fn run_instant_states(&mut self, id: ThingId, first: StateId) {
        let (outer, mut state) = (self.scratch.instant_frames.len(), first);
        let ends = (1..MAX_INSTANT_FRAMES).any(|_| {
            self.scratch.instant_frames.push(state);
            state = self.tables[state].next;
            self.compat.frame_loops_stop && self.scratch.instant_frames[outer..].contains(&state)
                || !self.enter_state(id, state, &self.tables[state])
        });
        self.scratch.instant_frames.truncate(outer);
        if !ends {
            self.fail(GameError::EndlessFrames(first.or_last()));
        }
    }

    /// Runs a frame's action, unless actions are setting one another off without end.
    #[inline(always)]
    pub(super) fn nested(&mut self, state: StateId, action: impl FnOnce(&mut Self)) {
        if self.scratch.frame_depth >= MAX_FRAME_DEPTH || self.scratch.fault.is_some() {
            return self.fail(GameError::EndlessFrames(state.or_last()));
        }
        self.scratch.frame_depth += 1;
        action(self);
        self.scratch.frame_depth -= 1;
    }

    /// Cuts up to `mask` tics from the current frame, so that a crowd does not animate in step.
    pub(super) fn hurry(&mut self, id: ThingId, class: RandomClass, mask: i32) {
        let cut = self.random.byte(class) & mask;
        self[id].tics = self[id].tics.wrapping_sub(cut).max(1);
    }

    /// Brings back the item that has been gone longest, if it is due.
    #[doc(alias = "P_RespawnSpecials")]
    pub(super) fn respawn_an_item(&mut self) {
        let Some(&(spot, taken)) = self.level.taken_items.front() else { return };
        if self.level.time.wrapping_sub(taken) < ITEM_RESPAWN_TICS {
            return;
        }
        self.level.taken_items.pop_front();
        if let Some(kind) = self.tables.kind_placed_by(spot.kind.into()) {
            let fog = self.spawn(ThingKind::ItemFog, spot.position(), Height::Floor);
            self.sound(fog, Sound::Itmbk);
            self.spawn_at_spot(kind, spot);
        }
    }

    /// Lets a corpse come back at its first spot, now and then.
    #[doc(alias = "P_NightmareRespawn")]
    pub(super) fn maybe_respawn_monster(&mut self, corpse: ThingId) {
        const REST_TICS: i32 = 12 * TICS_PER_SECOND as i32;
        const TICS_BETWEEN_TRIES: u32 = 32;
        const CHANCE_IN_256: i32 = 5;
        const DAZED_STEPS: i32 = 18;
        self[corpse].steps_left = self[corpse].steps_left.wrapping_add(1);
        let is_due = self[corpse].steps_left >= REST_TICS && self.every(TICS_BETWEEN_TRIES);
        if !is_due || self.random.byte(RandomClass::Respawn) >= CHANCE_IN_256 {
            return;
        }
        let Thing { kind_id, position, sector, spawn_point: spot, .. } = self[corpse];
        let is_unplaced = self.compat.respawns_in_place && spot.position() == Vec2::ZERO;
        let place = if is_unplaced { position } else { spot.position() };
        if !self.check_position(corpse, place) {
            return;
        }
        self.spawn_fog(position, Height::At(self[sector].floor));
        self.spawn_fog(place, Height::Floor);
        let monster = self.spawn(kind_id, place, Height::Natural);
        (self[monster].spawn_point, self[monster].angle) = (spot, facing(&spot));
        self.take_side_of(monster, corpse);
        if spot.options.contains(ThingOptions::AMBUSH) {
            self[monster].flags |= ThingFlags::AMBUSH;
        }
        self[monster].reaction = DAZED_STEPS;
        self.remove(corpse);
    }
}
