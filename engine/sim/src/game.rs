//! A game in progress, and the order of events in a tic.

use std::sync::Arc;

use ticlock_wad_tools::{MapName, Name};

use crate::compat::Compat;
use crate::state::{StaleGlobals, Transition};
use crate::tables::Tables;
use crate::world::{self, Scratch, World};
use crate::*;

/// A [`State`] with the [`Content`] that gives it meaning.
#[derive(Debug)]
pub struct Game {
    pub(crate) content: Arc<Content>,
    pub(crate) geometry: Arc<Geometry>,
    pub(crate) tables: Arc<Tables>,
    pub(crate) compat: Compat,
    pub(crate) state: State,
    pub(crate) scratch: Scratch,
}

impl Clone for Game {
    fn clone(&self) -> Self {
        Self {
            content: self.content.clone(),
            geometry: self.geometry.clone(),
            tables: self.tables.clone(),
            compat: self.compat,
            state: self.state.clone(),
            scratch: Scratch::default(),
        }
    }
}

impl Game {
    /// Loads the first level, ready for tic 0.
    #[doc(alias("G_InitNew", "P_SetupLevel", "P_SpawnMapThing"))]
    pub fn new(content: Arc<Content>, settings: Settings) -> Result<Self, GameError> {
        let seat = settings.players().last().ok_or(GameError::NoPlayers)?;
        if seat.index() >= settings.seat_count() {
            return Err(GameError::NoSuchSeat { seat });
        }
        let compat = Compat::of(&settings);
        let geometry = content.geometry_under(settings.map, &compat)?;
        let tables = content.tables(&compat, settings.monsters_are_fast())?;
        let state = State {
            settings,
            tic: 0,
            random: match compat.generators {
                true => Random::seeded(&settings.options_in_force()),
                false => Random::default(),
            },
            paused: false,
            phase: Phase::Level,
            players: settings
                .present
                .map(|present| Player { present, ..Player::absent(&tables.rules) }),
            level: world::empty_level(&geometry, &tables),
            pending: None,
            stale_globals: StaleGlobals::default(),
        };
        let mut game =
            Self { content, geometry, tables, compat, state, scratch: Scratch::default() };
        game.world().populate();
        game.scratch.fault.take().map_or(Ok(game), Err)
    }

    /// A game in `state`, which has not been checked.
    pub(crate) fn assemble(content: Arc<Content>, state: State) -> Result<Self, GameError> {
        let compat = Compat::of(&state.settings);
        let geometry = content.geometry_under(state.level.map, &compat)?;
        let tables = content.tables(&compat, state.settings.monsters_are_fast())?;
        Ok(Self { content, geometry, tables, compat, state, scratch: Scratch::default() })
    }

    /// Runs one tic (`G_Ticker`). After an error the game must not be advanced again.
    #[doc(alias("G_Ticker", "P_RunThinkers", "P_MobjThinker", "P_Ticker"))]
    #[doc(alias("G_ExitLevel", "G_SecretExitLevel", "G_DoLoadLevel"))]
    pub fn tick(&mut self, commands: &TicCommands) -> Result<(), GameError> {
        self.tick_with(commands, |_, _| {})
    }

    /// Runs one tic, and hands the game to `watch` before and after each player's turn.
    pub fn tick_with(
        &mut self,
        commands: &TicCommands,
        mut watch: impl FnMut(&mut Self, Turn),
    ) -> Result<(), GameError> {
        self.play_tic(commands, &mut watch)
    }

    fn play_tic(
        &mut self,
        commands: &TicCommands,
        watch: &mut dyn FnMut(&mut Self, Turn),
    ) -> Result<(), GameError> {
        self.scratch.events.clear();
        self.set_random_clock();
        let commands = &self.without_abandoners(*commands);
        self.seat_players(commands);
        if self.state.phase == Phase::Level {
            self.respawn_players();
        }
        match self.state.pending.take() {
            Some(Transition::Exit { secret }) => self.finish_level(secret),
            Some(Transition::Load(map)) => self.load_level(map)?,
            Some(Transition::Victory(finale)) => self.state.phase = Phase::Finale(finale),
            None => {}
        }
        self.take_commands(commands);
        match self.state.phase {
            Phase::Level if self.state.paused => {}
            Phase::Level => {
                for seat in Seat::all().filter(|&seat| commands[seat].is_some()) {
                    watch(self, Turn::Begins(seat));
                    self.world().player_think(seat);
                    watch(self, Turn::Ends(seat));
                }
                self.world().finish_tic();
            }
            Phase::Intermission(_) => self.run_intermission(),
            Phase::Finale(_) => self.run_finale(),
        }
        self.state.tic = self.state.tic.wrapping_add(1);
        self.scratch.fault.take().map_or(Ok(()), Err)
    }

    fn set_random_clock(&mut self) {
        self.state.random.set_clock(self.state.tic.wrapping_sub(self.state.stale_globals.base_tic));
    }

    /// Sees out whoever leaves their body behind, and returns the others' commands.
    fn without_abandoners(&mut self, mut commands: TicCommands) -> TicCommands {
        for seat in Seat::all() {
            let last = commands[seat].take_if(|command| command.cheat == Some(Cheat::Abandon));
            if last.is_some() && std::mem::take(&mut self.state.players[seat].present) {
                self.emit(EventKind::Left(seat));
            }
        }
        commands
    }

    /// Lets in whoever has gained a command, and sees out whoever has lost theirs.
    fn seat_players(&mut self, commands: &TicCommands) {
        for seat in Seat::all() {
            let player = &mut self.state.players[seat];
            if player.present == commands[seat].is_some() {
                continue;
            }
            (player.present, player.life) = (!player.present, Life::Respawning);
            player.command = TicCommand::default();
            if player.present {
                // The rules follow the company, so a vanilla match stays so until it cannot.
                self.state.settings.netgame = true;
                self.state.settings.extra_seats |= seat.index() >= Seat::VANILLA_COUNT;
                self.emit(EventKind::Joined(seat));
                match commands[seat].and_then(|command| command.cheat) {
                    Some(Cheat::Return) => self.bring_back(seat),
                    cheat => self.admit(seat, cheat == Some(Cheat::TakeOver)),
                }
            } else {
                self.emit(EventKind::Left(seat));
                self.world().withdraw(seat);
            }
        }
    }

    /// Readies a seat for somebody who inherits none of its gear.
    fn admit(&mut self, seat: Seat, clears_score: bool) {
        let player = &mut self.state.players[seat];
        if clears_score {
            player.score = Score::default();
        }
        // Under the usual rules, spawning takes the gear away.
        if self.state.settings.keeps_gear() {
            let rules = &self.tables.rules;
            *player = Player { present: true, score: player.score, ..Player::absent(rules) };
        }
    }

    /// Spawns a player with all that they had, unless they left dead.
    fn bring_back(&mut self, seat: Seat) {
        let player = &mut self.state.players[seat];
        if player.health <= 0 {
            return;
        }
        // Its effect belonged to the old body.
        player.powers[Power::Invisibility as usize] = 0;
        player.life = Life::Alive;
        if self.state.phase == Phase::Level {
            self.world().respawn(seat);
        }
    }

    fn respawn_players(&mut self) {
        for seat in Seat::all() {
            let player = &self.state.players[seat];
            if player.present && player.life == Life::Respawning {
                self.world().respawn(seat);
            }
        }
    }

    fn take_commands(&mut self, commands: &TicCommands) {
        for seat in Seat::all() {
            let Some(command) = commands[seat] else { continue };
            self.state.players[seat].command = command;
            self.state.paused ^= command.buttons.pauses();
            if self.compat.commands_choose_weapons && command.buttons.is_special() {
                self.state.players[seat].command.buttons = Buttons::NONE;
            }
            let may_cheat = !self.state.settings.netgame && self.state.phase == Phase::Level;
            if let Some(cheat) = command.cheat.filter(|_| may_cheat) {
                self.world().cheat(seat, cheat);
            }
        }
    }

    #[doc(alias = "G_DoLoadLevel")]
    fn load_level(&mut self, map: MapName) -> Result<(), GameError> {
        self.load_geometry(map)?;
        if self.compat.clock_restarts {
            self.state.stale_globals.base_tic = self.state.tic;
            self.set_random_clock();
        }
        let entry = LevelEntry::of(&mut self.state, map);
        self.emit(EventKind::Entering(Box::new(entry)));
        self.state.level = world::empty_level(&self.geometry, self.tables());
        (self.state.phase, self.state.paused) = (Phase::Level, false);
        self.emit(EventKind::LevelStarted(map));
        self.world().populate();
        Ok(())
    }

    pub(crate) fn load_geometry(&mut self, map: MapName) -> Result<(), GameError> {
        self.geometry = self.content.geometry_under(map, &self.compat)?;
        self.scratch.forget_map();
        Ok(())
    }

    pub(crate) fn world(&mut self) -> World<'_> {
        World::new(self)
    }

    pub(crate) fn emit(&mut self, kind: EventKind) {
        self.scratch.events.push(Event { tic: self.state.tic, kind });
    }

    /// All that changes.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What happened in the last tic.
    pub fn events(&self) -> &[Event] {
        &self.scratch.events
    }

    /// The WADs and patches.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// The shape of the current level.
    pub fn geometry(&self) -> &Arc<Geometry> {
        &self.geometry
    }

    /// The tables in force, after patches and the skill's changes.
    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    /// Whether any of `target` shows from the eyes of `looker`, whichever way it faces.
    #[doc(alias("P_CheckSight", "P_DivlineSide", "P_CrossBSPNode"))]
    #[doc(alias = "P_CrossSubsector")]
    pub fn can_see(&self, looker: &Thing, target: &Thing) -> bool {
        world::can_see(&self.geometry, &self.state.level, looker, target)
    }

    /// What `UMAPINFO` says of the current level, if this version obeys it.
    pub fn map_entry(&self) -> Option<&MapEntry> {
        self.content.map_entry(self.state.level.map, &self.compat)
    }

    /// The name of the sky's texture.
    ///
    /// Vanilla quirk (`G_InitNew`): until Final Doom's second release, Doom II kept the sky of the
    /// level on which the game was started.
    #[doc(alias = "skytexture")]
    pub fn sky(&self) -> Name {
        if let Some(sky) = self.map_entry().and_then(|entry| entry.sky) {
            return sky;
        }
        let number = match (self.state.level.map, self.state.settings.map) {
            (MapName::Episodic { episode, .. }, _) => episode,
            (_, MapName::Numbered(map)) if !self.compat.sky_follows_level => doom2_sky(map),
            (MapName::Numbered(map), _) => doom2_sky(map),
        };
        Name::new(self.content.patches().replace(&format!("SKY{number}")))
    }
}

fn doom2_sky(map: u8) -> u8 {
    match map {
        ..12 => 1,
        12..21 => 2,
        21.. => 3,
    }
}
