//! Everything between `S_START` and `S_END`.

mod blasts;
mod effects;
mod first_person;
mod guns;
mod pickups;
mod player;
mod powerups;
mod props;

pub use player::{Pose, helmet};

use super::paint::Canvas;
use super::solid::{Camera, Model, Motion};
use crate::WadWriter;

pub fn write(wad: &mut WadWriter) {
    wad.marker("S_START");
    player::write(wad);
    first_person::write(wad);
    effects::write(wad);
    pickups::write(wad);
    powerups::write(wad);
    props::write(wad);
    wad.marker("S_END");
}

/// Writes frames that look alike from every side, lettered from `first`.
fn write_from(
    wad: &mut WadWriter,
    sprite: &str,
    first: char,
    frames: impl IntoIterator<Item = Canvas>,
) {
    for (letter, frame) in (first..).zip(frames) {
        frame.write(wad, &format!("{sprite}{letter}0"));
    }
}

/// Writes frames that look alike from every side, lettered from A.
fn write_frames(wad: &mut WadWriter, sprite: &str, frames: impl IntoIterator<Item = Canvas>) {
    write_from(wad, sprite, 'A', frames);
}

fn write_models(wad: &mut WadWriter, sprite: &str, frames: impl IntoIterator<Item = Model>) {
    write_frames(wad, sprite, frames.into_iter().map(Camera::portrait));
}

/// Writes one frame from eight sides. The model faces along Y.
fn write_rotations(wad: &mut WadWriter, sprite: &str, letter: char, model: &Model) {
    for rotation in 1..=8_u8 {
        // Doom's first rotation faces the viewer, and its third faces the viewer's left.
        let turn = Motion::NONE.yaw(225.0 - 45.0 * f32::from(rotation));
        Camera::portrait(model.clone().moved(turn))
            .write(wad, &format!("{sprite}{letter}{rotation}"));
    }
}
