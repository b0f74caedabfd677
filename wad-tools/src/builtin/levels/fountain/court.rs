//! The open middle, where the rocket launcher lies in everyone's sight.

use super::shared::{LIFT, UPSTAIRS};
use crate::builtin::levels::fittings::*;
use crate::builtin::levels::things::{NORTH, Thing, armed_start, coop_starts};
use crate::map::{Area, MapBuilder};

const SHADE: u8 = 144;

pub fn build(map: &mut MapBuilder) {
    // A rim with a lower sky keeps the walls low, so that the mountains show over them.
    let rim = chamfered(((-512, -512), (512, 512)), 128).heights(0, 128).flats("PAVING", SKY);
    let rim = rim.walls("ASHLAR").lower("STAIR").light(208);
    map.add(rim.clone());
    let corners = [
        (-496, -376),
        (-496, 376),
        (-384, 488),
        (-384, 512),
        (384, 512),
        (384, 488),
        (496, 376),
        (496, -376),
        (376, -496),
        (-376, -496),
    ];
    let court = Area::polygon(corners).like(&rim).ceiling(272);
    let ground = map.add(court.clone());

    lawns(map, &court);
    fountain(map, &court);
    stairs(
        map,
        &rect(((-384, 320), (-256, 352)), &court).floor_flat("SLABS"),
        (0, 32),
        16..=UPSTAIRS,
    );
    let (platform, apron) = (((256, 384), (384, 512)), ((192, 320), (384, 512)));
    lift(map, rect(platform, &court).floor(UPSTAIRS), rect(apron, &court), ground, LIFT);
    for side in [-1, 1] {
        let x = 512 * side;
        decorate(map, "BANNER", &[((x, 128), (x, 192)), ((x, -128), (x, -192))]);
        decorate(map, "BANNER", &[((128 * side, -512), (192 * side, -512))]);
    }
    stock(map);
}

/// Grass with a block of stone to hide behind, which casts a shadow.
fn lawns(map: &mut MapBuilder, court: &Area) {
    for (x, y) in [(-304, -288), (304, -288), (-304, 176), (304, 176)] {
        let lawn =
            chamfered(((x - 96, y - 80), (x + 96, y + 80)), 32).like(court).floor_flat("GRASS");
        map.add(lawn.clone());
        let shadow = [(-32, -32), (32, 32), (88, 0), (88, -48), (72, -64), (24, -64)];
        map.add(Area::polygon(shadow.map(|(dx, dy)| (x + dx, y + dy))).like(&lawn).light(SHADE));
        map.add(square((x, y), 32).like(court).floor(72).floor_flat("SLABS").lower("MOSSY"));
        Thing::ShortTorch.at(map, &[(x, y)]);
    }
}

fn fountain(map: &mut MapBuilder, court: &Area) {
    let terraces = [(208, 8, "SLABS"), (184, -8, "FWATER1"), (88, 8, "SLABS"), (56, 24, "TILES")];
    for (reach, floor, flat) in terraces {
        map.add(octagon((0, 0), reach).like(court).floor(floor).floor_flat(flat).light(224));
    }
}

fn stock(map: &mut MapBuilder) {
    coop_starts(map, [(-32, -432), (32, -432), (-96, -432), (96, -432)], NORTH);
    armed_start(map, (-416, -400), 0, Thing::Shotgun);
    armed_start(map, (440, 320), 270, Thing::Shotgun);
    Thing::RocketLauncher.at(map, &[(0, 0)]);
    Thing::Rocket.at(map, &[(-136, 0), (136, 0), (0, 136), (0, -136)]);
    Thing::GreenArmour.at(map, &[(0, 448)]);
    Thing::ShellBox.at(map, &[(-128, 456)]);
    Thing::BulletBox.at(map, &[(400, -400)]);
    Thing::Stimpack.at(map, &[(-448, 256), (448, -256), (128, 456)]);
    Thing::Barrel.at(map, &[(-224, 480), (-464, 352), (288, -464)]);
}
