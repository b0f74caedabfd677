//! Weapons, ammunition, health and armour, as they lie on the floor. The viewer is toward -Y.

use super::effects::rocket;
use super::frames::{write_frames, write_models};
use super::guns;
use crate::WadWriter;
use crate::builtin::paint::Hue;
use crate::builtin::solid::{Camera, Material, Model, Motion};

pub fn write(wad: &mut WadWriter) {
    let weapons = [
        ("SHOT", guns::shotgun(0.0)),
        ("SGN2", guns::double_shotgun(0.0, true).scaled(1.15)),
        ("MGUN", guns::chaingun(0.0)),
        ("LAUN", guns::launcher()),
        ("PLAS", guns::plasma_gun(0.9)),
        ("BFUG", guns::big_gun(0.9)),
        ("CSAW", guns::chainsaw(0.0)),
    ];
    for (sprite, gun) in weapons {
        let side_on = Motion::to([0.0, -13.0, 0.0]).roll(20.0).pitch(6.0).yaw(-90.0);
        let mut picture = Camera::portrait(gun.scaled(1.45).moved(side_on.shift([0.0, 0.0, 14.0])));
        // Gunmetal would otherwise vanish against a steel floor.
        picture.lighten([0, 0, picture.width, picture.height], 0.14);
        write_frames(wad, sprite, [picture]);
    }

    let supplies = [
        ("CLIP", magazine()),
        ("AMMO", case([11.0, 5.0, 5.5], Material::OLIVE).with(row(6, 3.2, 10.0, &bullet()))),
        ("SHEL", row(4, 3.8, 0.0, &shell())),
        (
            "SBOX",
            case([14.0, 5.0, 4.0], Material::paint(Hue::Red)).with(row(6, 4.2, 5.0, &shell())),
        ),
        ("ROCK", upright_rocket()),
        ("BROK", case([19.0, 6.0, 6.0], Material::WOOD).with(row(4, 9.0, 2.0, &upright_rocket()))),
        ("CELL", battery()),
        (
            "CELP",
            case([16.0, 7.0, 3.5], Material::paint(Hue::Blue)).with(row(3, 10.4, 6.0, &battery())),
        ),
        ("STIM", first_aid(7.0, Material::WHITE, Hue::Green)),
        ("MEDI", first_aid(13.0, Material::WHITE, Hue::Green)),
        ("PSTR", first_aid(13.0, Material::RUBBER, Hue::Orange)),
        ("BPAK", backpack()),
    ];
    for (sprite, model) in supplies {
        write_models(wad, sprite, [model.moved(Motion::NONE.yaw(-16.0).shift([0.0, 0.0, 1.0]))]);
    }

    let pulse = [0.65, 0.78, 0.9, 1.05];
    write_models(wad, "BON1", pulse.map(flask));
    write_models(wad, "BON2", [-35.0, -12.0, 12.0, 35.0].map(shield));
    write_models(wad, "ARM1", [0.6, 0.75].map(|light| vest(Hue::Green, light)));
    write_models(wad, "ARM2", [0.6, 0.75].map(|light| vest(Hue::Blue, light)));
}

fn row(count: u8, spacing: f32, height: f32, item: &Model) -> Model {
    Model::new().each(0..count, |model, at| {
        let x = spacing * (f32::from(at) - f32::from(count - 1) / 2.0);
        model.with(item.clone().moved(Motion::to([x, 0.0, height])))
    })
}

fn case(size @ [width, depth, height]: [f32; 3], material: Material) -> Model {
    Model::new()
        .block([0.0, 0.0, height], size, material)
        .block(
            [0.0, -depth, height],
            [width * 0.4, 0.3, height * 0.3],
            Material::paint(Hue::Yellow),
        )
        .both_sides(|model, side| {
            model.block(
                [(width - 1.0) * side, 0.0, height],
                [1.2, depth + 0.4, height + 0.3],
                Material::GUNMETAL,
            )
        })
}

fn bullet() -> Model {
    Model::new().drum([0.0, 4.0], 1.2, Material::BRASS).egg(
        [0.0, 0.0, 4.0],
        [1.1, 1.1, 2.6],
        Material::paint(Hue::Orange),
    )
}

fn magazine() -> Model {
    Model::new().block([0.0, 0.0, 4.0], [4.0, 1.8, 4.0], Material::STEEL).with(row(
        3,
        2.6,
        7.0,
        &bullet(),
    ))
}

fn shell() -> Model {
    Model::new().drum([0.0, 2.6], 1.9, Material::BRASS).drum(
        [2.6, 9.0],
        1.7,
        Material::paint(Hue::Red),
    )
}

fn upright_rocket() -> Model {
    rocket().moved(Motion::NONE.pitch(90.0).shift([0.0, 0.0, 10.0]))
}

fn battery() -> Model {
    Model::new()
        .drum([0.0, 3.0], 5.0, Material::STEEL)
        .drum([3.0, 10.0], 4.2, Material::lamp(Hue::Cyan))
        .drum([10.0, 12.5], 5.0, Material::STEEL)
        .drum([12.5, 14.0], 1.8, Material::BRASS)
}

/// The cross is never red, which is a protected emblem.
fn first_aid(width: f32, material: Material, cross: Hue) -> Model {
    let (height, mark) = (3.0 + width * 0.42, Material::Glowing(cross.at(0.62)));
    let (long, short) = (height * 0.7, height * 0.24);
    Model::new()
        .block([0.0, 0.0, height], [width, 4.0, height], material)
        .block([0.0, -4.0, height], [long, 0.3, short], mark)
        .block([0.0, -4.0, height], [short, 0.3, long], mark)
        .block([0.0, 0.0, 2.0 * height + 1.0], [width * 0.4, 1.0, 1.0], Material::GUNMETAL)
}

fn backpack() -> Model {
    let canvas = Material::Matte(Hue::Brown.at(0.8));
    Model::new()
        .block([0.0, 0.0, 10.0], [8.5, 5.0, 10.0], canvas)
        .limb([-8.0, 0.0, 22.5], [8.0, 0.0, 22.5], 3.4, Material::OLIVE)
        .both_sides(|model, side| {
            model
                .egg([9.5 * side, 0.0, 7.0], [3.0, 4.0, 6.0], canvas)
                .block([4.0 * side, -5.0, 12.0], [1.0, 0.5, 8.0], Material::RUBBER)
                .block([4.0 * side, -5.5, 9.0], [1.4, 0.5, 1.2], Material::BRASS)
        })
}

fn flask(light: f32) -> Model {
    Model::new()
        .ball([0.0, 0.0, 6.0], 5.5, Material::Glowing(Hue::Blue.at(light)))
        .drum([10.0, 14.0], 1.9, Material::WHITE)
        .drum([14.0, 16.0], 2.6, Material::BRASS)
}

fn shield(turn: f32) -> Model {
    Model::new()
        .egg([0.0, 0.0, 9.0], [6.5, 2.0, 8.5], Material::STEEL)
        .block([0.0, 0.0, 14.5], [6.2, 1.2, 2.2], Material::STEEL)
        .egg([0.0, -1.4, 10.0], [3.2, 1.6, 4.4], Material::lamp(Hue::Green))
        .moved(Motion::NONE.yaw(turn))
}

fn vest(hue: Hue, light: f32) -> Model {
    let plate = Material::Shiny(hue.at(light));
    Model::new()
        .egg([0.0, 0.0, 15.0], [10.0, 6.0, 8.5], plate)
        .egg([0.0, -1.5, 22.0], [4.5, 4.0, 3.0], Material::BLACK)
        .each([(2.0, 6.5), (5.6, 7.2)], |model, (z, width)| {
            model.block([0.0, 0.0, z], [width, 4.5, 1.6], plate)
        })
        .ball([0.0, -5.0, 15.0], 2.4, Material::Glowing(Hue::Yellow.at(light + 0.25)))
        .both_sides(|model, side| {
            model.egg([11.0 * side, 0.0, 20.0], [5.0, 5.0, 3.8], Material::STEEL)
        })
}
