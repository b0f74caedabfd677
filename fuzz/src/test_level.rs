//! A small level with something of everything, on top of the built-in IWAD.

use std::sync::{Arc, LazyLock};

use ticlock_sim::{Content, GameVersion, Mode, Patches, Settings};
use ticlock_wad_tools::map::{Area, MapBuilder, MapThing, Point};
use ticlock_wad_tools::{MapName, Name, Wad, WadStack, WadWriter, builtin};

pub const MAP01: MapName = MapName::Numbered(1);

/// Walk-over lines for a crusher, a lift, a door, stairs and a teleporter.
const MACHINES: [u16; 5] = [73, 88, 90, 8, 97];
const EXIT_LINE: u16 = 52;
const FLICKERING: u16 = 1;
/// A zombie, an imp, a pain elemental, an arch-vile, a barrel, a rocket launcher and a landing.
const THINGS: [i16; 7] = [3004, 3001, 71, 64, 2035, 2003, 14];

static IWAD: LazyLock<Vec<u8>> = LazyLock::new(builtin::iwad_bytes);

pub static MAP_LUMPS: LazyLock<Vec<(Name, Vec<u8>)>> = LazyLock::new(|| {
    let area =
        |from: Point, to: Point| Area::rect(from, to).walls("BRICKS").flats("SLABS", "BEAMS");
    let mut map = MapBuilder::new();
    map.add(area((0, 0), (640, 384)).heights(0, 128));
    map.add(area((500, 250), (600, 350)).heights(16, 112).special(FLICKERING).tag(1));
    for (index, machine) in (0..).zip(MACHINES) {
        let tripwire = map.add(area((60 + 8 * index, 0), (64 + 8 * index, 384)));
        map.around(tripwire).special(machine).tag(1);
    }
    map.line((0, 0), (0, 384)).special(EXIT_LINE);
    for (kind, y) in (1..=4).chain([MapThing::DEATHMATCH_START; 4]).zip((40..).step_by(42)) {
        map.thing(kind, (32, y), 0);
    }
    for (index, kind) in (0..).zip(THINGS) {
        map.thing(kind, (190 + 60 * index, 100 - index % 2 * 50 + index / 6 * 200), 180);
    }
    map.lumps().expect("the test level is a sound map").into_iter().collect()
});

/// The test level with nothing changed.
pub static CONTENT: LazyLock<Arc<Content>> =
    LazyLock::new(|| content(pwad(), Patches::default()).expect("the test level loads"));

/// The built-in IWAD alone.
pub static BUILTIN: LazyLock<Arc<Content>> =
    LazyLock::new(|| content(WadWriter::pwad(), Patches::default()).expect("the IWAD loads"));

pub fn iwad() -> Wad {
    Wad::from_bytes(builtin::NAME, IWAD.clone()).expect("the built-in IWAD loads")
}

/// The test level, as MAP01.
pub fn pwad() -> WadWriter {
    let mut wad = WadWriter::pwad();
    wad.marker(MAP01.lump());
    MAP_LUMPS.iter().for_each(|(name, bytes)| _ = wad.add(*name, bytes));
    wad
}

pub fn content(pwad: WadWriter, patches: Patches) -> Option<Arc<Content>> {
    Content::new(WadStack::new(iwad(), [pwad.into_wad("test.wad").ok()?]), patches).ok()
}

pub fn settings(mode: Mode) -> Settings {
    let mut settings = Settings::new(GameVersion::Doom19, MAP01).with_players(3);
    settings.mode = mode;
    settings
}
