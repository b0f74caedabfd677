//! Giving each door, lift, floor and ceiling its turn.

use super::planes::{DONE, Running};
use crate::state::{Machine, Mover, MoverId};
use crate::world::World;

impl World<'_> {
    pub(in crate::world) fn mover_think(&mut self, id: MoverId) -> Running {
        let slot = id.0 as usize;
        let Some(Mover { sector, mut machine }) = self.level.movers[slot] else { return DONE };
        let running = match &mut machine {
            Machine::Door(door) => self.run_door(sector, door),
            Machine::Lift(lift) => self.run_lift(sector, lift),
            Machine::Floor(floor) => self.run_floor(sector, floor),
            Machine::Ceiling(ceiling) => self.run_ceiling(sector, ceiling),
            Machine::Elevator(elevator) => self.run_elevator(sector, elevator),
        };
        self.level.movers[slot] = running.is_continue().then_some(Mover { sector, machine });
        if running.is_break() {
            self.set_mover(sector, &machine, None);
        }
        running
    }
}
