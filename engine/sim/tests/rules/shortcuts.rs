//! The quick ways of searching a level give the answers of the plain ones.

use fastrand::Rng;
use ticlock_fixed::{BoundingBox, Fixed, Vec2};
use ticlock_sim::*;
use ticlock_wad_tools::map::Area;
use ticlock_wad_tools::{WadStack, builtin};

use crate::stage::number::*;
use crate::stage::{Stage, *};
use crate::zoo::rampage;

#[test]
fn tiles_find_the_sector_that_the_bsp_does() {
    let content = Content::new(WadStack::new(builtin::iwad(), []), Patches::default()).unwrap();
    let mut random = Rng::with_seed(1);
    for map in content.wads().maps() {
        let geometry = content.geometry(map).unwrap();
        let area = BoundingBox::enclosing(geometry.map.vertices.iter().copied());
        let area = area.widened(Fixed::from_int(200));
        for _ in 0..50_000 {
            // Round numbers fall on walls and on the edges of tiles.
            let roundness = -1 << random.u32(0..24);
            let mut between = |low: Fixed, high: Fixed| {
                Fixed::from_bits(random.i32(low.to_bits()..high.to_bits()) & roundness)
            };
            let point = Vec2::new(between(area.left, area.right), between(area.bottom, area.top));
            assert_eq!(geometry.sector_at(point), geometry.map.sector_at(point), "{point:?}");
        }
    }
}

/// A clone starts with no memory of where views were blocked.
#[test]
fn remembering_what_blocked_a_view_changes_no_fight() {
    let mut map = room();
    map.thing(2, (32, 320), 0);
    for index in 0..15 {
        let (x, y) = (160 + index / 3 * 160, 48 + index % 3 * 160 + index % 2 * 24);
        let pillar = Area::rect((x, y), (x + 48, y + 72));
        map.add(if index % 2 == 0 { pillar.solid() } else { pillar.heights(8 * index, 128) });
        map.thing(ZOMBIEMAN, (x + 96, y + 32), 180);
    }
    let stage = Stage::new(&map).players(2).set(|settings| settings.respawn_monsters = true);
    let (mut game, mut random) = (stage.start().game, Rng::with_seed(1));
    for tic in 0..60 * SECOND {
        let (mut forgetful, commands) = (game.clone(), rampage(&mut random));
        game.tick(&commands).unwrap();
        forgetful.tick(&commands).unwrap();
        assert!(game.state() == forgetful.state(), "the states differ after tic {tic}");
    }
    assert!(game.state().players.iter().any(|player| player.score.kills > 0));
}
