//! What a level looks like.

use std::cell::Cell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use ticlock_fixed::{Angle, Fixed, Vec2};
use ticlock_render::{Camera, Canvas, Pixels, SeatColours, View};
use ticlock_sim::{Seat, TicCommand};
use ticlock_wad_tools::WadWriter;
use ticlock_wad_tools::graphics::Palettes;
use ticlock_wad_tools::map::{Area, MapBuilder};

use crate::scene::*;

/// A room with a slanted step, a pillar, an opening to the sky, a grating and a barrel.
fn courtyard() -> MapBuilder {
    let mut map = room();
    let step = area((0, 0), (0, 0)).heights(24, 100).light(220);
    let step = map.add(Area::polygon([(200, -200), (300, 90), (430, -130)]).like(&step));
    map.add(area((250, 120), (290, 160)).solid());
    map.add(area((512, -100), (900, 100)).heights(-16, 200).ceiling_flat("F_SKY1"));
    map.around(step).middle("GIRDER");
    map.thing(BARREL, (180, 40), 0);
    map
}

fn extent(values: impl Iterator<Item = usize> + Clone) -> usize {
    values.clone().max().unwrap() + 1 - values.min().unwrap()
}

#[test]
fn every_pixel_is_painted_at_any_size_and_in_every_direction() {
    let mut scene = TestScene::new(&courtyard());
    for canvas in [Canvas::classic(), square(1, 1), square(333, 777), square(1281, 501)] {
        for degrees in (0..360).step_by(45) {
            let view = eyes().facing(Angle::from_degrees(degrees));
            assert_eq!(scene.unpainted(canvas.clone(), view), []);
        }
    }
}

#[test]
fn the_status_bars_rows_are_left_alone() {
    let unpainted = TestScene::new(&room()).unpainted(Canvas::classic(), eyes().above_status_bar());
    assert_eq!((unpainted[0], unpainted.len()), ((0, 168), 320 * 32));
}

#[test]
fn a_square_of_wall_is_a_fifth_taller_than_wide_on_square_pixels() {
    let mut stages = ["COOLLAMP", "MAGMA"].map(|texture| {
        let mut map = room();
        map.line((512, 64), (512, -64)).texture(texture);
        TestScene::new(&map)
    });
    for (canvas, size) in [
        (Canvas::classic(), (46, 46)),
        (Canvas::new(640, 400, Pixels::Tall).unwrap(), (92, 92)),
        (square(1920, 1080), (206, 247)),
    ] {
        let [a, b] = stages.each_mut().map(|scene| scene.draw(canvas.clone(), eyes()));
        let changed = differences(&a, &b);
        let width = extent(changed.iter().map(|place| place.0));
        let height = extent(changed.iter().map(|place| place.1));
        assert!(width.abs_diff(size.0) <= 1 && height.abs_diff(size.1) <= 1, "{width}x{height}");
    }
}

#[test]
fn a_wider_canvas_adds_to_the_sides_and_shows_no_seams() {
    let mut scene = TestScene::new(&courtyard());
    scene.run(20, TicCommand { turn: 17, forward: 3, ..TicCommand::default() });
    let [narrow, wide] = [800, 1100].map(|width| scene.draw(square(width, 600), eyes()));
    let places = (0..800).flat_map(|x| (0..600).map(move |y| (x, y)));
    let differing = places.filter(|&(x, y)| narrow.pixel(x, y) != wide.pixel(x + 150, y)).count();
    // A floor's texel edge can round either way.
    assert!(differing < 100, "{differing} pixels differ");
}

#[test]
fn a_pillar_hides_a_thing_and_a_step_hides_only_its_foot() {
    let rows_showing = |obstacle: Area, canvas: &Canvas| {
        let mut map = room();
        map.add(obstacle);
        let without = TestScene::new(&map).draw(canvas.clone(), eyes());
        map.thing(BARREL, (300, 0), 0);
        let with = TestScene::new(&map).draw(canvas.clone(), eyes());
        BTreeSet::from_iter(differences(&without, &with).into_iter().map(|(_, y)| y))
    };
    let block = area((200, -64), (232, 64));
    for canvas in [Canvas::classic(), square(800, 600)] {
        let whole = rows_showing(block.clone(), &canvas);
        let over_step = rows_showing(block.clone().floor(24), &canvas);
        assert!(over_step.first() == whole.first() && over_step.last() < whole.last());
        assert!(rows_showing(block.clone().solid(), &canvas).is_empty());
    }
}

#[test]
fn there_is_no_limit_on_floors_or_sprites() {
    let mut map = MapBuilder::new();
    map.add(area((-400, -400), (400, 400)).heights(-200, 200));
    map.thing(PLAYER_START, (-300, 0), 0);
    let cells = (0..400_i16).map(|cell| (cell, (cell / 20 * 16, cell % 20 * 16 - 160)));
    for (cell, (x, y)) in cells.clone() {
        map.add(
            area((x, y), (x + 16, y + 16))
                .heights(cell / 4 - 200, 200 - cell / 4)
                .light(cell as u8),
        );
    }
    assert_eq!(TestScene::new(&map).unpainted(Canvas::classic(), eyes()), []);

    cells.for_each(|(_, (x, y))| _ = map.thing(BARREL, (x, y), 0));
    let crowded = TestScene::new(&map).draw(Canvas::classic(), eyes());
    map.thing(BARREL, (-200, 0), 0);
    assert_ne!(differences(&crowded, &TestScene::new(&map).draw(Canvas::classic(), eyes())), []);
}

#[test]
fn a_pickup_flashes_gold_for_the_player_but_not_for_a_free_camera() {
    const HEALTH_BONUS: i16 = 2014;
    let mut map = room();
    map.thing(HEALTH_BONUS, (70, 0), 0);
    let mut scene = TestScene::new(&map);
    scene.run(2, TicCommand { forward: 25, ..TicCommand::default() });
    let palettes = Palettes::load(scene.game.content().wads()).unwrap();
    assert_eq!(scene.draw(Canvas::classic(), eyes()).palette(), &palettes[10]);
    assert_eq!(
        scene.draw(Canvas::classic(), View::free(Camera::default())).palette(),
        &palettes[0]
    );
}

#[test]
fn eight_seats_have_eight_colours() {
    let palettes = Palettes::load(TestScene::new(&room()).game.content().wads()).unwrap();
    let colours = SeatColours::new(&palettes[0]);
    assert_eq!(BTreeSet::from_iter(Seat::all().map(|seat| colours.swatch(seat) / 16)).len(), 8);
}

#[test]
fn an_empty_seat_sees_black() {
    let mut canvas = square(32, 24);
    canvas.clear(9);
    let canvas = TestScene::new(&room()).draw(canvas, View::of(Seat::new(2).unwrap()));
    assert_eq!(canvas.indexed(), [0; 32 * 24]);
}

fn any_coordinate() -> impl Strategy<Value = Fixed> {
    let whole = prop::sample::select(vec![0, 256, 512, i16::MIN, i16::MAX]).prop_map(Fixed::from);
    prop_oneof![
        whole,
        (0..512 << 16).prop_map(Fixed::from_bits),
        any::<i32>().prop_map(Fixed::from_bits)
    ]
}

#[test]
fn any_map_that_loads_draws_from_anywhere_without_panicking() {
    let config = Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    };
    let damaged_and_drawn = Cell::new(0);
    proptest!(config, |(
        damage in prop::collection::vec((1..8_usize, any::<usize>(), any::<u8>()), 0..6),
        (x, y, z) in (any_coordinate(), any_coordinate(), any_coordinate()),
        angle in any::<u32>(),
    )| {
        let (mut lumps, mut wad) = (courtyard().lumps().unwrap(), WadWriter::pwad());
        for &(lump, at, byte) in &damage {
            let bytes = &mut lumps[lump].1;
            let at = at % bytes.len();
            bytes[at] = byte;
        }
        wad.marker(MAP.lump());
        lumps.into_iter().for_each(|(name, bytes)| _ = wad.add(name, bytes));
        if let Some(mut scene) = TestScene::load(wad) {
            let camera = Camera { position: Vec2::new(x, y), z, angle: Angle::from_bits(angle) };
            for view in [eyes(), View::free(camera)] {
                scene.draw(Canvas::classic(), view);
                scene.draw(square(401, 99), view);
            }
            damaged_and_drawn.set(damaged_and_drawn.get() + u32::from(!damage.is_empty()));
        }
    });
    let drawn = damaged_and_drawn.get();
    assert!(drawn >= 50, "only {drawn} damaged maps got as far as being drawn");
}
