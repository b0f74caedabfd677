//! Frames between tics.

use ticlock_fixed::{Angle, Vec2};
use ticlock_render::{Camera, Canvas, View};
use ticlock_sim::{Seat, TicCommand};

use crate::scene::*;

fn shot(scene: &mut TestScene, view: View) -> Canvas {
    scene.draw(square(400, 300), view)
}

#[test]
fn a_frame_between_tics_runs_from_the_last_picture_to_this_one() {
    let mut scene = TestScene::new(&room());
    let moving = TicCommand { forward: 50, turn: 300, ..TicCommand::default() };
    scene.run(5, moving);
    let before = shot(&mut scene, eyes().between(1.0));
    scene.run(1, moving);
    let after = shot(&mut scene, eyes());

    assert!(shot(&mut scene, eyes().between(0.0)) == before);
    assert!(shot(&mut scene, eyes().between(1.0)) == after);
    let halfway = shot(&mut scene, eyes().between(0.5));
    assert!(halfway != before && halfway != after);
}

#[test]
fn a_leap_in_time_is_not_smoothed() {
    let mut scene = TestScene::new(&room());
    shot(&mut scene, eyes().between(1.0));
    scene.run(10, TicCommand { forward: 25, ..TicCommand::default() });
    assert!(shot(&mut scene, eyes().between(0.0)) == shot(&mut scene, eyes()));
}

#[test]
fn a_short_teleport_is_not_smoothed() {
    const TELEPORT: u16 = 97;
    const LANDING: i16 = 14;
    let mut map = room();
    let pad = map.add(area((96, -32), (128, 32)));
    map.add(area((64, 64), (128, 128)).tag(1));
    map.around(pad).special(TELEPORT).tag(1);
    map.thing(LANDING, (96, 96), 90);
    let camera = Camera { position: Vec2::from_ints(400, 0), z: 41.into(), angle: Angle::WEST };

    let mut scene = TestScene::new(&map);
    let arrived = (0..35).any(|_| {
        shot(&mut scene, View::free(camera).between(1.0));
        scene.run(1, TicCommand { forward: 25, ..TicCommand::default() });
        scene.game.state().body(Seat::FIRST).unwrap().position.y.floor() == 96
    });
    assert!(arrived);
    assert!(
        shot(&mut scene, View::free(camera).between(0.0)) == shot(&mut scene, View::free(camera))
    );
}
