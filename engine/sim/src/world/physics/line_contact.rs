//! What happens when a probe touches lines.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::{LineFlags, LineId};

use super::blockmap::all_by_columns;
use super::collision::Probe;
use crate::LineShape;
use crate::geometry::{LineCache, line_flags};
use crate::state::Opening;
use crate::tables::ThingFlags;
use crate::world::World;

const BARS_MONSTERS: LineFlags = LineFlags::BLOCKS_MONSTERS.union(line_flags::BLOCKS_WALKERS);
const BARRIERS: LineFlags =
    BARS_MONSTERS.union(LineFlags::BLOCKS_ALL).union(line_flags::BLOCKS_PLAYERS);

impl World<'_> {
    /// The same as [`World::passes_lines`], but quicker. The probe must still be the one that
    /// `line_cache` was found for.
    #[inline(always)]
    pub(super) fn passes_lines_with(&mut self, line_cache: Option<&LineCache>) -> bool {
        let Some(line_cache) = line_cache else { return self.passes_lines() };
        let Probe { mover, position, bounds, .. } = self.scratch.probe;
        let passes = line_cache.all_near(
            &bounds,
            #[inline(always)]
            |line| {
                !self.scratch.seen_lines.first_visit(line)
                    || !self.probe_crosses(line)
                    || self.passes_line(line) && !self.special_lines_overflow()
            },
        );
        if passes || !self.special_lines_overflow() {
            return passes;
        }
        // An overflow moves the probe's box, and then the lines that the cache left out count too.
        self.start_probe(mover, position);
        self.passes_lines()
    }

    #[inline(never)]
    pub(super) fn passes_lines(&mut self) -> bool {
        all_by_columns(self.cells_under(self.scratch.probe.bounds), |cell| {
            self.all_lines_in(cell, |world, line| {
                !world.probe_crosses(line) || world.passes_line(line)
            })
        })
    }

    #[inline(always)]
    fn probe_crosses(&self, line: LineId) -> bool {
        self.geometry[line].passes_through(&self.scratch.probe.bounds)
    }

    #[inline(always)]
    #[doc(alias = "PIT_CheckLine")]
    fn passes_line(&mut self, id: LineId) -> bool {
        let line = &self.geometry[id];
        if line.back.is_none() || line.flags.intersects(BARRIERS) && self.is_barred_by(line) {
            return self.escapes(id);
        }

        let opening = self.opening(line);
        let probe = &mut self.scratch.probe;
        if opening.top < probe.ceiling {
            (probe.ceiling, probe.ceiling_line, probe.blocking_line) =
                (opening.top, Some(id), Some(id));
        }
        if opening.bottom > probe.floor {
            (probe.floor, probe.floor_line, probe.blocking_line) =
                (opening.bottom, Some(id), Some(id));
        }
        probe.lowest_floor = probe.lowest_floor.min(opening.lower_floor);
        if self.level.line_special(id) != 0 {
            probe.special_lines.push(id);
            self.overrun_special_lines(id);
        }
        true
    }

    fn is_barred_by(&self, line: &LineShape) -> bool {
        let (id, mover) = (self.scratch.probe.mover, &self[self.scratch.probe.mover]);
        let own_barrier = match mover.player {
            _ if mover.is(ThingFlags::MISSILE) || self.is_mbf(id, ThingFlags::BOUNCES) => {
                return false;
            }
            Some(_) => line_flags::BLOCKS_PLAYERS,
            None if self.is_friend(id) => LineFlags::empty(),
            None if mover.is(ThingFlags::FLOATS) => LineFlags::BLOCKS_MONSTERS,
            None => BARS_MONSTERS,
        };
        line.flags.intersects(LineFlags::BLOCKS_ALL | own_barrier)
    }

    /// Whether a mover that a line bars may move all the same: a player who is stuck in it may, but only
    /// toward the front of a wall.
    #[inline(never)]
    fn escapes(&mut self, id: LineId) -> bool {
        let (line, Probe { mover, position, .. }) = (&self.geometry[id], &self.scratch.probe);
        let (step, wall) = (*position - self[*mover].position, line.ray.delta);
        let escapes = self.may_get_unstuck(*mover)
            && self.mover_touches(id)
            && (line.back.is_some() || step.x * wall.y > step.y * wall.x);
        if line.back.is_none() {
            self.scratch.probe.blocking_line = Some(id);
        }
        escapes
    }

    /// Whether the mover touches a line where it is now.
    #[doc(alias = "untouched")]
    pub(super) fn mover_touches(&self, line: LineId) -> bool {
        self.geometry[line].passes_through(&self[self.scratch.probe.mover].bounds())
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
            Some(back) => Opening::between(&self[line.front], &self[back]),
        };
        self.stale_globals.opening
    }
}
