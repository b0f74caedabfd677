//! MAP02: king of the hill. Four stairways cross a ring of lava to a keep that holds the biggest
//! gun, and a bunker in each corner gives shelter from it. The four quarters share one shape.

use super::fittings::*;
use super::things::{NORTH, Thing, armed_start, coop_starts};
use crate::map::{Area, MapBuilder, Point};

const KEEP: i16 = 96;

/// What lies in each quarter's bunker.
const PRIZES: [[Thing; 2]; 4] = [
    [Thing::RocketLauncher, Thing::RocketBox],
    [Thing::SuperShotgun, Thing::GreenArmour],
    [Thing::PlasmaGun, Thing::Cell],
    [Thing::SuperShotgun, Thing::Soulsphere],
];

pub fn build(map: &mut MapBuilder) {
    let rim = octagon((0, 0), 768)
        .heights(0, 128)
        .flats("COBBLES", SKY)
        .walls("CLIFF")
        .lower("MAGMA")
        .light(176);
    let ground = octagon((0, 0), 752).like(&rim).ceiling(320);
    map.add(rim);
    map.add(ground.clone());
    map.add(octagon((0, 0), 432).like(&ground).floor_flat("EMBERS").light(192));
    map.add(
        octagon((0, 0), 384)
            .like(&ground)
            .floor(-16)
            .floor_flat("LAVA1")
            .light(255)
            .special(BURNING),
    );
    let keep = octagon((0, 0), 256)
        .like(&ground)
        .floor(KEEP)
        .floor_flat("TILES")
        .lower("BRICKS")
        .light(208);
    map.add(keep.clone());
    map.add(
        octagon((0, 0), 56)
            .like(&keep)
            .floor(KEEP + 16)
            .floor_flat("DECK")
            .lower("STEP")
            .light(255)
            .special(GLOWING),
    );
    Thing::BigGun.at(map, &[(0, 0)]);

    for (turns, prizes) in (0..).zip(PRIZES) {
        let quarter = Quarter { turns };
        quarter.approach(map, &ground, &keep);
        quarter.bunker(map, prizes);
    }

    let closet =
        Area::rect((-64, -896), (64, -768)).flats("DECK", "WARMGLOW").walls("PLATES").light(192);
    map.add(closet.clone());
    map.add(rect(((-64, -776), (64, -768)), &closet).ceiling(112).ceiling_flat("SHEETS"));
    exit(map, Area::rect((-64, -792), (64, -776)), 0, ((-32, -896), (32, -896)));
    coop_starts(map, [(-32, -640), (32, -640), (-96, -640), (96, -640)], NORTH);
}

/// The north-east quarter, turned to the left a number of times.
#[derive(Clone, Copy)]
struct Quarter {
    turns: i16,
}

impl Quarter {
    fn turn(self, point: Point) -> Point {
        (0..self.turns).fold(point, |(x, y), _| (-y, x))
    }

    fn add(self, map: &mut MapBuilder, area: Area) {
        map.add(area.mapped(|point| self.turn(point)));
    }

    fn place(self, map: &mut MapBuilder, things: &[(Thing, Point)]) {
        for &(thing, point) in things {
            thing.at(map, &[self.turn(point)]);
        }
    }

    fn start(self, map: &mut MapBuilder, point: Point, angle: i16, weapon: Thing) {
        armed_start(map, self.turn(point), (angle + 90 * self.turns) % 360, weapon);
    }

    fn approach(self, map: &mut MapBuilder, ground: &Area, keep: &Area) {
        let step = rect(((-64, 416), (64, 448)), keep).floor_flat("SLABS").lower("STAIR");
        stairs(map, &step.mapped(|point| self.turn(point)), self.turn((0, -32)), 16..=KEEP);
        self.add(map, square((144, 144), 24).like(keep).floor(KEEP + 64).lower("ASHLAR"));
        let boulder = [(208, 512), (232, 568), (304, 552), (328, 488), (264, 464)];
        self.add(map, Area::polygon(boulder).like(ground).floor(80).lower("CLIFF"));
        self.start(map, (-128, 688), 0, Thing::Shotgun);
        self.place(
            map,
            &[
                (Thing::ShortTorch, (144, 144)),
                (Thing::ShellBox, (96, 704)),
                (Thing::Stimpack, (400, 400)),
                (Thing::Barrel, (176, 552)),
                (Thing::ArmourBonus, (0, 192)),
            ],
        );
    }

    fn bunker(self, map: &mut MapBuilder, [weapon, bonus]: [Thing; 2]) {
        let outline = [(384, 832), (512, 960), (832, 960), (960, 832), (960, 512), (832, 384)];
        let room = Area::polygon(outline).flats("DECK", "SHEETS").walls("PANELS").light(176);
        self.add(map, room.clone());
        let doorway = Area::polygon([(352, 752), (464, 640), (520, 696), (408, 808)]);
        let doorway = doorway.like(&room).ceiling(104).walls("PLATES").light(144);
        self.add(map, doorway.clone());
        self.add(map, doorway.mapped(|(x, y)| (y, x)));
        self.add(
            map,
            octagon((768, 768), 96).like(&room).ceiling(160).ceiling_flat("COOLGLOW").light(224),
        );
        self.start(map, (896, 560), 90, Thing::Chaingun);
        self.place(
            map,
            &[
                (weapon, (768, 768)),
                (bonus, (848, 848)),
                (Thing::Medikit, (576, 904)),
                (Thing::BulletBox, (672, 904)),
                (Thing::FloorLamp, (632, 632)),
            ],
        );
    }
}
