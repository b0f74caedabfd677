//! Two of Doom's fixed-size lists overflow in real play and overwrite the globals that follow them
//! in the DOS program. Recorded demos depend on the damage, so it is done here on purpose.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::{LineId, ThingOptions};

use super::trace::{Intercept, Obstacle};
use crate::world::World;

#[doc(alias = "MAXSPECIALCROSS")]
const SPECIAL_LINES_ROOM: usize = 8;

/// Where the DOS program kept line 0, and how big each line was.
const LINES_ADDRESS: i32 = 0x01c0_9c98;
const LINE_SIZE: i32 = 0x3e;

/// The first intercept that lands outside its list, and how big each one was.
const FIRST_STRAY_INTERCEPT: usize = 129;
const INTERCEPT_SIZE: usize = 12;
const PLAYER_STARTS: std::ops::Range<usize> = 176..216;

fn dos_address(index: usize) -> i32 {
    LINES_ADDRESS.wrapping_add(LINE_SIZE.wrapping_mul(index as i32))
}

impl World<'_> {
    #[inline]
    pub(super) fn special_lines_overflow(&self) -> bool {
        self.scratch.probe.special_lines.len() > SPECIAL_LINES_ROOM && self.compat.overruns
    }

    /// Vanilla quirk (`PIT_CheckLine`): the list of special lines touched has room for eight.
    #[inline]
    #[doc(alias("spechit", "SpechitOverrun"))]
    pub(super) fn overrun_special_lines(&mut self, line: LineId) {
        if !self.special_lines_overflow() {
            return;
        }
        let junk = Fixed::from_bits(dos_address(line.index()));
        let (probe, sector_change) = (&mut self.scratch.probe, &mut self.scratch.sector_change);
        match probe.special_lines.len() {
            9 => probe.bounds.top = junk,
            10 => probe.bounds.bottom = junk,
            11 => probe.bounds.left = junk,
            12 => probe.bounds.right = junk,
            13 => sector_change.hurts = true,
            // Junk is not equal to true, which is what the mover tests for.
            14 => sector_change.blocked = false,
            _ => {}
        }
    }

    /// Vanilla quirk (`PIT_AddLineIntercepts`): a trace has room for 128 things and lines.
    #[inline]
    #[doc(alias = "InterceptsOverrun")]
    pub(super) fn overrun_intercepts(&mut self, index: usize, intercept: Intercept) {
        let Some(stray) = index.checked_sub(FIRST_STRAY_INTERCEPT).filter(|_| self.compat.overruns)
        else {
            return;
        };
        // The real address depended on the machine, so any plausible one will do.
        let (is_line, address) = match intercept.obstacle {
            Obstacle::Line(line) => (1, dos_address(line.index())),
            Obstacle::Thing(thing) => (0, dos_address(thing.index())),
        };
        for (word, value) in
            [intercept.fraction.to_bits(), is_line, address].into_iter().enumerate()
        {
            self.overwrite(stray * INTERCEPT_SIZE + 4 * word, value);
        }
    }

    /// Stores a word `offset` bytes past the end of the intercepts.
    fn overwrite(&mut self, offset: usize, word: i32) {
        let (opening, grid) = (&mut self.stale_globals.opening, &mut self.level.grid);
        let number = Fixed::from_bits(word);
        match offset {
            12 => opening.lower_floor = number,
            16 => opening.bottom = number,
            20 => opening.top = number,
            24 => opening.height = number,
            160 => self.scratch.bullet_slope = number,
            // With the blockmap lost, nothing collides: "all ghosts".
            220 => grid.columns = word,
            228 => grid.origin.x = number,
            232 => grid.origin.y = number,
            240 => grid.rows = word,
            _ if PLAYER_STARTS.contains(&offset) => {
                let field = (offset - PLAYER_STARTS.start) / 2;
                self.overwrite_start_field(field, word as i16);
                self.overwrite_start_field(field + 1, (word >> 16) as i16);
            }
            _ => {}
        }
        self.has_map_grid = self.level.grid == self.geometry.grid;
    }

    fn overwrite_start_field(&mut self, field: usize, value: i16) {
        const FIELDS: usize = 5;
        let start = &mut self.stale_globals.starts[field / FIELDS];
        match field % FIELDS {
            0 => start.x = value,
            1 => start.y = value,
            2 => start.angle = value,
            3 => start.kind = value,
            _ => start.options = ThingOptions::from_bits_retain(value as u16),
        }
    }
}
