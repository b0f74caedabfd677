//! Changing a game from outside its rules, or building one from parts.

use ticlock_fixed::{Fixed, Vec2};
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::graphics::TextureId;
use ticlock_wad_tools::map::{SectorId, SideId};

use crate::state::{SwitchFace, Thinker};
use crate::tables::{StateId, ThingKind};
use crate::*;

/// A moment in [`Game::tick_with`]. Things move only after the last player's turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This player is about to obey their command.
    Begins(Seat),
    /// They have done so, and any shot of theirs has landed.
    Ends(Seat),
}

/// Edits a [`Game`], and keeps its sectors and blockmap in step with its things.
///
/// Edits are not commands: no recording holds them and no peer learns of them. They are trusted,
/// so check a stranger's numbers first.
pub struct Editor<'a>(&'a mut Game);

impl Game {
    /// Opens the game to changes that its rules would not make.
    pub fn edit(&mut self) -> Editor<'_> {
        self.scratch.forget_things();
        Editor(self)
    }

    /// A new thing of this kind at the origin, for [`Editor::put`].
    pub fn blank_thing(&self, kind: ThingKind) -> Thing {
        world::new_thing(kind.into(), self.tables())
    }
}

impl Level {
    /// The switches that no longer show the map's texture.
    pub fn switches(&self) -> impl Iterator<Item = (SideId, WallPart, TextureId)> {
        self.switched.iter().map(|face| (face.side, face.part, face.texture))
    }
}

impl Editor<'_> {
    /// Replaces the level with `map` as it is stored, with no things and no machinery at work.
    pub fn clear(&mut self, map: MapName) -> Result<(), GameError> {
        let game = &mut *self.0;
        if map != game.state.level.map {
            game.load_geometry(map)?;
        }
        game.state.level = world::empty_level(&game.geometry, game.tables());
        game.scratch.forget_things();
        for player in &mut game.state.players {
            (player.body, player.attacker) = (None, None);
        }
        Ok(())
    }

    /// Sets [`State::tic`] and [`Level::time`].
    pub fn set_clocks(&mut self, tic: u32, level_time: u32) {
        (self.0.state.tic, self.0.state.level.time) = (tic, level_time);
    }

    /// Sets [`State::phase`] and [`State::paused`].
    pub fn set_phase(&mut self, phase: Phase, paused: bool) {
        (self.0.state.phase, self.0.state.paused) = (phase, paused);
    }

    /// Replaces a player.
    pub fn set_player(&mut self, seat: Seat, mut player: Player) {
        for sprite in [&mut player.weapon_sprite, &mut player.flash_sprite] {
            if sprite.frame != sprite.state.map(StateId::or_last) {
                sprite.state = sprite.frame.map(StateId::from);
            }
        }
        self.make_room([player.body, player.attacker]);
        self.0.state.players[seat] = player;
    }

    /// Replaces [`Level::switches`].
    pub fn set_switches(&mut self, faces: &[(SideId, WallPart, TextureId)]) {
        let faces = faces.iter().map(|&(side, part, texture)| SwitchFace { side, part, texture });
        self.0.state.level.switched = faces.collect();
    }

    /// A sector, if the level has it. The things in it do not follow its floor.
    pub fn sector(&mut self, id: SectorId) -> Option<&mut Sector> {
        self.0.state.level.sectors.get_mut(id.index())
    }

    /// Adds a thing under an id of the caller's choice, or replaces the one that has it.
    ///
    /// Where its frame or kind is given one way by name and another by number, the name wins.
    pub fn put(&mut self, id: ThingId, mut thing: Thing) {
        if thing.frame != thing.state.or_last() {
            thing.state = thing.frame.into();
        }
        if thing.kind != thing.kind_id.or_last() {
            thing.kind_id = thing.kind.into();
        }
        let is_new = id.index() >= self.0.state.level.things.len();
        self.make_room([Some(id), thing.target, thing.tracer]);
        if self.0.state.level.thing(id).is_some() {
            self.0.world().unlink(id);
        } else {
            let level = &mut self.0.state.level;
            if !is_new {
                level.free_things.retain(|&free| free != id);
                level.thinkers.retain(|&thinker| thinker != Thinker::Thing(id));
            }
            level.thinkers.push(Thinker::Thing(id));
        }
        let loose = Thing { next_in_cell: None, previous_in_cell: None, removed: false, ..thing };
        self.0.state.level.things[id.index()] = loose;
        self.0.world().link(id);
    }

    /// Adds a thing under an id that the level has not used.
    pub fn add(&mut self, thing: Thing) -> ThingId {
        let id = ThingId::new(self.0.state.level.things.len());
        self.put(id, thing);
        id
    }

    /// Moves a thing whatever is in the way, and triggers nothing.
    pub fn move_thing(&mut self, id: ThingId, position: Vec2, z: Fixed) {
        if let Some(&thing) = self.0.state.level.thing(id) {
            self.put(id, Thing { position, z, ..thing });
        }
    }

    /// Runs a tic for one player and their body, while all else stands still.
    #[doc(alias("P_PlayerThink", "P_MovePlayer", "P_Thrust", "P_UseLines"))]
    #[doc(alias = "PTR_UseTraverse")]
    pub fn tick_player(&mut self, seat: Seat, command: TicCommand) -> Result<(), GameError> {
        let game = &mut *self.0;
        game.scratch.events.clear();
        game.state.players[seat].command = command;
        if game.state.phase == Phase::Level && !game.state.paused {
            game.world().tick_player(seat);
        }
        game.state.tic = game.state.tic.wrapping_add(1);
        game.scratch.fault.take().map_or(Ok(()), Err)
    }

    /// An id that names nothing yet reads as a removed thing.
    fn make_room(&mut self, ids: impl IntoIterator<Item = Option<ThingId>>) {
        let things = &mut self.0.state.level.things;
        let needed = ids.into_iter().flatten().map(|id| id.index() + 1).max().unwrap_or(0);
        things.resize(needed.max(things.len()), things[0]);
    }
}
