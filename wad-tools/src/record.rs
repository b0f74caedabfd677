//! The little-endian records that most lumps are made of.

use byteorder::{ByteOrder, LittleEndian};
use ticlock_fixed::{Fixed, Vec2};

use crate::Name;

/// Reads a record's fields in order. Whoever makes one has checked that they are all there.
pub(crate) struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    /// The record of `size` bytes at `offset`, unless `bytes` ends first.
    pub fn at(bytes: &'a [u8], offset: usize, size: usize) -> Option<Self> {
        bytes.get(offset..)?.get(..size).map(Self)
    }

    /// Each whole record in `bytes`. As in Doom, a partial one at the end is ignored.
    pub fn each(bytes: &'a [u8], size: usize) -> impl ExactSizeIterator<Item = Self> {
        bytes.chunks_exact(size).map(Self)
    }

    /// What has not been read, as records of `size` bytes.
    pub fn rest(self, size: usize) -> impl ExactSizeIterator<Item = Self> {
        Self::each(self.0, size)
    }

    pub fn bytes(&mut self, count: usize) -> &'a [u8] {
        let (field, rest) = self.0.split_at(count);
        self.0 = rest;
        field
    }

    pub fn u16(&mut self) -> u16 {
        LittleEndian::read_u16(self.bytes(2))
    }

    pub fn i16(&mut self) -> i16 {
        LittleEndian::read_i16(self.bytes(2))
    }

    pub fn u32(&mut self) -> u32 {
        LittleEndian::read_u32(self.bytes(4))
    }

    pub fn name(&mut self) -> Name {
        Name::from_bytes(self.bytes(8))
    }

    /// A whole number of map units.
    pub fn units(&mut self) -> Fixed {
        self.i16().into()
    }

    pub fn point(&mut self) -> Vec2 {
        Vec2::new(self.units(), self.units())
    }
}

/// Appends fields to a lump.
pub(crate) trait PutFields {
    fn put(&mut self, bytes: &[u8]) -> &mut Self;

    fn u16(&mut self, value: u16) -> &mut Self {
        self.put(&value.to_le_bytes())
    }

    fn i16(&mut self, value: i16) -> &mut Self {
        self.put(&value.to_le_bytes())
    }

    fn u32(&mut self, value: u32) -> &mut Self {
        self.put(&value.to_le_bytes())
    }

    fn name(&mut self, name: Name) -> &mut Self {
        self.put(&name.padded())
    }
}

impl PutFields for Vec<u8> {
    fn put(&mut self, bytes: &[u8]) -> &mut Self {
        self.extend_from_slice(bytes);
        self
    }
}
