//! Floors and ceilings.

use super::materials::{cobbles, hazard_stripes, liquid, masonry, metal, plates, strip_light};
use crate::builtin::paint::noise::{mottle, speck};
use crate::builtin::paint::{Canvas, Hue, Ink, length};

const FLAT: (i32, i32) = (64, 64);

pub fn all() -> Vec<(&'static str, Canvas)> {
    let mut flats = vec![
        ("F_SKY1", Canvas::from_fn(64, 64, |_, _| Hue::Blue.at(0.5))),
        ("PAVING", masonry(FLAT, (64, 32), 32, Hue::Sand.at(0.52))),
        ("SLABS", masonry(FLAT, (32, 32), 0, Hue::Sand.at(0.7))),
        ("COBBLES", cobbles(FLAT, (16, 16), Hue::Grey.at(0.4), Hue::Moss.at(0.26))),
        ("EMBERS", cobbles(FLAT, (32, 32), Hue::Brick.at(0.3), Hue::Fire.at(0.5))),
        ("TILES", masonry(FLAT, (32, 32), 0, Hue::Brick.at(0.42))),
        ("GRASS", grass()),
        ("BEAMS", masonry(FLAT, (64, 16), 24, Hue::Brown.at(0.5))),
        ("DECK", deck()),
        ("SHEETS", plates(FLAT, (64, 64), Hue::Steel.at(0.33))),
        ("CRATETOP", plates(FLAT, (64, 64), Hue::Moss.at(0.55))),
        ("COOLGLOW", ceiling_lamp(Hue::Cyan)),
        ("WARMGLOW", ceiling_lamp(Hue::Fire)),
        ("LIFTTOP", lift()),
        ("TELEPAD", teleporter()),
        // Doom II fills the border of a shrunken view with this one.
        ("GRNROCK", plates(FLAT, (32, 32), Hue::Steel.at(0.25))),
    ];
    let liquids: [(&[&str], Ink); 3] = [
        (&["FWATER1", "FWATER2", "FWATER3", "FWATER4"], Hue::Cyan.at(0.36)),
        (&["LAVA1", "LAVA2", "LAVA3", "LAVA4"], Hue::Fire.at(0.5)),
        (&["NUKAGE1", "NUKAGE2", "NUKAGE3"], Hue::Green.at(0.5)),
    ];
    for (names, ink) in liquids {
        flats.extend(
            (0..).zip(names).map(|(frame, &name)| (name, liquid(ink, frame, names.len() as i32))),
        );
    }
    flats
}

fn grass() -> Canvas {
    Canvas::from_fn(64, 64, |x, y| {
        Hue::Moss.at(0.5 + 0.12 * mottle(x, y) + 0.12 * mottle(4 * x, 4 * y) + 0.06 * speck(x, y))
    })
}

fn deck() -> Canvas {
    let mut floor = metal(FLAT, Hue::Steel.at(0.44));
    for stud in 0..64 {
        let (column, row) = (stud % 8, stud / 8);
        let (x, y) = (8 * column, 8 * row);
        let tread =
            if (column + row) % 2 == 0 { [x + 1, y + 3, 6, 2] } else { [x + 3, y + 1, 2, 6] };
        floor.bevel(tread, 0.11);
    }
    floor.bevel([0, 0, 64, 64], 0.16);
    floor
}

fn ceiling_lamp(hue: Hue) -> Canvas {
    let mut ceiling = plates(FLAT, FLAT, Hue::Steel.at(0.33));
    for top in [12, 36] {
        strip_light(&mut ceiling, [10, top, 44, 16], hue);
    }
    ceiling
}

fn lift() -> Canvas {
    let mut floor = deck();
    hazard_stripes(&mut floor, [0, 0, 64, 64]);
    floor.stamp(&plates((48, 48), (48, 48), Hue::Steel.at(0.5)), 8, 8);
    floor
}

fn teleporter() -> Canvas {
    let frame = plates(FLAT, FLAT, Hue::Steel.at(0.3));
    Canvas::from_fn(64, 64, |x, y| {
        let radius = length(x as f32 - 31.5, y as f32 - 31.5);
        let ring = (radius % 9.0 - 4.5).abs() / 4.5;
        if radius < 29.0 { Some(Hue::Indigo.at(0.35 + 0.7 * ring * ring)) } else { frame.get(x, y) }
    })
}
