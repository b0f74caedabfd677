//! Which sectors can move, how far, and which lines set them going.

use ticlock_sim::{GameVersion, Geometry, LinePurpose, LineRole, line_role_under};
use ticlock_wad_tools::map::{LineId, SectorId};

use crate::point::units;

const HARMFUL_FLOORS: [u16; 5] = [4, 5, 7, 11, 16];
/// The bits with which Boom's heirs make any sector hurt or kill.
const HARMFUL_BITS: u16 = 0x1060;
const DOOR_LIP: f32 = 4.0;
const TIMED_DOORS: [u16; 2] = [10, 14];

/// What must happen to a sector before it lets a player by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SectorMove {
    Open,
    Lower,
    Raise,
}

/// A line that moves sectors, whether it is pressed, crossed or shot.
#[derive(Clone, Copy, Debug)]
pub struct Switch {
    pub line: LineId,
    pub role: LineRole,
    pub sector_move: SectorMove,
}

/// The most that can be hoped of a sector.
#[derive(Clone, Debug)]
pub struct SectorRange {
    pub lowest_floor: f32,
    pub highest_floor: f32,
    pub highest_ceiling: f32,
    pub moves: bool,
    pub harms: bool,
    pub switches: Vec<Switch>,
}

/// Every sector's range of movement, in the map's order.
pub fn sector_ranges(geometry: &Geometry, version: GameVersion) -> Vec<SectorRange> {
    let mut sector_ranges = Vec::from_iter(geometry.map.sectors.iter().map(|sector| SectorRange {
        lowest_floor: units(sector.floor),
        highest_floor: units(sector.floor),
        highest_ceiling: units(sector.ceiling),
        moves: sector.tag != 0 || TIMED_DOORS.contains(&sector.special),
        harms: HARMFUL_FLOORS.contains(&sector.special)
            || !version.is_vanilla() && sector.special & HARMFUL_BITS != 0,
        switches: Vec::new(),
    }));
    for switch in switches(geometry, version) {
        for sector in moved_by(geometry, switch) {
            sector_ranges[sector.index()].moves = true;
            sector_ranges[sector.index()].switches.push(switch);
        }
    }
    for (index, sector_range) in sector_ranges.iter_mut().enumerate().filter(|(_, it)| it.moves) {
        sector_range.widen(geometry, SectorId::new(index));
    }
    sector_ranges
}

impl SectorRange {
    fn widen(&mut self, geometry: &Geometry, sector: SectorId) {
        let offers =
            |sector_move| self.switches.iter().any(|switch| switch.sector_move == sector_move);
        // With no switch it is moved by a timer or a boss's death, in a way that is not known here.
        let unknown = self.switches.is_empty();
        let [opens, lowers, rises] = [SectorMove::Open, SectorMove::Lower, SectorMove::Raise]
            .map(|sector_move| unknown || offers(sector_move));
        let beside = geometry[sector].lines.iter().filter_map(|&id| geometry[id].beyond(sector));
        let beside = beside.map(|id| &geometry.map[id]);
        // A door stops under the lowest ceiling beside it, unless that is a door which opens first.
        let lintels = beside.clone().filter(|it| it.ceiling > it.floor).map(|it| it.ceiling);
        if let Some(lintel) = lintels.min().filter(|_| opens) {
            self.highest_ceiling = self.highest_ceiling.max(units(lintel) - DOOR_LIP);
        }
        if lowers {
            self.lowest_floor = beside.map(|it| units(it.floor)).fold(self.lowest_floor, f32::min);
        }
        if rises {
            self.highest_floor = self.highest_ceiling;
        }
    }
}

pub fn switches(geometry: &Geometry, version: GameVersion) -> impl Iterator<Item = Switch> {
    geometry.map.lines.iter().enumerate().filter_map(move |(index, line)| {
        let role = line_role_under(version, line.special)?;
        let sector_move = match role.purpose {
            LinePurpose::OpensDoorBehind | LinePurpose::OpensDoors => SectorMove::Open,
            LinePurpose::CallsLifts | LinePurpose::LowersFloors => SectorMove::Lower,
            LinePurpose::RaisesFloors | LinePurpose::BuildsStairs => SectorMove::Raise,
            _ => return None,
        };
        Some(Switch { line: LineId::new(index), role, sector_move })
    })
}

fn moved_by(geometry: &Geometry, switch: Switch) -> Vec<SectorId> {
    let line = &geometry[switch.line];
    let tagged = geometry.tagged(line.tag);
    match switch.role.purpose {
        LinePurpose::OpensDoorBehind => Vec::from_iter(line.back),
        _ if line.tag == 0 => Vec::new(),
        LinePurpose::BuildsStairs => tagged.iter().flat_map(|&it| flight(geometry, it)).collect(),
        _ => tagged.to_vec(),
    }
}

/// The steps of a staircase: each lies behind a line of the one before, and has the same flat.
fn flight(geometry: &Geometry, first: SectorId) -> Vec<SectorId> {
    let flat = geometry.map[first].floor_flat;
    let (mut steps, mut step) = (Vec::new(), Some(first));
    while let Some(sector) = step {
        steps.push(sector);
        let lines = geometry[sector].lines.iter().map(|&line| &geometry[line]);
        step = lines
            .filter_map(|line| line.back.filter(|_| line.front == sector))
            .find(|&next| geometry.map[next].floor_flat == flat && !steps.contains(&next));
    }
    steps
}
