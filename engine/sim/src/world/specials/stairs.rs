//! Flights of stairs: floors that each move a step further than the one before.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::SectorId;

use super::planes::Speed;
use super::triggers::Site;
use crate::state::{Crush, Direction, Floor, LockedStep, Machine};
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) struct StairPlan {
    pub direction: Direction,
    pub speed: Fixed,
    pub rise: Fixed,
    pub ignores_flats: bool,
}

/// Doom's stairs, or Boom's generalised ones, which are locked until they are all built.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flight {
    Plain(Crush),
    Locking,
}

impl World<'_> {
    #[doc(alias = "EV_BuildStairs")]
    pub(super) fn build_stairs(&mut self, site: Site, speed: Speed) -> bool {
        let (speed, rise, crush) = match speed {
            Speed::Normal => (Fixed::ONE / 4, Fixed::from_int(8), Crush::No),
            Speed::Fast => (Fixed::from_int(4), Fixed::from_int(16), Crush::Yes),
        };
        let plan = StairPlan { direction: Direction::Up, speed, rise, ignores_flats: false };
        let crush = if self.compat.movers_are_initialised { crush } else { Crush::HurtsAndStops };
        let (mut next, mut started) = (0, false);
        while let Some(&first_step) = site.sectors.get(next) {
            next += 1;
            if self[first_step].mover.is_some() {
                continue;
            }
            let last_step = self.build_flight(first_step, plan, Flight::Plain(crush));
            started = true;
            // Vanilla quirk: the search for tagged sectors goes on from the flight's last step.
            if self.compat.stairs_lose_their_place && !site.sectors.contains(&last_step) {
                break;
            } else if self.compat.old_stairs {
                next = site.sectors.partition_point(|&sector| sector <= last_step);
            }
        }
        started
    }

    #[doc(alias = "EV_DoGenStairs")]
    pub(super) fn build_custom_stairs(&mut self, site: Site, plan: StairPlan) -> bool {
        let mut started = false;
        for &first_step in site.sectors {
            if self.is_free_step(first_step, Flight::Locking) {
                self.build_flight(first_step, plan, Flight::Locking);
                started = true;
            }
        }
        started
    }

    fn is_free_step(&self, sector: SectorId, flight: Flight) -> bool {
        let is_locked = || self.level.extension.locked_steps.iter().any(|it| it.sector == sector);
        self[sector].mover.is_none() && (flight != Flight::Locking || !is_locked())
    }

    /// Moves `first_step` and each sector with the same flat behind its lines. Returns the last.
    fn build_flight(&mut self, first_step: SectorId, plan: StairPlan, flight: Flight) -> SectorId {
        let StairPlan { direction, speed, rise, ignores_flats } = plan;
        let rise = if direction == Direction::Up { rise } else { -rise };
        let (is_plain, crush) = match flight {
            Flight::Plain(crush) => (true, crush),
            Flight::Locking => (false, Crush::No),
        };
        let (mut step, mut goal) = (first_step, self[first_step].floor + rise);
        loop {
            self.start_machine(
                step,
                Machine::Floor(Floor { direction, speed, goal, crush, change: None }),
            );
            if !is_plain {
                self.level.extension.locked_steps.push(LockedStep {
                    sector: step,
                    first_step,
                    is_moving: true,
                });
            }
            let lines = self.geometry[step].lines.iter().map(|&line| &self.geometry[line]);
            let behind = lines
                .filter(|line| line.front == step && (line.is_two_sided() || !is_plain))
                .filter_map(|line| line.back);
            let mut alike = behind
                .filter(|&other| ignores_flats || self[other].floor_flat == self[step].floor_flat);
            let next = alike.find(|&other| {
                let is_free = self.is_free_step(other, flight);
                // Vanilla quirk: a busy sector is passed over, but still adds its step's height.
                if is_free || is_plain && self.compat.stairs_count_busy_steps {
                    goal += rise;
                }
                is_free
            });
            match next {
                Some(next) => step = next,
                None => return step,
            }
        }
    }

    /// Notes that a floor has arrived, and unlocks its flight if it was the last.
    pub(super) fn finish_step(&mut self, sector: SectorId) {
        let steps = &mut self.level.extension.locked_steps;
        let Some(step) = steps.iter_mut().find(|it| it.sector == sector) else { return };
        step.is_moving = false;
        let flight = step.first_step;
        if !steps.iter().any(|it| it.first_step == flight && it.is_moving) {
            steps.retain(|it| it.first_step != flight);
        }
    }
}
