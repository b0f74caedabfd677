//! Pasting a texture's patches together, as Doom does (`R_GenerateComposite`).

use std::collections::BTreeMap;

use ticlock_wad_tools::graphics::{Colormap, Picture, Texture};
use ticlock_wad_tools::{Name, WadStack};

use super::MaskedPicture;
use super::memory_budget::Decoded;

/// Vanilla quirk (`R_DrawColumn`): every texture repeats after this many rows.
const ROWS: usize = 128;
/// Four times what the original tools allowed. Any more are ignored.
const MAX_PATCHES: usize = 256;
/// The most work for one column, in posts and pixels: that of 64 patches of full height. The rest is
/// ignored, because posts that overlap let a small WAD ask for a thousand times as much.
const MAX_PASTED: usize = 64 * 256;

/// Which of Doom's flaws textures are drawn with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// All of them.
    Faithful,
    /// Only those that maps are aligned to: a texture repeats after 128 rows unless it is taller,
    /// and after a power of two of its columns.
    Tidy,
    /// None: a texture repeats at its own size, as in Boom's heirs.
    Exact,
}

impl Style {
    pub const COUNT: usize = 3;
}

/// A texture for a wall that cannot be seen through.
#[derive(Debug)]
pub(crate) enum WallTexture {
    Regular(RegularTexture),
    Odd(OddTexture),
}

/// One that repeats every 128 rows, and has a power of two of columns.
#[derive(Debug)]
pub(crate) struct RegularTexture(Vec<Column>);

/// It lies in two cache lines, not three.
#[derive(Debug)]
#[repr(align(64))]
struct Column([u8; ROWS]);

/// One of any other size, which is slower to paint.
#[derive(Debug)]
pub(crate) struct OddTexture {
    width: i32,
    pub height: usize,
    /// Each column runs on for [`ROWS`] into its own repetition.
    texels: Vec<u8>,
}

impl RegularTexture {
    #[inline]
    pub fn column(&self, x: i32) -> &[u8; ROWS] {
        &self.0[x as usize & (self.0.len() - 1)].0
    }

    pub(super) fn recoloured(&self, map: &Colormap) -> Self {
        Self(
            self.0
                .iter()
                .map(|column| Column(column.0.map(|texel| map[usize::from(texel)])))
                .collect(),
        )
    }
}

impl OddTexture {
    /// The texels of column `x` from `row` on, which must be less than the height.
    #[inline]
    pub fn window(&self, x: i32, row: usize) -> &[u8; ROWS] {
        let start = x.rem_euclid(self.width) as usize * (self.height + ROWS) + row;
        self.texels[start..].first_chunk().expect("columns are padded")
    }
}

impl Default for WallTexture {
    fn default() -> Self {
        Self::Regular(RegularTexture(vec![Column([0; ROWS])]))
    }
}

impl Decoded for WallTexture {
    fn heap_bytes(&self) -> usize {
        match self {
            Self::Regular(RegularTexture(columns)) => size_of_val(&columns[..]),
            Self::Odd(odd) => odd.texels.len(),
        }
    }
}

/// One column of a patch, where it lies in a texture.
struct Layer<'a> {
    name: Name,
    picture: &'a Picture,
    x: usize,
    top: i32,
}

#[doc(alias = "R_GenerateComposite")]
struct Composite<'a> {
    texture: &'a Texture,
    pictures: BTreeMap<Name, Option<Picture>>,
}

impl<'a> Composite<'a> {
    fn new(texture: &'a Texture, wads: &WadStack) -> Self {
        let mut pictures = BTreeMap::new();
        for patch in texture.patches.iter().take(MAX_PATCHES) {
            pictures.entry(patch.name).or_insert_with(|| Picture::load(wads, patch.name).ok());
        }
        Self { texture, pictures }
    }

    /// Vanilla quirk (`R_GetColumn`): only the largest power of two of the columns is used.
    fn width(&self, style: Style) -> usize {
        let width = usize::from(self.texture.width.max(1));
        if style == Style::Exact { width } else { 1 << width.ilog2() }
    }

    fn layers(&self, x: usize) -> Vec<Layer<'_>> {
        let patches = self.texture.patches.iter().take(MAX_PATCHES);
        let layers = patches.filter_map(|patch| {
            let x = x.checked_add_signed(-isize::from(patch.x))?;
            let picture = self.pictures[&patch.name].as_ref().filter(|found| x < found.width())?;
            Some(Layer { name: patch.name, picture, x, top: patch.y.into() })
        });
        layers.collect()
    }

    /// Pastes one column's layers over `column`, which is as long as the texture is high.
    fn paste<T: From<u8>>(layers: &[Layer], column: &mut [T]) {
        let mut pasted = 0;
        for layer in layers {
            for post in layer.picture.posts(layer.x) {
                pasted += 1 + post.pixels.len();
                if pasted > MAX_PASTED {
                    return;
                }
                // Vanilla quirk (R_DrawColumnInCache): a post that starts above the texture loses
                // its bottom, not its top.
                let top = layer.top + post.top as i32;
                let kept = post.pixels.len().saturating_sub((-top).max(0) as usize);
                let rows = column.get_mut(top.max(0) as usize..).unwrap_or_default().iter_mut();
                rows.zip(&post.pixels[..kept]).for_each(|(row, &pixel)| *row = pixel.into());
            }
        }
    }
}

/// Vanilla quirk (`R_GetColumn`): a column under one patch is that patch's, wherever the patch
/// was placed, and below a short texture comes whatever is next in memory. The junk is kept only
/// in the faithful style; otherwise the texture repeats.
pub(super) fn solid(texture: &Texture, wads: &WadStack, style: Style) -> WallTexture {
    let (composite, faithful) = (Composite::new(texture, wads), style == Style::Faithful);
    let mut layers: Vec<_> = (0..composite.width(style)).map(|x| composite.layers(x)).collect();
    if !faithful {
        let alone = layers.iter_mut().filter(|layers| layers.len() == 1);
        alone.for_each(|layers| layers[0].top = 0);
    }
    let is_direct = |layers: &[Layer]| faithful && layers.len() == 1;
    let (height, mut pasted) = (usize::from(texture.height), Vec::new());
    for layers in layers.iter().filter(|layers| !is_direct(layers)) {
        let start = pasted.len();
        pasted.resize(start + height, 0);
        Composite::paste(layers, &mut pasted[start..]);
    }

    let is_odd = match style {
        Style::Faithful => false,
        Style::Tidy => height > ROWS,
        Style::Exact => !ROWS.is_multiple_of(height) || !layers.len().is_power_of_two(),
    };
    if height == 0 && !faithful {
        return WallTexture::default();
    }
    if is_odd {
        let columns = pasted.chunks(height).flat_map(|it| it.iter().cycle().take(height + ROWS));
        let (width, texels) = (layers.len() as i32, columns.copied().collect());
        return WallTexture::Odd(OddTexture { width, height, texels });
    }

    let mut rest = &pasted[..];
    let period = if faithful { ROWS } else { height };
    let column = |layers: &Vec<Layer>| {
        let memory = if is_direct(layers) {
            let Layer { picture, x, .. } = layers[0];
            picture.bytes().get(picture.column_offset(x) + 3..).unwrap_or_default()
        } else {
            let from_here = rest;
            rest = &rest[height..];
            from_here
        };
        let mut column = [0; ROWS];
        for repeat in column.chunks_mut(period) {
            repeat.iter_mut().zip(memory).for_each(|(row, &pixel)| *row = pixel);
        }
        Column(column)
    };
    WallTexture::Regular(RegularTexture(layers.iter().map(column).collect()))
}

/// Doom can hang only columns of one patch in an opening. Those of several work here too.
pub(super) fn masked(texture: &Texture, wads: &WadStack, style: Style) -> MaskedPicture {
    let composite = Composite::new(texture, wads);
    let (mut masked_picture, mut stored) = (MaskedPicture::default(), BTreeMap::new());
    for x in 0..composite.width(style) {
        match &composite.layers(x)[..] {
            [only] => {
                let at = stored
                    .entry(only.name)
                    .or_insert_with(|| masked_picture.store(only.picture.bytes()));
                masked_picture.push_column_of(only.picture, only.x, *at);
            }
            several => {
                let mut column = vec![None; texture.height.into()];
                Composite::paste(several, &mut column);
                masked_picture.push_column(&column);
            }
        }
    }
    masked_picture
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_column_takes_sixty_four_whole_layers_and_no_more() {
        let pictures = [1, 2].map(|colour| Picture::from_fn(1, 254, (0, 0), |_, _| Some(colour)));
        let colour_on_top_of = |count: usize| {
            let pile = std::iter::repeat_n(&pictures[0], count).chain([&pictures[1]]);
            let layer = |picture| Layer { name: Name::new("PATCH"), picture, x: 0, top: 0 };
            let mut column = [0_u8; ROWS];
            Composite::paste(&Vec::from_iter(pile.map(layer)), &mut column);
            column[0]
        };
        assert_eq!([63, 64].map(colour_on_top_of), [2, 1]);
    }
}
