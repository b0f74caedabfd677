//! The menus' words and sliders.

use super::text::labels;
use crate::WadWriter;
use crate::builtin::paint::{Canvas, Hue, Pen};

const HEADINGS: &[(&str, &str)] = &[
    ("M_PAUSE", "PAUSE"),
    ("M_NEWG", "NEW GAME"),
    ("M_SKILL", "HOW HARD?"),
    ("M_OPTTTL", "OPTIONS"),
    ("M_SVOL", "SOUND"),
    ("M_NGAME", "NEW GAME"),
    ("M_OPTION", "OPTIONS"),
    ("M_LOADG", "LOAD GAME"),
    ("M_SAVEG", "SAVE GAME"),
    ("M_RDTHIS", "HELP"),
    ("M_QUITG", "QUIT"),
    ("M_JKILL", "GENTLE"),
    ("M_ROUGH", "EASY"),
    ("M_HURT", "NORMAL"),
    ("M_ULTRA", "HARD"),
    ("M_NMARE", "MERCILESS"),
    ("M_ENDGAM", "END GAME"),
    ("M_MESSG", "MESSAGES"),
    ("M_MSGON", "ON"),
    ("M_MSGOFF", "OFF"),
    ("M_DETAIL", "DETAIL"),
    ("M_GDHIGH", "HIGH"),
    ("M_GDLOW", "LOW"),
    ("M_SCRNSZ", "VIEW SIZE"),
    ("M_MSENS", "MOUSE SPEED"),
    ("M_SFXVOL", "EFFECTS"),
    ("M_MUSVOL", "MUSIC"),
];

pub fn write(wad: &mut WadWriter) {
    labels(wad, Pen { pitch: (1.75, 1.84), ..Pen::large(Hue::Orange) }, HEADINGS);

    for (names, height, top) in [
        (["M_THERML", "M_THERMM", "M_THERMR"], 11, 0),
        (["M_LSLEFT", "M_LSCNTR", "M_LSRGHT"], 14, 10),
    ] {
        let mut trough = Canvas::from_fn(24, height, |_, _| Hue::Steel.at(0.5));
        trough.bevel([0, 0, 24, height], 0.2);
        trough.recess([5, 2, 14, height - 4], Hue::Steel.at(0.1));
        for (third, name) in (0..).zip(names) {
            Canvas::from_fn(8, height, |x, y| trough.get(8 * third + x, y))
                .with_origin(0, top)
                .write(wad, name);
        }
    }
    let mut knob = Canvas::from_fn(6, 11, |_, _| Hue::Orange.at(0.7));
    knob.bevel([0, 0, 6, 11], 0.25);
    knob.with_origin(-1, 0).write(wad, "M_THERMO");
}
