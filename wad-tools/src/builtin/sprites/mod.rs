//! Everything between `S_START` and `S_END`.

mod blasts;
mod effects;
mod first_person;
mod frames;
mod guns;
mod pickups;
mod player;
mod powerups;
mod props;

pub use player::{Pose, helmet};

use crate::WadWriter;

pub fn write(wad: &mut WadWriter) {
    wad.marker("S_START");
    player::write(wad);
    first_person::write(wad);
    effects::write(wad);
    pickups::write(wad);
    powerups::write(wad);
    props::write(wad);
    wad.marker("S_END");
}
