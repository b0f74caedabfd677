//! MBF21's missiles that find a victim and follow it.

use ticlock_fixed::Angle;

use crate::ThingId;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::world::combat::flight_tics;

impl World<'_> {
    /// Turns toward the tracer: all the way within `threshold`, and otherwise half way, up to
    /// `max_turn`.
    #[doc(alias("A_SeekTracer", "P_SeekerMissile", "P_FaceMobj"))]
    pub(super) fn seek(&mut self, id: ThingId, threshold: Angle, max_turn: Angle) {
        self[id].tracer = self[id].tracer.filter(|&it| self[it].is(ThingFlags::SHOOTABLE));
        let Some(victim) = self[id].tracer.map(|victim| self[victim]) else { return };
        let (offset, heading) = (victim.position - self[id].position, self[id].angle);
        let (wanted, apart) =
            (offset.angle(), offset.angle().to_bits().abs_diff(heading.to_bits()));
        // The short way round through 0 comes out one too small.
        let wraps = apart > Angle::DEG_180.to_bits();
        let mut turn = Angle::from_bits(if wraps { !apart } else { apart });
        if turn > threshold {
            turn = turn.part(2).min(max_turn);
        }
        self.steer(id, if (wanted > heading) != wraps { heading + turn } else { heading - turn });
        let tics = flight_tics(offset, self.info(id).missile_speed());
        self[id].momentum_z = (victim.z + victim.height / 2 - self[id].z) / tics;
    }

    /// Whether it sees `other` within a field of view; 0 is all round.
    #[doc(alias = "P_CheckFov")]
    pub(super) fn has_in_view(&mut self, id: ThingId, other: ThingId, field: Angle) -> bool {
        let (bearing, half) = (self[id].position.angle_to(self[other].position), field.part(2));
        (field == Angle::ZERO || bearing - (self[id].angle - half) <= half * 2)
            && self.sees(id, other)
    }

    /// The first victim in view, searching square rings of blockmap cells out to `rings`.
    #[doc(alias("A_FindTracer", "P_RoughTargetSearch"))]
    pub(super) fn find_prey(&mut self, id: ThingId, field: Angle, rings: i32) -> Option<ThingId> {
        let grid = self.level.grid;
        let (x, y) = grid.locate(self[id].position);
        let ring = |out: i32| {
            let (west, east) =
                ((x - out).min(grid.columns - 1).max(0), (x + out).min(grid.columns - 1));
            let (south, north) =
                ((y - out).min(grid.rows - 1).max(0), (y + out).min(grid.rows - 1));
            (west..=east)
                .map(move |column| (column, south))
                .chain((south..=north).map(move |row| (east, row)))
                .chain((west..=east).rev().map(move |column| (column, north)))
                .chain((south + 1..=north).rev().map(move |row| (west, row)))
                .filter(move |_| east >= 0 && north >= 0)
        };
        let rings = 1..=rings.min(grid.columns.max(grid.rows));
        let mut found = None;
        std::iter::once((x, y)).chain(rings.flat_map(ring)).all(|cell| {
            self.all_things_in(cell, |world, other| {
                found = (world.is_fair_game(id, other) && world.has_in_view(id, other, field))
                    .then_some(other);
                found.is_none()
            })
        });
        found
    }

    /// A missile spares its shooter's side, but for the shooter's target and deathmatch rivals.
    fn is_fair_game(&self, missile: ThingId, other: ThingId) -> bool {
        let is_enemy_of = |shooter: ThingId| {
            let are_rivals = self.settings.mode.is_deathmatch()
                && self[shooter].player.and(self[other].player).is_some();
            shooter != other
                && (self.are_opposed(shooter, other)
                    || self[shooter].target == Some(other)
                    || are_rivals)
        };
        self[other].is(ThingFlags::SHOOTABLE) && self[missile].target.is_none_or(is_enemy_of)
    }
}
