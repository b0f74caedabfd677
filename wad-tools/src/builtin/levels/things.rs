//! What stands in the arenas.

use crate::map::{MapBuilder, Point};

/// Things by their editor numbers.
#[derive(Clone, Copy)]
pub enum Thing {
    DeathmatchStart = 11,
    TeleportLanding = 14,
    Chainsaw = 2005,
    Shotgun = 2001,
    SuperShotgun = 82,
    Chaingun = 2002,
    RocketLauncher = 2003,
    PlasmaGun = 2004,
    BigGun = 2006,
    BulletBox = 2048,
    Shells = 2008,
    ShellBox = 2049,
    Rocket = 2010,
    RocketBox = 2046,
    Cell = 2047,
    Backpack = 8,
    HealthBonus = 2014,
    ArmourBonus = 2015,
    Stimpack = 2011,
    Medikit = 2012,
    Soulsphere = 2013,
    Berserk = 2023,
    GreenArmour = 2018,
    BlueArmour = 2019,
    Barrel = 2035,
    TallLamp = 85,
    FloorLamp = 2028,
    Torch = 46,
    ShortTorch = 57,
    BlueTorch = 44,
}

pub const EAST: i16 = 0;
pub const NORTH: i16 = 90;
pub const WEST: i16 = 180;
pub const SOUTH: i16 = 270;

impl Thing {
    pub fn at(self, map: &mut MapBuilder, places: &[Point]) {
        for &place in places {
            self.facing(map, place, EAST);
        }
    }

    pub fn facing(self, map: &mut MapBuilder, place: Point, angle: i16) {
        map.thing(self as i16, place, angle);
    }
}

/// A deathmatch start, with a weapon a few steps ahead so that nobody stays unarmed for long.
pub fn armed_start(map: &mut MapBuilder, (x, y): Point, angle: i16, weapon: Thing) {
    const AHEAD: [Point; 8] =
        [(80, 0), (56, 56), (0, 80), (-56, 56), (-80, 0), (-56, -56), (0, -80), (56, -56)];
    let (dx, dy) = AHEAD[angle as usize / 45 % 8];
    Thing::DeathmatchStart.facing(map, (x, y), angle);
    weapon.at(map, &[(x + dx, y + dy)]);
}

pub fn coop_starts(map: &mut MapBuilder, places: [Point; 4], angle: i16) {
    for (player, place) in (1..).zip(places) {
        map.thing(player, place, angle);
    }
}
