//! A lattice of places to stand, flooded outward from wherever a player can appear.

use std::ops::{Index, Range};

use ticlock_sim::{Level, Trigger};
use ticlock_wad_tools::map::{LineId, MapThing, SectorId};

use super::grid::{Cell, Grid};
use super::moving_sectors::switches;
use super::terrain::{Block, Terrain, Walk};
use crate::point::{Point, units};

const SPACING: f32 = 32.0;
/// Open ground 16,000 units square. Bots keep to the part of a larger level that is nearest the starts.
const MAX_NODES: usize = 1 << 18;
const NEIGHBOURS: [Cell; 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];
/// Where in its cell a node may stand, best first. Moving off centre finds narrow passages.
#[rustfmt::skip]
const NUDGES: [(i8, i8); 21] = [
    (0, 0), (8, 0), (-8, 0), (0, 8), (0, -8), (8, 8), (-8, 8), (8, -8), (-8, -8),
    (13, 0), (-13, 0), (0, 13), (0, -13), (13, 13), (-13, 13), (13, -13), (-13, -13),
    (16, 0), (0, 16), (16, 16), (4, 4),
];
/// How many times its length a walk over a harmful floor counts for.
const HARM_FACTOR: f32 = 8.0;
const RISK_COST: f32 = 24.0;
/// A player can press a line from 64 units away.
const REACH: f32 = 52.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    pub at: Point,
    pub sector: SectorId,
    role: Role,
    links: Range<u32>,
    approaches: Range<u32>,
}

#[derive(Clone, Copy, Debug)]
enum Role {
    /// It is the node of this cell, and leads to those around it.
    Holds(Cell),
    /// It is a bend in the way to this cell's node.
    ElbowTo(Cell),
}

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub to: NodeId,
    pub cost: u16,
    /// Whether it must be tried against the level as it stands.
    pub changeable: bool,
}

/// A way to set off a switch or a teleporter from a node.
#[derive(Clone, Copy, Debug)]
pub struct Approach {
    pub from: NodeId,
    pub line: LineId,
    pub trigger: Trigger,
    /// The point to face, or for a line that must be crossed, a point just beyond it.
    pub aim: Point,
    /// Where a teleporter leads.
    pub landing: Option<NodeId>,
}

#[derive(Clone, Copy, Debug)]
enum CellState {
    Unvisited,
    Solid,
    /// There is room to stand here, but no way to it has been found.
    Vacant(Point),
    Taken(NodeId),
}

#[derive(Debug)]
pub struct Graph {
    grid: Grid,
    cell_states: Vec<CellState>,
    nodes: Vec<Node>,
    links: Vec<Link>,
    approaches: Vec<Approach>,
}

/// A [`Graph`] that is being built.
#[derive(Debug)]
pub struct Flood {
    graph: Graph,
    /// Each teleporter line, and the node that it leads to.
    landings: Vec<(LineId, Option<NodeId>)>,
    /// How many nodes have their links.
    linked: usize,
}

impl Flood {
    pub fn new(terrain: &Terrain) -> Self {
        let map = &terrain.geometry.map;
        let grid = Grid::over(map, SPACING);
        let cell_states = vec![CellState::Unvisited; grid.cell_count()];
        let mut graph =
            Graph { grid, cell_states, nodes: vec![], links: vec![], approaches: vec![] };

        let is_start = |it: &&MapThing| matches!(it.kind, 1..=4 | MapThing::DEATHMATCH_START);
        for start in map.things.iter().filter(is_start) {
            graph.sow(terrain, start.position().into());
        }
        let teleporters = terrain.teleporters.iter();
        let landings =
            Vec::from_iter(teleporters.map(|&(line, to)| (line, graph.sow(terrain, to))));
        Self { graph, landings, linked: 0 }
    }

    /// Links up to `nodes` more nodes, and returns whether none is left.
    pub fn spread(&mut self, terrain: &Terrain, nodes: usize) -> bool {
        let end = self.linked + nodes;
        while self.linked < end.min(self.graph.nodes.len()) {
            self.graph.link(terrain, self.linked);
            self.linked += 1;
        }
        self.linked == self.graph.nodes.len()
    }

    pub fn finish(self, terrain: &Terrain) -> Graph {
        let Self { mut graph, landings, .. } = self;
        for switch in switches(&terrain.geometry, terrain.version) {
            graph.add_approaches(terrain, switch.line, switch.role.trigger, None);
        }
        for (line, landing) in landings.into_iter().filter(|(_, landing)| landing.is_some()) {
            graph.add_approaches(terrain, line, Trigger::Walk, landing);
        }
        graph.file_approaches();
        graph
    }
}

impl Graph {
    /// Makes nodes of the places around `point` that can be walked to, and returns the nearest.
    fn sow(&mut self, terrain: &Terrain, point: Point) -> Option<NodeId> {
        let mut sown = Vec::new();
        for cell in self.grid.cells_in(point.box_with(point, SPACING)) {
            let spot = self.spot(terrain, cell);
            if spot.is_some_and(|spot| !terrain.has_wall_between(point, spot)) {
                sown.extend(self.take(terrain, cell));
            }
        }
        sown.into_iter().min_by_key(|&node| self[node].at.distance(point) as u32)
    }

    /// Where there is room to stand in a cell.
    fn spot(&mut self, terrain: &Terrain, cell: Cell) -> Option<Point> {
        let cell_state =
            &mut self.cell_states[self.grid.contains(cell).then(|| self.grid.index(cell))?];
        if matches!(cell_state, CellState::Unvisited) {
            let centre = self.grid.centre(cell);
            let spots = || NUDGES.iter().map(|&(x, y)| centre + Point::new(x.into(), y.into()));
            let spot = spots()
                .find(|&spot| terrain.is_open_ground(spot))
                .or_else(|| spots().find(|&spot| !terrain.is_solid(spot)));
            *cell_state = spot.map_or(CellState::Solid, CellState::Vacant);
        }
        match *cell_state {
            CellState::Vacant(spot) => Some(spot),
            CellState::Taken(node) => Some(self[node].at),
            CellState::Unvisited | CellState::Solid => None,
        }
    }

    fn take(&mut self, terrain: &Terrain, cell: Cell) -> Option<NodeId> {
        let index = self.grid.index(cell);
        if let CellState::Vacant(at) = self.cell_states[index]
            && self.nodes.len() < MAX_NODES
        {
            self.cell_states[index] =
                CellState::Taken(self.add_node(terrain, at, Role::Holds(cell)));
        }
        self.node_in(cell)
    }

    fn node_in(&self, cell: Cell) -> Option<NodeId> {
        match self.cell_states[self.grid.index(cell)] {
            CellState::Taken(node) => Some(node),
            _ => None,
        }
    }

    fn add_node(&mut self, terrain: &Terrain, at: Point, role: Role) -> NodeId {
        let sector = terrain.sector_at(at);
        self.nodes.push(Node { at, sector, role, links: 0..0, approaches: 0..0 });
        NodeId(self.nodes.len() as u32 - 1)
    }

    fn link(&mut self, terrain: &Terrain, index: usize) {
        let Node { at, role, .. } = self.nodes[index];
        let first = self.links.len() as u32;
        match role {
            Role::ElbowTo(cell) => self.link_to_cell(terrain, at, cell),
            Role::Holds((column, row)) => {
                for (east, north) in NEIGHBOURS {
                    self.link_to_cell(terrain, at, (column + east, row + north));
                }
            }
        }
        self.nodes[index].links = first..self.links.len() as u32;
    }

    fn link_to_cell(&mut self, terrain: &Terrain, from: Point, cell: Cell) {
        let Some(spot) = self.spot(terrain, cell) else { return };
        let (to, walk) = if let Ok(walk) = terrain.walk_at_best(from, spot) {
            let Some(to) = self.take(terrain, cell) else { return };
            (to, walk)
        } else {
            let Some((at, walk)) = elbow(terrain, from, spot) else { return };
            (self.add_node(terrain, at, Role::ElbowTo(cell)), walk)
        };
        let factor = if terrain.harms(self[to].sector) { HARM_FACTOR } else { 1.0 };
        let cost = from.distance(self[to].at) * factor + if walk.risky { RISK_COST } else { 0.0 };
        self.links.push(Link { to, cost: (cost as u16).max(1), changeable: walk.changeable });
    }

    fn add_approaches(
        &mut self,
        terrain: &Terrain,
        line: LineId,
        trigger: Trigger,
        landing: Option<NodeId>,
    ) {
        let ray = terrain.geometry[line].ray;
        let (start, end) = (Point::from(ray.origin), Point::from(ray.end()));
        let (length, along) = (start.distance(end), (end - start).resized(1.0));
        let margin = (length / 2.0).min(if trigger == Trigger::Walk { 20.0 } else { 12.0 });
        let from_either_side = trigger == Trigger::Walk && landing.is_none();
        for cell in self.grid.cells_in(start.box_with(end, REACH)) {
            let Some(from) = self.node_in(cell) else { continue };
            let at = self[from].at;
            let ahead = (at - start).dot(along.right());
            let nearest = start + along * (at - start).dot(along).clamp(margin, length - margin);
            let distance = at.distance(nearest);
            let squarely = (if from_either_side { ahead.abs() } else { ahead }) > distance / 2.0;
            if !(8.0..=REACH).contains(&distance) || !squarely {
                continue;
            }
            let onward = (nearest - at).resized(2.0);
            let (aim, works) = if trigger == Trigger::Walk {
                let crossing = terrain.walk_at_best(at, nearest + onward);
                (nearest + onward, matches!(crossing, Ok(_) | Err(Block::Teleporter)))
            } else {
                (nearest, terrain.carries_press(at, nearest - onward))
            };
            self.approaches.extend(works.then_some(Approach { from, line, trigger, aim, landing }));
        }
    }

    fn file_approaches(&mut self) {
        self.approaches.sort_by_key(|approach| approach.from);
        let mut first = 0;
        for group in self.approaches.chunk_by(|a, b| a.from == b.from) {
            let end = first + group.len() as u32;
            self.nodes[group[0].from.index()].approaches = first..end;
            first = end;
        }
    }

    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn random_node(&self, dice: &mut fastrand::Rng) -> Option<NodeId> {
        (!self.nodes.is_empty()).then(|| NodeId(dice.u32(..self.nodes.len() as u32)))
    }

    pub(super) fn links_from(&self, node: NodeId) -> &[Link] {
        let Range { start, end } = self[node].links;
        &self.links[start as usize..end as usize]
    }

    pub(super) fn approaches_from(&self, node: NodeId) -> &[Approach] {
        let Range { start, end } = self[node].approaches;
        &self.approaches[start as usize..end as usize]
    }

    /// The nodes in the cells within `reach` of `point`.
    pub fn nodes_around(&self, point: Point, reach: f32) -> impl Iterator<Item = NodeId> {
        self.grid.cells_in(point.box_with(point, reach)).filter_map(|cell| self.node_in(cell))
    }

    /// The nearest node from which a player could touch something at this place and height.
    pub fn node_touching(&self, level: &Level, point: Point, z: f32) -> Option<NodeId> {
        const REACH_FROM_FEET: std::ops::RangeInclusive<f32> = -8.0..=56.0;
        self.nodes_around(point, SPACING)
            .filter(|&node| REACH_FROM_FEET.contains(&(z - units(level[self[node].sector].floor))))
            .min_by_key(|&node| self[node].at.distance(point) as u32)
    }
}

impl Index<NodeId> for Graph {
    type Output = Node;
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

/// A small sidestep that lines up with a gap which the straight way would clip, and the walk to it.
fn elbow(terrain: &Terrain, from: Point, to: Point) -> Option<(Point, Walk)> {
    let Point { x, y } = to - from;
    if !(1.0..=SPACING / 2.0).contains(&x.abs().min(y.abs())) {
        return None;
    }
    [Point::new(from.x, to.y), Point::new(to.x, from.y)].into_iter().find_map(|corner| {
        let walk = terrain.walk_at_best(from, corner).ok()?;
        terrain.walk_at_best(corner, to).is_ok().then_some((corner, walk))
    })
}
