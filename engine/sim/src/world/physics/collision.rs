//! Whether a thing fits somewhere, and what it runs into on the way.

use std::slice::Iter;

use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_wad_tools::map::{LineFlags, LineId, SectorId};

use super::MAX_STEP;
use super::blockmap::all_by_columns;
use crate::geometry::MAX_RADIUS;
use crate::state::Opening;
use crate::tables::{ThingFlags, ThingKind};
use crate::world::World;
use crate::world::things::nobody;
use crate::{LineShape, ThingId};

/// The position last tried, and what was found there.
///
/// Vanilla quirk (`P_CheckPosition`): there is only one. If a collision wakes a monster, which
/// then tries a step, the first check goes on with the monster's probe.
#[derive(Debug)]
pub struct Probe {
    pub mover: ThingId,
    pub position: Vec2,
    /// The sector under `position`.
    pub sector: SectorId,
    pub bounds: BoundingBox,
    pub floor: Fixed,
    pub ceiling: Fixed,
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

impl World<'_> {
    /// Moves a thing if it fits, and triggers the lines that it crosses (`P_TryMove`).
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

    fn settle_at_probe(&mut self, id: ThingId, to: Vec2) {
        let Probe { floor, ceiling, position, sector, .. } = self.scratch.probe;
        let sector = if position == to { sector } else { self.geometry.sector_at(to) };
        self.unlink(id);
        let thing = &mut self[id];
        (thing.position, thing.floor_z, thing.ceiling_z) = (to, floor, ceiling);
        self.link_in(id, sector);
    }

    /// Moves a thing whatever the walls, killing what stands there if it may (`P_TeleportMove`).
    pub(in crate::world) fn teleport_move(&mut self, id: ThingId, to: Vec2) -> bool {
        self.start_probe(id, to);
        let arrived = self.all_things_at_probe(Self::stomp);
        if arrived {
            self.settle_at_probe(id, to);
        }
        arrived
    }

    fn stomp(&mut self, other: ThingId) -> bool {
        const TELEFRAG_DAMAGE: i32 = 10_000;
        let mover = self.scratch.probe.mover;
        if !self[other].is(ThingFlags::SHOOTABLE) {
            return true;
        }
        let on_boss_level = self.level.map == ticlock_wad_tools::MapName::Numbered(30);
        let may_kill = self[mover].player.is_some() || on_boss_level;
        if may_kill {
            self.damage(other, Some(mover), Some(mover), TELEFRAG_DAMAGE);
        }
        may_kill
    }

    /// Whether no wall or thing is in the way at `position`, whatever the heights. Items there are
    /// picked up and missiles do their damage (`P_CheckPosition`).
    pub(in crate::world) fn check_position(&mut self, id: ThingId, position: Vec2) -> bool {
        self.start_probe(id, position);
        self[id].is(ThingFlags::NO_CLIP)
            || self.all_things_at_probe(Self::passes_thing) && self.passes_lines()
    }

    fn start_probe(&mut self, mover: ThingId, position: Vec2) {
        self.scratch.probe.sector = self.geometry.sector_at(position);
        let sector = self[self.scratch.probe.sector];
        let bounds = BoundingBox::around(position, self[mover].radius);
        let probe = &mut self.scratch.probe;
        (probe.mover, probe.position, probe.bounds) = (mover, position, bounds);
        (probe.floor, probe.lowest_floor, probe.ceiling) =
            (sector.floor, sector.floor, sector.ceiling);
        probe.ceiling_line = None;
        probe.special_lines.clear();
        self.scratch.seen_lines.start_search();
    }

    /// Visits the things that the probe touches and that matter, while `visit` returns true.
    #[inline]
    fn all_things_at_probe(&mut self, visit: impl Fn(&mut Self, ThingId) -> bool) -> bool {
        let matters = ThingFlags::SOLID | ThingFlags::ITEM | ThingFlags::SHOOTABLE;
        let near = self.cells_under(self.scratch.probe.bounds.widened(MAX_RADIUS));
        all_by_columns(near, |cell| {
            self.all_things_in(cell, |world, id| {
                let (thing, probe) = (&world[id], &world.scratch.probe);
                let touches = thing.touches(probe.position, world[probe.mover].radius);
                !touches || !thing.is(matters) || id == probe.mover || visit(world, id)
            })
        })
    }

    /// `PIT_CheckThing`
    fn passes_thing(&mut self, other: ThingId) -> bool {
        let mover = self.scratch.probe.mover;
        if self[mover].is(ThingFlags::CHARGING) {
            self.hit(other, mover, Some(mover));
            self.end_charge(self.scratch.probe.mover);
            return false;
        }
        if self[mover].is(ThingFlags::MISSILE) {
            return self.missile_passes(mover, other);
        }
        let solid = self[other].is(ThingFlags::SOLID);
        if self[other].is(ThingFlags::ITEM) && self[mover].is(ThingFlags::PICKS_UP) {
            self.touch_item(other, mover);
        }
        !solid
    }

    fn missile_passes(&mut self, missile: ThingId, other: ThingId) -> bool {
        let (shot, obstacle) = (&self[missile], &self[other]);
        if shot.z > obstacle.top() || shot.top() < obstacle.z || shot.target == Some(other) {
            return true;
        }
        let at_own_kind = shot.target.is_some_and(|shooter| {
            species(self[shooter].kind) == species(obstacle.kind)
                && obstacle.kind != ThingKind::Player
        });
        if at_own_kind && !self.tables.rules.species_infight {
            return false;
        }
        if !obstacle.is(ThingFlags::SHOOTABLE) {
            return !obstacle.is(ThingFlags::SOLID);
        }
        self.hit(other, missile, shot.target);
        false
    }

    fn hit(&mut self, victim: ThingId, projectile: ThingId, attacker: Option<ThingId>) {
        let damage = self.random.die(8).wrapping_mul(self.info(projectile).damage);
        self.damage(victim, Some(projectile), attacker, damage);
    }

    #[inline]
    fn passes_lines(&mut self) -> bool {
        all_by_columns(self.cells_under(self.scratch.probe.bounds), |cell| {
            let mut lines = self.lines_in(cell).iter();
            while let Some(line) = self.next_line_at_probe(&mut lines) {
                if !self.passes_line(line) {
                    return false;
                }
            }
            true
        })
    }

    /// Skips the lines that this search has met, and those whose boxes miss the probe's.
    #[inline(always)]
    fn next_line_at_probe(&mut self, lines: &mut Iter<LineId>) -> Option<LineId> {
        let (bounds, seen) = (self.scratch.probe.bounds, &mut self.scratch.seen_lines);
        let boxes = &self.geometry.line_bounds[..];
        lines.copied().find(|&id| {
            let is_new = seen.first_visit(id);
            bounds.overlaps(&boxes[id.index()]) && is_new
        })
    }

    /// `PIT_CheckLine`
    fn passes_line(&mut self, id: LineId) -> bool {
        let (line, bounds) = (&self.geometry[id], &self.scratch.probe.bounds);
        if bounds.side_of(&line.ray).is_some() {
            return true;
        }
        let mover = &self[self.scratch.probe.mover];
        let barred = line.flags.contains(LineFlags::BLOCKS_ALL)
            || line.flags.contains(LineFlags::BLOCKS_MONSTERS) && mover.player.is_none();
        if line.back.is_none() || barred && !mover.is(ThingFlags::MISSILE) {
            return false;
        }

        let opening = self.opening(line);
        let probe = &mut self.scratch.probe;
        if opening.top < probe.ceiling {
            (probe.ceiling, probe.ceiling_line) = (opening.top, Some(id));
        }
        probe.floor = probe.floor.max(opening.bottom);
        probe.lowest_floor = probe.lowest_floor.min(opening.lower_floor);
        if self.level.line_special(id) != 0 {
            probe.special_lines.push(id);
            self.overrun_special_lines(id);
        }
        true
    }

    /// The gap that a line leaves between its floors and ceilings.
    ///
    /// Vanilla quirk (`P_LineOpening`): for a line with no back, only the height is set, and the
    /// rest is left from the line before.
    #[inline]
    pub(in crate::world) fn opening(&mut self, line: &LineShape) -> Opening {
        self.leftovers.opening = match line.back {
            None => Opening { height: Fixed::ZERO, ..self.leftovers.opening },
            Some(back) => {
                let (front, back) = (&self[line.front], &self[back]);
                let (top, bottom) = (front.ceiling.min(back.ceiling), front.floor.max(back.floor));
                Opening {
                    top,
                    bottom,
                    height: top - bottom,
                    lower_floor: front.floor.min(back.floor),
                }
            }
        };
        self.leftovers.opening
    }
}

/// Monsters of one species cannot hurt each other with missiles.
fn species(kind: ThingKind) -> ThingKind {
    if kind == ThingKind::HellKnight { ThingKind::Baron } else { kind }
}
