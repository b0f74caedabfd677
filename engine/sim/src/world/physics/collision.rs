//! Whether a thing fits somewhere, and moving it there.

use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_wad_tools::map::{LineId, SectorId};

use super::MAX_STEP;
use crate::geometry::LineCache;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::world::things::nobody;
use crate::{Thing, ThingId};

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
    pub special_lines: Vec<LineId>,
    /// Whether the gap is tall enough, so that a flier could pass at another height.
    pub has_headroom: bool,
}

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
            special_lines: Vec::new(),
            has_headroom: false,
        }
    }
}

impl<'a> World<'a> {
    /// Moves a thing if it fits, and triggers the lines that it crosses.
    #[inline]
    #[doc(alias = "P_TryMove")]
    pub(in crate::world) fn try_move(&mut self, id: ThingId, to: Vec2) -> bool {
        self.scratch.probe.has_headroom = false;
        if !self.check_position(id, to) || !self.can_step_into_probe(id) {
            return false;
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

    fn can_step_into_probe(&mut self, id: ThingId) -> bool {
        let (thing, probe) = (&self.level.things[id.index()], &mut self.scratch.probe);
        if thing.is(ThingFlags::NO_CLIP) {
            return true;
        }
        if probe.ceiling - probe.floor < thing.height {
            return false;
        }
        probe.has_headroom = true;
        let level_enough = thing.is(ThingFlags::TELEPORTING)
            || probe.ceiling - thing.z >= thing.height && probe.floor - thing.z <= MAX_STEP;
        let safe = thing.is(ThingFlags::DROPS_OFF | ThingFlags::FLOATS)
            || probe.floor - probe.lowest_floor <= MAX_STEP;
        level_enough && safe
    }

    #[inline(always)]
    fn settle_at_probe(&mut self, id: ThingId, to: Vec2) {
        let Probe { floor, ceiling, position, sector, .. } = self.scratch.probe;
        let sector = if position == to { sector } else { self.geometry.sector_at(to) };
        self.unlink(id);
        let thing = &mut self[id];
        (thing.position, thing.floor_z, thing.ceiling_z) = (to, floor, ceiling);
        self.link_in(id, sector);
    }

    /// Moves a thing whatever the walls, killing what stands there if it may.
    #[doc(alias = "P_TeleportMove")]
    pub(in crate::world) fn teleport_move(&mut self, id: ThingId, to: Vec2) -> bool {
        self.start_probe(id, to);
        let arrived = self.all_things_at_probe(Self::stomp);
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
        let line_cache = self.start_probe(id, position);
        let Thing { radius, flags, .. } = self[id];
        if flags.intersects(ThingFlags::NO_CLIP) {
            return true;
        }
        let is_usual = (Fixed::ZERO..=LineCache::REACH).contains(&radius)
            && self.level.grid == self.geometry.grid;
        match line_cache.filter(|_| is_usual) {
            Some(line_cache) => {
                self.passes_things(id, position) && self.passes_cached_lines(line_cache)
            }
            None => self.all_things_at_probe(Self::passes_thing) && self.passes_lines(),
        }
    }

    #[inline(always)]
    pub(super) fn start_probe(&mut self, mover: ThingId, position: Vec2) -> Option<&'a LineCache> {
        let (under, line_cache) = self.geometry.locate(position);
        let sector = self[under];
        let bounds = BoundingBox::around(position, self[mover].radius);
        let probe = &mut self.scratch.probe;
        (probe.mover, probe.position, probe.sector, probe.bounds) =
            (mover, position, under, bounds);
        (probe.floor, probe.lowest_floor, probe.ceiling) =
            (sector.floor, sector.floor, sector.ceiling);
        probe.ceiling_line = None;
        probe.special_lines.clear();
        self.scratch.seen_lines.start_search();
        line_cache
    }
}
