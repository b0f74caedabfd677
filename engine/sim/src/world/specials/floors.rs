//! Floors that move once: alone, as a flight of stairs, or as a pillar and its moat.

use ticlock_fixed::Fixed;
use ticlock_wad_tools::graphics::FlatId;
use ticlock_wad_tools::map::SectorId;

use super::planes::{DONE, Plane, PlaneMove, Progress, RUNNING, Running, Speed};
use crate::WallPart;
use crate::state::{Crush, Direction, Floor, Machine};
use crate::tables::Sound;
use crate::world::World;

const FAST: Fixed = Fixed::from_int(4);
const LEDGE: Fixed = Fixed::from_int(8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "floor_e")]
pub(in crate::world) enum FloorMove {
    LowerToHighest,
    LowerToLowest,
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
    pub(super) fn start_floor(
        &mut self,
        sector: SectorId,
        how: FloorMove,
        model: Option<SectorId>,
    ) {
        let (up, down) = (|goal| toward(Direction::Up, goal), |goal| toward(Direction::Down, goal));
        let height = self[sector].floor;
        let ceiling = self.lowest_ceiling_beside(sector).min(self[sector].ceiling);
        let floor = match how {
            FloorMove::LowerToHighest => down(self.highest_floor_beside(sector)),
            FloorMove::LowerToLowest => down(self.lowest_floor_around(sector)),
            FloorMove::LowerFastNearHighest => {
                let highest = self.highest_floor_beside(sector);
                Floor {
                    speed: FAST,
                    ..down(if highest == height { highest } else { highest + LEDGE })
                }
            }
            FloorMove::LowerAndChange => {
                let goal = self.lowest_floor_around(sector);
                let model = self
                    .neighbour_at(sector, goal)
                    .map(|id| (self[id].floor_flat, self[id].special));
                Floor { change: model.or(Some((self[sector].floor_flat, 0))), ..down(goal) }
            }
            FloorMove::RaiseToCeiling => up(ceiling),
            FloorMove::RaiseAndCrush => Floor { crush: Crush::Yes, ..up(ceiling - LEDGE) },
            FloorMove::RaiseToNext(Speed::Normal) => up(self.next_floor_up(sector)),
            FloorMove::RaiseToNext(Speed::Fast) => {
                Floor { speed: FAST, ..up(self.next_floor_up(sector)) }
            }
            FloorMove::RaiseByTexture => up(height + self.shortest_lower_texture(sector)),
            FloorMove::RaiseBy(units) => up(height + Fixed::from_int(units)),
            FloorMove::RaiseAndChange(units) => {
                let model = self[model.unwrap_or(sector)];
                (self[sector].floor_flat, self[sector].special) = (model.floor_flat, model.special);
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

    /// Vanilla quirk (`EV_DoFloor`): a side with no lower texture counts as having texture 0.
    fn shortest_lower_texture(&self, sector: SectorId) -> Fixed {
        let lines =
            self.geometry[sector].lines.iter().filter(|&&line| self.geometry[line].is_two_sided());
        let sides = lines
            .map(|&line| &self.geometry.map[line])
            .flat_map(|line| [Some(line.front), line.back]);
        let textures =
            sides.flatten().map(|side| self.geometry.texture(self.level, side, WallPart::Lower));
        let heights =
            textures.filter_map(|texture| self.content.textures().iter().nth(texture.index()));
        heights.map(|texture| Fixed::from_int(texture.height.into())).fold(Fixed::MAX, Fixed::min)
    }

    #[doc(alias = "EV_BuildStairs")]
    pub(super) fn build_stairs(&mut self, tag: u16, speed: Speed) -> bool {
        let tagged = self.geometry.tagged(tag);
        let (mut next, mut started) = (0, false);
        while let Some(&first_step) = tagged.get(next) {
            next += 1;
            if !self[first_step].is_busy() {
                // Vanilla quirk: the search for tagged sectors goes on from the flight's last step.
                let last_step = self.build_flight(first_step, speed);
                next = tagged.partition_point(|&sector| sector <= last_step);
                started = true;
            }
        }
        started
    }

    /// Raises `step` and each sector with the same flat behind its lines. Returns the last.
    fn build_flight(&mut self, mut step: SectorId, speed: Speed) -> SectorId {
        let (speed, rise) = match speed {
            Speed::Normal => (Fixed::ONE / 4, Fixed::from_int(8)),
            Speed::Fast => (FAST, Fixed::from_int(16)),
        };
        let mut goal = self[step].floor + rise;
        loop {
            let floor = Floor { speed, crush: Crush::HurtsAndStops, ..toward(Direction::Up, goal) };
            self.start_machine(step, Machine::Floor(floor));
            let lines = self.geometry[step].lines.iter().map(|&line| &self.geometry[line]);
            let behind =
                lines.filter(|line| line.front == step).filter_map(|line| line.beyond(step));
            let mut alike = behind.filter(|&other| self[other].floor_flat == self[step].floor_flat);
            // Vanilla quirk: a busy sector is passed over, but still adds its step's height.
            let next = alike.find(|&other| {
                goal += rise;
                !self[other].is_busy()
            });
            match next {
                Some(next) => step = next,
                None => return step,
            }
        }
    }

    /// Lowers a pillar and raises the moat around it to the floor outside.
    #[doc(alias = "EV_DoDonut")]
    pub(super) fn start_donut(&mut self, pillar: SectorId) {
        let first_line = self.geometry[pillar].lines.first();
        let Some(moat) = first_line.and_then(|&line| self.geometry[line].beyond(pillar)) else {
            return;
        };
        let mut backs = self.geometry[moat].lines.iter().map(|&line| self.geometry[line].back);
        let (goal, flat) = match backs.find(|&back| back != Some(pillar)) {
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
            Machine::Floor(Floor { change: Some((flat, 0)), ..slowly(Direction::Up) }),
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
        if let Some(change) = change {
            (self[sector].floor_flat, self[sector].special) = change;
        }
        self.sector_sound(sector, Sound::Pstop);
        DONE
    }
}
