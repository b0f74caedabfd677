//! Power-ups and keys.

use super::frames::{write_frames, write_models};
use crate::WadWriter;
use crate::builtin::paint::{Canvas, Hue, Pen};
use crate::builtin::solid::{Camera, Material, Model, Motion};

pub fn write(wad: &mut WadWriter) {
    let orbs = [
        ("SOUL", Hue::Blue, "+"),
        ("MEGA", Hue::Orange, "M"),
        ("PINV", Hue::Green, "!"),
        ("PINS", Hue::Indigo, "?"),
    ];
    for (sprite, hue, sign) in orbs {
        write_frames(wad, sprite, [0.0, 1.0, 2.0, 3.0].map(|phase| orb(hue, sign, phase)));
    }
    write_models(wad, "SUIT", [suit()]);
    write_models(wad, "PMAP", [-6.0, -2.0, 2.0, 6.0].map(scanner));
    write_models(wad, "PVIS", [1.0, 0.6].map(goggles));
    for (initial, hue) in [('B', Hue::Blue), ('Y', Hue::Yellow), ('R', Hue::Red)] {
        let blink = [Material::paint(hue), Material::lamp(hue)];
        write_models(wad, &format!("{initial}KEY"), blink.map(card));
        write_models(wad, &format!("{initial}SKU"), blink.map(key));
    }
}

fn orb(hue: Hue, sign: &str, phase: f32) -> Canvas {
    let moons = Model::new().each(0..4_u8, |model, moon| {
        let orbit = Motion::NONE.roll(90.0 * f32::from(moon) + 20.0 * phase);
        model.ball(orbit.apply([15.0, 0.0, 0.0]), 1.8, Material::lamp(Hue::Grey))
    });
    let ball = moons.ball([0.0; 3], 12.0, Material::Glowing(hue.at(0.66 + 0.05 * phase)));
    let mut canvas = Camera::portrait(ball.moved(Motion::to([0.0, 0.0, 26.0])));
    let sign = Pen { light: (1.0, 0.85), ..Pen::large(Hue::Grey) }.bare(sign).centred();
    canvas.stamp(&sign, canvas.origin.0, canvas.origin.1 - 26);
    canvas
}

fn suit() -> Model {
    let cloth = Material::Matte(Hue::Yellow.at(0.75));
    Model::new()
        .egg([0.0, 0.0, 30.0], [7.5, 5.0, 11.0], cloth)
        .ball([0.0, 0.0, 44.0], 5.5, cloth)
        .egg([0.0, -3.5, 44.0], [3.8, 2.5, 2.6], Material::GUNMETAL)
        .both_sides(|model, side| {
            model
                .limb([7.0 * side, 0.0, 36.0], [11.0 * side, 0.0, 22.0], 2.6, cloth)
                .limb([3.6 * side, 0.0, 22.0], [4.6 * side, 0.0, 7.0], 3.2, cloth)
                .ball([4.6 * side, -1.0, 4.5], 3.4, Material::RUBBER)
        })
}

fn scanner(sweep: f32) -> Model {
    Model::new()
        .block([0.0, 0.0, 10.0], [11.0, 2.0, 9.0], Material::STEEL)
        .block([0.0, -2.0, 10.5], [8.5, 0.3, 6.0], Material::Glowing(Hue::Green.at(0.3)))
        .block([sweep, -2.3, 10.5], [0.7, 0.3, 6.0], Material::lamp(Hue::Green))
}

fn goggles(light: f32) -> Model {
    Model::new().block([0.0, 0.0, 6.0], [11.0, 2.5, 3.0], Material::GUNMETAL).both_sides(
        |model, side| {
            model.rod([5.0 * side, 0.0, 6.0], [5.0 * side, -5.0, 6.0], 4.4, Material::STEEL).ball(
                [5.0 * side, -4.0, 6.0],
                3.2,
                Material::Glowing(Hue::Green.at(light)),
            )
        },
    )
}

fn card(colour: Material) -> Model {
    Model::new()
        .block([0.0, 0.0, 10.0], [5.5, 0.6, 8.0], colour)
        .block([0.0, -0.6, 14.0], [4.0, 0.3, 1.2], Material::WHITE)
        .block([-1.5, -0.6, 7.0], [1.8, 0.3, 1.8], Material::BRASS)
}

fn key(colour: Material) -> Model {
    Model::new()
        .ball([0.0, 0.0, 16.0], 4.6, colour)
        .drum([2.0, 13.0], 1.4, colour)
        .each([3.5, 7.5], |model, z| model.block([2.6, 0.0, z], [2.0, 0.8, 1.0], colour))
}
