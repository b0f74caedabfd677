//! Barrels, lamps, torches and pillars.

use super::blasts::raised;
use super::effects::explosion;
use super::frames::{write_frames, write_models};
use crate::WadWriter;
use crate::builtin::paint::{Canvas, Hue, noise};
use crate::builtin::solid::{Camera, Material, Model};

const STONE: Material = Material::Matte(Hue::Sand.at(0.68));

pub fn write(wad: &mut WadWriter) {
    write_models(wad, "BAR1", [0.7, 0.95].map(barrel));
    let mut blast = explosion(Hue::Fire, &[12, 20, 34, 48, 54], 28);
    for early in &mut blast[..2] {
        *early = Camera::portrait(barrel(1.1)).under(early);
    }
    write_frames(wad, "BEXP", blast);

    let flicker = [1.0, 0.93, 0.86, 0.93];
    write_models(wad, "TLMP", flicker.map(|light| lamp(72.0, Hue::Cyan, light)));
    write_models(wad, "TLP2", flicker.map(|light| lamp(54.0, Hue::Cyan, light)));
    write_models(wad, "COLU", [lamp(44.0, Hue::Yellow, 1.0)]);
    write_models(wad, "ELEC", [pylon()]);
    for (sprite, height) in [("COL1", 52.0), ("COL2", 38.0), ("COL3", 52.0), ("COL4", 38.0)] {
        write_models(wad, sprite, [pillar(height)]);
    }

    let torches =
        [("TRED", "SMRT", Hue::Fire), ("TGRN", "SMGT", Hue::Green), ("TBLU", "SMBT", Hue::Blue)];
    for (tall, short, hue) in torches {
        write_frames(wad, tall, burning(brazier(56.0), 56, hue, 4));
        write_frames(wad, short, burning(brazier(36.0), 36, hue, 4));
    }
    write_frames(wad, "FCAN", burning(barrel(0.3), 31, Hue::Fire, 3));
}

fn barrel(glow: f32) -> Model {
    Model::new()
        .drum([1.0, 32.0], 10.5, Material::Shiny(Hue::Red.at(0.52)))
        .each([1.0, 10.0, 21.0, 31.0], |model, z| {
            model.drum([z, z + 1.8], 11.2, Material::GUNMETAL)
        })
        .drum([13.5, 19.5], 10.7, Material::paint(Hue::Yellow))
        .ball([0.0, -9.2, 16.5], 2.8, Material::BLACK)
        .egg([0.0, 0.0, 32.6], [9.0, 9.0, 1.4], Material::Glowing(Hue::Fire.at(glow)))
}

fn lamp(height: f32, hue: Hue, light: f32) -> Model {
    let bulb = [height * 0.52, height - 4.0];
    Model::new()
        .drum([1.0, 5.0], 9.0, Material::GUNMETAL)
        .drum([5.0, bulb[0]], 3.0, Material::STEEL)
        .drum(bulb, 4.8, Material::Glowing(hue.at(light)))
        .each(bulb, |model, z| model.drum([z - 1.0, z + 3.0], 6.8, Material::GUNMETAL))
        .both_sides(|model, side| {
            model.rod([6.0 * side, 0.0, bulb[0]], [6.0 * side, 0.0, bulb[1]], 0.8, Material::STEEL)
        })
}

fn pylon() -> Model {
    Model::new()
        .drum([1.0, 122.0], 11.0, Material::STEEL)
        .each([2.0, 116.0], |model, z| model.drum([z, z + 9.0], 16.0, Material::GUNMETAL))
        .each([40.0, 52.0, 64.0, 76.0], |model, z| {
            model.drum([z, z + 4.0], 14.0, Material::GUNMETAL).drum(
                [z + 5.0, z + 10.0],
                11.5,
                Material::lamp(Hue::Cyan),
            )
        })
}

fn pillar(height: f32) -> Model {
    Model::new()
        .drum([4.0, height], 10.0, STONE)
        .each([4.0, height - 3.0], |model, z| model.block([0.0, 0.0, z], [14.0, 14.0, 3.0], STONE))
}

fn brazier(height: f32) -> Model {
    Model::new()
        .drum([1.0, 4.0], 8.0, Material::GUNMETAL)
        .drum([4.0, height - 4.0], 2.0, Material::GUNMETAL)
        .ball([0.0, 0.0, height / 2.0], 3.2, Material::BRASS)
        .egg([0.0, 0.0, height - 3.0], [7.5, 7.5, 5.0], Material::BRASS)
        .drum([height - 2.0, height + 1.0], 9.0, Material::GUNMETAL)
}

/// Frames of a flame that stands `height` up on a model.
fn burning(stand: Model, height: i32, hue: Hue, frames: i32) -> impl Iterator<Item = Canvas> {
    let stand = Camera::portrait(stand);
    (0..frames).map(move |frame| {
        let flame = Canvas::from_fn(21, 30, |x, y| {
            let (across, up) = ((x - 10) as f32 / 9.0, (29 - y) as f32 / 29.0);
            let lick = noise::mottle(4 * x, 2 * y + 64 * frame / frames);
            let heat = 0.85 - up - across * across * (1.0 + 2.0 * up) + (0.3 + up) * lick;
            (heat > 0.0).then_some(hue.at(0.45 + 0.7 * heat))
        });
        stand.under(&raised(flame.with_origin(10, 30), height))
    })
}
