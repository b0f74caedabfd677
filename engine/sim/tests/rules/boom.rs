//! Boom's lines, sectors and forces, each beside what Doom makes of the same map.

use ticlock_sim::GameVersion::{Boom, Doom19, Mbf, Mbf21};
use ticlock_sim::tables::{ThingKind, Weapon};
use ticlock_sim::*;
use ticlock_wad_tools::map::{Area, MapBuilder};

use crate::setup::number::*;
use crate::setup::*;

fn start(map: &MapBuilder, version: GameVersion) -> Play {
    GameSetup::new(map).under(version).start()
}

/// The heights of a tagged block, 64 to 96, some time after a switch is pressed.
fn block_after(switch: u16, presses: usize, version: GameVersion) -> (i32, i32) {
    let mut map = switch_room(hall(), switch);
    map.add(Area::rect((400, 200), (500, 300)).heights(64, 96).tag(TAG));
    (0..presses).fold(start(&map, version), |play, _| play.press(USE).wait(3 * SECOND)).heights(1)
}

/// A tagged hall of this type, with a line 128 long that sets up a force in it.
fn hall_with(line: u16, sector: u16) -> MapBuilder {
    let mut map = MapBuilder::new();
    map.add(hall().tag(TAG).special(sector));
    map.line((0, 512), (128, 512)).special(line).tag(TAG);
    map.thing(1, (512, 192), 0);
    map
}

fn drift(map: &MapBuilder, version: GameVersion) -> i32 {
    (start(map, version).wait(SECOND).body().position.x.floor() - 512).abs()
}

#[test]
fn generalised_floors_and_ceilings_move_as_their_bits_say() {
    const FLOOR_DOWN_24_SWITCH: u16 = 0x6000 | 6 << 7 | 1 << 3 | 3;
    const CEILING_UP_32_SWITCH: u16 = 0x4000 | 7 << 7 | 1 << 6 | 1 << 3 | 3;
    assert_eq!(block_after(FLOOR_DOWN_24_SWITCH, 2, Boom), (16, 96));
    assert_eq!(block_after(CEILING_UP_32_SWITCH, 1, Boom), (64, 128));
    assert_eq!(block_after(FLOOR_DOWN_24_SWITCH, 1, Doom19), (64, 96));
}

#[test]
fn generalised_stairs_go_up_and_down_by_turns() {
    const STAIRS_UP_8_SWITCH: u16 = 0x3000 | 1 << 8 | 1 << 6 | 2 << 3 | 3;
    assert_eq!([1, 2].map(|presses| block_after(STAIRS_UP_8_SWITCH, presses, Boom).0), [72, 64]);
}

#[test]
fn a_generalised_lock_holds_without_its_key() {
    const OPEN_SWITCH: u16 = 0x3c00 | 1 << 5 | 3;
    const OPEN_WITH_ANY_KEY_SWITCH: u16 = 0x3800 | 1 << 5 | 3;
    assert_eq!(
        [OPEN_SWITCH, OPEN_WITH_ANY_KEY_SWITCH].map(|it| block_after(it, 1, Boom).1),
        [124, 96]
    );
}

#[test]
fn an_elevator_keeps_its_height() {
    const ELEVATOR_DOWN_SWITCH: u16 = 233;
    assert_eq!(block_after(ELEVATOR_DOWN_SWITCH, 1, Boom), (0, 32));
}

#[test]
fn conveyors_wind_and_currents_move_a_player_who_stands_still() {
    const HAS_PUSHERS: u16 = 0x200;
    for (line, sector) in [(252, 0), (224, HAS_PUSHERS), (225, HAS_PUSHERS)] {
        let map = hall_with(line, sector);
        assert!(drift(&map, Boom) > 20, "{line}");
        assert_eq!(drift(&map, Doom19), 0);
    }
    assert_eq!(drift(&hall_with(225, 0), Boom), 0);
}

#[test]
fn a_player_slides_further_on_ice() {
    let slide = |sector, version| {
        let mut map = MapBuilder::new();
        map.add(hall().tag(TAG).special(sector));
        map.line((0, 512), (190, 512)).special(223).tag(TAG);
        map.thing(1, (32, 192), 0);
        let play = start(&map, version).hold(WALK, 10).wait(2 * SECOND);
        play.body().momentum.x.is_positive()
    };
    for version in [Boom, Mbf] {
        assert_eq!([slide(0x100, version), slide(0, version)], [true, false]);
    }
}

#[test]
fn one_sector_can_be_secret_and_hurt() {
    const SECRET_AND_BURNING: u16 = 0x80 | 0x40;
    let play = start(&hall_with(0, SECRET_AND_BURNING), Boom).wait(2);
    assert_eq!((play.player().score.secrets, play.player().health), (1, 90));
}

#[test]
fn only_mbf21_has_floors_that_kill() {
    let health = |version| start(&hall_with(0, 0x1000), version).wait(2).player().health;
    assert_eq!([Mbf, Mbf21].map(health), [100, 0]);
}

#[test]
fn the_seed_decides_the_random_numbers() {
    let mut map = room();
    (0..8).for_each(|place| _ = map.thing(BARREL, (300 + 64 * place, 400), 0));
    let tics = |seed| {
        let mut options = Options::usual_for(Boom);
        options.seed = seed;
        let play = GameSetup::new(&map).under(Boom).set(|it| it.options = Some(options)).start();
        Vec::from_iter(play.things(ThingKind::Barrel).iter().map(|barrel| barrel.tics))
    };
    assert_eq!(tics(1), tics(1));
    assert_ne!(tics(1), tics(2));
}

#[test]
fn a_completed_command_puts_away_a_weapon_that_has_run_dry() {
    let setup = GameSetup::new(&room()).under(Boom).patched("Misc 0\nInitial Bullets = 1");
    let mut play = setup.start();
    for _ in 0..4 * SECOND {
        let command = play.game.complete_command(Seat::FIRST, FIRE);
        play = play.hold(command, 1);
    }
    assert_eq!(play.player().weapon, Weapon::Fist);
}
