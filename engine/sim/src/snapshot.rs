//! Taking a game's state out, putting it back, and summing it up.

use std::sync::Arc;

use ticlock_wad_tools::graphics::FlatId;
use ticlock_wad_tools::map::{Map, SectorId};

use crate::state::{
    Button, Ceiling, Extension, Floor, Machine, Mover, MoverId, SwitchFace, Thinker,
};
use crate::tables::{StateId, Tables};
use crate::{Content, Game, GameError, Level, Sector, Settings, State, Thing, ThingId, checksum};

impl State {
    /// The state as bytes, for a peer that runs the same release. Never store them: the layout is
    /// free to change.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("plain data always encodes into a vector")
    }
}

impl Game {
    /// A checksum of the whole state, for comparing with peers that run the same release.
    pub fn checksum(&self) -> u32 {
        checksum::of(&self.state)
    }

    /// Goes back, or forward, to a state of a game with the same content. It is trusted: give a
    /// stranger's to [`Game::from_state`].
    pub fn restore(&mut self, state: &State) -> Result<(), GameError> {
        let rules = |it: &Settings| (it.version, it.options, it.monsters_are_fast());
        if rules(&state.settings) != rules(&self.state.settings) {
            *self = Self::assemble(self.content.clone(), state.clone())?;
        }
        if state.level.map != self.geometry.map.name {
            self.load_geometry(state.level.map)?;
        }
        self.state.clone_from(state);
        self.scratch.events.clear();
        self.scratch.forget_things();
        Ok(())
    }

    /// A game in the state that [`State::to_bytes`] wrote. The bytes need not be trusted.
    pub fn from_bytes(content: Arc<Content>, bytes: &[u8]) -> Result<Self, GameError> {
        let Ok((state, [])) = postcard::take_from_bytes::<State>(bytes) else {
            return Err(GameError::BadSnapshot);
        };
        Self::from_state(content, state)
    }

    /// A game in a state taken from another with the same content. The state need not be trusted.
    pub fn from_state(content: Arc<Content>, state: State) -> Result<Self, GameError> {
        let game = Self::assemble(content, state)?;
        if fits(&game) { Ok(game) } else { Err(GameError::BadSnapshot) }
    }

    /// Flips one bit of player 1's count of secrets, to show what a desync does.
    pub fn inject_desync(&mut self) {
        self.state.players[0].score.secrets ^= 1;
    }
}

/// Whether every id in `state` refers to something.
fn fits(Game { state, geometry, content, tables, .. }: &Game) -> bool {
    let (level, map) = (&state.level, &geometry.map);
    level.sectors.len() == map.sectors.len()
        && level.line_specials.len() == map.lines.len()
        && things_fit(state)
        && rows_fit(state, tables)
        && extension_fits(level)
        && machinery_fits(level, content)
        && switches_fit(level, map, content)
}

fn rows_fit(state: &State, tables: &Tables) -> bool {
    let is_state = |id: StateId| id.index() < tables.states().len();
    let thing_fits =
        |thing: &Thing| is_state(thing.state) && thing.kind_id.index() < tables.kinds().len();
    let sprites = state.players.iter().flat_map(|it| [it.weapon_sprite, it.flash_sprite]);
    state.level.things.iter().all(thing_fits) && sprites.flat_map(|it| it.state).all(is_state)
}

fn extension_fits(level: &Level) -> bool {
    let Extension { extras, things_touching, sectors_touched, class_lists, point_pushers, .. } =
        &level.extension;
    let listed = things_touching.iter().flatten().chain(class_lists.iter().flatten()).copied();
    let enemies = extras.iter().flat_map(|extra| extra.last_enemy);
    let mut things = listed.chain(enemies).chain(point_pushers.iter().map(|it| it.source));
    let mut sectors =
        sectors_touched.iter().flatten().chain(point_pushers.iter().map(|it| &it.sector));
    things.all(|id| id.index() < level.things.len())
        && sectors.all(|id| id.index() < level.sectors.len())
}

/// Checks the things, and all that refers to one.
fn things_fit(state: &State) -> bool {
    let (level, seats) = (&state.level, state.settings.seat_count());
    let exists = |id: &ThingId| id.index() < level.things.len();
    let is_sound = |thing: &Thing| {
        let links = [thing.target, thing.tracer, thing.next_in_cell, thing.previous_in_cell];
        links.iter().flatten().all(exists)
            && thing.sector.index() < level.sectors.len()
            && thing.last_look.index() < seats
    };
    let lists = level.free_things.iter().chain(&level.corpses).chain(&level.boss_targets);
    // The first thing stands in for a missing one.
    !level.things.is_empty()
        && level.things.iter().all(is_sound)
        && lists.chain(level.cells.iter().flatten()).all(exists)
        && level.sectors.iter().flat_map(|sector| &sector.noise_maker).all(exists)
        && state.players.iter().all(|player| player.body.iter().chain(&player.attacker).all(exists))
}

/// Checks the thinkers, and the sectors with their movers and lights.
fn machinery_fits(level: &Level, content: &Content) -> bool {
    let is_sector = |id: SectorId| id.index() < level.sectors.len();
    let is_mover = |id: MoverId| (id.0 as usize) < level.movers.len();
    let is_flat = |id: FlatId| id.index() < content.flats().len();
    let thinker_fits = |thinker: &Thinker| match *thinker {
        Thinker::Thing(id) => id.index() < level.things.len(),
        Thinker::Mover(id) => is_mover(id),
        Thinker::Light(index) => (index as usize) < level.lights.len(),
        Thinker::Forces | Thinker::Finished => true,
    };
    let sector_fits = |sector: &Sector| {
        [sector.mover, sector.ceiling_mover].into_iter().flatten().all(is_mover)
            && is_flat(sector.floor_flat)
            && is_flat(sector.ceiling_flat)
    };
    let mover_fits = |mover: &Mover| match mover.machine {
        Machine::Floor(Floor { change: Some(change), .. })
        | Machine::Ceiling(Ceiling { change: Some(change), .. })
            if !is_flat(change.flat) =>
        {
            false
        }
        _ => is_sector(mover.sector),
    };
    level.thinkers.iter().all(thinker_fits)
        && level.sectors.iter().all(sector_fits)
        && level.movers.iter().flatten().all(mover_fits)
        && level.lights.iter().all(|light| is_sector(light.sector))
}

fn switches_fit(level: &Level, map: &Map, content: &Content) -> bool {
    let face_fits = |face: &SwitchFace| {
        face.side.index() < map.sides.len() && face.texture.index() < content.textures().len()
    };
    let button_fits =
        |button: &Button| face_fits(&button.released) && button.line.index() < map.lines.len();
    level.switched.iter().all(face_fits) && level.buttons.iter().all(button_fits)
}
