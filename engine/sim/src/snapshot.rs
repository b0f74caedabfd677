//! Taking a game's state out, putting it back, and summing it up.

use std::sync::Arc;

use ticlock_wad_tools::map::SectorId;

use crate::state::{Machine, SwitchFace, Thinker};
use crate::{Content, Game, GameError, Geometry, State, ThingId, checksum};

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

    /// Goes back, or forward, to a state of a game with the same content.
    pub fn restore(&mut self, state: &State) -> Result<(), GameError> {
        if state.level.map != self.geometry.map.name {
            self.geometry = self.content.geometry(state.level.map)?;
        }
        self.state.clone_from(state);
        self.scratch.events.clear();
        self.scratch.strides.forget();
        Ok(())
    }

    /// A game in the state that [`State::to_bytes`] wrote. The bytes need not be trusted.
    pub fn from_bytes(content: Arc<Content>, bytes: &[u8]) -> Result<Self, GameError> {
        let Ok((state, [])) = postcard::take_from_bytes::<State>(bytes) else {
            return Err(GameError::BadSnapshot);
        };
        Self::from_state(content, state)
    }

    /// A game in a state taken from another with the same content.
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
    let thing = |id: &ThingId| id.index() < level.things.len();
    let sector = |id: SectorId| id.index() < map.sectors.len();
    let flat = |index: usize| index < content.flats().len().max(1);
    let face = |face: &SwitchFace| {
        face.side.index() < map.sides.len() && face.texture.index() < content.textures().len()
    };
    let seats = state.settings.seat_count();

    let sizes_match = !level.things.is_empty()
        && level.sectors.len() == map.sectors.len()
        && level.line_specials.len() == map.lines.len();
    let things_fit = level.things.iter().all(|each| {
        let links = [each.target, each.tracer, each.next_in_cell, each.previous_in_cell];
        links.iter().flatten().all(thing) && sector(each.sector) && each.last_look.index() < seats
    });
    let lists = level.cells.iter().flatten().chain(&level.free_things);
    let lists_fit = lists.chain(&level.corpses).chain(&level.boss_targets).all(thing);
    let players_fit =
        state.players.iter().all(|each| each.body.iter().chain(&each.attacker).all(thing));
    let thinkers_fit = level.thinkers.iter().all(|thinker| match thinker {
        Thinker::Thing(id) => thing(id),
        Thinker::Mover(id) => (id.0 as usize) < level.movers.len(),
        Thinker::Light(index) => (*index as usize) < level.lights.len(),
    });
    let sectors_fit = level.sectors.iter().all(|each| {
        each.mover.is_none_or(|id| (id.0 as usize) < level.movers.len())
            && each.noise_maker.iter().all(thing)
            && flat(each.floor_flat.index())
    });
    let movers_fit = level.movers.iter().flatten().all(|mover| match mover.machine {
        Machine::Floor(floor) if floor.change.is_some_and(|(id, _)| !flat(id.index())) => false,
        _ => sector(mover.sector),
    });
    let switches_fit = level.switched.iter().all(face)
        && level
            .buttons
            .iter()
            .all(|each| face(&each.released) && each.line.index() < map.lines.len());
    let lights_fit = level.lights.iter().all(|light| sector(light.sector));

    [
        sizes_match,
        things_fit,
        lists_fit,
        players_fit,
        thinkers_fit,
        sectors_fit,
        movers_fit,
        switches_fit,
        lights_fit,
    ]
    .into_iter()
    .all(|fits| fits)
}
