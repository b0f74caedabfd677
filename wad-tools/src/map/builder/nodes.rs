//! The node builder: divides a map's sides into a tree of convex rooms.
//!
//! Partitions lie along linedefs and cuts are exact fractions of linedefs, so no test needs a
//! tolerance. Points are rounded only when a leaf is written out.

use ticlock_fixed::{Angle, BoundingBox, Facing, Fixed, Ray, Vec2};

use super::Point;
use super::geometry::{Fraction, cross, distance, step, to_point, to_vec2};
use crate::map::{
    Child, Line, LineId, Node, NodeId, Seg, SegId, Side, SideId, Subsector, SubsectorId,
};

/// How many partitions are compared at each node.
const CANDIDATES: usize = 64;
/// A cut costs as much as being out of balance by this many pieces.
const CUT_COST: usize = 12;
/// Doom's side test is exact only for partitions along the axes.
const SLANT_COST: usize = 6;

#[derive(Default)]
pub(super) struct Tree {
    pub segs: Vec<Seg>,
    pub subsectors: Vec<Subsector>,
    pub nodes: Vec<Node>,
    pub depth: usize,
}

/// Part of a side, on its way to becoming a seg.
#[derive(Clone, Copy)]
struct Piece {
    line: LineId,
    facing: Facing,
    side: SideId,
    /// The ends of the whole side.
    from: Point,
    to: Point,
    /// The ends of this part.
    span: [Fraction; 2],
}

enum Place {
    Whole(Facing),
    /// It starts on side `first` and crosses over `at`.
    Across {
        first: Facing,
        at: Fraction,
    },
}

pub(super) fn build(lines: &[Line], sides: &[Side]) -> Tree {
    let mut pieces = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let (start, end) = (to_point(line.start), to_point(line.end));
        for (facing, from, to) in [(Facing::Front, start, end), (Facing::Back, end, start)] {
            let (id, span) = (LineId::new(index), [Fraction::START, Fraction::END]);
            pieces.extend(line.side(facing).map(|side| Piece {
                line: id,
                facing,
                side,
                from,
                to,
                span,
            }));
        }
    }
    let mut builder = Builder { lines, sides, tree: Tree::default() };
    builder.divide(pieces, 0);
    builder.tree
}

struct Builder<'a> {
    lines: &'a [Line],
    sides: &'a [Side],
    tree: Tree,
}

impl Builder<'_> {
    fn divide(&mut self, pieces: Vec<Piece>, depth: usize) -> Child {
        self.tree.depth = self.tree.depth.max(depth);
        // Past the limit the tree is refused anyway, and the stack must not overflow first.
        let chosen = best_partition(&pieces).filter(|_| depth <= crate::map::Map::MAX_BSP_DEPTH);
        let Some(partition) = chosen else { return self.leaf(&pieces) };

        let halves = split(pieces, &partition);
        let boxes = halves
            .each_ref()
            .map(|half| BoundingBox::enclosing(half.iter().flat_map(Piece::ends).map(to_vec2)));
        let children = halves.map(|half| self.divide(half, depth + 1));
        let partition = Ray::between(to_vec2(partition.from), to_vec2(partition.to));
        self.tree.nodes.push(Node { partition, boxes, children });
        Child::Node(NodeId::new(self.tree.nodes.len() - 1))
    }

    fn leaf(&mut self, pieces: &[Piece]) -> Child {
        let sector_of = |side: SideId| self.sides[side.index()].sector;
        self.tree.subsectors.push(Subsector {
            sector: sector_of(pieces[0].side),
            first_seg: SegId::new(self.tree.segs.len()),
            seg_count: pieces.len(),
        });
        self.tree.segs.extend(pieces.iter().map(|piece| {
            let [start, end] = piece.ends();
            Seg {
                start: to_vec2(start),
                end: to_vec2(end),
                angle: direction(piece.from, piece.to),
                line: piece.line,
                facing: piece.facing,
                offset: Fixed::from_int(distance(piece.from, start)),
                side: piece.side,
                front: sector_of(piece.side),
                back: self.lines[piece.line.index()].side(piece.facing.opposite()).map(sector_of),
            }
        }));
        Child::Subsector(SubsectorId::new(self.tree.subsectors.len() - 1))
    }
}

impl Piece {
    fn ends(&self) -> [Point; 2] {
        self.span.map(|fraction| fraction.of_line(self.from, self.to))
    }

    fn place(&self, partition: &Self) -> Place {
        let [first, last] =
            [self.from, self.to].map(|end| cross(partition.from, partition.to, end));
        let facing = |leftness: i64| if leftness > 0 { Facing::Back } else { Facing::Front };
        match self.span.map(|end| end.sign_between(first, last)) {
            [0, 0] if (self.from < self.to) == (partition.from < partition.to) => {
                Place::Whole(Facing::Front)
            }
            [0, 0] => Place::Whole(Facing::Back),
            [start, end] if start * end < 0 => {
                Place::Across { first: facing(start), at: Fraction::of_zero(first, last) }
            }
            [start, end] => Place::Whole(facing(start + end)),
        }
    }
}

/// The cheapest of a spread of partitions; `None` if the pieces enclose a convex room.
fn best_partition(pieces: &[Piece]) -> Option<Piece> {
    let cheapest_of_every = |stride| {
        let priced = |piece: &Piece| Some((cost(piece, pieces)?, *piece));
        pieces.iter().step_by(stride).filter_map(priced).min_by_key(|&(cost, _)| cost)
    };
    let best =
        cheapest_of_every(pieces.len().div_ceil(CANDIDATES)).or_else(|| cheapest_of_every(1));
    best.map(|(_, piece)| piece)
}

/// `None` if nothing lies behind the partition.
fn cost(partition: &Piece, pieces: &[Piece]) -> Option<usize> {
    let (mut whole, mut cuts) = ([0_usize; 2], 0);
    for piece in pieces {
        match piece.place(partition) {
            Place::Whole(facing) => whole[facing as usize] += 1,
            Place::Across { .. } => cuts += 1,
        }
    }
    let [front, back] = whole;
    let slanted = partition.from.0 != partition.to.0 && partition.from.1 != partition.to.1;
    (back + cuts > 0)
        .then(|| front.abs_diff(back) + cuts * CUT_COST + usize::from(slanted) * SLANT_COST)
}

fn split(pieces: Vec<Piece>, partition: &Piece) -> [Vec<Piece>; 2] {
    let mut halves = [Vec::new(), Vec::new()];
    for piece in pieces {
        match piece.place(partition) {
            Place::Whole(facing) => halves[facing as usize].push(piece),
            Place::Across { first, at } => {
                let [start, end] = piece.span;
                halves[first as usize].push(Piece { span: [start, at], ..piece });
                halves[first.opposite() as usize].push(Piece { span: [at, end], ..piece });
            }
        }
    }
    halves
}

/// The direction of a line, rounded to the 16 bits that a seg stores.
fn direction(from: Point, to: Point) -> Angle {
    // Scaled to the length at which Doom's arctangent is finest and does not yet overflow.
    let (x, y) = step(from, to);
    let scaled = |part: i64| Fixed::from_bits(((part << 28) / x.abs().max(y.abs())) as i32);
    let exact = Vec2::new(scaled(x), scaled(y)).angle().to_bits();
    Angle::from_bits(exact.wrapping_add(0x8000) & 0xffff_0000)
}
