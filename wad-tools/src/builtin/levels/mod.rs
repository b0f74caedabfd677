//! The arenas.

mod caldera;
mod fittings;
mod fountain;
mod things;

use crate::map::MapBuilder;
use crate::{MapName, WadWriter};

pub struct Level {
    pub title: &'static str,
    build: fn(&mut MapBuilder),
}

/// From MAP01 on.
pub const LEVELS: [Level; 2] = [
    Level { title: "FOUNTAIN COURT", build: fountain::build },
    Level { title: "CALDERA", build: caldera::build },
];

pub fn write(wad: &mut WadWriter) {
    for (number, level) in (1..).zip(LEVELS) {
        let mut map = MapBuilder::new();
        (level.build)(&mut map);
        map.write(MapName::Numbered(number), wad).expect("the built-in maps are well formed");
    }
}
