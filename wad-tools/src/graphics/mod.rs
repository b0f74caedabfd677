//! Pictures, wall textures, flats, sprites, and the colours that they are drawn in.

mod animations;
mod flats;
mod palette;
mod picture;
mod png_image;
mod sprites;
mod textures;

pub use animations::{Animation, Switch};
pub use flats::{FLAT_SIDE, Flat, FlatId, Flats};
pub use palette::{Colormap, Colormaps, Palette, Palettes, nearest_colour};
pub use picture::{Picture, Post};
pub use sprites::{SpriteFrame, SpriteView, Sprites};
pub use textures::{Texture, TextureId, TexturePatch, Textures};
