//! Which lines a player has seen.
//!
//! Doom marks them as it draws. Looking for ourselves, every few tics, also works while the map
//! hides the view, and does not depend on the window's size.

use std::ops::Range;

use ticlock_fixed::{Angle, BoundingBox, Vec2};
use ticlock_sim::{Game, Level};
use ticlock_wad_tools::map::{Child, Map, Seg};

const COLUMNS: usize = 320;
/// The nearest that a wall is taken to be, in map units.
const NEAR: f64 = 0.01;

/// Sets the entry in `seen` of each line in the quarter circle ahead that no wall hides.
pub(super) fn look(game: &Game, position: Vec2, angle: Angle, seen: &mut [bool]) {
    let (map, level) = (&game.geometry().map, &game.state().level);
    let facing = (angle.cos().to_f64(), angle.sin().to_f64());
    VisibilityPass { map, level, position, facing, open: [true; COLUMNS], seen }.visit(map.root());
}

struct VisibilityPass<'a> {
    map: &'a Map,
    level: &'a Level,
    position: Vec2,
    facing: (f64, f64),
    open: [bool; COLUMNS],
    seen: &'a mut [bool],
}

impl VisibilityPass<'_> {
    fn visit(&mut self, child: Child) {
        match child {
            Child::Subsector(id) => self.map.segs_of(id).iter().for_each(|seg| self.visit_seg(seg)),
            Child::Node(id) => {
                let node = &self.map[id];
                let near = node.partition.partition_side(self.position) as usize;
                self.visit(node.children[near]);
                if self.may_show(&node.boxes[1 - near]) {
                    self.visit(node.children[1 - near]);
                }
            }
        }
    }

    /// Whether any of a box could be in a column that is still open.
    fn may_show(&self, area: &BoundingBox) -> bool {
        let BoundingBox { top, bottom, left, right } = *area;
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        let corners = corners.map(|(x, y)| self.relative(Vec2::new(x, y)));
        let is_beyond = |side: f64| corners.iter().all(|&(right, ahead)| right * side > ahead);
        if is_beyond(-1.0) || is_beyond(1.0) {
            return false;
        }
        if corners.iter().any(|&(_, ahead)| ahead < NEAR) {
            return self.open.contains(&true);
        }
        let [a, b, c, d] = corners.map(|(right, ahead)| column_at(right / ahead));
        self.open[a.min(b).min(c).min(d)..a.max(b).max(c).max(d)].contains(&true)
    }

    fn visit_seg(&mut self, seg: &Seg) {
        if self.seen[seg.line.index()] && !self.blocks_sight(seg) {
            return;
        }
        let Some(columns) = self.columns(seg) else { return };
        if self.open[columns.clone()].contains(&true) {
            self.seen[seg.line.index()] = true;
            if self.blocks_sight(seg) {
                self.open[columns].fill(false);
            }
        }
    }

    fn blocks_sight(&self, seg: &Seg) -> bool {
        let sectors = self.level.sectors();
        let front = &sectors[seg.front.index()];
        let back = seg.back.map(|back| &sectors[back.index()]);
        back.is_none_or(|back| back.ceiling <= front.floor || back.floor >= front.ceiling)
    }

    /// How far a point is to the right and ahead.
    fn relative(&self, point: Vec2) -> (f64, f64) {
        let east = point.x.to_f64() - self.position.x.to_f64();
        let north = point.y.to_f64() - self.position.y.to_f64();
        let (cos, sin) = self.facing;
        (east * sin - north * cos, east * cos + north * sin)
    }

    /// The columns that a seg covers, unless it is behind or turned away.
    fn columns(&self, seg: &Seg) -> Option<Range<usize>> {
        let (start, end) = (self.relative(seg.start), self.relative(seg.end));
        if start.1.max(end.1) <= NEAR {
            return None;
        }
        let column = |(right, ahead): (f64, f64)| {
            let where_cut = || start.0 + (end.0 - start.0) * (NEAR - start.1) / (end.1 - start.1);
            column_at(if ahead < NEAR { where_cut() / NEAR } else { right / ahead })
        };
        Some(column(start)..column(end)).filter(|columns| !columns.is_empty())
    }
}

/// The edge between columns that is nearest to a direction, given as right over ahead.
fn column_at(slope: f64) -> usize {
    ((slope.clamp(-1.0, 1.0) + 1.0) * (COLUMNS / 2) as f64 + 0.5) as usize
}
