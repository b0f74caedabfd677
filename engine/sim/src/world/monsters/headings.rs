//! A monster's choice of heading.

use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use wide::i32x8;

use crate::geometry::MAX_RADIUS;
use crate::state::Friction;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::world::physics::blockmap::all_by_columns;
use crate::world::physics::collision::Leap;
use crate::world::physics::thing_contact::{ACTS_ON_TOUCH, Contact};
use crate::{Heading, RandomClass, Thing, ThingId};

/// The greatest speed and radius for which things are surveyed, in whole units.
const MAX_SURVEYED: i32 = 255;

/// Some of the eight headings, a bit for each.
#[derive(Clone, Copy)]
struct Headings(u8);

impl Headings {
    #[inline]
    fn without(self, heading: Heading) -> Self {
        Self(self.0 & !((1_u32 << heading as u32) as u8))
    }

    #[inline]
    fn contains(self, heading: Heading) -> bool {
        u32::from(self.0) >> heading as u32 & 1 != 0
    }
}

/// The headings that a monster has yet to try.
///
/// Doom tries some twice, and searches the things again for each. Where a step that fails leaves no
/// trace, one search does for all eight, and none is tried twice.
struct Tries {
    left: Headings,
    /// Whether those that a thing blocks have been left out.
    is_surveyed: bool,
}

impl World<'_> {
    #[doc(alias = "P_NewChaseDir")]
    pub(super) fn choose_heading(&mut self, id: ThingId, failed: Heading) {
        let Some(target) = self[id].target else { return };
        if self.compat.mbf_things {
            self.choose_heading_with_care(id, target);
        } else {
            self.head_along(id, self[target].position - self[id].position, failed);
        }
    }

    /// Takes the first heading that it can step along, nearest to `offset` first. A step along
    /// `failed` has just been tried.
    #[doc(alias = "P_DoNewChaseDir")]
    pub(super) fn head_along(&mut self, id: ThingId, offset: Vec2, failed: Heading) {
        let old = self[id].heading;
        let back = old.opposite();
        let tries = &mut match self.headings_clear_of_things(id) {
            Some(clear) => Tries { left: clear.without(failed), is_surveyed: true },
            None => Tries { left: Headings(u8::MAX), is_surveyed: false },
        };
        let mut ahead =
            |world: &mut Self, heading| heading != back && world.try_walk(id, heading, tries);

        let mut axes = [
            heading_along(offset.x, Heading::East, Heading::West),
            heading_along(offset.y, Heading::North, Heading::South),
        ];
        if ahead(self, diagonal(axes)) {
            return;
        }
        if (self.random.byte(RandomClass::ChaseAxis) > 200) | (offset.y.abs() > offset.x.abs()) {
            axes.reverse();
        }
        if ahead(self, axes[0]) || ahead(self, axes[1]) || ahead(self, old) {
            return;
        }
        let is_clockwise = self.random.byte(RandomClass::ChaseTurn) & 1 == 0;
        let mut round = tries.left.without(back);
        while round.0 != 0 {
            let next = if is_clockwise { round.0.ilog2() } else { round.0.trailing_zeros() };
            let heading = Heading::ALL[next as usize];
            if self.try_walk(id, heading, tries) {
                return;
            }
            round = round.without(heading);
        }
        if !self.try_walk(id, back, tries) {
            self[id].heading = Heading::Nowhere;
        }
    }

    #[inline(always)]
    #[doc(alias = "P_TryWalk")]
    fn try_walk(&mut self, id: ThingId, heading: Heading, tries: &mut Tries) -> bool {
        tries.left.contains(heading) && self.walk_along(id, heading, tries)
    }

    #[inline(never)]
    fn walk_along(&mut self, id: ThingId, heading: Heading, tries: &mut Tries) -> bool {
        self[id].heading = heading;
        let walked = if tries.is_surveyed {
            tries.left = tries.left.without(heading);
            self.take_step(id, Friction::NORMAL, Leap::Never, Some(Contact::None))
        } else {
            self.step(id)
        };
        if walked {
            self[id].steps_left = self.random.byte(RandomClass::Walk) & 15;
        }
        walked
    }

    /// The headings along which a step would touch no solid thing, if that is quick to say and a
    /// step that fails leaves no trace.
    #[inline(always)]
    fn headings_clear_of_things(&self, id: ThingId) -> Option<Headings> {
        let Thing { position, radius, flags, .. } = self[id];
        let speed = self.info(id).speed;
        // A check that is under way would go on with the probe that a failed step left.
        let is_outermost = self.thinking == Some(id) && self.scratch.frame_depth == 1;
        let is_plain = !flags.intersects(ACTS_ON_TOUCH | ThingFlags::NO_CLIP)
            && (0..=MAX_SURVEYED).contains(&(speed | radius.floor()));
        if !(is_outermost && is_plain && self.has_map_grid && self.geometry.has_plain_steps) {
            return None;
        }
        let strides = |axis: fn(Vec2) -> Fixed| {
            i32x8::new(std::array::from_fn(|way| axis(Heading::ALL[way].step()).to_bits())) * speed
        };
        let (across, along) = (strides(|it| it.x), strides(|it| it.y));
        let range = radius + Fixed::from_int(speed);
        let [first, last] = self.cells_under(BoundingBox::around(position, range + MAX_RADIUS));
        let mut blocked = 0;
        let mut survey = |cell, thing: &Thing| {
            let offset = thing.position - position;
            let reach = i32x8::splat((thing.radius + radius).to_bits());
            let is_near = |strides: i32x8, offset: Fixed| {
                reach.simd_gt((strides - i32x8::splat(offset.to_bits())).abs())
            };
            blocked |= (is_near(across, offset.x) & is_near(along, offset.y)).to_bitmask();
            // Doom's search can miss one that is wide, or that has left its cell unannounced.
            thing.radius <= MAX_RADIUS && self.level.grid.locate(thing.position) == cell
        };
        let is_in_range = |&(other, thing): &(ThingId, &Thing)| {
            thing.touches(position, range) & thing.is(ThingFlags::SOLID) & (other != id)
        };
        let overflows = first.0 > last.0 || first.1 > last.1;
        let is_sure = !overflows
            && all_by_columns([first, last], |cell| {
                self.level.things_in(cell).filter(is_in_range).all(|(_, thing)| survey(cell, thing))
            });
        is_sure.then_some(Headings(!blocked as u8))
    }
}

fn heading_along(offset: Fixed, ahead: Heading, behind: Heading) -> Heading {
    const NEAR_ENOUGH: Fixed = Fixed::from_int(10);
    match offset {
        _ if offset > NEAR_ENOUGH => ahead,
        _ if offset < -NEAR_ENOUGH => behind,
        _ => Heading::Nowhere,
    }
}

fn diagonal(axes: [Heading; 2]) -> Heading {
    match axes {
        [Heading::East, Heading::North] => Heading::NorthEast,
        [Heading::West, Heading::North] => Heading::NorthWest,
        [Heading::West, Heading::South] => Heading::SouthWest,
        [Heading::East, Heading::South] => Heading::SouthEast,
        _ => Heading::Nowhere,
    }
}
