//! Writing sets of digits and words.

use crate::WadWriter;
use crate::builtin::paint::{Canvas, Pen};

/// Writes the ten digits as `prefix` followed by the digit.
pub fn digits(wad: &mut WadWriter, prefix: &str, draw: impl Fn(&str) -> Canvas) {
    for digit in 0..10 {
        draw(&digit.to_string()).write(wad, &format!("{prefix}{digit}"));
    }
}

/// Writes pictures of words, given as pairs of a lump name and its text.
pub fn labels(wad: &mut WadWriter, pen: Pen, labels: &[(&str, &str)]) {
    for (name, text) in labels {
        pen.outlined(text).write(wad, name);
    }
}
