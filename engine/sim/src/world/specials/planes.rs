//! What doors, lifts, floors and ceilings share: moving a plane, and measuring the neighbours.

use std::ops::ControlFlow;

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::{LineId, SectorId};

use crate::state::{Crush, Direction, Machine, Mover, MoverId, Thinker};
use crate::tables::Sound;
use crate::world::World;
use crate::{Sector, WallPart};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::world) enum Plane {
    Floor,
    Ceiling,
}

impl Plane {
    pub fn of(self, sector: &Sector) -> Fixed {
        match self {
            Self::Floor => sector.floor,
            Self::Ceiling => sector.ceiling,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Floor => Self::Ceiling,
            Self::Ceiling => Self::Floor,
        }
    }
}

/// The furthest from 0 that Boom lets a search or a texture send a plane.
pub(super) const HEIGHT_LIMIT: Fixed = Fixed::from_int(32_000);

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
        self.set_mover(sector, &machine, Some(id));
        self.level.thinkers.push(Thinker::Mover(id));
    }

    /// Marks the planes that `machine` moves as busy or free.
    pub(super) fn set_mover(&mut self, sector: SectorId, machine: &Machine, id: Option<MoverId>) {
        let (separate, sector) = (self.compat.separate_movers, &mut self[sector]);
        match machine {
            Machine::Door(_) | Machine::Ceiling(_) if separate => sector.ceiling_mover = id,
            Machine::Elevator(_) => (sector.mover, sector.ceiling_mover) = (id, id),
            _ => sector.mover = id,
        }
    }

    /// What keeps a plane busy. In Doom, that is whatever moves either.
    #[doc(alias = "P_SectorActive")]
    pub(super) fn mover_of(&self, sector: SectorId, plane: Plane) -> Option<MoverId> {
        match plane {
            Plane::Ceiling if self.compat.separate_movers => self[sector].ceiling_mover,
            _ => self[sector].mover,
        }
    }

    pub(in crate::world) fn machine(&self, id: Option<MoverId>) -> Option<&Machine> {
        Some(&self.level.movers[id?.0 as usize].as_ref()?.machine)
    }

    pub(super) fn machines(&mut self) -> impl Iterator<Item = &mut Machine> {
        self.level.movers.iter_mut().flatten().map(|mover| &mut mover.machine)
    }

    /// Moves a floor or ceiling, and takes the move back if something is in the way.
    #[doc(alias = "T_MovePlane")]
    pub(super) fn move_plane(&mut self, sector: SectorId, movement: PlaneMove) -> Progress {
        let PlaneMove { plane, direction, speed, goal, crush } = movement;
        let old = *self.height_of(sector, plane);
        let is_old = self.compat.old_planes;
        let goal = match (plane, direction) {
            (Plane::Floor, Direction::Up) if !is_old => goal.min(self[sector].ceiling),
            (Plane::Ceiling, Direction::Down) if !is_old => goal.max(self[sector].floor),
            _ => goal,
        };
        let (new, arrives) = match direction {
            Direction::Up => (old + speed, old + speed > goal),
            Direction::Down => (old - speed, old - speed < goal),
        };
        *self.height_of(sector, plane) = if arrives { goal } else { new };
        let obstructed = self.refit_things(sector, crush);

        let progress = match (arrives, obstructed, plane, direction) {
            (true, ..) => Progress::Arrived,
            (_, false, ..) | (_, _, Plane::Ceiling, Direction::Up) => return Progress::Moving,
            (_, _, Plane::Floor, Direction::Down) if !is_old => return Progress::Moving,
            (_, _, Plane::Floor, _) if !is_old || direction == Direction::Down => Progress::Blocked,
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

    /// The sector across a line. Boom goes by its sides and not its flag, and no sector is its own
    /// neighbour there.
    pub(super) fn across(&self, line: LineId, sector: SectorId) -> Option<SectorId> {
        let line = &self.geometry[line];
        if self.compat.old_neighbours {
            return line.beyond(sector);
        }
        if line.front == sector {
            line.back.filter(|&back| back != sector)
        } else {
            Some(line.front)
        }
    }

    /// The sectors across each of a sector's two-sided lines, with repeats.
    pub(super) fn neighbours(&self, sector: SectorId) -> impl Iterator<Item = &Sector> {
        let lines = self.geometry[sector].lines.iter();
        lines.filter_map(move |&line| Some(&self[self.across(line, sector)?]))
    }

    /// Where a search starts: at Doom's figure, or at Boom's.
    fn search_from(&self, old: Fixed, new: Fixed) -> Fixed {
        if self.compat.old_neighbours { old } else { new }
    }

    fn has_two_sides(&self, line: LineId) -> bool {
        let line = &self.geometry[line];
        if self.compat.old_neighbours { line.is_two_sided() } else { line.back.is_some() }
    }

    /// The nearest neighbouring plane beyond a sector's own, or else its own.
    #[doc(alias("P_FindNextLowestFloor", "P_FindNextLowestCeiling", "P_FindNextHighestCeiling"))]
    pub(super) fn next_height(
        &self,
        sector: SectorId,
        plane: Plane,
        direction: Direction,
    ) -> Fixed {
        let (own, heights) =
            (plane.of(&self[sector]), self.neighbours(sector).map(|it| plane.of(it)));
        match direction {
            Direction::Up => heights.filter(|&it| it > own).min(),
            Direction::Down => heights.filter(|&it| it < own).max(),
        }
        .unwrap_or(own)
    }

    /// The first sector on one of a sector's two-sided lines whose plane is at `height`.
    #[doc(alias("P_FindModelFloorSector", "P_FindModelCeilingSector"))]
    pub(super) fn model_at(
        &self,
        sector: SectorId,
        plane: Plane,
        height: Fixed,
    ) -> Option<SectorId> {
        let lines = self.geometry[sector].lines.iter().filter(|&&line| self.has_two_sides(line));
        let mut others = lines
            .map(|&line| &self.geometry[line])
            .filter_map(|line| if line.front == sector { line.back } else { Some(line.front) });
        others.find(|&other| plane.of(&self[other]) == height)
    }

    /// The height of the shortest upper or lower texture around a sector. A side with none has texture 0,
    /// which counts only if `counts_none`.
    #[doc(alias("P_FindShortestTextureAround", "P_FindShortestUpperAround"))]
    pub(super) fn shortest_texture(
        &self,
        sector: SectorId,
        part: WallPart,
        counts_none: bool,
    ) -> Fixed {
        let lines = self.geometry[sector].lines.iter().filter(|&&line| self.has_two_sides(line));
        let sides = lines
            .map(|&line| &self.geometry.map[line])
            .flat_map(|line| [Some(line.front), line.back]);
        let textures =
            sides.flatten().map(|side| self.geometry.texture(self.level, side, part).index());
        let heights = textures
            .filter(|&it| counts_none || it != 0)
            .filter_map(|it| self.content.textures().iter().nth(it));
        heights
            .map(|texture| Fixed::from_int(texture.height.into()))
            .fold(self.search_from(Fixed::MAX, HEIGHT_LIMIT), Fixed::min)
    }

    /// The lowest floor of a sector and its neighbours.
    #[doc(alias = "P_FindLowestFloorSurrounding")]
    pub(super) fn lowest_floor_around(&self, sector: SectorId) -> Fixed {
        self.neighbours(sector).map(|other| other.floor).fold(self[sector].floor, Fixed::min)
    }

    /// Vanilla quirk (`P_FindHighestFloorSurrounding`): never less than -500.
    #[doc(alias = "P_FindHighestFloorSurrounding")]
    pub(super) fn highest_floor_beside(&self, sector: SectorId) -> Fixed {
        self.neighbours(sector)
            .map(|other| other.floor)
            .fold(self.search_from(Fixed::from_int(-500), -HEIGHT_LIMIT), Fixed::max)
    }

    #[doc(alias = "P_FindLowestCeilingSurrounding")]
    pub(super) fn lowest_ceiling_beside(&self, sector: SectorId) -> Fixed {
        self.neighbours(sector)
            .map(|other| other.ceiling)
            .fold(self.search_from(Fixed::MAX, HEIGHT_LIMIT), Fixed::min)
    }

    /// Vanilla quirk (`P_FindHighestCeilingSurrounding`): never less than 0.
    #[doc(alias = "P_FindHighestCeilingSurrounding")]
    pub(super) fn highest_ceiling_beside(&self, sector: SectorId) -> Fixed {
        self.neighbours(sector)
            .map(|other| other.ceiling)
            .fold(self.search_from(Fixed::ZERO, -HEIGHT_LIMIT), Fixed::max)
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
            if is_higher && candidates == OVERWRITING_CANDIDATE && self.compat.overruns {
                above = floor;
            }
            is_higher
        });
        higher.min().unwrap_or(self[sector].floor)
    }
}

/// `height` moved by whole units, but not past Boom's limit.
pub(super) fn within_limit(height: Fixed, by: Fixed) -> Fixed {
    Fixed::from_int(
        (height.floor() + by.floor()).clamp(-HEIGHT_LIMIT.floor(), HEIGHT_LIMIT.floor()),
    )
}
