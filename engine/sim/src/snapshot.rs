//! Taking a game's state out, putting it back, and summing it up.

use std::sync::Arc;

use ticlock_wad_tools::graphics::FlatId;
use ticlock_wad_tools::map::{Map, SectorId};

use crate::state::{Button, Floor, Machine, Mover, MoverId, SwitchFace, Thinker};
use crate::{Content, Game, GameError, Geometry, Level, Sector, State, Thing, ThingId, checksum};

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
        if state.level.map != self.geometry.map.name {
            self.geometry = self.content.geometry(state.level.map)?;
        }
        self.state.clone_from(state);
        self.scratch.events.clear();
        self.scratch.idle_skips.forget();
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
        let geometry = content.geometry(state.level.map)?;
        if !fits(&state, &geometry, &content) {
            return Err(GameError::BadSnapshot);
        }
        Ok(Self::assemble(content, geometry, state))
    }

    /// Flips one bit of player 1's count of secrets, to show what a desync does.
    pub fn inject_desync(&mut self) {
        self.state.players[0].score.secrets ^= 1;
    }
}

/// Whether every id in `state` refers to something.
fn fits(state: &State, geometry: &Geometry, content: &Content) -> bool {
    let (level, map) = (&state.level, &geometry.map);
    level.sectors.len() == map.sectors.len()
        && level.line_specials.len() == map.lines.len()
        && things_fit(state)
        && machinery_fits(level, content)
        && switches_fit(level, map, content)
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
    };
    let sector_fits =
        |sector: &Sector| sector.mover.is_none_or(is_mover) && is_flat(sector.floor_flat);
    let mover_fits = |mover: &Mover| match mover.machine {
        Machine::Floor(Floor { change: Some((flat, _)), .. }) if !is_flat(flat) => false,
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
