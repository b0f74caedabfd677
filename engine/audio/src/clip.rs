//! A sound effect's samples, whatever format its lump is in.

use ticlock_wad_tools::{Name, Sound, WadStack};

use crate::encoded::{Stream, is_encoded};

/// Three minutes at 48 kHz. The rest of an encoded effect is left out.
const MAX_DECODED_SAMPLES: usize = 180 * 48_000;

/// One channel of samples.
#[derive(Debug, Default)]
pub(crate) struct Clip {
    pub rate: u32,
    pub samples: Vec<i16>,
}

impl Clip {
    /// The error says why it is silent.
    pub fn load(wads: &WadStack, lump: Name) -> Result<Self, String> {
        let bytes = wads.read(lump).or(Err("it cannot be read"))?;
        if is_encoded(&bytes) {
            let stream = Stream::open(bytes.into()).ok_or(crate::UNDECODABLE)?;
            let mono = |[left, right]: [i16; 2]| left.midpoint(right);
            let rate = stream.rate;
            return Ok(Self {
                rate,
                samples: stream.take(MAX_DECODED_SAMPLES).map(mono).collect(),
            });
        }
        let sound = Sound::parse(&bytes).map_err(|fault| fault.to_string())?;
        let widen = |sample: u8| (i16::from(sample) - i16::from(Sound::SILENCE)) * 256;
        let samples = sound.samples.into_iter().map(widen).collect();
        Ok(Self { rate: sound.sample_rate.into(), samples })
    }
}

/// Why the sound effect in `lump` is silent, if it is damaged.
pub fn sound_flaw(wads: &WadStack, lump: Name) -> Option<String> {
    match wads.read(lump) {
        Ok(bytes) if is_encoded(&bytes) => {
            Stream::open(bytes.into()).is_none().then(|| crate::UNDECODABLE.into())
        }
        _ => Clip::load(wads, lump).err(),
    }
}
