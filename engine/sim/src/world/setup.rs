//! Filling a level with its things and players.

use std::collections::VecDeque;

use ticlock_fixed::Fixed;
use ticlock_wad_tools::map::{MapThing, SectorId, ThingOptions};

use super::World;
use super::things::stand_in;
use crate::state::{Extension, Totals};
use crate::tables::{KindId, Tables, ThingFlags, ThingKind};
use crate::*;

/// Editor numbers of the monsters that only Doom II has.
pub(crate) const DOOM2_MONSTERS: [i16; 10] = [64, 65, 66, 67, 68, 69, 71, 84, 88, 89];

/// The options that Boom and MBF add to a map's things.
const NOT_IN_DEATHMATCH: ThingOptions = ThingOptions::from_bits_retain(0x20);
const NOT_IN_COOP: ThingOptions = ThingOptions::from_bits_retain(0x40);
const FRIENDLY: ThingOptions = ThingOptions::from_bits_retain(0x80);
/// Set by editors that fill unused bits with ones.
const RESERVED: ThingOptions = ThingOptions::from_bits_retain(0x100);
const DOOMS_OWN: ThingOptions = ThingOptions::from_bits_retain(0x1f);

/// A level with its sectors and lines as the map has them, and nothing in it.
pub(crate) fn empty_level(geometry: &Geometry, tables: &Tables) -> Level {
    let map = &geometry.map;
    let sectors = map.sectors.iter().enumerate().map(|(index, sector)| Sector {
        floor: sector.floor,
        ceiling: sector.ceiling,
        light: sector.light.into(),
        special: sector.special,
        floor_flat: geometry[SectorId::new(index)].first_floor_flat,
        ceiling_flat: geometry[SectorId::new(index)].ceiling_flat,
        mover: None,
        ceiling_mover: None,
        noise_maker: None,
    });
    let mut things = Vec::with_capacity(map.things.len() + 1);
    things.push(stand_in(tables));
    Level {
        map: map.name,
        time: 0,
        totals: Totals::default(),
        things,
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
        extension: Extension::default(),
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

        if self.compat.starts_are_checked {
            self.stale_globals.starts = Default::default();
        }
        let doom1 = self.iwad().has_episodes();
        for &spot in &self.geometry.map.things {
            if !(doom1 && DOOM2_MONSTERS.contains(&spot.kind)) {
                self.place(spot);
            } else if !self.compat.extended_maps {
                // Vanilla quirk (P_LoadThings): a Doom II monster in Doom 1 ends the list.
                break;
            }
        }
        if self.compat.boss_targets_are_fixed && !doom1 {
            self.stale_globals.boss_throws = false;
            self.find_boss_targets();
        }

        for seat in self.present_seats() {
            if self[seat].body.is_none() {
                self.place_unplaced_player(seat);
            }
        }
        self.start_sector_effects();
        self.start_forces();
    }

    /// Spawns what a map thing stands for, if the settings call for it.
    #[doc(alias = "P_SpawnMapThing")]
    fn place(&mut self, spot: MapThing) {
        match spot.kind {
            ..=0 | MapThing::DEATHMATCH_START => {}
            1..=4 => self.place_player_start(spot),
            _ if !self.is_wanted(self.options_of(spot)) => {}
            // Doom stops at an unknown type, and later ports leave it out. A `Survey` warns of it.
            number => {
                let kind = self.tables.kind_of_map_thing(number);
                if let Some(kind) = kind.filter(|&kind| !self.is_left_out(kind, spot)) {
                    self.place_thing(kind, spot, self.options_of(spot));
                }
            }
        }
    }

    fn options_of(&self, spot: MapThing) -> ThingOptions {
        let is_junk =
            !self.compat.extended_maps || self.compat.mbf_maps && spot.options.contains(RESERVED);
        if is_junk { spot.options & DOOMS_OWN } else { spot.options }
    }

    fn is_wanted(&self, options: ThingOptions) -> bool {
        let skill = match self.settings.skill {
            Skill::Baby | Skill::Easy => ThingOptions::EASY,
            Skill::Medium => ThingOptions::MEDIUM,
            Skill::Hard | Skill::Nightmare => ThingOptions::HARD,
        };
        let unwanted = match (self.settings.netgame, self.settings.mode.is_deathmatch()) {
            (false, _) => ThingOptions::MULTIPLAYER_ONLY,
            (true, true) => NOT_IN_DEATHMATCH,
            (true, false) => NOT_IN_COOP,
        };
        options.contains(skill) && !options.contains(unwanted)
    }

    fn place_player_start(&mut self, spot: MapThing) {
        let seat = Seat::wrapping(spot.kind as usize - 1, Seat::VANILLA_COUNT);
        // A dog takes the first start of a seat that a lone player leaves empty.
        let is_first =
            std::mem::replace(&mut self.stale_globals.starts[seat.index()], spot).kind == 0;
        if is_first
            && !self.settings.netgame
            && (1..=self.compat.dogs.into()).contains(&seat.index())
        {
            return self.place_thing(
                self.tables.rules.helper,
                spot,
                self.options_of(spot) | FRIENDLY,
            );
        }
        if self[seat].present && !self.settings.mode.is_deathmatch() {
            self.spawn_player(seat, spot);
        }
    }

    fn is_multiplayer_weapon(&self, kind: KindId, spot: MapThing) -> bool {
        let info = &self.tables[kind];
        let pickup = self.tables[info.spawn].sprite.in_doom().and_then(Pickup::for_sprite);
        spot.options.contains(ThingOptions::MULTIPLAYER_ONLY)
            && info.flags.contains(ThingFlags::ITEM)
            && matches!(pickup, Some((Pickup::Weapon(_), _)))
    }

    fn is_left_out(&self, kind: KindId, spot: MapThing) -> bool {
        let flags = self.tables[kind].flags;
        let is_monster = flags.contains(ThingFlags::COUNTS_AS_KILL) || kind == ThingKind::LostSoul;
        self.settings.mode.is_deathmatch() && flags.contains(ThingFlags::NOT_IN_DEATHMATCH)
            || self.settings.no_monsters && is_monster
            || self.settings.omits_multiplayer_weapons() && self.is_multiplayer_weapon(kind, spot)
    }

    fn place_thing(&mut self, kind: KindId, spot: MapThing, options: ThingOptions) {
        let id = self.spawn_at_spot(kind, spot);
        if self[id].tics > 0 {
            self[id].tics = self.random.die(RandomClass::MapThing, self[id].tics);
        }
        if options.contains(ThingOptions::AMBUSH) {
            self[id].flags |= ThingFlags::AMBUSH;
        }
        if self.compat.mbf_things && options.contains(FRIENDLY) {
            self[id].flags |= ThingFlags::FRIEND;
            self.update_class(id);
        }
        let is_prey = self[id].is(ThingFlags::COUNTS_AS_KILL) && !self.is_friend(id);
        self.level.totals.kills += i32::from(is_prey);
        self.level.totals.items += i32::from(self[id].is(ThingFlags::COUNTS_AS_ITEM));
    }
}
