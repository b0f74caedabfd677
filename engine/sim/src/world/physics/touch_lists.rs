//! Which things touch which sectors. Boom keeps both lists, and their order decides demos.

use ticlock_wad_tools::map::SectorId;

use crate::ThingId;
use crate::tables::ThingFlags;
use crate::world::World;

#[derive(Debug, Default)]
pub struct TouchScratch {
    found: Vec<SectorId>,
    /// How often any thing has come to touch a sector or ceased to.
    changes: u64,
    waiting: Vec<ThingId>,
    visited: Vec<ThingId>,
}

/// The list at `index`, which is empty until it is first needed.
fn list<T>(lists: &mut Vec<Vec<T>>, index: usize) -> &mut Vec<T> {
    if index >= lists.len() {
        lists.resize_with(index + 1, Vec::new);
    }
    &mut lists[index]
}

impl World<'_> {
    pub(in crate::world) fn sectors_touched(&self, id: ThingId) -> &[SectorId] {
        self.level.extension.sectors_touched.get(id.index()).map_or(&[], Vec::as_slice)
    }

    fn things_touching(&self, sector: SectorId) -> &[ThingId] {
        self.level.extension.things_touching.get(sector.index()).map_or(&[], Vec::as_slice)
    }

    /// Lists a thing that has just been put down in each sector that it touches.
    ///
    /// Boom quirk (`P_CreateSecNodeList`): it borrows the probe, so a check that is under way goes on
    /// from this thing's place.
    #[inline(never)]
    #[doc(alias("P_CreateSecNodeList", "PIT_GetSectors", "msecnode_t"))]
    pub(super) fn enter_sectors(&mut self, id: ThingId) {
        let thing = self[id];
        self.extra_mut(id).linked_at = thing.position;
        if thing.is(ThingFlags::UNSEEN) {
            return;
        }
        let probe = &mut self.scratch.probe;
        (probe.position, probe.sector, probe.bounds) =
            (thing.position, thing.sector, thing.bounds());
        if self.compat.linking_takes_probe {
            probe.mover = id;
        }
        let mut found = std::mem::take(&mut self.scratch.touches.found);
        found.clear();
        let mut add = |sector| {
            if found.iter().all(|&known| known != sector) {
                found.push(sector);
            }
        };
        self.for_lines_under(id, |_, line| {
            add(line.front);
            line.back.into_iter().for_each(&mut add);
        });
        add(thing.sector);
        if found.len() > 1 || self.extra(id).sole_sector != Some(thing.sector) {
            self.set_sectors(id, &found);
        }
        self.scratch.touches.found = found;
    }

    pub(in crate::world) fn leave_sectors(&mut self, id: ThingId) {
        self.set_sectors(id, &[]);
    }

    /// A thing keeps its place in the list of each sector that it touched already.
    fn set_sectors(&mut self, id: ThingId, sectors: &[SectorId]) {
        self.extra_mut(id).sole_sector = sectors.first().copied().filter(|_| sectors.len() == 1);
        let (extension, changes) = (&mut self.level.extension, &mut self.scratch.touches.changes);
        let touched = list(&mut extension.sectors_touched, id.index());
        if touched.len() == sectors.len() && touched.iter().all(|old| sectors.contains(old)) {
            return;
        }
        for left in touched.extract_if(.., |old| !sectors.contains(old)) {
            let things = list(&mut extension.things_touching, left.index());
            things.iter().rposition(|&it| it == id).map(|place| things.remove(place));
            *changes += 1;
        }
        for &sector in sectors {
            if !touched.contains(&sector) {
                touched.push(sector);
                list(&mut extension.things_touching, sector.index()).push(id);
                *changes += 1;
            }
        }
    }

    /// Visits the things that touch a sector, for a purpose that moves none of them.
    pub(in crate::world) fn for_things_touching(
        &mut self,
        sector: SectorId,
        mut visit: impl FnMut(&mut Self, ThingId),
    ) {
        for place in 0..self.things_touching(sector).len() {
            visit(self, self.things_touching(sector)[place]);
        }
    }

    /// Visits each thing that touches a sector once, newest first, as things come and go.
    #[doc(alias = "P_CheckSector")]
    pub(super) fn for_changing_things(
        &mut self,
        sector: SectorId,
        visit: impl Fn(&mut Self, ThingId),
    ) {
        let mut waiting = std::mem::take(&mut self.scratch.touches.waiting);
        let mut visited = std::mem::take(&mut self.scratch.touches.visited);
        let mut listed_at = None;
        visited.clear();
        loop {
            if listed_at.replace(self.scratch.touches.changes) != listed_at {
                visited.sort_unstable();
                waiting.clear();
                waiting.extend(
                    self.things_touching(sector)
                        .iter()
                        .filter(|id| visited.binary_search(id).is_err()),
                );
            }
            let Some(id) = waiting.pop().filter(|_| self.scratch.fault.is_none()) else { break };
            visited.push(id);
            visit(self, id);
        }
        (self.scratch.touches.waiting, self.scratch.touches.visited) = (waiting, visited);
    }
}
