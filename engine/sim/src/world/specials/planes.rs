//! What doors, lifts, floors and ceilings share: moving a plane, and measuring the neighbours.

use std::ops::ControlFlow;

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::SectorId;

use crate::Sector;
use crate::state::{Crush, Direction, Machine, Mover, MoverId, Thinker};
use crate::tables::Sound;
use crate::world::World;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Plane {
    Floor,
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum Speed {
    Normal,
    Fast,
}

/// One tic's movement of a plane.
#[derive(Clone, Copy)]
pub(super) struct PlaneMove {
    pub plane: Plane,
    pub direction: Direction,
    pub speed: Fixed,
    pub goal: Fixed,
    pub crush: Crush,
}

#[derive(Clone, Copy, PartialEq, Eq)]
#[doc(alias = "result_e")]
pub(super) enum Progress {
    Moving,
    Blocked,
    Arrived,
}

/// Whether a machine is done.
pub(super) type Running = ControlFlow<()>;
pub(super) const RUNNING: Running = ControlFlow::Continue(());
pub(super) const DONE: Running = ControlFlow::Break(());

impl World<'_> {
    pub(super) fn start_machine(&mut self, sector: SectorId, machine: Machine) {
        let movers = &mut self.level.movers;
        let slot = movers.iter().position(Option::is_none).unwrap_or_else(|| {
            movers.push(None);
            movers.len() - 1
        });
        movers[slot] = Some(Mover { sector, machine });
        let id = MoverId(slot as u32);
        self[sector].mover = Some(id);
        self.level.thinkers.push(Thinker::Mover(id));
    }

    pub(super) fn machines(&mut self) -> impl Iterator<Item = &mut Machine> {
        self.level.movers.iter_mut().flatten().map(|mover| &mut mover.machine)
    }

    /// Moves a floor or ceiling, and takes the move back if something is in the way.
    #[doc(alias = "T_MovePlane")]
    pub(super) fn move_plane(&mut self, sector: SectorId, movement: PlaneMove) -> Progress {
        let PlaneMove { plane, direction, speed, goal, crush } = movement;
        let old = *self.height_of(sector, plane);
        let (new, arrives) = match direction {
            Direction::Up => (old + speed, old + speed > goal),
            Direction::Down => (old - speed, old - speed < goal),
        };
        *self.height_of(sector, plane) = if arrives { goal } else { new };
        let obstructed = self.refit_things(sector, crush);

        let progress = match (arrives, obstructed, plane, direction) {
            (true, ..) => Progress::Arrived,
            (_, false, ..) | (_, _, Plane::Ceiling, Direction::Up) => return Progress::Moving,
            (_, _, Plane::Floor, Direction::Down) => Progress::Blocked,
            _ if crush == Crush::Yes => return Progress::Blocked,
            _ => Progress::Blocked,
        };
        if obstructed {
            *self.height_of(sector, plane) = old;
            self.refit_things(sector, crush);
        }
        progress
    }

    fn height_of(&mut self, sector: SectorId, plane: Plane) -> &mut Fixed {
        match plane {
            Plane::Floor => &mut self[sector].floor,
            Plane::Ceiling => &mut self[sector].ceiling,
        }
    }

    /// The sound of stone on the move.
    pub(super) fn grind(&mut self, sector: SectorId) {
        if self.every(8) {
            self.sector_sound(sector, Sound::Stnmov);
        }
    }

    /// The sectors across each of a sector's two-sided lines, with repeats.
    pub(super) fn neighbours(&self, sector: SectorId) -> impl Iterator<Item = &Sector> {
        let lines = self.geometry[sector].lines.iter();
        lines.filter_map(move |&line| Some(&self[self.geometry[line].beyond(sector)?]))
    }

    /// The lowest floor of a sector and its neighbours.
    #[doc(alias = "P_FindLowestFloorSurrounding")]
    pub(super) fn lowest_floor_around(&self, sector: SectorId) -> Fixed {
        self.neighbours(sector).map(|other| other.floor).fold(self[sector].floor, Fixed::min)
    }

    /// Vanilla quirk (`P_FindHighestFloorSurrounding`): never less than -500.
    #[doc(alias = "P_FindHighestFloorSurrounding")]
    pub(super) fn highest_floor_beside(&self, sector: SectorId) -> Fixed {
        self.neighbours(sector).map(|other| other.floor).fold(Fixed::from_int(-500), Fixed::max)
    }

    #[doc(alias = "P_FindLowestCeilingSurrounding")]
    pub(super) fn lowest_ceiling_beside(&self, sector: SectorId) -> Fixed {
        self.neighbours(sector).map(|other| other.ceiling).fold(Fixed::MAX, Fixed::min)
    }

    /// Vanilla quirk (`P_FindHighestCeilingSurrounding`): never less than 0.
    #[doc(alias = "P_FindHighestCeilingSurrounding")]
    pub(super) fn highest_ceiling_beside(&self, sector: SectorId) -> Fixed {
        self.neighbours(sector).map(|other| other.ceiling).fold(Fixed::ZERO, Fixed::max)
    }

    /// The lowest neighbouring floor above a sector's own, or else its own.
    ///
    /// Vanilla quirk (`P_FindNextHighestFloor`): the list of candidates overflows, and the 22nd
    /// replaces the height that later ones must exceed.
    #[doc(alias = "P_FindNextHighestFloor")]
    pub(super) fn next_floor_up(&self, sector: SectorId) -> Fixed {
        const OVERWRITING_CANDIDATE: usize = 22;
        let (mut above, mut candidates) = (self[sector].floor, 0);
        let higher = self.neighbours(sector).map(|other| other.floor).filter(|&floor| {
            let is_higher = floor > above;
            candidates += usize::from(is_higher);
            if is_higher && candidates == OVERWRITING_CANDIDATE {
                above = floor;
            }
            is_higher
        });
        higher.min().unwrap_or(self[sector].floor)
    }
}
