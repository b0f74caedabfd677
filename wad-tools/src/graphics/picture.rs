use super::Palettes;
use super::png_image::{self, PngImage};
use crate::record::{Fields, PutFields};
use crate::{LumpId, Malformed, Name, WadError, WadStack};

const HEADER_SIZE: usize = 8;
const END_OF_COLUMN: u8 = 0xff;
/// Doom's column drawer wraps after this many pixels, so longer runs are written as two posts.
const LONGEST_POST: usize = 128;
/// The lowest row at which a post can start without counting from the one before.
const LAST_PLAIN_TOP: usize = 254;
/// Twice what a column of alternating pixels and gaps needs, unless the picture is tall.
const MAX_POSTS: usize = 256;
const CUT_SHORT: Malformed = Malformed("the picture is cut short");

/// A wall patch, sprite or menu graphic: columns of opaque runs with gaps between them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[doc(alias = "patch_t")]
pub struct Picture {
    bytes: Vec<u8>,
    columns: Vec<u32>,
    height: usize,
    offset: (i16, i16),
}

/// A vertical run of opaque pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("post_t", "column_t"))]
pub struct Post<'a> {
    /// The row of its first pixel. In a badly made picture it can reach below the last row.
    pub top: usize,
    /// Palette indexes, from the top down.
    pub pixels: &'a [u8],
    /// Where `pixels` starts in [`Picture::bytes`].
    pub pixels_at: usize,
}

impl Picture {
    /// The most pixels that a picture may have along either side.
    pub const MAX_SIDE: usize = 4096;

    /// Reads the picture called `name`.
    pub fn load(wads: &WadStack, name: Name) -> Result<Self, WadError> {
        Self::load_lump(wads, wads.require(name)?)
    }

    /// Reads the picture in a particular lump. A PNG is given the nearest colours of `PLAYPAL`,
    /// and the offsets of its `grAb` chunk.
    pub fn load_lump(wads: &WadStack, lump: LumpId) -> Result<Self, WadError> {
        let bytes = wads.read_lump(lump)?;
        let picture = match bytes.starts_with(png_image::MAGIC) {
            true => PngImage::parse(&bytes, &Palettes::load(wads)?[0]).map(|image| {
                Self::from_fn(image.width, image.height, image.offset, |x, y| image.pixel(x, y))
            }),
            false => Self::parse(bytes),
        };
        picture.map_err(|fault| wads.blame(lump, fault))
    }

    /// Checks a lump in Doom's format, so that all its columns can be walked.
    pub fn parse(bytes: Vec<u8>) -> Result<Self, Malformed> {
        if bytes.starts_with(png_image::MAGIC) {
            return Err(Malformed("it is a PNG, and not in Doom's picture format"));
        }
        let mut header = Fields::at(&bytes, 0, HEADER_SIZE).ok_or(CUT_SHORT)?;
        let (width, height) = (usize::from(header.u16()), usize::from(header.u16()));
        let offset = (header.i16(), header.i16());
        if width.max(height) > Self::MAX_SIDE {
            return Err(Malformed("it is not a picture, or is over 4096 pixels across"));
        }
        let table = Fields::at(&bytes, HEADER_SIZE, 4 * width).ok_or(CUT_SHORT)?;
        let columns: Vec<u32> = table.rest(4).map(|mut entry| entry.u32()).collect();
        let most_posts = MAX_POSTS.max(height / 2 + height / LONGEST_POST);
        columns.iter().try_for_each(|&start| check_column(&bytes, start as usize, most_posts))?;
        Ok(Self { bytes, columns, height, offset })
    }

    /// Encodes the picture whose colour at (x, y) is `pixel(x, y)`, with `None` for a gap.
    /// `offset` is [`Picture::left_offset`] and [`Picture::top_offset`].
    ///
    /// # Panics
    /// If it is over [`Picture::MAX_SIDE`] wide or high.
    pub fn from_fn(
        width: usize,
        height: usize,
        offset: (i16, i16),
        mut pixel: impl FnMut(usize, usize) -> Option<u8>,
    ) -> Self {
        assert!(width.max(height) <= Self::MAX_SIDE, "{width}x{height} is too large");
        let (mut columns, mut posts) = (Vec::new(), Vec::new());
        for x in 0..width {
            columns.push((HEADER_SIZE + 4 * width + posts.len()) as u32);
            encode_column(&mut posts, &Vec::from_iter((0..height).map(|y| pixel(x, y))));
        }
        let mut bytes = Vec::new();
        bytes.u16(width as u16).u16(height as u16).i16(offset.0).i16(offset.1);
        for &start in &columns {
            bytes.u32(start);
        }
        bytes.put(&posts);
        Self { bytes, columns, height, offset }
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.columns.len()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// How far the left edge is drawn to the left of the picture's position.
    #[inline]
    #[doc(alias = "leftoffset")]
    pub fn left_offset(&self) -> i32 {
        self.offset.0.into()
    }

    /// How far the top edge is drawn above the picture's position.
    #[inline]
    #[doc(alias = "topoffset")]
    pub fn top_offset(&self) -> i32 {
        self.offset.1.into()
    }

    /// The whole lump.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Where column `x` starts in [`Picture::bytes`]. Its first pixel is three bytes later.
    ///
    /// # Panics
    /// If there is no such column.
    #[inline]
    #[doc(alias = "columnofs")]
    pub fn column_offset(&self, x: usize) -> usize {
        self.columns[x] as usize
    }

    /// The posts of column `x`; none if there is no such column.
    #[inline]
    pub fn posts(&self, x: usize) -> impl Iterator<Item = Post<'_>> {
        let first = self.columns.get(x).and_then(|&start| post_at(&self.bytes, start as usize));
        std::iter::successors(first, |above| {
            let mut post = post_at(&self.bytes, above.end())?;
            // In a tall patch, a post that would start no lower counts from the one above.
            if post.top <= above.top {
                post.top += above.top;
            }
            Some(post)
        })
    }

    /// The colour at (x, y), unless that is a gap or outside the picture.
    pub fn pixel(&self, x: usize, y: usize) -> Option<u8> {
        self.posts(x).filter_map(|post| post.pixels.get(y.checked_sub(post.top)?)).last().copied()
    }
}

impl Post<'_> {
    /// Where the next post starts: after the pixels and a byte of padding.
    #[inline]
    fn end(&self) -> usize {
        self.pixels_at + self.pixels.len() + 1
    }
}

#[inline]
fn post_at(bytes: &[u8], at: usize) -> Option<Post<'_>> {
    let &[top, length, _padding, ref rest @ ..] = bytes.get(at..)? else { return None };
    let pixels = rest.get(..length.into()).filter(|_| top != END_OF_COLUMN)?;
    Some(Post { top: top.into(), pixels, pixels_at: at + 3 })
}

fn check_column(bytes: &[u8], mut at: usize, most_posts: usize) -> Result<(), Malformed> {
    for _ in 0..=most_posts {
        if bytes.get(at) == Some(&END_OF_COLUMN) {
            return Ok(());
        }
        at = post_at(bytes, at).ok_or(CUT_SHORT)?.end();
    }
    Err(Malformed("a column of the picture has too many posts"))
}

fn encode_column(out: &mut Vec<u8>, column: &[Option<u8>]) {
    let (mut top, mut above) = (0, 0);
    while top < column.len() {
        let run: Vec<u8> = column[top..].iter().take(LONGEST_POST).map_while(|&p| p).collect();
        // Doom's rounding sometimes draws the padding, so it repeats the nearest pixel.
        if let (Some(&first), Some(&last)) = (run.first(), run.last()) {
            // Empty posts lead down to one that is out of a byte's reach.
            while top > LAST_PLAIN_TOP && (above < LAST_PLAIN_TOP || top - above > LAST_PLAIN_TOP) {
                out.put(&[LAST_PLAIN_TOP as u8, 0, 0, 0]);
                above =
                    if above < LAST_PLAIN_TOP { LAST_PLAIN_TOP } else { above + LAST_PLAIN_TOP };
            }
            let stored_top = if top > LAST_PLAIN_TOP { top - above } else { top };
            out.put(&[stored_top as u8, run.len() as u8, first]).put(&run).put(&[last]);
            above = top;
        }
        top += run.len().max(1);
    }
    out.push(END_OF_COLUMN);
}
