//! Boom's elevators: a floor and a ceiling that move together.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::SectorId;

use super::planes::{DONE, Plane, PlaneMove, Progress, RUNNING, Running};
use super::triggers::Site;
use crate::Sector;
use crate::state::{Crush, Direction, Elevator, Machine};
use crate::tables::Sound;
use crate::world::World;

#[doc(alias = "ELEVATORSPEED")]
const SPEED: Fixed = Fixed::from_int(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum ElevatorMove {
    Up,
    Down,
    /// To the floor in front of the line.
    Call,
}

impl World<'_> {
    #[doc(alias = "EV_DoElevator")]
    pub(super) fn start_elevators(&mut self, site: Site, how: ElevatorMove) -> bool {
        let mut started = false;
        for &sector in site.sectors {
            if self[sector].is_busy() {
                continue;
            }
            let (Sector { floor, ceiling, .. }, caller) = (self[sector], self[site.model].floor);
            let next = |direction| (direction, self.next_height(sector, Plane::Floor, direction));
            let (direction, goal) = match how {
                ElevatorMove::Up => next(Direction::Up),
                ElevatorMove::Down => next(Direction::Down),
                ElevatorMove::Call if caller > floor => (Direction::Up, caller),
                ElevatorMove::Call => (Direction::Down, caller),
            };
            let elevator = Elevator { direction, floor: goal, ceiling: goal + ceiling - floor };
            self.start_machine(sector, Machine::Elevator(elevator));
            started = true;
        }
        started
    }

    /// The plane that could meet something goes first, and the other waits if it does.
    #[doc(alias = "T_MoveElevator")]
    pub(super) fn run_elevator(&mut self, sector: SectorId, elevator: &Elevator) -> Running {
        let Elevator { direction, floor, ceiling } = *elevator;
        let step = |plane| {
            let goal = if plane == Plane::Floor { floor } else { ceiling };
            PlaneMove { plane, direction, speed: SPEED, goal, crush: Crush::No }
        };
        let first = if direction == Direction::Up { Plane::Floor } else { Plane::Ceiling };
        let progress = self.move_plane(sector, step(first));
        if progress != Progress::Blocked {
            self.move_plane(sector, step(first.opposite()));
        }
        self.grind(sector);
        if progress != Progress::Arrived {
            return RUNNING;
        }
        self.sector_sound(sector, Sound::Pstop);
        DONE
    }
}
