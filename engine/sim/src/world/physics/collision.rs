//! Whether a thing fits somewhere, and moving it there.

use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::{LineId, SectorId};

use super::MAX_STEP;
use super::thing_contact::Contact;
use crate::ThingId;
use crate::geometry::{LineCache, Tile};
use crate::tables::ThingFlags;
use crate::world::World;
use crate::world::things::nobody;

/// The position last tried, and what was found there.
///
/// Vanilla quirk (`P_CheckPosition`): there is only one. If a collision wakes a monster, which
/// then tries a step, the first check goes on with the monster's probe.
#[derive(Debug)]
pub struct Probe {
    #[doc(alias = "tmthing")]
    pub mover: ThingId,
    pub position: Vec2,
    /// The sector under `position`.
    pub sector: SectorId,
    #[doc(alias = "tmbbox")]
    pub bounds: BoundingBox,
    #[doc(alias = "tmfloorz")]
    pub floor: Fixed,
    #[doc(alias = "tmceilingz")]
    pub ceiling: Fixed,
    #[doc(alias = "tmdropoffz")]
    pub lowest_floor: Fixed,
    /// The line that gave the lowest ceiling.
    pub ceiling_line: Option<LineId>,
    /// The line that gave the highest floor.
    pub floor_line: Option<LineId>,
    /// The wall that stopped it, or else the last of those two.
    #[doc(alias = "blockline")]
    pub blocking_line: Option<LineId>,
    /// Whether the move was over a drop, which a walker then falls down.
    #[doc(alias = "felldown")]
    pub has_leapt: bool,
    pub special_lines: Vec<LineId>,
    /// Whether the gap is tall enough, so that a flier could pass at another height.
    pub has_headroom: bool,
}

/// Whether a move may take a walker over a ledge, where the rules let any.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leap {
    Never,
    /// As momentum does.
    Any,
    /// As a dog does, down to its target.
    AfterTarget,
}

const MAX_DOG_LEAP: Fixed = Fixed::from_int(128);
const MAX_BOUNCER_STEP: Fixed = Fixed::from_int(16);

impl Default for Probe {
    fn default() -> Self {
        Self {
            mover: nobody(),
            position: Vec2::ZERO,
            sector: SectorId::default(),
            bounds: BoundingBox::default(),
            floor: Fixed::ZERO,
            ceiling: Fixed::ZERO,
            lowest_floor: Fixed::ZERO,
            ceiling_line: None,
            floor_line: None,
            blocking_line: None,
            has_leapt: false,
            special_lines: Vec::new(),
            has_headroom: false,
        }
    }
}

impl<'a> World<'a> {
    /// Moves a thing if it fits, and triggers the lines that it crosses.
    #[inline]
    #[doc(alias = "P_TryMove")]
    pub(in crate::world) fn try_move(&mut self, id: ThingId, to: Vec2, leap: Leap) -> bool {
        self.try_foreseen_move(id, to, leap, None)
    }

    /// The same, with no search of the things if it is known what would come of that.
    #[inline(never)]
    pub(in crate::world) fn try_foreseen_move(
        &mut self,
        id: ThingId,
        to: Vec2,
        leap: Leap,
        foreseen: Option<Contact>,
    ) -> bool {
        (self.scratch.probe.has_headroom, self.scratch.probe.has_leapt) = (false, false);
        if !self.check_foreseen_position(id, to, foreseen) {
            return false;
        }
        if !self[id].is(ThingFlags::NO_CLIP) {
            if !self.fits_probe(id) {
                return self.gets_unstuck(id);
            }
            if !self.may_stand_at_probe(id, leap) {
                return false;
            }
        }
        let from = self[id].position;
        self.settle_at_probe(id, to);
        if self[id].is(ThingFlags::TELEPORTING | ThingFlags::NO_CLIP) {
            return true;
        }
        // A teleport starts a new probe, which empties the list.
        while let Some(line) = self.scratch.probe.special_lines.pop() {
            let ray = self.geometry[line].ray;
            let came_from = ray.wall_side(from);
            if ray.wall_side(self[id].position) != came_from {
                self.cross_line(line, came_from, id);
            }
        }
        true
    }

    #[inline(always)]
    fn fits_probe(&mut self, id: ThingId) -> bool {
        let (thing, probe) = (&self.level[id], &mut self.scratch.probe);
        if probe.ceiling - probe.floor < thing.height {
            return false;
        }
        probe.has_headroom = true;
        thing.is(ThingFlags::TELEPORTING)
            || probe.ceiling - thing.z >= thing.height && probe.floor - thing.z <= MAX_STEP
    }

    /// MBF quirk (`P_TryMove`): a player who already touches what is in the way is told that the move
    /// worked, though it is not made.
    #[inline]
    fn gets_unstuck(&self, id: ThingId) -> bool {
        let Probe { ceiling_line, floor_line, .. } = self.scratch.probe;
        self.may_get_unstuck(id)
            && [ceiling_line, floor_line].into_iter().flatten().all(|line| self.mover_touches(line))
    }

    #[inline]
    pub(super) fn may_get_unstuck(&self, id: ThingId) -> bool {
        self.compat.players_get_unstuck && self.owner(id).is_some()
    }

    #[inline(always)]
    fn may_stand_at_probe(&mut self, id: ThingId, leap: Leap) -> bool {
        let probe = &self.scratch.probe;
        let is_safe = self[id].is(ThingFlags::DROPS_OFF | ThingFlags::FLOATS)
            | (probe.floor - probe.lowest_floor <= MAX_STEP);
        if self.compat.later_ledges {
            self.may_stand_by_later_rules(id, leap, is_safe)
        } else {
            is_safe
        }
    }

    #[inline(never)]
    fn may_stand_by_later_rules(&mut self, id: ThingId, leap: Leap, is_safe: bool) -> bool {
        let (thing, extra, compat) = (self[id], *self.extra(id), self.compat);
        let Probe { floor, lowest_floor, .. } = self.scratch.probe;
        let leaps = match leap {
            Leap::Never => false,
            Leap::Any => true,
            Leap::AfterTarget => {
                floor - lowest_floor <= MAX_DOG_LEAP
                    && thing.target.is_some_and(|target| self[target].z <= lowest_floor)
            }
        };
        let clears_ledge = if thing.is(ThingFlags::DROPS_OFF | ThingFlags::FLOATS) {
            true
        } else if compat.ledges_block && !(compat.conveyors_clear_ledges && extra.is_carried) {
            is_safe
        } else if compat.old_ledges {
            is_safe || leap != Leap::Never && !compat.old_ledges_hold_all
        } else if leaps {
            self.scratch.probe.has_leapt =
                !thing.is(ThingFlags::NO_GRAVITY) && thing.z - floor > MAX_STEP;
            true
        } else if compat.monsters_climb {
            thing.floor_z - floor <= MAX_STEP && extra.lowest_floor - lowest_floor <= MAX_STEP
        } else {
            is_safe
        };

        let rolls = self.is_mbf(id, ThingFlags::BOUNCES)
            && !thing.is(ThingFlags::MISSILE | ThingFlags::NO_GRAVITY)
            && !self.is_sentient(id);
        let (rise, Vec2 { x, y }) = (floor - thing.z, thing.momentum);
        let is_too_steep =
            rolls && rise > MAX_BOUNCER_STEP || extra.is_toppling && rise > x * x + y * y;
        clears_ledge && !is_too_steep
    }

    #[inline(always)]
    fn settle_at_probe(&mut self, id: ThingId, to: Vec2) {
        let Probe { floor, ceiling, lowest_floor, position, sector, .. } = self.scratch.probe;
        if self.compat.mbf_things {
            self.extra_mut(id).lowest_floor = lowest_floor;
        }
        let sector = if position == to { sector } else { self.geometry.sector_at(to) };
        let keeps_links = self.keeps_links(id, to);
        if !keeps_links {
            self.unlink(id);
        }
        let thing = &mut self[id];
        (thing.position, thing.floor_z, thing.ceiling_z) = (to, floor, ceiling);
        thing.sector = sector;
        if self.compat.touch_lists {
            self.enter_sectors(id);
        }
        if !keeps_links {
            self.enter_cell(id);
        }
    }

    /// Moves a thing whatever the walls, killing what stands there if it may. `hatches` says that the
    /// final boss has just made it.
    #[doc(alias = "P_TeleportMove")]
    pub(in crate::world) fn teleport_move(&mut self, id: ThingId, to: Vec2, hatches: bool) -> bool {
        let monsters_kill = match self.compat.telefrags_on_map30 {
            true => self.level.map == MapName::Numbered(30),
            false => hatches,
        };
        let may_kill = self[id].player.is_some() || monsters_kill;
        self.start_probe(id, to);
        let arrived = self.all_things_at_probe(|world, other| world.stomp(other, may_kill));

        if arrived {
            self.settle_at_probe(id, to);
        }
        arrived
    }

    /// Whether no wall or thing is in the way at `position`, whatever the heights. Items there are
    /// picked up and missiles do their damage.
    #[inline(never)]
    #[doc(alias = "P_CheckPosition")]
    pub(in crate::world) fn check_position(&mut self, id: ThingId, position: Vec2) -> bool {
        self.check_foreseen_position(id, position, None)
    }

    #[inline(always)]
    fn check_foreseen_position(
        &mut self,
        id: ThingId,
        position: Vec2,
        foreseen: Option<Contact>,
    ) -> bool {
        // The tile comes from memory while the things are searched.
        let tile = self.geometry.tile_at(position);
        let contact = match foreseen {
            Some(contact) => contact,
            None => self.foresee_contact(id, position),
        };
        let line_cache = self.start_probe_in(tile, id, position);
        match contact {
            _ if self[id].is(ThingFlags::NO_CLIP) => true,
            Contact::None => self.passes_lines_with(line_cache),
            Contact::Blocked => false,
            Contact::Eventful => self.passes_in_order(),
        }
    }

    /// Touching a thing can move the probe and yet let the check go on.
    #[inline(never)]
    fn passes_in_order(&mut self) -> bool {
        let passes = self.all_things_at_probe(Self::passes_thing);
        if self.compat.rechecks_lines {
            self.scratch.seen_lines.start_search();
        }
        passes && self.passes_lines()
    }

    pub(super) fn start_probe(&mut self, mover: ThingId, position: Vec2) {
        self.start_probe_in(self.geometry.tile_at(position), mover, position);
    }

    /// Gives the lines around `position`, if they are all that the probe can meet.
    #[inline(always)]
    fn start_probe_in(
        &mut self,
        tile: &'a Tile,
        mover: ThingId,
        position: Vec2,
    ) -> Option<&'a LineCache> {
        let (under, line_cache) = tile.locate(position, &self.geometry.map);
        let sector = self[under];
        let radius = self[mover].radius;
        let bounds = BoundingBox::around(position, radius);
        let probe = &mut self.scratch.probe;
        (probe.mover, probe.position, probe.sector, probe.bounds) =
            (mover, position, under, bounds);
        (probe.floor, probe.lowest_floor, probe.ceiling) =
            (sector.floor, sector.floor, sector.ceiling);
        (probe.ceiling_line, probe.floor_line, probe.blocking_line) = (None, None, None);
        probe.special_lines.clear();
        self.scratch.seen_lines.start_search();
        let is_usual = (Fixed::ZERO..=LineCache::REACH).contains(&radius) && self.has_map_grid;
        line_cache.filter(|_| is_usual)
    }
}
