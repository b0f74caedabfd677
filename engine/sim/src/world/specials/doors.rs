//! Doors: ceilings that come down to the floor.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::{LineId, SectorId};

use super::planes::{DONE, Plane, PlaneMove, Progress, RUNNING, Running, Speed};
use crate::state::{Crush, Direction, Door, DoorKind, DoorPhase, Machine};
use crate::tables::Sound;
use crate::world::World;
use crate::{TICS_PER_SECOND, ThingId};

#[doc(alias = "VDOORWAIT")]
const OPEN_TICS: i32 = 150;
const HALF_A_MINUTE: i32 = 30 * TICS_PER_SECOND as i32;
/// How much of an open door still shows below the ceiling around it.
const LIP: Fixed = Fixed::from_int(4);

impl Door {
    fn opening_sound(&self) -> Sound {
        if self.fast { Sound::Bdopn } else { Sound::Doropn }
    }

    fn closing_sound(&self) -> Sound {
        if self.fast { Sound::Bdcls } else { Sound::Dorcls }
    }
}

impl World<'_> {
    fn new_door(&self, sector: SectorId, kind: DoorKind, speed: Speed) -> Door {
        let (phase, top) = match kind {
            DoorKind::CloseWaitOpen => (DoorPhase::Closing, self[sector].ceiling),
            DoorKind::Close => (DoorPhase::Closing, self.lowest_ceiling_beside(sector) - LIP),
            _ => (DoorPhase::Opening, self.lowest_ceiling_beside(sector) - LIP),
        };
        Door { kind, fast: speed == Speed::Fast, phase, top, wait: OPEN_TICS, countdown: 0 }
    }

    #[doc(alias = "EV_DoDoor")]
    pub(super) fn start_door(&mut self, sector: SectorId, kind: DoorKind, speed: Speed) {
        let door = self.new_door(sector, kind, speed);
        if door.phase == DoorPhase::Closing {
            self.sector_sound(sector, door.closing_sound());
        } else if door.top != self[sector].ceiling {
            self.sector_sound(sector, door.opening_sound());
        }
        self.start_machine(sector, Machine::Door(door));
    }

    /// Vanilla quirk (`P_SpawnDoorCloseIn30`): its open height and wait are never set, so if it
    /// is blocked it snaps to height 0 and stays there.
    #[doc(alias = "P_SpawnDoorCloseIn30")]
    pub(super) fn close_door_later(&mut self, sector: SectorId) {
        let door = self.new_door(sector, DoorKind::OpenWaitClose, Speed::Normal);
        let door = Door {
            phase: DoorPhase::Waiting,
            countdown: HALF_A_MINUTE,
            top: Fixed::ZERO,
            wait: 0,
            ..door
        };
        self.start_machine(sector, Machine::Door(door));
    }

    #[doc(alias = "P_SpawnDoorRaiseIn5Mins")]
    pub(super) fn open_door_later(&mut self, sector: SectorId) {
        let door = self.new_door(sector, DoorKind::OpenLater, Speed::Normal);
        let door = Door { phase: DoorPhase::Waiting, countdown: 10 * HALF_A_MINUTE, ..door };
        self.start_machine(sector, Machine::Door(door));
    }

    /// Opens the door behind a line, or reverses it. Returns whether a new one started
    /// (`EV_VerticalDoor`).
    #[doc(alias = "EV_VerticalDoor")]
    pub(super) fn work_door_behind(
        &mut self,
        line: LineId,
        kind: DoorKind,
        speed: Speed,
        user: ThingId,
    ) -> bool {
        let Some(sector) = self.geometry[line].back else { return false };
        // Vanilla quirk: a door that stays open starts even in a busy sector, so two movers share it.
        if let Some(id) = self[sector].mover.filter(|_| kind == DoorKind::OpenWaitClose) {
            let by_player = self[user].player.is_some();
            if let Some(mover) = &mut self.level.movers[id.0 as usize] {
                reverse(&mut mover.machine, by_player);
            }
            return false;
        }
        let door = self.new_door(sector, kind, speed);
        self.sector_sound(sector, door.opening_sound());
        self.start_machine(sector, Machine::Door(door));
        true
    }

    #[doc(alias = "T_VerticalDoor")]
    pub(super) fn run_door(&mut self, sector: SectorId, door: &mut Door) -> Running {
        use DoorKind::*;
        let (direction, goal) = match door.phase {
            DoorPhase::Opening => (Direction::Up, door.top),
            DoorPhase::Closing => (Direction::Down, self[sector].floor),
            DoorPhase::Waiting => {
                self.wait_door(sector, door);
                return RUNNING;
            }
        };
        let speed = Fixed::from_int(if door.fast { 8 } else { 2 });
        let movement =
            PlaneMove { plane: Plane::Ceiling, direction, speed, goal, crush: Crush::No };
        match (self.move_plane(sector, movement), direction, door.kind) {
            (Progress::Arrived, Direction::Up, Open | CloseWaitOpen) => return DONE,
            (Progress::Arrived, Direction::Up, OpenWaitClose) => {
                (door.phase, door.countdown) = (DoorPhase::Waiting, door.wait);
            }
            (Progress::Arrived, Direction::Down, OpenWaitClose | Close) => {
                if door.fast {
                    self.sector_sound(sector, Sound::Bdcls);
                }
                return DONE;
            }
            (Progress::Arrived, Direction::Down, CloseWaitOpen) => {
                (door.phase, door.countdown) = (DoorPhase::Waiting, HALF_A_MINUTE);
            }
            (Progress::Blocked, _, kind) if kind != Close => {
                door.phase = DoorPhase::Opening;
                self.sector_sound(sector, Sound::Doropn);
            }
            // This includes a door reversed against its kind, which stays busy where it ends up.
            _ => {}
        }
        RUNNING
    }

    fn wait_door(&mut self, sector: SectorId, door: &mut Door) {
        door.countdown = door.countdown.wrapping_sub(1);
        if door.countdown != 0 {
            return;
        }
        if door.kind == DoorKind::OpenWaitClose {
            door.phase = DoorPhase::Closing;
            return self.sector_sound(sector, door.closing_sound());
        }
        if door.kind == DoorKind::OpenLater {
            door.kind = DoorKind::OpenWaitClose;
        }
        door.phase = DoorPhase::Opening;
        self.sector_sound(sector, door.opening_sound());
    }
}

/// Reopens a closing door, or lets a player close any other.
///
/// Vanilla quirk (`EV_VerticalDoor`): the mover is assumed to be a door. In any other, the field
/// that lies where a door's direction would is set to 1 or -1, as Chocolate Doom lays them out.
fn reverse(machine: &mut Machine, by_player: bool) {
    let flip = |field: i32| match field {
        -1 => 1,
        _ if by_player => -1,
        _ => field,
    };
    match machine {
        Machine::Door(door) if door.phase == DoorPhase::Closing => door.phase = DoorPhase::Opening,
        Machine::Door(door) if by_player => door.phase = DoorPhase::Closing,
        Machine::Lift(lift) if lift.stopped || lift.countdown == -1 => {
            lift.countdown = flip(lift.countdown)
        }
        Machine::Lift(lift) if by_player => lift.wait = -1,
        Machine::Ceiling(ceiling) => {
            ceiling.speed = Fixed::from_bits(flip(ceiling.speed.to_bits()))
        }
        _ => {}
    }
}
