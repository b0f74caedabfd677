//! Whether a player can walk, or shoot, in a straight line.

use std::sync::Arc;

use ticlock_sim::{Game, Geometry, Level};
use ticlock_wad_tools::map::{LineId, SectorId};

use super::barriers::{Barrier, Barriers, Kind};
use super::moving_sectors::{SectorMove, SectorRange, sector_ranges};
use crate::point::{Point, units};

const MAX_STEP: f32 = 24.0;
const PLAYER_HEIGHT: f32 = 56.0;
/// A player's radius is 16. Plans allow a little more, and a body that hugs a wall a little less.
const PLANNED_RADIUS: f32 = 16.25;
const ACTUAL_RADIUS: f32 = 15.5;
/// How far a player gets off a ledge before they have begun to fall.
const STRIDE: f32 = 3.0;
const HAIRLINE: f32 = 0.01;

/// What stops a walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Block {
    Wall,
    Step {
        from: SectorId,
        onto: SectorId,
    },
    Gap {
        floor: SectorId,
        ceiling: SectorId,
    },
    /// Nothing but a teleporter, which would go off.
    Teleporter,
}

/// A walk that can be made.
#[derive(Clone, Copy, Debug, Default)]
pub struct Walk {
    /// It touches a ledge, a teleporter or the edge of a harmful floor.
    pub risky: bool,
    /// It touches something that can change.
    pub changeable: bool,
}

/// The space between a floor and a ceiling, which may belong to different sectors.
#[derive(Clone, Copy)]
struct Room {
    floor: (f32, SectorId),
    /// How high the floor can carry someone who stands on it.
    lifted: f32,
    ceiling: (f32, SectorId),
}

impl Room {
    fn within(self, other: Self) -> Self {
        Self {
            floor: if other.floor.0 > self.floor.0 { other.floor } else { self.floor },
            lifted: self.lifted.max(other.lifted),
            ceiling: if other.ceiling.0 < self.ceiling.0 { other.ceiling } else { self.ceiling },
        }
    }

    fn admit(self, from: Self) -> Result<(), Block> {
        let Self { floor, ceiling, .. } = self.within(from);
        if ceiling.0 - floor.0 < PLAYER_HEIGHT {
            Err(Block::Gap { floor: floor.1, ceiling: ceiling.1 })
        } else if floor.0 - from.lifted > MAX_STEP {
            Err(Block::Step { from: from.floor.1, onto: floor.1 })
        } else {
            Ok(())
        }
    }
}

#[derive(Debug)]
pub struct Terrain {
    pub geometry: Arc<Geometry>,
    pub(super) version: ticlock_sim::GameVersion,
    pub(super) sector_ranges: Vec<SectorRange>,
    /// Each teleporter line, and where it leads.
    pub(super) teleporters: Vec<(LineId, Point)>,
    barriers: Barriers,
}

impl Terrain {
    pub fn new(game: &Game) -> Self {
        let geometry = game.geometry().clone();
        let version = game.state().settings.version;
        let sector_ranges = sector_ranges(&geometry, version);
        let barriers = Barriers::new(game, &sector_ranges);
        let teleporters = Vec::from_iter(barriers.teleporters().filter_map(|line| {
            let landing = geometry.teleport_landing(&game.state().level, geometry[line].tag)?;
            Some((line, landing.position.into()))
        }));
        Self { geometry, version, sector_ranges, teleporters, barriers }
    }

    pub fn sector_at(&self, point: Point) -> SectorId {
        self.geometry.map.sector_at(point.into())
    }

    pub fn harms(&self, sector: SectorId) -> bool {
        self.sector_ranges[sector.index()].harms
    }

    /// The changes that might each clear a block.
    pub(super) fn remedies(
        &self,
        level: &Level,
        block: Block,
    ) -> impl Iterator<Item = (SectorId, SectorMove)> + use<> {
        let remedies = match block {
            Block::Step { from, onto } => {
                [Some((onto, SectorMove::Lower)), Some((from, SectorMove::Raise))]
            }
            Block::Gap { floor, ceiling } => {
                // No door opens far enough to get over bars that have risen behind it.
                let highest = self.sector_ranges[ceiling.index()].highest_ceiling;
                let opens_enough = highest - units(level[floor].floor) >= PLAYER_HEIGHT;
                [
                    opens_enough.then_some((ceiling, SectorMove::Open)),
                    Some((floor, SectorMove::Lower)),
                ]
            }
            Block::Wall | Block::Teleporter => [None; 2],
        };
        remedies.into_iter().flatten()
    }

    /// A sector that is at work, and may yet clear a block.
    pub fn shifting(&self, level: &Level, block: Block) -> Option<SectorId> {
        let mut remedies = self.remedies(level, block);
        let shifting = remedies.find(|&(sector, sector_move)| {
            let (now, best) = (&level[sector], &self.sector_ranges[sector.index()]);
            now.is_busy()
                && match sector_move {
                    SectorMove::Open => units(now.ceiling) < best.highest_ceiling,
                    SectorMove::Lower => units(now.floor) > best.lowest_floor,
                    SectorMove::Raise => units(now.floor) < best.highest_floor,
                }
        });
        shifting.map(|(sector, _)| sector)
    }

    /// Tries a walk as the level stands.
    pub fn walk(&self, level: &Level, from: Point, to: Point) -> Result<Walk, Block> {
        self.sweep(Some(level), from, to, ACTUAL_RADIUS)
    }

    /// The same, with the room to spare that a route needs.
    pub(super) fn walk_as_planned(
        &self,
        level: &Level,
        from: Point,
        to: Point,
    ) -> Result<Walk, Block> {
        // A player can walk right up to a shut door, so there is none to spare ahead.
        self.sweep(Some(level), from, to - (to - from).resized(0.5), PLANNED_RADIUS)
    }

    /// Whether a walk can be made with no care at all.
    pub fn is_safe(&self, level: &Level, from: Point, to: Point) -> bool {
        self.walk(level, from, to).is_ok_and(|walk| !walk.risky)
    }

    /// Tries a walk with every door open, and every lift wherever it helps most.
    pub(super) fn walk_at_best(&self, from: Point, to: Point) -> Result<Walk, Block> {
        self.sweep(None, from, to, PLANNED_RADIUS)
    }

    fn sweep(
        &self,
        level: Option<&Level>,
        from: Point,
        to: Point,
        radius: f32,
    ) -> Result<Walk, Block> {
        let (mut walk, mut walled, mut teleports) = (Walk::default(), false, false);
        let mut borders = Vec::new();
        self.each_touched(from, to, radius, |barrier, contact| match barrier.kind {
            Kind::Wall | Kind::Fence => walled = true,
            Kind::ExitSwitch | Kind::Special => {}
            Kind::Border(sides) => {
                let [front, back] = sides.map(|sector| self.room(level, sector));
                walk.risky |= (front.floor.0 - back.floor.0).abs() > MAX_STEP
                    || self.harms(sides[0]) != self.harms(sides[1]);
                walk.changeable |= sides.iter().any(|it| self.sector_ranges[it.index()].moves);
                borders.push((contact, front.within(back)));
            }
            Kind::Teleporter { line, repeats } => {
                let works = level.map_or(repeats, |level| level.line_special(line) != 0);
                walk.risky |= works;
                walk.changeable |= !repeats;
                teleports |= works
                    && barrier.ahead_by(from) >= 0.0
                    && barrier.ahead_by(to) < 0.0
                    && barrier.contact(from, to - from, HAIRLINE).is_some();
            }
        });
        if walled {
            return Err(Block::Wall);
        }
        borders.sort_by(|([a, _], _), ([b, _], _)| a.total_cmp(b));
        self.cross(level, from, to - from, &borders)?;
        if teleports { Err(Block::Teleporter) } else { Ok(walk) }
    }

    /// Steps onto each border in turn, from the highest floor that is still underfoot.
    fn cross(
        &self,
        level: Option<&Level>,
        from: Point,
        path: Point,
        borders: &[([f32; 2], Room)],
    ) -> Result<(), Block> {
        for &([at, _], next) in borders.iter().filter(|([enters, _], _)| *enters > 0.0) {
            let touched_since = |since: f32| {
                let touched =
                    borders.iter().filter(|([start, end], _)| *start < at && since <= *end);
                touched.map(|&(_, room)| room).reduce(Room::within)
            };
            let underfoot = || self.room(level, self.sector_at(from + path * at));
            next.admit(touched_since(at).unwrap_or_else(underfoot)).or_else(|block| {
                let just_left = touched_since(at - STRIDE / path.length());
                just_left.and_then(|room| next.admit(room).ok()).ok_or(block)
            })?;
        }
        Ok(())
    }

    fn room(&self, level: Option<&Level>, sector: SectorId) -> Room {
        let (floor, lifted, ceiling) = if let Some(level) = level {
            let floor = units(level[sector].floor);
            (floor, floor, units(level[sector].ceiling))
        } else {
            let best = &self.sector_ranges[sector.index()];
            (best.lowest_floor, best.highest_floor, best.highest_ceiling)
        };
        Room { floor: (floor, sector), lifted, ceiling: (ceiling, sector) }
    }

    fn each_touched(
        &self,
        from: Point,
        to: Point,
        radius: f32,
        mut visit: impl FnMut(&Barrier, [f32; 2]),
    ) {
        self.barriers.each_in(from.box_with(to, radius), |barrier| {
            if let Some(contact) = barrier.contact(from, to - from, radius) {
                visit(barrier, contact);
            }
        });
    }

    fn meets(&self, from: Point, to: Point, radius: f32, test: impl Fn(Kind) -> bool) -> bool {
        let mut met = false;
        self.each_touched(from, to, radius, |barrier, _| met |= test(barrier.kind));
        met
    }

    /// Whether a player at `point` would be inside something solid.
    pub(super) fn is_solid(&self, point: Point) -> bool {
        self.meets(point, point, PLANNED_RADIUS, |kind| match kind {
            Kind::Border(sides) => sides.iter().any(|&sector| {
                let room = self.room(None, sector);
                room.ceiling.0 - room.floor.0 < PLAYER_HEIGHT
            }),
            _ => matches!(kind, Kind::Wall | Kind::Fence),
        })
    }

    /// Whether a player at `point` would be clear of walls, ledges, doors and teleporters.
    pub(super) fn is_open_ground(&self, point: Point) -> bool {
        !self.meets(point, point, PLANNED_RADIUS + 1.0, |kind| {
            let Kind::Border(sides) = kind else { return kind != Kind::Special };
            let [a, b] = sides.map(|sector| &self.sector_ranges[sector.index()]);
            let headroom =
                a.highest_ceiling.min(b.highest_ceiling) - a.lowest_floor.max(b.lowest_floor);
            let step = (a.lowest_floor - b.lowest_floor).abs();
            a.moves || b.moves || step > MAX_STEP || headroom < PLAYER_HEIGHT
        })
    }

    pub(super) fn has_wall_between(&self, from: Point, to: Point) -> bool {
        self.meets(from, to, HAIRLINE, |kind| kind == Kind::Wall)
    }

    /// Whether a press of "use" would get from one point to the other.
    pub(super) fn carries_press(&self, from: Point, to: Point) -> bool {
        !self.meets(from, to, HAIRLINE, |kind| !matches!(kind, Kind::Border(_) | Kind::Fence))
    }

    pub fn has_exit_switch_between(&self, from: Point, to: Point) -> bool {
        self.meets(from, to, 4.0, |kind| kind == Kind::ExitSwitch)
    }

    /// Whether a missile can fly from one place and height to another.
    pub fn is_clear_shot(&self, level: &Level, from: (Point, f32), to: (Point, f32)) -> bool {
        const MISSILE_RADIUS: f32 = 14.0;
        const MISSILE_HEIGHT: f32 = 8.0;
        let mut clear = true;
        self.each_touched(from.0, to.0, MISSILE_RADIUS, |barrier, contact| match barrier.kind {
            Kind::Wall | Kind::Fence => clear = false,
            Kind::Border(sides) => {
                let [front, back] = sides.map(|sector| self.room(Some(level), sector));
                let Room { floor, ceiling, .. } = front.within(back);
                let heights = contact.map(|fraction| from.1 + (to.1 - from.1) * fraction);
                clear &= heights.iter().all(|&z| z > floor.0 && z + MISSILE_HEIGHT < ceiling.0);
            }
            Kind::Teleporter { .. } | Kind::ExitSwitch | Kind::Special => {}
        });
        clear
    }
}
