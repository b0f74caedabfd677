//! A level with something of everything, and a restless way to play it.

use fastrand::Rng;
use ticlock_sim::tables::{Tables, ThingKind};
use ticlock_sim::*;
use ticlock_wad_tools::MapName;
use ticlock_wad_tools::map::{Area, MapBuilder};

use crate::setup::number::*;
use crate::setup::{GameSetup, *};

/// Walk-over lines for a crusher, a perpetual lift, a door, stairs, a lift and a floor.
const MACHINES: [u16; 6] = [73, 87, 90, 8, 88, 91];
/// Sector types for the four kinds of light, a secret and a harmful floor.
const SECTOR_TYPES: [u16; 6] = [1, 2, 8, 17, 9, 7];

/// Two players among one of every `step`th thing that a map can place, starting from `first`.
pub fn busy_level(first: usize, step: usize) -> GameSetup {
    let mut map = MapBuilder::new();
    map.add(hall());
    for (index, (machine, special)) in (0..).zip(MACHINES.into_iter().zip(SECTOR_TYPES)) {
        let (x, tag) = (150 * index + 100, index as u16 + 1);
        let pen = Area::rect((x, 250), (x + 100, 400)).heights(8, 120).light(96);
        map.add(pen.special(special).tag(tag));
        let tripwire = map.add(Area::rect((50 + 8 * index, 0), (54 + 8 * index, 512)));
        map.around(tripwire).special(machine).tag(tag);
    }
    for (kind, y) in [(1, 100), (2, 200), (DEATHMATCH_START, 300), (DEATHMATCH_START, 400)] {
        map.thing(kind, (32, y), 0);
    }
    let tables = Tables::default();
    let numbers = ThingKind::ALL.map(|kind| tables[kind].editor_number as i16);
    let numbers = numbers.into_iter().filter(|&number| number > 0).skip(first).step_by(step);
    for (index, number) in (0..).zip(numbers) {
        map.thing(number, (900 - index / 4 * 130 % 780, 64 + index % 4 * 128), 180);
    }
    GameSetup::new(&map).and(MapName::Numbered(2), &room()).players(2)
}

/// Both players run about, shooting and using.
pub fn random_commands(random: &mut Rng) -> TicCommands {
    std::array::from_fn(|seat| {
        (seat < 2).then(|| TicCommand {
            forward: random.i8(0..=50),
            side: random.i8(-40..=40),
            turn: random.i16(-1000..=1000),
            buttons: Buttons(random.u8(..64)),
            cheat: None,
        })
    })
}
