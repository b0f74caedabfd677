//! Whether one thing can see another: a walk through the BSP that narrows a vertical window.

use std::hint::select_unpredictable;

use ticlock_fixed::{BoundingBox, Facing, Fixed, Ray, Vec2};
use ticlock_wad_tools::map::{Child, SubsectorId};

use crate::geometry::{Divider, Wall, Worklists};
use crate::world::World;
use crate::{Geometry, Level, Seat, Thing, ThingId};

/// Whether any of `target` shows from the eyes of `looker`.
#[doc(alias = "P_CheckSight")]
pub(crate) fn can_see(geometry: &Geometry, level: &Level, looker: &Thing, target: &Thing) -> bool {
    !geometry.rejects_sight(looker.sector, target.sector)
        && !is_parted_by_water(geometry, level, looker, target)
        && (share_subsector(geometry, looker.position, target.position)
            || SightLine::<true>::new(geometry, level, looker, target).search().is_ok())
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

/// Where each thing's view was last blocked, if it was. It will most likely be the same again.
/// These are only hints: a wrong one costs time, and changes no answer.
#[derive(Debug, Default)]
pub struct Obstructions {
    hints: Vec<Option<Obstruction>>,
    worklists: Box<Worklists>,
}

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
            && match self.compat.later_sight {
                true => self.sees_by_later_rules(looker, target),
                false => self.has_clear_view::<false>(looker, target),
            }
    }

    #[inline(never)]
    fn sees_by_later_rules(&mut self, looker: ThingId, target: ThingId) -> bool {
        !is_parted_by_water(self.geometry, self.level, &self[looker], &self[target])
            && (self.has_clear_view::<true>(looker, target)
                || self[looker].sector == self[target].sector
                    && share_subsector(
                        self.geometry,
                        self.extra(looker).linked_at,
                        self.extra(target).linked_at,
                    ))
    }

    #[inline(always)]
    fn has_clear_view<const LATER: bool>(&mut self, looker: ThingId, target: ThingId) -> bool {
        let (level, Obstructions { hints, worklists }) =
            (&*self.level, &mut self.scratch.obstructions);
        // In a netgame a monster looks at several players by turns.
        let per_looker = if self.settings.netgame { Seat::VANILLA_COUNT } else { 1 };
        hints.resize(level.things.len() * per_looker, None);
        let seat = level[target].player.map_or(0, Seat::index);
        let line = SightLine::<LATER>::new(self.geometry, level, &level[looker], &level[target]);
        let hint = &mut hints[looker.index() * per_looker + seat % per_looker];
        let is_as_before = match *hint {
            Some(obstruction) => line.is_blocked_by(obstruction),
            None => LATER && line.is_surely_clear(worklists),
        };
        if !is_as_before {
            *hint = line.search().err();
        }
        hint.is_none()
    }
}

/// The sides of a partition that the ends of a path are on.
#[derive(Clone, Copy)]
struct Sides {
    start: Facing,
    end: Option<Facing>,
}

impl Sides {
    /// Whether Doom's walk goes into this side.
    #[inline(always)]
    fn include(self, side: Facing) -> bool {
        (self.start == side) | (self.end != Some(side.opposite()))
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

    #[inline(always)]
    fn sides_of(&self, partition: &Ray) -> Sides {
        let start = self.side_of(partition, self.path.origin).unwrap_or(Facing::Front);
        Sides { start, end: self.side_of(partition, self.end) }
    }

    /// Whether a line is clear of the box around the path.
    fn is_far_from(&self, line: &BoundingBox) -> bool {
        let (from, to) = (self.path.origin, self.end);
        line.left > from.x.max(to.x)
            || line.right < from.x.min(to.x)
            || line.bottom > from.y.max(to.y)
            || line.top < from.y.min(to.y)
    }

    /// Fails with what blocks the view.
    #[inline(never)]
    fn search(mut self) -> Result<(), Obstruction> {
        self.walk(&self.geometry.sight_tree.divider(&self.path), self.geometry.map.root())
    }

    /// Goes through the subsectors under `child`. Doom goes wherever the partitions allow, but a
    /// branch whose lines all lie to one side of the path has none that it crosses.
    #[doc(alias = "P_CrossBSPNode")]
    fn walk(&mut self, divider: &Divider, mut child: Child) -> Result<(), Obstruction> {
        loop {
            let fork = match child {
                Child::Node(id) => self.geometry.sight_tree.fork(id),
                Child::Subsector(id) => return self.cross(id),
            };
            let sides = self.sides_of(&fork.partition);
            let (near, far) = (sides.start as usize, sides.start.opposite() as usize);
            let goes_near = !divider.misses(fork.extents[near]);
            let goes_far =
                sides.include(sides.start.opposite()) && !divider.misses(fork.extents[far]);
            child = match (goes_near, goes_far) {
                (false, false) => return Ok(()),
                (true, false) => fork.children[near],
                (false, true) => fork.children[far],
                (true, true) => {
                    self.walk(divider, fork.children[near])?;
                    fork.children[far]
                }
            };
        }
    }

    /// Whether the view is clear past every wall near it. Doom's walk meets only some of those, and
    /// neither meeting fewer nor meeting them in another order can block a view.
    #[inline(never)]
    fn is_surely_clear(mut self, worklists: &mut Worklists) -> bool {
        let (ends, divider) =
            ([self.path.origin, self.end], self.geometry.sight_tree.divider(&self.path));
        let index = self.geometry.wall_index.as_ref().filter(|_| divider.is_exact);
        let walls = index.and_then(|index| index.near(&divider, ends, worklists));
        walls.is_some_and(|mut walls| walls.all(|wall| self.passes(wall)))
    }

    /// Whether a seg blocks the view all by itself, and Doom's walk would come to it. Whatever that
    /// met first could only narrow the window, so it would surely fail.
    fn is_blocked_by(mut self, Obstruction { subsector, seg }: Obstruction) -> bool {
        let Geometry { map, sight_tree, .. } = self.geometry;
        let Some(mut branches) = sight_tree.above(subsector) else { return false };
        sight_tree.walls_of(map, subsector).get(seg as usize).is_some_and(|wall| !self.passes(wall))
            && branches.all(|(partition, side)| self.sides_of(partition).include(side))
    }

    #[inline]
    #[doc(alias = "P_CrossSubsector")]
    fn cross(&mut self, subsector: SubsectorId) -> Result<(), Obstruction> {
        let Geometry { map, sight_tree, .. } = self.geometry;
        let stop = sight_tree.walls_of(map, subsector).iter().position(|wall| !self.passes(wall));
        stop.map_or(Ok(()), |seg| Err(Obstruction { subsector, seg: seg as u32 }))
    }

    #[inline(always)]
    fn passes(&mut self, wall: &Wall) -> bool {
        let line = &wall.ray;
        if self.side_of(&self.path, line.origin) == self.side_of(&self.path, line.end())
            || self.side_of(line, self.path.origin) == self.side_of(line, self.end)
            || LATER && self.geometry.compat.sight_checks_boxes && self.is_far_from(&wall.bounds())
        {
            return true;
        }
        let Some(back) = wall.back else { return false };
        let (front, back) = (&self.level[wall.front], &self.level[back]);
        let (steps, hangs) = (front.floor != back.floor, front.ceiling != back.ceiling);
        if !(steps | hangs) {
            return true;
        }
        let (sill, lintel) = (front.floor.max(back.floor), front.ceiling.min(back.ceiling));
        if sill >= lintel {
            return false;
        }
        let fraction = self.path.crossing_fraction(line);
        let [bottom, top] = [sill, lintel].map(|edge| (edge - self.eye) / fraction);
        self.bottom = self.bottom.max(select_unpredictable(steps, bottom, Fixed::MIN));
        self.top = self.top.min(select_unpredictable(hangs, top, Fixed::MAX));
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
            select_unpredictable(point.x <= origin.x, delta.y.is_positive(), delta.y.is_negative());
        (point.x == origin.x, behind)
    } else if delta.y.is_zero() {
        let behind =
            select_unpredictable(point.y <= origin.y, delta.x.is_negative(), delta.x.is_positive());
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

#[cfg(test)]
mod tests {
    use ticlock_wad_tools::{WadStack, builtin};

    use super::*;
    use crate::tables::ThingKind;
    use crate::{Content, Game, GameVersion, Patches, Settings};

    #[test]
    fn the_shortcuts_agree_with_a_walk_that_leaves_out_no_branch() {
        let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default()).unwrap();
        let (mut random, mut worklists) = (fastrand::Rng::with_seed(1), Worklists::default());
        let (mut blocked, mut confirmed) = (0, 0);
        for version in [GameVersion::Doom19, GameVersion::Boom, GameVersion::Mbf21] {
            let settings = Settings::new(version, content.wads().maps()[0]);
            let game = Game::new(content.clone(), settings).unwrap();
            let (geometry, level) = (&**game.geometry(), &game.state().level);
            let area = geometry.map.bounds();
            for _ in 0..50_000 {
                // Round numbers fall on walls and on partitions.
                let roundness = -1 << random.u32(0..23);
                let [looker, target] = [(); 2].map(|()| {
                    let mut between = |low: Fixed, high: Fixed| {
                        Fixed::from_bits(random.i32(low.to_bits()..=high.to_bits()) & roundness)
                    };
                    let position =
                        Vec2::new(between(area.left, area.right), between(area.bottom, area.top));
                    let z = level[geometry.sector_at(position)].floor;
                    Thing { position, z, ..game.blank_thing(ThingKind::Player) }
                });
                let line = SightLine::<true>::new(geometry, level, &looker, &target);
                let sees = { line }.walk(&Divider::default(), geometry.map.root()).is_ok();
                assert_eq!(line.search().is_ok(), sees, "{:?}", line.path);
                let is_confirmed = line.is_surely_clear(&mut worklists);
                assert!(sees || !is_confirmed, "{:?}", line.path);
                blocked += u32::from(!sees);
                confirmed += u32::from(is_confirmed);
            }
        }
        assert!(blocked > 5_000 && confirmed > 5_000, "{blocked} blocked, {confirmed} confirmed");
    }
}
