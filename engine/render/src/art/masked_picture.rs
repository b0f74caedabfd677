use std::ops::Range;

use ticlock_wad_tools::graphics::Picture;

use super::memory_budget::Decoded;

/// How many bytes can be read from the start of any post.
const OVERREAD: usize = 256;

/// A picture with gaps, as a sprite or a masked wall is.
#[derive(Debug, Default)]
pub(crate) struct MaskedPicture {
    pub left_offset: i32,
    pub top_offset: i32,
    /// Whole lumps, because Doom's rounding sometimes shows what lies around a post.
    bytes: Vec<u8>,
    posts: Vec<Post>,
    columns: Vec<Range<u32>>,
}

/// A vertical run of opaque pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    pub top: i32,
    pub length: i32,
    start: u32,
}

impl Decoded for MaskedPicture {
    fn heap_bytes(&self) -> usize {
        self.bytes.capacity()
            + self.posts.capacity() * size_of::<Post>()
            + size_of_val(&self.columns[..])
    }
}

impl MaskedPicture {
    pub fn of(picture: &Picture) -> Self {
        let (left_offset, top_offset) = (picture.left_offset(), picture.top_offset());
        let mut masked_picture = Self { left_offset, top_offset, ..Self::default() };
        let stored_at = masked_picture.store(picture.bytes());
        (0..picture.width()).for_each(|x| masked_picture.push_column_of(picture, x, stored_at));
        masked_picture
    }

    /// Keeps `bytes` for columns to refer to, and says where they are.
    pub(super) fn store(&mut self, bytes: &[u8]) -> usize {
        let stored_at = self.bytes.len().saturating_sub(OVERREAD).max(1);
        self.bytes.resize(stored_at, 0);
        self.bytes.extend(bytes);
        self.bytes.extend([0; OVERREAD]);
        stored_at
    }

    /// Adds column `x` of a picture that has been stored.
    pub(super) fn push_column_of(&mut self, picture: &Picture, x: usize, stored_at: usize) {
        let posts = picture.posts(x);
        self.push_posts(
            posts.map(|post| (post.top, post.pixels.len(), stored_at + post.pixels_at)),
        );
    }

    /// Adds a column in which `None` is a gap.
    pub(super) fn push_column(&mut self, pixels: &[Option<u8>]) {
        let stored_at = self.store(&Vec::from_iter(pixels.iter().map(|pixel| pixel.unwrap_or(0))));
        let runs =
            pixels.chunk_by(|a, b| a.is_some() == b.is_some()).flat_map(|run| run.chunks(128));
        let placed = runs.scan(0, |top, run| Some((std::mem::replace(top, *top + run.len()), run)));
        let opaque = placed.filter(|(_, run)| run[0].is_some());
        self.push_posts(opaque.map(|(top, run)| (top, run.len(), stored_at + top)));
    }

    fn push_posts(&mut self, posts: impl Iterator<Item = (usize, usize, usize)>) {
        let first = self.posts.len() as u32;
        self.posts.extend(posts.map(|(top, length, start)| Post {
            top: top as i32,
            length: length as i32,
            start: start as u32,
        }));
        self.columns.push(first..self.posts.len() as u32);
    }

    #[inline]
    pub fn width(&self) -> i32 {
        self.columns.len() as i32
    }

    /// The posts of column `x`; none if there is no such column.
    #[inline]
    pub fn posts(&self, x: i32) -> &[Post] {
        let column = self.columns.get(x as usize);
        column.map_or(&[], |posts| &self.posts[posts.start as usize..posts.end as usize])
    }

    /// `COUNT` bytes, starting `before` (0 or 1) bytes ahead of a post's pixels.
    #[inline]
    pub fn texels<const COUNT: usize>(&self, post: Post, before: usize) -> &[u8; COUNT] {
        let texels = self.bytes[post.start as usize - before..].first_chunk();
        texels.expect("stored bytes are padded at both ends")
    }
}
