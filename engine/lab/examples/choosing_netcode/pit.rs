//! A level for counting monsters: four players on a ledge, above a pit of restless barons.

use std::sync::Arc;

use ticlock_sim::{Content, Patches};
use ticlock_wad_tools::map::{Area, MapBuilder};
use ticlock_wad_tools::{MapName, WadStack, WadWriter, builtin};

const BARON: i16 = 3003;

pub fn with_monsters(count: i16) -> crate::Result<Arc<Content>> {
    let mut map = MapBuilder::new();
    map.add(Area::rect((0, 0), (2048, 1408)).heights(-32, 256));
    map.add(Area::rect((0, 0), (512, 1408)).heights(0, 256));
    for player in 1..=4 {
        map.thing(player, (128, 280 * player), 0);
    }
    for index in 0..count {
        map.thing(BARON, (1920 - 128 * (index / 10), 128 + 128 * (index % 10)), 180);
    }
    let mut wad = WadWriter::pwad();
    map.write(MapName::Numbered(1), &mut wad)?;
    let wads = WadStack::new(builtin::iwad(), [wad.into_wad("pit.wad")?]);
    Ok(Content::new(wads, Patches::default())?)
}
