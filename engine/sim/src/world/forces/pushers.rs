//! Wind, currents, and points that push or pull.

use ticlock_fixed::{Angle, BoundingBox, Fixed, Vec2};

use crate::ThingId;
use crate::geometry::{MAX_RADIUS, PushKind, Pusher};
use crate::state::PointPusher;
use crate::tables::{KindId, ThingFlags};
use crate::world::World;
use crate::world::physics::blockmap::all_by_columns;
use crate::world::specials::sector_types::HAS_PUSHERS;

/// Turns a unit of a pusher's line into the bits of a speed.
#[doc(alias = "PUSH_FACTOR")]
const FORCE_SHIFT: u32 = 9;

impl World<'_> {
    /// Pairs each point pusher's line with the newest source in its sector.
    #[doc(alias = "P_GetPushThing")]
    pub(super) fn find_point_pushers(&mut self) {
        let mut sources = vec![None; self.level.sectors.len()];
        for (id, thing) in self.level.things() {
            if matches!(thing.kind_id, KindId::PUSHER | KindId::PULLER) {
                sources[thing.sector.index()] = Some(id);
            }
        }
        let points = self.geometry.features.pushers.iter().filter(|it| it.kind == PushKind::Point);
        let pair = |&Pusher { sector, force: (x, y), .. }: &Pusher| {
            let strength = Vec2::new(Fixed::from_bits(x), Fixed::from_bits(y)).rough_length();
            Some(PointPusher {
                source: sources[sector.index()]?,
                sector,
                strength: strength.to_bits() as u16,
            })
        };
        self.level.extension.point_pushers = points.filter_map(pair).collect();
    }

    #[doc(alias = "T_Pusher")]
    pub(super) fn run_pushers(&mut self) {
        for pusher in &self.geometry.features.pushers {
            if pusher.kind != PushKind::Point && self.has_force(pusher.sector, HAS_PUSHERS) {
                self.for_things_touching(pusher.sector, |world, id| world.blow(pusher, id));
            }
        }
        for index in 0..self.level.extension.point_pushers.len() {
            let pusher = self.level.extension.point_pushers[index];
            if !self.has_force(pusher.sector, HAS_PUSHERS) {
                continue;
            }
            let reach = Fixed::from_int(2 * i32::from(pusher.strength)) + MAX_RADIUS;
            let area = BoundingBox::around(self[pusher.source].position, reach);
            all_by_columns(self.cells_under(area), |cell| {
                self.all_things_in(cell, |world, id| {
                    world.push_from_point(pusher, id);
                    true
                })
            });
        }
    }

    /// Wind is full in the air, half on the ground and nothing under water. A current is the other
    /// way round.
    fn blow(&mut self, &Pusher { kind, sector, force: (x, y) }: &Pusher, id: ThingId) {
        let thing = &self[id];
        let Some(seat) =
            thing.player.filter(|_| !thing.is(ThingFlags::NO_GRAVITY | ThingFlags::NO_CLIP))
        else {
            return;
        };
        let surface = self.geometry.water_of(sector).map(|water| self[water].floor);
        let (x, y) = match kind {
            PushKind::Wind if thing.z > surface.unwrap_or(thing.floor_z) => (x, y),
            PushKind::Wind if Some(self[seat].view_z) < surface => (0, 0),
            PushKind::Wind => (x >> 1, y >> 1),
            _ if thing.z > surface.unwrap_or(self[sector].floor) => (0, 0),
            _ => (x, y),
        };
        self.carry(
            id,
            Vec2::new(Fixed::from_bits(x << FORCE_SHIFT), Fixed::from_bits(y << FORCE_SHIFT)),
        );
    }

    #[doc(alias = "PIT_PushThing")]
    fn push_from_point(&mut self, PointPusher { source, strength, .. }: PointPusher, id: ThingId) {
        let thing = &self[id];
        let is_affected = match self.compat.pushers_move_monsters {
            true => self.is_sentient(id) || thing.is(ThingFlags::SHOOTABLE),
            false => thing.player.is_some() && !thing.is(ThingFlags::NO_GRAVITY),
        };
        let offset = thing.position - self[source].position;
        let mut speed =
            (i32::from(strength) - (offset.rough_length().floor() >> 1)) << (FORCE_SHIFT - 1);
        if !is_affected || thing.is(ThingFlags::NO_CLIP) || speed <= 0 {
            return;
        }
        if self.compat.pushers_move_monsters {
            let square = |length: Fixed| i64::from(length.floor()).pow(2);
            speed =
                ((i64::from(strength) << 23) / (square(offset.x) + square(offset.y) + 1)) as i32;
        }
        if speed > 0 && self.sees(id, source) {
            let inward = self[id].position.angle_to(self[source].position);
            let turn =
                if self[source].kind_id == KindId::PUSHER { Angle::DEG_180 } else { Angle::ZERO };
            self.carry(id, Vec2::polar(Fixed::from_bits(speed), inward + turn));
        }
    }
}
