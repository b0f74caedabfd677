//! Whether one thing can see another: a walk through the BSP that narrows a vertical window.

use ticlock_fixed::{Facing, Fixed, Ray, Vec2};
use ticlock_wad_tools::map::{Child, Seg, SubsectorId};

use crate::world::World;
use crate::{Geometry, Level, Thing, ThingId};

/// Whether any of `target` shows from the eyes of `looker` (`P_CheckSight`).
pub(crate) fn can_see(geometry: &Geometry, level: &Level, looker: &Thing, target: &Thing) -> bool {
    !geometry.rejects_sight(looker.sector, target.sector)
        && SightLine::new(geometry, level, looker, target).walk(geometry.map.root()).is_ok()
}

/// Where each thing's view was last blocked, which is where it will most likely be blocked again.
/// These are only hints: a wrong one costs time, and changes no answer.
#[derive(Debug, Default)]
pub struct Obstructions(Vec<Option<SubsectorId>>);

impl World<'_> {
    /// The same as [`can_see`], but quicker.
    #[inline]
    pub(in crate::world) fn sees(&mut self, looker: ThingId, target: ThingId) -> bool {
        !self.geometry.rejects_sight(self[looker].sector, self[target].sector)
            && self.has_clear_view(looker, target)
    }

    fn has_clear_view(&mut self, looker: ThingId, target: ThingId) -> bool {
        let (level, Obstructions(hints)) = (&*self.level, &mut self.scratch.obstructions);
        hints.resize(level.things.len(), None);
        let mut line = SightLine::new(self.geometry, level, &level[looker], &level[target]);
        let hint = &mut hints[looker.index()];
        if hint.is_none_or(|subsector| !line.is_blocked_in(subsector)) {
            *hint = line.walk(self.geometry.map.root()).err();
        }
        hint.is_none()
    }
}

#[derive(Clone, Copy)]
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

impl<'a> SightLine<'a> {
    #[inline]
    fn new(geometry: &'a Geometry, level: &'a Level, looker: &Thing, target: &Thing) -> Self {
        let eye = looker.top() - (looker.height >> 2);
        let path = Ray::between(looker.position, target.position);
        let (top, bottom) = (target.top() - eye, target.z - eye);
        Self { geometry, level, path, end: target.position, eye, top, bottom }
    }

    /// Goes through the subsectors under `child`, and fails with the one that blocks the view.
    fn walk(&mut self, mut child: Child) -> Result<(), SubsectorId> {
        loop {
            let node = match child {
                Child::Node(id) => &self.geometry.map[id],
                Child::Subsector(id) => return if self.passes(id) { Ok(()) } else { Err(id) },
            };
            let (near, crosses) = self.meets(&node.partition);
            child = node.children[near as usize];
            if crosses {
                self.walk(child)?;
                child = node.children[near.opposite() as usize];
            }
        }
    }

    /// Whether a subsector blocks the view all by itself, and a walk would come to it. Whatever
    /// the walk met first could only narrow the window, so it would surely fail.
    fn is_blocked_in(mut self, id: SubsectorId) -> bool {
        let Geometry { map, ancestry, .. } = self.geometry;
        let Some(mut branches) = ancestry.above(id) else { return false };
        !self.passes(id)
            && branches.all(|(node, side)| {
                let (near, crosses) = self.meets(&map[node].partition);
                crosses || near == side
            })
    }

    /// The side of a partition that the line starts on, and whether it goes on to the other.
    #[inline]
    fn meets(&self, partition: &Ray) -> (Facing, bool) {
        let near = side_of(partition, self.path.origin).unwrap_or(Facing::Front);
        (near, side_of(partition, self.end) != Some(near))
    }

    #[inline]
    fn passes(&mut self, id: SubsectorId) -> bool {
        self.geometry.map.segs_of(id).iter().all(|seg| self.passes_seg(seg))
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
