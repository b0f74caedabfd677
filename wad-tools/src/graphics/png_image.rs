//! PNG lumps, brought down to the game's palette.

use std::collections::HashMap;
use std::io::Cursor;

use byteorder::{BigEndian, ByteOrder};
use png::Transformations;

use super::{Palette, Picture};
use crate::Malformed;

pub(super) const MAGIC: &[u8] = b"\x89PNG";
const SIGNATURE_SIZE: usize = 8;
const DAMAGED: Malformed = Malformed("it is a PNG that is damaged");

pub(super) struct PngImage {
    pub width: usize,
    pub height: usize,
    pub offset: (i16, i16),
    /// Row after row. What is more than half transparent is a gap.
    pixels: Vec<Option<u8>>,
}

impl PngImage {
    pub fn parse(bytes: &[u8], palette: &Palette) -> Result<Self, Malformed> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder
            .set_transformations(Transformations::ALPHA | Transformations::normalize_to_color8());
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        decoder.ignore_checksums(true);
        let mut reader = decoder.read_info().or(Err(DAMAGED))?;
        if reader.info().width.max(reader.info().height) as usize > Picture::MAX_SIDE {
            return Err(Malformed("it is a PNG over 4096 pixels across"));
        }
        let mut samples = vec![0; reader.output_buffer_size().ok_or(DAMAGED)?];
        let frame = reader.next_frame(&mut samples).or(Err(DAMAGED))?;
        let mut colours = Quantiser::new(palette);
        let pixel = |samples: &[u8]| match *samples {
            [grey, 128..=255] => Some(colours.index_of([grey; 3])),
            [red, green, blue, 128..=255] => Some(colours.index_of([red, green, blue])),
            _ => None,
        };
        Ok(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            offset: grab_offset(bytes).unwrap_or_default(),
            pixels: samples.chunks_exact(frame.color_type.samples()).map(pixel).collect(),
        })
    }

    pub fn pixel(&self, x: usize, y: usize) -> Option<u8> {
        *self.pixels.get(y * self.width + x)?
    }
}

/// The offsets that lump editors keep in a `grAb` chunk.
fn grab_offset(bytes: &[u8]) -> Option<(i16, i16)> {
    let mut rest = bytes.get(SIGNATURE_SIZE..)?;
    loop {
        let (length, kind) = rest.split_off(..8)?.split_at(4);
        let data_and_crc =
            rest.split_off(..(BigEndian::read_u32(length) as usize).checked_add(4)?)?;
        if kind == b"grAb" {
            let number = |at| BigEndian::read_i32(data_and_crc.get(at..at + 4)?).try_into().ok();
            return number(0).zip(number(4));
        }
    }
}

struct Quantiser<'a> {
    palette: &'a Palette,
    exact: HashMap<[u8; 3], u8>,
    /// By the top five bits of each part, which bounds the searching that one picture can ask for.
    nearest: Vec<Option<u8>>,
}

impl<'a> Quantiser<'a> {
    fn new(palette: &'a Palette) -> Self {
        let exact = (0..=u8::MAX).rev().map(|index| (palette[usize::from(index)], index));
        Self { palette, exact: exact.collect(), nearest: vec![None; 1 << 15] }
    }

    fn index_of(&mut self, colour: [u8; 3]) -> u8 {
        self.exact.get(&colour).copied().unwrap_or_else(|| {
            let slot = colour.iter().fold(0, |slot, &part| slot << 5 | usize::from(part >> 3));
            let middle = colour.map(|part| part & !7 | 4);
            *self.nearest[slot].get_or_insert_with(|| super::nearest_colour(self.palette, middle))
        })
    }
}
