//! Whether one thing can see another: a walk through the BSP that narrows a vertical window.

use ticlock_fixed::{BoundingBox, Facing, Fixed, Ray, Vec2};
use ticlock_wad_tools::map::{Child, Seg, SubsectorId};

use crate::world::World;
use crate::{Geometry, Level, Thing, ThingId};

/// Whether any of `target` shows from the eyes of `looker`.
#[doc(alias = "P_CheckSight")]
pub(crate) fn can_see(geometry: &Geometry, level: &Level, looker: &Thing, target: &Thing) -> bool {
    !geometry.rejects_sight(looker.sector, target.sector)
        && !is_parted_by_water(geometry, level, looker, target)
        && (share_subsector(geometry, looker.position, target.position)
            || SightLine::<true>::new(geometry, level, looker, target)
                .walk(geometry.map.root())
                .is_ok())
}

/// Whether a false floor or ceiling of either thing's sector lies between them.
fn is_parted_by_water(geometry: &Geometry, level: &Level, one: &Thing, other: &Thing) -> bool {
    [(one, other), (other, one)].into_iter().any(|(near, far)| {
        geometry.water_of(near.sector).map(|water| &level[water]).is_some_and(|water| {
            // Boom quirk (P_CheckSight): the far thing is given the near one's height.
            near.top() <= water.floor && far.z >= water.floor
                || near.z >= water.ceiling && far.z + near.height <= water.ceiling
        })
    })
}

fn share_subsector(geometry: &Geometry, one: Vec2, other: Vec2) -> bool {
    geometry.compat.sees_own_subsector
        && geometry.map.subsector_at(one) == geometry.map.subsector_at(other)
}

/// Where each thing's view was last blocked, which is where it will most likely be blocked again.
/// These are only hints: a wrong one costs time, and changes no answer.
#[derive(Debug, Default)]
pub struct Obstructions(Vec<Option<Obstruction>>);

/// A subsector, and the seg in it at which a view was lost.
#[derive(Clone, Copy, Debug)]
struct Obstruction {
    subsector: SubsectorId,
    seg: u32,
}

impl World<'_> {
    /// The same as [`can_see`], but quicker.
    #[inline]
    pub(in crate::world) fn sees(&mut self, looker: ThingId, target: ThingId) -> bool {
        !self.geometry.rejects_sight(self[looker].sector, self[target].sector)
            && match self.compat.extended_maps {
                true => self.sees_by_later_rules(looker, target),
                false => self.has_clear_view::<false>(looker, target),
            }
    }

    #[inline(never)]
    fn sees_by_later_rules(&mut self, looker: ThingId, target: ThingId) -> bool {
        let [one, other] = [looker, target].map(|id| self.extra(id).linked_at);
        !is_parted_by_water(self.geometry, self.level, &self[looker], &self[target])
            && (self.has_clear_view::<true>(looker, target)
                || self[looker].sector == self[target].sector
                    && share_subsector(self.geometry, one, other))
    }

    #[inline(always)]
    fn has_clear_view<const LATER: bool>(&mut self, looker: ThingId, target: ThingId) -> bool {
        let (level, Obstructions(hints)) = (&*self.level, &mut self.scratch.obstructions);
        hints.resize(level.things.len(), None);
        let mut line =
            SightLine::<LATER>::new(self.geometry, level, &level[looker], &level[target]);
        let hint = &mut hints[looker.index()];
        if hint.is_none_or(|obstruction| !line.is_blocked_by(obstruction)) {
            *hint = line.walk(self.geometry.map.root()).err();
        }
        hint.is_none()
    }
}

/// Without `LATER`, no behaviour of Boom's or after is asked about, as this is much of a tic's time.
#[derive(Clone, Copy)]
struct SightLine<'a, const LATER: bool> {
    geometry: &'a Geometry,
    level: &'a Level,
    path: Ray,
    end: Vec2,
    eye: Fixed,
    /// The heights above the eye, at the target's distance, between which it can still be seen.
    top: Fixed,
    bottom: Fixed,
}

impl<'a, const LATER: bool> SightLine<'a, LATER> {
    #[inline]
    fn new(geometry: &'a Geometry, level: &'a Level, looker: &Thing, target: &Thing) -> Self {
        let eye = looker.top() - (looker.height >> 2);
        let path = Ray::between(looker.position, target.position);
        let (top, bottom) = (target.top() - eye, target.z - eye);
        Self { geometry, level, path, end: target.position, eye, top, bottom }
    }

    #[inline(always)]
    fn side_of(&self, line: &Ray, point: Vec2) -> Option<Facing> {
        side_of(line, point, LATER && self.geometry.compat.sight_compares_y)
    }

    /// Whether a line is clear of the box around the path.
    fn is_far_from(&self, line: &BoundingBox) -> bool {
        let (from, to) = (self.path.origin, self.end);
        line.left > from.x.max(to.x)
            || line.right < from.x.min(to.x)
            || line.bottom > from.y.max(to.y)
            || line.top < from.y.min(to.y)
    }

    /// Goes through the subsectors under `child`, and fails with what blocks the view.
    #[doc(alias = "P_CrossBSPNode")]
    fn walk(&mut self, mut child: Child) -> Result<(), Obstruction> {
        loop {
            let node = match child {
                Child::Node(id) => &self.geometry.map[id],
                Child::Subsector(id) => return self.cross(id),
            };
            let near = self.side_of(&node.partition, self.path.origin).unwrap_or(Facing::Front);
            child = node.children[near as usize];
            if self.side_of(&node.partition, self.end) != Some(near) {
                self.walk(child)?;
                child = node.children[near.opposite() as usize];
            }
        }
    }

    /// Whether a seg blocks the view all by itself, and a walk would come to it. Whatever the walk
    /// met first could only narrow the window, so it would surely fail.
    fn is_blocked_by(mut self, Obstruction { subsector, seg }: Obstruction) -> bool {
        let Geometry { map, bsp_parents, .. } = self.geometry;
        let Some(mut branches) = bsp_parents.above(subsector) else { return false };
        map.segs_of(subsector).get(seg as usize).is_some_and(|seg| !self.passes_seg(seg))
            && branches.all(|(node, side)| {
                let partition = &map[node].partition;
                self.side_of(partition, self.path.origin).unwrap_or(Facing::Front) == side
                    || self.side_of(partition, self.end) != Some(side.opposite())
            })
    }

    #[inline]
    #[doc(alias = "P_CrossSubsector")]
    fn cross(&mut self, subsector: SubsectorId) -> Result<(), Obstruction> {
        let stop =
            self.geometry.map.segs_of(subsector).iter().position(|seg| !self.passes_seg(seg));
        stop.map_or(Ok(()), |seg| Err(Obstruction { subsector, seg: seg as u32 }))
    }

    #[inline(always)]
    fn passes_seg(&mut self, seg: &Seg) -> bool {
        let line = &self.geometry[seg.line];
        if LATER && self.geometry.compat.sight_checks_boxes && self.is_far_from(&line.bounds)
            || self.side_of(&self.path, line.ray.origin) == self.side_of(&self.path, line.ray.end())
            || self.side_of(&line.ray, self.path.origin) == self.side_of(&line.ray, self.end)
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

/// The side of `line` that `point` is on, in whole units; `None` if on it.
#[inline]
#[doc(alias = "P_DivlineSide")]
fn side_of(line: &Ray, point: Vec2, compares_y: bool) -> Option<Facing> {
    let Ray { origin, delta } = *line;
    let (on_line, behind) = if delta.x.is_zero() {
        let behind =
            if point.x <= origin.x { delta.y.is_positive() } else { delta.y.is_negative() };
        (point.x == origin.x, behind)
    } else if delta.y.is_zero() {
        let behind =
            if point.y <= origin.y { delta.x.is_negative() } else { delta.x.is_positive() };
        // Vanilla quirk: it compares x with y. Monsters on such a spot see through walls.
        (origin.y == if compares_y { point.y } else { point.x }, behind)
    } else {
        let offset = point - origin;
        let (left, right) =
            (delta.y.floor() * offset.x.floor(), offset.y.floor() * delta.x.floor());
        (left == right, right > left)
    };
    (!on_line).then_some(if behind { Facing::Back } else { Facing::Front })
}
