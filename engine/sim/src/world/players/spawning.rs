//! Where and how players enter a level, come back to life, and leave.

use ticlock_fixed::{FineAngle, Fixed, Vec2};
use ticlock_wad_tools::map::{LineFlags, MapThing};

use crate::state::Transition;
use crate::tables::{ThingFlags, ThingKind};
use crate::world::World;
use crate::world::physics::MAX_STEP;
use crate::world::physics::trace::{Obstacle, TraceTargets};
use crate::world::things::{FOG_DISTANCE, Height, facing};
use crate::*;

#[doc(alias = "BODYQUESIZE")]
const MAX_CORPSES: usize = 32;
const DEATHMATCH_START_TRIES: usize = 20;
/// The spacing of the places tried around a crowded start, and how many there are each way.
const ELBOW_ROOM: i16 = 40;
const ELBOW_RINGS: i16 = 6;

impl World<'_> {
    /// Gives a player a body at `spot`.
    #[doc(alias = "P_SpawnPlayer")]
    pub(in crate::world) fn spawn_player(&mut self, seat: Seat, spot: MapThing) {
        if self[seat].life == Life::Respawning {
            match self.settings.keeps_gear() {
                true => self.players[seat].start_with_gear(&self.tables.rules),
                false => self.players[seat].start_afresh(&self.tables.rules),
            }
        }
        let body = self.spawn(ThingKind::Player, spot.position(), Height::Floor);
        let health = self[seat].health;
        let thing = &mut self[body];
        // From Boom on, the flags have room for only four colours.
        if thing.wears.is_some() {
            thing.wears = Some(seat);
        }
        thing.flags |= ThingFlags::coloured(
            seat.index() % if thing.wears.is_some() { Seat::VANILLA_COUNT } else { Seat::COUNT },
        );
        (thing.angle, thing.player, thing.health) = (facing(&spot), Some(seat), health);

        let player = &mut self.players[seat];
        (player.body, player.life, player.burst) = (Some(body), Life::Alive, 0);
        player.view_height = EYE_HEIGHT;
        player.clear_flashes();
        player.effort = Vec2::ZERO;
        player.weapon_sprite.show(None);
        player.flash_sprite.show(None);
        player.next_weapon = None;
        if self.settings.mode.is_deathmatch() {
            player.keys = [true; Key::COUNT];
        }
        self.raise_weapon(seat);
    }

    /// Finds a place for a player whom the map's own starts have not placed.
    pub(in crate::world) fn place_unplaced_player(&mut self, seat: Seat) {
        if self.uses_deathmatch_starts() {
            return self.spawn_for_deathmatch(seat);
        }
        let (map, deathmatch) = (self.level.map, self.settings.mode.is_deathmatch());
        // Doom stops here. In a netgame, sharing another player's start is friendlier.
        match self.any_start(seat) {
            Some(start) if self.settings.netgame || deathmatch => self.spawn_near(seat, start),
            None if deathmatch => self.fail(GameError::NoStarts { map }),
            _ => self.fail(GameError::MissingStart { map, seat }),
        }
    }

    fn uses_deathmatch_starts(&self) -> bool {
        self.settings.mode.is_deathmatch() && !self.geometry.deathmatch_starts.is_empty()
    }

    /// A start that this map has, spreading the seats over those that there are.
    fn any_start(&self, seat: Seat) -> Option<MapThing> {
        let coop = self.geometry.map.things.iter().filter(|thing| (1..=4).contains(&thing.kind));
        // Later starts of a kind replace earlier ones, which only make spare bodies.
        let coop = self
            .stale_globals
            .starts
            .iter()
            .filter(move |start| coop.clone().any(|own| own == *start));
        coop.cycle().nth(seat.index()).or(self.geometry.deathmatch_starts.first()).copied()
    }

    /// Answers a dead player's request for a new life (`G_DoReborn`).
    #[doc(alias = "G_DoReborn")]
    pub fn respawn(&mut self, seat: Seat) {
        if !self.settings.netgame {
            if !matches!(self.pending, Some(Transition::Load(_))) {
                *self.pending = Some(Transition::Load(self.level.map));
            }
            return;
        }
        let Some(corpse) = self[seat].body else { return self.place_unplaced_player(seat) };
        self[corpse].player = None;
        if self.uses_deathmatch_starts() {
            return self.spawn_for_deathmatch(seat);
        }
        let starts = self.stale_globals.starts;
        let mut choices = self
            .own_start(seat)
            .into_iter()
            .chain(starts.into_iter().filter(|start| start.kind != 0));
        match choices.find(|&start| self.claim(seat, start)) {
            Some(start) => self.spawn_player(seat, start),
            None => self.spawn_regardless(seat),
        }
    }

    fn own_start(&self, seat: Seat) -> Option<MapThing> {
        self.stale_globals.starts.get(seat.index()).copied().filter(|start| start.kind != 0)
    }

    #[doc(alias = "G_DeathMatchSpawnPlayer")]
    fn spawn_for_deathmatch(&mut self, seat: Seat) {
        for _ in 0..DEATHMATCH_START_TRIES {
            let start =
                self.random.pick(RandomClass::DeathmatchStart, &self.geometry.deathmatch_starts);
            if self.claim(seat, start) {
                return self.spawn_player(seat, start);
            }
        }
        self.spawn_regardless(seat);
    }

    /// With every start taken, Doom uses the player's own, even if that leaves two players stuck.
    fn spawn_regardless(&mut self, seat: Seat) {
        match (self.own_start(seat), self.any_start(seat)) {
            (Some(own), _) if !self.settings.extra_seats => self.spawn_player(seat, own),
            (_, Some(start)) => self.spawn_near(seat, start),
            _ => self.fail(GameError::NoStarts { map: self.level.map }),
        }
    }

    /// Whether `start` is free. If so, a respawning player's fog appears there.
    #[doc(alias = "G_CheckSpot")]
    fn claim(&mut self, seat: Seat, start: MapThing) -> bool {
        let Some(corpse) = self[seat].body else {
            // As a level starts, Doom looks only for players who stand exactly there.
            let mut bodies = self.players.iter().filter_map(|player| player.body);
            return match self.level.time {
                0 => bodies.all(|body| self[body].position != start.position()),
                _ => self.is_clear_of_things(start.position()),
            };
        };
        // From Boom on, only a solid thing is stopped by others.
        if self.compat.only_solids_collide {
            self[corpse].flags |= ThingFlags::SOLID;
        }
        let is_free = self.check_position(corpse, start.position());
        if self.compat.only_solids_collide {
            self[corpse].flags -= ThingFlags::SOLID;
        }
        if !is_free {
            return false;
        }
        if self.level.corpses.len() >= MAX_CORPSES
            && let Some(oldest) = self.level.corpses.pop_front()
        {
            self.remove(oldest);
        }
        self.level.corpses.push_back(corpse);
        let floor = self[self.geometry.sector_at(start.position())].floor;
        let ahead =
            Vec2::new(facing(&start).cos() * FOG_DISTANCE, facing(&start).sin() * FOG_DISTANCE);
        let offset = if self.compat.starts_are_checked { ahead } else { fog_offset(&start) };
        self.spawn_fog(start.position() + offset, Height::At(floor));
        true
    }

    /// Spawns a player at `start`, or at the nearest free place that can be walked to from it.
    /// This is how more players fit on a map than it has starts for.
    fn spawn_near(&mut self, seat: Seat, start: MapThing) {
        let steps = -ELBOW_RINGS..=ELBOW_RINGS;
        let mut offsets =
            Vec::from_iter(steps.clone().flat_map(|x| steps.clone().map(move |y| (x, y))));
        offsets.sort_by_key(|&(x, y)| x * x + y * y);
        let mut spots = offsets.into_iter().map(|(x, y)| MapThing {
            x: start.x.saturating_add(x * ELBOW_ROOM),
            y: start.y.saturating_add(y * ELBOW_ROOM),
            ..start
        });
        let spot = spots.find(|spot| self.has_room(start.position(), spot.position()));
        self.spawn_player(seat, spot.unwrap_or(start));
    }

    fn is_clear_of_things(&self, position: Vec2) -> bool {
        let radius = self.tables[ThingKind::Player].radius;
        !self
            .level
            .things()
            .any(|(_, thing)| thing.is(ThingFlags::SOLID) && thing.touches(position, radius))
    }

    /// Whether a player fits at `spot`, with nothing but small steps between it and `start`.
    fn has_room(&mut self, start: Vec2, spot: Vec2) -> bool {
        let info = &self.tables[ThingKind::Player];
        let floor = self[self.geometry.sector_at(start)].floor;
        let reach = info.radius + Fixed::ONE;
        let corners = [(reach, reach), (-reach, reach), (reach, -reach), (-reach, -reach)];
        let mut blocked = |(x, y)| {
            self.trace(start, spot + Vec2::new(x, y), TraceTargets::Lines, |world, _, met| {
                let Obstacle::Line(line) = met.obstacle else { return None };
                let line = &world.geometry[line];
                let gap = world.opening(line);
                let level = gap.bottom - floor <= MAX_STEP && floor - gap.lower_floor <= MAX_STEP;
                (gap.height < info.height || !level || line.flags.contains(LineFlags::BLOCKS_ALL))
                    .then_some(())
            })
        };
        (spot == start || corners.into_iter().all(|corner| blocked(corner).is_none()))
            && self.is_clear_of_things(spot)
    }

    /// Takes a player's bodies out of the level.
    pub fn withdraw(&mut self, seat: Seat) {
        let Some(body) = self[seat].body.take() else { return };
        self.spawn_fog(self[body].position, Height::At(self[body].z));
        // Monsters that were hunting it give up, as they do for the dead.
        self[body].flags -= ThingFlags::SHOOTABLE | ThingFlags::SOLID;
        self[body].health = 0;
        self.remove(body);
        for spare in (0..self.level.things.len()).map(ThingId::new) {
            if self[spare].player == Some(seat) {
                self[spare].player = None;
            }
        }
    }
}

/// Where a respawning player's fog appears, from their start.
///
/// Vanilla quirk (`G_CheckSpot`): for starts that face 180° or more, a signed shift indexes before
/// the sine table, into the tangents. The fog lands somewhere else, often far off the map.
fn fog_offset(start: &MapThing) -> Vec2 {
    let angle = facing(start);
    let tangent = |eighths: u32| FineAngle::new(eighths * FineAngle::PER_TURN / 8).tan_from_south();
    let sine = |eighths: u32| FineAngle::new(eighths * FineAngle::PER_TURN / 8).sin();
    let (x, y) = match angle.to_bits() >> 29 {
        // At 360°, the cosine is read from just past the table's end.
        0 if start.angle / 45 == 8 => (Fixed::ZERO, sine(0)),
        4 => (tangent(2), tangent(0)),
        5 => (tangent(3), tangent(1)),
        6 => (sine(0), tangent(2)),
        7 => (sine(1), tangent(3)),
        _ => (angle.cos(), angle.sin()),
    };
    Vec2::new(x * FOG_DISTANCE, y * FOG_DISTANCE)
}
