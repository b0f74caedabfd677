//! Scrolling walls and flats, and conveyors.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_wad_tools::map::SectorId;

use crate::geometry::{ScrollTarget, Scroller};
use crate::state::Scroll;
use crate::tables::ThingFlags;
use crate::world::{ScrollControl, World};

impl World<'_> {
    pub(super) fn start_scrollers(&mut self) {
        let start =
            |it: &Scroller| Scroll { last_height: self.control_height(it), ..Scroll::default() };
        self.level.extension.scrolls = self.geometry.features.scrollers.iter().map(start).collect();
    }

    fn control_height(&self, scroller: &Scroller) -> Fixed {
        self[scroller.control_sector].floor + self[scroller.control_sector].ceiling
    }

    #[doc(alias = "T_Scroll")]
    pub(super) fn run_scrollers(&mut self) {
        for (index, scroller) in self.geometry.features.scrollers.iter().enumerate() {
            let height = self.control_height(scroller);
            let Some(scroll) = self.level.extension.scrolls.get_mut(index) else { return };
            let moved =
                scroller.rate * (height - std::mem::replace(&mut scroll.last_height, height));
            scroll.velocity = match scroller.control {
                ScrollControl::Steady => scroller.rate,
                ScrollControl::Displacement => moved,
                ScrollControl::Acceleration => scroll.velocity + moved,
            };
            let step = scroll.velocity;
            match scroller.target {
                ScrollTarget::Picture(_) => scroll.offset += step,
                ScrollTarget::Things(sector) if step != Vec2::ZERO => self.convey(sector, step),
                ScrollTarget::Things(_) => {}
            }
        }
    }

    /// Moves what stands on a sector's floor, or is under its water.
    fn convey(&mut self, sector: SectorId, step: Vec2) {
        let floor = self[sector].floor;
        let surface =
            self.geometry.water_of(sector).map(|water| self[water].floor).filter(|&it| it > floor);
        self.for_things_touching(sector, |world, id| {
            let thing = &world[id];
            let stands = !thing.is(ThingFlags::NO_GRAVITY) && thing.z <= floor;
            if !thing.is(ThingFlags::NO_CLIP) && (stands || Some(thing.z) < surface) {
                world.carry(id, step);
            }
        });
    }
}
