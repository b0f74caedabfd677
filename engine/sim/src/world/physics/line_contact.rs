//! What happens when a probe touches lines.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_wad_tools::map::{LineFlags, LineId};

use super::blockmap::all_by_columns;
use super::collision::Probe;
use crate::geometry::LineCache;
use crate::state::Opening;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::{LineShape, ThingId};

impl World<'_> {
    /// The same as [`World::passes_lines`], but quicker. The probe must still be the one that
    /// `line_cache` was found for, as it is unless a thing has stopped it.
    #[inline(always)]
    pub(super) fn passes_cached_lines(&mut self, line_cache: &LineCache) -> bool {
        let Probe { mover, position, bounds, .. } = self.scratch.probe;
        let passes = line_cache.all_near(&bounds, |line| {
            !self.scratch.seen_lines.first_visit(line)
                || !self.probe_overlaps(line)
                || self.passes_line(line) && !self.special_lines_overflow()
        });
        if passes || !self.special_lines_overflow() {
            return passes;
        }
        // An overflow moves the probe's box, and then the lines that the cache left out count too.
        self.restart_probe(mover, position);
        self.passes_lines()
    }

    #[cold]
    fn restart_probe(&mut self, mover: ThingId, position: Vec2) {
        self.start_probe(mover, position);
    }

    #[inline(never)]
    pub(super) fn passes_lines(&mut self) -> bool {
        all_by_columns(self.cells_under(self.scratch.probe.bounds), |cell| {
            self.all_lines_in(cell, |world, line| {
                !world.probe_overlaps(line) || world.passes_line(line)
            })
        })
    }

    #[inline(always)]
    fn probe_overlaps(&self, line: LineId) -> bool {
        self.scratch.probe.bounds.overlaps(&self.geometry[line].bounds)
    }

    #[inline(never)]
    #[doc(alias = "PIT_CheckLine")]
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
    #[doc(alias = "P_LineOpening")]
    pub(in crate::world) fn opening(&mut self, line: &LineShape) -> Opening {
        self.stale_globals.opening = match line.back {
            None => Opening { height: Fixed::ZERO, ..self.stale_globals.opening },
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
        self.stale_globals.opening
    }
}
