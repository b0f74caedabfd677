//! `PLAYPAL` and `COLORMAP`.

use std::array::from_fn;

use super::ink::{Hue, STEPS};
use crate::WadWriter;
use crate::graphics::{Colormap, Colormaps, Palette};

type Rgb = [u8; 3];

/// Each hue at steps 0, 5, 10 and 15, from dark to light.
const RAMPS: [(Hue, [u32; 4]); 16] = [
    (Hue::Brick, [0x000000, 0x43211b, 0x8a4832, 0xd49470]),
    (Hue::Pink, [0x14060e, 0x782858, 0xe45ca8, 0xffd0ec]),
    (Hue::Red, [0x120203, 0x680a0e, 0xcc1c1c, 0xff7c68]),
    (Hue::Skin, [0x120a08, 0x5e3828, 0xb87c58, 0xffdcb8]),
    (Hue::Brown, [0x0c0704, 0x3e2814, 0x7a522a, 0xbc9460]),
    (Hue::Grey, [0x070708, 0x48484b, 0x9a9a9c, 0xffffff]),
    (Hue::Indigo, [0x0a0616, 0x362470, 0x7450d4, 0xccb8ff]),
    (Hue::Green, [0x030e05, 0x14561c, 0x38b034, 0xb0ff88]),
    (Hue::Sand, [0x0b0908, 0x4a4034, 0x988668, 0xf0e0b8]),
    (Hue::Moss, [0x060906, 0x2c3822, 0x62723e, 0xb8c47c]),
    (Hue::Yellow, [0x120d02, 0x706010, 0xe0cc1c, 0xffffa0]),
    (Hue::Cyan, [0x020c10, 0x0a5060, 0x20b8cc, 0xe0ffff]),
    (Hue::Blue, [0x020616, 0x103080, 0x2c74e8, 0xb0dcff]),
    (Hue::Orange, [0x160702, 0x84300a, 0xf47414, 0xffd090]),
    (Hue::Fire, [0x1c0406, 0xa41c0c, 0xff9c1c, 0xffffe0]),
    (Hue::Steel, [0x05070a, 0x303a48, 0x6c7e92, 0xd0e0ee]),
];

/// The flashes that follow the plain palette: a colour, and its strengths in percent.
const TINTS: [(Rgb, &[i32]); 3] = [
    ([255, 8, 0], &[10, 19, 28, 37, 46, 55, 64, 73]),
    ([230, 200, 90], &[10, 18, 26, 34]),
    ([20, 255, 60], &[12]),
];

pub fn write_palettes(wad: &mut WadWriter) {
    let plain = plain_palette();
    let mut palettes = vec![plain];
    for (tint, strengths) in TINTS {
        let tinted = |&percent: &i32| plain.map(|colour| blend(colour, tint, percent, 100));
        palettes.extend(strengths.iter().map(tinted));
    }
    wad.add("PLAYPAL", palettes.as_flattened().as_flattened());

    let mut maps = Vec::from_iter((0..Colormaps::LIGHT_LEVELS).map(|level| dimmed(&plain, level)));
    maps.push(plain.map(|colour| Hue::Grey.at(1.0 - brightness(colour) as f32 / 2550.0).index()));
    maps.push([0; 256]);
    wad.add("COLORMAP", maps.as_flattened());
}

fn plain_palette() -> Palette {
    let mut palette = [[0; 3]; 256];
    for (hue, keys) in RAMPS {
        let keys = keys.map(|key| from_fn(|channel| key.to_be_bytes()[channel + 1]));
        for step in 0..STEPS {
            let span = (step / 5).min(2);
            let (from, to) = (keys[usize::from(span)], keys[usize::from(span) + 1]);
            let index = hue.at(f32::from(step) / f32::from(STEPS)).index();
            palette[usize::from(index)] = blend(from, to, (step - 5 * span).into(), 5);
        }
    }
    palette
}

/// Colours darken along their own ramp, so a player's colour stays recognisable in shadow.
fn dimmed(palette: &Palette, level: usize) -> Colormap {
    let (levels, steps) = (Colormaps::LIGHT_LEVELS as i32, usize::from(STEPS));
    let brightnesses = palette.map(brightness);
    from_fn(|index| {
        let level = if is_glowing(index as u8) { level / 3 } else { level } as i32;
        // Gentler than a straight line, so that opponents can be made out across a dim room.
        let lost = level * (level + levels) / 2;
        let wanted = brightnesses[index] * (levels * levels - lost) / (levels * levels);
        let first = index - index % steps;
        let choices = (first..first + steps).chain([0]);
        choices.min_by_key(|&choice| (brightnesses[choice] - wanted).abs()).unwrap_or(0) as u8
    })
}

/// The lightest fire and cyan hardly dim, so lamps, lava and visors shine in the dark.
fn is_glowing(index: u8) -> bool {
    [Hue::Fire.at(0.45), Hue::Cyan.at(0.65)]
        .iter()
        .any(|dimmest| (dimmest.hue.at(1.0).index()..=dimmest.index()).contains(&index))
}

/// From 0 to 2550.
fn brightness(colour: Rgb) -> i32 {
    let [red, green, blue] = colour.map(i32::from);
    3 * red + 6 * green + blue
}

fn blend(from: Rgb, to: Rgb, parts: i32, whole: i32) -> Rgb {
    from_fn(|at| {
        ((i32::from(from[at]) * (whole - parts) + i32::from(to[at]) * parts) / whole) as u8
    })
}
