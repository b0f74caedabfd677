//! The logo and the full-screen pictures.

use crate::WadWriter;
use crate::builtin::paint::{Canvas, Hue, Pen, noise};
use crate::builtin::solid::{Camera, Motion};
use crate::builtin::sprites::Pose;
use crate::builtin::surfaces::{DUSK, plates};

pub fn write(wad: &mut WadWriter) {
    // Doom draws the menu's logo from x = 94, and this centres it on the screen.
    let small = logo(3);
    let left = small.width / 2 - (160 - 94);
    small.with_origin(left, -16).write(wad, "M_DOOM");

    title().write(wad, "TITLEPIC");
    plates((320, 200), (80, 50), Hue::Steel.at(0.18)).write(wad, "INTERPIC");
}

/// Slanted, with a bevelled face and a deep side.
fn logo(scale: i32) -> Canvas {
    let pitch = scale as f32;
    let pen = Pen {
        pitch: (pitch * 1.1, pitch),
        nib: (2 * scale - 1, scale + 2),
        hue: Hue::Fire,
        light: (1.0, 0.42),
    };
    let letters = pen.bare("TICLOCK");
    let slant = letters.height / 5;
    let at = |x: i32, y: i32| letters.get(x - 1 - slant + y / 5, y - 1);
    let logo =
        Canvas::from_fn(letters.width + slant + scale + 2, letters.height + scale + 2, |x, y| {
            let side = || {
                (1..=scale)
                    .find_map(|depth| at(x - depth / 2, y - depth))
                    .map(|_| Hue::Steel.at(0.26))
            };
            let edge = |dy| if at(x + dy, y + dy).is_none() { 0.22 } else { 0.0 };
            at(x, y).map(|ink| ink.plus(edge(-1) - edge(1)).dithered(x, y)).or_else(side)
        });
    logo.outlined()
}

fn title() -> Canvas {
    const HORIZON: i32 = 152;
    let mut picture = DUSK.paint(320, 200);
    picture.paint([0, HORIZON, 320, 200], |x, y| {
        let depth = 2600 / (y + 14);
        let across = (x - 160) * depth / 64 + 1024;
        let joint = if across % 48 < 2 || depth % 20 < 2 { -0.1 } else { 0.0 };
        Hue::Sand.at(0.24 + 0.005 * y as f32 + joint + 0.12 * noise::mottle(across, 3 * depth))
    });
    let cast = [
        (Pose::CARRYING, Hue::Indigo, 0.85, 150.0, (186, 174)),
        (Pose::AIMING, Hue::Yellow, 0.85, 235.0, (138, 174)),
        (Pose::FIRING, Hue::Red, 2.0, 118.0, (272, 194)),
        (Pose::FIRING, Hue::Green, 2.15, 240.0, (50, 197)),
    ];
    for (pose, hue, scale, facing, (x, y)) in cast {
        for row in -3..4_i32 {
            let half = (scale * (16 - row * row) as f32) as i32;
            picture.lighten([x - half, y + row - 1, 2 * half, 1], -0.14);
        }
        picture.stamp(
            &Camera::portrait(pose.figure(hue).scaled(scale).moved(Motion::NONE.yaw(facing))),
            x,
            y,
        );
    }
    picture.stamp(&logo(5).centred(), 160, 34);
    picture.stamp(&Pen::small(Hue::Sand).outlined("PEER-TO-PEER DEATHMATCH").centred(), 160, 65);
    picture
}
