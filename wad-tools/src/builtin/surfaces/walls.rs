//! The wall textures. Each is 128 high, which Doom needs in order to tile it upward.

use super::materials::{cobbles, hazard_stripes, masonry, metal, plates, strip_light, vent};
use crate::builtin::paint::noise::{mottle, speck};
use crate::builtin::paint::{Canvas, Hue, Ink, Pen};

const WIDE: (i32, i32) = (128, 128);
const NARROW: (i32, i32) = (64, 128);
const DARK_STEEL: Ink = Hue::Steel.at(0.33);
const STEEL: Ink = Hue::Steel.at(0.52);

pub fn all() -> Vec<(&'static str, Canvas)> {
    vec![
        // Doom never draws the first texture.
        ("UNDRAWN", Canvas::from_fn(8, 128, |_, _| Ink::BLACK)),
        ("ASHLAR", ashlar(WIDE)),
        ("MOSSY", mossy()),
        ("BRICKS", masonry(WIDE, (32, 16), 16, Hue::Brick.at(0.55))),
        ("CLIFF", cobbles(WIDE, (32, 32), Hue::Brown.at(0.62), Hue::Brown.at(0.25))),
        ("MAGMA", cobbles(NARROW, (32, 16), Hue::Brick.at(0.28), Hue::Fire.at(0.62))),
        ("BANNER", banner()),
        ("PLATES", plates(NARROW, (64, 32), DARK_STEEL)),
        ("PANELS", panels()),
        ("CONSOLE", console()),
        ("PIPES", pipes()),
        ("GIRDER", plates((32, 128), (16, 32), DARK_STEEL)),
        ("COOLLAMP", lamp(Hue::Cyan)),
        ("WARMLAMP", lamp(Hue::Fire)),
        ("STEP", step()),
        ("STAIR", stair()),
        ("KERB", masonry(NARROW, (32, 16), 16, Hue::Sand.at(0.72))),
        ("CRATE", crates()),
        ("DOOR", door(Hue::Orange, ["TIC", "035"])),
        ("EXITDOOR", door(Hue::Red, ["WAY", "OUT"])),
        ("LIFT", lift()),
        ("PORTAL", portal()),
        ("SW1EXIT", switch(false)),
        ("SW2EXIT", switch(true)),
    ]
}

fn ashlar(size: (i32, i32)) -> Canvas {
    masonry(size, (64, 32), 32, Hue::Sand.at(0.62))
}

fn mossy() -> Canvas {
    let stone = masonry(WIDE, (32, 32), 16, Hue::Grey.at(0.42));
    Canvas::from_fn(128, 128, |x, y| {
        let ink = stone.get(x, y)?;
        let damp = mottle(x, y / 2) + 0.4 * mottle(4 * x, y) + 0.1 * speck(x, y) - ink.light;
        Some(if damp > -0.36 { Hue::Moss.at(ink.light + 0.1) } else { ink })
    })
}

/// A swallow-tailed flag that bears a clock face.
fn banner() -> Canvas {
    let mut wall = ashlar(NARROW);
    let cloth = Canvas::from_fn(40, 104, |x, y| {
        let (across, fold) = ((2 * x - 39).abs() / 2, 0.16 * mottle(3 * x, y / 8));
        let (hem, ring) = (90 + across * 2 / 3 - y, across * across + (y - 40) * (y - 40));
        let hands = (across < 1 && (31..41).contains(&y)) || ((20..27).contains(&x) && y / 2 == 20);
        let gilded = hem < 3 || across > 17 || (121..182).contains(&ring) || hands;
        (hem > 0)
            .then_some(if gilded { Hue::Yellow.at(0.62) } else { Hue::Red.at(0.44) }.plus(fold))
    });
    wall.lighten([14, 12, 41, 90], -0.16);
    wall.stamp(&cloth, 12, 10);
    wall.paint([8, 7, 48, 4], |_, y| Hue::Steel.at(0.65 - 0.15 * y as f32));
    wall
}

fn panels() -> Canvas {
    let mut wall = plates(WIDE, (64, 128), STEEL);
    wall.stamp(&plates((128, 24), (32, 24), DARK_STEEL), 0, 104);
    wall.stamp(&plates((128, 16), (64, 16), DARK_STEEL), 0, 0);
    wall.paint([0, 84, 128, 8], |x, y| Hue::Orange.at(0.52 + 0.14 * mottle(x, y)));
    wall.bevel([-1, 84, 130, 8], 0.1);
    for left in [8, 72] {
        wall.lighten([left, 24, 48, 52], -0.06);
        wall.bevel([left, 24, 48, 52], -0.16);
    }
    vent(&mut wall, [80, 32, 32, 20]);
    strip_light(&mut wall, [18, 30, 28, 4], Hue::Cyan);
    wall
}

fn console() -> Canvas {
    let mut wall = plates(WIDE, (64, 64), DARK_STEEL);
    for (left, hue) in [(9, Hue::Green), (73, Hue::Cyan)] {
        wall.recess([left - 1, 19, 48, 38], Ink::BLACK);
        wall.paint([left, 20, 46, 36], |x, y| {
            let trace = (y - 18 - (26.0 * mottle(2 * x, 5)) as i32).abs() < 2;
            let text = y % 3 == 1
                && x > 1
                && x < 28 + (16.0 * speck(y, 3)) as i32
                && speck(x / 2, y) > -0.5;
            let lit = if hue == Hue::Green { text } else { trace };
            hue.at(if lit { 0.8 } else { 0.2 - 0.06 * (y % 2) as f32 })
        });
        for button in 0..16 {
            let hue = [Hue::Red, Hue::Yellow, Hue::Green, Hue::Steel]
                [(2.0 + 2.0 * speck(button, left)) as usize];
            wall.recess([left + button % 8 * 6, 74 + button / 8 * 6, 4, 3], hue.at(0.7));
        }
        vent(&mut wall, [left, 94, 46, 24]);
    }
    wall
}

fn pipes() -> Canvas {
    let mut wall = metal(NARROW, Hue::Steel.at(0.12));
    for (left, width, hue, joint) in [
        (2, 18, Hue::Steel, 20),
        (23, 9, Hue::Brick, 70),
        (35, 14, Hue::Steel, 96),
        (52, 9, Hue::Moss, 44),
    ] {
        let round = |x: i32, y: i32| {
            let from_glint = (x as f32 / width as f32 - 0.38).abs();
            hue.at(0.72 - 0.9 * from_glint + 0.12 * mottle(3 * x + left, y))
        };
        wall.paint([left, 0, width, 128], round);
        wall.paint([left - 1, joint, width + 2, 7], |x, y| round(x - 1, y).plus(0.08));
        wall.bevel([left - 1, joint, width + 2, 8], 0.25);
    }
    wall
}

fn lamp(hue: Hue) -> Canvas {
    let mut wall = plates((32, 128), (32, 64), DARK_STEEL);
    for top in [10, 74] {
        strip_light(&mut wall, [12, top, 8, 44], hue);
    }
    wall
}

fn step() -> Canvas {
    let mut wall = metal((32, 128), DARK_STEEL);
    for top in (0..128).step_by(16) {
        wall.lighten([0, top, 32, 3], 0.2);
        wall.bevel([0, top, 32, 16], 0.14);
        wall.recess([8, top + 7, 16, 2], Hue::Cyan.at(0.8));
    }
    wall
}

/// Each riser lies in the shadow of a pale lip, so that steps stand out in even light.
fn stair() -> Canvas {
    let mut wall = masonry(NARROW, (32, 16), 16, Hue::Sand.at(0.46));
    for top in (0..128).step_by(16) {
        wall.lighten([0, top, 64, 3], 0.3);
        wall.lighten([0, top + 3, 64, 3], -0.14);
    }
    wall
}

fn crates() -> Canvas {
    let mut wall = plates(NARROW, (64, 64), Hue::Moss.at(0.55));
    for top in [0, 64] {
        for rib in 0..6 {
            wall.lighten([9 + 8 * rib, top + 9, 6, 46], -0.07);
            wall.bevel([9 + 8 * rib, top + 9, 6, 46], -0.12);
        }
        wall.recess([18, top + 24, 28, 16], Hue::Moss.at(0.25));
        wall.stamp(&Pen::medium(Hue::Sand).bare("35").centred(), 32, top + 32);
    }
    wall
}

fn door(hue: Hue, signs: [&str; 2]) -> Canvas {
    let mut wall = plates(WIDE, (64, 56), Hue::Grey.at(0.5));
    hazard_stripes(&mut wall, [0, 112, 128, 16]);
    let pen = Pen { pitch: (1.5, 2.0), light: (0.95, 0.8), ..Pen::large(Hue::Grey) };
    for (left, sign) in [12, 76].into_iter().zip(signs) {
        vent(&mut wall, [left, 20, 40, 24]);
        wall.recess([left, 68, 40, 32], hue.at(0.5));
        wall.stamp(&pen.bare(sign).centred(), left + 20, 84);
    }
    strip_light(&mut wall, [61, 62, 6, 42], Hue::Green);
    wall
}

fn lift() -> Canvas {
    let mut wall = plates(NARROW, (64, 128), STEEL);
    hazard_stripes(&mut wall, [0, 0, 64, 12]);
    wall.recess([14, 20, 36, 100], Hue::Steel.at(0.14));
    let arrows = Canvas::from_fn(28, 90, |x, y| {
        let along = y - (2 * x - 27).abs() / 3;
        ((0..80).contains(&along) && along % 18 < 7)
            .then_some(Hue::Yellow.at(0.9 - 0.004 * y as f32))
    });
    wall.stamp(&arrows, 18, 26);
    wall
}

fn portal() -> Canvas {
    Canvas::from_fn(64, 128, |x, y| {
        let vein = (1.0 - 5.0 * mottle(2 * x, y / 2).abs()).max(0.0);
        Hue::Indigo.at(0.4 + 0.6 * vein * vein * vein + 0.2 * mottle(x, y))
    })
}

fn switch(thrown: bool) -> Canvas {
    let mut wall = plates(NARROW, (64, 128), DARK_STEEL);
    wall.recess([12, 42, 40, 16], Hue::Red.at(0.1));
    wall.stamp(&Pen::medium(Hue::Red).bare("EXIT").centred(), 32, 50);
    hazard_stripes(&mut wall, [14, 64, 36, 44]);
    wall.recess([20, 70, 24, 32], Hue::Steel.at(0.2));
    wall.fill([30, 74, 4, 24], Ink::BLACK);
    let (top, hue) = if thrown { (91, Hue::Green) } else { (74, Hue::Red) };
    wall.paint([23, top, 18, 7], |_, y| hue.at(0.9 - 0.08 * y as f32));
    wall
}
