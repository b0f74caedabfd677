//! The status bar's face: a helmet whose visor shows a pair of eyes.

use crate::WadWriter;
use crate::builtin::paint::{Canvas, Hue, Ink, noise};
use crate::builtin::solid::{Camera, Material, Model, Motion};
use crate::builtin::sprites;

/// The left eye, as rows of five pixels. The right is its mirror image.
type Eye = [u8; 5];

const CALM: Eye = [0b01110, 0b01110, 0b01110, 0b01110, 0b00000];
const WEARY: Eye = [0b00000, 0b00011, 0b01111, 0b01110, 0b00000];
const SHOCKED: Eye = [0b01110, 0b10001, 0b10001, 0b10001, 0b01110];
const GLEEFUL: Eye = [0b00100, 0b01110, 0b11011, 0b10001, 0b00000];
const FIERCE: Eye = [0b11000, 0b11110, 0b01111, 0b01111, 0b00000];
const DEAD: Eye = [0b10001, 0b01010, 0b00100, 0b01010, 0b10001];

/// The colour of the eyes at each level of injury.
const INJURIES: [Hue; 5] = [Hue::Cyan, Hue::Green, Hue::Yellow, Hue::Orange, Hue::Red];

pub fn write(wad: &mut WadWriter) {
    let [ahead, left, right] = [0.0, -24.0, 24.0].map(|turn| helmet(turn, Hue::Grey));
    for (injury, hue) in (0..).zip(INJURIES) {
        let resting = if injury < 3 { CALM } else { WEARY };
        let faces = [
            (format!("STFST{injury}0"), &ahead, resting, 2),
            (format!("STFST{injury}1"), &ahead, resting, 0),
            (format!("STFST{injury}2"), &ahead, resting, -2),
            (format!("STFTL{injury}0"), &left, FIERCE, -3),
            (format!("STFTR{injury}0"), &right, FIERCE, 3),
            (format!("STFOUCH{injury}"), &ahead, SHOCKED, 0),
            (format!("STFEVL{injury}"), &ahead, GLEEFUL, 0),
            (format!("STFKILL{injury}"), &ahead, FIERCE, 0),
        ];
        for (name, helmet, eye, glance) in faces {
            face(helmet, injury, eye, hue.at(0.85), glance).write(wad, &name);
        }
    }
    face(&helmet(0.0, Hue::Yellow), 0, FIERCE, Hue::Yellow.at(1.0), 0).write(wad, "STFGOD0");
    face(&ahead, 6, DEAD, Hue::Red.at(0.55), 0).write(wad, "STFDEAD0");

    for (name, light) in [("M_SKULL1", 0.95), ("M_SKULL2", 0.5)] {
        let cursor =
            sprites::helmet(Material::paint(Hue::Green), Material::Glowing(Hue::Cyan.at(light)));
        Camera::portrait(cursor.scaled(1.75).moved(Motion::NONE.yaw(205.0)))
            .with_origin(0, 0)
            .write(wad, name);
    }
}

fn helmet(turn: f32, hue: Hue) -> Canvas {
    let model = Model::new()
        .egg([0.0, 0.0, 0.5], [11.5, 11.0, 12.8], Material::Shiny(hue.at(0.72)))
        .egg([0.0, -5.0, 1.2], [10.2, 7.6, 7.4], Material::Matte(Hue::Steel.at(0.1)))
        .block([0.0, -8.0, -8.2], [4.6, 3.0, 2.6], Material::STEEL)
        .each([-2.5, 0.0, 2.5], |model, x| {
            model.block([x, -11.0, -8.2], [0.5, 0.3, 1.7], Material::BLACK)
        })
        .block([0.0, -1.0, 11.0], [1.8, 6.5, 2.0], Material::paint(Hue::Orange))
        .rod([-12.8, 0.0, -1.0], [12.8, 0.0, -1.0], 4.2, Material::STEEL);
    Camera::portrait(model.moved(Motion::NONE.yaw(turn).pitch(-8.0)))
}

fn face(helmet: &Canvas, injury: i32, eye: Eye, glow: Ink, glance: i32) -> Canvas {
    let mut face = Canvas::clear(28, 29).with_origin(-3, -2);
    face.stamp(helmet, 14, 15);
    for scratch in 0..2 * injury {
        let [x, y] = [1, 2].map(|axis| 13 + (11.0 * noise::speck(scratch, axis)) as i32);
        for along in 0..4 {
            let (x, y) = (x + along / 2, y + along);
            face.set(x, y, face.get(x, y).map(|ink| Hue::Red.at(0.15 + 0.45 * ink.light)));
        }
    }
    for (y, row) in (11..).zip(eye) {
        for bit in (0..5).filter(|bit| row >> bit & 1 == 1) {
            face.set(11 - bit + glance, y, glow);
            face.set(16 + bit + glance, y, glow);
        }
    }
    face
}
