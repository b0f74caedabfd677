//! The lines and props that matter to a walker, indexed by place.

use ticlock_sim::tables::ThingFlags;
use ticlock_sim::{Game, GameVersion, Geometry, LinePurpose, Trigger, line_role_under};
use ticlock_wad_tools::map::{LineFlags, LineId, SectorId};

use super::grid::{Cell, Grid};
use super::moving_sectors::SectorRange;
use crate::point::{Point, units};

const BUCKET_SIZE: f32 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// It stops everything.
    Wall,
    /// A railing, a prop, or an exit line, which a bot must never cross. Shots may pass.
    Fence,
    /// Between two sectors that differ, or may come to.
    Border([SectorId; 2]),
    Teleporter {
        line: LineId,
        repeats: bool,
    },
    ExitSwitch,
    /// Any other line that does something. It swallows a press meant for a line behind it.
    Special,
}

/// A line, or a square prop.
#[derive(Clone, Copy, Debug)]
pub struct Barrier {
    pub kind: Kind,
    start: Point,
    /// Points to its front. It is scaled so that a box reaches as far along it as along an axis.
    normal: Point,
    bounds: [Point; 2],
    first_cell: Cell,
}

impl Barrier {
    /// The fractions of `path` between which a box that starts at `from` touches it.
    pub fn contact(&self, from: Point, path: Point, radius: f32) -> Option<[f32; 2]> {
        let [low, high] = self.bounds;
        let axes = [
            (from.x, path.x, low.x, high.x),
            (from.y, path.y, low.y, high.y),
            (self.ahead_by(from), path.dot(self.normal), 0.0, 0.0),
        ];
        let (mut enters, mut leaves) = (0f32, 1f32);
        for (start, speed, low, high) in axes {
            let (near, far) = (low - radius - start, high + radius - start);
            if speed != 0.0 {
                let (near, far) = (near / speed, far / speed);
                (enters, leaves) = (enters.max(near.min(far)), leaves.min(near.max(far)));
            } else if near >= 0.0 || far <= 0.0 {
                return None;
            }
        }
        (enters < leaves).then_some([enters, leaves])
    }

    /// Positive in front of it, and negative behind.
    pub fn ahead_by(&self, point: Point) -> f32 {
        (point - self.start).dot(self.normal)
    }
}

#[derive(Debug)]
pub struct Barriers {
    grid: Grid,
    all: Vec<Barrier>,
    buckets: Vec<Vec<u32>>,
}

impl Barriers {
    pub fn new(game: &Game, sector_ranges: &[SectorRange]) -> Self {
        let (geometry, tables, version) =
            (game.geometry(), game.tables(), game.state().settings.version);
        let grid = Grid::over(&geometry.map, BUCKET_SIZE);
        let mut barriers =
            Self { grid, all: Vec::new(), buckets: vec![Vec::new(); grid.cell_count()] };
        for (index, line) in geometry.map.lines.iter().enumerate() {
            let id = LineId::new(index);
            for kind in shape_of(geometry, id, version, sector_ranges)
                .into_iter()
                .chain(effect_of(geometry, id, version))
            {
                barriers.add(kind, line.start.into(), line.end.into(), 0.0);
            }
        }
        for thing in &geometry.map.things {
            let Some(kind) = tables.kind_placed_by(thing.kind.into()) else { continue };
            let (info, at) = (&tables[kind], thing.position().into());
            if info.flags.contains(ThingFlags::SOLID) && info.speed == 0 {
                barriers.add(Kind::Fence, at, at, units(info.radius));
            }
        }
        barriers
    }

    fn add(&mut self, kind: Kind, start: Point, end: Point, radius: f32) {
        let (bounds, right) = (start.box_with(end, radius), (end - start).right());
        let normal = right * (1.0 / (right.x.abs() + right.y.abs()).max(1.0));
        for cell in self.grid.cells_in(bounds) {
            self.buckets[self.grid.index(cell)].push(self.all.len() as u32);
        }
        let first_cell = self.grid.cell_at(bounds[0]);
        self.all.push(Barrier { kind, start, normal, bounds, first_cell });
    }

    pub fn teleporters(&self) -> impl Iterator<Item = LineId> {
        self.all.iter().filter_map(|barrier| match barrier.kind {
            Kind::Teleporter { line, .. } => Some(line),
            _ => None,
        })
    }

    /// Visits, once each, the barriers whose bounds overlap a box.
    pub fn each_in(&self, [low, high]: [Point; 2], mut visit: impl FnMut(&Barrier)) {
        let (left, bottom) = self.grid.cell_at(low);
        self.grid.cells_in([low, high]).for_each(|cell| {
            for &index in &self.buckets[self.grid.index(cell)] {
                let barrier = &self.all[index as usize];
                let ([from, to], (column, row)) = (barrier.bounds, barrier.first_cell);
                let overlaps = from.x < high.x && to.x > low.x && from.y < high.y && to.y > low.y;
                if overlaps && cell == (column.max(left), row.max(bottom)) {
                    visit(barrier);
                }
            }
        });
    }
}

fn shape_of(
    geometry: &Geometry,
    id: LineId,
    version: GameVersion,
    sector_ranges: &[SectorRange],
) -> Option<Kind> {
    let line = &geometry[id];
    let Some(back) = line.back else { return Some(Kind::Wall) };
    const BLOCKS_PLAYERS: LineFlags = LineFlags::from_bits_retain(0x2000);
    if line.flags.contains(LineFlags::BLOCKS_ALL)
        || version >= GameVersion::Mbf21 && line.flags.contains(BLOCKS_PLAYERS)
    {
        return Some(Kind::Fence);
    }
    let [a, b] = [line.front, back].map(|sector| &sector_ranges[sector.index()]);
    let alike = (a.lowest_floor, a.highest_ceiling, a.harms)
        == (b.lowest_floor, b.highest_ceiling, b.harms);
    (a.moves || b.moves || !alike).then_some(Kind::Border([line.front, back]))
}

fn effect_of(geometry: &Geometry, line: LineId, version: GameVersion) -> Option<Kind> {
    let role = line_role_under(version, geometry.map[line].special)?;
    match (role.purpose, role.trigger) {
        (LinePurpose::Teleports, _) => Some(Kind::Teleporter { line, repeats: role.repeats }),
        (LinePurpose::Exits, Trigger::Walk) => Some(Kind::Fence),
        (LinePurpose::Exits, _) => Some(Kind::ExitSwitch),
        _ => Some(Kind::Special),
    }
}
