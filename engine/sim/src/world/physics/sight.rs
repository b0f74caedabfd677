//! Whether one thing can see another: a walk through the BSP that narrows a vertical window.

use ticlock_fixed::{Facing, Fixed, Ray, Vec2};
use ticlock_wad_tools::map::{Child, Seg};

use crate::world::World;
use crate::{Geometry, Level, Thing, ThingId};

/// Whether any of `target` shows from the eyes of `looker` (`P_CheckSight`).
pub(crate) fn can_see(geometry: &Geometry, level: &Level, looker: &Thing, target: &Thing) -> bool {
    if geometry.rejects_sight(looker.sector, target.sector) {
        return false;
    }
    let eye = looker.top() - (looker.height >> 2);
    let path = Ray::between(looker.position, target.position);
    let (top, bottom) = (target.top() - eye, target.z - eye);
    SightLine { geometry, level, path, end: target.position, eye, top, bottom }
        .passes(geometry.map.root())
}

impl World<'_> {
    pub(in crate::world) fn sees(&self, looker: ThingId, target: ThingId) -> bool {
        can_see(self.geometry, self.level, &self[looker], &self[target])
    }
}

struct SightLine<'a> {
    geometry: &'a Geometry,
    level: &'a Level,
    path: Ray,
    end: Vec2,
    eye: Fixed,
    /// The heights above the eye, at the target's distance, between which it can still be seen.
    top: Fixed,
    bottom: Fixed,
}

impl SightLine<'_> {
    fn passes(&mut self, mut child: Child) -> bool {
        let map = &self.geometry.map;
        loop {
            let node = match child {
                Child::Node(id) => &map[id],
                Child::Subsector(id) => {
                    return map.segs_of(id).iter().all(|seg| self.passes_seg(seg));
                }
            };
            let near = side_of(&node.partition, self.path.origin).unwrap_or(Facing::Front);
            child = node.children[near as usize];
            if side_of(&node.partition, self.end) != Some(near) {
                if !self.passes(child) {
                    return false;
                }
                child = node.children[near.opposite() as usize];
            }
        }
    }

    #[inline]
    fn passes_seg(&mut self, seg: &Seg) -> bool {
        let line = &self.geometry[seg.line];
        if side_of(&self.path, line.ray.origin) == side_of(&self.path, line.ray.end())
            || side_of(&line.ray, self.path.origin) == side_of(&line.ray, self.end)
        {
            return true;
        }
        let Some(back) = seg.back else { return false };
        let (front, back) = (&self.level[seg.front], &self.level[back]);
        if front.floor == back.floor && front.ceiling == back.ceiling {
            return true;
        }
        let (sill, lintel) = (front.floor.max(back.floor), front.ceiling.min(back.ceiling));
        if sill >= lintel {
            return false;
        }
        let fraction = self.path.crossing_fraction(&line.ray);
        if front.floor != back.floor {
            self.bottom = self.bottom.max((sill - self.eye) / fraction);
        }
        if front.ceiling != back.ceiling {
            self.top = self.top.min((lintel - self.eye) / fraction);
        }
        self.top > self.bottom
    }
}

/// The side of `line` that `point` is on, in whole units; `None` if on it (`P_DivlineSide`).
#[inline]
fn side_of(line: &Ray, point: Vec2) -> Option<Facing> {
    let Ray { origin, delta } = *line;
    let (on_line, behind) = if delta.x.is_zero() {
        let behind =
            if point.x <= origin.x { delta.y.is_positive() } else { delta.y.is_negative() };
        (point.x == origin.x, behind)
    } else if delta.y.is_zero() {
        let behind =
            if point.y <= origin.y { delta.x.is_negative() } else { delta.x.is_positive() };
        // Vanilla quirk: it compares x with y. Monsters on such a spot see through walls.
        (point.x == origin.y, behind)
    } else {
        let offset = point - origin;
        let (left, right) =
            (delta.y.floor() * offset.x.floor(), offset.y.floor() * delta.x.floor());
        (left == right, right > left)
    };
    (!on_line).then_some(if behind { Facing::Back } else { Facing::Front })
}
