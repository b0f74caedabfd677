//! Floors that move once: alone, or as a pillar and its moat.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::graphics::FlatId;
use ticlock_wad_tools::map::SectorId;

use super::planes::{DONE, Plane, PlaneMove, Progress, RUNNING, Running, Speed, within_limit};
use super::triggers::Site;
use crate::WallPart;
use crate::state::{Change, Crush, Direction, Floor, Machine};
use crate::tables::Sound;
use crate::world::World;

const FAST: Fixed = Fixed::from_int(4);
const LEDGE: Fixed = Fixed::from_int(8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "floor_e")]
pub(in crate::world) enum FloorMove {
    LowerToHighest,
    LowerToLowest,
    LowerToNext,
    LowerFastNearHighest,
    /// To the lowest neighbour, taking its flat and special on arrival.
    LowerAndChange,
    RaiseToCeiling,
    RaiseAndCrush,
    RaiseToNext(Speed),
    /// By the height of the shortest lower texture around it.
    RaiseByTexture,
    RaiseBy(i32),
    /// By this many units, taking at once the flat and special in front of the line.
    RaiseAndChange(i32),
}

fn toward(direction: Direction, goal: Fixed) -> Floor {
    Floor { direction, speed: Fixed::ONE, goal, crush: Crush::No, change: None }
}

impl World<'_> {
    #[doc(alias = "EV_DoFloor")]
    pub(super) fn start_floor(&mut self, sector: SectorId, how: FloorMove, model: SectorId) {
        let (up, down) = (|goal| toward(Direction::Up, goal), |goal| toward(Direction::Down, goal));
        let height = self[sector].floor;
        let ceiling = self.lowest_ceiling_beside(sector).min(self[sector].ceiling);
        let floor = match how {
            FloorMove::LowerToHighest => down(self.highest_floor_beside(sector)),
            FloorMove::LowerToLowest => down(self.lowest_floor_around(sector)),
            FloorMove::LowerToNext => down(self.next_height(sector, Plane::Floor, Direction::Down)),
            FloorMove::LowerFastNearHighest => {
                let highest = self.highest_floor_beside(sector);
                Floor {
                    speed: FAST,
                    ..down(if highest == height { highest } else { highest + LEDGE })
                }
            }
            FloorMove::LowerAndChange => {
                let goal = self.lowest_floor_around(sector);
                let change = match self.compat.movers_are_initialised {
                    true => {
                        self.floor_like(self.model_at(sector, Plane::Floor, goal).unwrap_or(sector))
                    }
                    false => self.neighbour_at(sector, goal).map_or(
                        Change { flat: self[sector].floor_flat, special: Some(0) },
                        |model| self.floor_like(model),
                    ),
                };
                Floor { change: Some(change), ..down(goal) }
            }

            FloorMove::RaiseToCeiling => up(ceiling),
            FloorMove::RaiseAndCrush => Floor { crush: Crush::Yes, ..up(ceiling - LEDGE) },
            FloorMove::RaiseToNext(Speed::Normal) => up(self.next_floor_up(sector)),
            FloorMove::RaiseToNext(Speed::Fast) => {
                Floor { speed: FAST, ..up(self.next_floor_up(sector)) }
            }
            // Vanilla quirk (EV_DoFloor): a side with no lower texture counts as having texture 0.
            FloorMove::RaiseByTexture if self.compat.old_neighbours => {
                up(height + self.shortest_texture(sector, WallPart::Lower, true))
            }
            FloorMove::RaiseByTexture => {
                up(within_limit(height, self.shortest_texture(sector, WallPart::Lower, false)))
            }
            FloorMove::RaiseBy(units) => up(height + Fixed::from_int(units)),
            FloorMove::RaiseAndChange(units) => {
                self.take_change(sector, Plane::Floor, Some(self.floor_like(model)));
                up(height + Fixed::from_int(units))
            }
        };
        self.start_machine(sector, Machine::Floor(floor));
    }

    /// The first neighbour whose floor is at `height`.
    ///
    /// Vanilla quirk (`EV_DoFloor`): the loop's limit becomes the line count of the neighbour just
    /// tried. So it can give up early, or run on into the next sectors' lines.
    fn neighbour_at(&self, sector: SectorId, height: Fixed) -> Option<SectorId> {
        let later_sectors = (sector.index()..self.level.sectors.len()).map(SectorId::new);
        let lines = later_sectors.flat_map(|sector| &self.geometry[sector].lines);
        let mut limit = self.geometry[sector].lines.len();
        for (tried, &line) in lines.enumerate() {
            if tried >= limit {
                break;
            }
            if let Some(other) = self.geometry[line].beyond(sector) {
                if self[other].floor == height {
                    return Some(other);
                }
                limit = self.geometry[other].lines.len();
            }
        }
        None
    }

    #[doc(alias = "EV_DoDonut")]
    pub(super) fn start_donuts(&mut self, site: Site) -> bool {
        let mut started = false;
        let tried = self.start_in_idle(site, Plane::Floor, |world, pillar| {
            world.start_donut(pillar);
            started |= world[pillar].mover.is_some();
        });
        if self.compat.lines_wait_to_work { started } else { tried }
    }

    /// Lowers a pillar and raises the moat around it to the floor outside.
    fn start_donut(&mut self, pillar: SectorId) {
        let moat = self.geometry[pillar].lines.first().and_then(|&line| self.across(line, pillar));
        let Some(moat) = moat.filter(|&moat| self.compat.old_planes || self[moat].mover.is_none())
        else {
            return;
        };
        let backs = self.geometry[moat].lines.iter().map(|&line| self.geometry[line].back);
        let mut backs = backs.filter(|back| back.is_some() || self.compat.old_neighbours);
        let (goal, flat) = match backs.find(|&back| back != Some(pillar)) {
            Some(None) if !self.compat.overruns => return,

            None => return,
            Some(Some(outside)) => (self[outside].floor, self[outside].floor_flat),
            // Vanilla quirk: for a line with no back, these are read from DOS's address 0.
            Some(None) => {
                const JUNK_FLAT: usize = 0x16;
                (Fixed::ZERO, FlatId::new(JUNK_FLAT.min(self.content.flats().len() - 1)))
            }
        };
        let slowly = |direction| Floor { speed: Fixed::ONE / 2, ..toward(direction, goal) };
        self.start_machine(
            moat,
            Machine::Floor(Floor {
                change: Some(Change { flat, special: Some(0) }),
                ..slowly(Direction::Up)
            }),
        );
        self.start_machine(pillar, Machine::Floor(slowly(Direction::Down)));
    }

    #[doc(alias = "T_MoveFloor")]
    pub(super) fn run_floor(&mut self, sector: SectorId, floor: &Floor) -> Running {
        let Floor { direction, speed, goal, crush, change } = *floor;
        let progress = self
            .move_plane(sector, PlaneMove { plane: Plane::Floor, direction, speed, goal, crush });
        self.grind(sector);
        if progress != Progress::Arrived {
            return RUNNING;
        }
        self.take_change(sector, Plane::Floor, change);
        self.finish_step(sector);
        self.sector_sound(sector, Sound::Pstop);
        DONE
    }
}
