//! How monsters notice players: by sight, and by noise that floods from sector to sector.

use ticlock_fixed::Angle;
use ticlock_wad_tools::map::SectorId;

use super::{ALTERNATIVES, WAKING};
use crate::geometry::Doorway;
use crate::state::Opening;
use crate::tables::ThingFlags;
use crate::world::World;
use crate::world::combat::MELEE_RANGE;
use crate::{RandomClass, Seat, ThingId};

/// The steps for which a monster that has seen a player is not drawn off by their dogs.
const PURSUIT_GRUDGE: i32 = 60;

/// Working memory for spreading a noise.
#[derive(Debug, Default)]
pub struct NoiseFlood {
    reached: Vec<Reach>,
    /// The sectors on the way to the current one, and the next doorway to try in each.
    route: Vec<(SectorId, Reach, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Reach {
    Unheard,
    /// Through one line that blocks sound; a second stops it.
    Muffled,
    Loud,
}

impl Reach {
    fn muffled(self) -> Self {
        if self == Self::Loud { Self::Muffled } else { Self::Unheard }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FieldOfView {
    Ahead,
    AllRound,
}

impl World<'_> {
    /// Tells every sector within earshot of `source` that `maker` made a noise.
    #[doc(alias("P_NoiseAlert", "P_RecursiveSound"))]
    pub(in crate::world) fn make_noise(&mut self, source: ThingId, maker: ThingId) {
        let (mut sector, mut reach, mut next) = (self[source].sector, Reach::Loud, 0);
        let (geometry, sectors) = (self.geometry, &mut self.level.sectors[..]);
        let NoiseFlood { reached, route } = &mut self.scratch.noise;
        reached.clear();
        reached.resize(sectors.len(), Reach::Unheard);
        (reached[sector.index()], sectors[sector.index()].noise_maker) = (reach, Some(maker));
        let mut doorways = &geometry[sector].doorways[..];
        let (mut last, mut last_with_back) = (None, None);
        loop {
            let Some(&Doorway { line, beyond, blocks_sound }) = doorways.get(next) else {
                let Some(earlier) = route.pop() else { break };
                (sector, reach, next) = earlier;
                doorways = &geometry[sector].doorways;
                continue;
            };
            (last, next) = (Some(line), next + 1);
            let Some(beyond) = beyond else { continue };
            last_with_back = last;
            let onward = if blocks_sound { reach.muffled() } else { reach };
            if onward > reached[beyond.index()]
                && Opening::between(&sectors[sector.index()], &sectors[beyond.index()])
                    .height
                    .is_positive()
            {
                route.push((sector, reach, next));
                (sector, reach, next, doorways) = (beyond, onward, 0, &geometry[beyond].doorways);
                (reached[sector.index()], sectors[sector.index()].noise_maker) =
                    (reach, Some(maker));
            }
        }
        // Doom measures every doorway's opening, and what is left of that can be read later.
        for line in [last_with_back, last].into_iter().flatten() {
            self.opening(&geometry[line]);
        }
    }

    /// Stands guard, and wakes on hearing or seeing a player.
    #[doc(alias = "A_Look")]
    pub(in crate::world) fn look(&mut self, id: ThingId) {
        self[id].grudge = 0;
        if self.extra(id).pursuit_steps != 0 {
            self.extra_mut(id).pursuit_steps = 0;
        }
        let wakes = match self.is_friend(id) {
            true => self.look_for_targets(id, FieldOfView::Ahead) || self.hears_target(id),
            false => self.hears_target(id) || self.look_for_targets(id, FieldOfView::Ahead),
        };
        if wakes {
            let info = self.info(id);
            self.cry(id, info.see_sound, &ALTERNATIVES[WAKING], RandomClass::See);
            self.set_frame(id, info.see);
        }
    }

    #[inline(always)]
    fn hears_target(&mut self, id: ThingId) -> bool {
        let noise_maker = self[self[id].sector].noise_maker;
        noise_maker.filter(|&maker| self[maker].is(ThingFlags::SHOOTABLE)).is_some_and(|maker| {
            self[id].target = Some(maker);
            !self[id].is(ThingFlags::AMBUSH) || self.sees(id, maker)
        })
    }

    /// Tries up to two players, going round the seats from where it last stopped. Returns whether
    /// one became the target.
    #[doc(alias = "P_LookForPlayers")]
    pub(super) fn look_for_players(&mut self, id: ThingId, field_of_view: FieldOfView) -> bool {
        let seats = self.settings.seat_count();
        // Vanilla quirk: it stops at the seat before the first, without looking there. So a
        // monster that starts at seat 2 is blind to a lone player for one look.
        let stop = self[id].last_look.previous_of(seats);
        let tries = if self.compat.looks_at_every_player { Seat::VANILLA_COUNT } else { 2 };
        let first = self.present_from(self[id].last_look).unwrap_or(stop);
        let (mut seat, mut found) = (first, false);
        for _ in 0..tries {
            if seat == stop {
                break;
            }
            let body = self[seat].body.filter(|_| self[seat].health > 0);
            found = body.is_some_and(|body| self.notices(id, body, field_of_view));
            if found {
                self[id].target = body;
                if !self.compat.old_pursuit {
                    self[id].grudge = PURSUIT_GRUDGE;
                }
                break;
            }
            let tried = seat;
            seat = self.present_from(seat.next_of(seats)).unwrap_or(stop);
            // Doom tries a lone player a second time, to no effect.
            if seat == tried {
                break;
            }
        }
        self[id].last_look = seat;
        found || self.compat.looks_at_every_player && self.returns_to_last_enemy(id)
    }

    #[inline(always)]
    #[doc(alias = "P_IsVisible")]
    pub(super) fn notices(
        &mut self,
        id: ThingId,
        body: ThingId,
        field_of_view: FieldOfView,
    ) -> bool {
        let in_view = || {
            let offset = self[body].position - self[id].position;
            let bearing = offset.angle() - self[id].angle;
            bearing <= Angle::DEG_90
                || bearing >= Angle::DEG_270
                || offset.rough_length() <= MELEE_RANGE
        };
        !self.geometry.rejects_sight(self[id].sector, self[body].sector)
            && (field_of_view == FieldOfView::AllRound || in_view())
            && self.sees(id, body)
    }
}
