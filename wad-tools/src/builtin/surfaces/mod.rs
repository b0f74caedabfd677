//! Wall textures, flats and skies.

mod flats;
mod materials;
mod sky;
mod walls;

pub use materials::{metal, plates};
pub use sky::DUSK;

use super::paint::Canvas;
use crate::graphics::{Texture, TexturePatch, Textures};
use crate::{Name, WadWriter};

/// Doom refuses to start unless it finds each of these after both `SW1` and `SW2`.
const SWITCHES: &str = "BRCOM BRN1 BRN2 BRNGN BROWN COMM COMP DIRT GRAY GRAY1 METAL PIPE SLAD STARG \
    STON1 STON2 STONE STRTN BLUE CMT GARG GSTON HOT LION SATYR SKIN VINE WOOD PANEL ROCK MET2 WDMET \
    BRIK MOD1 ZIM STON6 TEK MARB SKULL";

pub fn write(wad: &mut WadWriter) {
    let skies = [("SKY1", sky::DUSK), ("SKY2", sky::NIGHT), ("SKY3", sky::INFERNO)];
    let skies = skies.map(|(name, sky)| (name, sky.paint(256, 128)));

    let mut textures = Vec::new();
    wad.marker("P_START");
    for (name, canvas) in walls::all().into_iter().chain(skies) {
        canvas.write(wad, name);
        textures.push(texture(name, name, &canvas));
        if let Some(state) = name.strip_suffix("EXIT").filter(|state| state.starts_with("SW")) {
            let aliases = SWITCHES.split_whitespace().map(|style| format!("{state}{style}"));
            textures.extend(aliases.map(|alias| texture(&alias, name, &canvas)));
        }
    }
    wad.marker("P_END");
    Textures::from_iter(textures).write(wad);

    wad.marker("F_START");
    for (name, canvas) in flats::all() {
        canvas.write_flat(wad, name);
    }
    wad.marker("F_END");
}

fn texture(name: &str, patch: &str, canvas: &Canvas) -> Texture {
    Texture {
        name: Name::new(name),
        width: canvas.width as u16,
        height: canvas.height as u16,
        patches: vec![TexturePatch { x: 0, y: 0, name: Name::new(patch) }],
    }
}
