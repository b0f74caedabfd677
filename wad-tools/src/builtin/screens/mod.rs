//! Pictures drawn over or in place of the view.

mod faces;
mod menu;
mod status_bar;
mod tally;
mod text;
mod title;
mod trimmings;

use super::paint::{Hue, Pen};
use crate::WadWriter;

pub fn write(wad: &mut WadWriter) {
    font(wad);
    status_bar::write(wad);
    faces::write(wad);
    tally::write(wad);
    menu::write(wad);
    title::write(wad);
    trimmings::write(wad);
}

/// The font of messages. Each letter carries its own shadow, which also spaces it from the next.
pub fn font(wad: &mut WadWriter) {
    for character in '!'..='_' {
        let text = character.to_string();
        let shadow =
            Pen { light: (0.0, 0.0), ..Pen::small(Hue::Brick) }.bare(&text).with_origin(-1, -1);
        let letter = shadow.under(&Pen::small(Hue::Orange).bare(&text));
        letter.write(wad, &format!("STCFN{:03}", u32::from(character)));
    }
}
