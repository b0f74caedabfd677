//! The east room: a cave where the plasma gun lies on a bridge over lava.

use super::shared::{DOWNSTAIRS, REACTOR_LANDING, UPSTAIRS};
use crate::builtin::levels::fittings::*;
use crate::builtin::levels::things::{NORTH, SOUTH, Thing, armed_start};
use crate::map::{Area, MapBuilder};

pub fn build(map: &mut MapBuilder) {
    let outline = [
        (640, -224),
        (640, 224),
        (736, 352),
        (896, 384),
        (1088, 384),
        (1264, 336),
        (1360, 192),
        (1344, 64),
        (1344, -64),
        (1376, -192),
        (1280, -352),
        (1088, -384),
        (896, -384),
        (720, -336),
    ];
    let cave = Area::polygon(outline).heights(0, 160).flats("COBBLES", "EMBERS").walls("CLIFF");
    let cave = cave.ceiling_flat("BEAMS").lower("MAGMA").light(144);
    map.add(cave.clone());
    let shore = chamfered(((752, -256), (1232, 256)), 128)
        .like(&cave)
        .ceiling(224)
        .flats("EMBERS", "EMBERS");
    map.add(shore.clone().light(192).special(FIRELIT));
    // Shallow enough to step out of.
    let lava =
        chamfered(((800, -208), (1184, 208)), 104).like(&shore).floor(-16).floor_flat("LAVA1");
    map.add(lava.light(255).special(BURNING));
    let bridge = rect(((768, -48), (1216, 48)), &shore)
        .floor(8)
        .floor_flat("DECK")
        .lower("GIRDER")
        .light(208);
    map.add(bridge.clone());
    map.add(octagon((992, 0), 80).like(&bridge));
    for y in [-144, 144] {
        map.add(octagon((992, y), 32).walls("MAGMA").solid());
    }

    let gate = rect(((512, -96), (640, 96)), &cave)
        .ceiling(104)
        .floor_flat("TILES")
        .walls("BRICKS")
        .light(176);
    map.add(gate.clone());
    decorate(map, "WARMLAMP", &[((560, 96), (592, 96)), ((560, -96), (592, -96))]);
    let step =
        rect(((896, 384), (1088, 416)), &gate).ceiling(UPSTAIRS + 128).lower("STAIR").light(160);
    stairs(map, &step, (0, 32), 16..=UPSTAIRS);
    map.add(rect(((896, 288), (1088, 384)), &cave).ceiling(UPSTAIRS + 128));
    teleporter(map, (1376, 32), 0, REACTOR_LANDING);

    tunnel(map, &cave, &step);
    stock(map);
}

/// Down to the cistern, under a hole in the roof.
fn tunnel(map: &mut MapBuilder, cave: &Area, step: &Area) {
    stairs(
        map,
        &rect(((896, -512), (1088, -480)), step).ceiling(112),
        (0, 32),
        DOWNSTAIRS + 16..=0,
    );
    let bend = [
        (896, -512),
        (1088, -512),
        (1136, -704),
        (1072, -880),
        (912, -960),
        (576, -928),
        (576, -736),
        (784, -720),
        (880, -640),
    ];
    let tunnel = Area::polygon(bend).like(cave).heights(DOWNSTAIRS, 96).light(144);
    map.add(tunnel.clone());
    let skylight = [(928, -688), (1040, -672), (1040, -800), (928, -880), (848, -800)];
    map.add(Area::polygon(skylight).like(&tunnel).ceiling(144).flats("GRASS", SKY).light(208));
}

fn stock(map: &mut MapBuilder) {
    armed_start(map, (1264, 256), SOUTH, Thing::Shotgun);
    armed_start(map, (720, -256), NORTH, Thing::Chaingun);
    Thing::PlasmaGun.at(map, &[(992, 0)]);
    Thing::Cell.at(map, &[(1296, -160), (1280, -224)]);
    Thing::ShellBox.at(map, &[(736, 272)]);
    Thing::Medikit.at(map, &[(1184, -320)]);
    Thing::BlueArmour.at(map, &[(960, -768)]);
    Thing::RocketBox.at(map, &[(704, -880)]);
    Thing::Torch.at(map, &[(864, 352), (1120, 352), (864, -352), (1096, -704)]);
    Thing::Barrel.at(map, &[(672, 208), (1248, -320)]);
}
