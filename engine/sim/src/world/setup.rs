//! Filling a level with its things and players.

use std::collections::VecDeque;

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::{MapThing, SectorId, ThingOptions};

use super::World;
use super::things::stand_in;
use crate::state::Totals;
use crate::tables::{Tables, ThingFlags, ThingKind};
use crate::*;

/// Editor numbers of the monsters that only Doom II has.
pub(crate) const DOOM2_MONSTERS: [i16; 10] = [64, 65, 66, 67, 68, 69, 71, 84, 88, 89];

/// A level with its sectors and lines as the map has them, and nothing in it.
pub(crate) fn empty_level(geometry: &Geometry, tables: &Tables) -> Level {
    let map = &geometry.map;
    let sectors = map.sectors.iter().enumerate().map(|(index, sector)| Sector {
        floor: sector.floor,
        ceiling: sector.ceiling,
        light: sector.light.into(),
        special: sector.special,
        floor_flat: geometry[SectorId::new(index)].first_floor_flat,
        mover: None,
        noise_maker: None,
    });
    Level {
        map: map.name,
        time: 0,
        totals: Totals::default(),
        things: vec![stand_in(tables)],
        free_things: Vec::new(),
        thinkers: Vec::new(),
        movers: Vec::new(),
        lights: Vec::new(),
        sectors: sectors.collect(),
        line_specials: map.lines.iter().map(|line| line.special).collect(),
        switched: Vec::new(),
        buttons: Vec::new(),
        grid: geometry.grid,
        cells: vec![None; geometry.grid.columns as usize * geometry.grid.rows as usize],
        corpses: VecDeque::new(),
        taken_items: VecDeque::new(),
        boss_targets: VecDeque::new(),
    }
}

impl World<'_> {
    /// Spawns all that an empty level starts with (`P_SetupLevel`).
    #[doc(alias = "P_SetupLevel")]
    pub fn populate(&mut self) {
        for player in self.players.iter_mut() {
            (player.body, player.attacker, player.score) = (None, None, Score::default());
            if player.life == Life::Dead {
                player.life = Life::Respawning;
            }
        }
        // Doom marks a level's first tic this way, and a trace shows it if that tic is paused.
        self.players[self.settings.console].view_z = Fixed::EPSILON;

        // Vanilla quirk (P_LoadThings): a Doom II monster in Doom 1 ends the list.
        let doom1 = self.iwad().has_episodes();
        let known = |spot: &&MapThing| !(doom1 && DOOM2_MONSTERS.contains(&spot.kind));
        for &spot in self.geometry.map.things.iter().take_while(known) {
            self.place(spot);
        }
        for seat in self.present_seats() {
            if self[seat].body.is_none() {
                self.place_unplaced_player(seat);
            }
        }
        self.start_sector_effects();
    }

    /// Spawns what a map thing stands for, if the settings call for it.
    #[doc(alias = "P_SpawnMapThing")]
    fn place(&mut self, spot: MapThing) {
        match spot.kind {
            ..=0 | MapThing::DEATHMATCH_START => {}
            1..=4 => self.place_player_start(spot),
            _ if !self.is_wanted(spot.options) => {}
            // Doom stops at an unknown type, and later ports leave it out. A `Survey` warns of it.
            number => {
                if let Some(kind) = self.tables.kind_numbered(number.into()) {
                    self.place_thing(kind, spot);
                }
            }
        }
    }

    fn is_wanted(&self, options: ThingOptions) -> bool {
        let skill = match self.settings.skill {
            Skill::Baby | Skill::Easy => ThingOptions::EASY,
            Skill::Medium => ThingOptions::MEDIUM,
            Skill::Hard | Skill::Nightmare => ThingOptions::HARD,
        };
        options.contains(skill)
            && (self.settings.netgame || !options.contains(ThingOptions::MULTIPLAYER_ONLY))
    }

    fn place_player_start(&mut self, spot: MapThing) {
        let seat = Seat::wrapping(spot.kind as usize - 1, Seat::VANILLA_COUNT);
        self.stale_globals.starts[seat.index()] = spot;
        if self[seat].present && !self.settings.mode.is_deathmatch() {
            self.spawn_player(seat, spot);
        }
    }

    fn is_multiplayer_weapon(&self, kind: ThingKind, spot: MapThing) -> bool {
        let info = &self.tables[kind];
        let pickup = Pickup::for_sprite(self.tables[info.spawn].sprite);
        spot.options.contains(ThingOptions::MULTIPLAYER_ONLY)
            && info.flags.contains(ThingFlags::ITEM)
            && matches!(pickup, Some((Pickup::Weapon(_), _)))
    }

    fn place_thing(&mut self, kind: ThingKind, spot: MapThing) {
        let flags = self.tables[kind].flags;
        let is_monster = flags.contains(ThingFlags::COUNTS_AS_KILL) || kind == ThingKind::LostSoul;
        if self.settings.mode.is_deathmatch() && flags.contains(ThingFlags::NOT_IN_DEATHMATCH)
            || self.settings.no_monsters && is_monster
            || self.settings.omits_multiplayer_weapons() && self.is_multiplayer_weapon(kind, spot)
        {
            return;
        }
        let id = self.spawn_at_spot(kind, spot);
        if self[id].tics > 0 {
            self[id].tics = self.random.die(self[id].tics);
        }
        if spot.options.contains(ThingOptions::AMBUSH) {
            self[id].flags |= ThingFlags::AMBUSH;
        }
        self.level.totals.kills += i32::from(flags.contains(ThingFlags::COUNTS_AS_KILL));
        self.level.totals.items += i32::from(flags.contains(ThingFlags::COUNTS_AS_ITEM));
    }
}
