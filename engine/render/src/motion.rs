//! Smoothing movement between tics, from a record of where things were.

use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_sim::{BySeat, Game, Player, Seat, Sector, State, Thing, ThingId};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::SectorId;

use crate::Camera;

/// After a longer gap between frames, as when a demo is wound on, nothing is smoothed.
const LONGEST_GAP_TICS: u32 = 4;
/// Anything that moves further has teleported, or is a floor that moves at once.
const LONGEST_STEP: Fixed = Fixed::from_int(128);

#[derive(Clone, Copy)]
struct Pose {
    born: u32,
    /// Whether it was a player frozen by a teleporter.
    frozen: bool,
    place: Camera,
}

impl Pose {
    fn of(thing: &Thing) -> Self {
        let place = Camera { position: thing.position, z: thing.z, angle: thing.angle };
        Self { born: thing.born, frozen: thing.player.is_some() && thing.reaction > 0, place }
    }
}

/// All that moves smoothly, at one tic.
#[derive(Default)]
struct Record {
    /// The level, the time in it and the game's tic; `None` if there is nothing to go on.
    moment: Option<(MapName, u32, u32)>,
    things: Vec<Option<Pose>>,
    heights: Vec<[Fixed; 2]>,
    /// How far each of Boom's scrollers had got.
    scrolls: Vec<Vec2>,
    /// Each player's eye height and weapon offset.
    players: BySeat<(Fixed, Vec2)>,
}

impl Record {
    fn take(&mut self, game: &Game) {
        let state = game.state();
        self.moment = Some((state.level.map, state.level.time, state.tic));
        self.things.fill(None);
        for (id, thing) in state.level.things() {
            self.things.resize(self.things.len().max(id.index() + 1), None);
            self.things[id.index()] = Some(Pose::of(thing));
        }
        self.heights.clear();
        self.heights.extend(state.level.sectors().iter().map(|it| [it.floor, it.ceiling]));
        self.scrolls.clear();
        self.scrolls.extend(game.geometry().scrolled(&state.level).map(|(_, offset)| offset));
        for seat in Seat::all() {
            self.players[seat] = (state.eye_z(seat), state.players[seat].weapon_sprite.offset);
        }
    }

    fn leads_to(&self, state: &State) -> bool {
        self.moment.is_some_and(|(map, time, tic)| {
            let recent = state.tic.wrapping_sub(tic) <= LONGEST_GAP_TICS;
            recent && map == state.level.map && time <= state.level.time
        })
    }
}

/// The last two tics that were drawn.
#[derive(Default)]
pub(crate) struct Motion {
    earlier: Record,
    latest: Record,
}

impl Motion {
    /// Notes the game's state, and gives the way to show it `progress` of the way on from the tic before.
    pub fn blend(&mut self, game: &Game, progress: Option<Fixed>) -> Blend<'_> {
        let state = game.state();
        let Some(progress) = progress else { return Blend(None) };
        if self.latest.moment.is_none_or(|(.., tic)| tic != state.tic) {
            std::mem::swap(&mut self.earlier, &mut self.latest);
        }
        // Taken afresh for every frame, because a rollback can change a tic already seen.
        self.latest.take(game);
        Blend(self.earlier.leads_to(state).then_some((&self.earlier, progress)))
    }
}

/// An earlier tic, and how far to go from it toward the present one.
#[derive(Clone, Copy)]
pub(crate) struct Blend<'a>(Option<(&'a Record, Fixed)>);

fn mix(from: Fixed, to: Fixed, progress: Fixed) -> Fixed {
    if (to - from).abs() > LONGEST_STEP { to } else { from + (to - from) * progress }
}

impl Camera {
    /// The place `progress` of the way, from 0 to 1, to where it is a tic later.
    #[doc(hidden)]
    #[must_use]
    pub fn toward(self, to: Self, progress: f32) -> Self {
        let progress = Fixed::from_bits((progress * Fixed::ONE.to_bits() as f32) as i32);
        if self.teleports_to(to) { to } else { self.mix(to, progress) }
    }

    #[inline]
    fn teleports_to(self, to: Self) -> bool {
        (to.position - self.position).rough_length() > LONGEST_STEP
    }

    #[inline]
    fn mix(self, to: Self, progress: Fixed) -> Self {
        let turn = Fixed::from_bits((to.angle - self.angle).to_signed()) * progress;
        Self {
            position: self.position + (to.position - self.position) * progress,
            z: mix(self.z, to.z, progress),
            angle: self.angle + Angle::from_signed(turn.to_bits()),
        }
    }
}

impl Blend<'_> {
    /// Where a thing was, unless it has since appeared or teleported.
    fn origin(self, id: ThingId, thing: &Thing) -> Option<(Camera, Fixed)> {
        let (earlier, progress) = self.0?;
        let (was, is) = ((*earlier.things.get(id.index())?)?, Pose::of(thing));
        let teleported = was.place.teleports_to(is.place) || is.frozen && !was.frozen;
        (was.born == is.born && !teleported).then_some((was.place, progress))
    }

    /// Where a thing's feet are, and which way it faces.
    #[inline]
    pub fn thing(self, id: ThingId, thing: &Thing) -> Camera {
        let place = Pose::of(thing).place;
        self.origin(id, thing).map_or(place, |(was, progress)| was.mix(place, progress))
    }

    /// Where a player's eyes are, if they have a body.
    pub fn eyes(self, state: &State, seat: Seat) -> Option<Camera> {
        let id = state.players[seat].body?;
        let (body, z) = (&state.level[id], state.eye_z(seat));
        let smooth = self.0.filter(|_| self.origin(id, body).is_some());
        let z = smooth.map_or(z, |(earlier, progress)| mix(earlier.players[seat].0, z, progress));
        Some(Camera { z, ..self.thing(id, body) })
    }

    /// How far a player's weapon and its flash are drawn from where they now are.
    pub fn weapon_lag(self, seat: Seat, player: &Player) -> Vec2 {
        self.0.map_or(Vec2::ZERO, |(earlier, progress)| {
            (earlier.players[seat].1 - player.weapon_sprite.offset) * (Fixed::ONE - progress)
        })
    }

    /// The heights of a sector's floor and ceiling.
    #[inline]
    pub fn heights(self, id: SectorId, sector: &Sector) -> [Fixed; 2] {
        let now = [sector.floor, sector.ceiling];
        match self
            .0
            .and_then(|(earlier, progress)| Some((earlier.heights.get(id.index())?, progress)))
        {
            Some((was, progress)) => [0, 1].map(|part| mix(was[part], now[part], progress)),
            None => now,
        }
    }

    /// How far the scroller at `index` has got.
    pub fn scroll(self, index: usize, now: Vec2) -> Vec2 {
        match self.0.and_then(|(earlier, progress)| Some((earlier.scrolls.get(index)?, progress))) {
            Some((was, progress)) => {
                Vec2::new(mix(was.x, now.x, progress), mix(was.y, now.y, progress))
            }
            None => now,
        }
    }

    /// The level's age in tics, wrapping round as scrolling walls do.
    pub fn time(self, now: u32) -> Fixed {
        let to = Fixed::from_int(now as i32);
        match self.0.and_then(|(earlier, progress)| Some((earlier.moment?, progress))) {
            Some(((_, was, _), progress)) => mix(Fixed::from_int(was as i32), to, progress),
            None => to,
        }
    }
}
