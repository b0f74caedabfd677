//! Small maps, played with the built-in IWAD.

use std::sync::{Arc, LazyLock};

use ticlock_sim::tables::Weapon;
use ticlock_sim::{Content, Mode, Patches, Player, Seat, TICS_PER_SECOND};
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, Wad, WadStack, WadWriter, builtin};

use crate::bot_match::{BotMatch, Lag, settings};

pub const MAP01: MapName = MapName::Numbered(1);
pub const LAGS: [Lag; 4] = [
    Lag::NONE,
    Lag { delay: 3, ticdup: 1 },
    Lag { delay: 10, ticdup: 1 },
    Lag { delay: 4, ticdup: 3 },
];

// Things, by their editor numbers.
pub const PLAYER_1: i16 = 1;
pub const PLAYER_2: i16 = 2;
pub const DEATHMATCH_START: i16 = 11;
pub const SHOTGUN: i16 = 2001;

pub fn builtin_with(pwad: Option<Wad>) -> Arc<Content> {
    static BYTES: LazyLock<Vec<u8>> = LazyLock::new(builtin::iwad_bytes);
    let iwad = Wad::from_bytes(builtin::NAME, BYTES.clone()).unwrap();
    Content::new(WadStack::new(iwad, pwad), Patches::default()).unwrap()
}

pub fn content_of(map: &MapBuilder) -> Arc<Content> {
    let mut wad = WadWriter::pwad();
    map.write(MAP01, &mut wad).unwrap();
    builtin_with(Some(wad.into_wad("scene.wad").unwrap()))
}

/// A tall square room between these west and east walls.
pub fn room(west: i16, east: i16) -> Area {
    Area::rect((west, 0), (east, 512)).heights(0, 320)
}

pub fn first_player(bot_match: &BotMatch) -> &Player {
    &bot_match.game.state().players[Seat::FIRST]
}

/// Whether `done` comes true within this many seconds.
pub fn happens(bot_match: &mut BotMatch, seconds: u32, done: impl Fn(&BotMatch) -> bool) -> bool {
    (0..seconds * TICS_PER_SECOND).any(|_| {
        bot_match.tick();
        done(bot_match)
    })
}

/// Asserts that a lone bot gets the map's shotgun unhurt, whatever the lag.
#[track_caller]
pub fn assert_fetches_shotgun(map: &MapBuilder, seconds: u32) {
    let content = content_of(map);
    for (seed, lag) in (0..).zip(LAGS) {
        let mut bot_match = BotMatch::new(&content, settings(MAP01, Mode::Coop, 1), seed, lag);
        let armed = happens(&mut bot_match, seconds, |it| first_player(it).owns(Weapon::Shotgun));
        let position = bot_match.game.state().body(Seat::FIRST).unwrap().position;
        assert!(armed, "with {lag:?} it got no further than {position:?}");
        assert_eq!(first_player(&bot_match).health, 100, "with {lag:?}");
    }
}
