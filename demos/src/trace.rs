//! A game's state as plain numbers, in a form that stays the same in every release.
//!
//! `docs/formats.md` defines it. Other engines can print the same, which is how exactness is
//! checked, and recordings store it where the simulation's own checksum would go stale.

use std::fmt;

use crc::{CRC_32_ISO_HDLC, Crc, Table};
use ticlock_sim::{Phase, Player, Sector, State, Thing};
use ticlock_wad_tools::MapName;

pub(crate) static CRC: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);

const PLAYER_FIELDS: [&str; 22] = [
    "life",
    "health",
    "armor",
    "armor_class",
    "weapon",
    "next_weapon",
    "bullets",
    "shells",
    "cells",
    "rockets",
    "keys",
    "kills",
    "items",
    "secrets",
    "frags0",
    "frags1",
    "frags2",
    "frags3",
    "view_z",
    "weapon_state",
    "weapon_y",
    "flash_state",
];
const THING_FIELDS: [&str; 18] = [
    "type",
    "x",
    "y",
    "z",
    "angle",
    "mom_x",
    "mom_y",
    "mom_z",
    "health",
    "state",
    "tics",
    "flags",
    "move_dir",
    "move_count",
    "reaction",
    "threshold",
    "floor_z",
    "ceiling_z",
];
const SECTOR_FIELDS: [&str; 4] = ["floor", "ceiling", "light", "special"];

fn player_values(player: &Player) -> [i32; PLAYER_FIELDS.len()] {
    let [bullets, shells, cells, rockets] = player.ammo;
    let [frags0, frags1, frags2, frags3, ..] = player.score.frags;
    [
        player.life as i32,
        player.health,
        player.armor,
        player.armor_class,
        player.weapon as i32,
        player.next_weapon.map_or(-1, |weapon| weapon as i32),
        bullets,
        shells,
        cells,
        rockets,
        player.keys.iter().rev().fold(0, |bits, &held| bits << 1 | i32::from(held)),
        player.score.kills,
        player.score.items,
        player.score.secrets,
        frags0,
        frags1,
        frags2,
        frags3,
        player.view_z.to_bits(),
        player.weapon_sprite.state.map_or(0, |state| state.index() as i32),
        player.weapon_sprite.offset.y.to_bits(),
        player.flash_sprite.state.map_or(0, |state| state.index() as i32),
    ]
}

fn thing_values(thing: &Thing) -> [i32; THING_FIELDS.len()] {
    [
        thing.kind_id.index() as i32,
        thing.position.x.to_bits(),
        thing.position.y.to_bits(),
        thing.z.to_bits(),
        thing.angle.to_signed(),
        thing.momentum.x.to_bits(),
        thing.momentum.y.to_bits(),
        thing.momentum_z.to_bits(),
        thing.health,
        thing.state.index() as i32,
        thing.tics,
        thing.flags.bits().cast_signed(),
        thing.heading as i32,
        thing.steps_left,
        thing.reaction,
        thing.grudge,
        thing.floor_z.to_bits(),
        thing.ceiling_z.to_bits(),
    ]
}

fn sector_values(sector: &Sector) -> [i32; SECTOR_FIELDS.len()] {
    [
        sector.floor.to_bits(),
        sector.ceiling.to_bits(),
        sector.light,
        sector.special.cast_signed().into(),
    ]
}

/// A state in one line: the tic that has just run, the random index, and sums of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraceLine {
    tic: u32,
    random_index: u8,
    place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Level { map: MapName, things: usize, crcs: [u32; 3] },
    Intermission,
    Finale,
}

impl TraceLine {
    /// The line for a state in which at least one tic has run.
    pub fn of(state: &State) -> Self {
        let level = &state.level;
        let place = match state.phase {
            Phase::Level => Place::Level {
                map: level.map,
                things: level.things().count(),
                crcs: [
                    crc_of(state.present_players().map(|(_, player)| player_values(player))),
                    crc_of(level.things().map(|(_, thing)| thing_values(thing))),
                    crc_of(level.sectors().iter().map(sector_values)),
                ],
            },
            Phase::Intermission(_) => Place::Intermission,
            Phase::Finale(_) => Place::Finale,
        };
        Self { tic: state.tic.wrapping_sub(1), random_index: state.random.index(), place }
    }

    /// The CRC-32 of the line's text, without a line end.
    pub fn crc(&self) -> u32 {
        CRC.checksum(self.to_string().as_bytes())
    }
}

fn crc_of<const FIELDS: usize>(records: impl Iterator<Item = [i32; FIELDS]>) -> u32 {
    let mut digest = CRC.digest();
    records.for_each(|values| digest.update(values.map(i32::to_le_bytes).as_flattened()));
    digest.finalize()
}

impl fmt::Display for TraceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tic, random_index, place } = self;
        match place {
            Place::Level { map, things, crcs: [players, bodies, sectors] } => {
                write!(
                    f,
                    "{tic} {map} {random_index} {things} {players:08x} {bodies:08x} {sectors:08x}"
                )
            }
            Place::Intermission => write!(f, "{tic} intermission {random_index}"),
            Place::Finale => write!(f, "{tic} finale {random_index}"),
        }
    }
}

/// A player, thing or sector, as the numbers that a [`TraceLine`] sums up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// `player`, `thing` or `sector`.
    pub kind: &'static str,
    /// Its seat, its place in thinking order, or its number in the map; from 0.
    pub number: usize,
    /// Each field's name and value.
    pub fields: Vec<(&'static str, i32)>,
}

/// Every record of a state: players, then things, then sectors. There are none outside a level.
pub fn records(state: &State) -> Vec<Record> {
    fn record<const N: usize>(
        kind: &'static str,
        number: usize,
        names: [&'static str; N],
        values: [i32; N],
    ) -> Record {
        Record { kind, number, fields: names.into_iter().zip(values).collect() }
    }
    if state.phase != Phase::Level {
        return Vec::new();
    }
    let mut records = Vec::new();
    for (seat, player) in state.present_players() {
        records.push(record("player", seat.index(), PLAYER_FIELDS, player_values(player)));
    }
    for (number, (_, thing)) in state.level.things().enumerate() {
        records.push(record("thing", number, THING_FIELDS, thing_values(thing)));
    }
    for (number, sector) in state.level.sectors().iter().enumerate() {
        records.push(record("sector", number, SECTOR_FIELDS, sector_values(sector)));
    }
    records
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind, self.number)?;
        self.fields.iter().try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}
