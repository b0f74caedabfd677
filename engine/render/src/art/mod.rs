//! The WADs' pictures, decoded when first seen into forms that are quick to paint.
//!
//! A picture that is missing or damaged is left out, so that the game can go on.

mod blend_map;
mod masked_picture;
mod memory_budget;
mod texture;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use ticlock_sim::Content;
use ticlock_sim::tables::{StateRow, Tables};
use ticlock_wad_tools::graphics::*;
use ticlock_wad_tools::{Name, WadError};

pub(crate) use blend_map::BlendMap;
pub(crate) use masked_picture::MaskedPicture;
use memory_budget::MemoryBudget;
pub(crate) use texture::{OddTexture, RegularTexture, Style, WallTexture};

use crate::SeatColours;

/// The most sets of pictures that a game's frames may use. The rest are not drawn.
const MAX_SPRITES: usize = 1 << 14;

/// A sprite lump, by its place among them all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PictureId(usize);

/// A frame's picture from each of eight sides, and whether it is mirrored.
type Pose = [Option<(PictureId, bool)>; 8];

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
    /// The frames of each set of pictures, by its number.
    poses: Vec<Vec<Pose>>,
    sprites: Vec<OnceLock<MaskedPicture>>,
    blend_map: OnceLock<BlendMap>,
    memory_budget: MemoryBudget,
}

fn blanks<T: Default>(count: usize) -> Vec<T> {
    std::iter::repeat_with(T::default).take(count).collect()
}

impl Art {
    pub fn new(content: &Arc<Content>) -> Result<Self, WadError> {
        let wads = content.wads();
        let palettes = Palettes::load(wads)?;
        Ok(Self {
            content: content.clone(),
            colormaps: Colormaps::load(wads)?,
            seat_colours: SeatColours::new(&palettes[0]),
            palettes,
            textures: blanks(content.textures().len()),
            flats: blanks(content.flats().len()),
            poses: Vec::new(),
            sprites: blanks(wads.sprite_lumps().len()),
            blend_map: OnceLock::new(),
            memory_budget: MemoryBudget::default(),
        })
    }

    /// Finds the lumps of every sprite that `tables` use. Those depend on the game's version.
    pub fn find_sprites(&mut self, tables: &Tables) {
        let wads = self.content.wads();
        let sprites = Sprites::new(wads);
        let places: BTreeMap<_, _> = wads.sprite_lumps().iter().zip(0..).collect();
        let place = |view: SpriteView| Some((PictureId(*places.get(&view.lump)?), view.flipped));
        let pose = |frame: &SpriteFrame| frame.views.map(|view| view.and_then(place));
        let used = BTreeSet::from_iter(tables.states().iter().map(|state| state.sprite));
        self.poses = blanks(used.last().map_or(0, |last| last.index() + 1));
        for sprite in used.into_iter().take(MAX_SPRITES) {
            let name = self.content.patches().sprite_named(sprite).unwrap_or_default();
            self.poses[sprite.index()] =
                sprites.frames(Name::new(&name)).iter().map(pose).collect();
        }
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

    /// `TRANMAP`, or else one made from the palette.
    pub fn usual_blend_map(&self) -> &BlendMap {
        let stored = || BlendMap::load(self.content.wads(), Name::new("TRANMAP"));
        self.blend_map.get_or_init(|| stored().unwrap_or_else(|| BlendMap::of(&self.palettes[0])))
    }

    /// The colormaps that a side of a deep water line names in place of a texture, if it does.
    pub fn named_colormaps(&self, name: Name) -> Option<Colormaps> {
        // Boom has this one built in, so no WAD needs to carry it.
        if name == Colormaps::WATER && !self.content.wads().contains(name) {
            let palette = &self.palettes[0];
            let under_water = |[red, green, blue]: [u8; 3]| {
                let brightness = red.midpoint(blue).midpoint(green);
                nearest_colour(palette, [0, 0, brightness.saturating_add(brightness / 2)])
            };
            return Some(self.colormaps.tinted(&palette.map(under_water)));
        }
        let is_texture = self.content.textures().find(name).is_some();
        Colormaps::load_named(self.content.wads(), name).ok().filter(|_| !is_texture)
    }

    /// A flat, stored column after column.
    #[inline]
    pub fn flat(&self, id: FlatId) -> &Flat {
        self.flats[id.index()].get_or_init(|| {
            let rows = self.content.flats().read(self.content.wads(), id).ok();
            let texel = |at| {
                rows.as_ref().map_or(0, |rows| rows[at % FLAT_SIDE * FLAT_SIDE + at / FLAT_SIDE])
            };
            Box::new(std::array::from_fn(texel))
        })
    }

    /// The picture of a frame from one of eight sides, and whether it is mirrored.
    pub fn pose(&self, frame: &StateRow, rotation: usize) -> Option<(PictureId, bool)> {
        self.poses.get(frame.sprite.index())?.get(usize::from(frame.picture))?[rotation]
    }

    #[inline]
    pub fn sprite(&self, PictureId(place): PictureId) -> &MaskedPicture {
        let decode = || {
            let wads = self.content.wads();
            let picture = Picture::load_lump(wads, wads.sprite_lumps()[place]);
            picture.map(|picture| MaskedPicture::of(&picture)).unwrap_or_default()
        };
        self.sprites[place].get_or_init(|| self.memory_budget.spend(decode))
    }
}
