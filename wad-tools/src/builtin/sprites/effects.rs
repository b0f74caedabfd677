//! Projectiles, explosions, puffs, blood and teleport fog.

use super::blasts::{fireball, raised, sparks, star};
use super::frames::{write_frames, write_from, write_rotations};
use crate::WadWriter;
use crate::builtin::paint::{Canvas, Hue, length, noise};
use crate::builtin::solid::{Material, Model, Motion};

pub fn write(wad: &mut WadWriter) {
    let exhaust = Model::new().egg([0.0, -15.0, 0.0], [3.6, 7.0, 3.6], Material::lamp(Hue::Fire));
    write_rotations(wad, "MISL", 'A', &rocket().with(exhaust).moved(Motion::to([0.0, 0.0, 4.0])));
    write_from(wad, "MISL", 'B', explosion(Hue::Fire, &[34, 46, 54], 4));
    write_frames(wad, "PLSS", [11, 12].map(|radius| raised(star(Hue::Cyan, radius), 4)));
    write_frames(wad, "PLSE", explosion(Hue::Cyan, &[12, 16, 19, 21, 22], 4));
    write_frames(wad, "BFS1", [25, 27].map(|radius| raised(star(Hue::Green, radius), 4)));
    write_frames(wad, "BFE1", explosion(Hue::Green, &[30, 42, 54, 60, 64, 66], 4));
    write_frames(wad, "BFE2", explosion(Hue::Green, &[16, 22, 26, 28], 8));

    let smoke =
        [(5, 0.2), (6, 0.6), (7, 0.85)].map(|(radius, age)| fireball(Hue::Grey, radius, age));
    write_frames(wad, "PUFF", [star(Hue::Fire, 5)].into_iter().chain(smoke));
    let blood = [(7, 7, 1), (6, 10, 2), (4, 14, 2)];
    write_frames(
        wad,
        "BLUD",
        blood.map(|(radius, drops, size)| sparks(Hue::Red.at(0.62), radius, drops, size)),
    );

    let swell = [0.8, 1.0, 0.9, 0.75, 0.6, 0.48, 0.36, 0.26, 0.17, 0.1];
    write_frames(wad, "TFOG", (0..).zip(swell).map(|(frame, strength)| beam(frame, strength)));
    let twinkles = [(6, 16), (11, 12), (8, 14), (5, 17), (3, 19)];
    let twinkle =
        |(core, spread)| star(Hue::Cyan, core).under(&sparks(Hue::Cyan.at(0.85), spread, 12, 1));
    write_frames(wad, "IFOG", twinkles.map(|sizes| raised(twinkle(sizes), 14)));
}

/// A rocket around the origin that points along Y.
pub fn rocket() -> Model {
    Model::new()
        .tube([-9.0, 6.0], 0.0, 2.7, Material::Shiny(Hue::Grey.at(0.7)))
        .egg([0.0, 6.0, 0.0], [2.9, 6.0, 2.9], Material::paint(Hue::Red))
        .block([0.0, -7.5, 0.0], [5.0, 2.2, 0.6], Material::GUNMETAL)
        .block([0.0, -7.5, 0.0], [0.6, 2.2, 5.0], Material::GUNMETAL)
}

/// A frame for each radius, centred `height` above the thing.
pub fn explosion(hue: Hue, radii: &[i32], height: i32) -> Vec<Canvas> {
    let frames = radii.iter().enumerate().map(|(frame, &radius)| {
        let age = 0.9 * frame as f32 / (radii.len() - 1) as f32;
        let embers = sparks(hue.at(0.9 - 0.3 * age), radius, radius / 2, 1 + radius / 30);
        raised(fireball(hue, radius, age).under(&embers), height)
    });
    frames.collect()
}

/// A column of rising streaks, as tall as a player.
fn beam(frame: i32, strength: f32) -> Canvas {
    let column = Canvas::from_fn(45, 68, |x, y| {
        let distance = length((x - 22) as f32 / 22.0, (y - 34) as f32 / 34.0);
        let streak = noise::mottle(9 * x, y + 7 * frame + 23 * x);
        let glow = (1.0 - distance) * strength + 0.7 * streak - 0.26;
        // Whoever arrives stands right behind it, and has to see through.
        (x % 3 == frame % 3 && distance < 1.0 && glow > 0.0)
            .then_some(Hue::Cyan.at(0.6 + 0.8 * glow))
    });
    column.with_origin(22, 64).trimmed()
}
