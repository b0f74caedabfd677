//! The built-in IWAD: a deathmatch game in Doom II's format, generated from nothing but this code.
//!
//! Peers compare its hash, so every platform must generate the same bytes. Floating point is
//! therefore limited to what IEEE 754 defines exactly (`+ - * /`, `sqrt`, rounding) and to the
//! `libm` crate. The standard library's `sin`, `exp`, `powf` and the like are not portable.

mod levels;
mod paint;
mod screens;
mod solid;
mod sounds;
mod sprites;
mod surfaces;

use crate::{Wad, WadError, WadWriter};

/// What the built-in IWAD is called where a file name is expected.
pub const NAME: &str = "builtin";

const WELL_FORMED: &str = "the writer makes well-formed WADs";

/// Generates the built-in IWAD.
///
/// ```
/// use ticlock_wad_tools::{WadStack, builtin};
///
/// let wads = WadStack::new(builtin::iwad(), []);
/// assert!(!wads.maps().is_empty());
/// ```
pub fn iwad() -> Wad {
    Wad::from_bytes(NAME, iwad_bytes()).expect(WELL_FORMED)
}

/// Generates the built-in IWAD as the contents of a file.
pub fn iwad_bytes() -> Vec<u8> {
    let mut wad = WadWriter::iwad();
    let mut sprites = WadWriter::pwad();
    std::thread::scope(|scope| {
        // The sprites take as long as everything else together. A browser has only the one thread.
        if cfg!(target_family = "wasm") {
            sprites::write(&mut sprites);
        } else {
            scope.spawn(|| sprites::write(&mut sprites));
        }
        paint::write_palettes(&mut wad);
        levels::write(&mut wad);
        surfaces::write(&mut wad);
        screens::write(&mut wad);
        sounds::write(&mut wad);
    });
    append(&mut wad, sprites).expect(WELL_FORMED);
    wad.finish()
}

/// The built-in IWAD's palettes and small font alone, which are quick to generate.
#[doc(hidden)]
pub fn font() -> Wad {
    let mut wad = WadWriter::iwad();
    paint::write_palettes(&mut wad);
    screens::font(&mut wad);
    wad.into_wad(NAME).expect(WELL_FORMED)
}

fn append(wad: &mut WadWriter, more: WadWriter) -> Result<(), WadError> {
    let more = more.into_wad(NAME)?;
    for &lump in more.lumps() {
        wad.add(lump.name, more.read_lump(lump)?);
    }
    Ok(())
}
