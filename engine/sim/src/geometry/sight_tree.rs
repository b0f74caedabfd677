//! The BSP as a line of sight needs it: packed, with the extent of the lines under each branch,
//! and with the way back up.

use std::iter::successors;

use ticlock_fixed::{BoundingBox, Facing, Fixed, Ray};
use ticlock_wad_tools::map::{Child, Map, NodeId, SectorId, Seg, SubsectorId};

use super::joined;

/// A subsector with more segs is taken to reach everywhere, as a damaged map can give each one all.
const MAX_MEASURED_SEGS: usize = 256;
const EVERYWHERE: BoundingBox =
    BoundingBox { left: Fixed::MIN, right: Fixed::MAX, bottom: Fixed::MIN, top: Fixed::MAX };

/// A node, and one of its sides.
type Parent = (NodeId, Facing);

#[derive(Debug)]
pub(crate) struct SightTree {
    /// One for each node.
    forks: Vec<Fork>,
    /// One for each seg.
    walls: Vec<Wall>,
    /// If a map gives a subsector or a node several parents, any will do.
    subsector_parents: Vec<Option<Parent>>,
    /// Around every line.
    extent: Extent,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fork {
    pub partition: Ray,
    pub children: [Child; 2],
    pub extents: [Extent; 2],
    parent: Option<Parent>,
}

/// The whole of a seg's line, and the sectors on its sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    pub ray: Ray,
    pub front: SectorId,
    pub back: Option<SectorId>,
}

impl Wall {
    #[inline]
    pub fn bounds(&self) -> BoundingBox {
        BoundingBox::enclosing([self.ray.origin, self.ray.end()])
    }
}

/// A box in whole units: its middle, and how far it reaches from there along each axis.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    pub(super) middle: [i16; 2],
    pub(super) reach: [u16; 2],
}

impl Extent {
    pub(super) fn of(BoundingBox { left, right, bottom, top }: BoundingBox) -> Self {
        let spans = [(left, right), (bottom, top)].map(|(low, high)| (low.floor(), high.floor()));
        Self {
            middle: spans.map(|(low, high)| ((low + high) >> 1) as i16),
            reach: spans.map(|(low, high)| ((high - low + 1) >> 1) as u16),
        }
    }
}

/// A line of sight, extended both ways, as Doom's test of sides rounds it. Where that test has
/// quirks, the divider is not exact, and misses nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Divider {
    pub(super) origin: [i64; 2],
    pub(super) delta: [i64; 2],
    pub is_exact: bool,
}

impl Divider {
    /// Positive in front of the line, and negative behind it.
    #[inline(always)]
    fn ahead(&self, [x, y]: [i64; 2]) -> i64 {
        self.delta[1] * (x - self.origin[0]) - self.delta[0] * (y - self.origin[1])
    }

    /// Whether every whole point of `extent` is on the same side.
    #[inline(always)]
    pub fn misses(&self, Extent { middle, reach }: Extent) -> bool {
        let ([dx, dy], [across, along]) = (self.delta, reach.map(i64::from));
        self.ahead(middle.map(i64::from)).abs() > dy.abs() * across + dx.abs() * along
    }
}

impl SightTree {
    pub fn new(map: &Map) -> Self {
        let fork = |node: &ticlock_wad_tools::map::Node| Fork {
            partition: node.partition,
            children: node.children,
            extents: Default::default(),
            parent: None,
        };
        let wall = |seg: &Seg| Wall { ray: map[seg.line].ray(), front: seg.front, back: seg.back };
        let mut tree = Self {
            forks: map.nodes.iter().map(fork).collect(),
            walls: map.segs.iter().map(wall).collect(),
            subsector_parents: vec![None; map.subsectors.len()],
            extent: Extent::of(map.bounds()),
        };
        tree.measure(map, map.root(), None);
        tree
    }

    /// Fills in all that is under `child`, and gives the box around its lines. A node's own boxes
    /// would not do, as they hold only the segs.
    fn measure(&mut self, map: &Map, child: Child, parent: Option<Parent>) -> Option<BoundingBox> {
        match child {
            Child::Subsector(id) => {
                self.subsector_parents[id.index()] = parent;
                let walls = self.walls_of(map, id);
                match walls.len() {
                    ..=MAX_MEASURED_SEGS => walls.iter().map(Wall::bounds).reduce(joined),
                    _ => Some(EVERYWHERE),
                }
            }
            Child::Node(id) => {
                let boxes = [Facing::Front, Facing::Back].map(|side| {
                    self.measure(map, map[id].children[side as usize], Some((id, side)))
                });
                let fork = &mut self.forks[id.index()];
                fork.extents = boxes.map(|bounds| bounds.map(Extent::of).unwrap_or_default());
                fork.parent = parent;
                boxes.into_iter().flatten().reduce(joined)
            }
        }
    }

    #[inline]
    pub fn fork(&self, id: NodeId) -> &Fork {
        &self.forks[id.index()]
    }

    /// One wall for each line that has a seg, less those that can block no view.
    pub fn distinct_walls(&self, map: &Map) -> Vec<Wall> {
        let mut is_new = vec![true; map.lines.len()];
        let firsts = map.segs.iter().zip(&self.walls).filter(|(seg, wall)| {
            std::mem::take(&mut is_new[seg.line.index()]) && wall.back != Some(wall.front)
        });
        firsts.map(|(_, &wall)| wall).collect()
    }

    #[inline]
    pub fn walls_of(&self, map: &Map, id: SubsectorId) -> &[Wall] {
        &self.walls[map[id].first_seg.index()..][..map[id].seg_count]
    }

    /// The partitions that lead to a subsector, last first, each with the side that does; `None`
    /// if none does.
    #[inline]
    pub fn above(&self, id: SubsectorId) -> Option<impl Iterator<Item = (&Ray, Facing)>> {
        let parent = (*self.subsector_parents.get(id.index())?)?;
        let parents = successors(Some(parent), |&(node, _)| self.fork(node).parent);
        Some(parents.map(|(node, side)| (&self.fork(node).partition, side)))
    }

    /// The divider along `path`. It is not exact if the path follows an axis, or if distances
    /// from its start can overflow.
    #[inline]
    pub fn divider(&self, path: &Ray) -> Divider {
        let rounded_up = |it: Fixed| -(-i64::from(it.to_bits()) >> Fixed::FRACTION_BITS);
        let origin = [path.origin.x, path.origin.y].map(rounded_up);
        let Extent { middle, reach } = self.extent;
        let is_in_range = |axis: usize| {
            (i64::from(middle[axis]) - origin[axis]).abs() + i64::from(reach[axis])
                < i16::MAX.into()
        };
        let delta = [path.delta.x, path.delta.y].map(|it| i64::from(it.floor()));
        let is_short = |axis: usize| delta[axis].abs().max(origin[axis]) <= i16::MAX.into();
        let is_slanted = !path.delta.x.is_zero() && !path.delta.y.is_zero();
        match is_slanted && (0..2).all(|axis| is_in_range(axis) && is_short(axis)) {
            true => Divider { origin, delta, is_exact: true },
            false => Divider::default(),
        }
    }
}
