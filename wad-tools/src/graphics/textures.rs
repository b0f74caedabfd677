use std::collections::HashMap;

use super::Picture;
use crate::id::{index_by, typed_id};
use crate::record::{Fields, PutFields};
use crate::{Malformed, Name, WadError, WadStack, WadWriter};

const PNAMES: Name = Name::new("PNAMES");
const TEXTURE1: Name = Name::new("TEXTURE1");
const TEXTURE2: Name = Name::new("TEXTURE2");
const HEADER_SIZE: usize = 22;
const PATCH_SIZE: usize = 10;
const MAX_PATCHES: usize = 1 << 20;
/// Stands for a patch that is past the end of `PNAMES` or of its texture's table.
const LOST_PATCH: Name = Name::new("?");
const CUT_SHORT: Malformed = Malformed("the table is cut short");

typed_id! {
    /// A texture's place in `TEXTURE1` and `TEXTURE2`. Doom never draws texture 0.
    TextureId
}

/// A wall's picture, described as patches pasted over one another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "maptexture_t")]
pub struct Texture {
    /// What sidedefs call it.
    pub name: Name,
    /// Its width in pixels, at most [`Picture::MAX_SIDE`].
    pub width: u16,
    /// Its height in pixels, at most [`Picture::MAX_SIDE`].
    pub height: u16,
    /// Its patches, from the bottom layer up.
    pub patches: Vec<TexturePatch>,
}

/// A picture's place in a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "mappatch_t")]
pub struct TexturePatch {
    /// The column of its left edge.
    pub x: i16,
    /// The row of its top edge.
    pub y: i16,
    /// The picture's lump, which the WADs may lack.
    pub name: Name,
}

/// The table of wall textures.
#[derive(Clone, Debug)]
pub struct Textures {
    all: Vec<Texture>,
    by_name: HashMap<Name, TextureId>,
}

impl Textures {
    /// Reads `PNAMES`, `TEXTURE1` and, if there is one, `TEXTURE2`. Patches are not read.
    ///
    /// A flawed texture is kept as far as it goes, because no map may need it.
    #[doc(alias = "R_InitTextures")]
    pub fn load(wads: &WadStack) -> Result<Self, WadError> {
        let patch_names: Vec<Name> = wads.decode(wads.require(PNAMES)?, |bytes| {
            // Some editors overstate the count, which is harmless until a texture believes it.
            let names = Fields::each(bytes.get(4..).ok_or(CUT_SHORT)?, 8);
            Ok(names.map(|mut entry| entry.name()).collect())
        })?;
        let mut all = Vec::new();
        let second = wads.find(TEXTURE2).filter(|&table| wads.lump(table).size >= 4);
        for table in [Some(wads.require(TEXTURE1)?), second].into_iter().flatten() {
            all.extend(wads.decode(table, |bytes| parse_table(&bytes, &patch_names))?);
        }
        Ok(all.into_iter().collect())
    }

    /// The first texture called `name`. Unlike in Doom, `-` is not found as texture 0.
    #[doc(alias("R_CheckTextureNumForName", "R_TextureNumForName"))]
    pub fn find(&self, name: Name) -> Option<TextureId> {
        self.by_name.get(&name).copied()
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Every texture, in the order of their ids.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Texture> {
        self.all.iter()
    }

    /// Appends the table as `TEXTURE1` and `PNAMES`. The patches are the caller's to add.
    pub fn write(&self, wad: &mut WadWriter) {
        let mut names: Vec<_> = self.iter().flat_map(|t| &t.patches).map(|p| p.name).collect();
        names.sort();
        names.dedup();

        let (mut table, mut entries) = (Vec::new(), Vec::new());
        table.u32(self.len() as u32);
        for Texture { name, width, height, patches } in self.iter() {
            table.u32((4 + 4 * self.len() + entries.len()) as u32);
            entries.name(*name).u32(0).u16(*width).u16(*height).u32(0).u16(patches.len() as u16);
            for patch in patches {
                let number = names.partition_point(|&name| name < patch.name);
                entries.i16(patch.x).i16(patch.y).u16(number as u16).u16(1).u16(0);
            }
        }
        wad.add(TEXTURE1, table.put(&entries));

        let padded: Vec<_> = names.iter().map(|name| name.padded()).collect();
        wad.add(PNAMES, Vec::new().u32(names.len() as u32).put(padded.as_flattened()));
    }
}

impl FromIterator<Texture> for Textures {
    fn from_iter<I: IntoIterator<Item = Texture>>(textures: I) -> Self {
        let all = Vec::from_iter(textures);
        let last_to_first = all.iter().enumerate().rev();
        let by_name = last_to_first.map(|(at, texture)| (texture.name, TextureId::new(at)));
        Self { by_name: by_name.collect(), all }
    }
}

index_by!(Textures.all[TextureId] -> Texture);

fn parse_table(bytes: &[u8], patch_names: &[Name]) -> Result<Vec<Texture>, Malformed> {
    let count = Fields::at(bytes, 0, 4).ok_or(CUT_SHORT)?.u32() as usize;
    let offsets = Fields::at(bytes, 4, count.saturating_mul(4)).ok_or(CUT_SHORT)?;
    let mut patches = 0;
    let parse = |mut offset: Fields| {
        let texture = parse_texture(bytes, offset.u32() as usize, patch_names);
        patches += texture.patches.len().max(1);
        if patches > MAX_PATCHES {
            return Err(Malformed("its textures have over a million patches"));
        }
        Ok(texture)
    };
    offsets.rest(4).map(parse).collect()
}

fn parse_texture(bytes: &[u8], at: usize, patch_names: &[Name]) -> Texture {
    let lost = TexturePatch { x: 0, y: 0, name: LOST_PATCH };
    let Some(mut header) = Fields::at(bytes, at, HEADER_SIZE) else {
        return Texture { name: LOST_PATCH, width: 0, height: 0, patches: vec![lost] };
    };
    let (name, _masked, width, height) = (header.name(), header.u32(), header.u16(), header.u16());
    let (_column_directory, count) = (header.u32(), usize::from(header.u16()));
    let patch = |mut fields: Fields| {
        let (x, y, number) = (fields.i16(), fields.i16(), usize::from(fields.u16()));
        TexturePatch { x, y, name: patch_names.get(number).copied().unwrap_or(LOST_PATCH) }
    };
    let entries = Fields::each(&bytes[at + HEADER_SIZE..], PATCH_SIZE);
    let mut patches = Vec::from_iter(entries.take(count).map(patch));
    patches.extend((patches.len() < count).then_some(lost));
    let [width, height] = [width, height].map(|side| side.min(Picture::MAX_SIDE as u16));
    Texture { name, width, height, patches }
}
