//! Small pictures that the original engine needs in order to start.

use super::text::digits;
use crate::WadWriter;
use crate::builtin::paint::{Canvas, Hue, Pen};

pub fn write(wad: &mut WadWriter) {
    digits(wad, "AMMNUM", |digit| Pen::tiny(Hue::Yellow, 0.85).bare(digit));
    Canvas::clear(1, 1).write(wad, "STDISK");

    // The frame of a shrunken view: eight-pixel tiles, each inked on the side nearest the view.
    let (near, far, all) = ((0, 2), (6, 2), (0, 8));
    let edges = [("T", all, far), ("B", all, near), ("L", far, all), ("R", near, all)];
    let corners = [("TL", far, far), ("TR", near, far), ("BL", far, near), ("BR", near, near)];
    for (side, (left, width), (top, height)) in edges.into_iter().chain(corners) {
        let strip = Canvas::from_fn(width, height, |_, _| Hue::Steel.at(0.5));
        strip.with_origin(-left, -top).write(wad, &format!("BRDR_{side}"));
    }
}
