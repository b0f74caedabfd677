//! The status bar. Its wells lie where Doom draws each figure.

use super::text::{digits, labels};
use crate::WadWriter;
use crate::builtin::paint::{Canvas, Hue, Ink, Pen};
use crate::builtin::surfaces::metal;

const FRAME: Ink = Hue::Steel.at(0.38);
const WELL: Ink = Hue::Steel.at(0.1);
const CAPTION: Pen = Pen { pitch: (1.0, 0.67), ..Pen::tiny(Hue::Steel, 0.9) };

pub fn write(wad: &mut WadWriter) {
    bar().write(wad, "STBAR");
    arms().write(wad, "STARMS");

    let tall = Pen { pitch: (2.25, 2.0), ..Pen::large(Hue::Orange) };
    digits(wad, "STTNUM", |digit| tall.outlined(digit));
    labels(wad, tall, &[("STTPRCNT", "%")]);
    labels(wad, Pen::large(Hue::Orange), &[("STTMINUS", "-")]);
    for (prefix, pen) in
        [("STYSNUM", Pen::tiny(Hue::Yellow, 0.85)), ("STGNUM", Pen::tiny(Hue::Steel, 0.4))]
    {
        digits(wad, prefix, |digit| Canvas::clear(4, 6).under(&pen.bare(digit)));
    }

    for (number, hue) in [Hue::Blue, Hue::Yellow, Hue::Red].into_iter().enumerate() {
        let card = Canvas::from_fn(7, 5, |x, y| hue.at(if y == 1 && x > 0 { 0.95 } else { 0.65 }));
        let key = Canvas::from_fn(7, 5, |x, y| {
            (x < 3 || y == 2 || (y > 2 && x % 2 == 0)).then_some(hue.at(0.7))
        });
        card.write(wad, &format!("STKEYS{number}"));
        key.write(wad, &format!("STKEYS{}", number + 3));
    }

    for (seat, hue) in Hue::SEATS.into_iter().enumerate() {
        let mut backdrop =
            Canvas::from_fn(35, 31, |x, y| hue.at(0.3 + 0.012 * y as f32).dithered(x, y));
        backdrop.bevel([0, 0, 35, 31], -0.2);
        backdrop.with_origin(0, -1).write(wad, &format!("STFB{seat}"));
    }
}

fn bar() -> Canvas {
    let mut bar = metal((320, 32), FRAME);
    for (left, width, caption) in
        [(0, 48, "AMMO"), (48, 57, "HEALTH"), (105, 38, "FRAGS"), (178, 58, "ARMOR")]
    {
        bar.bevel([left, 0, width, 32], 0.2);
        bar.recess([left + 2, 3, width - 4, 18], WELL);
        bar.stamp(&CAPTION.outlined(caption).centred(), left + width / 2, 26);
    }
    bar.recess([144, 2, 33, 29], WELL);
    bar.bevel([236, 0, 13, 32], 0.2);
    for top in [2, 12, 22] {
        bar.recess([238, top, 9, 7], WELL);
    }
    bar.bevel([249, 0, 71, 32], 0.2);
    bar.recess([251, 3, 67, 27], WELL);
    for (top, caption) in [(5, "BULL"), (11, "SHEL"), (17, "RCKT"), (23, "CELL")] {
        bar.stamp(
            &Pen { pitch: (0.75, 0.67), ..Pen::tiny(Hue::Steel, 0.75) }.bare(caption),
            253,
            top,
        );
        bar.stamp(&Pen::tiny(Hue::Steel, 0.5).bare("/"), 293, top);
    }
    bar
}

/// Covers the frag count outside deathmatch.
fn arms() -> Canvas {
    let mut panel = metal((39, 32), FRAME);
    panel.bevel([0, 0, 39, 32], 0.2);
    for slot in 0..6 {
        panel.recess([4 + slot % 3 * 12, 3 + slot / 3 * 10, 9, 8], WELL);
    }
    panel.stamp(&CAPTION.outlined("ARMS").centred(), 20, 26);
    panel
}
