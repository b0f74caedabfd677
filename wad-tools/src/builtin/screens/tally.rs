//! The pictures of the screen between levels.

use super::text::{digits, labels};
use crate::WadWriter;
use crate::builtin::levels::LEVELS;
use crate::builtin::paint::{Canvas, Hue, Pen};

/// Doom II loads a title for this many maps, whether or not they exist.
const TITLES: usize = 32;

pub fn write(wad: &mut WadWriter) {
    let (figures, heading) = (Pen::medium(Hue::Orange), Pen::large(Hue::Orange));
    digits(wad, "WINUM", |digit| figures.outlined(digit));
    labels(
        wad,
        figures,
        &[("WIMINUS", "-"), ("WIPCNT", "%"), ("WICOLON", ":"), ("WISUCKS", "AGES")],
    );
    labels(wad, heading, &[("WIF", "FINISHED"), ("WIENTER", "ENTERING")]);
    labels(
        wad,
        figures,
        &[("WIOSTK", "KILLS"), ("WIOSTI", "ITEMS"), ("WIOSTS", "SCRT"), ("WIFRGS", "FRAGS")],
    );
    labels(
        wad,
        figures,
        &[("WISCRT2", "SECRET"), ("WITIME", "TIME"), ("WIPAR", "PAR"), ("WIMSTT", "TOTAL")],
    );

    let axis = Pen::small(Hue::Steel);
    labels(wad, axis, &[("WIVCTMS", "VICTIMS")]);
    let mut killers = Canvas::clear(7, 63);
    for (row, letter) in (0..).zip("KILLERS".chars()) {
        killers.stamp(&axis.outlined(&letter.to_string()).centred(), 3, 4 + 9 * row);
    }
    killers.write(wad, "WIKILRS");

    for (seat, hue) in Hue::SEATS.into_iter().enumerate() {
        let mut badge =
            Canvas::from_fn(34, 31, |x, y| hue.at(0.36 + 0.01 * y as f32).dithered(x, y));
        badge.bevel([0, 0, 34, 31], 0.25);
        badge.write(wad, &format!("STPB{seat}"));
        Pen::medium(hue)
            .outlined(&format!("P{}", seat + 1))
            .write(wad, &format!("WIBP{}", seat + 1));
    }

    for map in 0..TITLES {
        let title = LEVELS
            .get(map)
            .map_or_else(|| format!("MAP {}", map + 1), |level| level.title.to_owned());
        Pen::large(Hue::Steel).outlined(&title).write(wad, &format!("CWILV{map:02}"));
    }
}
