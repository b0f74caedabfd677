//! The south room: low, dark and full of pillars, for close fighting.

use super::shared::{DOWNSTAIRS, GALLERY_LANDING};
use crate::builtin::levels::fittings::*;
use crate::builtin::levels::things::{EAST, Thing, WEST, armed_start};
use crate::map::MapBuilder;

pub fn build(map: &mut MapBuilder) {
    let vault = chamfered(((-576, -1088), (576, -640)), 64).heights(DOWNSTAIRS, 64);
    let vault = vault.flats("COBBLES", "BEAMS").walls("MOSSY").lower("KERB").light(144);
    map.add(vault.clone());
    let water = chamfered(((-416, -976), (416, -752)), 48).like(&vault).floor_flat("FWATER1");
    let water = water.heights(DOWNSTAIRS - 16, 96).light(160);
    map.add(water.clone());
    map.add(
        octagon((0, -864), 80).like(&water).heights(DOWNSTAIRS, 160).flats("SLABS", SKY).light(224),
    );
    for x in [-288, -144, 144, 288] {
        let y = if i16::abs(x) > 200 { -912 } else { -816 };
        map.add(
            square((x, y), 32)
                .like(&vault)
                .heights(DOWNSTAIRS + 32, 48)
                .upper("KERB")
                .floor_flat("SLABS"),
        );
        map.add(square((x, y), 24).walls("BRICKS").solid());
    }
    for centre in [(-384, -1040), (384, -1040), (-256, -688), (256, -688)] {
        map.add(octagon(centre, 48).like(&vault).light(192).special(FIRELIT));
        Thing::BlueTorch.at(map, &[(centre.0, centre.1 + if centre.1 < -864 { -24 } else { 24 })]);
    }

    let step =
        rect(((-96, -640), (96, -608)), &vault).ceiling(104).floor_flat("SLABS").walls("ASHLAR");
    stairs(map, &step.lower("STAIR").light(176), (0, 32), DOWNSTAIRS + 16..=0);
    map.add(rect(((-96, -720), (96, -640)), &vault).ceiling(104).light(160));
    teleporter(map, (32, -1120), DOWNSTAIRS, GALLERY_LANDING);

    armed_start(map, (-496, -1008), EAST + 45, Thing::Shotgun);
    armed_start(map, (496, -704), WEST, Thing::Chaingun);
    Thing::SuperShotgun.at(map, &[(0, -864)]);
    Thing::ShellBox.at(map, &[(-192, -1040)]);
    Thing::Shells.at(map, &[(192, -1040), (240, -1040)]);
    Thing::Medikit.at(map, &[(496, -1008)]);
    Thing::Stimpack.at(map, &[(-448, -688), (-400, -688)]);
    Thing::Chainsaw.at(map, &[(-360, -816)]);
}
