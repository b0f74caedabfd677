//! The weapons, shared by the pickups and the first-person view. Each has its grip at the origin
//! and points along Y.

use crate::builtin::paint::{Hue, sin_cos};
use crate::builtin::solid::{Material, Model, Motion};

const BLACK: Material = Material::BLACK;
const BRASS: Material = Material::BRASS;
const GUNMETAL: Material = Material::GUNMETAL;
const RUBBER: Material = Material::RUBBER;
const STEEL: Material = Material::STEEL;
const WOOD: Material = Material::WOOD;

fn grip(material: Material) -> Model {
    Model::new().beam([0.0, 0.6, 1.0], [0.0, -1.2, -4.6], [1.05, 1.4], material)
}

fn stock() -> Model {
    Model::new().beam([0.0, 1.0, 1.2], [0.0, -5.0, -0.6], [1.3, 1.3], WOOD).beam(
        [0.0, -4.0, -0.6],
        [0.0, -11.0, -1.8],
        [1.3, 2.2],
        WOOD,
    )
}

/// `slide` is how far the slide has come back.
pub fn pistol(slide: f32) -> Model {
    let moving = Model::new()
        .block([0.0, 3.8, 3.0], [1.2, 5.6, 1.1], STEEL)
        .block([0.0, 4.5, 4.1], [0.45, 4.2, 0.12], GUNMETAL)
        .block([0.0, 8.8, 4.5], [0.2, 0.4, 0.45], Material::lamp(Hue::Orange))
        .block([0.0, -1.8, 2.8], [0.4, 0.3, 0.7], GUNMETAL)
        .both_sides(|model, side| {
            model.block([0.7 * side, -1.2, 4.35], [0.35, 0.4, 0.35], GUNMETAL)
        })
        .each([-1.0, -0.2, 0.6], |model, y| {
            model.block([0.0, y, 3.0], [1.26, 0.15, 0.8], GUNMETAL)
        });
    grip(RUBBER)
        .block([0.0, 3.4, 1.4], [1.1, 5.2, 0.7], GUNMETAL)
        .tube([4.0, 10.0], 3.0, 0.6, GUNMETAL)
        .with(moving.moved(Motion::to([0.0, -slide, 0.0])))
}

/// `pump` is how far the fore-end has come back.
pub fn shotgun(pump: f32) -> Model {
    stock()
        .block([0.0, 5.0, 2.0], [1.5, 4.6, 1.9], GUNMETAL)
        .tube([0.4, 9.6], 3.4, 1.3, GUNMETAL)
        .block([0.0, 5.5, 2.6], [1.56, 1.9, 0.55], BRASS)
        .tube([9.0, 32.0], 3.3, 1.05, STEEL)
        .tube([9.0, 28.0], 1.2, 0.9, GUNMETAL)
        .block([0.0, 27.0, 2.3], [1.15, 0.6, 2.0], GUNMETAL)
        .ball([0.0, 31.0, 4.6], 0.45, Material::lamp(Hue::Orange))
        .tube([15.0 - pump, 24.0 - pump], 1.1, 1.85, WOOD)
        .each([16.5, 18.5, 20.5, 22.5], |model, y| {
            model.tube([y - pump, y + 0.4 - pump], 1.1, 1.95, RUBBER)
        })
}

/// `open` is the angle of the break, and `loaded` whether shells show in the breech.
pub fn double_shotgun(open: f32, loaded: bool) -> Model {
    let barrels = Model::new()
        .block([0.0, 7.0, -0.2], [2.5, 6.0, 1.1], WOOD)
        .block([0.0, 10.0, 2.7], [0.35, 10.0, 0.3], GUNMETAL)
        .ball([0.0, 19.4, 3.3], 0.45, BRASS)
        .both_sides(|model, side| {
            let along = |y| [1.4 * side, y, 1.7];
            model
                .rod(along(0.0), along(20.0), 1.4, Material::Shiny(Hue::Steel.at(0.5)))
                .rod(along(18.6), along(20.2), 1.55, GUNMETAL)
                .rod(along(-0.15), along(1.0), 1.05, if loaded { BRASS } else { BLACK })
        });
    stock()
        .block([0.0, 4.0, 1.5], [2.5, 3.0, 1.5], GUNMETAL)
        .block([0.0, 4.2, 1.5], [2.58, 1.8, 0.8], BRASS)
        .block([0.0, 3.4, 3.2], [0.4, 1.8, 0.3], BRASS)
        .both_sides(|model, side| model.egg([1.4 * side, 6.2, 3.0], [1.4, 1.5, 1.4], STEEL))
        .with(barrels.moved(Motion::NONE.pitch(-open).shift([0.0, 7.0 + open / 16.0, 1.3])))
}

/// `spin` is the angle of the barrels.
pub fn chaingun(spin: f32) -> Model {
    grip(RUBBER)
        .tube([-3.0, 9.0], 2.0, 3.7, GUNMETAL)
        .tube([6.0, 7.5], 2.0, 3.85, Material::paint(Hue::Yellow))
        .block([0.0, 1.0, 5.6], [1.2, 3.6, 0.6], STEEL)
        .block([-3.6, 3.0, -1.5], [1.8, 3.0, 2.6], Material::OLIVE)
        .each([1.0, 2.2, 3.4, 4.6], |model, y| {
            model.rod([-4.8, y, 1.0], [-2.4, y, 4.6], 0.5, BRASS)
        })
        .tube([9.0, 27.0], 2.0, 1.4, BLACK)
        .each(0..6_u8, |model, barrel| {
            let (sin, cos) = sin_cos(spin + 60.0 * f32::from(barrel));
            let along = |y| [2.2 * sin, y, 2.0 + 2.2 * cos];
            model.rod(along(9.0), along(30.0), 0.85, STEEL)
        })
        .each([16.0, 26.0], |model, y| model.tube([y, y + 1.2], 2.0, 3.25, GUNMETAL))
}

pub fn launcher() -> Model {
    grip(RUBBER)
        .tube([-7.0, 26.0], 2.6, 3.1, Material::Shiny(Hue::Moss.at(0.56)))
        .tube([23.0, 29.0], 2.6, 3.9, GUNMETAL)
        .tube([20.5, 22.0], 2.6, 3.25, Material::paint(Hue::Red))
        .each([-8.0, 5.0, 13.0], |model, y| model.tube([y, y + 1.6], 2.6, 3.5, GUNMETAL))
        .block([0.0, 8.0, 5.7], [0.8, 7.0, 0.5], STEEL)
        .block([-3.8, 12.0, 5.0], [1.3, 2.0, 1.3], GUNMETAL)
        .block([-3.8, 10.0, 5.0], [0.85, 0.1, 0.85], Material::lamp(Hue::Red))
        .block([0.0, 15.0, -2.4], [1.0, 1.2, 2.6], RUBBER)
}

/// `charge` is the lightness of the coils.
pub fn plasma_gun(charge: f32) -> Model {
    let (coil, shell) = (Material::Glowing(Hue::Cyan.at(charge)), Material::paint(Hue::Blue));
    grip(RUBBER)
        .block([0.0, 2.0, 2.0], [2.6, 6.0, 2.2], STEEL)
        .block([0.0, 4.0, 4.3], [1.5, 3.0, 0.4], GUNMETAL)
        .each([2.5, 4.0, 5.5], |model, y| model.block([0.0, y, 4.7], [1.0, 0.4, 0.1], coil))
        .tube([8.0, 25.0], 2.4, 1.7, GUNMETAL)
        .each([9.5, 12.5, 15.5, 18.5], |model, y| model.tube([y, y + 1.0], 2.4, 2.7, coil))
        .tube([21.5, 24.0], 2.4, 2.9, STEEL)
        .both_sides(|model, side| {
            model.egg([2.9 * side, 4.0, 1.8], [1.4, 6.5, 2.2], shell).beam(
                [3.2 * side, 8.0, 1.4],
                [2.6 * side, 28.0, 2.4],
                [0.5, 1.0],
                shell,
            )
        })
}

/// `charge` is the lightness of the core.
pub fn big_gun(charge: f32) -> Model {
    let (core, shell) =
        (Material::Glowing(Hue::Green.at(charge)), Material::Shiny(Hue::Grey.at(0.6)));
    grip(RUBBER)
        .block([0.0, 3.0, 1.0], [4.6, 7.0, 2.8], GUNMETAL)
        .ball([0.0, 13.0, 3.4], 4.0, core)
        .tube([5.0, 9.6], 2.2, 4.4, shell)
        .tube([17.0, 25.0], 2.2, 4.6, shell)
        .tube([20.0, 21.5], 2.2, 4.75, core)
        .each([-1.0, 1.0, 3.0], |model, y| model.block([0.0, y, 3.9], [3.0, 0.4, 0.2], core))
        .both_sides(|model, side| {
            let along = |y| [5.8 * side, y, 1.4];
            model
                .limb(along(0.0), along(24.0), 2.2, STEEL)
                .each([8.0, 12.0, 16.0], |model, y| model.rod(along(y), along(y + 1.2), 2.4, core))
                .beam([2.4 * side, 8.0, 6.0], [2.4 * side, 18.0, 6.4], [0.45, 0.5], GUNMETAL)
        })
}

/// `travel` is how far the chain has moved, in teeth.
pub fn chainsaw(travel: f32) -> Model {
    let casing = Material::paint(Hue::Orange);
    Model::new()
        .block([0.0, 4.0, 1.0], [3.2, 5.0, 3.0], casing)
        .rod([-3.8, 4.0, 1.0], [3.8, 4.0, 1.0], 2.3, GUNMETAL)
        .each([1.0, 2.5, 4.0, 5.5], |model, y| model.block([0.0, y, 4.0], [2.2, 0.35, 0.15], BLACK))
        .limb([-4.2, 8.0, 6.6], [4.2, 8.0, 6.6], 0.7, RUBBER)
        .both_sides(|model, side| {
            model.rod([4.2 * side, 8.0, 6.6], [3.4 * side, 7.0, -1.0], 0.7, RUBBER)
        })
        .limb([0.0, -1.0, 3.0], [0.0, -6.0, -1.0], 0.9, RUBBER)
        .block([0.0, 19.0, 1.0], [0.4, 10.0, 2.2], Material::Shiny(Hue::Grey.at(0.8)))
        .rod([-0.4, 29.0, 1.0], [0.4, 29.0, 1.0], 2.2, Material::Shiny(Hue::Grey.at(0.8)))
        .each(0..10_u8, |model, tooth| {
            let y = 9.5 + 2.1 * (f32::from(tooth) + travel);
            model.both_sides(|model, edge| {
                model.beam(
                    [0.0, y, 1.0 + 2.0 * edge],
                    [0.0, y + edge, 1.0 + 3.1 * edge],
                    [0.5, 0.4],
                    GUNMETAL,
                )
            })
        })
}
