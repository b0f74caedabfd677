//! Doors: ceilings that come down to the floor.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::{LineId, SectorId};

use super::planes::{DONE, Plane, PlaneMove, Progress, RUNNING, Running, Speed};
use super::triggers::Site;
use crate::state::{Crush, Direction, Door, DoorKind, DoorPhase, Machine};
use crate::tables::Sound;
use crate::world::World;
use crate::{TICS_PER_SECOND, ThingId};

#[doc(alias = "VDOORWAIT")]
pub(super) const OPEN_TICS: i32 = 150;
const HALF_A_MINUTE: i32 = 30 * TICS_PER_SECOND as i32;
/// How much of an open door still shows below the ceiling around it.
const LIP: Fixed = Fixed::from_int(4);

const FAST: Fixed = Fixed::from_int(8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) struct DoorPlan {
    pub kind: DoorKind,
    pub speed: Fixed,
    pub wait: i32,
}

impl DoorPlan {
    pub(super) fn usual(kind: DoorKind, speed: Speed) -> Self {
        let wait = if kind == DoorKind::CloseWaitOpen { HALF_A_MINUTE } else { OPEN_TICS };
        Self { kind, speed: if speed == Speed::Fast { FAST } else { Fixed::from_int(2) }, wait }
    }
}

impl Door {
    fn is_fast(&self) -> bool {
        self.speed >= FAST
    }

    fn opening_sound(&self) -> Sound {
        if self.is_fast() { Sound::Bdopn } else { Sound::Doropn }
    }

    fn closing_sound(&self) -> Sound {
        if self.is_fast() { Sound::Bdcls } else { Sound::Dorcls }
    }
}

impl World<'_> {
    fn new_door(&self, sector: SectorId, DoorPlan { kind, speed, wait }: DoorPlan) -> Door {
        let (phase, top) = match kind {
            DoorKind::CloseWaitOpen => (DoorPhase::Closing, self[sector].ceiling),
            DoorKind::Close => (DoorPhase::Closing, self.lowest_ceiling_beside(sector) - LIP),
            _ => (DoorPhase::Opening, self.lowest_ceiling_beside(sector) - LIP),
        };
        Door { kind, speed, phase, top, wait, countdown: 0, light_tag: 0 }
    }

    /// Only a door that is pushed changes lights.
    fn lit(&self, door: Door, tag: u16) -> Door {
        Door { light_tag: if self.compat.doors_switch_lights { tag } else { 0 }, ..door }
    }

    #[doc(alias("EV_DoDoor", "EV_DoGenDoor", "EV_DoGenLockedDoor"))]
    pub(super) fn start_doors(&mut self, site: Site, plan: DoorPlan) -> bool {
        let light_tag = if site.is_behind { site.tag } else { 0 };
        self.start_in_idle(site, Plane::Ceiling, |world, sector| {
            world.start_door(sector, world.lit(world.new_door(sector, plan), light_tag))
        })
    }

    fn start_door(&mut self, sector: SectorId, door: Door) {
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
        let door = self.new_door(sector, DoorPlan::usual(DoorKind::OpenWaitClose, Speed::Normal));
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
        let door = self.new_door(sector, DoorPlan::usual(DoorKind::OpenLater, Speed::Normal));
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
        if let Some(id) =
            self.mover_of(sector, Plane::Ceiling).filter(|_| kind == DoorKind::OpenWaitClose)
        {
            let by_player = self[user].player.is_some();
            if let Some(mover) = &mut self.level.movers[id.0 as usize]
                && (self.compat.overruns || matches!(mover.machine, Machine::Door(_)))
            {
                reverse(&mut mover.machine, by_player);
            }
            return false;
        }
        let door =
            self.lit(self.new_door(sector, DoorPlan::usual(kind, speed)), self.geometry[line].tag);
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

        let movement = PlaneMove {
            plane: Plane::Ceiling,
            direction,
            speed: door.speed,
            goal,
            crush: Crush::No,
        };
        let progress = self.move_plane(sector, movement);
        if door.light_tag != 0 {
            self.light_doorway(sector, door, direction, progress);
        }
        match (progress, direction, door.kind) {
            (Progress::Arrived, Direction::Up, Open | CloseWaitOpen) => return DONE,
            (Progress::Arrived, Direction::Up, OpenWaitClose) => {
                (door.phase, door.countdown) = (DoorPhase::Waiting, door.wait);
            }
            (Progress::Arrived, Direction::Down, OpenWaitClose | Close) => {
                if door.is_fast() && self.compat.fast_doors_sound_twice {
                    self.sector_sound(sector, Sound::Bdcls);
                }
                return DONE;
            }
            (Progress::Arrived, Direction::Down, CloseWaitOpen) => {
                (door.phase, door.countdown) = (DoorPhase::Waiting, door.wait);
            }
            (Progress::Blocked, _, kind) if kind != Close => {
                door.phase = DoorPhase::Opening;
                self.sector_sound(
                    sector,
                    if self.compat.fast_doors_sound_twice {
                        Sound::Doropn
                    } else {
                        door.opening_sound()
                    },
                );
            }
            // This includes a door reversed against its kind, which stays busy where it ends up.
            _ => {}
        }
        RUNNING
    }

    fn light_doorway(
        &mut self,
        sector: SectorId,
        door: &Door,
        direction: Direction,
        progress: Progress,
    ) {
        let (gap, full) =
            (self[sector].ceiling - self[sector].floor, door.top - self[sector].floor);
        let share = match direction {
            _ if full.is_zero() => return,
            _ if self.compat.doors_fade_lights => gap / full,
            _ if progress != Progress::Arrived => return,
            Direction::Up => Fixed::ONE,
            Direction::Down => Fixed::ZERO,
        };
        self.light_partly(door.light_tag, share);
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
