//! The WADs' pictures, decoded when first seen into forms that are quick to paint.
//!
//! A picture that is missing or damaged is left out, so that the game can go on.

mod masked_picture;
mod memory_budget;
mod texture;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use ticlock_sim::Content;
use ticlock_sim::tables::{Frame, Sprite};
use ticlock_wad_tools::graphics::*;
use ticlock_wad_tools::{Name, WadError};

pub(crate) use masked_picture::MaskedPicture;
use memory_budget::MemoryBudget;
pub(crate) use texture::{OddTexture, RegularTexture, Style, WallTexture};

use crate::SeatColours;

/// A sprite lump, by its place among them all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpriteId(usize);

/// A frame's picture from each of eight sides, and whether it is mirrored.
type Pose = [Option<(SpriteId, bool)>; 8];

#[derive(Default)]
struct TextureForms {
    solid: [OnceLock<WallTexture>; Style::COUNT],
    /// The same, already lit as Doom's sky always is, unless it is of an odd size.
    sky: [OnceLock<Option<RegularTexture>>; Style::COUNT],
    masked: [OnceLock<MaskedPicture>; Style::COUNT],
}

pub(crate) struct Art {
    pub content: Arc<Content>,
    pub palettes: Palettes,
    pub colormaps: Colormaps,
    pub seat_colours: SeatColours,
    textures: Vec<TextureForms>,
    flats: Vec<OnceLock<Box<Flat>>>,
    /// The frames of each [`Sprite`].
    poses: Vec<Vec<Pose>>,
    sprites: Vec<OnceLock<MaskedPicture>>,
    memory_budget: MemoryBudget,
}

fn blanks<T: Default>(count: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(count).collect()
}

impl Art {
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        let wads = content.wads();
        let (palettes, sprites) = (Palettes::load(wads)?, Sprites::new(wads));
        let name = |sprite| Name::new(&content.patches().sprite_name(sprite));
        let places: HashMap<_, _> = wads.sprite_lumps().iter().zip(0..).collect();
        let place = |view: SpriteView| Some((SpriteId(*places.get(&view.lump)?), view.flipped));
        let pose = |frame: &SpriteFrame| frame.views.map(|view| view.and_then(place));
        let frames = |sprite| sprites.frames(name(sprite)).iter().map(pose).collect();
        Ok(Self {
            content: content.clone(),
            colormaps: Colormaps::load(wads)?,
            seat_colours: SeatColours::new(&palettes[0]),
            palettes,
            textures: blanks(content.textures().len()),
            flats: blanks(content.flats().len()),
            poses: Sprite::ALL.into_iter().map(frames).collect(),
            sprites: blanks(wads.sprite_lumps().len()),
            memory_budget: MemoryBudget::default(),
        })
    }

    #[inline]
    pub fn wall(&self, id: TextureId, style: Style) -> &WallTexture {
        let compose = || texture::solid(&self.content.textures()[id], self.content.wads(), style);
        self.textures[id.index()].solid[style as usize]
            .get_or_init(|| self.memory_budget.spend(compose))
    }

    /// Vanilla quirk (`R_DrawPlanes`): the sky is always at its brightest, even to the invulnerable.
    pub fn lit_sky(&self, id: TextureId, style: Style) -> Option<&RegularTexture> {
        let light = || match self.wall(id, style) {
            WallTexture::Regular(texture) => Some(texture.recoloured(&self.colormaps[0])),
            WallTexture::Odd(_) => None,
        };
        self.textures[id.index()].sky[style as usize].get_or_init(light).as_ref()
    }

    pub fn masked_wall(&self, id: TextureId, style: Style) -> &MaskedPicture {
        let compose = || texture::masked(&self.content.textures()[id], self.content.wads(), style);
        self.textures[id.index()].masked[style as usize]
            .get_or_init(|| self.memory_budget.spend(compose))
    }

    /// A flat, stored column after column.
    #[inline]
    pub fn flat(&self, id: FlatId) -> &Flat {
        const SIDE: usize = 64;
        self.flats[id.index()].get_or_init(|| {
            let rows = self.content.flats().read(self.content.wads(), id).ok();
            let texel = |at| rows.as_ref().map_or(0, |rows| rows[at % SIDE * SIDE + at / SIDE]);
            Box::new(std::array::from_fn(texel))
        })
    }

    /// The picture of a frame from one of eight sides, and whether it is mirrored.
    pub fn pose(&self, frame: &Frame, rotation: usize) -> Option<(SpriteId, bool)> {
        self.poses[frame.sprite as usize].get(usize::from(frame.picture))?[rotation]
    }

    #[inline]
    pub fn sprite(&self, SpriteId(place): SpriteId) -> &MaskedPicture {
        let decode = || {
            let wads = self.content.wads();
            let picture = Picture::load_lump(wads, wads.sprite_lumps()[place]);
            picture.map(|picture| MaskedPicture::of(&picture)).unwrap_or_default()
        };
        self.sprites[place].get_or_init(|| self.memory_budget.spend(decode))
    }
}
