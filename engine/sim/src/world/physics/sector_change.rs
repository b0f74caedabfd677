//! What a moving floor or ceiling does to the things near it.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_wad_tools::map::SectorId;

use super::blockmap::all_by_columns;
use super::thing_contact::ACTS_ON_TOUCH;
use crate::state::Crush;
use crate::tables::{FrameId, ThingFlags, ThingKind};
use crate::world::World;
use crate::world::things::Height;
use crate::{EventKind, RandomClass, Thing, ThingId};

const CRUSH_DAMAGE: i32 = 10;
const TICS_BETWEEN_CRUSHES: u32 = 4;

/// The change of height that is being checked. An overrun can overwrite it.
#[derive(Debug, Default)]
pub struct SectorChange {
    #[doc(alias = "crushchange")]
    pub hurts: bool,
    #[doc(alias = "nofit")]
    pub blocked: bool,
}

/// Where a thing was last refitted. Most things near a moving sector stand still, and on no line.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    position: Vec2,
    radius: Fixed,
    sole_sector: Option<SectorId>,
}

impl World<'_> {
    /// Refits the things around a sector that has moved. Returns whether something alive has no
    /// room.
    #[doc(alias("P_ChangeSector", "PIT_ChangeSector"))]
    pub(in crate::world) fn refit_things(&mut self, sector: SectorId, crush: Crush) -> bool {
        self.scratch.sector_change = SectorChange { hurts: crush != Crush::No, blocked: false };
        if !self.compat.old_planes {
            self.for_changing_things(sector, |world, id| {
                if !world[id].is(ThingFlags::UNTOUCHABLE) && !world.refit(id) {
                    world.squash(id);
                }
            });
            return self.scratch.sector_change.blocked;
        }
        let [first, last] = self.geometry[sector].cells;
        for column in first.0..last.0 + 1 {
            let mut row = first.1;
            while let Some(used) = self.level.first_used_row(column, row..last.1 + 1) {
                self.all_things_in((column, used), |world, id| {
                    if !world.refit(id) {
                        world.squash(id);
                    }
                    true
                });
                row = used + 1;
            }
        }
        self.scratch.sector_change.blocked
    }

    /// Keeps a thing between its floor and ceiling, and says if it fits.
    #[doc(alias = "P_ThingHeightClip")]
    fn refit(&mut self, id: ThingId) -> bool {
        let standing = self[id].z == self[id].floor_z;
        let (floor, ceiling) = match self.sole_sector(id) {
            Some(sector) => (self[sector].floor, self[sector].ceiling),
            None => {
                self.check_position(id, self[id].position);
                (self.scratch.probe.floor, self.scratch.probe.ceiling)
            }
        };
        if self.compat.mbf_things {
            self.extra_mut(id).lowest_floor = self.scratch.probe.lowest_floor;
            if standing {
                self.upset_balance(id);
            }
        }
        let Thing { z, floor_z, ceiling_z, height, .. } = self[id];
        let fitted = match standing {
            true => floor,
            false if z + height > ceiling => ceiling - height,
            false => z,
        };
        // Most things here are only near the sector, and need not be disturbed.
        if (fitted, floor, ceiling) != (z, floor_z, ceiling_z) {
            let thing = &mut self[id];
            (thing.z, thing.floor_z, thing.ceiling_z) = (fitted, floor, ceiling);
        }
        ceiling - floor >= height
    }

    /// The sector that a thing is wholly in, if a check of its position would find no more than that.
    #[inline(always)]
    fn sole_sector(&mut self, id: ThingId) -> Option<SectorId> {
        let Thing { flags, position, radius, .. } = self[id];
        if flags.intersects(ACTS_ON_TOUCH) || self.compat.mbf_things || !self.has_map_grid {
            return None;
        }
        let known = self.scratch.footprints.get(id.index()).copied().flatten();
        let known = known.filter(|it| (it.position, it.radius) == (position, radius));
        known.unwrap_or_else(|| self.take_footprint(id)).sole_sector
    }

    #[inline(never)]
    fn take_footprint(&mut self, id: ThingId) -> Footprint {
        let (Thing { position, radius, .. }, bounds) = (self[id], self[id].bounds());
        let is_clear = all_by_columns(self.cells_under(bounds), |cell| {
            !self.lines_in(cell).iter().any(|&line| self.geometry[line].passes_through(&bounds))
        });
        let sole_sector = is_clear.then(|| self.geometry.sector_at(position));
        self.scratch.footprints.resize(self.level.things.len(), None);
        *self.scratch.footprints[id.index()].insert(Footprint { position, radius, sole_sector })
    }

    fn squash(&mut self, id: ThingId) {
        if self[id].health <= 0 {
            self.set_frame(id, FrameId::Gibs);
            let gibs = &mut self[id];
            gibs.flags -= ThingFlags::SOLID;
            (gibs.height, gibs.radius) = (Fixed::ZERO, Fixed::ZERO);
        } else if self[id].is(ThingFlags::DROPPED) {
            self.remove(id);
        } else if self.is_touchy(id) {
            self.destroy(id);
        } else if self[id].is(ThingFlags::SHOOTABLE) {
            self.scratch.sector_change.blocked = true;
            if self.scratch.sector_change.hurts && self.every(TICS_BETWEEN_CRUSHES) {
                self.emit(EventKind::Crushing(id));
                self.damage(id, None, None, CRUSH_DAMAGE);
                self.spray_blood(id);
            }
        }
    }

    fn spray_blood(&mut self, id: ThingId) {
        let Thing { position, z, height, .. } = self[id];
        let blood = self.spawn(ThingKind::Blood, position, Height::At(z + height / 2));
        let [x, y] = [(); 2].map(|()| self.random.offset(RandomClass::Crush, 12));
        self[blood].momentum = Vec2::new(x, y);
    }
}
