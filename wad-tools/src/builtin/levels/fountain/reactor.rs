//! The west room: a steel hall to circle around a pulsing core.

use super::shared::{DOWNSTAIRS, REACTOR_LANDING, UPSTAIRS};
use crate::builtin::levels::fittings::*;
use crate::builtin::levels::things::{EAST, NORTH, SOUTH, Thing, armed_start};
use crate::map::{Area, MapBuilder, Point};

const CORE: Point = (-992, 0);

pub fn build(map: &mut MapBuilder) {
    let hall = chamfered(((-1344, -384), (-640, 384)), 96).heights(0, 128).flats("DECK", "SHEETS");
    let hall = hall.walls("PANELS").upper("PIPES").lower("STEP").light(176);
    map.add(hall.clone());
    let vault = octagon(CORE, 240).like(&hall).ceiling(224).light(192);
    map.add(vault.clone());
    map.add(
        octagon(CORE, 144)
            .like(&vault)
            .floor(-8)
            .flats("FWATER1", "COOLGLOW")
            .light(255)
            .special(GLOWING),
    );
    map.add(chamfered(((-1048, -56), (-936, 56)), 24).walls("COOLLAMP").solid());
    for centre in [(-1248, 224), (-1248, -224), (-736, 224), (-736, -224)] {
        map.add(square(centre, 32).like(&hall).ceiling(120).ceiling_flat("COOLGLOW").light(208));
    }
    for (corner, height) in [((-768, -384), 64), ((-1216, 320), 64), ((-832, -384), 24)] {
        let area = rect((corner, (corner.0 + 64, corner.1 + 64)), &hall);
        map.add(area.floor(height).floor_flat("CRATETOP").lower("CRATE"));
    }
    decorate(map, "CONSOLE", &[((-1344, -192), (-1344, 192))]);
    landing(map, &hall, (-1312, 32), EAST, REACTOR_LANDING);

    let gate = rect(((-640, -96), (-512, 96)), &hall).ceiling(104).walls("PLATES").light(176);
    map.add(gate.upper("PLATES"));
    decorate(map, "COOLLAMP", &[((-592, 96), (-560, 96)), ((-592, -96), (-560, -96))]);
    let step = rect(((-1088, 384), (-896, 416)), &hall).ceiling(UPSTAIRS + 128).walls("PLATES");
    stairs(map, &step, (0, 32), 16..=UPSTAIRS);
    map.add(rect(((-1088, 256), (-896, 384)), &hall).ceiling(UPSTAIRS + 128));

    service_passage(map, &hall);
    stock(map);
}

/// Through the door and down to the cistern, past the exit.
fn service_passage(map: &mut MapBuilder, hall: &Area) {
    let frame =
        rect(((-1056, -448), (-928, -384)), hall).ceiling(112).walls("GIRDER").upper("PLATES");
    map.add(frame.clone());
    door(map, Area::rect((-1056, -424), (-928, -408)), 0);

    let bend = [
        (-1088, -448),
        (-896, -448),
        (-896, -672),
        (-832, -736),
        (-704, -736),
        (-704, -928),
        (-928, -928),
        (-1088, -768),
    ];
    let passage = Area::polygon(bend).like(hall).walls("PIPES").light(144);
    map.add(passage.clone());
    for (centre, special) in [((-992, -544), 0), ((-864, -800), BLINKING)] {
        let pool = octagon(centre, 64).like(&passage).light(192).special(special);
        map.add(pool.clone());
        map.add(square(centre, 32).like(&pool).ceiling(120).ceiling_flat("COOLGLOW"));
    }
    let step = rect(((-608, -928), (-576, -736)), &passage).walls("PLATES").ceiling(96).light(144);
    stairs(map, &step, (-32, 0), DOWNSTAIRS + 16..=0);

    map.add(
        rect(((-1216, -704), (-1088, -576)), hall)
            .walls("PLATES")
            .ceiling_flat("WARMGLOW")
            .light(192),
    );
    exit(map, Area::rect((-1112, -704), (-1096, -576)), 0, ((-1216, -672), (-1216, -608)));
}

fn stock(map: &mut MapBuilder) {
    armed_start(map, (-1248, -288), NORTH, Thing::SuperShotgun);
    armed_start(map, (-736, 304), SOUTH, Thing::Shotgun);
    Thing::Chaingun.at(map, &[(-1136, 0)]);
    Thing::BulletBox.at(map, &[(-1296, 160), (-1296, -96)]);
    Thing::Shells.at(map, &[(-688, 160), (-688, -160)]);
    Thing::Medikit.at(map, &[(-1136, -336)]);
    Thing::Backpack.at(map, &[(-800, -352)]);
    Thing::Berserk.at(map, &[(-960, -816)]);
    Thing::HealthBonus.at(map, &[(-992, -528), (-992, -592), (-992, -656), (-992, -720)]);
    Thing::TallLamp.at(map, &[(-1120, 360), (-864, 360)]);
    Thing::Barrel.at(map, &[(-1296, 272), (-680, -272)]);
}
