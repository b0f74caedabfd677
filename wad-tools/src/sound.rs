use crate::record::{Fields, PutFields};
use crate::{Malformed, Name, WadError, WadStack};

const HEADER_SIZE: usize = 8;
const DIGITAL_FORMAT: u16 = 3;
/// Samples at each end that Doom's sound library, DMX, never plays.
const PADDING: usize = 16;
/// DMX refuses anything shorter, padding included.
const SHORTEST: usize = 49;

/// A sound effect: one of the `DS` lumps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sound {
    /// Samples per second. It is never 0 in a sound that was loaded.
    pub sample_rate: u16,
    /// One channel of unsigned samples, without the lump's padding.
    pub samples: Vec<u8>,
}

impl Sound {
    /// The sample that stands for silence.
    pub const SILENCE: u8 = 128;

    /// Reads the sound called `name`, such as `DSPISTOL`.
    pub fn load(wads: &WadStack, name: Name) -> Result<Self, WadError> {
        wads.decode(wads.require(name)?, |bytes| Self::parse(&bytes))
    }

    /// Decodes a lump. One too short for Doom to play has no samples: WADs use those as silence.
    pub fn parse(bytes: &[u8]) -> Result<Self, Malformed> {
        if [b"RIFF", b"OggS", b"fLaC"].iter().any(|magic| bytes.starts_with(*magic)) {
            return Err(Malformed("it is WAV, Ogg or FLAC, and not in Doom's sound format"));
        }
        let cut_short = Malformed("the sound is cut short");
        let mut header = Fields::at(bytes, 0, HEADER_SIZE).ok_or(cut_short)?;
        let (format, sample_rate, length) = (header.u16(), header.u16(), header.u32() as usize);
        if format != DIGITAL_FORMAT || sample_rate == 0 {
            return Err(Malformed("it is not a sound in Doom's format"));
        }
        let padded = bytes[HEADER_SIZE..].get(..length).ok_or(cut_short)?;
        let samples = if length < SHORTEST { &[] } else { &padded[PADDING..length - PADDING] };
        Ok(Self { sample_rate, samples: samples.to_vec() })
    }

    /// The sound as a lump.
    pub fn to_lump(&self) -> Vec<u8> {
        let padding = |edge: Option<&u8>| [edge.copied().unwrap_or(Self::SILENCE); PADDING];
        let mut lump = Vec::new();
        lump.u16(DIGITAL_FORMAT).u16(self.sample_rate);
        lump.u32((self.samples.len() + 2 * PADDING) as u32);
        lump.put(&padding(self.samples.first())).put(&self.samples);
        lump.put(&padding(self.samples.last()));
        lump
    }
}
