//! Snapshots: the game, boiled down to what one client needs in order to draw it.
//!
//! Lockstep sends causes, whose size depends on the players alone. A snapshot sends their results,
//! and grows with every thing in the level.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_sim::tables::{FrameId, ThingFlags, ThingKind};
use ticlock_sim::{
    Game, Life, Phase, Player, Score, Seat, TICS_PER_SECOND, Thing, ThingId, TicCommand, WallPart,
};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::graphics::{FlatId, TextureId};
use ticlock_wad_tools::map::{SectorId, SideId};

/// The parts of a game, each of which can be sent alone.
pub type World = BTreeMap<Key, Record>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Key {
    LevelInfo,
    Own,
    Rival(Seat),
    Sector(SectorId),
    Thing(ThingId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Record {
    LevelInfo(Box<LevelInfo>),
    /// The client's own player and body, whole, because prediction starts from them.
    Own(Box<(Player, Option<Thing>)>),
    Rival {
        present: bool,
        life: Life,
        body: Option<ThingId>,
        health: i32,
        score: Score,
    },
    /// Only a sector that is no longer as the map has it gets a record.
    Sector {
        floor: Fixed,
        ceiling: Fixed,
        light: i32,
        flat: FlatId,
    },
    Thing(Entity),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelInfo {
    pub map: MapName,
    /// The tic less the level's time, which unlike either of them stays the same.
    pub started: u32,
    pub paused: bool,
    pub phase: Phase,
    pub switches: Vec<(SideId, WallPart, TextureId)>,
}

/// The outside of a thing. What it wants and whom it hunts stay on the server.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entity {
    pub kind: ThingKind,
    pub born: u32,
    pub flags: ThingFlags,
    pub frame: FrameId,
    pub position: Vec2,
    pub z: Fixed,
    pub angle: Angle,
    pub player: Option<Seat>,
    pub course: Option<Course>,
}

/// What dead reckoning needs in order to move an entity on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    /// The tic at which the entity was as it is described.
    pub since: u32,
    pub velocity: Vec2,
    pub climb: Fixed,
    /// What was left of its frame then.
    pub tics: i32,
}

impl Entity {
    pub fn of(thing: &Thing) -> Self {
        let &Thing { kind, born, flags, frame, position, z, angle, player, .. } = thing;
        let inward = ThingFlags::AMBUSH | ThingFlags::JUST_HIT | ThingFlags::JUST_ATTACKED;
        Self { kind, born, flags: flags - inward, frame, position, z, angle, player, course: None }
    }

    /// Ids are used again, so two entities with one id need not be one thing.
    pub fn is_same_thing(&self, other: &Self) -> bool {
        (self.kind, self.born) == (other.kind, other.born)
    }
}

/// Whether a snapshot follows `tic`, at `rate` a second.
pub fn is_due(tic: u32, rate: u32) -> bool {
    (tic % TICS_PER_SECOND) * rate % TICS_PER_SECOND < rate
}

/// All that the player in `viewer` could draw.
pub fn describe(game: &Game, viewer: Seat) -> World {
    let state = game.state();
    let level = &state.level;
    let level_info = LevelInfo {
        map: level.map,
        started: state.tic.wrapping_sub(level.time),
        paused: state.paused,
        phase: state.phase.clone(),
        switches: level.switches().collect(),
    };
    let mut own = state.players[viewer];
    own.command = TicCommand::default();
    let essentials = [
        (Key::LevelInfo, Record::LevelInfo(Box::new(level_info))),
        (Key::Own, Record::Own(Box::new((own, state.body(viewer).copied())))),
    ];
    let rivals = state.settings.players().filter(|&seat| seat != viewer).map(|seat| {
        let Player { present, life, body, health, score, .. } = state.players[seat];
        (Key::Rival(seat), Record::Rival { present, life, body, health, score })
    });
    let things = level.things().filter(|&(id, _)| Some(id) != own.body);
    let things = things.map(|(id, thing)| (Key::Thing(id), Record::Thing(Entity::of(thing))));
    essentials.into_iter().chain(rivals).chain(changed_sectors(game)).chain(things).collect()
}

fn changed_sectors(game: &Game) -> impl Iterator<Item = (Key, Record)> {
    let pairs = game.state().level.sectors().iter().zip(&game.geometry().map.sectors);
    pairs.enumerate().filter_map(|(index, (now, stored))| {
        let (floor, ceiling, light, flat) = (now.floor, now.ceiling, now.light, now.floor_flat);
        let is_changed = (floor, ceiling, light)
            != (stored.floor, stored.ceiling, stored.light.into())
            || game.content().flats().find(stored.floor_flat).is_some_and(|first| first != flat);
        let record = Record::Sector { floor, ceiling, light, flat };
        is_changed.then_some((Key::Sector(SectorId::new(index)), record))
    })
}

pub fn entity(world: &World, id: ThingId) -> Option<&Entity> {
    match world.get(&Key::Thing(id))? {
        Record::Thing(entity) => Some(entity),
        _ => None,
    }
}

pub fn distance(one: Vec2, other: Vec2) -> f64 {
    let (x, y) = (one.x.to_f64() - other.x.to_f64(), one.y.to_f64() - other.y.to_f64());
    (x * x + y * y).sqrt()
}
