//! The PC keyboard's numbers for the keys that type characters. Windows and X11 both go by them.

use ticlock_ui::{Input, KeyboardLayout};

/// Runs of keys, as a US keyboard labels them, with the scan code of each run's first.
const RUNS: [(u8, &str); 5] = [
    (0x02, "1234567890-="),
    (0x10, "qwertyuiop[]"),
    (0x1e, "asdfghjkl;'`"),
    (0x2b, "\\zxcvbnm,./"),
    (0x56, "<"),
];

pub fn all() -> impl Iterator<Item = (u8, Input)> {
    let labels = RUNS.into_iter().flat_map(|(first, labels)| (first..).zip(labels.chars()));
    labels.filter_map(|(code, label)| Some((code, KeyboardLayout::default().key_for(label)?)))
}

/// The layout in which each scan code types what `typed_by` says.
pub fn layout(typed_by: impl Fn(u8) -> Option<char>) -> KeyboardLayout {
    let codes = Vec::from_iter(all());
    KeyboardLayout::from_fn(|key| typed_by(codes.iter().find(|&&(_, it)| it == key)?.0))
}
