//! Pictures, wall textures, flats, sprites, and the colours that they are drawn in.

mod flats;
mod palette;
mod picture;
mod sprites;
mod textures;

pub use flats::{Flat, FlatId, Flats};
pub use palette::{Colormap, Colormaps, Palette, Palettes};
pub use picture::{Picture, Post};
pub use sprites::{SpriteFrame, SpriteView, Sprites};
pub use textures::{Texture, TextureId, TexturePatch, Textures};
