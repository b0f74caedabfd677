//! The high ground: an arcade over the court, with a stairway down at each end.

use super::shared::{GALLERY_LANDING, UPSTAIRS};
use crate::builtin::levels::fittings::*;
use crate::builtin::levels::things::{EAST, SOUTH, Thing, WEST, armed_start};
use crate::map::{Area, MapBuilder};

pub fn build(map: &mut MapBuilder) {
    let hall = Area::rect((-576, 544), (576, 832)).heights(UPSTAIRS, UPSTAIRS + 128);
    let hall = hall.flats("TILES", "BEAMS").walls("ASHLAR").light(160);
    map.add(hall.clone());
    for x in [-320, -96, 96, 320] {
        map.add(
            rect(((x - 64, 512), (x + 64, 544)), &hall)
                .ceiling(UPSTAIRS + 112)
                .flats("SLABS", "SLABS")
                .light(208),
        );
        let sunbeam = [(x - 64, 544), (x - 32, 640), (x + 96, 640), (x + 64, 544)];
        map.add(Area::polygon(sunbeam).like(&hall).light(208));
    }
    for x in [-384, -192, 128, 320] {
        decorate(map, "BANNER", &[((x, 832), (x + 64, 832))]);
    }

    let apse = Area::polygon([(-96, 832), (-64, 928), (64, 928), (96, 832)]).like(&hall).light(208);
    map.add(apse.clone().special(FIRELIT));
    landing(map, &hall, (-96, 736), SOUTH, GALLERY_LANDING);

    for (side, walls, floor, ceiling) in
        [(-1, "PANELS", "DECK", "SHEETS"), (1, "BRICKS", "COBBLES", "BEAMS")]
    {
        let bend =
            [(576, 608), (576, 800), (992, 800), (1088, 704), (1088, 576), (896, 576), (864, 608)];
        let passage = Area::polygon(bend).like(&hall).walls(walls).flats(floor, ceiling).light(160);
        map.add(passage.clone().mapped(|(x, y)| (x * side, y)));
        map.add(
            rect(((576 * side, 608), (608 * side, 800)), &passage)
                .ceiling(UPSTAIRS + 112)
                .walls("GIRDER"),
        );
        let lamp = if side < 0 { "COOLGLOW" } else { "WARMGLOW" };
        for centre in [(736 * side, 736), (992 * side, 672)] {
            map.add(
                square(centre, 32)
                    .like(&passage)
                    .ceiling(UPSTAIRS + 120)
                    .ceiling_flat(lamp)
                    .upper("GIRDER")
                    .light(208),
            );
        }
    }

    armed_start(map, (-512, 704), EAST, Thing::Chaingun);
    armed_start(map, (512, 704), WEST, Thing::Shotgun);
    Thing::SuperShotgun.at(map, &[(0, 872)]);
    Thing::Torch.at(map, &[(-52, 908), (52, 908)]);
    Thing::ShellBox.at(map, &[(224, 784)]);
    Thing::BulletBox.at(map, &[(-224, 784)]);
    Thing::Medikit.at(map, &[(-976, 736), (976, 736)]);
    Thing::ArmourBonus
        .at(map, &[(-832, 704), (-768, 704), (-704, 704), (704, 704), (768, 704), (832, 704)]);
}
