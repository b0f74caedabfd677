//! Writing a sprite's frames under the names that Doom expects.

use crate::WadWriter;
use crate::builtin::paint::Canvas;
use crate::builtin::solid::{Camera, Model, Motion};

/// Writes frames that look alike from every side, lettered from `first`.
pub fn write_from(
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
pub fn write_frames(wad: &mut WadWriter, sprite: &str, frames: impl IntoIterator<Item = Canvas>) {
    write_from(wad, sprite, 'A', frames);
}

pub fn write_models(wad: &mut WadWriter, sprite: &str, frames: impl IntoIterator<Item = Model>) {
    write_frames(wad, sprite, frames.into_iter().map(Camera::portrait));
}

/// Writes one frame from eight sides. The model faces along Y.
pub fn write_rotations(wad: &mut WadWriter, sprite: &str, letter: char, model: &Model) {
    for rotation in 1..=8_u8 {
        // Doom's first rotation faces the viewer, and its third faces the viewer's left.
        let turn = Motion::NONE.yaw(225.0 - 45.0 * f32::from(rotation));
        Camera::portrait(model.clone().moved(turn))
            .write(wad, &format!("{sprite}{letter}{rotation}"));
    }
}
